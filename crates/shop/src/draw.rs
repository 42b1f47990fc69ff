//! Draws' proofs. A whole room asks for one at once, and it never changes, so it is read once.

use std::collections::VecDeque;
use std::sync::Arc;

use model::draw::Proof;
use model::id::SaleId;
use store::{Outcome, granted, limit};

use crate::Shop;
use crate::identity::Identity;
use store::network::network_of;

const MAX_KEPT: usize = 4;

/// The proofs that were asked for last. Whoever reads one from Redis holds the lock meanwhile.
#[derive(Default)]
pub(crate) struct Drawn(tokio::sync::Mutex<VecDeque<Arc<Proof>>>);

impl Shop {
    pub async fn proof(&self, who: &Identity, sale: &SaleId) -> Outcome<Arc<Proof>> {
        let seal = granted!(self.store.seal(sale).await?);
        if seal.seed.is_none() {
            return Ok(Ok(Arc::new(seal)));
        }
        let address = network_of(who.address).to_string();
        let limits =
            [(limit::PROOFS, who.shopper.as_str()), (limit::PROOFS_FROM_ADDRESS, &address)];
        granted!(self.store.admit(&limits).await?);

        let mut kept = self.drawn.0.lock().await;
        if let Some(proof) = kept.iter().find(|proof| proof.seed == seal.seed) {
            return Ok(Ok(proof.clone()));
        }
        let (tickets, moved) =
            tokio::try_join!(self.store.drawn_tickets(sale), self.store.moved_tickets(sale))?;
        let proof = Arc::new(Proof { tickets: Some(tickets), moved, ..seal });
        kept.truncate(MAX_KEPT - 1);
        kept.push_front(proof.clone());
        Ok(Ok(proof))
    }
}
