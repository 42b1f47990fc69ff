use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::mail::{KeptMail, MailMode};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::{Caller, staff},
    model::id::{Handle, SaleId},
    model::reminder::Reminder,
    model::sale::Mode,
    model::staff::Permission,
};

use crate::error::ApiError;

#[derive(Clone, Serialize, Deserialize)]
pub struct MailStatus {
    pub mode: MailMode,
    pub from: String,
    /// Where the merchant's own mail goes.
    pub merchant: String,
    /// Where links in mail lead.
    pub origin: String,
}

#[cfg(feature = "ssr")]
impl MailStatus {
    pub fn of(admin: &Caller) -> Self {
        let shop = &admin.shop;
        Self {
            mode: shop.store.mail_mode(),
            from: shop.smtp().map_or("", |smtp| smtp.from_address()).to_owned(),
            merchant: shop.merchant_address(),
            origin: shop.mail_origin().unwrap_or_default().to_owned(),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct MailPage {
    pub status: MailStatus,
    pub shown: Form,
    pub subscribers: usize,
    pub kept: Vec<KeptMail>,
}

#[server(endpoint = "admin/page/mail", input = GetUrl)]
pub async fn load_mail() -> Result<MailPage, ApiError> {
    let admin = staff(Permission::View)?;
    let store = admin.store();
    let (subscribers, kept) =
        tokio::try_join!(store.reminded_count(&Reminder::NewDrops), store.kept_mail(None))?;
    Ok(MailPage {
        status: MailStatus::of(&admin),
        shown: crate::admin::settings::shown(store),
        subscribers,
        kept,
    })
}

#[derive(Clone, Serialize, Deserialize)]
pub struct TestResult {
    pub sent: bool,
    /// The mail server's own, if it was not.
    pub error: Option<String>,
}

#[server(endpoint = "admin/mail/test")]
pub async fn send_test_mail(#[server(flatten)] form: Form) -> Result<TestResult, ApiError> {
    let admin = staff(Permission::Manage)?;
    admin.shop.needs_mail()?;
    let to = form
        .optional("email", model::details::email)?
        .unwrap_or_else(|| admin.shop.merchant_address());
    let error =
        admin.shop.send_test_mail(to, admin.language).await.err().map(|error| error.to_string());
    Ok(TestResult { sent: error.is_none(), error })
}

/// How many mails a sale or a product has waiting for it.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Waiting {
    pub reminders: usize,
    /// For a draw that is not made yet: its entrants who have an address.
    pub entrants: Option<usize>,
    pub mail_not_drawn: bool,
}

#[server(endpoint = "admin/reminders", input = GetUrl)]
pub async fn count_waiting(#[server(flatten)] form: Form) -> Result<Waiting, ApiError> {
    let admin = staff(Permission::View)?;
    let store = admin.store();
    let mut waiting = Waiting {
        mail_not_drawn: store.settings().policy.mail.mail_not_drawn,
        ..Waiting::default()
    };
    let Some(id) = form.optional("sale", SaleId::parse)? else {
        for variant in store.any_product(&form.required("handle", Handle::parse)?).await??.variants
        {
            waiting.reminders += store.reminded_count(&Reminder::Variant(variant.id)).await?;
        }
        return Ok(waiting);
    };
    let sale = store.sale(&id).await??;
    if sale.mode == Mode::Draw && sale.awaits_draw {
        waiting.entrants = Some(store.reachable_entrants(&id).await?.len());
    }
    Ok(Waiting { reminders: store.reminded_count(&Reminder::Sale(id)).await?, ..waiting })
}
