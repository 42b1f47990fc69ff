//! Flash sales: creating them, claiming units, and acting on their deadlines.

mod drop;
mod entrant;
mod merchant;

use futures::future::try_join_all;
use model::Millis;
use model::feature::Feature;
use model::id::{Handle, SaleId, ShopperId, VariantId};
use model::nickname::Nickname;
use model::order::Order;
use model::sale::{Claim, Entry, Sale, Terms, Winner};
use serde::{Deserialize, Serialize};

use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError, granted, limit, random_token};

static CREATE: Script = script!("create.lua");
pub(crate) static CLAIM: Script = script!("claim.lua");
static READ: Script = script!("read.lua");
static SNAPSHOT: Script = script!("snapshot.lua");
static SWEEP: Script = script!("sweep.lua");

/// They are most of the bytes that each viewer of a sale is sent, four times a second.
const WINNERS_SHOWN: usize = 30;
const SALES_SHOWN: usize = 12;

/// What a server needs to refuse claims from memory.
#[derive(Debug, Deserialize)]
pub struct Snapshot {
    pub opens_at: Millis,
    pub closes_at: Millis,
    pub limit: i64,
    pub entry: Entry,
    pub variants: Vec<VariantId>,
    /// If nothing is available: until when that stays so, unless an event says otherwise.
    pub sold_out_until: Option<Millis>,
    /// If nothing is available: everyone who may have an order in the sale.
    #[serde(default)]
    pub claimants: std::collections::HashSet<ShopperId>,
}

impl Store {
    /// Sets the sale's units aside. Repeating it with the same id changes nothing.
    pub async fn create_sale(&self, id: &SaleId, terms: &Terms) -> Outcome<()> {
        self.set_terms(id, terms, false).await
    }

    /// Only until it opens.
    pub async fn edit_sale(&self, id: &SaleId, terms: &Terms) -> Outcome<()> {
        self.set_terms(id, terms, true).await
    }

    async fn set_terms(&self, id: &SaleId, terms: &Terms, is_edit: bool) -> Outcome<()> {
        let seed = random_token() + &random_token();
        let commitment = model::draw::commitment(&seed);
        self.till(&CREATE, (id.as_str(), json(terms), seed, commitment, is_edit)).outcome().await
    }

    /// Holds units for the shopper, or returns the live order that they already have.
    pub async fn claim(&self, shopper: &ShopperId, claim: &Claim) -> Outcome<Order> {
        let (request, limits) =
            (claim_request(claim, &random_token()), self.limit_on(shopper, limit::CLAIMS));
        let args = (shopper.as_str(), claim.sale.as_str(), request, limits, self.network());
        self.claims.call(self, args).await?.decode()
    }

    pub async fn sale(&self, id: &SaleId) -> Outcome<Sale> {
        let are_public = self.settings().features.has(Feature::Winners);
        self.read_sale(id, if are_public { WINNERS_SHOWN } else { 0 }).await
    }

    /// The sales that are neither closed nor withdrawn, earliest opening first, without their winners.
    pub async fn current_sales(&self, of: Option<&Handle>) -> Result<Vec<Sale>, StoreError> {
        let till = &self.keys.till;
        let key = of.map_or_else(|| till.current_sales(), |handle| till.product_sales(handle));
        let ids: Vec<String> =
            self.connection.send(redis::cmd("ZRANGE").arg((key, 0, SALES_SHOWN - 1))).await?;
        let ids: Vec<_> = ids.into_iter().map(SaleId::trusted).collect();
        let sales = try_join_all(ids.iter().map(|id| self.read_sale(id, 0))).await?;
        Ok(sales
            .into_iter()
            .flatten()
            .filter(|sale| sale.now < sale.closes_at && !sale.is_withdrawn())
            .map(Sale::summary)
            .collect())
    }

    async fn read_sale(&self, id: &SaleId, winners: usize) -> Outcome<Sale> {
        #[derive(Deserialize)]
        struct Found {
            sale: Sale,
            #[serde(default)]
            winners: Vec<Row>,
        }

        #[derive(Deserialize)]
        struct Row {
            shopper: ShopperId,
            nickname: Option<String>,
            order_number: i64,
            quantity: i64,
            confirmed: bool,
        }

        let winner = |Row { shopper, nickname, order_number, quantity, confirmed }| Winner {
            nickname: Nickname::of(&shopper, nickname),
            order_number,
            quantity,
            confirmed,
        };
        let found =
            self.till(&READ, (id.as_str(), winners, self.share_scale())).outcome::<Found>().await?;
        Ok(found.map(|found| Sale {
            winners: found.winners.into_iter().map(winner).collect(),
            ..found.sale
        }))
    }

    pub async fn snapshot(&self, id: &SaleId) -> Outcome<Snapshot> {
        let mut snapshot: Snapshot = granted!(self.till(&SNAPSHOT, id.as_str()).outcome().await?);
        if snapshot.sold_out_until.is_some() {
            let claims =
                self.connection.untapped().scan("HSCAN", &self.keys.till.sale_claims(id)).await?;
            snapshot.claimants = claims.into_keys().map(ShopperId::trusted).collect();
        }
        Ok(Ok(snapshot))
    }

    /// Lapses the holds, makes the draws and closes the sales that are due. Any server may, at any time.
    pub async fn sweep(&self) -> Result<Vec<String>, StoreError> {
        self.sweep_with(&SWEEP).await
    }
}

/// A claim as `lua/admission.lua` reads it, with the id and the secret of the order it may become.
pub(crate) fn claim_request(claim: &Claim, order: &str) -> String {
    #[derive(Serialize)]
    struct ClaimRequest<'a> {
        variant: &'a str,
        quantity: i64,
        #[serde(skip_serializing_if = "Option::is_none")]
        code: Option<&'a str>,
        order: &'a str,
        secret: String,
    }

    json(&ClaimRequest {
        variant: claim.variant.as_ref().map_or("any", VariantId::as_str),
        quantity: claim.quantity,
        code: claim.code.as_ref().map(|code| code.as_str()),
        order,
        secret: random_token(),
    })
}
