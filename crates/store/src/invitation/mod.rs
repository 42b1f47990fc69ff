//! Making and listing a sale's invitation codes. `lua/admission.lua` spends them.

use std::collections::BTreeMap;

use model::id::SaleId;
use model::invitation::Invitation;

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError};

static ADD: Script = script!("add.lua");

const CODES_AT_ONCE: usize = 1000;

impl Store {
    pub async fn invite(&self, sale: &SaleId, count: usize) -> Outcome<Vec<Invitation>> {
        let codes: Vec<_> = (0..count).map(|_| Invitation::from_random(rand::random())).collect();
        for some in codes.chunks(CODES_AT_ONCE) {
            let some: Vec<_> = some.iter().map(Invitation::as_str).collect();
            if let Err(refusal) = self.till(&ADD, (sale.as_str(), some)).outcome::<()>().await? {
                return Ok(Err(refusal));
            }
        }
        Ok(Ok(codes))
    }

    /// Every code, with whether it has been used.
    pub async fn invitations(&self, sale: &SaleId) -> Result<BTreeMap<String, bool>, StoreError> {
        let codes = self.connection.scan("HSCAN", &self.keys.till.sale_invitations(sale)).await?;
        Ok(codes.into_iter().map(|(code, state)| (code, state == "used")).collect())
    }
}
