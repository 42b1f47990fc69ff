//! A product as the text of its form's fields, and what a merchant has edited in those.

use model::catalog::{Product, VARIANT_FIELDS, Variant};
use model::form::Form;
use model::money::Currency;
use model::refusal::Refusal;

use crate::typed::MAX_ROWS;
use crate::ui::suffix;

const VARIANT_TEXTS: [&str; 6] =
    ["option", "option_zh", "sku", "price", "variant_picture", "counted"];

pub fn shown(product: &Product, currency: &Currency) -> Form {
    let rows = product.variants.iter().enumerate();
    rows.fold(about(product), |form, (index, variant)| {
        with_row(form, &suffix(index), variant, currency)
    })
}

/// The form without what was left alone, and with today's values of what a product cannot be saved without.
pub fn edits(form: &Form, product: &Product, currency: &Currency) -> Result<Form, Refusal> {
    let (mut current, mut needed, mut gone) =
        (about(product), vec!["title".to_owned()], Vec::new());
    for row in form.suffixes(&["variant"], MAX_ROWS)? {
        let Some(id) = form.text(&format!("variant{row}")) else { continue };
        match product.variants.iter().find(|variant| variant.id.as_str() == id) {
            Some(variant) => {
                current = with_row(current, &row, variant, currency);
                needed.extend([format!("option{row}"), format!("price{row}")]);
            }
            None => gone.push(row),
        }
    }
    let mut edited = form.edited(&current)?;
    for name in needed.iter().filter(|name| edited.text(name).is_none()).collect::<Vec<_>>() {
        edited = edited.with(name, current.text(name).unwrap_or_default());
    }
    // A field named `remove` would hide the form element's own method, so the page says `removed`.
    for (name, text) in form.fields().filter(|(name, _)| name.starts_with("removed")) {
        edited = edited.with(&name.replacen("removed", "remove", 1), text);
    }
    for row in gone {
        let has = |name: &str| edited.text(&format!("{name}{row}")).is_some();
        if VARIANT_TEXTS.into_iter().any(has) && !has("remove") {
            return Err(Refusal::not_found(&format!("option{row}")));
        }
        edited = edited
            .keeping(|name| !VARIANT_FIELDS.iter().any(|field| name == format!("{field}{row}")));
    }
    Ok(edited)
}

fn about(product: &Product) -> Form {
    Form::from_iter([
        ("title", product.title.clone()),
        ("title_zh", product.title_zh.clone()),
        ("status", product.status.as_str().into()),
        ("tax", product.tax.as_str().into()),
        ("tags", product.tags.join(", ")),
        ("description", as_typed(&product.description)),
        ("description_zh", as_typed(&product.description_zh)),
        ("pictures", product.pictures.join("\n")),
        ("alts", product.alts_by_address()),
        ("option_names", product.option_names.clone()),
        ("option_names_zh", product.option_names_zh.clone()),
    ])
}

fn with_row(form: Form, row: &str, variant: &Variant, currency: &Currency) -> Form {
    let texts = [
        &variant.option,
        &variant.option_zh,
        &variant.sku,
        &currency.plain(variant.price),
        &variant.picture,
        &(!variant.is_uncounted).to_string(),
    ];
    VARIANT_TEXTS
        .iter()
        .zip(texts)
        .fold(form, |form, (name, text)| form.with(&format!("{name}{row}"), text))
}

/// Text without tags is stored escaped if it has a `<` in it, and is edited as it was typed.
fn as_typed(html: &str) -> String {
    let is_escaped_text = !html.contains('<') && html.contains("&lt;");
    if is_escaped_text { html_escape::decode_html_entities(html).into() } else { html.into() }
}
