//! Making and listing a sale's invitation codes. `lua/admission.lua` spends them.

use std::collections::BTreeMap;

use model::id::SaleId;
use model::invitation::Invitation;

use crate::script::{Script, script};
use crate::{Fault, Outcome, Store};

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
    pub async fn invitations(&self, sale: &SaleId) -> Result<BTreeMap<String, bool>, Fault> {
        let (key, mut cursor, mut codes) =
            (self.keys.till.sale_invitations(sale), 0, BTreeMap::new());
        loop {
            let scan = (&key, cursor, "COUNT", CODES_AT_ONCE);
            let (next, page): (u64, Vec<(String, String)>) =
                self.link.send(redis::cmd("HSCAN").arg(scan)).await?;
            codes.extend(page.into_iter().map(|(code, state)| (code, state == "used")));
            if next == 0 {
                return Ok(codes);
            }
            cursor = next;
        }
    }
}
