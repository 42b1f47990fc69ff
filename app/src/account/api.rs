use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::account::Account;
use model::form::Form;
use model::id::OrderId;
use serde::{Deserialize, Serialize};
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

/// The account that the caller is signed in to from now on.
#[derive(Clone, Serialize, Deserialize)]
pub struct Session {
    pub name: String,
    pub created_at: model::Millis,
    /// A hold that was one too many, once the guest's and the account's were put together.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub given_up: Option<OrderId>,
}

/// `null` for a guest.
#[server(endpoint = "account", input = GetUrl)]
pub async fn read_account() -> Result<Option<Account>, ApiError> {
    let caller = caller();
    Ok(caller.store().account(caller.shopper()).await?.map(|record| record.account))
}

#[server(endpoint = "account/register")]
pub async fn register(#[server(flatten)] form: Form) -> Result<Session, ApiError> {
    let (caller, new) = (caller(), Credentials::parse_new(&form)?);
    Ok(enter(&caller, caller.shop.register(&caller.who, &new).await??, &form))
}

#[server(endpoint = "account/login")]
pub async fn sign_in(#[server(flatten)] form: Form) -> Result<Session, ApiError> {
    let (caller, offered) = (caller(), Credentials::parse(&form)?);
    Ok(enter(&caller, caller.shop.sign_in(&caller.who, &offered).await??, &form))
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
pub async fn change_password(#[server(flatten)] form: Form) -> Result<Session, ApiError> {
    let (caller, old) = (caller(), form.required("password", Password::parse)?);
    let new = form.required("new_password", Password::parse_new)?;
    Ok(enter(&caller, caller.shop.change_password(&caller.who, &old, &new).await??, &form))
}

#[server(endpoint = "account/reset")]
pub async fn reset_password(#[server(flatten)] form: Form) -> Result<Session, ApiError> {
    let (caller, new) = (caller(), form.required("new_password", Password::parse_new)?);
    let token = form.required("token", model::form::single_line(200))?;
    Ok(enter(&caller, caller.shop.reset_password(&caller.who, &token, &new).await??, &form))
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
fn enter(
    caller: &Caller,
    SignedIn { account, identity, given_up }: SignedIn,
    form: &Form,
) -> Session {
    given_up.iter().for_each(|order| caller.then_go_to(order.path()));
    become_shopper(caller, identity, form);
    Session { name: account.name, created_at: account.created_at, given_up }
}

#[cfg(feature = "ssr")]
fn become_shopper(caller: &Caller, identity: Identity, form: &Form) {
    _ = caller.reply.identity.set(identity);
    caller.then_go_to(next_page(form));
}
