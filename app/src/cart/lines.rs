use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::cart::{Cart, CartChange, CartLine};
use model::form::Form;
use model::refusal::Refusal;

use super::api::{AddToCart, SetInCart};
use crate::context::{Shell, shell};
use crate::order::LineTitle;
use crate::ui::{Picture, on_submit};

#[component]
pub fn CartLines(cart: Memo<Cart>) -> impl IntoView {
    view! {
        <ul class="lines">
            <For each=move || cart.get().lines key=|line| line.variant.clone() let:first>
                <Row cart first />
            </For>
        </ul>
    }
}

#[component]
fn Row(cart: Memo<Cart>, first: CartLine) -> impl IntoView {
    let shell = shell();
    let (t, label, variant) = (shell.words, first.label.clone(), first.variant.to_string());
    let title = t.title(&label);
    let line = Memo::new(move |_| {
        cart.read()
            .lines
            .iter()
            .find(|line| line.variant == first.variant)
            .unwrap_or(&first)
            .clone()
    });
    let send = move |parse: fn(&Form) -> Result<CartChange, Refusal>| {
        on_submit(move |form| {
            parse(&form).into_iter().for_each(|change| shell.change_cart(change, None))
        })
    };
    view! {
        <li class="line">
            <Picture label=label.clone() />
            <div>
                <LineTitle label />
                <p class="muted" translate="no">{move || t.each(shell.money(line.read().price))}</p>
                <p class="error">{move || Some(warning(shell, &line.read())).filter(|text| !text.is_empty())}</p>
            </div>
            <span class="price" translate="no">{move || line.with(|line| shell.money(line.price * line.quantity))}</span>
            <div class="controls">
                <form class="stepper" method="post" action=AddToCart::PATH on:submit=send(CartChange::parse_add)>
                    <input type="hidden" name="variant" value=variant.clone() />
                    <button class="icon-minus" name="quantity" value="-1" data-repeats aria-label=t.one_fewer(&title)></button>
                    <output translate="no">{move || line.read().quantity}</output>
                    <button class="icon-plus" name="quantity" value="1" data-repeats aria-label=t.one_more(&title)></button>
                </form>
                <form method="post" action=SetInCart::PATH on:submit=send(CartChange::parse_set)>
                    <input type="hidden" name="variant" value=variant />
                    <button class="quiet" name="quantity" value="0">{t.remove()}</button>
                </form>
            </div>
        </li>
    }
}

/// What to say of a line whose price has changed, or that the stock does not cover.
pub fn warning(shell: Shell, line: &CartLine) -> String {
    let t = shell.words;
    let change = line.was.map(|was| t.price_was(shell.money(was)));
    let shortage = match line.available {
        0 => Some(t.out_of_stock().to_owned()),
        left => (left < line.quantity).then(|| t.only_left(left)),
    };
    change.into_iter().chain(shortage).collect::<Vec<_>>().join(" ")
}
