use leptos::prelude::*;
use model::Millis;

use crate::context::shell;

/// The time left, on the shop's clock. A `timer` is not read out as it ticks.
#[component]
pub fn Countdown(#[prop(into)] until: Signal<Millis>) -> impl IntoView {
    let shell = shell();
    let text = Memo::new(move |_| {
        let seconds = (until.get() - shell.now.get() + 999).max(0) / 1000;
        let (days, hours) = (seconds / 86_400, seconds / 3600 % 24);
        let short = format!("{:02}:{:02}", seconds / 60 % 60, seconds % 60);
        match (days, hours) {
            (0, 0) => short,
            (0, _) => format!("{hours}:{short}"),
            _ => format!("{}{hours:02}:{short}", shell.words.days(days)),
        }
    });
    view! { <span class="countdown" role="timer" translate="no">{text}</span> }
}
