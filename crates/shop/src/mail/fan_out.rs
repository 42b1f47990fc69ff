//! Jobs that queue a mail for each of many shoppers, which is too much for the script that asks for it.

use model::Millis;
use model::id::{SaleId, ShopperId};
use model::reminder::Reminder;
use model::sale::{Mode, Sale};
use store::StoreError;
use store::mail::Priority;

use crate::Shop;

const MINUTE_MS: Millis = 60_000;

/// A draw has to be entered before it opens, so its reminder comes earlier.
fn remind_at(sale: &Sale) -> Millis {
    sale.opens_at - if sale.mode == Mode::Draw { 60 } else { 15 } * MINUTE_MS
}

impl Shop {
    /// Gives how long until it is to look again, if it is.
    pub(crate) async fn queue_reminders(
        &self,
        reminder: &Reminder,
    ) -> Result<Option<Millis>, StoreError> {
        let store = &self.store;
        let waiting = async || {
            Ok::<Vec<ShopperId>, StoreError>(
                store.reminded(reminder).await?.into_iter().map(|(shopper, _)| shopper).collect(),
            )
        };
        let kind = format!("reminder:{reminder}");
        match reminder {
            Reminder::Sale(id) => match store.sale(id).await? {
                Ok(sale) if sale.now < remind_at(&sale) => {
                    return Ok(Some((remind_at(&sale) - sale.now).min(MINUTE_MS)));
                }
                Ok(sale) if sale.now < sale.opens_at => {
                    if !self.was_before_restore(remind_at(&sale)) {
                        store.enqueue_mail(Priority::Normal, &kind, &waiting().await?).await?;
                    }
                    return Ok(Some(sale.opens_at - sale.now));
                }
                _ => store.drop_reminder(Some(reminder), &waiting().await?).await?,
            },
            Reminder::Variant(id) => {
                match store.availability(id).await?.filter(|variant| variant.available > 0) {
                    Some(variant) if variant.is_hidden => {
                        return Ok((store.reminded_count(reminder).await? > 0).then_some(MINUTE_MS));
                    }
                    Some(_) => store.enqueue_mail(Priority::Bulk, &kind, &waiting().await?).await?,
                    None => {}
                }
            }
            Reminder::NewDrops => {}
        }
        Ok(None)
    }

    pub(crate) async fn queue_draw_results(&self, id: &SaleId) -> Result<(), StoreError> {
        let is_news =
            self.store.sale(id).await?.is_ok_and(|sale| !self.was_before_restore(sale.opens_at));
        if !is_news || !self.store.settings().policy.mail.mail_not_drawn {
            return Ok(());
        }
        let entrants = self.store.reachable_entrants(id).await?;
        self.store.enqueue_mail(Priority::Bulk, &format!("not_drawn:{id}"), &entrants).await
    }
}
