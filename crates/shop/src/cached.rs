//! Reading through a cache, in a way that a student's X-ray can follow.

use std::hash::Hash;
use std::sync::Arc;

use moka::future::Cache;

use crate::Shop;
use crate::hot_cache::HotCache;

impl Shop {
    /// Of the callers who miss together, one reads and the others wait. A failure is not kept.
    pub(crate) async fn cached<K, V, E>(
        &self,
        what: &str,
        cache: &Cache<K, V>,
        key: K,
        read: impl Future<Output = Result<V, E>>,
    ) -> Result<V, Arc<E>>
    where
        K: Eq + Hash + Send + Sync + 'static,
        V: Clone + Send + Sync + 'static,
        E: Send + Sync + 'static,
    {
        let entry = cache.entry(key).or_try_insert_with(read).await?;
        if !entry.is_fresh() {
            self.store.note_cache(what);
        }
        Ok(entry.into_value())
    }

    /// A crowd shares one reading, but a student always makes their own.
    pub(crate) async fn shared<K, V, E>(
        &self,
        cache: &HotCache<K, V>,
        key: K,
        read: impl Future<Output = Result<V, E>>,
    ) -> Result<V, E>
    where
        K: Eq + Hash + Send + Sync + 'static,
        V: Clone + Send + Sync + 'static,
    {
        match self.store.student() {
            Some(_) => read.await,
            None => cache.get(key, read).await,
        }
    }
}
