//! Signing in, registering, and the account's own pages. Each page has one form.

mod api;
mod form;
mod own;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_location;
use model::account::MIN_PASSWORD_CHARS;
use model::form::{Form, local_path};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use self::api::{Register, ResetPassword, SignIn, read_account, register, reset_password, sign_in};
use self::form::{AccountForm, with_next};
pub use self::own::{delete_page, password_page};
use crate::context::{shell, words};
use crate::ui::{Field, Input, address_form, escaped};

/// Where to go once the form has done its work.
fn next_page(form: &Form) -> String {
    // Leptos decodes a query's values twice, which undoes the page's own encoding too.
    const ENCODED: &AsciiSet = &CONTROLS.add(b' ');
    let next = utf8_percent_encode(form.text("next").unwrap_or_default(), ENCODED).to_string();
    local_path(&next).unwrap_or_else(|_| "/account".into())
}

/// The sign-in page, which comes back to `path` afterwards.
pub fn sign_in_link(path: &str) -> String {
    if path.starts_with("/account") {
        "/account".into()
    } else {
        format!("/account?next={}", escaped(path))
    }
}

#[component]
pub fn AccountLink() -> impl IntoView {
    let (t, me, location) = (words(), shell().me, use_location());
    let (path, query) = (location.pathname, location.search);
    // With the query, which may have an invitation's code.
    let here = move || {
        let whole = format!("{}?{}", path.read(), query.read());
        whole.split("refused=").next().unwrap_or_default().trim_end_matches(['?', '&']).to_owned()
    };
    let has_account = Memo::new(move |_| me.read().has_account);
    let href = move || if has_account.get() { "/account".into() } else { sign_in_link(&here()) };
    view! {
        <a class="account-link icon-person" href=href>
            {move || if has_account.get() { t.account() } else { t.sign_in() }}
        </a>
    }
}

pub fn page() -> AnyView {
    crate::ui::page(
        Form::default,
        |_| read_account(),
        |account| account.map_or_else(sign_in_page, own::overview),
    )
}

fn sign_in_page() -> AnyView {
    let t = words();
    view! {
        <AccountForm title=t.sign_in() hint=t.what_follows_you() action=SignIn::PATH send=sign_in>
            <Field name="name" label=t.account_name() autocomplete="username" required=true />
            <Field name="password" label=t.password() input=Input::Password autocomplete="current-password" required=true />
        </AccountForm>
        <a class="under-form" href=with_next("/account/register")>{t.no_account_yet()}</a>
        <a class="under-form" href="/account/forgot">{t.forgot_your_password()}</a>
    }
    .into_any()
}

pub fn register_page() -> AnyView {
    let t = words();
    view! {
        <AccountForm title=t.register() hint=t.what_follows_you() action=Register::PATH send=register>
            <Field name="name" label=t.account_name() autocomplete="username" required=true />
            <Field name="password" label=t.password() input=Input::Password autocomplete="new-password" required=true />
            <p class="muted">{t.password_rule(MIN_PASSWORD_CHARS)}</p>
        </AccountForm>
        <a class="under-form" href=with_next("/account")>{t.have_an_account()}</a>
    }
    .into_any()
}

pub fn reset_page() -> AnyView {
    let (t, token) =
        (words(), untrack(address_form(&["token"])).text("token").unwrap_or_default().to_owned());
    view! {
        <AccountForm
            title=t.change_password()
            hint=t.others_are_signed_out()
            action=ResetPassword::PATH
            send=reset_password
            next="/account?changed=password"
        >
            <input type="hidden" name="token" value=token />
            <Field name="new_password" label=t.new_password() input=Input::Password autocomplete="new-password" required=true />
            <p class="muted">{t.password_rule(MIN_PASSWORD_CHARS)}</p>
        </AccountForm>
    }
    .into_any()
}
