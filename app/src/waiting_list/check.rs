//! Lets anyone recompute a draw in their own browser, with the code that the till ordered it by.

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::draw::Verdict;
use model::id::SaleId;

use super::api::{ReadProof, read_proof};
use crate::context::shell;
use crate::ui::Sender;

#[component]
pub fn DrawCheck(sale: SaleId, commitment: String, is_drawn: Signal<bool>) -> impl IntoView {
    let (shell, sender, checked) = (shell(), Sender::new(), RwSignal::new(None));
    // What the page was first shown, so that a commitment that changed since is caught too.
    let (t, promised) = (shell.words, StoredValue::new((sale.clone(), commitment.clone())));
    let check = sender.on_submit(move |form| {
        sender.send(read_proof(form), move |proof| {
            let (sale, commitment) = promised.get_value();
            let own = shell
                .me
                .read_untracked()
                .participation_in(&sale)
                .and_then(|s| s.draw_ticket.clone());
            let moved =
                Some(proof.moved.len()).filter(|count| *count > 0).map(|count| t.were_moved(count));
            let notes = String::from_iter(
                moved.into_iter().chain((proof.removed > 0).then(|| t.were_removed(proof.removed))),
            );
            checked.set(Some((proof.check(&commitment, own.as_ref()), notes, proof.seed)));
        });
    });
    let result = move || {
        let (verdict, notes, seed) = checked.get()?;
        let class =
            if matches!(verdict, Verdict::Fair { .. }) { "verdict good" } else { "verdict" };
        Some(
            view! { <p class=class>{t.verdict(verdict) + &notes}</p> <Hash name=t.seed() value=seed.unwrap_or_default() /> },
        )
    };
    // Without JavaScript the form opens the proof itself, to be checked by other means.
    view! {
        <form class="panel stack" action=ReadProof::PATH on:submit=check>
            <h2>{t.a_fair_draw()}</h2>
            <p class="muted">{t.how_the_draw_is_fixed()}</p>
            <Hash name=t.commitment() value=commitment />
            <input type="hidden" name="id" value=sale.to_string() />
            <button class="secondary" disabled=move || !is_drawn.get() aria-busy=sender.busy()>{t.check_this_draw()}</button>
            <div class="stack" role="status">{result}</div>
        </form>
    }
}

#[component]
fn Hash(name: &'static str, value: String) -> impl IntoView {
    view! { <p class="hash"><small>{name}</small> <code>{value}</code></p> }
}
