//! A cache for what a crowd is asking for, and only for that.
//!
//! The first few callers in each half second read for themselves, so in a quiet shop nobody sees
//! anything stale. All the others share one reading.

use std::hash::Hash;
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use moka::future::Cache;
use tokio::sync::OnceCell;

const KEPT: Duration = Duration::from_millis(500);
const READ_FOR_THEMSELVES: u32 = 8;
const MAX_KEYS: u64 = 2000;

/// How many have asked, and the shared reading, unless it failed.
type Slot<V> = (AtomicU32, OnceCell<Option<V>>);

pub struct HotCache<K, V>(Cache<K, Arc<Slot<V>>>);

impl<K: Eq + Hash + Send + Sync + 'static, V: Clone + Send + Sync + 'static> HotCache<K, V> {
    /// If the shared reading fails, those who waited for it all try for themselves, at once.
    pub async fn get<E>(&self, key: K, read: impl Future<Output = Result<V, E>>) -> Result<V, E> {
        let slot = self.0.get_with(key, async { Arc::default() }).await;
        let (mut read, mut failure) = (pin!(read), None);
        if slot.0.fetch_add(1, Relaxed) >= READ_FOR_THEMSELVES {
            let share = async { read.as_mut().await.map_err(|error| failure = Some(error)).ok() };
            if let Some(shared) = slot.1.get_or_init(|| share).await {
                return Ok(shared.clone());
            }
        }
        match failure {
            Some(error) => Err(error),
            None => read.await,
        }
    }
}

impl<K: Eq + Hash + Send + Sync + 'static, V: Send + Sync + 'static> Default for HotCache<K, V> {
    fn default() -> Self {
        Self(Cache::builder().max_capacity(MAX_KEYS).time_to_live(KEPT).build())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_few_callers_read_for_themselves_and_a_crowd_shares_one_reading() {
        let (cache, readings) = (HotCache::default(), AtomicU32::new(0));
        let read = async || Ok::<_, ()>(readings.fetch_add(1, Relaxed));
        let seen =
            futures::future::try_join_all((0..20).map(|_| cache.get("key", read()))).await.unwrap();
        assert_eq!(seen[..9], Vec::from_iter(0..9));
        assert_eq!(seen[9..], [8; 11]);
        tokio::time::sleep(KEPT).await;
        assert_eq!(cache.get("key", read()).await, Ok(9));
    }

    #[tokio::test]
    async fn after_a_failure_nobody_waits_for_anybody_else() {
        let (cache, others) = (HotCache::<_, ()>::default(), tokio::sync::Barrier::new(11));
        let readings = AtomicU32::new(0);
        let read = async || {
            if readings.fetch_add(1, Relaxed) > READ_FOR_THEMSELVES {
                others.wait().await;
            }
            Err(())
        };
        let crowd = futures::future::join_all((0..20).map(|_| cache.get("key", read())));
        assert_eq!(tokio::time::timeout(60 * KEPT, crowd).await.unwrap(), [Err(()); 20]);
    }
}
