//! Invoices and credit notes. The till issues them, and nothing changes them afterwards.

use serde::{Deserialize, Serialize};

use crate::details::Details;
use crate::money::Money;
use crate::order::Order;
use crate::quote::{TaxLine, share};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seller {
    /// The legal name, if it is not the shop's.
    pub name: String,
    pub address: String,
    pub tax_number: String,
    /// For the foot of every invoice.
    pub note: String,
}

/// Its lines and figures are its order's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Invoice {
    pub number: String,
    pub date: String,
    pub seller: Seller,
    /// Only the name and the address. They stay when the buyer deletes their account.
    pub buyer: Details,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CreditNote {
    pub number: String,
    pub date: String,
    pub amount: Money,
}

impl Order {
    /// Its total by tax rate, with one line at no tax if it has none.
    pub fn tax_lines(&self) -> Vec<TaxLine> {
        let untaxed = TaxLine { rate: Default::default(), net: self.total, tax: 0 };
        if self.taxes.is_empty() { vec![untaxed] } else { self.taxes.clone() }
    }

    /// What each rate gives back when `amount` is refunded after `earlier` was. Each is a
    /// difference of running totals, so refunds of the whole add up to the invoice exactly.
    pub fn tax_lines_refunded(&self, earlier: Money, amount: Money) -> Vec<TaxLine> {
        let (before, after) =
            (self.tax_lines_up_to(earlier), self.tax_lines_up_to(earlier + amount));
        let between = |(before, after): (TaxLine, TaxLine)| TaxLine {
            net: after.net - before.net,
            tax: after.tax - before.tax,
            ..after
        };
        before.into_iter().zip(after).map(between).collect()
    }

    fn tax_lines_up_to(&self, amount: Money) -> Vec<TaxLine> {
        let mut so_far = 0;
        let part = |line: TaxLine| {
            let before = share(so_far, amount, self.total);
            so_far += line.net + line.tax;
            let gross = share(so_far, amount, self.total) - before;
            let tax = share(line.tax, gross, line.net + line.tax);
            TaxLine { net: gross - tax, tax, ..line }
        };
        self.tax_lines().into_iter().map(part).collect()
    }

    /// A credit note, with its amount by tax rate.
    pub fn credit_note(&self, number: &str) -> Option<(&CreditNote, Vec<TaxLine>)> {
        let place = self.credit_notes.iter().position(|note| note.number == number)?;
        let earlier = self.credit_notes[..place].iter().map(|note| note.amount).sum();
        let note = &self.credit_notes[place];
        Some((note, self.tax_lines_refunded(earlier, note.amount)))
    }
}
