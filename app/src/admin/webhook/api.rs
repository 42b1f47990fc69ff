use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::id::ReceiverId;
use model::webhook::{Delivery, Receiver};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::staff, model::form::single_line, model::id::OperationId,
    model::staff::Permission,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct Webhook {
    #[serde(flatten)]
    pub receiver: Receiver,
    pub secret: String,
    pub deliveries: Vec<Delivery>,
}

#[server(endpoint = "admin/webhooks", input = GetUrl)]
pub async fn list_webhooks() -> Result<Vec<Webhook>, ApiError> {
    let (admin, mut webhooks) = (staff(Permission::Manage)?, Vec::new());
    for receiver in admin.store().receivers().await? {
        let deliveries = admin.store().recent_deliveries(&receiver.id).await?;
        webhooks.push(Webhook {
            secret: admin.shop.webhook_secret(&receiver.id),
            receiver,
            deliveries,
        });
    }
    Ok(webhooks)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Added {
    pub id: ReceiverId,
    pub secret: String,
}

#[server(endpoint = "admin/webhook")]
pub async fn add_webhook(#[server(flatten)] form: Form) -> Result<Added, ApiError> {
    let admin = staff(Permission::Manage)?;
    let (url, op) =
        (form.required("url", single_line(1000))?, form.optional("op", OperationId::parse)?);
    let id = ReceiverId::trusted(&admin.store().id_for("receiver", op.as_ref())[..12]);
    let add = async { Ok(admin.shop.add_receiver(&id, &url).await??) };
    Ok(Added { secret: admin.once("webhook", &form, add).await?, id })
}

#[server(endpoint = "admin/webhook/remove")]
pub async fn remove_webhook(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    Ok(staff(Permission::Manage)?
        .store()
        .remove_receiver(&form.required("id", ReceiverId::parse)?)
        .await?)
}

#[server(endpoint = "admin/webhook/resend")]
pub async fn resend_delivery(#[server(flatten)] form: Form) -> Result<(), ApiError> {
    let (admin, id) = (staff(Permission::Manage)?, form.required("id", ReceiverId::parse)?);
    Ok(admin.store().resend_delivery(&id, &form.required("delivery", single_line(200))?).await??)
}
