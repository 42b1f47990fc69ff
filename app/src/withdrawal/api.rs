use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::Millis;
use model::form::Form;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    model::form::{moment, number},
    model::id::OrderId,
    model::withdrawal::Withdrawal,
};

use crate::error::ApiError;

/// It tells nothing of the order, since knowing its buyer's email is no key to it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Received {
    pub number: i64,
    pub at: Millis,
}

impl Received {
    pub fn path(&self) -> String {
        format!("/withdraw?received={}&at={}", self.number, self.at)
    }
}

#[server(endpoint = "order/withdraw")]
pub async fn withdraw(#[server(flatten)] form: Form) -> Result<Received, ApiError> {
    let (caller, key) = (caller(), form.text("key").unwrap_or(""));
    let record = async {
        let (number, notice) = Withdrawal::parse(&form)?;
        let order = caller.shop.withdraw(&caller.who, (number, key), &notice).await??;
        Ok(Received { number, at: order.withdrawal.unwrap_or_default().at })
    };
    let received: Result<Received, ApiError> = record.await;
    if received.is_err() && caller.is_plain_form && !caller.who.is_new {
        _ = caller.store().keep_refused_form(caller.shopper(), "withdraw", &typed(&form)).await;
    }
    received.inspect(|received| caller.then_go_to(received.path()))
}

#[cfg(feature = "ssr")]
fn typed(form: &Form) -> Form {
    let text = |name| (name, form.text(name).unwrap_or("").chars().take(2000).collect::<String>());
    ["number", "name", "email", "note"].into_iter().map(text).collect()
}

#[derive(Clone, Serialize, Deserialize)]
pub enum WithdrawalPage {
    /// With what its fields start as.
    Form(Form),
    /// An order's number, and when.
    Received(i64, String),
}

#[server(endpoint = "page/withdraw", input = GetUrl)]
pub async fn load_withdrawal(#[server(flatten)] form: Form) -> Result<WithdrawalPage, ApiError> {
    let caller = caller();
    let (store, shopper, key) = (caller.store(), caller.shopper(), form.text("key").unwrap_or(""));
    if let Some(number) = form.optional("received", number(1..=1 << 40))? {
        let time = store.shown_time(form.required("at", moment)?);
        return Ok(WithdrawalPage::Received(number, format!("{time} ({})", store.zone_name())));
    }
    let mut fields = Form::default();
    if let Some(id) = form.optional("order", OrderId::parse)? {
        let (order, _) = store.order(shopper, &id, key).await??;
        let buyer = order.details.unwrap_or_default();
        fields =
            fields.with("number", order.number).with("name", buyer.name).with("email", buyer.email);
    }
    if form.text("refused").is_some() {
        fields = store.refused_form(shopper, "withdraw").await?.unwrap_or(fields);
    }
    Ok(WithdrawalPage::Form(fields.with("key", key)))
}
