use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use testkit::eventually;

use crate::idle;

#[tokio::test]
async fn a_worker_that_panics_is_reported_and_runs_again() {
    let ((_test, shop), is_broken) = (idle().await, Arc::new(AtomicBool::new(true)));
    let seen = is_broken.clone();
    shop.repeat("juggling", 10, move |_| {
        let is_broken = seen.load(SeqCst);
        async move {
            assert!(!is_broken, "dropped it");
            Ok::<_, String>(())
        }
    });
    eventually("the panic shows", async || shop.panicking_worker() == Some("juggling")).await;
    is_broken.store(false, SeqCst);
    eventually("it works again", async || shop.panicking_worker().is_none()).await;
}
