//! The wallet: its balance, its history, and the packets sent from it.

mod api;
mod words;

use leptos::prelude::*;
use model::credit::Movement;
use model::feature::Feature;

use self::api::{WalletPage, load_wallet};
use crate::context::{shell, words};
use crate::member::member_page;
use crate::packet::{SendForm, packet_link};
use crate::ui::Heading;

pub fn page() -> AnyView {
    member_page(&[], |_| load_wallet(), show)
}

fn show(WalletPage { wallet, times, listed, sent, rules }: WalletPage) -> AnyView {
    let (shell, t, is_new) = (shell(), words(), wallet.history.is_empty());
    let row = |(Movement { amount, why, .. }, time): (Movement, String)| {
        view! {
            <li>
                <p>{t.why(why)} <small class="option">{time}</small></p>
                <span class="price" class:gain={amount > 0}>{(amount > 0).then_some("+")} {shell.money(amount)}</span>
            </li>
        }
    };
    view! {
        <Heading title=t.wallet() />
        <div class="split">
            <div class="stack">
                <div class="panel stack">
                    <p class="figure"><b translate="no">{shell.money(wallet.balance)}</b></p>
                    <p class="muted">{if is_new && shell.has(Feature::Checkins) { t.how_to_earn() } else { t.spend_it_at_checkout() }}</p>
                    <ul class="rows spread">{wallet.history.into_iter().zip(times).map(row).collect_view()}</ul>
                </div>
                {listed.into_iter().map(packet_link).collect_view()}
            </div>
            <div class="stack">{shell.has(Feature::Packets).then(|| view! { <SendForm rules /> })} {sent.into_iter().map(packet_link).collect_view()}</div>
        </div>
    }
    .into_any()
}
