//! The flags that turn on mail.

use anyhow::{Result, anyhow, bail, ensure};
use clap::Args;
use mail::Smtp;

#[derive(Args)]
pub struct MailFlags {
    /// Send mail through this server: smtps://USER:PASSWORD@HOST, or smtp:// for STARTTLS
    #[arg(long, env = "STAMPEDE_SMTP", value_name = "URL", hide_env_values = true)]
    smtp: Option<String>,

    /// The address that mail comes from
    #[arg(long, env = "STAMPEDE_MAIL_FROM", value_name = "ADDRESS")]
    mail_from: Option<String>,
}

impl MailFlags {
    /// The URL is not parsed by clap, whose message would repeat its password.
    pub fn smtp(&self, has_public_url: bool) -> Result<Option<Smtp>> {
        let [url, from] = [&self.smtp, &self.mail_from]
            .map(|flag| flag.as_deref().filter(|text| !text.trim().is_empty()));
        let smtp = match (url, from) {
            (Some(url), Some(from)) => Smtp::new(url, from).map_err(|error| anyhow!(error))?,
            (Some(_), None) => bail!("--smtp needs --mail-from"),
            (None, Some(_)) => bail!("--mail-from needs --smtp"),
            (None, None) => return Ok(None),
        };
        ensure!(
            has_public_url || smtp.is_on_loopback(),
            "--smtp needs --public-url, for the links in mail"
        );
        Ok(Some(smtp))
    }
}
