//! What a workshop's presenter can do that no merchant can.

use model::Millis;
use model::id::SaleId;
use model::workshop::Cue;

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError};

static WIPE: Script = script!("wipe.lua");

impl Store {
    pub async fn cue(&self) -> Result<Cue, StoreError> {
        let stored: Option<String> =
            self.connection.send(redis::cmd("GET").arg(self.keys.till.cue())).await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?.unwrap_or_default())
    }

    pub async fn give_cue(&self, cue: Cue) -> Result<(), StoreError> {
        let cue = Cue { at: self.read_clock().await?, ..cue };
        self.write(redis::cmd("SET").arg((self.keys.till.cue(), json(&cue)))).await
    }

    /// When the last of a sale's holds will lapse.
    pub async fn last_hold(&self, sale: &SaleId) -> Result<Option<Millis>, StoreError> {
        let range = (self.keys.till.sale_holds(sale), -1, -1, "WITHSCORES");
        let last: Vec<(String, Millis)> =
            self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
        Ok(last.first().map(|(_, at)| *at))
    }

    pub async fn wipe(&self) -> Outcome<()> {
        self.till(&WIPE, (self.keys.start(), self.keys.shopper_count())).outcome().await
    }
}
