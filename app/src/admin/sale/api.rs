use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::catalog::Product;
use model::form::Form;
use model::invitation::Invitation;
use model::order::Order;
use model::sale::Sale;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::admin::picker::find_candidates,
    crate::caller::staff,
    crate::typed::{Rows, in_api_units},
    model::form::{choice, number, page_number},
    model::id::{Handle, OperationId, SaleId},
    model::invitation::MAX_IN_A_BATCH,
    model::refusal::{FieldError, Refusal},
    model::sale::Terms,
    model::staff::Permission,
    serde_json::json,
};

use crate::admin::mail::Waiting;
use crate::admin::picker::Candidate;
use crate::error::ApiError;

#[server(endpoint = "admin/sale")]
pub async fn create_sale(#[server(flatten)] form: Form) -> Result<Sale, ApiError> {
    const USUAL_LENGTH_MS: i64 = 30 * 24 * 3_600_000;
    const ROW: &[&str] = &["variant", "price", "stock", "take"];

    let admin = staff(Permission::Manage)?;
    let (store, op) = (admin.store(), form.optional("op", OperationId::parse)?);
    let edited = form.optional("id", SaleId::parse)?;
    let id =
        edited.clone().unwrap_or_else(|| SaleId::trusted(&store.id_for("sale", op.as_ref())[..12]));
    let mut terms = in_api_units(form.clone(), store, &store.settings().currency)?;
    if form.text("entry") == Some("usual") {
        terms =
            terms.with("entry", if form.text("mode") == Some("draw") { "email" } else { "anyone" });
    }
    if crate::typed::is_typed(&form) && terms.text("closes_at").is_none_or(str::is_empty) {
        let closes_at = terms.required("opens_at", model::form::moment)? + USUAL_LENGTH_MS;
        terms = terms.with("closes_at", closes_at);
    }
    let has_ticks = form.text("ticks").is_some();
    let rows = Rows::keep(terms, ROW, |cell| {
        !(["", "0"].contains(&&*cell("stock")) || has_ticks && cell("take").is_empty())
    })?;
    if rows.form.text("typed").is_some() && rows.form.text("stock").is_none() {
        return Err(Refusal::invalid(
            if has_ticks { "pieces" } else { "stock" },
            FieldError::Missing,
        )
        .into());
    }
    let mut terms = Terms::parse(&rows.form).map_err(|refusal| rows.locate(refusal, ROW))?;
    terms.pay = form.optional("pay", choice)?.unwrap_or(admin.shop.usual_pay_rule());
    let create = async {
        let set = if edited.is_some() {
            store.edit_sale(&id, &terms).await
        } else {
            store.create_sale(&id, &terms).await
        };
        Ok(set?.map_err(|refusal| rows.locate(refusal, ROW))?)
    };
    admin.once("sale", &form, create).await?;
    Ok(store.sale(&id).await??)
}

#[server(endpoint = "admin/sale/control")]
pub async fn control_sale(#[server(flatten)] form: Form) -> Result<Sale, ApiError> {
    let (admin, id) = (staff(Permission::Manage)?, form.required("sale", SaleId::parse)?);
    admin.shop.control_sale(&id, form.required("control", choice)?).await??;
    Ok(admin.store().sale(&id).await??)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Batch {
    pub codes: Vec<Invitation>,
}

#[server(endpoint = "admin/invite")]
pub async fn invite(#[server(flatten)] form: Form) -> Result<Batch, ApiError> {
    let (admin, sale) = (staff(Permission::Manage)?, form.required("sale", SaleId::parse)?);
    let count = form.required("count", number(1..=MAX_IN_A_BATCH))?;
    Ok(Batch { codes: admin.store().invite(&sale, count as usize).await?? })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Issued {
    pub code: String,
    pub used: bool,
}

#[server(endpoint = "admin/invitations", input = GetUrl)]
pub async fn list_invitations(#[server(flatten)] form: Form) -> Result<Vec<Issued>, ApiError> {
    let (admin, id) = (staff(Permission::Manage)?, form.required("sale", SaleId::parse)?);
    let sale = admin.store().sale(&id).await??;
    Ok(admin
        .store()
        .invitations(&sale.id)
        .await?
        .into_iter()
        .map(|(code, used)| Issued { code, used })
        .collect())
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SalesPage {
    /// What a new one could be of.
    pub candidates: Vec<Candidate>,
    /// Each with when it opens.
    pub sales: Vec<(Sale, String)>,
    pub page: usize,
    pub has_more: bool,
}

#[server(endpoint = "admin/page/sales", input = GetUrl)]
pub async fn load_sales(#[server(flatten)] form: Form) -> Result<SalesPage, ApiError> {
    const SHOWN: usize = 25;

    let (admin, page) =
        (staff(Permission::View)?, form.optional("page", page_number)?.unwrap_or(1));
    let sales = admin.store().all_sales((page - 1) * SHOWN, SHOWN + 1).await?;
    let has_more = sales.len() > SHOWN;
    let dated = |sale: Sale| (admin.store().shown_time(sale.opens_at), sale);
    Ok(SalesPage {
        candidates: find_candidates(Form::default()).await?,
        sales: sales
            .into_iter()
            .take(SHOWN)
            .map(dated)
            .map(|(opens, sale)| (sale, opens))
            .collect(),
        page,
        has_more,
    })
}

/// What the fields for a sale's terms start with.
#[derive(Clone, Serialize, Deserialize)]
pub struct TermsForm {
    pub shown: Form,
    pub timezone: String,
    /// How far the shop's wall clock is ahead of UTC.
    pub offset_ms: i64,
    pub can_pay_online: bool,
}

#[cfg(feature = "ssr")]
impl TermsForm {
    pub fn of(admin: &crate::caller::Caller, sale: Option<&Sale>) -> Self {
        const HOUR_MS: i64 = 3_600_000;

        let store = admin.store();
        let time = |moment| store.wall_time(moment).replace(' ', "T");
        let word = |choice| serde_json::Value::as_str(&choice).unwrap_or_default().to_owned();
        let shown = match sale {
            None => Form::from_iter([
                ("limit", "1"),
                ("hold_minutes", "5"),
                ("list_hold_minutes", "60"),
            ])
            .with("opens_at", time((store.now() / HOUR_MS + 1) * HOUR_MS))
            .with("pay", word(json!(admin.shop.usual_pay_rule()))),
            Some(sale) => Form::default()
                .with("id", &sale.id)
                .with("opens_at", time(sale.opens_at))
                .with("closes_at", time(sale.closes_at))
                .with("limit", sale.limit)
                .with("hold_minutes", (sale.hold_seconds + 59) / 60)
                .with("list_hold_minutes", (sale.list_hold_seconds + 59) / 60)
                .with("mode", word(json!(sale.mode)))
                .with("entry", word(json!(sale.entry)))
                .with("pay", word(json!(sale.pay)))
                .with("one_per_address", sale.one_per_address)
                .with(
                    "per_network",
                    sale.chosen_share.map(|share| share.to_string()).unwrap_or_default(),
                )
                .with("title", &sale.label.title)
                .with("picture", &sale.label.picture)
                .with("about", &sale.about),
        };
        let offset_ms = i64::from(store.zoned_now().offset().seconds()) * 1000;
        Self {
            shown,
            timezone: store.zone_name(),
            offset_ms,
            can_pay_online: store.can_pay_online(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct SchedulePage {
    pub product: Product,
    pub terms: TermsForm,
}

#[server(endpoint = "admin/page/schedule", input = GetUrl)]
pub async fn load_schedule(#[server(flatten)] form: Form) -> Result<SchedulePage, ApiError> {
    let (admin, handle) = (staff(Permission::View)?, form.required("handle", Handle::parse)?);
    Ok(SchedulePage {
        product: admin.store().product(&handle).await??,
        terms: TermsForm::of(&admin, None),
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct WatchPage {
    pub sale: Sale,
    pub link: String,
    /// When it opens and closes, and in which time zone.
    pub times: (String, String, String),
    /// `None` for a key that may only look, since they let people in.
    pub invitations: Option<Vec<Issued>>,
    pub waiting: Waiting,
    pub turned_away: i64,
    /// For each piece of a drop that has opened.
    pub demand: Vec<model::drop::Demand>,
}

#[server(endpoint = "admin/page/sale", input = GetUrl)]
pub async fn load_watch(#[server(flatten)] form: Form) -> Result<WatchPage, ApiError> {
    let (admin, id) = (staff(Permission::View)?, form.required("sale", SaleId::parse)?);
    let (store, waiting) = (admin.store(), crate::admin::mail::count_waiting(form.clone()).await?);
    let invitations = match admin.permit(Permission::Manage) {
        Ok(()) => Some(list_invitations(form).await?),
        Err(_) => None,
    };
    let sale = store.sale(&id).await??;
    let times =
        (store.shown_time(sale.opens_at), store.shown_time(sale.closes_at), store.zone_name());
    let demand = if sale.is_drop && sale.now >= sale.opens_at {
        store.demand(&sale).await?
    } else {
        Vec::new()
    };
    Ok(WatchPage {
        demand,
        sale,
        link: format!("{}{}", admin.origin, id.path()),
        times,
        invitations,
        waiting,
        turned_away: store.turned_away(&id).await?,
    })
}

/// The first hundred whose order numbers are above `after`.
#[server(endpoint = "admin/winners", input = GetUrl)]
pub async fn list_winners(#[server(flatten)] form: Form) -> Result<Vec<Order>, ApiError> {
    let (admin, id) = (staff(Permission::ViewOrders)?, form.required("sale", SaleId::parse)?);
    let after = form.optional("after", number(0..=1 << 50))?.unwrap_or(0);
    Ok(admin.store().any_orders(&admin.store().winning_orders(&id, after, 100).await?).await?)
}
