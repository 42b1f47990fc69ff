//! The form for a sale of one product.

use leptos::prelude::*;
use model::catalog::Variant;

use super::api::{SchedulePage, load_schedule};
use super::terms::{self, warning_of};
use crate::admin::frame::admin_page;
use crate::context::{shell, words};
use crate::ui::{Field, Heading, Input, suffix};

pub fn page() -> AnyView {
    admin_page(&["handle"], load_schedule, |SchedulePage { product, terms }| {
        let t = words();
        let lots = move || {
            view! {
                <div class="panel stack">
                    <h2>{t.title(&product.label())}</h2>
                    <p class="muted">{t.units_are_set_aside()}</p>
                    {product.variants.into_iter().enumerate().map(lot).collect_view()}
                </div>
            }
            .into_any()
        };
        view! { <Heading title=t.schedule_a_sale() /> {terms::form(terms, 0, Box::new(lots))} }
            .into_any()
    })
}

fn lot((index, variant): (usize, Variant)) -> AnyView {
    let (shell, t, option) = (shell(), words(), words().pick(&variant.option, &variant.option_zh));
    let name = |name: &str| format!("{name}{}", suffix(index));
    let usual = variant.price;
    let is_dearer = move |price: &str| {
        (shell.typed_money(price)? > usual).then(|| t.above_the_usual_price(shell.money(usual)))
    };
    view! {
        <fieldset class="columns">
            <legend>{option}</legend>
            <input type="hidden" name=name("variant") value=variant.id.to_string() />
            <Field name=name("stock") label=t.units_in_the_sale() input=Input::Count hint=t.stock_of(&variant) />
            {warning_of(is_dearer, view! { <Field name=name("price") label=t.sale_price() value=shell.plain_money(usual) input=Input::Amount /> }.into_any())}
        </fieldset>
    }
    .into_any()
}
