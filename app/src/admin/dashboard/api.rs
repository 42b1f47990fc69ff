use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::alert::Alert;
use model::board::DayChoice;
use model::checkin::ActiveShoppers;
use model::form::Form;
use model::job::JobHealth;
use model::launch::Check;
use model::report::{Audit, LedgerHealth, LedgerStatus, Report};
use model::unpaid::Unpaid;
use model::upkeep::Upkeep;
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, staff},
    model::refusal::{Code, Refusal},
    model::staff::Permission,
};

use crate::admin::settings::SettingsPage;
use crate::error::ApiError;

#[server(name = RunAudit, endpoint = "admin/audit", input = GetUrl)]
pub async fn audit() -> Result<Audit, ApiError> {
    Ok(staff(Permission::View)?.store().audit().await?)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/report", input = GetUrl)]
async fn read_report(#[server(flatten)] form: Form) -> Result<Report, ApiError> {
    Ok(report(&*staff(Permission::View)?, &form)
        .await?
        .map_err(|_| Refusal::about("ledger", Code::Unavailable))?)
}

#[cfg(feature = "ssr")]
async fn report(admin: &Caller, form: &Form) -> Result<Result<Report, LedgerStatus>, ApiError> {
    let report = match form.optional("day", |date: &str| admin.store().day_choice(Some(date)))? {
        Some(day) => admin.shop.report_on(&day).await,
        None => admin.shop.report(days(form)?).await,
    };
    Ok(report.map(|report| Report::clone(&report)))
}

/// `None` is all time.
#[cfg(feature = "ssr")]
fn days(form: &Form) -> Result<Option<i64>, ApiError> {
    match form.text("days") {
        Some("all") => Ok(None),
        _ => Ok(form.optional("days", model::form::number(1..=3660))?.or(Some(30))),
    }
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/activity", input = GetUrl)]
async fn read_activity() -> Result<ActiveShoppers, ApiError> {
    Ok(staff(Permission::View)?.store().active_shoppers().await?)
}

#[server(endpoint = "admin/ledger", input = GetUrl)]
pub async fn read_health() -> Result<LedgerHealth, ApiError> {
    Ok(staff(Permission::View)?.shop.ledger_health().await?)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/alerts", input = GetUrl)]
async fn list_alerts() -> Result<Vec<Alert>, ApiError> {
    Ok(staff(Permission::View)?.store().alerts().await?)
}

#[server(endpoint = "admin/alert/dismiss")]
pub async fn dismiss_alert(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    Ok(staff(Permission::Manage)?
        .store()
        .dismiss_alert(&form.required("id", model::form::single_line(300))?)
        .await?)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/jobs", input = GetUrl)]
async fn read_jobs() -> Result<JobHealth, ApiError> {
    Ok(staff(Permission::View)?.store().job_health().await?)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/unpaid", input = GetUrl)]
async fn read_unpaid() -> Result<Unpaid, ApiError> {
    Ok(staff(Permission::View)?.shop.unpaid().await?)
}

#[server(endpoint = "admin/unpaid/cancel")]
pub async fn cancel_unpaid(#[server(flatten)] form: Form) -> Result<usize, ApiError> {
    let (admin, network) =
        (staff(Permission::Manage)?, form.required("network", model::form::single_line(64))?);
    Ok(admin.shop.cancel_unpaid_from(&network).await?)
}

#[cfg(feature = "ssr")]
#[server(endpoint = "admin/upkeep", input = GetUrl)]
async fn read_upkeep() -> Result<Upkeep, ApiError> {
    Ok(staff(Permission::View)?.shop.upkeep().await)
}

#[server(endpoint = "admin/jobs/retry")]
pub async fn retry_jobs() -> Result<(), ApiError> {
    Ok(staff(Permission::Manage)?.store().retry_jobs().await?)
}

#[server(endpoint = "admin/ledger/retry")]
pub async fn retry_parked() -> Result<LedgerHealth, ApiError> {
    staff(Permission::Manage)?.shop.retry_parked().await?;
    read_health().await
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Dashboard {
    FirstRun(Box<SettingsPage>),
    Running(Box<Running>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Running {
    /// Empty for one day.
    pub days: String,
    pub day: DayChoice,
    pub report: Result<Report, LedgerStatus>,
    pub health: LedgerHealth,
    pub activity: ActiveShoppers,
    pub alerts: Vec<Alert>,
    pub jobs: JobHealth,
    /// The address of a proxy that is not believed.
    pub proxy: Option<String>,
    pub checklist: Vec<Check>,
    pub unpaid: Unpaid,
    pub upkeep: Upkeep,
}

#[server(endpoint = "admin/page/dashboard", input = GetUrl)]
pub async fn load_dashboard(#[server(flatten)] form: Form) -> Result<Dashboard, ApiError> {
    let (admin, days) = (staff(Permission::View)?, days(&form)?);
    let settings = admin.store().settings();
    if settings.policy.name.is_empty()
        && settings.demo == store::settings::Demo::No
        && admin.store().order_count().await? == 0
    {
        return Ok(Dashboard::FirstRun(Box::new(crate::admin::settings::read().await?)));
    }
    let (report, date) =
        (report(&admin, &form).await?, form.text("day").filter(|date| !date.is_empty()));
    let day = admin.store().day_choice(date).map_err(|error| Refusal::invalid("day", error))?;
    let days = if date.is_some() {
        String::new()
    } else {
        days.map_or("all".into(), |days| days.to_string())
    };
    let (health, activity) =
        tokio::try_join!(admin.shop.ledger_health(), admin.store().active_shoppers())?;
    let (alerts, jobs) = tokio::try_join!(list_alerts(), read_jobs())?;
    let proxy = admin.shop.proxy_watch.untrusted_proxy().map(|address| address.to_string());
    Ok(Dashboard::Running(Box::new(Running {
        days,
        day,
        report,
        health,
        activity,
        alerts,
        jobs,
        proxy,
        unpaid: admin.shop.unpaid().await?,
        upkeep: admin.shop.upkeep().await,
        checklist: admin.shop.checklist().await?,
    })))
}
