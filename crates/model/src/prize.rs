//! Prize draws: a finite pool, from which each ticket takes one prize for good.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::catalog::Label;
use crate::credit::Audience;
use crate::form::{Form, choice, moment, number, single_line};
use crate::id::{OrderId, PoolId, VariantId};
use crate::money::{MAX_AMOUNT, Money};
use crate::refusal::{FieldError, Refusal};

/// All of them are on one page.
pub const MAX_OPEN_POOLS: usize = 6;
pub const MAX_KINDS: usize = 10;
pub const MAX_PRIZES: i64 = 5000;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    pub id: PoolId,
    pub title: String,
    pub ends_at: Millis,
    pub entry: Audience,
    pub is_over: bool,
    pub prizes: Vec<Prize>,
}

impl Pool {
    pub fn left(&self) -> i64 {
        self.prizes.iter().map(|prize| prize.left).sum()
    }
}

/// Some equal prizes: credit, a unit of a variant, or with neither a blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Prize {
    pub count: i64,
    pub left: i64,
    pub credit: Money,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<VariantId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub label: Option<Label>,
    /// What followed `count` in the form, so that a refusal can name the field.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub suffix: String,
}

/// What one ticket gave.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawn {
    pub at: Millis,
    pub credit: Money,
    pub label: Option<Label>,
    /// A product is won as a held order, to be confirmed with a name and an address.
    pub order: Option<OrderId>,
}

impl Pool {
    pub fn parse(form: &Form, id: PoolId) -> Result<Self, Refusal> {
        let mut prizes: Vec<Prize> = Vec::new();
        for suffix in form.suffixes(&["count", "credit", "variant"], MAX_KINDS)? {
            let field = |name| format!("{name}{suffix}");
            let room = MAX_PRIZES - prizes.iter().map(|prize| prize.count).sum::<i64>();
            let count = form.required(&field("count"), number(1..=room))?;
            let credit = form.optional(&field("credit"), form.amount(0..=MAX_AMOUNT))?.unwrap_or(0);
            let variant = form.optional(&field("variant"), VariantId::parse)?;
            if variant.is_some() && credit > 0 {
                return Err(Refusal::invalid(&field("credit"), FieldError::TooLarge(0)));
            } else if variant.is_some() && prizes.iter().any(|prize| prize.variant == variant) {
                return Err(Refusal::invalid(&field("variant"), FieldError::Repeated));
            }
            prizes.push(Prize { count, left: count, credit, variant, label: None, suffix });
        }
        Ok(Self {
            id,
            title: form.optional("title", single_line(60))?.unwrap_or_default(),
            ends_at: form.required("ends_at", moment)?,
            entry: form.optional("entry", choice)?.unwrap_or_default(),
            is_over: false,
            prizes,
        })
    }
}
