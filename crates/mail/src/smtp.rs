//! Sending, over a few connections that are kept open.

use std::time::Duration;

use lettre::Address;
use lettre::address::Envelope;
use lettre::message::header::{HeaderName, HeaderValue};
use lettre::message::{Mailbox, MultiPart};
use lettre::transport::smtp::client::AsyncSmtpConnection;
use lettre::transport::smtp::extension::ClientId;
use model::mail::Message;
use parking_lot::Mutex;

use crate::layout;
use crate::server::Server;

const TIMEOUT: Duration = Duration::from_secs(20);

pub struct Smtp {
    server: Server,
    from: Address,
    /// Lettre's own pool would take back a connection whose mail had timed out half way.
    idle: Mutex<Vec<AsyncSmtpConnection>>,
}

pub struct Mail<'a> {
    /// The Message-ID, up to the `@`.
    pub id: &'a str,
    pub to: &'a str,
    pub message: &'a Message,
    /// Where a POST unsubscribes its recipient.
    pub unsubscribe: Option<&'a str>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The same mail may go through later.
    #[error("{0}")]
    Temporary(String),
    #[error("{0}")]
    Permanent(String),
}

impl Smtp {
    /// The error names the flag at fault.
    pub fn new(url: &str, from: &str) -> Result<Self, String> {
        let server = Server::parse(url).map_err(|error| format!("--smtp: {error}"))?;
        let from =
            from.trim().parse::<Mailbox>().ok().and_then(|from| address(from.email.as_ref()));
        let from = from.ok_or("--mail-from: expected an address, such as shop@example.com")?;
        Ok(Self { server, from, idle: Mutex::default() })
    }

    pub fn from_address(&self) -> &str {
        self.from.as_ref()
    }

    pub fn is_on_loopback(&self) -> bool {
        self.server.is_on_loopback()
    }

    pub async fn send(&self, mail: &Mail<'_>) -> Result<(), Error> {
        let message = self
            .build(mail)
            .ok_or_else(|| Error::Permanent("that is no address that mail can go to".into()))?;
        let silence = || {
            Error::Temporary(format!("the mail server did not answer in {} s", TIMEOUT.as_secs()))
        };
        tokio::time::timeout(TIMEOUT, self.hand_over(&message)).await.map_err(|_| silence())?
    }

    async fn hand_over(&self, message: &lettre::Message) -> Result<(), Error> {
        let mut connection = self.connection().await?;
        connection.send(message.envelope(), &message.formatted()).await.map_err(|error| {
            let text = error.to_string();
            // These two are the shop's trouble and not this mail's: a missing password, and a mailbox's daily quota.
            let can_be_fixed = error.status().is_some_and(|code| u16::from(code) == 530)
                || text.contains(" 5.4.5 ");
            match (error.is_permanent() || error.is_client()) && !can_be_fixed {
                true => Error::Permanent(text),
                false => Error::Temporary(text),
            }
        })?;
        self.idle.lock().push(connection);
        Ok(())
    }

    /// Whatever goes wrong here is no fault of one mail, so it is never permanent.
    async fn connection(&self) -> Result<AsyncSmtpConnection, Error> {
        let idle = self.idle.lock().pop();
        if let Some(mut connection) = idle
            && connection.test_connected().await
        {
            return Ok(connection);
        }
        let hello = ClientId::Domain(self.from.domain().to_owned());
        self.server.connect(&hello).await.map_err(|error| Error::Temporary(error.to_string()))
    }

    fn build(&self, Mail { id, to, message, unsubscribe }: &Mail) -> Option<lettre::Message> {
        let (to, one_line) = (address(to)?, |text: &str| text.replace(char::is_control, " "));
        let header = |name, value: &str| {
            HeaderValue::new(HeaderName::new_from_ascii_str(name), value.to_owned())
        };
        let mut builder = lettre::Message::builder()
            .envelope(Envelope::new(Some(self.from.clone()), vec![to.clone()]).ok()?)
            .from(Mailbox::new(Some(one_line(&message.shop)), self.from.clone()))
            .to(to.into())
            .subject(one_line(&message.subject))
            .message_id(Some(format!("<{id}@{}>", self.from.domain())))
            .raw_header(header("Auto-Submitted", "auto-generated"));
        if let Some(url) = unsubscribe {
            builder = builder
                .raw_header(header("List-Unsubscribe", &format!("<{url}>")))
                .raw_header(header("List-Unsubscribe-Post", "List-Unsubscribe=One-Click"));
        }
        builder
            .multipart(MultiPart::alternative_plain_html(
                layout::text(message),
                layout::html(message),
            ))
            .ok()
    }
}

/// An international domain is sent in its ASCII form, which every mail server takes.
fn address(text: &str) -> Option<Address> {
    let (name, domain) = text.rsplit_once('@')?;
    Address::new(name, url::Host::parse(domain).ok()?.to_string()).ok()
}
