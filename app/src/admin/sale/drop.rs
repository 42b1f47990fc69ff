//! The form for a drop of many products, and how each of its pieces went.

use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::Label;
use model::drop::Demand;
use model::form::Form;
use model::id::VariantId;
use model::money::Money;
use model::sale::{Sale, SaleVariant};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    model::catalog::Status, model::id::SaleId, model::sale::MAX_SALE_VARIANTS,
    model::staff::Permission,
};

use super::api::TermsForm;
use super::terms;
use crate::admin::frame::admin_page;
use crate::admin::parts::{Table, cells};
use crate::admin::pictures::{PicturesField, pictures_in};
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{Field, FieldMessage, Heading, Input, suffix};

#[derive(Clone, Serialize, Deserialize)]
pub struct DropForm {
    terms: TermsForm,
    tags: Vec<String>,
    tag: String,
    rows: Vec<Row>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Row {
    variant: VariantId,
    label: Label,
    units: i64,
    price: Money,
    is_draft: bool,
    is_ticked: bool,
}

/// The drop's own pieces, and then those of the 200 newest products that have the tag.
#[server(endpoint = "admin/page/drop", input = GetUrl)]
async fn load_drop(#[server(flatten)] form: Form) -> Result<DropForm, ApiError> {
    let (admin, tag) =
        (crate::caller::staff(Permission::View)?, form.text("tag").unwrap_or_default().to_owned());
    let store = admin.store();
    let sale = match form.optional("sale", SaleId::parse)? {
        Some(id) => Some(store.sale(&id).await??),
        None => None,
    };
    let mut rows = Vec::new();
    for piece in sale.iter().flat_map(|sale| &sale.variants).filter(|piece| !piece.is_withdrawn) {
        let found = store.availability(&piece.id).await?;
        rows.extend(found.map(|found| Row {
            variant: piece.id.clone(),
            label: found.label,
            units: piece.stock,
            price: piece.price,
            is_draft: found.is_hidden,
            is_ticked: true,
        }));
    }
    let mut entries = store.catalog_index().await?;
    entries.retain(|entry| entry.status != Status::Archived);
    let tags =
        std::collections::BTreeSet::from_iter(entries.iter().flat_map(|entry| entry.tags.clone()));
    let listed =
        entries.iter().filter(|entry| tag.is_empty() || entry.tags.contains(&tag)).take(200);
    for product in
        futures::future::try_join_all(listed.map(|entry| store.any_product(&entry.handle)))
            .await?
            .into_iter()
            .flatten()
    {
        let (label, is_draft) = (product.label(), product.status == Status::Draft);
        for variant in product.variants {
            if variant.available > 0
                && rows.len() < MAX_SALE_VARIANTS
                && rows.iter().all(|row| row.variant != variant.id)
            {
                let label =
                    Label { option: variant.option, option_zh: variant.option_zh, ..label.clone() };
                rows.push(Row {
                    variant: variant.id,
                    label,
                    units: if variant.is_uncounted { 1 } else { variant.available },
                    price: variant.price,
                    is_draft,
                    is_ticked: !tag.is_empty(),
                });
            }
        }
    }
    Ok(DropForm {
        terms: TermsForm::of(&admin, sale.as_ref()),
        tags: tags.into_iter().take(1000).collect(),
        tag,
        rows,
    })
}

pub fn page() -> AnyView {
    admin_page(&["sale", "tag"], load_drop, |DropForm { terms, tags, tag, rows }| {
        let (t, text) =
            (words(), |name: &str| terms.shown.text(name).unwrap_or_default().to_owned());
        let (id, title, about, picture) =
            (text("id"), text("title"), text("about"), text("picture"));
        let tags = Input::one_of(
            [("", t.newest_products())].into_iter().chain(tags.iter().map(|tag| (&**tag, &**tag))),
        );
        let units = rows.iter().filter(|row| row.is_ticked).map(|row| row.units).sum();
        let lots = move || {
            view! {
                <div class="panel stack">
                    <h2>{t.the_pieces()}</h2>
                    <p class="muted">{t.units_are_set_aside()} " " {t.drafts_are_published()}</p>
                    <input type="hidden" name="ticks" value="true" />
                    <FieldMessage name="pieces" label=t.a_ticked_piece() />
                    {rows.into_iter().enumerate().map(row).collect_view()}
                </div>
                <div class="panel stack">
                    <Field name="title" label=t.drop_title() value=title required=true />
                    <Field name="about" label=t.a_few_words() value=about input=Input::Paragraph optional=true />
                    <PicturesField name="picture" label=t.drop_picture() pictures=pictures_in(&picture) max=1 />
                </div>
            }
            .into_any()
        };
        view! {
            <Heading title=if id.is_empty() { t.schedule_a_drop() } else { t.edit_the_drop() } />
            <form class="panel stack wide-form" action="/admin/drop">
                <input type="hidden" name="sale" value=id />
                <Field name="tag" label=t.choose_from() value=tag input=tags />
                <button class="secondary">{t.show_these()}</button>
            </form>
            {terms::form(terms, units, Box::new(lots))}
        }
        .into_any()
    })
}

fn row(
    (index, Row { variant, label, units, price, is_draft, is_ticked }): (usize, Row),
) -> AnyView {
    let (shell, t, name) = (shell(), words(), |name: &str| format!("{name}{}", suffix(index)));
    let title = t.title_and_option(&label);
    view! {
        <div class="piece-row" role="group" aria-label=title.clone()>
            <label class="check">
                <input type="checkbox" name=name("take") checked=is_ticked /> <bdi>{title.clone()}</bdi>
                {is_draft.then(|| view! { <span class="tag">{t.secret_piece()}</span> })}
            </label>
            <input type="hidden" name=name("variant") value=variant.to_string() />
            <Field name=name("stock") label=t.units() value=units.to_string() input=Input::Count />
            <Field name=name("price") label=t.sale_price() value=shell.plain_money(price) input=Input::Amount />
        </div>
    }
    .into_any()
}

/// The most wanted first.
pub fn results(sale: &Sale, demand: Vec<Demand>) -> Option<AnyView> {
    let t = words();
    let mut pieces = Vec::from_iter(sale.variants.iter().zip(demand));
    pieces.sort_by_key(|(_, demand)| (-demand.wanted, demand.gone_after_ms.unwrap_or(i64::MAX)));
    let time = |ms: i64| {
        if ms < 120_000 {
            t.seconds(format!("{}.{}", ms / 1000, ms % 1000 / 100))
        } else {
            t.minutes(ms / 60_000)
        }
    };
    let row = |(piece, Demand { wanted, gone_after_ms }): (&SaleVariant, Demand)| {
        cells![
            piece.label.as_ref().map(|label| t.title_and_option(label)),
            gone_after_ms.map_or("–".into(), time),
            wanted
        ]
    };
    let (headings, rows) = (
        vec![t.product(), t.gone_after(), t.wanted_by()],
        Vec::from_iter(pieces.into_iter().map(row)),
    );
    (!rows.is_empty()).then(|| view! { <div class="panel stack"><h2>{t.the_pieces()}</h2> <Table label=t.the_pieces() headings numeric=2 rows /></div> }.into_any())
}
