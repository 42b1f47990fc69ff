//! The form by which a buyer withdraws from a purchase. It needs no account.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::form::Form;

use self::api::{Received, Withdraw, WithdrawalPage, load_withdrawal, withdraw};
use crate::context::words;
use crate::ui::{ActionForm, Field, Input, address_form, page as loaded};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    loaded(address_form(&["order", "key", "received", "at", "refused"]), load_withdrawal, |page| {
        let t = words();
        set_title(t.withdraw_from_a_purchase());
        let content = match page {
            WithdrawalPage::Form(fields) => form(&fields),
            WithdrawalPage::Received(number, time) => view! {
                <p class="outcome" role="status">{t.withdrawal_received(number, time)}</p>
                <p class="muted">{t.what_follows_a_withdrawal()}</p>
            }
            .into_any(),
        };
        view! { <div class="panel stack narrow"><h1>{t.withdraw_from_a_purchase()}</h1> {content}</div> }.into_any()
    })
}

fn form(fields: &Form) -> AnyView {
    let (t, navigate) = (words(), use_navigate());
    let [number, name, email, note, key] = ["number", "name", "email", "note", "key"]
        .map(|name| fields.text(name).unwrap_or("").to_owned());
    let show = move |received: Received| navigate(&received.path(), Default::default());
    view! {
        <ActionForm action=Withdraw::PATH send=withdraw then=show>
            <input type="hidden" name="key" value=key />
            <p class="muted">{t.no_reason_needed()}</p>
            <Field name="number" label=t.number_of_the_order() value=number input=Input::Count required=true />
            <Field name="name" label=t.name() value=name autocomplete="name" required=true />
            <Field name="email" label=t.email() value=email input=Input::Email autocomplete="email" required=true />
            <Field name="note" label=t.which_items() value=note input=Input::Paragraph optional=true />
            <button>{t.confirm_withdrawal()}</button>
        </ActionForm>
    }
    .into_any()
}
