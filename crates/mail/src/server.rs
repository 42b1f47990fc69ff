//! Where the mail server is, and how to connect to it.

use lettre::transport::smtp::authentication::{Credentials, DEFAULT_MECHANISMS};
use lettre::transport::smtp::client::{AsyncSmtpConnection, TlsParameters};
use lettre::transport::smtp::extension::ClientId;
use percent_encoding::percent_decode_str;
use url::Url;

/// Has no `Debug`, so its password cannot reach a log.
pub struct Server {
    host: String,
    port: u16,
    security: Security,
    credentials: Option<Credentials>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Security {
    Tls,
    StartTls,
    /// Only on loopback.
    None,
}

impl Server {
    /// The error never repeats the URL.
    pub fn parse(url: &str) -> Result<Self, &'static str> {
        const EXPECTED: &str = "expected smtps://USER:PASSWORD@HOST or smtp://USER:PASSWORD@HOST, \
            with / ? # and % in the password written as %2F %3F %23 and %25";
        let is_bare =
            |url: &Url| matches!(url.path(), "" | "/") && url.query().or(url.fragment()).is_none();
        let url = Url::parse(url.trim()).ok().filter(is_bare).ok_or(EXPECTED)?;
        let host = url.host_str().ok_or(EXPECTED)?.trim_matches(['[', ']']).to_lowercase();
        let (security, usual_port) = match url.scheme() {
            "smtps" => (Security::Tls, 465),
            "smtp" if is_loopback(&host) => (Security::None, 25),
            "smtp" => (Security::StartTls, 587),
            _ => return Err(EXPECTED),
        };
        let decoded = |text| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let credentials = (!url.username().is_empty()).then(|| {
            Credentials::new(decoded(url.username()), decoded(url.password().unwrap_or_default()))
        });
        Ok(Self { host, port: url.port().unwrap_or(usual_port), security, credentials })
    }

    pub fn is_on_loopback(&self) -> bool {
        is_loopback(&self.host)
    }

    pub async fn connect(
        &self,
        hello: &ClientId,
    ) -> Result<AsyncSmtpConnection, lettre::transport::smtp::Error> {
        let tls = || TlsParameters::new(self.host.clone());
        let wrapper = (self.security == Security::Tls).then(tls).transpose()?;
        let mut connection = AsyncSmtpConnection::connect_tokio1(
            (&*self.host, self.port),
            None,
            hello,
            wrapper,
            None,
        )
        .await?;
        // A relay on this machine often has a certificate that nobody trusts, and needs no password.
        if self.security == Security::StartTls
            || (self.credentials.is_some() && connection.can_starttls())
        {
            connection.starttls(tls()?, hello).await?;
        }
        if let Some(credentials) = &self.credentials {
            connection.auth(DEFAULT_MECHANISMS, credentials).await?;
        }
        Ok(connection)
    }
}

fn is_loopback(host: &str) -> bool {
    host == "localhost" || host.parse().is_ok_and(|address: std::net::IpAddr| address.is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_loopback_may_go_without_tls() {
        let read = |url| Server::parse(url).map(|server| (server.security, server.port)).ok();
        assert_eq!(read("smtps://mail.example"), Some((Security::Tls, 465)));
        assert_eq!(read("smtp://mail.example"), Some((Security::StartTls, 587)));
        assert_eq!(read("smtp://[::1]:1025"), Some((Security::None, 1025)));
        for wrong in ["mail.example:587", "https://mail.example", "smtp://ada:1/2@mail.example"] {
            assert_eq!(read(wrong), None, "{wrong}");
        }
    }

    #[test]
    fn a_user_may_be_an_address() {
        let server = Server::parse("smtps://ada@example.com:a%2Fb@mail.example").unwrap();
        assert!(
            server.credentials == Some(Credentials::new("ada@example.com".into(), "a/b".into()))
        );
    }
}
