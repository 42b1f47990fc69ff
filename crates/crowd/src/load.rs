use std::cell::{Cell, RefCell};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures::future::try_join_all;
use hdrhistogram::Histogram;

use crate::Client;

/// A bounded run of requests, a fixed number at a time.
#[derive(Clone, Copy)]
pub struct Load {
    pub connections: usize,
    pub max_requests: usize,
    pub longest: Duration,
}

pub struct Measured {
    pub requests: u64,
    pub per_second: f64,
    pub median: Duration,
    pub p99: Duration,
}

impl Load {
    /// `request` makes one request and checks its reply. Its first error ends the run.
    pub async fn run(
        self,
        address: SocketAddr,
        request: impl AsyncFn(&mut Client) -> Result<()>,
    ) -> Result<Measured> {
        let (left, micros) =
            (Cell::new(self.max_requests), RefCell::new(Histogram::<u64>::new(3)?));
        let began = Instant::now();
        let one_connection = async |mut client: Client| {
            while left.get() > 0 && began.elapsed() < self.longest {
                left.set(left.get() - 1);
                let sent = Instant::now();
                request(&mut client).await?;
                micros.borrow_mut().record(sent.elapsed().as_micros() as u64)?;
            }
            anyhow::Ok(())
        };
        try_join_all((0..self.connections).map(|_| one_connection(Client::new(address)))).await?;

        let micros = micros.into_inner();
        let quantile = |share| Duration::from_micros(micros.value_at_quantile(share));
        Ok(Measured {
            requests: micros.len(),
            per_second: micros.len() as f64 / began.elapsed().as_secs_f64(),
            median: quantile(0.5),
            p99: quantile(0.99),
        })
    }
}
