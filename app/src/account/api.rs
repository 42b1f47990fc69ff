use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::account::Account;
use model::form::Form;
#[cfg(feature = "ssr")]
use {
    super::next_page,
    crate::caller::{Caller, caller},
    model::account::{Credentials, Password},
    model::form::flag,
    shop::account::SignedIn,
    shop::identity::Identity,
};

use crate::error::ApiError;

/// `null` for a guest.
#[server(endpoint = "account", input = GetUrl)]
pub async fn read_account() -> Result<Option<Account>, ApiError> {
    let caller = caller();
    Ok(caller.store().account(caller.shopper()).await?.map(|record| record.account))
}

#[server(endpoint = "account/register")]
pub async fn register(#[server(flatten)] form: Form) -> Result<Account, ApiError> {
    let (caller, new) = (caller(), Credentials::parse_new(&form)?);
    let SignedIn { account, identity } = caller.shop.register(&caller.who, &new).await??;
    become_shopper(&caller, identity, &form);
    Ok(account)
}

#[server(endpoint = "account/login")]
pub async fn sign_in(#[server(flatten)] form: Form) -> Result<Account, ApiError> {
    let (caller, offered) = (caller(), Credentials::parse(&form)?);
    let SignedIn { account, identity } = caller.shop.sign_in(&caller.who, &offered).await??;
    become_shopper(&caller, identity, &form);
    Ok(account)
}

/// A guest is left as they are, with their cart.
#[server(endpoint = "account/logout")]
pub async fn sign_out(#[server(flatten)] form: Form) -> Result<Option<Account>, ApiError> {
    let (caller, everywhere) = (caller(), form.optional("everywhere", flag)?.unwrap_or(false));
    let account = read_account().await?;
    if account.is_some() {
        become_shopper(&caller, caller.shop.sign_out(&caller.who, everywhere).await?, &form);
    }
    Ok(account)
}

#[server(endpoint = "account/password")]
pub async fn change_password(#[server(flatten)] form: Form) -> Result<Account, ApiError> {
    let (caller, old) = (caller(), form.required("password", Password::parse)?);
    let new = form.required("new_password", Password::parse_new)?;
    let SignedIn { account, identity } =
        caller.shop.change_password(&caller.who, &old, &new).await??;
    become_shopper(&caller, identity, &form);
    Ok(account)
}

#[server(endpoint = "account/reset")]
pub async fn reset_password(#[server(flatten)] form: Form) -> Result<Account, ApiError> {
    let (caller, new) = (caller(), form.required("new_password", Password::parse_new)?);
    let token = form.required("token", model::form::single_line(200))?;
    let SignedIn { account, identity } =
        caller.shop.reset_password(&caller.who, &token, &new).await??;
    become_shopper(&caller, identity, &form);
    Ok(account)
}

#[server(endpoint = "account/delete")]
pub async fn delete_account(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (caller, password) = (caller(), form.required("password", Password::parse)?);
    become_shopper(&caller, caller.shop.delete_account(&caller.who, &password).await??, &form);
    Ok(())
}

#[cfg(feature = "ssr")]
#[server(endpoint = "account/data", input = GetUrl)]
async fn download_data() -> Result<serde_json::Value, ApiError> {
    let caller = caller();
    Ok(caller.shop.download(&caller.who).await??)
}

#[cfg(feature = "ssr")]
fn become_shopper(caller: &Caller, identity: Identity, form: &Form) {
    _ = caller.reply.identity.set(identity);
    caller.then_go_to(next_page(form));
}
