//! How the shop is doing, and whether its books and its ledger are in order.

mod activity;
mod api;
mod chart;
mod checklist;
mod money;
mod unpaid;
mod upkeep;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos::task::spawn_local;
use model::credit::CreditBooks;
use model::report::{LedgerHealth, Parked, ProductTotals, Report};

pub use self::api::audit;
use self::api::{Dashboard, RetryParked, Running, load_dashboard, retry_parked};
use self::chart::{Columns, meter};
use super::frame::admin_page;
use super::parts::{Table, cells};
use crate::context::{shell, words};
use crate::error::ApiError;
use crate::ui::{ActionForm, DayPicker, Heading, Segments, escaped};

pub fn page() -> AnyView {
    admin_page(&["days", "day"], load_dashboard, |dashboard| {
        let Running {
            days,
            day,
            report,
            health,
            activity,
            alerts,
            jobs,
            proxy,
            checklist,
            unpaid,
            upkeep,
        } = match dashboard {
            Dashboard::FirstRun(settings) => return super::settings::form(*settings),
            Dashboard::Running(running) => *running,
        };
        let t = words();
        let choices = vec![
            ("7", t.seven_days()),
            ("30", t.thirty_days()),
            ("365", t.a_year()),
            ("all", t.since_the_start()),
        ];
        view! {
            <Heading title=t.dashboard()>
                <Segments label=t.period() href="/admin?days=".into() chosen=days choices />
            </Heading>
            {checklist::view(checklist)}
            {proxy.map(|address| view! { <p class="verdict">{t.proxy_is_not_trusted(address)}</p> })}
            {upkeep::warnings(&upkeep)}
            {money::alerts(alerts)}
            <DayPicker path="/admin" name="day" day />
            {report.map_or_else(|trouble| view! { <p class="verdict">{t.ledger_status(&trouble)}</p> }.into_any(), figures)}
            <div class="pair">
                {activity::panels(activity)}
                {unpaid::panel(unpaid)}
                {upkeep::backups(upkeep.backups)}
                <AuditPanel />
                <LedgerPanel health />
                {money::jobs(jobs)}
            </div>
        }
        .into_any()
    })
}

fn figures(
    Report { revenue, units, bars, best_sellers, most_viewed, takings, .. }: Report,
) -> AnyView {
    let (shell, t) = (shell(), words());
    let link = |product: &ProductTotals| {
        let href = format!("/admin/product?handle={}", escaped(product.handle.as_str()));
        view! { <a class="title" href=href>{t.pick(&product.title, &product.title_zh)}</a> }
    };
    let max_units = best_sellers.first().map_or(0, |product| product.units);
    let sellers = best_sellers
        .iter()
        .map(|p| cells![link(p), meter("units", p.units, max_units), shell.money(p.revenue)])
        .collect();
    let most =
        most_viewed.iter().map(|product| product.views.max(product.units)).max().unwrap_or(0);
    let viewed = most_viewed
        .iter()
        .map(|p| cells![link(p), meter("views", p.views, most), meter("units", p.units, most)])
        .collect();
    view! {
        <div class="pair">
            {money::takings(takings)}
            <Columns title=t.revenue() total=shell.money(revenue) bars=bars.clone() value=|bar| bar.revenue show=move |amount| shell.money(amount) />
            <Columns title=t.units_sold_title() total=units.to_string() bars value=|bar| bar.units show=|units| units.to_string() />
            <div class="panel stack">
                <h2>{t.best_sellers()}</h2>
                <Table label=t.best_sellers() headings=vec![t.product(), t.units(), t.amount_of_line()] numeric=2 rows=sellers />
            </div>
            <div class="panel stack">
                <h2>{t.views_and_purchases()}</h2>
                <Table label=t.views_and_purchases() headings=vec![t.product(), t.view_count(), t.units()] numeric=2 rows=viewed />
            </div>
        </div>
    }
    .into_any()
}

/// An audit reads every order, so the page does not wait for it.
#[component]
fn AuditPanel() -> impl IntoView {
    let (shell, result) = (shell(), RwSignal::new(None));
    let t = shell.words;
    shell
        .once_hydrated(move || spawn_local(async move { _ = result.try_set(Some(audit().await)) }));
    let outcome = move || {
        match result.get() {
        None => view! { <p class="muted">{t.checking_the_books()}</p> }.into_any(),
        Some(Err(ApiError(refusal))) => view! { <p class="verdict">{t.refusal(&refusal)}</p> }.into_any(),
        Some(Ok(audit)) if audit.ok => {
            let CreditBooks { issued, in_wallets, spent, set_aside } = audit.credit;
            let [issued, in_wallets, spent, set_aside] = [issued, in_wallets, spent, set_aside].map(|amount| shell.money(amount));
            view! {
                <p class="verdict good">{t.books_balance(audit.orders)}</p>
                <p class="muted">{t.credit_books(issued, in_wallets, spent, set_aside)}</p>
            }
            .into_any()
        }
        Some(Ok(audit)) => view! {
            <p class="verdict">{t.books_do_not_balance()}</p>
            <ul class="rules" lang="en">{audit.problems.into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}</ul>
        }
        .into_any(),
    }
    };
    view! { <div class="panel stack"><h2>{t.audit()}</h2> {outcome}</div> }
}

#[component]
fn LedgerPanel(health: LedgerHealth) -> impl IntoView {
    let (shell, t, LedgerHealth { behind, parked, trouble }) = (shell(), words(), health);
    let is_well = trouble.is_none() && parked.is_empty();
    let row = |Parked { order, error }| {
        cells![
            view! { <a href=format!("/admin/order?id={order}")><code>{order.clone()}</code></a> },
            error
        ]
    };
    let parked = (!parked.is_empty()).then(|| {
        view! {
            <p>{t.parked_orders(parked.len())}</p>
            <Table label=t.ledger() headings=vec![t.order(), t.error()] rows=parked.into_iter().take(20).map(row).collect() />
            <ActionForm action=RetryParked::PATH send=|_| retry_parked() then=move |_| shell.reload()>
                <button class="secondary">{t.try_again()}</button>
            </ActionForm>
        }
    });
    view! {
        <div class="panel stack">
            <h2>{t.ledger()}</h2>
            <p class="verdict" class:good=is_well>{if behind == 0 { t.ledger_is_current().into() } else { t.ledger_is_behind(behind) }}</p>
            {trouble.map(|trouble| view! { <p>{t.ledger_status(&trouble)}</p> })}
            {parked}
        </div>
    }
}
