//! Placing an order, from a cart or a hold, at a price that `model` works out.

use std::collections::BTreeMap;

use model::details::Details;
use model::language::Language;
use model::order::{Order, Placement};
use model::quote::{Goods, MAX_TOTAL};
use model::refusal::{Code, FieldError, Refusal};
use model::settings::{Handover, Policy};
use model::unpaid::UnpaidLimits;
use model::zone::Costing;
use serde::Serialize;

use crate::script::{Call, json};
use crate::{Outcome, Store, StoreError};

/// What a placement is for.
#[derive(Clone, Copy)]
pub(crate) struct Purchase {
    pub goods: Goods,
    pub is_online_only: bool,
    pub is_in_sale: bool,
}

impl Store {
    /// The argument that `lua/placement.lua` reads. A refusal goes to the till too, since it counts
    /// only if this is no repeat, and if the settings that it rests on are the latest.
    pub(crate) fn quoted(&self, placement: &Placement, purchase: Purchase) -> String {
        #[derive(Serialize)]
        struct Quoted<'a> {
            details: &'a Details,
            language: Language,
            goods: Goods,
            #[serde(skip_serializing_if = "Option::is_none")]
            prices_seen: Option<&'a str>,
            settings_revision: i64,
            unpaid: UnpaidLimits,
            /// Keyed hashes, by field.
            recipient: BTreeMap<&'static str, String>,
            #[serde(flatten)]
            verdict: Verdict,
        }
        #[derive(Serialize)]
        #[serde(rename_all = "snake_case")]
        enum Verdict {
            Costing(Costing),
            Refusal(Refusal),
        }
        let settings = self.settings();
        let verdict = self.cost(&settings.policy, placement, purchase);
        let keys = || {
            [("phone", placement.details.phone_key()), ("address", placement.details.address_key())]
        };
        let keys = purchase.is_in_sale.then(keys).into_iter().flatten();
        json(&Quoted {
            recipient: keys
                .filter_map(|(field, key)| Some((field, self.keyed_hash(field, key?))))
                .collect(),
            details: &placement.details,
            language: placement.language,
            goods: purchase.goods,
            prices_seen: placement.prices_seen.as_deref(),
            settings_revision: settings.revision,
            unpaid: settings.policy.unpaid,
            verdict: verdict.map_or_else(Verdict::Refusal, Verdict::Costing),
        })
    }

    fn cost(
        &self,
        policy: &Policy,
        placement: &Placement,
        purchase: Purchase,
    ) -> Result<Costing, Refusal> {
        let details = &placement.details;
        if policy.handover
            == if details.deliver { Handover::Collection } else { Handover::Delivery }
        {
            return Err(Refusal::invalid("deliver", FieldError::NotAChoice));
        } else if purchase.goods.sum() > MAX_TOTAL {
            return Err(Refusal::about("total", Code::Forbidden));
        }
        let costing = policy.tariff.cost(purchase.goods, details.destination())?;
        let ways = policy.ways.offered(self.can_pay_online(), purchase.is_online_only);
        match costing.quote.total {
            total if total > MAX_TOTAL => Err(Refusal::about("total", Code::Forbidden)),
            _ if !placement.has_seen(&costing.quote) => Err(Code::PriceChanged.into()),
            1.. if !ways.contains(&details.pay) => {
                Err(Refusal::invalid("pay", FieldError::NotAChoice))
            }
            _ => Ok(costing),
        }
    }

    /// `call` is given the quoted placement and today. If `purchase` has the goods in the wrong tax
    /// classes the till says so, which spares most checkouts a reading of the cart.
    pub(crate) async fn place<'a>(
        &'a self,
        placement: &Placement,
        mut purchase: Purchase,
        call: impl Fn(String, String) -> Call<'a>,
    ) -> Outcome<Order> {
        for _ in 0..3 {
            let quoted = || call(self.quoted(placement, purchase), json(&self.today()));
            let reply = self.current_reply(|| Ok(quoted())).await?;
            match reply {
                Ok(reply) if reply.word == "requote" => {
                    purchase.goods = serde_json::from_str(&reply.json)?;
                }
                Ok(reply) => return reply.decode(),
                Err(refusal) => return Ok(Err(refusal)),
            }
        }
        Err(StoreError::Unreadable("tax classes that keep changing".into()))
    }
}
