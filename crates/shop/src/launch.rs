//! The checklist for going live, which is read off the shop as it stands.

use model::content::LEGAL;
use model::launch::{Check, Step};
use model::settings::Handover;
use store::StoreError;
use store::settings::Demo;

use crate::Shop;
use crate::transfer::backup::REHEARSED;

impl Shop {
    pub fn has_rehearsed(&self) -> bool {
        self.store.settings().has_rehearsed
            || self.host.folder.as_ref().is_some_and(|folder| folder.join(REHEARSED).exists())
    }

    pub async fn checklist(&self) -> Result<Vec<Check>, StoreError> {
        let (settings, host) = (self.store.settings(), &self.host);
        let (policy, tariff) = (&settings.policy, &settings.policy.tariff);
        let has_page = |slug: &&str| settings.pages.iter().any(|page| page.slug.as_str() == *slug);
        let has_instructions =
            !(policy.payment.text.is_empty() && policy.payment.picture.is_empty());
        let checks = [
            (Step::Products, settings.demo == Demo::No && self.store.products(1).await?.total > 0),
            (
                Step::Delivery,
                policy.handover == Handover::Collection
                    || !tariff.zones.is_empty()
                    || tariff.delivery_fee > 0,
            ),
            (Step::Payment, self.stripe.is_some() || has_instructions),
            (Step::Mail, settings.has_smtp),
            (Step::LegalPages, LEGAL.iter().all(has_page)),
            (Step::PublicAddress, host.public_url.is_some()),
            (Step::Backup, settings.backed_up_at.is_some()),
            (Step::Rehearsal, self.has_rehearsed()),
        ];
        Ok(checks.map(|(step, done)| Check { step, done }).into())
    }
}
