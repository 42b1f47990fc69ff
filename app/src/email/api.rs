use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::Label;
use model::email::VerifiedEmail;
use model::form::Form;
use model::reminder::Reminder;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    model::details::email,
    model::form::{flag, single_line},
    model::id::OperationId,
    store::email::CodeRequest,
    store::{Store, StoreError},
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Address {
    pub email: String,
}

#[server(endpoint = "email/send")]
pub async fn send_code(#[server(flatten)] form: Form) -> Result<Address, ApiError> {
    let (caller, address) = (caller(), form.required("email", email)?);
    let drops = (form.optional("drops", flag)? == Some(true)).then_some(Reminder::NewDrops);
    let reminders = form.optional("about", Reminder::parse)?.into_iter().chain(drops).collect();
    caller
        .shop
        .send_code(&caller.who, &CodeRequest::new(address.clone(), caller.language, reminders))
        .await??;
    Ok(Address { email: address })
}

#[server(endpoint = "email/verify")]
pub async fn verify_email(#[server(flatten)] form: Form) -> Result<Address, ApiError> {
    let caller = caller();
    let request = match form.optional("token", single_line(200))? {
        Some(token) => {
            let request = caller.shop.verify_by_link(&token).await??;
            caller.then_go_to(super::VERIFIED);
            request
        }
        None => {
            caller
                .shop
                .verify_by_code(caller.shopper(), &form.required("code", model::email::code)?)
                .await??
        }
    };
    Ok(Address { email: request.address })
}

#[server(endpoint = "email/remove")]
pub async fn remove_email() -> Result<(), ApiError> {
    let caller = caller();
    Ok(caller.store().remove_email(caller.shopper()).await?)
}

#[server(endpoint = "email/unsubscribe")]
pub async fn unsubscribe(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (caller, token) = (caller(), form.required("token", OperationId::parse)?);
    caller.then_go_to(super::UNSUBSCRIBED);
    Ok(caller.store().unsubscribe(token.as_str()).await?)
}

#[server(endpoint = "reminder")]
pub async fn set_reminder(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (caller, reminder) = (caller(), form.required("about", Reminder::parse)?);
    let (store, shopper) = (caller.store(), caller.shopper());
    if form.optional("on", flag)? == Some(false) {
        return Ok(store.drop_reminder(Some(&reminder), std::slice::from_ref(shopper)).await?);
    }
    caller.shop.needs_mail()?;
    Ok(store.add_reminder(shopper, &reminder).await??)
}

/// The answer is the same whether or not an account has the address.
#[server(endpoint = "account/forgot")]
pub async fn send_reset(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let caller = caller();
    caller.shop.send_reset(&caller.who, &form.required("email", email)?).await??;
    caller.then_go_to(super::RESET_ASKED);
    Ok(())
}

/// A reminder, with the product that it is for.
#[derive(Clone, Serialize, Deserialize)]
pub struct Described {
    pub reminder: Reminder,
    pub label: Option<Label>,
    pub is_on: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct EmailPage {
    pub verified: Option<VerifiedEmail>,
    /// The address that a code has been sent to.
    pub pending: Option<String>,
    /// The one that the page was opened for.
    pub about: Option<Described>,
    pub others: Vec<Described>,
}

#[server(endpoint = "page/email", input = GetUrl)]
pub async fn load_email(#[server(flatten)] form: Form) -> Result<EmailPage, ApiError> {
    let (caller, asked) = (caller(), form.optional("about", Reminder::parse)?);
    let (store, shopper) = (caller.store(), caller.shopper());
    let (verified, request, own) = tokio::try_join!(
        store.email(shopper),
        store.code_request(shopper),
        store.reminders(shopper)
    )?;
    let is_done = |address: &String| {
        verified.as_ref().is_some_and(|email| {
            email.address == *address && (email.resets_password || !shopper.is_account())
        })
    };
    let pending = request.map(|request| request.address).filter(|address| !is_done(address));
    let mut page = EmailPage { verified, pending, about: None, others: Vec::new() };
    let sales_and_products = own
        .iter()
        .filter(|reminder| **reminder != Reminder::NewDrops && Some(*reminder) != asked.as_ref());
    for reminder in asked.iter().chain(sales_and_products).chain([&Reminder::NewDrops]) {
        let described = describe(store, reminder, own.contains(reminder)).await?;
        if Some(reminder) == asked.as_ref() {
            page.about = described
        } else {
            page.others.extend(described)
        }
    }
    Ok(page)
}

/// `None` for what shoppers cannot see, or is over.
#[cfg(feature = "ssr")]
async fn describe(
    store: &Store,
    reminder: &Reminder,
    is_on: bool,
) -> Result<Option<Described>, StoreError> {
    let label = match reminder {
        Reminder::Sale(id) => store
            .sale(id)
            .await?
            .ok()
            .filter(|sale| sale.now < sale.opens_at && !sale.is_withdrawn())
            .map(|sale| Some(sale.label)),
        Reminder::Variant(id) => store
            .availability(id)
            .await?
            .filter(|variant| !variant.is_hidden)
            .map(|variant| Some(variant.label)),
        Reminder::NewDrops => Some(None),
    };
    Ok(label.map(|label| Described { reminder: reminder.clone(), label, is_on }))
}

/// The address that a link would verify. `None` if it no longer would.
#[server(endpoint = "page/email/verify", input = GetUrl)]
pub async fn load_link(#[server(flatten)] form: Form) -> Result<Option<String>, ApiError> {
    let found = caller().shop.request_in_link(form.text("token").unwrap_or_default()).await?;
    Ok(found.ok().map(|(_, request)| request.address))
}
