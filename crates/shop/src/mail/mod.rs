//! Sends the mail that the till has queued, or in a demo keeps it.

mod fan_out;
mod prepare;

use ::mail::{Mail, Smtp};
use model::id::OperationId;
use model::language::Language;
use model::mail::{KeptMail, MailJob, MailMode, Message, Notification};
use store::job::Lease;
use store::{Store, StoreError, random_token};

use self::prepare::Outgoing;
use crate::{Error, Shop};

const MAX_ERROR_CHARS: usize = 300;

pub struct Mailer {
    pub smtp: Option<Smtp>,
    /// The shop's address, for links.
    pub origin: String,
    /// The words are the pages', which this crate does not know.
    pub compose: fn(&Setting, &Notification) -> Message,
}

/// What a message is written with, beyond its own facts.
pub struct Setting<'a> {
    pub store: &'a Store,
    pub language: Language,
    /// Empty for mail that is kept, whose links stay on whichever address its reader is at.
    pub origin: &'a str,
    pub unsubscribe: Option<&'a str>,
}

impl Shop {
    pub fn smtp(&self) -> Option<&Smtp> {
        self.mailer.as_ref()?.smtp.as_ref()
    }

    pub fn mail_origin(&self) -> Option<&str> {
        self.mailer.as_ref().map(|mailer| &*mailer.origin)
    }

    pub(crate) fn handles_mail(&self) -> bool {
        self.smtp().is_some() || (self.mailer.is_some() && self.store.mail_mode() == MailMode::Kept)
    }

    /// Where the merchant's own mail goes.
    pub fn merchant_address(&self) -> String {
        let chosen = self.store.settings().policy.mail.merchant_email.clone();
        if chosen.is_empty() {
            self.smtp().map_or("", Smtp::from_address).to_owned()
        } else {
            chosen
        }
    }

    /// At once and not as a job, so that the merchant sees the mail server's own answer.
    pub async fn send_test_mail(&self, to: String, language: Language) -> Result<(), Error> {
        let outgoing = Outgoing { to, language, ..self.to_merchant(Notification::Test) };
        self.hand_over(&random_token(), &outgoing).await
    }

    pub(crate) async fn send_mail(&self, lease: &Lease) -> Result<(), Error> {
        let job = MailJob::parse(&lease.job).ok_or(Error::UnknownJob)?;
        let Some(outgoing) = self.prepare(&job).await? else { return Ok(()) };
        let failure = if lease.is_too_old() {
            Some(lease.last_error.clone().unwrap_or_else(|| "it waited for three days".into()))
        } else if lease.last_error.is_none() && self.would_pester(&outgoing).await? {
            Some("this address has had too many mails about unpaid orders today".into())
        } else {
            match self.hand_over(&lease.job, &outgoing).await {
                Err(Error::Mail(::mail::Error::Permanent(error))) => Some(error),
                sent => sent.map(|()| None)?,
            }
        };
        let failure = failure.map(|error| String::from_iter(error.chars().take(MAX_ERROR_CHARS)));
        // Trying again would send it again, which is worse than a gap in a history.
        if let Err(error) = self.note(&job, &outgoing, failure.as_deref()).await {
            tracing::warn!("the fate of mail {}: {error}", lease.job);
        }
        Ok(())
    }

    async fn hand_over(&self, job: &str, outgoing: &Outgoing) -> Result<(), Error> {
        let (store, mailer) = (&*self.store, self.mailer.as_ref().ok_or(Error::NoSmtp)?);
        let Outgoing { to, language, notification, reader, occasion } = outgoing;
        let is_kept = store.mail_mode() == MailMode::Kept;
        let origin = if is_kept { "" } else { &mailer.origin };
        let is_reminder =
            matches!(notification, Notification::SaleOpens(_) | Notification::BackInStock(_));
        let unsubscribe =
            is_reminder.then(|| format!("{origin}/unsubscribe/{}", store.mailbox_id(to)));
        let unsubscribe = unsubscribe.as_deref();
        let message = (mailer.compose)(
            &Setting { store, language: *language, origin, unsubscribe },
            notification,
        );
        if is_kept {
            return Ok(store
                .keep_mail(reader.as_ref(), &KeptMail { at: store.now(), to: to.clone(), message })
                .await?);
        }
        let id = store.id_for("mail", Some(&OperationId::trusted(format!("{job}:{occasion}"))));
        Ok(self
            .smtp()
            .ok_or(Error::NoSmtp)?
            .send(&Mail { id: &id, to, message: &message, unsubscribe })
            .await?)
    }

    /// Anyone can give anyone's address at checkout, and an order that is never paid costs them nothing.
    async fn would_pester(
        &self,
        Outgoing { to, notification, .. }: &Outgoing,
    ) -> Result<bool, StoreError> {
        let Notification::Order(order, _) = notification else { return Ok(false) };
        if order.paid_with().is_some() {
            return Ok(false);
        }
        Ok(self
            .store
            .admit(&[(store::limit::UNPAID_ORDER_MAILS, &self.store.mailbox_id(to))])
            .await?
            .is_err())
    }

    async fn note(
        &self,
        job: &MailJob,
        outgoing: &Outgoing,
        failure: Option<&str>,
    ) -> Result<(), StoreError> {
        match (job, &outgoing.notification) {
            (_, Notification::Order(order, entry)) => {
                self.store.record_mail(&order.id, entry.what, failure).await
            }
            (MailJob::Won(order), _) => {
                self.store.record_mail(order, model::history::Change::Held, failure).await
            }
            (MailJob::Reminder(reminder, shopper), _) => {
                self.store.drop_reminder(Some(reminder), std::slice::from_ref(shopper)).await
            }
            _ => {
                failure.inspect(|error| tracing::warn!("a mail was refused: {error}"));
                Ok(())
            }
        }
    }
}
