//! The API takes minor units, milliseconds and seconds. The pages say `typed`, and send
//! amounts, wall-clock times and minutes, with rows that were left blank.

use model::form::{Form, number};
use model::money::Currency;
use model::refusal::Refusal;
use store::Store;

use crate::ui::suffix;

/// Room for blank ones too.
pub const MAX_ROWS: usize = model::catalog::MAX_VARIANTS + 10;

pub fn is_typed(form: &Form) -> bool {
    form.text("typed").is_some()
}

pub fn in_api_units(form: Form, store: &Store, currency: &Currency) -> Result<Form, Refusal> {
    let form = form.priced_in(currency);
    if !is_typed(&form) {
        return Ok(form);
    }
    let mut converted = form.clone().typed_in(currency);
    for (name, _) in form.fields().filter(|(_, text)| !text.trim().is_empty()) {
        converted = match name.strip_suffix("_minutes") {
            Some(stem) => converted.with(
                &format!("{stem}_seconds"),
                60 * form.required(name, number(1..=7 * 24 * 60))?,
            ),
            None if name.ends_with("_at") => {
                converted.with(name, form.required(name, |text: &str| store.moment_of(text))?)
            }
            None => converted,
        };
    }
    Ok(converted)
}

/// The numbered rows of a form that pass a test, renumbered, and the suffix that each used to have.
pub struct Rows {
    pub form: Form,
    suffixes: Vec<String>,
}

impl Rows {
    pub fn keep(
        form: Form,
        names: &[&str],
        is_kept: impl Fn(&dyn Fn(&str) -> String) -> bool,
    ) -> Result<Self, Refusal> {
        if !is_typed(&form) {
            return Ok(Self { form, suffixes: Vec::new() });
        }
        let cell = |name: &str, suffix: &str| form.text(&format!("{name}{suffix}"));
        let mut suffixes = form.suffixes(names, MAX_ROWS)?;
        suffixes
            .retain(|suffix| is_kept(&|name| cell(name, suffix).unwrap_or_default().to_owned()));
        let mut kept = form.clone().keeping(|name| !names.contains(&split(name).0));
        for (index, old) in suffixes.iter().enumerate() {
            for (name, text) in names.iter().filter_map(|name| Some((name, cell(name, old)?))) {
                kept = kept.with(&format!("{name}{}", suffix(index)), text);
            }
        }
        Ok(Self { form: kept, suffixes })
    }

    /// Points a refusal back at the field that the merchant sees.
    pub fn locate(&self, refusal: Refusal, names: &[&str]) -> Refusal {
        let field = refusal.field.as_deref().map(|field| match split(field) {
            (name, index) if names.contains(&name) && index < self.suffixes.len() => {
                format!("{name}{}", self.suffixes[index])
            }
            _ if self.suffixes.is_empty() => field.to_owned(),
            _ => field.replace("_seconds", "_minutes"),
        });
        Refusal { field, ..refusal }
    }
}

/// `price_3` is `price` at index 2.
fn split(field: &str) -> (&str, usize) {
    let numbered = field
        .rsplit_once('_')
        .and_then(|(name, number)| Some((name, number.parse::<usize>().ok()?.checked_sub(1)?)));
    numbered.unwrap_or((field, 0))
}
