//! Registering, signing in and out, and a shopper's say over their data.

mod download;
mod password;

use model::account::{Account, Credentials, Password};
use model::id::OrderId;
use model::refusal::{Code, Refusal};
use model::shopper::Me;
use store::account::Record;
use store::limit::{self, Limit};
use store::{Outcome, StoreError, granted};

pub(crate) use self::password::Hasher;
use crate::Shop;
use crate::identity::Identity;
use store::network::network_of;

/// Among which a hold is looked for.
const LATEST_ORDERS: usize = 20;

pub struct SignedIn {
    pub account: Account,
    /// Who the caller is from now on.
    pub identity: Identity,
    /// A hold that was one too many, once the guest's and the account's were put together.
    pub given_up: Option<OrderId>,
}

impl Shop {
    pub async fn register(&self, who: &Identity, new: &Credentials) -> Outcome<SignedIn> {
        if let Some(taken) = self.store.account_named(&new.name).await? {
            // This very guest registered it, and the reply was lost.
            if taken.id.stem() == who.shopper.stem() && !who.shopper.is_account() {
                return self.sign_in(who, new).await;
            }
            granted!(self.admit_password(who, &[]).await?);
            return Ok(Err(Refusal::about("name", Code::NameTaken)));
        }
        granted!(self.admit_password(who, &[(limit::REGISTRATIONS, who.shopper.stem())]).await?);
        let hash = granted!(self.hasher.hash(who.address, &new.password).await);
        let record = granted!(self.store.create_account(&who.shopper, &new.name, hash).await?);
        self.start_session(who, record, None).await
    }

    pub async fn sign_in(&self, who: &Identity, offered: &Credentials) -> Outcome<SignedIn> {
        let name = offered.name.digest();
        let from_here = format!("{name}:{}", network_of(who.address));
        let by_name =
            [(limit::SIGN_INS_TO_NAME, &*name), (limit::SIGN_INS_TO_NAME_FROM_ADDRESS, &from_here)];
        granted!(self.admit_password(who, &by_name).await?);
        match self.store.account_named(&offered.name).await? {
            Some(record)
                if granted!(
                    self.hasher
                        .matches(who.address, &offered.password, &record.password_hash)
                        .await
                ) =>
            {
                self.start_session(who, record, None).await
            }
            _ => Ok(Err(Refusal::about("password", Code::SignInRequired))),
        }
    }

    /// Ends every other session too, since whoever knew the old password may have one.
    pub async fn change_password(
        &self,
        who: &Identity,
        old: &Password,
        new: &Password,
    ) -> Outcome<SignedIn> {
        let record = granted!(self.check_password(who, old).await?);
        let hash = granted!(self.hasher.hash(who.address, new).await);
        self.start_session(who, record, Some(&hash)).await
    }

    /// With the token from a link that came by mail, or from the merchant. Ends every other session.
    pub async fn reset_password(
        &self,
        who: &Identity,
        token: &str,
        new: &Password,
    ) -> Outcome<SignedIn> {
        granted!(self.admit_password(who, &[]).await?);
        let record = granted!(
            self.store.resettable(token).await?.ok_or(Refusal::about("token", Code::Forbidden))
        );
        let hash = granted!(self.hasher.hash(who.address, new).await);
        self.start_session(who, record, Some(&hash)).await
    }

    /// Gives the new guest that the caller becomes.
    pub async fn sign_out(&self, who: &Identity, everywhere: bool) -> Result<Identity, StoreError> {
        match everywhere {
            true => self.store.end_all_sessions(&who.shopper).await?,
            false => self.store.end_session(&who.shopper, &who.session).await?,
        }
        Ok(Identity::guest(&self.store, who.address))
    }

    /// Gives the new guest that the caller becomes.
    pub async fn delete_account(&self, who: &Identity, password: &Password) -> Outcome<Identity> {
        let record = granted!(self.check_password(who, password).await?);
        self.store.delete_account(&record).await?;
        Ok(Ok(Identity::guest(&self.store, who.address)))
    }

    /// Always a new session, so no cookie from before signing in opens the account.
    async fn start_session(
        &self,
        who: &Identity,
        record: Record,
        new_hash: Option<&str>,
    ) -> Outcome<SignedIn> {
        let session = granted!(self.store.open_session(&record, new_hash).await?);
        let mut given_up = None;
        if who.shopper.is_account() {
            self.store.end_session(&who.shopper, &who.session).await?;
        } else if !who.is_new {
            for card in self.recent(who).await?.iter().rev() {
                self.store.record_view(&record.id, &card.handle, false).await?;
            }

            let earlier = self.given_up_by(&record).await?;
            self.store.merge_guest(&who.shopper, &record.id).await?;
            given_up =
                self.given_up_by(&record).await?.into_iter().find(|id| !earlier.contains(id));
            // The account may now be a winner that the sold-out cache does not know of.
            let Me { standings, .. } = self.store.me(&record.id).await?;
            let won = standings.iter().filter(|participation| participation.order.is_some());
            won.for_each(|participation| self.sold_out.outdate(&participation.sale));
        }
        let identity = Identity::new(&self.store, record.id, session, who.address);
        Ok(Ok(SignedIn { account: record.account, identity, given_up }))
    }

    async fn given_up_by(&self, record: &Record) -> Result<Vec<OrderId>, StoreError> {
        let latest = self.store.orders(&record.id, 0, LATEST_ORDERS).await?.into_iter();
        Ok(latest.filter(|order| order.given_up_for.is_some()).map(|order| order.id).collect())
    }

    async fn check_password(&self, who: &Identity, password: &Password) -> Outcome<Record> {
        let Some(record) = self.store.account(&who.shopper).await? else {
            return Ok(Err(Refusal::about("account", Code::SignInRequired)));
        };
        granted!(self.admit_password(who, &[]).await?);
        let matches =
            granted!(self.hasher.matches(who.address, password, &record.password_hash).await);
        Ok(if matches { Ok(record) } else { Err(Refusal::about("password", Code::SignInRequired)) })
    }

    async fn admit_password(&self, who: &Identity, more: &[(Limit, &str)]) -> Outcome<()> {
        // A script that keeps no cookie has no limit of its own, so it must not use up the room's.
        let newness = if who.is_new { ":new" } else { "" };
        let address = format!("{}{newness}", network_of(who.address));
        let usual =
            [(limit::PASSWORDS, who.shopper.as_str()), (limit::PASSWORDS_FROM_ADDRESS, &address)];
        self.store.admit(&[&usual, more].concat()).await
    }
}
