//! Where a shop's data is: the flags that every command takes, and the way in and out.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use clap::Args;
use embedded::{Embedded, private_folder, usual_memory};
use ledger::Ledger;
use shop::Shop;
use store::migration::FORMAT;
use store::{Address, Store};

#[derive(Args)]
pub struct Place {
    /// The folder for the embedded Redis's files, the ledger and the admin token
    #[arg(long, env = "STAMPEDE_DATA", global = true, default_value = "data", value_name = "DIR")]
    pub data: PathBuf,
    /// Use this Redis instead of starting one: redis://, rediss://, redis+unix://, or
    /// redis+cluster://HOST:PORT,HOST:PORT (rediss+cluster:// with TLS)
    #[arg(long, env = "STAMPEDE_REDIS", global = true, value_name = "URL", hide_env_values = true)]
    redis: Option<String>,
    /// The most memory that the embedded Redis may use, in megabytes [default: half of the machine's]
    #[arg(long, env = "STAMPEDE_REDIS_MEMORY", global = true, value_name = "MB")]
    redis_memory: Option<u32>,
    /// What every key starts with, so that shops can share a Redis
    #[arg(long, env = "STAMPEDE_PREFIX", global = true, default_value = "stampede")]
    #[arg(value_name = "NAME")]
    pub prefix: String,
    /// The ledger, as sqlite://FILE or postgres://USER:PASSWORD@HOST/DATABASE
    /// [default: ledger.sqlite in the data folder]
    #[arg(
        long,
        env = "STAMPEDE_LEDGER",
        global = true,
        value_name = "URL",
        hide_env_values = true
    )]
    ledger: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Open {
    OrInitialise,
    /// So that a mistyped folder or prefix is not taken for an empty shop.
    Existing,
    /// An existing one, left in whatever format it has.
    Unmigrated,
}

/// Such as `in data`. It never shows a password.
impl std::fmt::Display for Place {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.redis {
            Some(_) => write!(formatter, "under the prefix {:?}", self.prefix),
            None => write!(formatter, "in {}", self.data.display()),
        }
    }
}

impl Place {
    pub fn embedded(data: &Path, prefix: &str) -> Self {
        Self {
            data: data.to_owned(),
            redis: None,
            redis_memory: None,
            prefix: prefix.to_owned(),
            ledger: None,
        }
    }

    pub fn with_ledger(self, ledger: Option<String>) -> Self {
        Self { ledger, ..self }
    }

    pub fn has_outside_redis(&self) -> bool {
        self.redis.is_some()
    }

    pub async fn has_shop(&self) -> Result<bool> {
        if !self.has_outside_redis() && !Embedded::has_run_in(&self.data) {
            return Ok(false);
        }
        self.with_redis(async |address| Ok(Store::exists(address, &self.prefix).await?)).await
    }

    pub fn names_a_ledger(&self) -> bool {
        self.ledger.is_some()
    }

    fn postgres_url(&self) -> Option<&str> {
        let is_postgres =
            |url: &&str| url.starts_with("postgres:") || url.starts_with("postgresql:");
        self.ledger.as_deref().filter(is_postgres)
    }

    pub fn has_outside_ledger(&self) -> bool {
        self.postgres_url().is_some()
    }

    pub fn ledger(&self) -> Result<Ledger> {
        match self.postgres_url() {
            Some(url) => Ledger::postgres(url).context("--ledger cannot be used"),
            None => Ok(Ledger::at(&self.ledger_file()?)),
        }
    }

    pub fn ledger_file(&self) -> Result<PathBuf> {
        let Some(url) = &self.ledger else {
            return Ok(self.data.join(shop::transfer::backup::LEDGER));
        };
        let file = url.strip_prefix("sqlite://").or(url.strip_prefix("sqlite:")).unwrap_or(url);
        ensure!(!file.contains("://"), "--ledger must be sqlite://FILE or a postgres:// URL");
        Ok(file.split('?').next().unwrap_or(file).into())
    }

    /// For a command that does one job and ends.
    pub async fn with_shop<T>(
        &self,
        how: Open,
        work: impl AsyncFnOnce(Shop) -> Result<T>,
    ) -> Result<T> {
        let ledger = self.ledger()?;
        let in_shop = async |store| {
            private_folder(&self.data)
                .with_context(|| format!("cannot use {}", self.data.display()))?;
            work(Shop::without_workers(store, ledger.clone())).await
        };
        let result = self.with_store(how, in_shop).await;
        ledger.close().await;
        result
    }

    pub async fn with_store<T>(
        &self,
        how: Open,
        work: impl AsyncFnOnce(Store) -> Result<T>,
    ) -> Result<T> {
        if how != Open::OrInitialise
            && !self.has_outside_redis()
            && !Embedded::has_run_in(&self.data)
        {
            bail!("there is no shop in {}: name its folder with --data", self.data.display());
        }
        self.with_redis(async |address| work(self.open(address, how).await?).await).await
    }

    /// The embedded Redis is kept running for as long as the work takes.
    async fn with_redis<T>(&self, work: impl AsyncFnOnce(&Address) -> Result<T>) -> Result<T> {
        if let Some(url) = &self.redis {
            // Not parsed by clap, whose message would repeat the password.
            return work(&url.parse().context("--redis is not a Redis URL")?).await;
        }
        let memory =
            self.redis_memory.map_or_else(usual_memory, |megabytes| u64::from(megabytes) << 20);
        let mut redis = Embedded::join(&self.data, memory)
            .await
            .with_context(|| format!("cannot start Redis in {}", self.data.display()))?;
        let address = redis.address()?;
        let result = tokio::select! {
            result = work(&address) => result,
            () = redis.supervise() => unreachable!("supervising never ends"),
        };
        let left = redis.leave().await.context("cannot stop Redis");
        result.and_then(|value| left.map(|()| value))
    }

    async fn open(&self, address: &Address, how: Open) -> Result<Store> {
        let failed = || format!("cannot open the shop at {address}");
        if !Store::exists(address, &self.prefix).await.with_context(failed)? {
            ensure!(
                how == Open::OrInitialise,
                "there is no shop under the prefix {:?}: name it with --prefix",
                self.prefix
            );
            self.refuse_to_start_over(address).await?;
        }
        let store = Store::connect(address, &self.prefix).await.with_context(failed)?;
        if how != Open::Unmigrated && !store.is_migrated() {
            tracing::info!("migrating the shop's data to format {FORMAT}");
            store.migrate(self.back_up_before_migrating(&store)).await.with_context(failed)?;
        }
        Ok(store)
    }

    /// A ledger that has been fed, beside a Redis without the shop, means that Redis has lost it.
    async fn refuse_to_start_over(&self, address: &Address) -> Result<()> {
        if !self.has_outside_ledger() && !self.ledger_file()?.is_file() {
            return Ok(());
        }
        let ledger = self.ledger()?;
        let read = async {
            ledger.prepare(&store::random_token()).await?;
            anyhow::Ok((ledger.has_all_orders().await?, ledger.order_count().await?))
        };
        let found = read.await.with_context(|| {
            format!("cannot tell whether this shop is new, without the ledger {ledger}")
        });
        ledger.close().await;
        let (was_fed, orders) = found?;
        // Another server may have started the shop just now.
        ensure!(
            (!was_fed && orders == 0) || Store::exists(address, &self.prefix).await?,
            "Redis has no shop under the prefix {:?}, but the ledger {ledger} is that of one, with {orders} orders. \
             Check --redis and --prefix. If Redis has lost its data, restore a backup: see Backups in docs/operations.md. \
             To start a new shop, give it a new --data folder, and a new --ledger if you name one",
            self.prefix
        );
        Ok(())
    }

    /// Only the embedded Redis's files are within reach.
    async fn back_up_before_migrating(&self, store: &Store) -> Result<()> {
        if self.has_outside_redis() {
            return Ok(());
        }
        let (file, ledger) =
            (self.data.join(format!("before-format-{FORMAT}.tar")), self.ledger()?);
        let written =
            shop::transfer::backup::write(store, &ledger, &self.data, &self.prefix, &file).await;
        ledger.close().await;
        written.with_context(|| format!("cannot back up to {}", file.display()))?;
        tracing::info!("the shop as it was is saved in {}", file.display());
        Ok(())
    }
}
