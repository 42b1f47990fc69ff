use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::NavigateOptions;
use leptos_router::hooks::use_navigate;
use model::cart::{Cart, CartLine};
use model::form::Form;
use model::order::OrderLine;
use model::refusal::Code;

use super::api::{CheckOut, CheckoutPage, check_out, load_checkout};
use super::lines::shortage;
use crate::context::shell;
use crate::order::{DetailsFields, FormDefaults, Totals, line_row};
use crate::ui::{Empty, Sender, on_submit, page};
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
    let (t, fee) = (shell.words, RwSignal::new(defaults.fee));
    let submit = on_submit(move |form| {
        let request = async move {
            let reply = check_out(form).await;
            // Show what the till has now, and leave what was typed as it is.
            if reply
                .as_ref()
                .is_err_and(|error| !matches!(error.0.code, Code::Invalid | Code::Unavailable))
                && let Ok(fresh) = load_checkout().await
            {
                fee.try_set(fresh.defaults.fee);
                shell.cart.confirm(fresh.cart);
            }
            reply
        };
        let navigate = navigate.clone();
        sender.send(request, move |order| {
            shell.me.write().cart_units = 0;
            navigate(&order.link(), NavigateOptions { replace: true, ..Default::default() });
        });
    });
    let row = move |line: CartLine| {
        let warning = shortage(t, &line);
        let CartLine { variant, quantity, price, label, .. } = line;
        line_row(OrderLine { variant, quantity, price, label }, warning)
    };
    view! {
        <form class="split order-form" method="post" action=CheckOut::PATH on:submit=submit>
            <input type="hidden" name="token" value=move || cart.read().token.to_string() />
            <input type="hidden" name="total" value=move || cart.read().total />
            <DetailsFields defaults fee />
            <div class="panel stack">
                <ul class="lines compact">{move || cart.get().lines.into_iter().map(row).collect_view()}</ul>
                <a href="/cart">{t.change_cart()}</a>
                <Totals quote=Signal::derive(move || cart.read().quote(fee.get())) />
                <button disabled=move || !shell.cart.is_settled() aria-busy=sender.busy()>{t.place_order()}</button>
            </div>
        </form>
    }
}
