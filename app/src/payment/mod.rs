//! What stands in for Stripe's page in a demo, a workshop or a rehearsal. No real shop has it.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::order::Order;

use self::api::{PretendToPay, load_pretend_payment, pretend_to_pay};
use crate::context::shell;
use crate::ui::{ActionForm, address_form, page as loaded};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    loaded(address_form(&["id", "key"]), load_pretend_payment, |order| {
        let (shell, t, back) = (shell(), shell().words, order.return_path());
        set_title(t.pretend_payment());
        let Order { id, key, total, number, pay_url, .. } = order;
        let go_back = |order: Order| _ = location().replace(&order.return_path());
        let pay = view! {
            <ActionForm action=PretendToPay::PATH send=pretend_to_pay then=go_back>
                <input type="hidden" name="order" value=id.to_string() />
                <input type="hidden" name="key" value=key />
                <button class="hot">{t.pretend_to_pay(shell.money(total))}</button>
            </ActionForm>
        };
        view! {
            <div class="panel stack narrow pretend">
                <h1>{t.pretend_payment()}</h1>
                <p>{t.no_money_moves()}</p>
                <p class="sum total"><span>{t.order_number(number)}</span><span class="price">{shell.money(total)}</span></p>
                {pay_url.is_some().then_some(pay)}
                {pay_url.is_none().then(|| view! { <p class="verdict">{t.page_is_closed()}</p> })}
                <a href=back rel="external">{t.back_to_the_order()}</a>
            </div>
        }
        .into_any()
    })
}
