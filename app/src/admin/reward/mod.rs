//! Everything that pays credit: the check-in reward, gifts, red packets and prize draws.

mod api;
mod pool;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::feature::Feature;
use model::form::Form;
use model::settings::Rewards;

use self::api::{
    GiveCredit, Given, RewardsPage, SendShopPacket, give_credit, load_rewards, send_shop_packet,
};
use self::pool::{PoolForm, pool_panel};
use super::frame::admin_page;
use super::parts::Check;
use super::settings::{ChangeSettings, change_settings};
use crate::context::{shell, words};
use crate::packet::{PacketFields, open_it, packet_link};
use crate::ui::{ActionForm, Field, Heading, Input, Once};

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| load_rewards(),
        |page| {
            let RewardsPage {
                rules,
                shown,
                is_wary,
                packets,
                pools,
                candidates,
                tomorrow,
                next_week,
            } = page;
            let entry = if is_wary { "account" } else { "anyone" };
            view! {
                <Heading title=words().rewards()><a href="/admin/features">{words().turn_features_on_or_off()}</a></Heading>
                <div class="pair">
                    <div class="stack">
                        {rules_form(shown, entry)}
                        {shell().has(Feature::Packets).then(|| view! { {packet_form(rules, entry, tomorrow)} {packets.into_iter().map(packet_link).collect_view()} })}
                    </div>
                    <div class="stack">
                        {gift_form()}
                        {shell().has(Feature::Prizes).then(|| view! { <PoolForm candidates ends=next_week entry /> })}
                        {pools.into_iter().map(pool_panel).collect_view()}
                    </div>
                </div>
            }
            .into_any()
        },
    )
}

fn rules_form(shown: Form, usual_entry: &'static str) -> AnyView {
    let (shell, t) = (shell(), words());
    let chosen = shown.text("checkin_entry").filter(|entry| !entry.is_empty()).map(String::from);
    let per_day = shown.text("checkin_rewards_per_day").unwrap_or_default().to_owned();
    let amount = move |name: &'static str, label| view! { <Field name label value=shown.text(name).unwrap_or_default() input=Input::Amount required=true /> };
    view! {
        <ActionForm action=ChangeSettings::PATH send=change_settings then=move |_| _ = (shell.reload(), shell.announce(t.saved())) class="panel stack" edits=true>
            <h2>{t.settings()}</h2>
            {amount("checkin_reward", t.checkin_reward())}
            <Field name="checkin_entry" label=t.who_earns_it() is_suggestion=chosen.is_none() value=chosen.as_deref().unwrap_or(usual_entry) input=t.audiences() hint=t.guests_are_free() />
            <Field name="checkin_rewards_per_day" label=t.rewards_per_day() value=per_day input=Input::Count hint=t.a_network_gets_a_share() required=true />
            {amount("packet_least_total", t.smallest_packet())}
            {amount("packet_least_share", t.smallest_share())}
            <button class="secondary">{t.save()}</button>
        </ActionForm>
    }
    .into_any()
}

fn packet_form(rules: Rewards, entry: &'static str, expires: String) -> AnyView {
    let t = words();
    view! {
        <ActionForm action=SendShopPacket::PATH send=send_shop_packet then=open_it() class="panel stack">
            <PacketFields rules entry />
            <Field name="expires_at" label=t.expires() value=expires input=Input::Moment required=true />
            <Check name="listed" label=t.show_it_on_home() />
            <button>{t.send_the_packet()}</button>
        </ActionForm>
    }
    .into_any()
}

fn gift_form() -> AnyView {
    let (shell, t) = (shell(), words());
    let done = move |Given { balance }| shell.announce(&t.their_balance(shell.money(balance)));
    view! {
        <ActionForm action=GiveCredit::PATH send=give_credit then=done class="panel stack">
            <h2>{t.give_credit()}</h2>
            <Once />
            <Field name="name" label=t.account_name() required=true />
            <Field name="amount" label=t.amount() input=Input::Amount required=true />
            <button class="secondary">{t.give_credit()}</button>
        </ActionForm>
    }
    .into_any()
}
