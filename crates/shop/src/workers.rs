//! What every server process does in the background. None is a leader: each job is safe to do twice.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use store::StoreError;
use store::events::Kind;

use crate::Shop;

/// A jump of the shop's clock this large is one that open pages should hear of at once.
const CLOCK_JUMP_MS: i64 = 2000;

impl Shop {
    pub(crate) fn start_workers(&self) {
        self.repeat("following events", 100, |shop| async move {
            let Err(error) = shop.follow_events().await;
            shop.sold_out.distrust();
            shop.search_index.distrust();
            Err(error)
        });
        // Kept from one sweep to the next, since anything else may be the first to read a jump.
        let swept_at = Arc::new(AtomicI64::new(self.store.now()));
        self.repeat("sweeping deadlines", 100, move |shop| {
            let swept_at = swept_at.clone();
            async move {
                report(shop.store.sweep().await?);
                let now = shop.store.now();
                if now - swept_at.swap(now, Relaxed) > CLOCK_JUMP_MS {
                    shop.hub.refresh_all();
                }
                Ok::<_, StoreError>(())
            }
        });
        self.repeat("cancelling unpaid orders", 1000, |shop| async move {
            shop.store.sweep_unpaid().await.map(report)
        });
        self.repeat("closing packets and prize pools", 500, |shop| async move {
            shop.store.sweep_credit().await.map(report)
        });
        self.start_jobs();
        self.start_upkeep();
        self.repeat(
            "checking the books",
            1000,
            |shop| async move { shop.check_books_in_turn().await },
        );
        self.repeat("reading Stripe's records", 30_000, |shop| async move {
            shop.read_stripes_records().await
        });
        self.repeat("updating the search index", 1000, |shop| async move {
            shop.catch_up_index().await
        });
        self.repeat("feeding the ledger", 200, |shop| async move { shop.feed_ledger().await });
        self.repeat("tending the ledger", 10_000, |shop| async move { shop.tend_ledger().await });
        self.repeat("counting views", 200, |shop| async move { shop.flush_views().await });
        self.repeat("pooling limits", 200, |shop| async move { shop.pool_new_visitors().await });
        self.repeat("reading settings", 1000, |shop| async move {
            shop.new_visitors.forget_ended();
            shop.refused_claims.forget_ended();
            shop.wrong_tokens.forget_ended();
            shop.changes.forget_ended();
            shop.sold_out.forget_idle();
            shop.store.reload_settings().await?;
            // One server with a mail server is enough, whichever started last.
            if shop.smtp().is_some() { shop.store.set_has_smtp(true).await } else { Ok(()) }
        });
    }

    /// An audit reads every order, so it waits until a server has been up for a while.
    async fn check_books_in_turn(&self) -> Result<(), StoreError> {
        tokio::time::sleep(Duration::from_secs(600)).await;
        if self.store.take_turn_to_audit().await? { self.check_books().await } else { Ok(()) }
    }

    /// Tells the merchant if the books do not balance.
    pub async fn check_books(&self) -> Result<(), StoreError> {
        if self.store.audit().await?.ok {
            Ok(())
        } else {
            self.store.alert_of_unbalanced_books().await
        }
    }

    /// The process's one reader of the event stream, however many people are watching.
    async fn follow_events(&self) -> Result<Infallible, StoreError> {
        let mut reader = self.store.follow_events().await?;
        // Whatever happened before this point was missed.
        self.refresh();
        loop {
            let asked_at = Instant::now();
            let batch = reader.next().await?;
            self.sold_out.hear(&batch.events);
            self.hub.hear(&batch.events);
            if batch.caught_up {
                self.sold_out.trust_from(asked_at);
            }
            if batch.events.iter().any(|event| event.kind == Kind::CatalogChanged) {
                self.catalog.forget();
            }
            if batch.events.iter().any(|event| event.kind == Kind::SettingsChanged) {
                self.store.reload_settings().await?;
            }
        }
    }
}

fn report(failures: Vec<String>) {
    failures.iter().for_each(|failure| tracing::error!("cannot sweep {failure}"));
}
