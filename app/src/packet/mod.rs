//! A red packet's page, the form that sends one, and the link to one.

mod api;
mod send;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::credit::Audience;
use model::live::Topic;
use model::money::Money;
use model::packet::{Grab, Packet, PacketState};

#[cfg(feature = "ssr")]
pub use self::api::send;
use self::api::{GrabPacket, PacketPage, Share, grab_packet, load_packet};
pub use self::send::{PacketFields, SendForm, open_it};
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::live::following;
use crate::ui::{ActionForm, Countdown, address_form, escaped};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    crate::ui::page(address_form(&["id"]), load_packet, |PacketPage { packet, share, link }| {
        let (shell, t, first) = (shell(), words(), packet.clone());
        set_title(t.red_packet());
        let (packet, share) =
            (following(Topic::Packet(first.id.clone()), packet), RwSignal::new(share));
        let state = Memo::new(move |_| packet.read().state);
        view! {
            <div class="split">
                <div class="stack">
                    <div class="packet stack">
                        <h1>{t.packet_from(&first)}</h1>
                        <p class="lead"><bdi>{first.greeting}</bdi></p>
                        <p>{t.split_among(shell.money(first.total), first.count)}</p>
                        <div class="stack" role="status">{move || outcome(packet.get_untracked(), state.get(), share)}</div>
                    </div>
                    <Grabs packet />
                </div>
                <div class="panel stack secret">
                    <h2>{t.share_it()}</h2>
                    <img class="qr" src=format!("/qr.svg?path={}", escaped(&first.id.path())) alt=t.qr_code() width="240" height="240" />
                    <a href=link.clone()>{link.clone()}</a>
                </div>
            </div>
        }
        .into_any()
    })
}

fn outcome(packet: Packet, state: PacketState, share: RwSignal<Option<Money>>) -> AnyView {
    let (shell, t) = (shell(), words());
    match (share.get(), state) {
        (Some(amount), _) => {
            view! { <p class="figure"><b translate="no">{shell.money(amount)}</b></p> <a href="/wallet">{t.in_your_wallet()}</a> }.into_any()
        }
        (None, PacketState::Empty) => view! { <p class="outcome">{t.packet_empty()}</p> }.into_any(),
        (None, PacketState::Expired) => view! { <p class="outcome">{t.packet_expired()}</p> }.into_any(),
        _ if packet.entry == Audience::Account && !shell.me.read_untracked().has_account => {
            view! { <a class="button" href=sign_in_link(&packet.id.path())>{t.sign_in_to_grab()}</a> }.into_any()
        }
        (None, PacketState::Open) => view! {
            <ActionForm action=GrabPacket::PATH send=grab_packet then=move |Share { amount }| share.set(Some(amount))>
                <input type="hidden" name="packet" value=packet.id.to_string() />
                <button>{t.grab_a_share()}</button>
                <p aria-live="off">{t.expires_in()} " " <Countdown until=packet.expires_at /></p>
            </ActionForm>
        }
        .into_any(),
    }
}

#[component]
pub fn Grabs(#[prop(into)] packet: Signal<Packet>) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let row = move |Grab { nickname, amount, .. }: Grab, is_luckiest: bool| {
        view! {
            <li>
                <bdi class="clipped">{t.nickname_of(&nickname)}</bdi>
                {is_luckiest.then(|| view! { <span class="tag hot">{t.luckiest()}</span> })}
                <span class="price">{shell.money(amount)}</span>
            </li>
        }
    };
    let rows = move || {
        let Packet { luckiest, grabs, .. } = packet.get();
        let others = grabs
            .into_iter()
            .filter(|grab| Some(grab) != luckiest.as_ref())
            .map(|grab| row(grab, false));
        luckiest.clone().map(|grab| row(grab, true)).into_iter().chain(others).collect_view()
    };
    view! {
        <div class="panel stack grabs">
            <h2 translate="no">{move || packet.with(|packet| t.shares_taken(packet.taken, packet.count))}</h2>
            <ul class="rows spread" translate="no">{rows}</ul>
        </div>
    }
    .into_any()
}

pub fn packet_link(packet: Packet) -> AnyView {
    let (shell, t) = (shell(), words());
    let state = match packet.state {
        PacketState::Expired => t.has_expired().into(),
        _ => t.shares_taken(packet.taken, packet.count),
    };
    view! {
        <a class="packet-link icon-gift" class:open={packet.state == PacketState::Open} href=packet.id.path()>
            <span class="title">{t.packet_from(&packet)} <small class="option">{state}</small></span>
            <span class="price">{shell.money(packet.total)}</span>
        </a>
    }
    .into_any()
}
