//! A buyer's notice that they withdraw from a purchase, which EU law lets them give on the site.

use serde::{Deserialize, Serialize};

use crate::Millis;
use crate::details::{Details, MAX_NAME_CHARS, MAX_NOTE_CHARS, email};
use crate::form::{Form, number, paragraph, single_line};
use crate::refusal::Refusal;
use crate::search::fold;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Withdrawal {
    pub at: Millis,
    pub name: String,
    pub email: String,
    /// Such as which of the goods it is for.
    pub note: String,
}

impl Withdrawal {
    /// With the order's number, which may be copied along with its label, as in `No. 12`.
    pub fn parse(form: &Form) -> Result<(i64, Self), Refusal> {
        let labelled =
            |text: &str| number(1..=1 << 40)(text.trim_start_matches(|c: char| !c.is_numeric()));
        let number = form.required("number", labelled)?;
        let notice = Self {
            at: 0,
            name: form.required("name", single_line(MAX_NAME_CHARS))?,
            email: form.required("email", email)?,
            note: form.optional("note", paragraph(MAX_NOTE_CHARS))?.unwrap_or_default(),
        };
        Ok((number, notice))
    }

    /// An order's number can be guessed, so its email must match too, or its name if it has none.
    pub fn is_from(&self, buyer: &Details) -> bool {
        if buyer.email.is_empty() {
            !fold(&self.name).is_empty() && fold(&self.name) == fold(&buyer.name)
        } else {
            self.email.to_lowercase() == buyer.email.to_lowercase()
        }
    }
}
