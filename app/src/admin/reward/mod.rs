//! Everything that pays credit: the check-in reward, gifts, red packets and prize draws.

mod api;
mod pool;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::credit::Audience;
use model::settings::Rewards;

use self::api::{
    GiveCredit, Given, RewardsPage, SendShopPacket, give_credit, load_rewards, send_shop_packet,
};
use self::pool::{PoolForm, pool_panel};
use super::frame::admin_page;
use super::parts::{Check, Search, clear_form_of, query_text};
use super::settings::{ChangeSettings, change_settings};
use crate::context::{shell, words};
use crate::packet::{PacketFields, open_it, packet_link};
use crate::ui::{ActionForm, Field, Heading, Input, Reload, announcer};

pub fn page() -> AnyView {
    admin_page(&["q"], load_rewards, |page, reload| {
        let (t, RewardsPage { rules, is_wary, packets, pools, variants, tomorrow, next_week, op }) =
            (words(), page);
        let entry = if is_wary { "account" } else { "anyone" };
        view! {
            <Heading title=t.rewards() />
            <div class="pair">
                <div class="stack">
                    {rules_form(rules, entry, reload)}
                    {packet_form(rules, op.clone(), entry, tomorrow)}
                    {packets.into_iter().map(packet_link).collect_view()}
                </div>
                <div class="stack">
                    {gift_form(op.clone(), reload)}
                    <div class="panel stack">
                        <h2>{t.new_prize_draw()}</h2>
                        <div><Search label=t.find_a_prize() text=query_text(&["q"]) keep=("page", "1".into()) /></div>
                        <PoolForm variants ends=next_week op entry reload />
                    </div>
                    {pools.into_iter().map(|pool| pool_panel(pool, reload)).collect_view()}
                </div>
            </div>
        }
        .into_any()
    })
}

fn rules_form(rules: Rewards, usual_entry: &'static str, reload: Reload) -> AnyView {
    let (shell, t, announce) = (shell(), words(), announcer());
    let entry = rules
        .checkin_entry
        .map_or(usual_entry, |entry| if entry == Audience::Account { "account" } else { "anyone" });
    let amount = move |name: &'static str, label, amount| view! { <Field name label value=shell.plain_money(amount) input=Input::Amount required=true /> };
    view! {
        <ActionForm action=ChangeSettings::PATH send=change_settings then=move |_| _ = (reload.run(), announce(t.saved())) class="panel stack">
            <h2>{t.settings()}</h2>
            {amount("checkin_reward", t.checkin_reward(), rules.checkin_reward)}
            <Field name="checkin_entry" label=t.who_earns_it() value=entry input=t.audiences() hint=t.guests_are_free() />
            {amount("packet_least_total", t.smallest_packet(), rules.packet_least_total)}
            {amount("packet_least_share", t.smallest_share(), rules.packet_least_share)}
            <button class="secondary">{t.save()}</button>
        </ActionForm>
    }
    .into_any()
}

fn packet_form(rules: Rewards, op: String, entry: &'static str, expires: String) -> AnyView {
    let t = words();
    view! {
        <ActionForm action=SendShopPacket::PATH send=send_shop_packet then=open_it() class="panel stack">
            <PacketFields rules op entry />
            <Field name="expires_at" label=t.expires() value=expires input=Input::Moment required=true />
            <Check name="listed" label=t.show_it_on_home() />
            <button>{t.send_the_packet()}</button>
        </ActionForm>
    }
    .into_any()
}

fn gift_form(op: String, reload: Reload) -> AnyView {
    let (shell, t, announce) = (shell(), words(), announcer());
    let done = move |Given { balance }| {
        clear_form_of("amount");
        reload.run();
        announce(&t.their_balance(shell.money(balance)));
    };
    view! {
        <ActionForm action=GiveCredit::PATH send=give_credit then=done class="panel stack">
            <h2>{t.give_credit()}</h2>
            <input type="hidden" name="op" value=op />
            <Field name="name" label=t.account_name() required=true />
            <Field name="amount" label=t.amount() input=Input::Amount required=true />
            <button class="secondary">{t.give_credit()}</button>
        </ActionForm>
    }
    .into_any()
}
