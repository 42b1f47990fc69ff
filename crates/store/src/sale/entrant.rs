//! A sale's entrants and buyers, for the merchant to look through.

use std::collections::{BTreeMap, HashMap};

use model::entrant::{Entrant, EntrantsOrder, Flag, flag, telling_domain};
use model::id::{OrderId, SaleId, ShopperId, TicketId, VariantId};
use model::order::Order;
use serde::Deserialize;

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, granted};

static REMOVE: Script = script!("remove_entrant.lua");
static NOTE_CARD: Script = script!("note_card.lua");

#[derive(Deserialize)]
struct Ticket {
    id: TicketId,
    variant: Option<String>,
}

impl Store {
    /// Everyone with a ticket or a live order.
    pub async fn entrants(&self, sale: &SaleId) -> Result<Vec<Entrant>, StoreError> {
        let (till, scan) =
            (&self.keys.till, async |key: String| self.connection.scan("HSCAN", &key).await);
        let mut found: BTreeMap<String, (Option<Ticket>, Option<Order>)> = self
            .tickets(sale)
            .await?
            .into_iter()
            .map(|(shopper, ticket)| (shopper, (Some(ticket), None)))
            .collect();
        let claims =
            Vec::from_iter(scan(till.sale_claims(sale)).await?.into_values().map(OrderId::trusted));
        for some in claims.chunks(200) {
            for stored in self
                .stored_orders(some)
                .await?
                .into_iter()
                .filter(|stored| stored.order.state.is_live())
            {
                found.entry(stored.shopper.to_string()).or_default().1 = Some(stored.order);
            }
        }
        let shoppers = Vec::from_iter(found.keys().map(ShopperId::trusted));
        let emails = self.emails(&shoppers).await?.into_iter();
        let mut emails: HashMap<_, _> =
            emails.map(|(shopper, email)| (shopper.to_string(), email.address)).collect();
        let (networks, cards) =
            (scan(till.sale_networks(sale)).await?, scan(till.sale_cards(sale)).await?);

        let describe = |(shopper, (ticket, order)): (String, (Option<Ticket>, Option<Order>))| {
            let details =
                order.as_ref().and_then(|order| order.details.clone()).unwrap_or_default();
            let email = emails.remove(&shopper).unwrap_or_else(|| details.email.clone());
            let traits = [
                (
                    Flag::Card,
                    order.as_ref().and_then(|order| cards.get(order.id.as_str()).cloned()),
                ),
                (Flag::Address, details.address_key()),
                (Flag::Phone, details.phone_key()),
                (Flag::Domain, telling_domain(&email)),
                (
                    Flag::Network,
                    networks.get(&shopper).and_then(|ids| ids.split(' ').next()).map(String::from),
                ),
            ];
            let wanted = ticket
                .as_ref()
                .and_then(|ticket| ticket.variant.clone())
                .filter(|variant| variant != "any");
            let entrant = Entrant {
                ticket: ticket.map(|ticket| ticket.id),
                email,
                variant: order
                    .as_ref()
                    .map(|order| order.lines[0].variant.clone())
                    .or(wanted.map(VariantId::trusted)),
                order: order.map(|Order { id, number, state, .. }| EntrantsOrder {
                    id,
                    number,
                    state,
                    name: details.name,
                }),
                ..Entrant::default()
            };
            (entrant, traits.into_iter().filter_map(|(flag, value)| Some((flag, value?))).collect())
        };
        Ok(flag(found.into_iter().map(describe).collect()))
    }

    /// Each with its shopper.
    async fn tickets(&self, sale: &SaleId) -> Result<Vec<(String, Ticket)>, StoreError> {
        #[derive(Deserialize)]
        struct Participation {
            ticket: Option<Ticket>,
        }

        let mut tickets = Vec::new();
        for (shopper, json) in
            self.connection.scan("HSCAN", &self.keys.till.sale_participants(sale)).await?
        {
            tickets.extend(
                serde_json::from_str::<Participation>(&json)?
                    .ticket
                    .map(|ticket| (shopper, ticket)),
            );
        }
        Ok(tickets)
    }

    pub async fn remove_entrants(&self, sale: &SaleId, tickets: &[TicketId]) -> Outcome<()> {
        let owners: HashMap<_, _> = self
            .tickets(sale)
            .await?
            .into_iter()
            .map(|(shopper, ticket)| (ticket.id, shopper))
            .collect();
        for ticket in tickets {
            let shopper = owners.get(ticket).map_or("", String::as_str);
            granted!(
                self.till(&REMOVE, (sale.as_str(), ticket.as_str(), shopper))
                    .outcome::<()>()
                    .await?
            );
        }
        Ok(Ok(()))
    }

    pub async fn note_card(
        &self,
        sale: &SaleId,
        order: &OrderId,
        fingerprint: String,
    ) -> Result<(), StoreError> {
        self.till(&NOTE_CARD, (sale.as_str(), order.as_str(), self.keyed_hash("card", fingerprint)))
            .value()
            .await
    }

    /// How often a network's share has refused a claim, or moved a ticket back.
    pub async fn turned_away(&self, sale: &SaleId) -> Result<i64, StoreError> {
        let field = (self.keys.till.sale(sale), "turned_away");
        Ok(self.connection.send::<Option<i64>>(redis::cmd("HGET").arg(field)).await?.unwrap_or(0))
    }
}
