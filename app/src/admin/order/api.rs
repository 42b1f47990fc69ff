use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::history::Entry;
use model::id::OrderId;
use model::order::Order;
use model::report::LedgerStatus;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::staff,
    crate::typed::{in_api_units, is_typed},
    model::form::{choice, page_number, single_line},
    model::payment::RefundRequest,
    model::refusal::{FieldError, Refusal},
    model::staff::Permission,
    store::Store,
};

use crate::error::ApiError;

#[cfg(feature = "ssr")]
const MAX_AT_ONCE: usize = 200;

#[derive(Clone, Serialize, Deserialize)]
pub struct Dated {
    #[serde(flatten)]
    pub order: Order,
    /// When it was placed, on the shop's wall clock.
    pub time: String,
}

#[cfg(feature = "ssr")]
fn dated(store: &Store, orders: impl IntoIterator<Item = Order>) -> Vec<Dated> {
    let date = |order: Order| Dated { time: store.shown_time(order.dated_at()), order };
    orders.into_iter().map(date).collect()
}

#[cfg(feature = "ssr")]
fn ids(text: &str) -> Result<Vec<OrderId>, FieldError> {
    let ids = text.split(',').map(|id| OrderId::parse(id.trim())).collect::<Result<Vec<_>, _>>()?;
    if ids.len() > MAX_AT_ONCE { Err(FieldError::TooMany(MAX_AT_ONCE as i64)) } else { Ok(ids) }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Found {
    pub orders: Vec<Dated>,
    pub page: usize,
    pub has_more: bool,
    /// If the ledger cannot search, `orders` are simply the latest.
    pub trouble: Option<LedgerStatus>,
}

#[server(endpoint = "admin/orders", input = GetUrl)]
pub async fn find_orders(#[server(flatten)] form: Form) -> Result<Found, ApiError> {
    const SHOWN: usize = 50;

    let (admin, page) =
        (staff(Permission::ViewOrders)?, form.optional("page", page_number)?.unwrap_or(1));
    let (text, filter) = (
        form.optional("q", single_line(200))?.unwrap_or_default(),
        form.optional("filter", choice)?,
    );
    let (store, skip) = (admin.store(), (page - 1) * SHOWN);
    let (orders, trouble) =
        match admin.shop.find_orders(&text, filter.unwrap_or_default(), skip, SHOWN + 1).await {
            Ok(orders) => (orders, None),
            Err(error) => {
                (store.latest_orders(skip, SHOWN + 1).await?, Some(error.ledger_status()))
            }
        };
    let has_more = orders.len() > SHOWN;
    Ok(Found { orders: dated(store, orders.into_iter().take(SHOWN)), page, has_more, trouble })
}

#[server(endpoint = "admin/order", input = GetUrl)]
pub async fn read_orders(#[server(flatten)] form: Form) -> Result<Vec<Dated>, ApiError> {
    let admin = staff(Permission::ViewOrders)?;
    match admin.store().any_orders(&form.required("id", ids)?).await? {
        orders if orders.is_empty() => Err(Refusal::not_found("id").into()),
        mut orders => {
            admin.store().add_skus(orders.iter_mut().collect()).await?;
            Ok(dated(admin.store(), orders))
        }
    }
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/order/history", input = GetUrl)]
async fn read_history(#[server(flatten)] form: Form) -> Result<Vec<Entry>, ApiError> {
    let (admin, id) = (staff(Permission::ViewOrders)?, form.required("id", OrderId::parse)?);
    Ok(admin.store().stored_order(&id).await?.ok_or(Refusal::not_found("id"))?.whole_history())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct AdminOrder {
    pub revision: i64,
    pub order: Dated,
    pub history: Vec<(Entry, String)>,
}

#[server(endpoint = "admin/page/order", input = GetUrl)]
pub async fn load_admin_order(#[server(flatten)] form: Form) -> Result<AdminOrder, ApiError> {
    let admin = staff(Permission::ViewOrders)?;
    // The revision first, so that it is never newer than the order.
    let revision =
        admin.store().revision_of(&form.required("id", OrderId::parse)?).await??.revision;
    let timed = |entry: Entry| (entry.clone(), admin.store().shown_time(entry.at));
    let history = read_history(form.clone()).await?.into_iter().map(timed).collect();
    Ok(AdminOrder { revision, order: read_orders(form).await?.remove(0), history })
}

/// The form's, unless it was left alone in an order's page that has been open since it changed.
#[cfg(feature = "ssr")]
async fn tracking(store: &Store, ids: &[OrderId], form: &Form) -> Result<String, ApiError> {
    let mut form = form.clone();
    if form.text("was_tracking").is_some() {
        let stored = store.any_orders(&ids[..1]).await?.pop().and_then(|order| order.tracking);
        let current = Form::default().with("tracking", stored.unwrap_or_default());
        form = Some(form.edited(&current)?)
            .filter(|edited| edited.text("tracking").is_some())
            .unwrap_or(current);
    }
    Ok(form.optional("tracking", single_line(200))?.unwrap_or_default())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Managed {
    pub done: Vec<Order>,
    /// Those whose state did not allow it.
    pub refused: Vec<OrderId>,
}

/// Refuses only if it could be done to none of them.
#[server(endpoint = "admin/order/change")]
pub async fn manage_orders(#[server(flatten)] form: Form) -> Result<Managed, ApiError> {
    let (admin, ids, action) = (
        staff(Permission::ManageOrders)?,
        form.required("id", ids)?,
        form.required("action", choice)?,
    );
    let tracking = tracking(admin.store(), &ids, &form).await?;
    let outcomes = ids.iter().map(|id| admin.shop.manage(id, action, &tracking));
    let (mut managed, mut last_refusal) =
        (Managed { done: Vec::new(), refused: Vec::new() }, None::<Refusal>);
    for (id, outcome) in ids.iter().zip(futures::future::try_join_all(outcomes).await?) {
        match outcome {
            Ok(order) => managed.done.push(order),
            Err(refusal) => _ = (managed.refused.push(id.clone()), last_refusal.insert(refusal)),
        }
    }
    last_refusal
        .filter(|_| managed.done.is_empty())
        .map_or(Ok(managed), |refusal| Err(refusal.into()))
}

#[server(endpoint = "admin/order/refund")]
pub async fn refund_order(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let admin = staff(Permission::ManageOrders)?;
    let currency = admin.store().settings().currency.clone();
    let request = RefundRequest::parse(&in_api_units(form.clone(), admin.store(), &currency)?)?;
    let as_typed = |refusal: Refusal| match refusal.flaw {
        Some(FieldError::TooLarge(most)) if is_typed(&form) => {
            Refusal::invalid("amount", FieldError::TooMuch { most, decimals: currency.decimals })
        }
        _ => refusal,
    };
    admin
        .once("refund", &form, async { Ok(admin.shop.refund(&request).await?.map_err(as_typed)?) })
        .await
}
