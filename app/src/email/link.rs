//! Pages with one button. Mail scanners open links, so opening one changes nothing.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;

use super::api::{
    SendReset, Unsubscribe, VerifyEmail, load_link, send_reset, unsubscribe, verify_email,
};
use super::{RESET_ASKED, UNSUBSCRIBED, VERIFIED, narrow};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Input, address_form, page as loaded, query_text};

fn going_to<T>(path: &'static str) -> impl Fn(T) + Clone + 'static {
    let navigate = use_navigate();
    move |_| navigate(path, Default::default())
}

fn outcome(text: &'static str) -> AnyView {
    view! { <p class="outcome" role="status">{text}</p> }.into_any()
}

pub fn verify_page() -> AnyView {
    loaded(address_form(&["token", "done"]), load_link, |address| {
        let (t, token) = (words(), query_text(&["token"]));
        let content = match address {
            Some(address) => view! {
                <p>{t.only_if_you_asked(address)}</p>
                <ActionForm action=VerifyEmail::PATH send=verify_email then=going_to(VERIFIED)>
                    <button name="token" value=token>{t.verify()}</button>
                </ActionForm>
            }
            .into_any(),
            None if token.is_empty() && !query_text(&["done"]).is_empty() => {
                outcome(t.verified_go_back())
            }
            None => {
                view! { <p>{t.code_is_spent()}</p> <a href="/email">{t.email_and_reminders()}</a> }
                    .into_any()
            }
        };
        narrow(t.verify_your_address(), content)
    })
}

pub fn unsubscribe_page() -> AnyView {
    let (t, address) = (words(), address_form(&["token"]));
    let content = move || match address().text("token").unwrap_or_default().to_owned() {
        token if token == "done" => outcome(t.you_are_unsubscribed()),
        token => view! {
            <p>{t.what_unsubscribing_stops()}</p>
            <ActionForm action=Unsubscribe::PATH send=unsubscribe then=going_to(UNSUBSCRIBED)>
                <button name="token" value=token>{t.unsubscribe()}</button>
            </ActionForm>
        }
        .into_any(),
    };
    narrow(t.unsubscribe(), content)
}

pub fn forgot_page() -> AnyView {
    let (shell, t, address) = (shell(), words(), address_form(&["done"]));
    let content = move || {
        match address().text("done").is_some_and(|done| !done.is_empty()) {
        _ if !shell.has_mail() => view! { <p>{t.shop_sends_no_mail()}</p> }.into_any(),
        true => outcome(t.reset_may_be_on_its_way()),
        false => view! {
            <ActionForm action=SendReset::PATH send=send_reset then=going_to(RESET_ASKED)>
                <Field name="email" label=t.email() input=Input::Email autocomplete="email" required=true />
                <button>{t.send_me_a_link()}</button>
            </ActionForm>
        }
        .into_any(),
    }
    };
    narrow(
        t.forgot_your_password(),
        (content, view! { <p class="muted">{t.or_ask_the_shop()}</p> }),
    )
}
