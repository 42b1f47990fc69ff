//! Where SQLite and PostgreSQL differ. The rest of the crate writes SQL that both understand.

use std::fmt;
use std::net::IpAddr;
use std::path::Path;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, percent_encode};
use sqlx::any::{AnyArguments, AnyConnectOptions, AnyPoolOptions};
use sqlx::postgres::PgConnectOptions;
use sqlx::query::Query;
use sqlx::{Any, AssertSqlSafe, ConnectOptions, Connection, Execute, Executor, QueryBuilder};
use tokio::time::timeout;
use url::Url;

use crate::{Error, Ledger, Result};

/// What a shopper has erased should not linger in the file's free pages.
const SQLITE_SESSION: &str =
    "PRAGMA busy_timeout = 3000; PRAGMA secure_delete = fast; PRAGMA cache_size = -32000";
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
        let url = checked(url)?;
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
            // sqlx would wait for ever on a connection that has gone silent, and keep its place.
            .after_release(move |connection, _| {
                Box::pin(async move {
                    match timeout(Duration::from_secs(timeout_seconds), connection.ping()).await {
                        Ok(pinged) => pinged.map(|()| true),
                        Err(_) => Err(sqlx::Error::PoolTimedOut),
                    }
                })
            })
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

/// Away from this machine, TLS is verified unless the URL or `PGSSLMODE` says otherwise.
fn checked(text: &str) -> Result<Url> {
    let mut url = Url::parse(text).ok().filter(is_well_formed).ok_or(Error::Url)?;
    let is_known = |name: &str| PARAMETERS.split(' ').any(|known| known == name);
    if let Some((name, _)) = url.query_pairs().find(|(name, _)| !is_known(name)) {
        let is_in_password = url.query().is_some_and(|query| query.contains('@'));
        return Err(if is_in_password {
            Error::Url
        } else {
            Error::Parameter(name.into(), PARAMETERS)
        });
    }
    let parts = PgConnectOptions::from_url(&url).map_err(|_| Error::Url)?;
    let host = parts.get_host().trim_matches(['[', ']']);
    let is_near = parts.get_socket().is_some()
        || host.starts_with('/')
        || host.parse().map_or(host == "localhost", |address: IpAddr| address.is_loopback());
    let is_chosen = url.query_pairs().any(|(name, _)| name == "sslmode")
        || std::env::var_os("PGSSLMODE").is_some();
    if !is_near && !is_chosen {
        url.query_pairs_mut().append_pair("sslmode", "verify-full");
    }
    Ok(url)
}

/// An unescaped `/`, `?` or `#` in a password would put the rest of it where messages show it.
fn is_well_formed(url: &Url) -> bool {
    matches!(url.scheme(), "postgres" | "postgresql")
        && !url.path().contains('@')
        && url.fragment().is_none()
}

impl Database {
    /// Migrations are written for SQLite, whose integers have 64 bits and whose text sorts by byte.
    pub fn migration(self, sql: &str) -> String {
        match self {
            Self::Sqlite => sql.to_owned(),
            Self::Postgres => sql
                .replace(" INTEGER", " BIGINT")
                .replace(" TEXT", r#" TEXT COLLATE "C""#)
                .replace(" BLOB", " BYTEA"),
        }
    }

    /// The function that finds one text in another.
    pub fn position(self) -> &'static str {
        match self {
            Self::Sqlite => "instr",
            Self::Postgres => "strpos",
        }
    }

    /// The query for its size in bytes.
    pub fn size(self) -> &'static str {
        match self {
            Self::Sqlite => {
                "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
            }
            Self::Postgres => "SELECT pg_database_size(current_database())",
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tls_is_verified_away_from_this_machine_unless_the_url_says_otherwise() {
        for (host, query) in [
            ("db.example/shop", Some("sslmode=verify-full")),
            ("localhost/shop?host=db.example", Some("host=db.example&sslmode=verify-full")),
            ("db.example/shop?sslmode=disable", Some("sslmode=disable")),
            ("localhost/shop", None),
            ("127.0.0.1:5433/shop", None),
            ("[::1]/shop", None),
        ] {
            assert_eq!(checked(&format!("postgres://shop:secret@{host}")).unwrap().query(), query);
        }
    }

    #[test]
    fn a_refused_parameter_is_named_unless_it_may_be_part_of_a_password() {
        let error = |url| checked(url).unwrap_err().to_string();
        assert!(
            error("postgres://shop:secret@db/shop?channel_binding=require")
                .contains("`channel_binding`")
        );
        assert!(!error("postgres://shop:12?secret@db/shop").contains("secret"));
    }
}
