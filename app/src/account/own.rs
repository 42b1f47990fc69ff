//! The pages of someone who is signed in.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::account::{Account, MIN_PASSWORD_CHARS};

use super::api::{
    ChangePassword, DeleteAccount, SignOut, change_password, delete_account, sign_out,
};
use super::form::{AccountForm, then_reload};
use crate::context::{shell, words};
use crate::ui::{Field, Input, Sender, address_form};
use crate::workarounds::set_title;

pub fn overview(account: Account) -> AnyView {
    let (t, sender) = (words(), Sender::new());
    let has_new_password = untrack(address_form(&["changed"])).text("changed").is_some();
    set_title(t.account());
    view! {
        <div class="panel stack narrow">
            <h1>{t.account()}</h1>
            <p>{t.signed_in_as()} " " <bdi class="title">{account.name}</bdi></p>
            {has_new_password.then(|| view! { <p class="outcome" role="status">{t.password_changed()}</p> })}
            <ul class="menu">
                <li><a href="/orders">{t.my_orders()}</a></li>
                <li><a href="/wallet">{t.wallet()}</a></li>
                {shell().has_mail().then(|| view! { <li><a href="/email">{t.email_and_reminders()}</a></li> })}
                <li><a href="/account/password">{t.change_password()}</a></li>
                <li><a href="/api/account/data" download="my-data.json">{t.download_my_data()}</a></li>
                <li><a href="/account/delete">{t.delete_my_account()}</a></li>
            </ul>
            <form class="stack" method="post" action=SignOut::PATH on:submit=then_reload(sender, sign_out)>
                <button class="secondary" aria-busy=sender.busy()>{t.sign_out()}</button>
                <button class="quiet" name="everywhere" value="true">{t.sign_out_everywhere()}</button>
            </form>
        </div>
    }
    .into_any()
}

pub fn password_page() -> AnyView {
    let t = words();
    view! {
        <AccountForm
            title=t.change_password()
            hint=t.others_are_signed_out()
            action=ChangePassword::PATH
            send=change_password
            next="/account?changed=password"
        >
            <Field name="password" label=t.current_password() input=Input::Password autocomplete="current-password" required=true />
            <Field name="new_password" label=t.new_password() input=Input::Password autocomplete="new-password" required=true />
            <p class="muted">{t.password_rule(MIN_PASSWORD_CHARS)}</p>
        </AccountForm>
    }
    .into_any()
}

pub fn delete_page() -> AnyView {
    let t = words();
    view! {
        <AccountForm title=t.delete_my_account() hint=t.what_is_deleted() action=DeleteAccount::PATH send=delete_account next="/">
            <Field name="password" label=t.password() input=Input::Password autocomplete="current-password" required=true />
        </AccountForm>
    }
    .into_any()
}
