//! Changing settings where the ledger has a say.

use model::refusal::{Code, Refusal};
use model::settings::SettingsChange;
use store::settings::decimals_gained;

use crate::{Error, Shop};

impl Shop {
    /// Imported sales are in the old currency's minor units, and the till cannot rescale those.
    pub async fn change_settings(
        &self,
        change: &SettingsChange,
    ) -> Result<Result<(), Refusal>, Error> {
        if decimals_gained(&self.store.settings().currency, change) != 0
            && self.ledger().await?.days().await?.is_some()
        {
            return Ok(Err(Refusal::about("currency", Code::Forbidden)));
        }
        Ok(self.store.change_settings(change).await?)
    }
}
