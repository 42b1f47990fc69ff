use leptos::prelude::*;
use model::history::{Change, Entry};

use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};

/// Each entry with its time on the shop's wall clock.
pub fn panel(history: Vec<(Entry, String)>) -> AnyView {
    let (shell, t) = (shell(), words());
    let row = |(Entry { what, by, staff, amount, about, error, .. }, time): (_, String)| {
        let detail = amount
            .map(|amount| shell.money(amount))
            .or(about.map(|about| t.change_to_order(about).into()));
        let text = Vec::from_iter(
            [Some(t.change_to_order(what).to_owned()), detail, error].into_iter().flatten(),
        )
        .join(" · ");
        let is_trouble = matches!(what, Change::NotMailed | Change::RefundFailed);
        let by = staff.unwrap_or_else(|| t.source(by).to_owned());
        cells![
            time,
            view! { <span class:error=is_trouble>{text}</span> },
            view! { <bdi>{by}</bdi> }
        ]
    };
    view! {
        <div class="panel stack history">
            <h2>{t.order_history()}</h2>
            <Table label=t.order_history() headings=vec![t.when(), t.what_happened(), t.by_whom()] rows=history.into_iter().map(row).collect() />
            {(!shell.has_mail()).then(|| view! { <p class="muted">{t.buyer_gets_no_mail()}</p> })}
        </div>
    }
    .into_any()
}
