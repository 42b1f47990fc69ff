use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Label;
use model::id::VariantId;
use model::prize::Pool;

use super::api::{CreatePool, EndPool, create_pool, end_pool};
use crate::admin::parts::clear_form_of;
use crate::context::{shell, words};
use crate::prize::{odds, title};
use crate::ui::{ActionForm, Field, Input, Reload, announcer, suffix};

/// Rows are numbered from 2, since the packet's form on the same page has a `count`.
#[component]
pub fn PoolForm(
    variants: Vec<(VariantId, Label)>,
    ends: String,
    op: String,
    entry: &'static str,
    reload: Reload,
) -> impl IntoView {
    let (t, announce) = (words(), announcer());
    let name = |name: &str, row: usize| format!("{name}{}", suffix(row));
    let row = |row: usize, what: AnyView| {
        view! { <div class="variant-row">{what} <Field name=name("count", row) label=t.how_many() input=Input::Count /></div> }
    };
    let choices: Vec<_> = variants
        .iter()
        .map(|(id, label)| (id.to_string(), format!("{} {}", t.title(label), t.option(label))))
        .collect();
    let product = |n| {
        row(n, view! { <Field name=name("variant", n) label=t.product() input=Input::OneOf(choices.clone()) /> }.into_any())
    };
    let credit = |(n, amount): (usize, &'static str)| {
        row(n, view! { <Field name=name("credit", n) label=t.credit() value=amount input=Input::Amount required=true /> }.into_any())
    };
    let products = (1..=2).filter(|_| !choices.is_empty()).map(product);
    let blanks = row(5, view! { <p class="outcome">{t.blank()}</p> }.into_any());
    let rows: Vec<_> = products.chain([(3, "10"), (4, "1")].map(credit)).chain([blanks]).collect();
    let started = move |_| {
        clear_form_of("ends_at");
        reload.run();
        announce(t.saved());
    };
    view! {
        <ActionForm action=CreatePool::PATH send=create_pool then=started class="stack">
            <input type="hidden" name="op" value=op />
            <Field name="title" label=t.product_title() optional=true />
            <p class="muted">{t.prizes_are_set_aside()}</p>
            {rows}
            <Field name="ends_at" label=t.closes() value=ends input=Input::Moment required=true />
            <Field name="entry" id="pool_entry" label=t.who_may_take_part() value=entry input=t.audiences() />
            <button>{t.start_the_draw()}</button>
        </ActionForm>
    }
    .into_any()
}

pub fn pool_panel(pool: Pool, reload: Reload) -> AnyView {
    let (t, heading, id, is_over) = (words(), title(&pool), pool.id.to_string(), pool.is_over);
    view! {
        <ActionForm action=EndPool::PATH send=end_pool then=move |_| reload.run() class="panel stack">
            <h2>{heading} " " {is_over.then(|| view! { <span class="tag">{t.phase_closed()}</span> })}</h2>
            {odds(shell(), pool)}
            <button class="secondary" name="pool" value=id hidden=is_over>{t.end_it_now()}</button>
        </ActionForm>
    }
    .into_any()
}
