//! Proving that an address is a shopper's, and asking for a password reset.

use model::id::ShopperId;
use model::mail::{MailMode, Notification};
use model::refusal::{Code, Refusal};
use store::email::CodeRequest;
use store::{Outcome, granted, limit};

use crate::Shop;
use crate::identity::{Identity, is_signature, seal, signature};
use store::network::network_of;

impl Shop {
    pub async fn send_code(&self, who: &Identity, request: &CodeRequest) -> Outcome<()> {
        granted!(self.needs_mail());
        self.store.ask_for_code(&who.shopper, &network_of(who.address).to_string(), request).await
    }

    pub async fn send_reset(&self, who: &Identity, address: &str) -> Outcome<()> {
        granted!(self.needs_mail());
        self.store.ask_for_reset(&who.shopper, &network_of(who.address).to_string(), address).await
    }

    pub fn needs_mail(&self) -> Result<(), Refusal> {
        if self.store.mail_mode() == MailMode::Off {
            Err(Refusal::about("mail", Code::Forbidden))
        } else {
            Ok(())
        }
    }

    pub async fn verify_by_code(&self, shopper: &ShopperId, code: &str) -> Outcome<CodeRequest> {
        granted!(self.store.admit(&[(limit::EMAIL_CHANGES, shopper.as_str())]).await?);
        let request = granted!(self.store.code_request(shopper).await?.ok_or_else(spent));
        let is_right = self.code_of(&request) == code;
        self.verify(shopper, request, is_right).await
    }

    /// The link works in any browser, and verifies the address for whoever asked.
    pub async fn verify_by_link(&self, token: &str) -> Outcome<CodeRequest> {
        let (shopper, request) = granted!(self.request_in_link(token).await?);
        self.verify(&shopper, request, true).await
    }

    pub async fn request_in_link(&self, token: &str) -> Outcome<(ShopperId, CodeRequest)> {
        let (shopper, offered) = token.split_once('.').unwrap_or_default();
        let shopper = granted!(ShopperId::parse(shopper).map_err(|_| spent()));
        let request = self.store.code_request(&shopper).await?;
        let request =
            request.filter(|request| is_signature(&self.store, "link", &request.nonce, offered));
        Ok(request.map(|request| (shopper, request)).ok_or_else(spent))
    }

    async fn verify(
        &self,
        shopper: &ShopperId,
        request: CodeRequest,
        is_right: bool,
    ) -> Outcome<CodeRequest> {
        granted!(self.store.verify_email(shopper, &request, is_right).await?);
        for reminder in &request.reminders {
            // A sale may have opened meanwhile. The address is theirs all the same.
            _ = self.store.add_reminder(shopper, reminder).await?;
        }
        Ok(Ok(request))
    }

    pub(crate) fn code_notification(
        &self,
        shopper: &ShopperId,
        request: &CodeRequest,
    ) -> Notification {
        let token = format!("{shopper}.{}", signature(&self.store, "link", &request.nonce));
        Notification::Code { code: self.code_of(request), token }
    }

    fn code_of(&self, request: &CodeRequest) -> String {
        let bytes = seal(&self.store, "code", &request.nonce);
        format!(
            "{:06}",
            bytes.iter().fold(0, |code, byte| (code * 256 + u32::from(*byte)) % 1_000_000)
        )
    }
}

fn spent() -> Refusal {
    Refusal::about("email_code", Code::Forbidden)
}
