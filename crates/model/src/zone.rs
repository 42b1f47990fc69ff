//! Delivery zones, and the fee and the tax that follow from where an order goes.

use serde::{Deserialize, Serialize};

use crate::country;
use crate::form::{Form, flag, paragraph, single_line};
use crate::id::ZoneId;
use crate::money::Money;
use crate::quote::{Goods, Quote, quote};
use crate::refusal::{FieldError, Refusal};
use crate::tax::{Rate, Rates, Taxation};

pub const MAX_ZONES: usize = 60;
/// In a zone's countries, for all that no other zone has.
pub const ALL_OTHERS: &str = "*";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Zone {
    pub id: ZoneId,
    pub name: String,
    pub countries: Vec<String>,
    pub fee: Money,
    /// Delivery is free for goods of this much or more.
    pub free_from: Option<Money>,
    /// Such as `2–4 working days`.
    pub delivery_time: String,
    pub rates: Rates,
    pub invoice_note: String,
}

/// Everything besides its goods that decides what an order costs.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tariff {
    /// To anywhere, while there are no zones.
    pub delivery_fee: Money,
    pub zones: Vec<Zone>,
    /// For collection, and for delivery while there are no zones.
    pub rates: Rates,
    pub prices_include_tax: bool,
    /// Whether the merchant is a small business that charges no tax.
    pub tax_exempt: bool,
}

/// A quote, with the terms that it was made on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Costing {
    pub quote: Quote,
    #[serde(default, skip_serializing_if = "crate::is_default")]
    pub taxation: Taxation,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub delivery_time: String,
}

impl Tariff {
    /// `deliver_to` is `None` for collection, and otherwise a country's code, which may be empty.
    pub fn cost(&self, goods: Goods, deliver_to: Option<&str>) -> Result<Costing, Refusal> {
        let zone = deliver_to.filter(|_| !self.zones.is_empty()).map(|code| self.zone_of(code));
        let zone = zone.transpose()?;
        let fee = match zone {
            Some(zone) if zone.free_from.is_some_and(|least| goods.sum() >= least) => 0,
            Some(zone) => zone.fee,
            None => deliver_to.map_or(0, |_| self.delivery_fee),
        };
        let rates = zone.map_or(self.rates, |zone| zone.rates);
        let taxation = Taxation {
            rates: if self.tax_exempt { Rates::default() } else { rates },
            is_added: !self.prices_include_tax,
            is_exempt: self.tax_exempt,
            country: deliver_to.unwrap_or_default().to_owned(),
            note: zone.map(|zone| zone.invoice_note.clone()).unwrap_or_default(),
        };
        let delivery_time = zone.map(|zone| zone.delivery_time.clone()).unwrap_or_default();
        Ok(Costing { quote: quote(goods, fee, &taxation), taxation, delivery_time })
    }

    fn zone_of(&self, code: &str) -> Result<&Zone, Refusal> {
        if code.is_empty() {
            return Err(Refusal::invalid("country", FieldError::Missing));
        }
        let with = |code: &str| self.zones.iter().find(|zone| zone.has(code));
        let found = with(code).or_else(|| with(ALL_OTHERS));
        found.ok_or_else(|| Refusal::naming("country", FieldError::NotDelivered, code))
    }

    /// The zones once the merchant's form has added, changed or removed the one with this id.
    pub fn zones_after(&self, id: &ZoneId, form: &Form) -> Result<Vec<Zone>, Refusal> {
        let mut zones = self.zones.clone();
        let place = zones.iter().position(|zone| zone.id == *id);
        let stored = place.map(|place| zones.remove(place));
        if form.optional("remove", flag)? == Some(true) {
            return Ok(zones);
        } else if stored.is_none() && form.optional("id", ZoneId::parse)?.is_some() {
            return Err(Refusal::not_found("id"));
        } else if zones.len() >= MAX_ZONES {
            return Err(Refusal::invalid("name", FieldError::TooMany(MAX_ZONES as i64)));
        }
        let zone = Zone::parse(id, form, stored)?;
        if let Some(code) = zone.countries.iter().find(|code| zones.iter().any(|z| z.has(code))) {
            return Err(Refusal::naming("countries", FieldError::InAnotherZone, code));
        }
        zones.insert(place.unwrap_or(zones.len()), zone);
        Ok(zones)
    }
}

impl Zone {
    fn has(&self, code: &str) -> bool {
        self.countries.iter().any(|other| other == code)
    }

    /// A field that is not sent keeps what is stored.
    fn parse(id: &ZoneId, form: &Form, stored: Option<Self>) -> Result<Self, Refusal> {
        for name in ["name", "countries", "fee"] {
            if form.text(name).map_or(stored.is_none(), str::is_empty) {
                return Err(Refusal::invalid(name, FieldError::Missing));
            }
        }
        let stored = stored.unwrap_or_else(|| Self {
            id: id.clone(),
            name: String::new(),
            countries: Vec::new(),
            fee: 0,
            free_from: None,
            delivery_time: String::new(),
            rates: Rates::default(),
            invoice_note: String::new(),
        });
        let standard = form.clearable("tax_rate", Rate::parse)?.map(Option::unwrap_or_default);
        let reduced = form.clearable("reduced_tax_rate", Rate::parse)?;
        Ok(Self {
            id: stored.id,
            name: form.sent("name", single_line(60))?.unwrap_or(stored.name),
            countries: form.text("countries").map_or(Ok(stored.countries), countries)?,
            fee: form.sent("fee", form.price())?.unwrap_or(stored.fee),
            free_from: form.clearable("free_from", form.price())?.unwrap_or(stored.free_from),
            delivery_time: form
                .sent("delivery_time", single_line(100))?
                .unwrap_or(stored.delivery_time),
            rates: Rates {
                standard: standard.unwrap_or(stored.rates.standard),
                reduced: reduced.unwrap_or(stored.rates.reduced),
            },
            invoice_note: form.sent("invoice_note", paragraph(500))?.unwrap_or(stored.invoice_note),
        })
    }
}

/// Codes or names between commas. `EU` stands for its members, and `-DE` leaves one out.
fn countries(text: &str) -> Result<Vec<String>, Refusal> {
    let mut codes = Vec::new();
    for part in text.split([',', ';', '，', '、', '\n']).map(str::trim) {
        let is_codes = part.split_whitespace().all(|word| word.trim_start_matches('-').len() <= 2);
        for word in if is_codes { part.split_whitespace().collect() } else { vec![part] } {
            let name = word.trim_start_matches('-').trim();
            let named = match &*name.to_ascii_uppercase() {
                ALL_OTHERS => vec![ALL_OTHERS.to_owned()],
                "EU" => country::EU.split(' ').map(str::to_owned).collect(),
                _ => vec![
                    country::parse(name)
                        .map_err(|flaw| Refusal::naming("countries", flaw, word))?,
                ],
            };
            codes.retain(|code| !named.contains(code));
            codes.extend(named.into_iter().filter(|_| !word.starts_with('-')));
        }
    }
    if codes.is_empty() {
        Err(Refusal::invalid("countries", FieldError::Missing))
    } else {
        Ok(codes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn with(tariff: &Tariff, id: &str, fields: &[(&str, &str)]) -> Result<Tariff, Refusal> {
        let form = Form::from_iter(fields.iter().copied());
        Ok(Tariff { zones: tariff.zones_after(&ZoneId::trusted(id), &form)?, ..tariff.clone() })
    }

    fn potter() -> Tariff {
        let plain = Tariff { delivery_fee: 999, prices_include_tax: true, ..Tariff::default() };
        let home = [("name", "Home"), ("countries", "de"), ("fee", "490"), ("tax_rate", "19")];
        let home = with(&plain, "home", &[&home[..], &[("free_from", "10000")]].concat()).unwrap();
        with(&home, "eu", &[("name", "EU"), ("countries", "EU -DE"), ("fee", "1200")]).unwrap()
    }

    fn cost(tariff: &Tariff, standard: Money, to: Option<&str>) -> Result<[Money; 2], Refusal> {
        let Quote { total, tax, .. } =
            tariff.cost(Goods { standard, ..Goods::default() }, to)?.quote;
        Ok([total, tax])
    }

    #[test]
    fn the_zone_decides_the_fee_and_the_rate() {
        assert_eq!(cost(&potter(), 2400, Some("DE")), Ok([2890, 461]));
        assert_eq!(cost(&potter(), 10_000, Some("DE")), Ok([10_000, 1597]));
        assert_eq!(cost(&potter(), 2400, Some("FR")), Ok([3600, 0]));
        assert_eq!(cost(&potter(), 2400, None), Ok([2400, 0]));
        assert_eq!(cost(&Tariff { tax_exempt: true, ..potter() }, 2400, Some("DE")), Ok([2890, 0]));
        assert_eq!(cost(&Tariff { zones: vec![], ..potter() }, 2400, Some("")), Ok([3399, 0]));
    }

    #[test]
    fn a_country_in_no_zone_is_refused_by_name() {
        let not_served = Refusal::naming("country", FieldError::NotDelivered, "US");
        assert_eq!(cost(&potter(), 1, Some("US")), Err(not_served));
        assert_eq!(cost(&potter(), 1, Some("")).unwrap_err().flaw, Some(FieldError::Missing));
        let world = [("name", "World"), ("countries", "*"), ("fee", "3000")];
        assert_eq!(cost(&with(&potter(), "all", &world).unwrap(), 1, Some("US")), Ok([3001, 0]));
    }

    #[test]
    fn a_country_is_in_one_zone_and_an_edit_keeps_what_it_does_not_send() {
        let again =
            with(&potter(), "alps", &[("name", "A"), ("countries", "CH, AT"), ("fee", "1")]);
        assert_eq!(again, Err(Refusal::naming("countries", FieldError::InAnotherZone, "AT")));
        let dearer = with(&potter(), "home", &[("fee", "590"), ("free_from", "")]).unwrap();
        assert_eq!(cost(&dearer, 10_000, Some("DE")), Ok([10_590, 1691]));
    }

    #[test]
    fn countries_are_read_as_people_list_them() {
        assert_eq!(
            countries("de AT;uk, United States,\n日本, DE,").unwrap().join(" "),
            "AT GB US JP DE"
        );
        let unknown = Refusal::naming("countries", FieldError::NotAChoice, "Narnia");
        assert_eq!(countries("DE, Narnia"), Err(unknown));
    }
}
