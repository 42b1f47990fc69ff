//! Verified addresses. Codes and links are worked out from the shop's secret, so none is stored.

use model::Millis;
use model::email::{CODE_MINUTES, MAX_GUESSES, VerifiedEmail, mailbox};
use model::id::ShopperId;
use model::language::Language;
use model::mail::MailMode;
use model::reminder::Reminder;
use serde::{Deserialize, Serialize};

use crate::limit::{self, Limit};
use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError, random_token};

static ASK: Script = script!("ask.lua");
static VERIFY: Script = script!("verify.lua");
static REMOVE: Script = script!("remove.lua");
static FORGOT: Script = script!("forgot.lua");

#[derive(Serialize, Deserialize)]
pub(crate) struct StoredEmail {
    #[serde(flatten)]
    email: VerifiedEmail,
    mailbox: String,
    /// Its code was only shown on a page, so it counts for nothing once mail is really sent.
    is_pretend: bool,
}

/// An address that is being verified.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CodeRequest {
    pub address: String,
    pub language: Language,
    /// What they are signed up for once it is verified.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reminders: Vec<Reminder>,
    /// What its code and its link are worked out from.
    pub nonce: String,
    asked_at: Millis,
}

impl CodeRequest {
    pub fn new(address: String, language: Language, reminders: Vec<Reminder>) -> Self {
        Self { address, language, reminders, nonce: random_token(), asked_at: 0 }
    }
}

impl Store {
    /// Names a mailbox in keys and in links without giving its address away.
    pub fn mailbox_id(&self, address: &str) -> String {
        self.keyed_hash("mailbox", mailbox(address))
    }

    pub async fn ask_for_code(
        &self,
        shopper: &ShopperId,
        network: &str,
        request: &CodeRequest,
    ) -> Outcome<()> {
        let limits = self.limits_on_asking(shopper, network, &request.address);
        let args = (shopper.as_str(), json(request), limits, CODE_MINUTES * 60_000, MAX_GUESSES);
        self.till(&ASK, args).outcome().await
    }

    pub async fn ask_for_reset(
        &self,
        shopper: &ShopperId,
        network: &str,
        address: &str,
    ) -> Outcome<()> {
        let limits = self.limits_on_asking(shopper, network, address);
        self.till(&FORGOT, (self.mailbox_id(address), random_token(), limits)).outcome().await
    }

    fn limits_on_asking(&self, shopper: &ShopperId, network: &str, address: &str) -> String {
        let mailbox = self.mailbox_id(address);
        let limits: [(Limit, &str); _] = [
            (limit::MAILS_ASKED, shopper.as_str()),
            (limit::MAILS_ASKED_FROM_ADDRESS, network),
            (limit::MAILS_TO_MAILBOX, &mailbox),
            (limit::MAILS_TO_MAILBOX_FROM_ADDRESS, &format!("{mailbox}:{network}")),
        ];
        self.limits(&limits)
    }

    pub async fn code_request(
        &self,
        shopper: &ShopperId,
    ) -> Result<Option<CodeRequest>, StoreError> {
        let field = (self.keys.till.email_code(shopper), "request");
        let stored: Option<String> = self.connection.send(redis::cmd("HGET").arg(field)).await?;
        let request = stored.as_deref().map(serde_json::from_str::<CodeRequest>).transpose()?;
        Ok(request.filter(|request| self.now() < request.asked_at + CODE_MINUTES * 60_000))
    }

    /// `is_right` says whether the shopper's guess was. The till decides whether they had one left.
    pub async fn verify_email(
        &self,
        shopper: &ShopperId,
        request: &CodeRequest,
        is_right: bool,
    ) -> Outcome<()> {
        let stored = StoredEmail {
            email: VerifiedEmail {
                address: request.address.clone(),
                language: request.language,
                resets_password: shopper.is_account(),
            },
            mailbox: self.mailbox_id(&request.address),
            is_pretend: self.mail_mode() == MailMode::Kept,
        };
        let nonce = if is_right { &request.nonce } else { "" };
        self.till(&VERIFY, (shopper.as_str(), nonce, MAX_GUESSES, json(&stored))).outcome().await
    }

    pub async fn email(&self, shopper: &ShopperId) -> Result<Option<VerifiedEmail>, StoreError> {
        Ok(self.emails(std::slice::from_ref(shopper)).await?.pop().map(|(_, email)| email))
    }

    /// Of those who have one.
    pub async fn emails(
        &self,
        shoppers: &[ShopperId],
    ) -> Result<Vec<(ShopperId, VerifiedEmail)>, StoreError> {
        let mut found = Vec::new();
        for some in shoppers.chunks(500) {
            let fields =
                (self.keys.till.emails(), Vec::from_iter(some.iter().map(ShopperId::as_str)));
            let stored: Vec<Option<String>> =
                self.connection.send(redis::cmd("HMGET").arg(fields)).await?;
            for (shopper, json) in some.iter().zip(stored) {
                let stored =
                    json.as_deref().map(serde_json::from_str::<StoredEmail>).transpose()?;
                found.extend(
                    stored
                        .filter(|stored| self.trusts(stored))
                        .map(|stored| (shopper.clone(), stored.email)),
                );
            }
        }
        Ok(found)
    }

    pub(crate) fn trusts(&self, stored: &StoredEmail) -> bool {
        !stored.is_pretend || self.mail_mode() == MailMode::Kept
    }

    pub async fn remove_email(&self, shopper: &ShopperId) -> Result<(), StoreError> {
        self.till(&REMOVE, shopper.as_str()).value().await
    }
}
