use leptos::prelude::*;
use model::payment::{GatewayStatus, KeyStatus};

use super::Gateway;
use crate::context::words;

pub fn gateway_panel(Gateway { status, last_webhook, webhook_url }: Gateway) -> AnyView {
    let t = words();
    let (verdict, is_well, notes) = match status {
        GatewayStatus::None => (t.no_stripe_key().into(), false, Vec::new()),
        GatewayStatus::Pretend => (t.payments_are_pretend().into(), true, Vec::new()),
        GatewayStatus::Stripe { key, is_test, has_webhook_secret, is_behind, .. } => {
            let mode = if is_test { t.is_a_test_key() } else { t.is_a_live_key() };
            let webhooks = match last_webhook {
                _ if !has_webhook_secret => t.no_webhook_secret(webhook_url),
                Some(time) => t.last_webhook(time),
                None => t.no_webhook_yet(webhook_url),
            };
            let behind = is_behind.then(|| t.behind_stripe().to_owned());
            let notes = [mode.into(), webhooks].into_iter().chain(behind).collect();
            match key {
                KeyStatus::Works => (t.key_works().into(), true, notes),
                KeyStatus::Rejected => (t.key_is_rejected().into(), false, notes),
                KeyStatus::Unchecked => (t.key_is_unchecked().into(), false, notes),
                KeyStatus::Unknown(error) => (t.key_is_unknown(error), false, notes),
            }
        }
    };
    view! {
        <div class="panel stack wide-form gateway">
            <h2>{t.paying_online()}</h2>
            <p class="verdict" class:good=is_well>{verdict}</p>
            {notes.into_iter().map(|note: String| view! { <p>{note}</p> }).collect_view()}
        </div>
    }
    .into_any()
}
