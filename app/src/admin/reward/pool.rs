use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::prize::Pool;

use super::api::{CreatePool, EndPool, create_pool, end_pool};
use crate::admin::picker::{Candidate, ProductPicker};
use crate::context::{shell, words};
use crate::prize::{odds, title};
use crate::ui::{ActionForm, Confirm, Field, Input, Once, suffix};

#[component]
pub fn PoolForm(candidates: Vec<Candidate>, ends: String, entry: &'static str) -> impl IntoView {
    let (shell, t) = (shell(), words());
    view! {
        <ActionForm action=CreatePool::PATH send=create_pool then=move |_| _ = (shell.reload(), shell.announce(t.saved())) class="panel stack">
            <h2>{t.new_prize_draw()}</h2>
            <Once />
            <Field name="title" label=t.product_title() optional=true />
            <p class="muted">{t.prizes_are_set_aside()}</p>
            {prizes(&candidates)}
            <Field name="ends_at" label=t.closes() value=ends input=Input::Moment required=true />
            <Field name="entry" id="pool_entry" label=t.who_may_take_part() value=entry input=t.audiences() />
            <button>{t.start_the_draw()}</button>
        </ActionForm>
    }
    .into_any()
}

/// Rows are numbered from 2, since the packet's form on the same page has a `count`.
fn prizes(candidates: &[Candidate]) -> Vec<AnyView> {
    let (t, name) = (words(), |name: &str, row: usize| format!("{name}{}", suffix(row)));
    let row = |row: usize, what: AnyView| {
        view! { <div class="variant-row prize-row">{what} <Field name=name("count", row) label=t.how_many() input=Input::Count /></div> }.into_any()
    };
    let product = |n| {
        row(
            n,
            view! { <ProductPicker name=name("variant", n) first=candidates.to_vec() /> }
                .into_any(),
        )
    };
    let credit = |(n, amount): (usize, &'static str)| {
        row(n, view! { <Field name=name("credit", n) label=t.credit() value=amount input=Input::Amount required=true /> }.into_any())
    };
    let products = (1..=2).filter(|_| !candidates.is_empty()).map(product);
    let blanks = row(5, view! { <p class="outcome">{t.blank()}</p> }.into_any());
    products.chain([(3, "10"), (4, "1")].map(credit)).chain([blanks]).collect()
}

pub fn pool_panel(pool: Pool) -> AnyView {
    let (shell, t, heading, id, is_over) =
        (shell(), words(), title(&pool), pool.id.to_string(), pool.is_over);
    view! {
        <ActionForm action=EndPool::PATH send=end_pool then=move |_| shell.reload() class="panel stack">
            <h2>{heading} " " {is_over.then(|| view! { <span class="tag">{t.phase_closed()}</span> })}</h2>
            {odds(shell, pool)}
            {(!is_over).then(|| view! {
                <Confirm text=t.end_early() warning=t.end_early_warning()>
                    <button class="secondary" name="pool" value=id>{t.end_it_now()}</button>
                </Confirm>
            })}
        </ActionForm>
    }
    .into_any()
}
