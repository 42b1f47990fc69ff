use model::report::LedgerStatus;
use store::StoreError;

/// What can go wrong in work that needs more than Redis.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("the ledger: {0}")]
    Ledger(#[from] ledger::Error),
    #[error(
        "this shop feeds another ledger, so there are no reports here: name that one with \
         --ledger, or if it is lost run `stampede adopt-ledger`"
    )]
    ForeignLedger,
    #[error(transparent)]
    Stripe(#[from] stripe::Error),
    #[error("this server has no --stripe-key")]
    NoStripe,
    #[error("the shop was restored, and has yet to catch up with Stripe's records")]
    BehindStripe,
    #[error("the buyer's bank has yet to say whether the payment went through")]
    PaymentProcessing,
    #[error("this Stampede does not know the job")]
    UnknownJob,
    #[error(transparent)]
    Mail(#[from] ::mail::Error),
    #[error("this server has no --smtp")]
    NoSmtp,
    #[error("{0}")]
    Webhook(String),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl Error {
    pub fn ledger_status(&self) -> LedgerStatus {
        match self {
            Self::ForeignLedger => LedgerStatus::Foreign,
            _ => LedgerStatus::Down(self.to_string()),
        }
    }
}

/// Runs slow work off the request threads.
pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Error> {
    Ok(tokio::task::spawn_blocking(work).await.map_err(std::io::Error::other)?)
}
