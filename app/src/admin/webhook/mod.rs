//! The programs that are told of orders, and how telling them went.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::webhook::{Delivery, DeliveryStatus, Receiver};

use self::api::{
    AddWebhook, RemoveWebhook, ResendDelivery, Webhook, add_webhook, list_webhooks, remove_webhook,
    resend_delivery,
};
use super::frame::{admin_page, settings_sections};
use super::parts::{Table, cells};
use crate::context::{shell, words};
use crate::ui::{ActionForm, Confirm, Field, Heading, Once};

pub fn page() -> AnyView {
    admin_page(
        &[],
        |_| list_webhooks(),
        |webhooks| {
            let (shell, t) = (shell(), words());
            view! {
                <Heading title=t.webhooks()>{settings_sections("webhooks")}</Heading>
                {webhooks.into_iter().map(panel).collect_view()}
                <ActionForm action=AddWebhook::PATH send=add_webhook then=move |_| shell.reload() class="panel stack wide-form">
                    <Field name="url" label=t.receivers_address() hint=t.what_webhooks_are() required=true />
                    <Once />
                    <button>{t.add_a_receiver()}</button>
                </ActionForm>
            }
            .into_any()
        },
    )
}

fn panel(Webhook { receiver: Receiver { id, url, .. }, secret, deliveries }: Webhook) -> AnyView {
    let (shell, t, id) = (shell(), words(), StoredValue::new(id.to_string()));
    let row = |Delivery { id: delivery, kind, order, number, status, answer, tries, .. }| {
        let again = view! {
            <ActionForm action=ResendDelivery::PATH send=resend_delivery then=move |()| _ = (shell.reload(), shell.announce(t.is_sent_again())) class="">
                <input type="hidden" name="id" value=id.get_value() />
                <button class="quiet" name="delivery" value=delivery>{t.send_again()}</button>
            </ActionForm>
        };
        let is_good = status == DeliveryStatus::Delivered;
        cells![
            view! { <a class="title" href=format!("/admin/order?id={order}")>{t.order_number(number)}</a> },
            view! { <code>{kind}</code> },
            view! { <span class="tag" class:good=is_good>{t.delivery_status(status)}</span> " " {answer} },
            again,
            tries,
        ]
    };
    let headings = vec![t.order(), t.event(), t.status(), t.send_again(), t.tries()];
    let rows = deliveries.into_iter().map(row).collect();
    view! {
        <div class="panel stack receiver">
            <h2>{url}</h2>
            <details class="confirm"><summary>{t.signing_secret()}</summary> <p class="hash"><code>{secret}</code></p></details>
            <Table label=t.recent_deliveries() numeric=1 headings rows />
            <ActionForm action=RemoveWebhook::PATH send=remove_webhook then=move |()| shell.reload()>
                <Confirm text=t.remove_the_receiver() warning=t.what_waits_is_dropped()>
                    <button class="secondary" name="id" value=id.get_value()>{t.yes_remove_it()}</button>
                </Confirm>
            </ActionForm>
        </div>
    }
    .into_any()
}
