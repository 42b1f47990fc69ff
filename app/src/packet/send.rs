use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use leptos_router::hooks::use_navigate;
use model::packet::Packet;
use model::settings::Rewards;

use super::api::{SendPacket, send_packet};
use crate::account::sign_in_link;
use crate::context::{shell, words};
use crate::ui::{ActionForm, Field, Input, Once};

#[component]
pub fn SendForm(rules: Rewards) -> impl IntoView {
    let t = words();
    if !shell().me.read_untracked().has_account {
        return view! {
            <div class="panel stack">
                <h2>{t.send_a_packet()}</h2>
                <p class="muted">{t.account_required()}</p>
                <a class="button secondary" href=sign_in_link("/wallet")>{t.sign_in_or_register()}</a>
            </div>
        }
        .into_any();
    }
    view! {
        <ActionForm action=SendPacket::PATH send=send_packet then=open_it() class="panel stack">
            <PacketFields rules entry="anyone" />
            <p class="muted">{t.lasts_a_day()}</p>
            <button>{t.send_the_packet()}</button>
        </ActionForm>
    }
    .into_any()
}

pub fn open_it() -> impl Fn(Packet) + Clone {
    let navigate = use_navigate();
    move |packet| navigate(&packet.id.path(), Default::default())
}

/// What a shopper's packet and the shop's have in common.
#[component]
pub fn PacketFields(rules: Rewards, entry: &'static str) -> impl IntoView {
    let (shell, t) = (shell(), words());
    view! {
        <h2>{t.send_a_packet()}</h2>
        <Once />
        <Field name="total" label=t.total() input=Input::Amount hint=t.at_least(shell.money(rules.packet_least_total)) required=true />
        <Field name="count" label=t.shares() input=Input::Count hint=t.each_at_least(shell.money(rules.packet_least_share)) required=true />
        <Field name="greeting" label=t.greeting() optional=true />
        <Field name="entry" label=t.who_may_take_part() value=entry input=t.audiences() />
    }
    .into_any()
}
