//! The cart and the checkout.

mod api;
mod checkout;
mod lines;
mod state;
mod words;

use leptos::prelude::*;
use model::form::Form;
use model::id::OrderId;

pub use self::api::AddToCart;
pub use self::checkout::checkout_page;
use self::lines::CartLines;

use crate::context::shell;
use crate::ui::Empty;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(
        Form::default,
        |_| api::load_cart(),
        |api::CartPage { cart: loaded, unpaid }| {
            let shell = shell();
            let (t, cart) = (shell.words, shell.show_cart(loaded));
            set_title(t.cart());
            // Another tab or device changed it.
            let units = Memo::new(move |_| shell.me.read().cart_units);
            Effect::watch(move || units.get(), move |_, _, _| shell.reload_cart(), false);
            let is_empty = Memo::new(move |_| cart.read().lines.is_empty());
            let content = move || {
                match is_empty.get() {
            true => view! { <Empty icon="bag" text=t.cart_is_empty() /> }.into_any(),
            false => view! {
                <div class="split">
                    <CartLines cart />
                    <div class="panel stack">
                        <p class="sum total">
                            <span>{t.total()}</span>
                            <span class="price" translate="no">{move || shell.money(cart.read().total)}</span>
                        </p>
                        <a class="button" href="/checkout">{t.check_out()}</a>
                    </div>
                </div>
            }
            .into_any(),
        }
            };
            view! { <h1>{t.cart()}</h1> {unpaid.map(unpaid_order)} {content} }.into_any()
        },
    )
}

fn unpaid_order(id: OrderId) -> AnyView {
    let t = shell().words;
    view! {
        <div class="hold-head">
            <p>{t.cart_awaits_payment()}</p>
            <a class="button" href=id.path()>{t.pay_or_change_it()}</a>
        </div>
    }
    .into_any()
}
