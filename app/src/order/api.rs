use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::money::Money;
use model::order::{Details, Order};
use model::settings::{Handover, Payment};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, caller},
    model::form::page_number,
    model::id::OrderId,
    model::lifecycle::State,
    model::order::Placement,
};

use crate::error::ApiError;

#[cfg(feature = "ssr")]
const PAGE_SIZE: usize = 100;

#[server(endpoint = "orders", input = GetUrl)]
pub async fn list_orders(#[server(flatten)] form: Form) -> Result<Vec<Order>, ApiError> {
    let (caller, page) = (caller(), form.optional("page", page_number)?.unwrap_or(1));
    Ok(caller.store().orders(caller.shopper(), (page - 1) * PAGE_SIZE, PAGE_SIZE).await?)
}

#[server(endpoint = "order/confirm")]
pub async fn confirm_order(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, id) = (caller(), form.required("order", OrderId::parse)?);
    let place =
        async { Ok(caller.shop.confirm(caller.shopper(), &id, &Placement::parse(&form)?).await??) };
    placing(&caller, &form, place).await
}

#[server(endpoint = "order/cancel")]
pub async fn cancel_order(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let caller = caller();
    Ok(caller.shop.cancel(caller.shopper(), &form.required("order", OrderId::parse)?).await??)
}

/// A plain form is loaded afresh after a refusal, so what was typed into it is kept for a while.
#[cfg(feature = "ssr")]
pub async fn placing(
    caller: &Caller,
    form: &Form,
    place: impl Future<Output = Result<Order, ApiError>>,
) -> Result<Order, ApiError> {
    /// This server's reading of the shop's clock may be a little ahead.
    const MARGIN_MS: i64 = 100;
    let sent_at = caller.store().now() - MARGIN_MS;
    let placed = place.await;
    if caller.is_plain_form && !caller.who.is_new {
        // The outcome matters more than the draft, so an error here is not reported.
        _ = match &placed {
            Ok(_) => caller.store().drop_draft(caller.shopper()).await,
            Err(_) => caller.store().keep_draft(caller.shopper(), &Details::draft(form)).await,
        };
    }
    placed.inspect(|order| caller.then_go_to(order.path_after(order.repeated_by(form, sent_at))))
}

/// What an order form starts with.
#[derive(Clone, Serialize, Deserialize)]
pub struct FormDefaults {
    pub details: Details,
    pub fee: Money,
    pub handover: Handover,
    /// The wallet's.
    pub balance: Money,
}

#[cfg(feature = "ssr")]
impl FormDefaults {
    pub async fn for_caller(caller: &Caller) -> Result<Self, store::StoreError> {
        let (store, shopper) = (caller.store(), caller.shopper());
        let (details, wallet) =
            tokio::try_join!(store.likely_details(shopper), store.wallet(shopper))?;
        let policy = &caller.store().settings().policy;
        Ok(Self {
            details,
            fee: policy.delivery_fee,
            handover: policy.handover,
            balance: wallet.balance,
        })
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OrderPage {
    pub order: Order,
    pub revision: i64,
    /// False for someone who only has the secret link.
    pub own: bool,
    pub placed: String,
    /// Present while the caller can confirm the order.
    pub defaults: Option<FormDefaults>,
    pub origin: String,
    pub payment: Payment,
}

#[server(endpoint = "page/order", input = GetUrl)]
pub async fn load_order(#[server(flatten)] form: Form) -> Result<OrderPage, ApiError> {
    let (caller, id) = (caller(), form.required("id", OrderId::parse)?);
    // The revision first, so that it is never newer than the order.
    let (store, key) = (caller.store(), form.text("key").unwrap_or(""));
    let revision = store.revision_of(&id).await??.revision;
    let (order, own) = store.order(caller.shopper(), &id, key).await??;
    let defaults = match order.state {
        State::Held if own => Some(FormDefaults::for_caller(&caller).await?),
        _ => None,
    };
    let placed = store.wall_time(order.dated_at());
    let payment = store.settings().policy.payment.clone();
    Ok(OrderPage { order, revision, own, placed, defaults, origin: caller.origin.clone(), payment })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OrdersPage {
    /// Each with its date.
    pub orders: Vec<(Order, String)>,
    pub page: usize,
    pub has_more: bool,
    pub shopper_number: Option<i64>,
}

#[server(endpoint = "page/orders", input = GetUrl)]
pub async fn load_orders(#[server(flatten)] form: Form) -> Result<OrdersPage, ApiError> {
    const SHOWN: usize = 20;

    let (caller, page) = (caller(), form.optional("page", page_number)?.unwrap_or(1));
    let store = caller.store();
    let orders = store.orders(caller.shopper(), (page - 1) * SHOWN, SHOWN + 1).await?;
    let shopper_number = match caller.who.is_new {
        true => None,
        false => Some(store.shopper_number(caller.shopper()).await?),
    };
    let has_more = orders.len() > SHOWN;
    let dated = |order: Order| {
        let made = store.wall_time(order.dated_at());
        (Order { details: None, ..order }, made)
    };
    Ok(OrdersPage {
        orders: orders.into_iter().take(SHOWN).map(dated).collect(),
        page,
        has_more,
        shopper_number,
    })
}
