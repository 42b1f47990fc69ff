use leptos::prelude::*;
use model::launch::{Check, Step};

use crate::context::words;

/// It folds away once everything is done.
pub fn view(checks: Vec<Check>) -> AnyView {
    let (t, done, all) = (words(), checks.iter().filter(|check| check.done).count(), checks.len());
    let line = move |Check { step, done }| {
        let (href, text) = match step {
            Step::Products => ("/admin/products", t.step_products()),
            Step::Delivery => ("/admin/money", t.step_delivery()),
            Step::Payment => ("/admin/settings", t.step_payment()),
            Step::Mail => ("/admin/mail", t.step_mail()),
            Step::LegalPages => ("/admin/pages", t.step_legal_pages()),
            Step::PublicAddress => ("/admin/server#address", t.step_address()),
            Step::Backup => ("/admin/server#backups", t.step_backup()),
            Step::Rehearsal => ("/admin/server#rehearsal", t.step_rehearsal()),
        };
        view! { <li class:done=done><a href=href>{text}</a> <span class="visually-hidden">{if done { t.step_done() } else { t.step_to_do() }}</span></li> }
    };
    view! {
        <details class="panel checklist" open={done < all}>
            <summary>{t.going_live(done, all)}</summary>
            <ul class="ticks">{checks.into_iter().map(line).collect_view()}</ul>
        </details>
    }
    .into_any()
}
