//! Who is calling a server function, and what the function wants of the reply beyond its body.

use std::sync::{Arc, OnceLock};

use ::workshop::demo::Crowd;
use ::workshop::{Admission, Recording, Workshop};
use leptos::prelude::use_context;
use model::form::Form;
use model::id::{OperationId, ShopperId, StaffKeyId};
use model::language::Language;
use model::refusal::{Code, Refusal};
use model::staff::{Permission, Role, StaffKey};
use shop::Shop;
use shop::identity::Identity;
use store::Store;

use crate::error::ApiError;
use crate::preview::Preview;
use crate::typed::is_typed;

tokio::task_local! {
    static API_CALLER: Arc<Caller>;
}

pub struct Caller {
    pub shop: Shop,
    pub workshop: Option<Arc<Workshop>>,
    pub who: Identity,
    pub language: Language,
    /// The shop's address as the caller knows it, such as `https://shop.example`.
    pub origin: String,
    pub admin: Option<Admin>,
    /// A form posted by the browser itself, which gets a redirect instead of JSON.
    pub is_plain_form: bool,
    pub reply: ReplyOptions,
    /// In a workshop: what `shop` has sent to Redis for this request.
    pub recording: Option<Recording>,
    /// Keeps a workshop's reset waiting.
    pub admission: Option<Admission>,
    pub crowd: Option<Crowd>,
}

#[derive(Clone)]
pub enum Admin {
    Owner,
    Staff(StaffKey),
}

impl Admin {
    pub fn role(&self) -> Role {
        match self {
            Self::Owner => Role::Owner,
            Self::Staff(key) => Role::Staff(key.scope),
        }
    }

    pub fn key_id(&self) -> Option<&StaffKeyId> {
        match self {
            Self::Owner => None,
            Self::Staff(key) => Some(&key.id),
        }
    }
}

pub fn permit(admin: Option<&Admin>, permission: Permission) -> Result<(), Refusal> {
    match admin.ok_or(Code::SignInRequired)?.role().may(permission) {
        true => Ok(()),
        false => Err(Refusal::about("scope", Code::Forbidden)),
    }
}

#[derive(Default)]
pub struct ReplyOptions {
    /// Where a plain form goes after success, if not back to its own page.
    pub destination: OnceLock<String>,
    pub language: OnceLock<Language>,
    /// Who the caller is from now on, after signing in or out.
    pub identity: OnceLock<Identity>,
    /// Signs the browser in or out as the merchant.
    pub admin: OnceLock<Option<Admin>>,
    /// A page without one is private, and kept out of search engines.
    pub preview: OnceLock<Preview>,
}

impl Caller {
    pub fn store(&self) -> &Store {
        &self.shop.store
    }

    pub fn shopper(&self) -> &ShopperId {
        &self.who.shopper
    }

    pub fn is_owner(&self) -> bool {
        matches!(self.admin, Some(Admin::Owner))
    }

    pub fn permit(&self, permission: Permission) -> Result<(), Refusal> {
        permit(self.admin.as_ref(), permission)
    }

    /// The first line of everything that is only for workshops.
    pub fn workshop(&self) -> Result<&Workshop, Refusal> {
        self.workshop.as_deref().ok_or(Code::NotFound.into())
    }

    pub fn then_go_to(&self, path: impl Into<String>) {
        _ = self.reply.destination.set(path.into());
    }

    /// Says what the page that is being rendered shows to search engines and chats.
    pub fn describe_page(&self, preview: impl FnOnce() -> Preview) {
        if API_CALLER.try_with(|_| ()).is_err() {
            self.reply.preview.get_or_init(preview);
        }
    }

    /// Does what a page's form asks, unless it went through before with the same `op` and other values.
    pub async fn once<T>(
        &self,
        action: &str,
        form: &Form,
        work: impl Future<Output = Result<T, ApiError>>,
    ) -> Result<T, ApiError> {
        let Some(op) = form.optional("op", OperationId::parse)?.filter(|_| is_typed(form)) else {
            return work.await;
        };
        if let Some(first) = self.store().sent_form(self.shopper(), action, &op).await? {
            form.check_repeat_of(&first)?;
        }
        let done = work.await?;
        self.store().keep_sent_form(self.shopper(), action, &op, form).await?;
        Ok(done)
    }

    /// Counts the caller as here, unless they are a workshop's presenter.
    pub fn see(&self) {
        if !(self.is_owner() && self.workshop.is_some()) {
            self.shop.see(&self.who);
        }
    }

    /// Hands the request's commands to the X-ray.
    pub async fn finish(&self) {
        if let (Some(workshop), Some(recording)) = (&self.workshop, &self.recording) {
            workshop
                .file_recording(
                    &self.reply.identity.get().unwrap_or(&self.who).shopper,
                    recording,
                    crate::lesson::signs(),
                )
                .await;
        }
    }

    /// Runs an API call as this caller. A page gets its caller as Leptos context instead, since its
    /// resources run in tasks of their own.
    pub async fn scope<T>(self: Arc<Self>, call: impl Future<Output = T>) -> T {
        API_CALLER.scope(self, call).await
    }
}

pub(crate) fn caller() -> Arc<Caller> {
    // The task comes first: outside a render, context could be another request's.
    API_CALLER.try_with(Arc::clone).ok().or_else(use_context).expect("every request has a caller")
}

/// The first line of an admin function that a staff key may call.
pub(crate) fn staff(permission: Permission) -> Result<Arc<Caller>, Refusal> {
    let caller = caller();
    caller.permit(permission).map(|()| caller)
}

/// The first line of any other admin function.
pub(crate) fn owner() -> Result<Arc<Caller>, Refusal> {
    let caller = staff(Permission::Manage)?;
    if caller.is_owner() { Ok(caller) } else { Err(Refusal::about("scope", Code::Forbidden)) }
}
