//! The draw and the waiting list. `lua/waiting_list.lua` says how they are one thing.

use model::draw::{self, Proof};
use model::id::{SaleId, ShopperId, TicketId};
use model::sale::Claim;

use crate::sale::claim_request;
use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, limit, random_token};

static ENTER: Script = script!("enter.lua");
static LEAVE: Script = script!("leave.lua");
static SEAL: Script = script!("seal.lua");

const TICKETS_AT_ONCE: usize = 2000;

impl Store {
    pub async fn enter(&self, shopper: &ShopperId, claim: &Claim) -> Outcome<TicketId> {
        // The shop picks the ticket and keeps its rank secret, so entering again gains nothing.
        let ticket = TicketId::trusted(&random_token()[..16]);
        let sale = self.keys.till.sale(&claim.sale);
        let seed: Option<String> =
            self.connection.send(redis::cmd("HGET").arg((sale, "seed"))).await?;
        let rank = draw::rank(&seed.unwrap_or_default(), &ticket);

        let (request, limits) =
            (claim_request(claim, &random_token()), self.limit_on(shopper, limit::TICKETS));
        let args = (
            shopper.as_str(),
            claim.sale.as_str(),
            request,
            limits,
            ticket.as_str(),
            rank,
            self.network(),
        );
        self.till(&ENTER, args).outcome().await
    }

    pub async fn leave(&self, shopper: &ShopperId, sale: &SaleId) -> Outcome<Option<TicketId>> {
        self.till(&LEAVE, (shopper.as_str(), sale.as_str())).outcome().await
    }

    /// A draw's proof without its tickets.
    pub async fn seal(&self, sale: &SaleId) -> Outcome<Proof> {
        self.till(&SEAL, sale.as_str()).outcome().await
    }

    /// The tickets that were past their network's share. Only for a draw whose seed is out.
    pub async fn moved_tickets(&self, sale: &SaleId) -> Result<Vec<TicketId>, StoreError> {
        // The sweep that finds them may not have come yet.
        self.sweep().await?;
        let ids =
            self.connection.latest(&self.keys.till.sale_moved(sale), 0, usize::MAX >> 2).await?;
        Ok(ids.into_iter().rev().map(TicketId::trusted).collect())
    }

    /// In the order of the draw. Only for a draw whose seed is out, which is one that is frozen.
    pub async fn drawn_tickets(&self, sale: &SaleId) -> Result<Vec<TicketId>, StoreError> {
        let (draw, mut tickets) = (self.keys.till.sale_draw(sale), Vec::new());
        loop {
            let range = (&draw, tickets.len(), tickets.len() + TICKETS_AT_ONCE - 1);
            let page: Vec<String> = self.connection.send(redis::cmd("ZRANGE").arg(range)).await?;
            let ids = page.iter().filter_map(|member| member.split_once(':'));
            tickets.extend(ids.map(|(_rank, id)| TicketId::trusted(id)));
            if page.len() < TICKETS_AT_ONCE {
                return Ok(tickets);
            }
        }
    }
}
