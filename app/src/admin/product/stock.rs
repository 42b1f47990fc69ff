use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::catalog::Variant;

use super::api::{AdjustStock, Stock, adjust_stock};
use crate::context::shell;
use crate::ui::{ActionForm, Field, Input, Once};

#[component]
pub fn StockForm(variants: RwSignal<Vec<Variant>>) -> impl IntoView {
    let (shell, t) = (shell(), shell().words);
    let adjusted = move |Stock { variant, available }| {
        variants
            .write()
            .iter_mut()
            .filter(|own| own.id == variant)
            .for_each(|own| own.available = available);
        shell.announce(&t.left_in_stock(available));
    };
    let choice = |variant: &Variant| {
        let option = t.pick(&variant.option, &variant.option_zh);
        (variant.id.to_string(), if option.is_empty() { "—".into() } else { option })
    };
    let choices = Input::OneOf(
        variants
            .read_untracked()
            .iter()
            .filter(|variant| !variant.is_uncounted)
            .map(choice)
            .collect(),
    );
    view! {
        <ActionForm action=AdjustStock::PATH send=adjust_stock then=adjusted class="panel stack">
            <h2>{t.adjust_stock()}</h2>
            <Once />
            <div class="columns">
                <Field name="variant" label=t.variant() input=choices />
                <Field name="change" label=t.change() hint=t.change_hint() required=true />
                <Field name="reason" label=t.reason() required=true />
            </div>
            <button class="secondary">{t.adjust_stock()}</button>
        </ActionForm>
    }
}
