//! Where SQLite and PostgreSQL differ. The rest of the crate writes SQL that both understand.

use std::fmt;
use std::path::Path;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::{AnyArguments, AnyConnectOptions, AnyPoolOptions};
use sqlx::postgres::PgConnectOptions;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, ConnectOptions, Execute, Executor, QueryBuilder};
use url::Url;

use crate::{Error, Ledger, Result};

/// What a shopper has erased should not linger in the file's free pages.
const SQLITE_SESSION: &str = "PRAGMA busy_timeout = 3000; PRAGMA secure_delete = fast";
/// A server that freezes in mid-write must not keep the others out for good.
const POSTGRES_SESSION: &str = "SET lock_timeout = '3s'; \
    SET idle_in_transaction_session_timeout = '30s'; SET client_min_messages = warning";
/// sqlx would log any other with its value, which may be a mistyped password.
const PARAMETERS: &str =
    "sslmode sslrootcert sslcert sslkey host port dbname user password application_name options";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Database {
    Sqlite,
    Postgres,
}

impl Ledger {
    /// Touches nothing yet, so a ledger that is down does not keep the shop from starting.
    pub fn at(file: &Path) -> Self {
        let path = percent_encode(file.as_os_str().as_encoded_bytes(), NON_ALPHANUMERIC);
        let options = format!("sqlite:{path}?mode=rwc").parse().expect("the path is escaped");
        Self::lazy(Database::Sqlite, options, file.display().to_string())
    }

    /// Like [`Self::at`], for `postgres://USER:PASSWORD@HOST:PORT/DATABASE?sslmode=verify-full`.
    pub fn postgres(url: &str) -> Result<Self> {
        let url = Url::parse(url).ok().filter(is_well_formed).ok_or(Error::Url)?;
        let parts = PgConnectOptions::from_url(&url).map_err(|_| Error::Url)?;
        let database = parts.get_database().unwrap_or_default();
        let name = format!("postgres://{}:{}/{database}", parts.get_host(), parts.get_port());
        Ok(Self::lazy(Database::Postgres, AnyConnectOptions::from_url(&url)?, name))
    }

    fn lazy(database: Database, options: AnyConnectOptions, name: String) -> Self {
        sqlx::any::install_default_drivers();
        let (session, timeout_seconds) = match database {
            Database::Sqlite => (SQLITE_SESSION, 10),
            // A stopped PostgreSQL is tried again for all of this time.
            Database::Postgres => (POSTGRES_SESSION, 4),
        };
        let pool = AnyPoolOptions::new()
            .max_connections(4)
            .acquire_timeout(Duration::from_secs(timeout_seconds))
            .after_connect(move |connection, _| {
                Box::pin(async move { connection.execute(session).await.map(drop) })
            });
        Self { pool: pool.connect_lazy_with(options), database, name: name.into() }
    }
}

/// Shows where it is, never a password.
impl fmt::Display for Ledger {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.name)
    }
}

/// An unescaped `/`, `?` or `#` in a password would put the rest of it where messages show it.
fn is_well_formed(url: &Url) -> bool {
    matches!(url.scheme(), "postgres" | "postgresql")
        && !url.path().contains('@')
        && url.fragment().is_none()
        && url.query_pairs().all(|(name, _)| PARAMETERS.split(' ').any(|known| known == name))
}

impl Database {
    /// Migrations are written for SQLite, whose integers have 64 bits and whose text sorts by byte.
    pub fn migration(self, sql: &str) -> String {
        match self {
            Self::Sqlite => sql.to_owned(),
            Self::Postgres => {
                sql.replace(" INTEGER", " BIGINT").replace(" TEXT", r#" TEXT COLLATE "C""#)
            }
        }
    }

    /// The function that finds one text in another.
    pub fn position(self) -> &'static str {
        match self {
            Self::Sqlite => "instr",
            Self::Postgres => "strpos",
        }
    }

    /// A builder marks each value with `?`, and PostgreSQL wants `$1`. SQLite takes those too, but
    /// looks each one up in a list, which is slow when there are thousands.
    pub fn finish(self, builder: &mut QueryBuilder<Any>) -> Query<'static, Any, AnyArguments> {
        let mut built = builder.build();
        let values = built.take_arguments().ok().flatten().unwrap_or_default();
        let mut sql = built.sql().as_str().to_owned();
        if self == Self::Postgres {
            let number = |(nth, part): (usize, &str)| match nth {
                0 => part.to_owned(),
                _ => format!("${nth}{part}"),
            };
            sql = sql.split('?').enumerate().map(number).collect();
        }
        sqlx::query_with(AssertSqlSafe(sql), values).persistent(false)
    }
}
