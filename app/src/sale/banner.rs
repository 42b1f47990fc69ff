use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::lifecycle::State;
use model::shopper::Participation;

use crate::context::shell;
use crate::ui::Countdown;

/// Follows a live hold onto every page but its own.
#[component]
pub fn HoldBanners() -> impl IntoView {
    let (shell, path) = (shell(), use_location().pathname);
    let t = shell.words;
    let hold = move |participation: &Participation| {
        let order = participation.order.as_ref().filter(|order| order.state == State::Held)?;
        let (until, href) =
            (order.expires_at.filter(|until| *until > shell.now.get())?, order.id.path());
        // A drop has a bar of its own, which moves nothing.
        let has_bar = !order.pieces.is_empty() && participation.sale.path() == path.get();
        (href != path.get() && !has_bar)
            .then(|| (t.held_for_you(t.title(&participation.label)), until, href))
    };
    let holds =
        Memo::new(move |_| shell.me.read().standings.iter().filter_map(hold).collect::<Vec<_>>());
    let banner = move |(text, until, href): (String, i64, String)| {
        view! {
            <a class="hold-banner" href=href>
                <span class="clipped">{text}</span>
                <Countdown until />
                <b>{t.confirm()}</b>
            </a>
        }
    };
    view! {
        <aside class="holds" aria-label=t.your_holds() aria-live="polite">
            {move || holds.get().into_iter().map(banner).collect_view()}
        </aside>
    }
}
