//! Looks up what a queued mail is about. One that is no longer true, or too late to help, is dropped.

use model::Millis;
use model::history::Change;
use model::id::{OrderId, SaleId, ShopperId};
use model::language::Language;
use model::lifecycle::State;
use model::mail::{MailJob, Notification};
use model::order::StoredOrder;
use model::reminder::Reminder;
use store::StoreError;

use crate::Shop;
use crate::identity::signature;

pub(super) struct Outgoing {
    pub to: String,
    pub language: Language,
    pub notification: Notification,
    /// Who may read it where mail is kept. `None` is the merchant.
    pub reader: Option<ShopperId>,
    /// Tells apart mails whose jobs have one name, in their Message-ID.
    pub occasion: Millis,
}

type Prepared = Result<Option<Outgoing>, StoreError>;

impl Shop {
    pub(super) async fn prepare(&self, job: &MailJob) -> Prepared {
        let store = &self.store;
        match job {
            MailJob::Order(id, place) => self.about_order(id, *place).await,
            MailJob::Won(id) => match store.stored_order(id).await? {
                Some(StoredOrder { order, shopper, .. }) if order.state == State::Held => {
                    self.to_shopper(&shopper, Notification::Won(order.into(), self.pass_to(id)))
                        .await
                }
                _ => Ok(None),
            },
            MailJob::NotDrawn(sale, shopper) => self.not_drawn(sale, shopper).await,
            MailJob::Reminder(reminder, shopper) => self.reminder(reminder, shopper).await,
            MailJob::Code(shopper) => {
                Ok(store.code_request(shopper).await?.map(|request| Outgoing {
                    notification: self.code_notification(shopper, &request),
                    to: request.address,
                    language: request.language,
                    reader: Some(shopper.clone()),
                    occasion: 0,
                }))
            }
            MailJob::Reset(account, nonce) => self.reset(account, nonce).await,
            MailJob::Digest(first) => {
                let (count, orders) = store.digest(first).await?;
                Ok((count > 0).then(|| self.to_merchant(Notification::NewOrders(count, orders))))
            }
            MailJob::SaleResult(id) => {
                let sale = store
                    .sale(id)
                    .await?
                    .ok()
                    .filter(|sale| !self.was_before_restore(sale.closes_at));
                Ok(sale.map(|sale| self.to_merchant(Notification::SaleResult(sale.into()))))
            }
            MailJob::Alert(id) => {
                let alert = store.alert(id).await?;
                Ok(alert.map(|alert| Outgoing {
                    occasion: alert.at,
                    ..self.to_merchant(Notification::Alert(alert))
                }))
            }
        }
    }

    pub(super) fn was_before_restore(&self, moment: Millis) -> bool {
        Some(moment) < self.store.settings().restored_at
    }

    pub(super) fn to_merchant(&self, notification: Notification) -> Outgoing {
        let language = self.store.settings().policy.mail.merchant_language;
        Outgoing { to: self.merchant_address(), language, notification, reader: None, occasion: 0 }
    }

    /// At their verified address, if they still have one.
    async fn to_shopper(&self, shopper: &ShopperId, notification: Notification) -> Prepared {
        let (email, reader) = (self.store.email(shopper).await?, Some(shopper.clone()));
        Ok(email.map(|email| Outgoing {
            to: email.address,
            language: email.language,
            notification,
            reader,
            occasion: 0,
        }))
    }

    async fn about_order(&self, id: &OrderId, place: usize) -> Prepared {
        let Some(StoredOrder { order, shopper, language, history, .. }) =
            self.store.stored_order(id).await?
        else {
            return Ok(None);
        };
        let is_true = |what| match what {
            Change::Placed => order.state.is_sold(),
            Change::Paid => order.paid_at.is_some(),
            _ => true,
        };
        let Some(entry) = history.into_iter().nth(place - 1).filter(|entry| is_true(entry.what))
        else {
            return Ok(None);
        };
        let given = match entry.what {
            Change::Withdrawn => order.withdrawal.as_ref().map(|notice| notice.email.clone()),
            _ => order.details.as_ref().map(|details| details.email.clone()),
        };
        let given = given.filter(|address| !address.is_empty());
        let verified = self.store.email(&shopper).await?.map(|email| email.address);
        Ok(given.or(verified).map(|to| Outgoing {
            to,
            language: language.unwrap_or_default(),
            reader: Some(shopper),
            occasion: entry.at,
            notification: Notification::Order(order.into(), entry),
        }))
    }

    async fn not_drawn(&self, id: &SaleId, shopper: &ShopperId) -> Prepared {
        let me = self.store.me(shopper).await?;
        let has_won =
            me.participation_in(id).is_none_or(|participation| participation.order.is_some());
        match self.store.sale(id).await? {
            Ok(sale) if !has_won && self.store.settings().policy.mail.mail_not_drawn => {
                self.to_shopper(shopper, Notification::NotDrawn(sale.into())).await
            }
            _ => Ok(None),
        }
    }

    /// Whoever is too late for a restock stays on the list for the next.
    async fn reminder(&self, reminder: &Reminder, shopper: &ShopperId) -> Prepared {
        let store = &self.store;
        let notification = match reminder {
            Reminder::Sale(id) => {
                let sale = store
                    .sale(id)
                    .await?
                    .ok()
                    .filter(|sale| sale.now < sale.opens_at && !sale.is_withdrawn());
                sale.map(|sale| Notification::SaleOpens(sale.into()))
            }
            Reminder::Variant(id) => {
                let variant = store
                    .availability(id)
                    .await?
                    .filter(|variant| variant.available > 0 && !variant.is_hidden);
                variant.map(|variant| Notification::BackInStock(variant.label))
            }
            Reminder::NewDrops => None,
        };
        let Some((notification, occasion)) =
            notification.zip(store.reminded_since(reminder, shopper).await?)
        else {
            return Ok(None);
        };
        Ok(self
            .to_shopper(shopper, notification)
            .await?
            .map(|outgoing| Outgoing { occasion, ..outgoing }))
    }

    async fn reset(&self, account: &ShopperId, nonce: &str) -> Prepared {
        let may_reset = self.store.email(account).await?.is_some_and(|email| email.resets_password);
        let Some(record) = self.store.account(account).await?.filter(|_| may_reset) else {
            return Ok(None);
        };
        let secret = signature(&self.store, "reset", &format!("{nonce}:{}", record.password_hash));
        let token = self.store.allow_reset_by(&record, &secret).await?;
        self.to_shopper(account, Notification::Reset { account: record.account.name, token }).await
    }
}
