use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::cart::{Cart, CartLine};
use model::form::Form;
use model::order::OrderLine;

use super::api::{CartPage, CheckOut, check_out, load_checkout};
use super::lines::warning;
use crate::context::shell;
use crate::order::{Costs, DetailsFields, FormDefaults, Totals, going_on, line_row};
use crate::ui::{Empty, Sender, page};
use crate::workarounds::set_title;

pub fn checkout_page() -> AnyView {
    page(
        Form::default,
        |_| load_checkout(),
        |(CartPage { cart, unpaid }, defaults)| {
            let shell = shell();
            let (t, cart) = (shell.words, shell.show_cart(cart));
            set_title(t.checkout());
            let is_empty = Memo::new(move |_| cart.read().lines.is_empty());
            let content = move || match is_empty.get() {
                true => view! { <Empty icon="bag" text=t.cart_is_empty() /> }.into_any(),
                false => view! { <CheckoutForm cart defaults=defaults.clone() /> }.into_any(),
            };
            view! { <h1>{t.checkout()}</h1> {unpaid.map(super::unpaid_order)} {content} }.into_any()
        },
    )
}

#[component]
fn CheckoutForm(cart: Memo<Cart>, defaults: FormDefaults) -> impl IntoView {
    let (shell, sender, go_on) = (shell(), Sender::new(), going_on());
    let (t, costs) =
        (shell.words, Costs::new(&defaults, Signal::derive(move || cart.read().goods())));
    let submit = sender.on_submit(move |form| {
        let (go_on, sent_at) = (go_on.clone(), shell.now.get_untracked());
        sender.send(check_out(form.clone()), move |order| {
            if order.repeated_by(&form, sent_at).is_none() {
                shell.me.write().cart_units = 0;
            }
            go_on(&order, &form, sent_at);
        });
    });
    let row = move |line: CartLine| {
        let warning = warning(shell, &line);
        let CartLine { variant, quantity, price, label, tax, .. } = line;
        line_row(
            OrderLine { variant, quantity, price, label, tax, sku: String::new(), restocked: 0 },
            warning,
        )
    };
    view! {
        <form class="split order-form" method="post" action=CheckOut::PATH data-draft="order" on:submit=submit>
            <input type="hidden" name="token" value=move || cart.read().token.to_string() />
            <input type="hidden" name="total" value=move || cart.read().total />
            <input type="hidden" name="prices" value=move || cart.read().prices() />
            <DetailsFields defaults costs />
            <div class="panel stack">
                <ul class="lines compact">{move || cart.get().lines.into_iter().map(row).collect_view()}</ul>
                <a href="/cart">{t.change_cart()}</a>
                <Totals costs />
                {crate::content::terms_link()}
                <button disabled=move || !shell.cart.is_settled() aria-busy=sender.busy()>
                    {move || if costs.may_cost() { t.order_and_pay() } else { t.place_order() }}
                </button>
            </div>
        </form>
    }
}
