//! How the merchant's shop looks, and how to reach them.

use serde::{Deserialize, Serialize};

use crate::catalog::picture;
use crate::details::email;
use crate::form::{Form, choice, single_line};
use crate::palette::Colour;
use crate::refusal::{FieldError, Refusal};

const MAX_SOCIAL_LINKS: usize = 8;

/// Each is a stack of system fonts in `style/brand.css`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TypeStyle {
    #[default]
    Modern,
    Classic,
    Rounded,
    Technical,
}

impl TypeStyle {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::Classic => "classic",
            Self::Rounded => "rounded",
            Self::Technical => "technical",
        }
    }
}

/// Absent text is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Brand {
    pub logo: String,
    /// Such as `#1a7f5a`.
    pub accent: String,
    pub type_style: TypeStyle,
    pub home_picture: String,
    pub headline: String,
    pub headline_zh: String,
    pub announcement: String,
    pub announcement_zh: String,
    pub contact_email: String,
    pub contact_phone: String,
    pub social_links: Vec<String>,
}

impl Brand {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let line = |name, max| form.optional(name, single_line(max)).map(Option::unwrap_or_default);
        Ok(Self {
            logo: form.optional("logo", picture)?.unwrap_or_default(),
            accent: form
                .optional("accent", Colour::parse)?
                .map(|c| c.to_string())
                .unwrap_or_default(),
            type_style: form.optional("type_style", choice)?.unwrap_or_default(),
            home_picture: form.optional("home_picture", picture)?.unwrap_or_default(),
            headline: line("headline", 120)?,
            headline_zh: line("headline_zh", 120)?,
            announcement: line("announcement", 200)?,
            announcement_zh: line("announcement_zh", 200)?,
            contact_email: form.optional("contact_email", email)?.unwrap_or_default(),
            contact_phone: line("contact_phone", 40)?,
            social_links: form.optional("social_links", links)?.unwrap_or_default(),
        })
    }

    pub fn as_form(&self) -> Form {
        Form::from_iter([
            ("logo", &*self.logo),
            ("accent", &self.accent),
            ("type_style", self.type_style.as_str()),
            ("home_picture", &self.home_picture),
            ("headline", &self.headline),
            ("headline_zh", &self.headline_zh),
            ("announcement", &self.announcement),
            ("announcement_zh", &self.announcement_zh),
            ("contact_email", &self.contact_email),
            ("contact_phone", &self.contact_phone),
            ("social_links", &self.social_links.join("\n")),
        ])
    }
}

/// The site that a link leads to, such as `instagram.com`.
pub fn host_of(link: &str) -> &str {
    let rest = link.split_once("://").map_or(link, |(_, rest)| rest);
    rest.split(['/', '?', '#']).next().unwrap_or(rest).trim_start_matches("www.")
}

/// Web addresses, with or without their `https://`.
fn links(text: &str) -> Result<Vec<String>, FieldError> {
    let link = |typed: &str| {
        let typed = single_line(300)(typed.trim_end_matches(','))?;
        let link = match typed.split_once("://") {
            Some((scheme, rest)) => format!("{}://{rest}", scheme.to_lowercase()),
            None => format!("https://{typed}"),
        };
        let (is_web, host) =
            (link.starts_with("https:") || link.starts_with("http:"), host_of(&link));
        let is_a_site = host.contains('.') && !host.contains(['@', ':', '\\']);
        if is_web && is_a_site { Ok(link) } else { Err(FieldError::Malformed) }
    };
    match text.split_whitespace().map(link).collect::<Result<Vec<_>, _>>()? {
        links if links.len() > MAX_SOCIAL_LINKS => {
            Err(FieldError::TooMany(MAX_SOCIAL_LINKS as i64))
        }
        links => Ok(links),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_link_is_to_a_site_however_it_is_typed() {
        let read = links("instagram.com/ada,\n HTTPS://www.tiktok.com/@ada").unwrap();
        assert_eq!(read, ["https://instagram.com/ada", "https://www.tiktok.com/@ada"]);
        for text in ["javascript:alert(a.b)", "javascript://a.b/%0aalert(1)", "@ada.pots", "ada"] {
            assert_eq!(links(text), Err(FieldError::Malformed), "{text}");
        }
    }
}
