//! Every rate limit, in one table. `lua/limit.lua` has the three kinds.

use std::time::Duration;

use model::id::ShopperId;
use serde::Serialize;

use self::Kind::{Cooldown, Fixed, Sliding};
use crate::script::{Script, json, script};
use crate::{Outcome, Store, StoreError};

static ADMIT: Script = script!("admit.lua");
static POOL: Script = script!("pool.lua");

macro_rules! limits {
    ($($(#[$doc:meta])* $name:ident: $kind:ident, $max:literal in $seconds:literal;)*) => {
        $(
            $(#[$doc])*
            pub const $name: Limit =
                Limit { name: stringify!($name), kind: $kind, max: $max, window_ms: $seconds * 1000 };
        )*
        pub(crate) const ALL: &[Limit] = &[$($name),*];
    };
}

limits! {
    // By shopper.
    CLAIMS: Fixed, 60 in 10;
    TICKETS: Fixed, 20 in 10;
    CHECKOUTS: Fixed, 10 in 10;
    CART_CHANGES: Sliding, 200 in 10;
    RENAMES: Fixed, 5 in 10;
    /// Likes and follows.
    SOCIAL: Sliding, 60 in 10;
    /// Checking in, grabbing a packet and drawing a prize.
    REWARDS: Fixed, 60 in 10;
    PACKETS_SENT: Fixed, 5 in 10;
    PROOFS: Fixed, 20 in 10;
    /// Whatever has the shop ask Stripe while the shopper waits.
    PAYMENT_PAGES: Fixed, 30 in 60;
    WITHDRAWALS: Fixed, 10 in 60;
    /// Whatever has a password in it.
    PASSWORDS: Fixed, 5 in 10;
    REGISTRATIONS: Cooldown, 1 in 10;
    EXPERIMENTS: Cooldown, 1 in 5;
    DOWNLOADS: Cooldown, 1 in 10;
    /// Codes and password resets.
    MAILS_ASKED: Fixed, 5 in 600;
    /// Asking for reminders, and trying codes.
    EMAIL_CHANGES: Fixed, 30 in 60;

    // By mailbox. The second is more than the first lets through, so one address cannot lock its owner out.
    MAILS_TO_MAILBOX_FROM_ADDRESS: Fixed, 5 in 3600;
    MAILS_TO_MAILBOX: Fixed, 12 in 3600;
    /// About orders that are not paid, which anyone can place with anyone's address.
    UNPAID_ORDER_MAILS: Fixed, 40 in 86_400;

    // By account name. Each is more than the one before lets through, so neither one browser nor
    // one address can lock a name's owner out.
    SIGN_INS_TO_NAME_FROM_ADDRESS: Sliding, 40 in 60;
    SIGN_INS_TO_NAME: Sliding, 100 in 60;

    // By address, which a whole room may share.
    PASSWORDS_FROM_ADDRESS: Sliding, 1000 in 60;
    PROOFS_FROM_ADDRESS: Sliding, 600 in 60;
    WITHDRAWALS_FROM_ADDRESS: Fixed, 100 in 3600;
    MAILS_ASKED_FROM_ADDRESS: Fixed, 200 in 3600;
    NEW_VISITORS: Fixed, 2000 in 60;
    WRONG_TOKENS: Fixed, 30 in 60;
    /// Whatever may leave something in Redis, but for claims and what is done with an order.
    CHANGES_FROM_ADDRESS: Fixed, 50_000 in 86_400;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
enum Kind {
    Cooldown,
    Fixed,
    Sliding,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Limit {
    #[serde(skip)]
    pub(crate) name: &'static str,
    kind: Kind,
    pub max: u64,
    pub window_ms: u64,
}

impl Store {
    /// This process lets `scale` times as much through every limit.
    #[must_use]
    pub fn with_limit_scale(self, scale: f64) -> Self {
        Self { limit_scale: scale, ..self }
    }

    pub fn limit_scale(&self) -> f64 {
        self.limit_scale
    }

    pub fn scaled(&self, limit: Limit) -> Limit {
        let whole = |number: f64| (number.round() as u64).max(1);
        match limit.kind {
            Cooldown => {
                Limit { window_ms: whole(limit.window_ms as f64 / self.limit_scale), ..limit }
            }
            Fixed | Sliding => Limit { max: whole(limit.max as f64 * self.limit_scale), ..limit },
        }
    }

    /// Counts one try against each limit, for whoever is beside it, unless any of them refuses.
    pub async fn admit(&self, limits: &[(Limit, &str)]) -> Outcome<()> {
        self.till(&ADMIT, self.limits(limits)).outcome().await
    }

    /// Shares tries that were counted in memory. Gives the total, and how long its window has left.
    pub async fn pool_tries(
        &self,
        limit: Limit,
        who: &str,
        tries: u64,
        left: Duration,
    ) -> Result<(u64, Duration), StoreError> {
        let args = (limit.name, who, tries, left.as_millis() as u64 + 1);
        let (total, left_ms): (u64, u64) = self.till(&POOL, args).value().await?;
        Ok((total, Duration::from_millis(left_ms + 1)))
    }

    /// An argument for a script that applies a limit itself, and so saves a round trip.
    pub(crate) fn limit_on(&self, shopper: &ShopperId, limit: Limit) -> String {
        self.limits(&[(limit, shopper.as_str())])
    }

    pub(crate) fn limits(&self, limits: &[(Limit, &str)]) -> String {
        #[derive(Serialize)]
        struct Applied {
            key: String,
            #[serde(flatten)]
            limit: Limit,
        }

        let apply = |(limit, who): &(Limit, &str)| Applied {
            key: self.keys.till.limit(limit.name, who),
            limit: self.scaled(*limit),
        };
        json(&limits.iter().map(apply).collect::<Vec<_>>())
    }
}
