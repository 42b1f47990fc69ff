//! Sales history and reports, in SQL. The ledger only follows the till, and every write to it can
//! be repeated. Nothing here knows of Redis, Leptos or Axum.

mod history;
mod orders;
mod report;

use std::path::Path;
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions};
use sqlx::{SqlSafeStr, Sqlite, SqlitePool, Transaction};

pub use crate::history::PastSale;

/// Numbered from 1. One that has been released is never edited.
const MIGRATIONS: [&str; 1] = [include_str!("../migrations/1_ledger.sql")];
/// SQLite takes 32,766 values in one statement.
const ROWS_AT_ONCE: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Sql(#[from] sqlx::Error),
    #[error("the ledger has format {0}, which this Stampede cannot read: run a newer Stampede")]
    Newer(i64),
    #[error("{0}")]
    Migration(MigrateError),
}

pub type Result<T> = std::result::Result<T, Error>;

/// Cheap to clone.
#[derive(Clone)]
pub struct Ledger(SqlitePool);

impl Ledger {
    /// Touches nothing yet, so a ledger that is down does not keep the shop from starting.
    pub fn at(file: &Path) -> Self {
        let options = SqliteConnectOptions::new().filename(file).create_if_missing(true);
        let options =
            options.journal_mode(SqliteJournalMode::Wal).busy_timeout(Duration::from_secs(3));
        // What a shopper has erased should not linger in the file's free pages.
        let options = options.pragma("secure_delete", "fast");
        let pool =
            SqlitePoolOptions::new().max_connections(4).acquire_timeout(Duration::from_secs(10));
        Self(pool.connect_lazy_with(options))
    }

    /// Brings its tables up to date, and returns its id, which is `fresh_id` if it is new.
    pub async fn prepare(&self, fresh_id: &str) -> Result<String> {
        let migration = |(version, sql): (i64, &'static str)| {
            Migration::new(version, "".into(), MigrationType::Simple, sql.into_sql_str(), false)
        };
        let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
        migrator.run(&self.0).await.map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Newer(version),
            error => Error::Migration(error),
        })?;
        let first =
            "INSERT INTO ledger SELECT $1, 0, FALSE WHERE NOT EXISTS (SELECT * FROM ledger)";
        sqlx::query(first).bind(fresh_id).execute(&self.0).await?;
        Ok(sqlx::query_scalar("SELECT id FROM ledger").fetch_one(&self.0).await?)
    }

    /// Changes whenever anything in it does.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT revision FROM ledger").fetch_one(&self.0).await?)
    }

    /// Copies it without its orders, for a backup. Those come from the backup's Redis when it is
    /// restored, so the two cannot disagree.
    pub async fn copy_without_orders(&self, file: &Path) -> Result<()> {
        sqlx::query("VACUUM INTO $1").bind(file.to_string_lossy()).execute(&self.0).await?;
        let copy = Self::at(file);
        copy.forget_orders().await?;
        sqlx::query("VACUUM").execute(&copy.0).await?;
        copy.close().await;
        Ok(())
    }

    pub async fn close(&self) {
        self.0.close().await;
    }

    /// Its first statement takes the write lock, so it waits for another writer instead of failing.
    async fn write(&self) -> Result<Transaction<'static, Sqlite>> {
        let mut writing = self.0.begin().await?;
        sqlx::query("UPDATE ledger SET revision = revision + 1").execute(&mut *writing).await?;
        Ok(writing)
    }
}
