//! Flash sales: a few units of one product or of many, at one time, for whoever comes first or wins a draw.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::cart::MAX_PER_LINE;
use crate::catalog::{Label, MAX_STOCK};
use crate::form::{Form, choice, flag, moment, number, paragraph, single_line};
use crate::id::{SaleId, VariantId};
use crate::invitation::Invitation;
use crate::money::Money;
use crate::nickname::Nickname;
use crate::order::{Order, OrderLine, Repeat};
use crate::refusal::{FieldError, Refusal};

/// In a drop. `create.lua` also allows only 200 products, and 20 variants in a sale of one.
pub const MAX_SALE_VARIANTS: usize = 500;
const MAX_HOLD_SECONDS: i64 = 7 * 24 * 3600;
/// Whoever is served from a waiting list was not watching a button, so by default they get at least this.
const DEFAULT_LIST_HOLD_SECONDS: i64 = 15 * 60;

/// A sale as everyone sees it. `stock = available + held + sold + returned`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sale {
    pub id: SaleId,
    pub now: Millis,
    pub opens_at: Millis,
    pub closes_at: Millis,
    pub hold_seconds: i64,
    pub list_hold_seconds: i64,
    pub limit: i64,
    pub mode: Mode,
    pub entry: Entry,
    #[serde(default)]
    pub pay: PayRule,
    /// One network's share, in shoppers. 0 is no limit.
    pub per_network: i64,
    /// The same, if the merchant set it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub chosen_share: Option<i64>,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub one_per_address: bool,
    /// For a draw: the hash of its seed.
    pub commitment: Option<String>,
    /// Whether this is a draw that has not yet given out its holds.
    pub awaits_draw: bool,
    pub is_paused: bool,
    /// How many tickets are in the draw, or after it on the waiting list.
    pub waiting: i64,
    pub stock: i64,
    pub available: i64,
    pub held: i64,
    pub sold: i64,
    /// Units that went back to ordinary stock at or after the close.
    pub returned: i64,
    pub label: Label,
    /// Whether it has several products.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub is_drop: bool,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// Rises with each edit.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub revision: i64,
    pub variants: Vec<SaleVariant>,
    /// The first of those who hold or bought a unit, in the order they claimed.
    #[serde(default)]
    pub winners: Vec<Winner>,
    pub winner_count: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaleVariant {
    pub id: VariantId,
    pub option: String,
    pub option_zh: String,
    pub price: Money,
    pub usual_price: Money,
    pub stock: i64,
    pub available: i64,
    /// Only in a drop.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub held: i64,
    /// Only in a drop, and not for a draft before the opening.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
    /// It was removed, or its product is not published. Its units stay set aside, for nobody.
    pub is_withdrawn: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Winner {
    pub nickname: Nickname,
    pub order_number: i64,
    pub quantity: i64,
    pub confirmed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Upcoming,
    /// Entries are frozen, and the first tickets are getting their holds.
    Drawing,
    Open,
    Paused,
    /// Nothing is available, but a hold may yet lapse.
    AllHeld,
    SoldOut,
    /// Every variant in it is withdrawn.
    Withdrawn,
    Closed,
}

impl Sale {
    pub fn offered(&self) -> impl Iterator<Item = &SaleVariant> {
        self.variants.iter().filter(|variant| !variant.is_withdrawn)
    }

    pub fn claimable(&self) -> i64 {
        let withdrawn = self.variants.iter().filter(|variant| variant.is_withdrawn);
        self.available - withdrawn.map(|variant| variant.available).sum::<i64>()
    }

    /// For lists. Of a drop's pieces it keeps those that its price range and its counts follow from.
    #[must_use]
    pub fn summary(mut self) -> Self {
        if self.is_drop {
            let ends = [
                self.offered().min_by_key(|piece| piece.price),
                self.offered().max_by_key(|piece| piece.price),
            ];
            let ends = ends.map(|piece| piece.map(|piece| piece.id.clone()));
            self.variants
                .retain(|piece| piece.is_withdrawn || ends.contains(&Some(piece.id.clone())));
            self.variants.iter_mut().for_each(|piece| piece.label = None);
        }
        self
    }

    pub fn is_withdrawn(&self) -> bool {
        self.offered().next().is_none()
    }

    /// Whether it was closed without ever opening.
    pub fn is_called_off(&self) -> bool {
        self.opens_at == self.closes_at
    }

    pub fn phase(&self, now: Millis) -> Phase {
        if now < self.closes_at && self.is_withdrawn() {
            Phase::Withdrawn
        } else if now < self.opens_at {
            Phase::Upcoming
        } else if self.is_paused && now < self.closes_at {
            Phase::Paused
        } else if self.awaits_draw {
            Phase::Drawing
        } else if now >= self.closes_at {
            Phase::Closed
        } else if self.claimable() > 0 {
            Phase::Open
        } else if self.held > 0 {
            Phase::AllHeld
        } else {
            Phase::SoldOut
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    #[default]
    Rush,
    Draw,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    #[default]
    Anyone,
    Account,
    Invitation,
    /// Each verified mailbox, once.
    Email,
}

/// How a sale's holds may be paid for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum PayRule {
    #[default]
    Any,
    /// So that nobody keeps a unit by promising to pay.
    Online,
}

/// What the merchant can do to a sale once it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Control {
    Pause,
    Resume,
    Close,
}

/// One network's share where the merchant has set none, before `--limit-scale`. `lua/share.lua` applies it.
pub fn usual_share(units: i64, limit: i64) -> i64 {
    (units / limit.max(1) / 50).max(3)
}

/// What the merchant decides about a sale.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub opens_at: Millis,
    pub closes_at: Millis,
    pub hold_seconds: i64,
    /// For holds that come from the draw or the waiting list.
    pub list_hold_seconds: i64,
    /// The most units that one shopper may claim.
    pub limit: i64,
    pub mode: Mode,
    pub entry: Entry,
    pub pay: PayRule,
    /// `None` is the usual share, which follows from the units.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub per_network: Option<i64>,
    /// Refuses a second order to one delivery address or phone.
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub one_per_address: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    pub lots: Vec<Lot>,
}

/// The units of one variant that a sale sets aside.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lot {
    pub variant: VariantId,
    /// `None` is the first lot's if it is of the same product, and otherwise the variant's own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub price: Option<Money>,
    pub stock: i64,
    /// What followed `variant` and `stock` in the form, so that a refusal can name the field.
    pub suffix: String,
}

impl Terms {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let lots = lots(form)?;
        let hold_seconds = form.required("hold_seconds", number(1..=MAX_HOLD_SECONDS))?;
        let longer = (2 * hold_seconds).clamp(DEFAULT_LIST_HOLD_SECONDS, MAX_HOLD_SECONDS);
        let no_shorter = number(hold_seconds..=MAX_HOLD_SECONDS);
        let terms = Self {
            lots,
            title: form.optional("title", single_line(100))?,
            picture: form.optional("picture", crate::catalog::picture)?,
            about: form.optional("about", paragraph(1000))?,
            opens_at: form.required("opens_at", moment)?,
            closes_at: form.required("closes_at", moment)?,
            hold_seconds,
            list_hold_seconds: form.optional("list_hold_seconds", no_shorter)?.unwrap_or(longer),
            limit: form.optional("limit", number(1..=MAX_PER_LINE))?.unwrap_or(1),
            mode: form.optional("mode", choice)?.unwrap_or_default(),
            entry: form.optional("entry", choice)?.unwrap_or_default(),
            pay: form.optional("pay", choice)?.unwrap_or_default(),
            per_network: form.optional("per_network", number(0..=MAX_STOCK))?,
            one_per_address: form.optional("one_per_address", flag)?.unwrap_or_default(),
        };
        if terms.closes_at <= terms.opens_at {
            return Err(Refusal::invalid("closes_at", FieldError::TooEarly));
        }
        Ok(terms)
    }
}

fn lots(form: &Form) -> Result<Vec<Lot>, Refusal> {
    let mut lots: Vec<Lot> = Vec::new();
    for suffix in form.suffixes(&["variant", "price", "stock"], MAX_SALE_VARIANTS)? {
        let field = |name| format!("{name}{suffix}");
        let variant = form.required(&field("variant"), VariantId::parse)?;
        if lots.iter().any(|earlier| earlier.variant == variant) {
            return Err(Refusal::invalid(&field("variant"), FieldError::Repeated));
        }
        let price = form.optional(&field("price"), form.price())?;
        let stock = form.required(&field("stock"), number(1..=MAX_STOCK))?;
        lots.push(Lot { variant, price, stock, suffix });
    }
    Ok(lots)
}

/// A shopper asking for units, now or when their turn comes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Claim {
    pub sale: SaleId,
    /// `None` takes the first variant that has enough units.
    pub variant: Option<VariantId>,
    pub quantity: i64,
    pub code: Option<Invitation>,
}

impl Claim {
    /// A claim is answered with the order that the shopper has already, whatever it asks for.
    pub fn repeat_of(&self, order: &Order) -> Option<Repeat> {
        let is_asked = |line: &OrderLine| {
            line.quantity == self.quantity
                && self.variant.as_ref().is_none_or(|id| *id == line.variant)
        };
        (!order.lines.iter().any(is_asked)).then_some(Repeat::Changed)
    }

    pub fn one_of(sale: &SaleId) -> Self {
        Self { sale: sale.clone(), variant: None, quantity: 1, code: None }
    }

    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        Ok(Self {
            sale: form.required("sale", SaleId::parse)?,
            variant: form.optional("variant", VariantId::parse)?,
            quantity: form.optional("quantity", number(1..=MAX_PER_LINE))?.unwrap_or(1),
            code: form.optional("code", Invitation::parse)?,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form() -> Form {
        let lot = [("variant", "1"), ("price", "500"), ("stock", "20")];
        let times = [("opens_at", "1000"), ("closes_at", "2000"), ("hold_seconds", "60")];
        lot.into_iter().chain(times).collect()
    }

    #[test]
    fn a_sale_closes_after_it_opens() {
        let backwards = Terms::parse(&form().with("closes_at", 1000));
        assert_eq!(backwards, Err(Refusal::invalid("closes_at", FieldError::TooEarly)));
    }

    #[test]
    fn each_further_variant_needs_its_own_stock() {
        let form = form().with("variant_2", 2);
        assert_eq!(Terms::parse(&form), Err(Refusal::invalid("stock_2", FieldError::Missing)));
        let second = &Terms::parse(&form.with("stock_2", 5)).unwrap().lots[1];
        assert_eq!((second.price, second.stock), (None, 5));
    }
}
