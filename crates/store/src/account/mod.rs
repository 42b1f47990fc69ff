//! Accounts: their records and names, and moving a guest into one or a shopper out of the shop.
//!
//! These keys are on several shards, so each change is a few steps, in an order that leaves nothing
//! wrong if the server dies between two of them and the shopper tries again.

mod reset;
mod session;

use model::Millis;
use model::account::{Account, Name};
use model::cart::{MAX_LINES, MAX_PER_LINE};
use model::id::ShopperId;
use model::refusal::{Code, Refusal};

use crate::script::{Script, script};
use crate::{Outcome, Store, StoreError, random_token};

static MERGE: Script = script!("merge.lua");
static FORGET: Script = script!("forget.lua");
static FREE_NAME: Script = script!("free_name.lua");

pub struct Record {
    pub id: ShopperId,
    pub account: Account,
    pub password_hash: String,
}

impl Store {
    /// The record comes first, and counts for nothing until the name points to it.
    pub async fn create_account(
        &self,
        guest: &ShopperId,
        name: &Name,
        password_hash: String,
    ) -> Outcome<Record> {
        let (id, created_at) = (guest.for_account(&random_token()[..24]), self.now());
        let record = self.keys.account(&id);
        let fields = ("name", name.as_str(), "password", &password_hash, "created_at", created_at);
        self.write::<()>(redis::cmd("HSET").arg((&record, fields))).await?;

        let take = (self.keys.account_named(name), id.as_str(), "NX", "GET");
        let owner: Option<String> = self.write(redis::cmd("SET").arg(take)).await?;
        if owner.is_some_and(|owner| owner != id.as_str()) {
            self.write::<()>(redis::cmd("DEL").arg(record)).await?;
            return Ok(Err(Refusal::about("name", Code::NameTaken)));
        }
        let account = Account { name: name.as_str().to_owned(), created_at };
        Ok(Ok(Record { id, account, password_hash }))
    }

    pub async fn account_named(&self, name: &Name) -> Result<Option<Record>, StoreError> {
        let key = self.keys.account_named(name);
        match self.connection.send::<Option<String>>(redis::cmd("GET").arg(key)).await? {
            Some(id) => self.account(&ShopperId::trusted(id)).await,
            None => Ok(None),
        }
    }

    pub async fn account(&self, id: &ShopperId) -> Result<Option<Record>, StoreError> {
        let fields = (self.keys.account(id), "name", "password", "created_at");
        let (name, hash, created_at): (Option<String>, Option<String>, Option<Millis>) =
            self.connection.send(redis::cmd("HMGET").arg(fields)).await?;
        Ok(name.zip(hash).zip(created_at).map(|((name, password_hash), created_at)| Record {
            id: id.clone(),
            account: Account { name, created_at },
            password_hash,
        }))
    }

    /// Moves a guest's cart, orders, holds, tickets, credit, likes and number into an account.
    pub async fn merge_guest(
        &self,
        guest: &ShopperId,
        account: &ShopperId,
    ) -> Result<(), StoreError> {
        // Two full carts still fit.
        let most = (2 * MAX_LINES, MAX_PER_LINE);
        let step = || self.till(&MERGE, (guest.as_str(), account.as_str(), random_token(), most));
        while step().value().await? {}
        self.merge_credit(guest, account).await?;
        self.merge_likes(guest, account).await?;
        crate::unless_full(self.pass_on_number(guest, account).await)?;
        self.erase_traces(guest).await
    }

    /// The name and the sessions go last, so that a deletion that was cut short can be repeated.
    pub async fn delete_account(&self, record: &Record) -> Result<(), StoreError> {
        let id = &record.id;
        while self.till(&FORGET, id.as_str()).value().await? {}
        self.forget_credit(id).await?;
        self.forget_ties(id).await?;
        self.erase_traces(id).await?;
        if let Ok(name) = Name::parse(&record.account.name) {
            let key = self.keys.account_named(&name);
            self.call(&FREE_NAME, key, id.as_str()).value::<()>().await?;
        }
        self.write(redis::cmd("DEL").arg((self.keys.account(id), self.keys.sessions(id)))).await
    }

    /// What is kept of a shopper outside the till.
    async fn erase_traces(&self, shopper: &ShopperId) -> Result<(), StoreError> {
        let (keys, id) = (&self.keys, shopper.as_str());
        let own = (keys.recent_views(shopper), keys.shopper_number(shopper), keys.draft(shopper));
        let commands = [
            redis::cmd("DEL").arg(own).clone(),
            redis::cmd("ZREM").arg((keys.last_seen(), id)).clone(),
            redis::cmd("HDEL").arg((keys.last_visits(), id)).clone(),
        ];
        futures::future::try_join_all(commands.iter().map(|each| self.write::<()>(each))).await?;
        Ok(())
    }
}
