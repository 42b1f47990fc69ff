//! The dashboard's money: what came in, what needs the merchant, and the jobs that move it.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::alert::Alert;
use model::country;
use model::id::OrderId;
use model::job::{FailingJob, Job, JobHealth};
use model::mail::MailJob;
use model::report::{Takings, TaxTotal};

use super::api::{DismissAlert, RetryJobs, dismiss_alert, retry_jobs};
use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};
use crate::ui::ActionForm;

const ALERTS_SHOWN: usize = 20;

pub fn takings(Takings { paid, refunded, unpaid, credit, delivery, taxes }: Takings) -> AnyView {
    let (shell, t) = (shell(), words());
    let sum = |class: &'static str, name: &'static str, amount| {
        view! { <p class=class><span>{name}</span><span class="price">{shell.money(amount)}</span></p> }
    };
    let row = |TaxTotal { country, rate, net, tax }| {
        let place =
            if country.is_empty() { t.no_country().into() } else { country::name(&country, t.0) };
        cells![format!("{place}, {rate}%"), shell.money(net), shell.money(tax)]
    };
    view! {
        <div class="panel stack takings">
            <h2>{t.takings()}</h2>
            <div class="sums">
                {sum("sum", t.paid(), paid)}
                {sum("sum", t.refunded(), refunded)}
                {sum("sum total", t.money_kept(), paid - refunded)}
                {sum("sum", t.still_unpaid(), unpaid)}
                {sum("sum", t.paid_with_credit(), credit)}
                {sum("sum", t.delivery_fees_paid(), delivery)}
            </div>
        </div>
        <div class="panel stack">
            <h2>{t.tax_after_refunds()}</h2>
            <Table label=t.tax_after_refunds() headings=vec![t.tax_rate(), t.net(), t.tax()] numeric=2 rows=taxes.into_iter().map(row).collect() />
        </div>
    }
    .into_any()
}

pub fn alerts(alerts: Vec<Alert>) -> AnyView {
    let (shell, t) = (shell(), words());
    let row = |alert: Alert| {
        let text = t.alert(&alert, shell.money(alert.amount));
        let Alert { id, order, number, .. } = alert;
        let link = |(order, number)| view! { <a class="title" href=format!("/admin/order?id={order}")>{t.order_number(number)}</a> " " };
        view! {
            <li class="verdict alert">
                <p>{order.zip(number).map(link)} {text}</p>
                <ActionForm action=DismissAlert::PATH send=dismiss_alert then=move |()| shell.reload()>
                    <button class="quiet" name="id" value=id>{t.dismiss()}</button>
                </ActionForm>
            </li>
        }
    };
    let rows: Vec<_> = alerts.into_iter().take(ALERTS_SHOWN).map(row).collect();
    (!rows.is_empty()).then(|| view! { <ul class="stack">{rows}</ul> }).into_any()
}

pub fn jobs(JobHealth { waiting, failing_count, failing, dropped }: JobHealth) -> AnyView {
    let (shell, t) = (shell(), words());
    let row = |FailingJob { queue, id, tries, error, .. }| {
        let order_page = |order: &OrderId| format!("/admin/order?id={order}");
        let (text, href) = match (Job::parse(&id), MailJob::parse(&id)) {
            _ if queue.starts_with("webhook") => (t.webhook(), "/admin/webhooks".into()),
            (Some(Job::Payment(order)), _) => (t.payment(), order_page(&order)),
            (Some(Job::Refund(order)), _) => (t.refund(), order_page(&order)),
            (_, mail) => (
                t.mail(),
                mail.as_ref().and_then(MailJob::order).map_or("/admin/mail".into(), order_page),
            ),
        };
        cells![view! { <a href=href>{text}</a> }, error, tries]
    };
    let failing = (failing_count > 0).then(|| {
        view! {
            <Table label=t.jobs() headings=vec![t.job(), t.error(), t.tries()] numeric=1 rows=failing.into_iter().map(row).collect() />
            <ActionForm action=RetryJobs::PATH send=|_| retry_jobs() then=move |()| shell.announce(t.jobs_are_retried())>
                <button class="secondary">{t.retry_now()}</button>
            </ActionForm>
        }
    });
    view! {
        <div class="panel stack">
            <h2>{t.jobs()}</h2>
            <p class="verdict" class:good={failing_count == 0}>{t.jobs_waiting(waiting, failing_count)}</p>
            {(dropped > 0).then(|| view! { <p class="verdict">{t.jobs_dropped(dropped)}</p> })}
            {failing}
        </div>
    }
    .into_any()
}
