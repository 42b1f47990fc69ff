//! Wallets. `lua/credit.lua` keeps the books, which check-ins, packets, prizes and orders all use.

use std::cmp::Reverse;

use model::credit::Wallet;
use model::id::{OperationId, ShopperId};
use model::money::Money;
use sha2::{Digest, Sha256};

use crate::script::{Script, script};
use crate::{Store, StoreError, random_token};

static WALLET: Script = script!("wallet.lua");
static GIVE: Script = script!("give.lua");
static SWEEP: Script = script!("sweep.lua");
static MERGE: Script = script!("merge.lua");
static FORGET: Script = script!("forget.lua");

impl Store {
    pub async fn wallet(&self, shopper: &ShopperId) -> Result<Wallet, StoreError> {
        let mut wallet: Wallet = self.till(&WALLET, shopper.as_str()).value().await?;
        wallet.history.sort_by_key(|movement| Reverse(movement.at));
        Ok(wallet)
    }

    /// Returns the new balance.
    pub async fn give_credit(
        &self,
        shopper: &ShopperId,
        amount: Money,
        op: Option<&OperationId>,
    ) -> Result<Money, StoreError> {
        let args = (shopper.as_str(), amount, self.id_for(shopper.as_str(), op));
        self.till_replicated(&GIVE, args).value().await
    }

    /// Closes the packets and prize pools that are due. Any server may, at any time.
    pub async fn sweep_credit(&self) -> Result<Vec<String>, StoreError> {
        self.sweep_with(&SWEEP).await
    }

    /// An id that nobody can guess, and that is the same when `who` repeats an operation.
    pub fn id_for(&self, who: &str, op: Option<&OperationId>) -> String {
        let op = op.map_or_else(random_token, OperationId::to_string);
        hex::encode(&Sha256::digest(format!("{}:{who}:{op}", self.settings().secret))[..12])
    }

    pub(crate) async fn merge_credit(
        &self,
        guest: &ShopperId,
        account: &ShopperId,
    ) -> Result<(), StoreError> {
        while self
            .till(&MERGE, (guest.as_str(), account.as_str(), self.today().number, self.network()))
            .value()
            .await?
        {}
        Ok(())
    }

    pub(crate) async fn forget_credit(&self, shopper: &ShopperId) -> Result<(), StoreError> {
        self.till(&FORGET, (shopper.as_str(), self.today().number)).value().await
    }
}
