//! Sales history, reports and uploaded pictures, in SQL. Its orders only follow the till, and every
//! write to it can be repeated. Nothing here knows of Redis, Leptos or Axum.

mod basket;
mod copy;
mod database;
mod history;
mod orders;
mod pictures;
mod report;
mod search;
mod takings;

use std::sync::Arc;

use sqlx::migrate::{MigrateError, Migration, MigrationType, Migrator};
use sqlx::{Any, AnyPool, AssertSqlSafe, Connection, SqlSafeStr, Transaction};

pub use crate::copy::Copied;
use crate::database::Database;
pub use crate::history::PastSale;
pub use crate::orders::OrderRow;

/// Numbered from 1. One that has been released is never edited.
const MIGRATIONS: [&str; 5] = [
    include_str!("../migrations/1_ledger.sql"),
    include_str!("../migrations/2_search_words.sql"),
    include_str!("../migrations/3_money.sql"),
    include_str!("../migrations/4_pictures.sql"),
    include_str!("../migrations/5_order_names.sql"),
];
/// SQLite takes 32,766 values in one statement.
const ROWS_AT_ONCE: usize = 2000;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{0}")]
    Sql(sqlx::Error),
    #[error("its database does not answer")]
    Away,
    #[error(
        "expected postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=MODE, with any symbols in \
         the password percent-encoded"
    )]
    Url,
    #[error("the URL has the parameter `{0}`, and may have only these: {1}")]
    Parameter(String, &'static str),
    #[error(
        "PgBouncer refuses the connection: put `ignore_startup_parameters = extra_float_digits` in its configuration"
    )]
    Pooler,
    #[error("the ledger has format {0}, which this Stampede cannot read: run a newer Stampede")]
    Newer(i64),
    #[error("{0}")]
    Migration(MigrateError),
}

impl From<sqlx::Error> for Error {
    fn from(error: sqlx::Error) -> Self {
        match error {
            sqlx::Error::PoolTimedOut => Self::Away,
            error if error.to_string().contains("startup parameter: extra_float_digits") => {
                Self::Pooler
            }
            error => Self::Sql(error),
        }
    }
}

pub type Result<T> = std::result::Result<T, Error>;

/// Cheap to clone.
#[derive(Clone)]
pub struct Ledger {
    pool: AnyPool,
    database: Database,
    name: Arc<str>,
}

impl Ledger {
    /// Brings its tables up to date, and returns its id, which is `fresh_id` if it is new.
    pub async fn prepare(&self, fresh_id: &str) -> Result<String> {
        let migration = |(version, sql): (i64, &str)| {
            let sql = AssertSqlSafe(self.database.migration(sql)).into_sql_str();
            Migration::new(version, "".into(), MigrationType::Simple, sql, false)
        };
        let migrator = Migrator::with_migrations((1..).zip(MIGRATIONS).map(migration).collect());
        // Not the pool's: a migration that fails keeps PostgreSQL's lock until its connection closes.
        let mut connection = self.pool.acquire().await?.detach();
        if self.database == Database::Sqlite {
            sqlx::query("PRAGMA journal_mode = WAL").execute(&mut connection).await?;
        }
        let migrated = migrator.run_direct(None, &mut connection, false).await;
        _ = connection.close().await;
        migrated.map_err(|error| match error {
            MigrateError::VersionMissing(version) => Error::Newer(version),
            error => Error::Migration(error),
        })?;
        let first = "INSERT INTO ledger (only_row, id, revision, has_all_orders)
            VALUES (1, $1, 0, FALSE) ON CONFLICT DO NOTHING";
        sqlx::query(first).bind(fresh_id).execute(&self.pool).await?;
        self.id().await
    }

    /// Fails if it has never been prepared.
    pub async fn id(&self) -> Result<String> {
        Ok(sqlx::query_scalar("SELECT id FROM ledger").fetch_one(&self.pool).await?)
    }

    pub fn is_a_file(&self) -> bool {
        self.database == Database::Sqlite
    }

    /// Changes whenever anything in it does.
    pub async fn revision(&self) -> Result<i64> {
        Ok(sqlx::query_scalar("SELECT revision FROM ledger").fetch_one(&self.pool).await?)
    }

    /// Empties it of orders, history and views. It stays the same ledger.
    pub async fn forget_everything(&self) -> Result<()> {
        let mut writing = self.write().await?;
        for sql in [
            "DELETE FROM orders",
            "DELETE FROM history",
            "DELETE FROM views",
            "UPDATE ledger SET has_all_orders = FALSE",
        ] {
            sqlx::query(sql).execute(&mut *writing).await?;
        }
        Ok(writing.commit().await?)
    }

    /// Rewrites its files, so that nothing that was erased is left in them.
    pub async fn scrub(&self) -> Result<()> {
        if !self.is_a_file() {
            return Ok(sqlx::raw_sql("VACUUM FULL orders").execute(&self.pool).await.map(drop)?);
        }
        sqlx::query("VACUUM").execute(&self.pool).await?;
        let is_busy: i64 =
            sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)").fetch_one(&self.pool).await?;
        if is_busy == 0 { Ok(()) } else { Err(Error::Away) }
    }

    pub async fn close(&self) {
        self.pool.close().await;
    }

    /// Its first statement takes the write lock, so it waits for another writer instead of failing.
    async fn write(&self) -> Result<Transaction<'static, Any>> {
        let mut writing = self.pool.begin().await?;
        sqlx::query("UPDATE ledger SET revision = revision + 1").execute(&mut *writing).await?;
        Ok(writing)
    }
}
