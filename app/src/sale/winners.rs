use leptos::prelude::*;
use model::sale::{Sale, Winner};

use crate::context::shell;

#[component]
pub fn Winners(sale: Signal<Sale>) -> impl IntoView {
    let (shell, id) = (shell(), sale.read_untracked().id.clone());
    let t = shell.words;
    let my_number =
        Memo::new(move |_| Some(shell.me.read().participation_in(&id)?.order.as_ref()?.number));
    let row = move |winner: &Winner| {
        let is_me = my_number.get() == Some(winner.order_number);
        view! {
            <li>
                <bdi class="clipped">{t.nickname_of(&winner.nickname)}</bdi>
                {is_me.then(|| view! { <span class="tag hot">{t.you()}</span> })}
                {(winner.quantity > 1).then(|| format!("× {}", winner.quantity))}
                <span class="tag" class:good=winner.confirmed>{if winner.confirmed { t.confirmed() } else { t.state_held() }}</span>
            </li>
        }
    };
    let rest = move || {
        let (shown, all) = sale.with(|sale| (sale.winners.len() as i64, sale.winner_count));
        if all == 0 {
            Some(t.no_winners().to_owned())
        } else {
            (all > shown).then(|| t.and_more(all - shown))
        }
    };
    view! {
        <section class="panel stack winners">
            <h2>{t.winners()}</h2>
            <ol translate="no">{move || sale.read().winners.iter().map(row).collect_view()}</ol>
            <p class="muted">{rest}</p>
        </section>
    }
}
