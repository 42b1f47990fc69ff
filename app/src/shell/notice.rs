//! The one place where outcomes are shown and announced.

use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use model::refusal::Refusal;

use crate::context::{Notice, shell, words};
use crate::ui::{Countdown, replace_address};

#[component]
pub fn NoticeBar() -> impl IntoView {
    let (shell, t) = (shell(), words());
    let notice = shell.notice;
    Effect::new(move |_: Option<Option<Timeout>>| {
        matches!(*notice.read(), Some(Notice::Done(_)))
            .then(|| Timeout::new(4000, move || notice.set(None)))
    });
    // A plain form's refusal came in the address. Without it there, a reload does not repeat it.
    shell.once_hydrated(move || {
        let address = location().href().unwrap_or_default();
        if let Some((clean, _)) = address.split_once("refused=") {
            replace_address(clean.trim_end_matches(['?', '&']));
        }
    });
    let shown = move || {
        let (class, text) = match notice.get().filter(|_| !shell.is_beside_field.get())? {
            Notice::Refused(ref refusal @ Refusal { wait_ms: Some(ms), .. }, _) => {
                let why = refusal.field.as_ref().map(|_| t.on_a_page(refusal) + " ");
                ("notice refused", view! { {why} <Wait ms /> }.into_any())
            }
            Notice::Refused(refusal, _) => ("notice refused", t.on_a_page(&refusal).into_any()),
            Notice::Warning(text) => ("notice refused", text.into_any()),
            Notice::Done(text) => ("notice", text.into_any()),
        };
        Some(view! {
            <div class=class>
                <p>{text}</p>
                <button type="button" class="quiet icon-close" aria-label=t.dismiss() on:click=move |_| notice.set(None)></button>
            </div>
        })
    };
    view! { <div class="notices" class:floating=shell.is_hydrated role="status">{shown}</div> }
}

#[component]
fn Wait(ms: i64) -> impl IntoView {
    let (t, now) = (words(), shell().now);
    let until = now.get_untracked().saturating_add(ms);
    let is_over = Memo::new(move |_| now.get() >= until);
    move || match is_over.get() {
        true => t.try_again_now().into_any(),
        false => view! { {t.try_again_in()} " " <Countdown until /> }.into_any(),
    }
}
