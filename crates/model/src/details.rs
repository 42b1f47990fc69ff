//! Who an order is for, how it reaches them, and how they pay.

use serde::{Deserialize, Serialize};

use crate::country;
use crate::form::{Form, choice, flag, half_width, paragraph, single_line};
use crate::payment::Pay;
use crate::refusal::{FieldError, Refusal};

pub const MAX_NAME_CHARS: usize = 100;
pub const MAX_EMAIL_CHARS: usize = 254;
pub const MAX_PHONE_CHARS: usize = 40;
pub const MAX_ADDRESS_CHARS: usize = 500;
pub const MAX_NOTE_CHARS: usize = 1000;

/// Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Details {
    pub name: String,
    pub pay: Pay,
    pub deliver: bool,
    pub phone: String,
    /// The street lines, or without a `city` the whole address.
    pub address: String,
    pub note: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub email: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub country: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub postcode: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub city: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub region: String,
}

impl Details {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let collected = Self {
            name: form.required("name", single_line(MAX_NAME_CHARS))?,
            pay: form.required("pay", choice)?,
            email: form.optional("email", email)?.unwrap_or_default(),
            phone: form.optional("phone", phone)?.unwrap_or_default(),
            note: form.optional("note", paragraph(MAX_NOTE_CHARS))?.unwrap_or_default(),
            ..Self::default()
        };
        if form.optional("deliver", flag)? != Some(true) {
            return Ok(collected);
        }
        let line = |name, max| form.optional(name, single_line(max)).map(Option::unwrap_or_default);
        Ok(Self {
            deliver: true,
            country: form.optional("country", country::parse)?.unwrap_or_default(),
            phone: form.required("phone", phone)?,
            address: form.required("address", paragraph(MAX_ADDRESS_CHARS))?,
            postcode: half_width(&line("postcode", 20)?).to_uppercase(),
            city: line("city", MAX_NAME_CHARS)?,
            region: line("region", MAX_NAME_CHARS)?,
            ..collected
        })
    }

    /// What was typed, valid or not, for filling in the form again after a refusal.
    pub fn draft(form: &Form) -> Self {
        // The margin lets text that was too long come back whole, to be shortened.
        let typed = |name| form.text(name).unwrap_or("").chars().take(2 * MAX_NOTE_CHARS).collect();
        Self {
            name: typed("name"),
            pay: form.required("pay", choice).unwrap_or_default(),
            deliver: form.required("deliver", flag).unwrap_or(false),
            phone: typed("phone"),
            address: typed("address"),
            note: typed("note"),
            email: typed("email"),
            country: form.required("country", country::parse).unwrap_or_default(),
            postcode: typed("postcode"),
            city: typed("city"),
            region: typed("region"),
        }
    }

    /// As [`Tariff::cost`](crate::zone::Tariff::cost) takes it.
    pub fn destination(&self) -> Option<&str> {
        self.deliver.then_some(&self.country)
    }

    /// A page asks for all that a parcel to the country needs. A program may leave parts out.
    pub fn check_address(&self) -> Result<(), Refusal> {
        let parts = [
            ("postcode", &self.postcode, country::needs_postcode(&self.country)),
            ("city", &self.city, true),
            ("region", &self.region, country::needs_region(&self.country)),
        ];
        match parts.iter().find(|(_, text, is_needed)| *is_needed && text.is_empty()) {
            Some((name, ..)) if !self.country.is_empty() => {
                Err(Refusal::invalid(name, FieldError::Missing))
            }
            _ => Ok(()),
        }
    }

    /// The same for every way of writing one number, with or without its country's code.
    pub fn phone_key(&self) -> Option<String> {
        let digits: String =
            self.phone.chars().rev().filter(char::is_ascii_digit).take(9).collect();
        (digits.len() >= 6).then_some(digits)
    }

    /// The same whatever the letter case, accents, spaces and punctuation.
    pub fn address_key(&self) -> Option<String> {
        let place = if self.postcode.is_empty() { &self.city } else { &self.postcode };
        self.deliver.then(|| {
            crate::search::fold(&format!("{}{place}{}", self.address, self.country))
                .replace(' ', "")
        })
    }

    /// As on a parcel, without the country.
    pub fn address_lines(&self) -> String {
        let Self { postcode, city, region, .. } = self;
        let is_postcode_last = country::needs_region(&self.country)
            || ["GB", "IE", "NZ"].contains(&self.country.as_str());
        let parts =
            if is_postcode_last { [city, region, postcode] } else { [postcode, city, region] };
        let town: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).cloned().collect();
        format!("{}\n{}", self.address, town.join(" ")).trim().to_owned()
    }
}

/// Numbers are written in many ways, so all that is asked is some digits.
fn phone(text: &str) -> Result<String, FieldError> {
    let phone = single_line(MAX_PHONE_CHARS)(&half_width(text))?;
    if phone.chars().filter(|c| c.is_numeric()).count() < 3 {
        Err(FieldError::Malformed)
    } else {
        Ok(phone)
    }
}

/// Only sending to an address can prove it, so this catches slips and no more.
pub fn email(text: &str) -> Result<String, FieldError> {
    let text = single_line(MAX_EMAIL_CHARS)(&half_width(text).replace('。', "."))?;
    let (mailbox, domain) = text.split_once('@').ok_or(FieldError::Malformed)?;
    let is_label =
        |label: &str| !label.is_empty() && label.chars().all(|c| c.is_alphanumeric() || c == '-');
    let is_mailbox = !mailbox.is_empty() && !mailbox.contains([' ', '<', '>', ',', ';', '"']);
    if is_mailbox && domain.contains('.') && domain.split('.').all(is_label) {
        Ok(format!("{mailbox}@{}", domain.to_lowercase()))
    } else {
        Err(FieldError::Malformed)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn form() -> Form {
        Form::from_iter([("name", " Ada  Lovelace "), ("pay", "Later")])
    }

    fn sent_to(country: &str) -> Form {
        let form = form().with("deliver", "on").with("phone", "555 0100");
        form.with("address", "1 High St").with("country", country)
    }

    #[test]
    fn delivery_needs_a_phone_and_an_address() {
        let missing = |field| Err(Refusal::invalid(field, FieldError::Missing));
        let form = form().with("deliver", "on");
        assert_eq!(Details::parse(&form), missing("phone"));
        let form = form.with("phone", "＋86 １３８-0000-0000");
        assert_eq!(Details::parse(&form), missing("address"));
        let details = Details::parse(&form.with("address", "1 High St")).unwrap();
        assert_eq!((&*details.name, &*details.phone), ("Ada Lovelace", "+86 138-0000-0000"));
    }

    #[test]
    fn collection_keeps_no_address() {
        let details = Details::parse(&sent_to("DE").with("deliver", "false")).unwrap();
        assert_eq!((&*details.address_lines(), details.destination()), ("", None));
    }

    #[test]
    fn each_country_needs_its_own_parts_and_has_its_own_order() {
        let lacks = |form: Form| Details::parse(&form).unwrap().check_address().err()?.field;
        let full = |country| sent_to(country).with("city", "Town").with("postcode", "a1");
        assert_eq!(lacks(sent_to("HK").with("city", "Kowloon")), None);
        assert_eq!(lacks(sent_to("DE")).unwrap(), "postcode");
        assert_eq!(lacks(full("US")).unwrap(), "region");
        let lines = |form: Form| Details::parse(&form).unwrap().address_lines();
        assert_eq!(lines(full("DE")), "1 High St\nA1 Town");
        assert_eq!(lines(full("US").with("region", "NY")), "1 High St\nTown NY A1");
    }

    #[test]
    fn an_email_is_tidied_and_slips_are_caught() {
        assert_eq!(email("O'Neil+x＠Example。COM").as_deref(), Ok("O'Neil+x@example.com"));
        for slip in
            ["ada", "ada@example", "ada@example,com", "a b@example.com", "a@b@c.de", "@a.de"]
        {
            assert_eq!(email(slip), Err(FieldError::Malformed), "{slip}");
        }
    }
}
