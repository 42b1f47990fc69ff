use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::cart::{Cart, CartLine};
use model::form::Form;
use model::order::OrderLine;

use super::api::{CheckOut, CheckoutPage, check_out, load_checkout};
use super::lines::warning;
use crate::context::shell;
use crate::order::{DetailsFields, FormDefaults, Totals, line_row};
use crate::ui::{Empty, Sender, page};
use crate::workarounds::set_title;

pub fn checkout_page() -> AnyView {
    page(
        Form::default,
        |_| load_checkout(),
        |CheckoutPage { cart, defaults }| {
            let shell = shell();
            let (t, cart) = (shell.words, shell.show_cart(cart));
            set_title(t.checkout());
            let is_empty = Memo::new(move |_| cart.read().lines.is_empty());
            let content = move || match is_empty.get() {
                true => view! { <Empty icon="bag" text=t.cart_is_empty() /> }.into_any(),
                false => view! { <CheckoutForm cart defaults=defaults.clone() /> }.into_any(),
            };
            view! { <h1>{t.checkout()}</h1> {content} }.into_any()
        },
    )
}

#[component]
fn CheckoutForm(cart: Memo<Cart>, defaults: FormDefaults) -> impl IntoView {
    let (shell, sender, navigate) = (shell(), Sender::new(), use_navigate());
    let (t, fee) = (shell.words, defaults.fee);
    let submit = sender.on_submit(move |form| {
        let (navigate, sent_at) = (navigate.clone(), shell.now.get_untracked());
        sender.send(check_out(form.clone()), move |order| {
            let repeat = order.repeated_by(&form, sent_at);
            if repeat.is_none() {
                shell.me.write().cart_units = 0;
            }
            navigate(
                &order.path_after(repeat),
                NavigateOptions { replace: true, ..Default::default() },
            );
        });
    });
    let row = move |line: CartLine| {
        let warning = warning(shell, &line);
        let CartLine { variant, quantity, price, label, .. } = line;
        line_row(OrderLine { variant, quantity, price, label, sku: String::new() }, warning)
    };
    view! {
        <form class="split order-form" method="post" action=CheckOut::PATH data-draft="order" on:submit=submit>
            <input type="hidden" name="token" value=move || cart.read().token.to_string() />
            <input type="hidden" name="total" value=move || cart.read().total />
            <input type="hidden" name="prices" value=move || cart.read().prices() />
            <DetailsFields defaults />
            <div class="panel stack">
                <ul class="lines compact">{move || cart.get().lines.into_iter().map(row).collect_view()}</ul>
                <a href="/cart">{t.change_cart()}</a>
                <Totals quote=Signal::derive(move || cart.read().quote(fee)) />
                <button disabled=move || !shell.cart.is_settled() aria-busy=sender.busy()>{t.place_order()}</button>
            </div>
        </form>
    }
}
