use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::details::Details;
use model::form::Form;
use model::money::Money;
use model::order::Order;
use model::payment::Pay;
use model::settings::{Handover, Instructions};
use model::zone::Tariff;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, caller},
    crate::typed::is_typed,
    model::form::{flag, page_number},
    model::id::OrderId,
    model::lifecycle::State,
    model::order::{Placement, StoredOrder},
    model::quote::Quote,
    model::refusal::{Code, FieldError, Refusal},
};

use crate::error::ApiError;

#[cfg(feature = "ssr")]
const PAGE_SIZE: usize = 100;

#[server(endpoint = "orders", input = GetUrl)]
pub async fn list_orders(#[server(flatten)] form: Form) -> Result<Vec<Order>, ApiError> {
    let (caller, page) = (caller(), form.optional("page", page_number)?.unwrap_or(1));
    Ok(caller.store().orders(caller.shopper(), (page - 1) * PAGE_SIZE, PAGE_SIZE).await?)
}

/// The order, if the caller is not its shopper but has the pass from a winner's mail. That lets them
/// confirm or release the hold, and opens neither the winner's wallet nor their other orders.
#[cfg(feature = "ssr")]
async fn pass_holder(
    caller: &Caller,
    id: &OrderId,
    form: &Form,
) -> Result<Option<StoredOrder>, ApiError> {
    let stored = caller.shop.order_by_pass(id, form.text("pass").unwrap_or_default()).await?;
    Ok(stored.filter(|stored| stored.shopper != *caller.shopper()))
}

#[server(endpoint = "order/confirm")]
pub async fn confirm_order(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, id) = (caller(), form.required("order", OrderId::parse)?);
    let place = async {
        let placement = Placement { language: caller.language, ..Placement::parse(&form)? };
        let owner = match pass_holder(&caller, &id, &form).await? {
            Some(_) if placement.details.pay == Pay::Wallet => {
                return Err(Refusal::invalid("pay", FieldError::NotAChoice).into());
            }
            Some(stored) => stored.shopper,
            None => caller.shopper().clone(),
        };
        Ok(caller.shop.confirm(&owner, &id, &placement, &caller.origin).await??)
    };
    placing(&caller, &form, place).await
}

#[server(endpoint = "order/cancel")]
pub async fn cancel_order(#[server(flatten)] form: Form) -> Result<Order, ApiError> {
    let (caller, id) = (caller(), form.required("order", OrderId::parse)?);
    let hold =
        pass_holder(&caller, &id, &form).await?.filter(|stored| stored.order.placed_at.is_none());
    let order = caller
        .shop
        .cancel(hold.as_ref().map_or(caller.shopper(), |hold| &hold.shopper), &id)
        .await??;
    if order.is_from_cart() && order.placed_at.is_none() {
        caller.then_go_to("/cart");
    }
    Ok(order)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "quote", input = GetUrl)]
async fn read_quote(#[server(flatten)] form: Form) -> Result<Quote, ApiError> {
    let caller = caller();
    let (store, shopper) = (caller.store(), caller.shopper());
    let goods = match form.optional("order", OrderId::parse)? {
        Some(id) => store.order(shopper, &id, "").await??.0.goods(),
        None => store.cart(shopper).await?.goods(),
    };
    let country = form.optional("country", model::country::parse)?.unwrap_or_default();
    let to = form.optional("deliver", flag)?.unwrap_or(false).then_some(&*country);
    store.reload_settings().await?;
    Ok(store.settings().policy.tariff.cost(goods, to)?.quote)
}

/// Shows a plain form again as it is filled in, with the total for its country.
#[cfg(feature = "ssr")]
#[server(endpoint = "order/draft")]
async fn keep_draft(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let caller = caller();
    if !caller.who.is_new {
        caller.store().keep_draft(caller.shopper(), &Details::draft(&form)).await?;
    }
    Ok(())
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
    let placed = async {
        check_page(caller, form)?;
        place.await
    }
    .await;
    let placed = placed.map_err(|ApiError(refusal)| match refusal.code {
        Code::PriceChanged if is_for_another_country(form) => {
            Refusal::about("country", refusal.code).into()
        }
        _ => ApiError(refusal),
    });
    if caller.is_plain_form && !caller.who.is_new {
        // The outcome matters more than the draft, so an error here is not reported.
        _ = match &placed {
            Ok(_) => caller.store().drop_draft(caller.shopper()).await,
            Err(_) => caller.store().keep_draft(caller.shopper(), &Details::draft(form)).await,
        };
    }
    // A browser follows a form's redirect only to the places that its page allows.
    let is_allowed = |url: &String| {
        url.starts_with('/')
            || caller.shop.payment_origin().is_some_and(|at| url.starts_with(&format!("{at}/")))
    };
    placed.inspect(|order| {
        let next = Some(order.page_after(form, sent_at)).filter(is_allowed);
        caller.then_go_to(next.unwrap_or_else(|| order.id.path()));
    })
}

/// What the shop's own pages ask for beyond what the API does.
#[cfg(feature = "ssr")]
fn check_page(caller: &Caller, form: &Form) -> Result<(), Refusal> {
    if !is_typed(form) {
        return Ok(());
    }
    let details = Details::parse(form)?;
    if details.email.is_empty() && needs_email(caller) {
        return Err(Refusal::invalid("email", FieldError::Missing));
    }
    // A country that is not served is the first thing to say.
    caller.store().settings().policy.tariff.cost(Default::default(), details.destination())?;
    details.check_address()
}

#[cfg(feature = "ssr")]
fn needs_email(caller: &Caller) -> bool {
    caller.store().mail_mode() == model::mail::MailMode::Sent
        || caller.store().takes_cards()
        || !caller.store().settings().policy.tariff.zones.is_empty()
}

#[cfg(feature = "ssr")]
fn is_for_another_country(form: &Form) -> bool {
    let chosen = Details::draft(form);
    chosen.deliver && form.text("country_seen").is_some_and(|seen| seen != chosen.country)
}

/// What an order form starts with.
#[derive(Clone, Serialize, Deserialize)]
pub struct FormDefaults {
    pub details: Details,
    pub tariff: Tariff,
    pub ways: Vec<Pay>,
    pub is_pretend: bool,
    pub needs_email: bool,
    pub handover: Handover,
    /// The wallet's.
    pub balance: Money,
}

#[cfg(feature = "ssr")]
impl FormDefaults {
    /// For a hold, or else for the cart.
    pub async fn for_caller(
        caller: &Caller,
        hold: Option<&Order>,
    ) -> Result<Self, store::StoreError> {
        let (store, shopper) = (caller.store(), caller.shopper());
        let given = hold.and_then(|hold| hold.details.clone());
        let (mut details, wallet, verified) = tokio::try_join!(
            store.likely_details(shopper, given),
            store.wallet(shopper),
            store.email(shopper)
        )?;
        if let Some(verified) = verified.filter(|_| details.email.is_empty()) {
            details.email = verified.address;
        }
        let policy = &store.settings().policy;
        if details.country.is_empty()
            && let Some([home]) = policy.tariff.zones.first().map(|zone| &zone.countries[..])
            && home != model::zone::ALL_OTHERS
        {
            details.country = home.clone();
        }
        let is_online_only = hold.is_some_and(|hold| hold.is_online_only);
        Ok(Self {
            details,
            tariff: policy.tariff.clone(),
            ways: policy.ways.offered(store.can_pay_online(), is_online_only),
            is_pretend: store.pretends(),
            needs_email: needs_email(caller),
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
    pub payment: Instructions,
}

#[server(endpoint = "page/order", input = GetUrl)]
pub async fn load_order(#[server(flatten)] form: Form) -> Result<OrderPage, ApiError> {
    let (caller, id) = (caller(), form.required("id", OrderId::parse)?);
    // The revision first, so that it is never newer than the order.
    let (store, key) = (caller.store(), form.text("key").unwrap_or(""));
    let revision = store.revision_of(&id).await??.revision;
    let by_pass = pass_holder(&caller, &id, &form).await?;
    let (order, own) = store
        .order(caller.shopper(), &id, by_pass.as_ref().map_or(key, |stored| &stored.order.key))
        .await??;
    let mut defaults = None;
    if order.state == State::Held && (own || by_pass.is_some()) {
        let defaults = defaults.insert(FormDefaults::for_caller(&caller, Some(&order)).await?);
        if let Some(StoredOrder { shopper, .. }) = by_pass {
            defaults.balance = 0;
            defaults.details.email =
                store.email(&shopper).await?.map(|email| email.address).unwrap_or_default();
        }
    }
    let placed = store.shown_time(order.dated_at());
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
        false => store::unless_full(store.shopper_number(caller.shopper()).await.map(Some))?,
    };
    let has_more = orders.len() > SHOWN;
    let dated = |order: Order| {
        let made = store.shown_time(order.dated_at());
        (Order { details: None, invoice: None, withdrawal: None, ..order }, made)
    };
    Ok(OrdersPage {
        orders: orders.into_iter().take(SHOWN).map(dated).collect(),
        page,
        has_more,
        shopper_number,
    })
}
