//! The merchant's own pages, such as About and the terms.

use serde::{Deserialize, Serialize};

use crate::form::{Form, choice, paragraph, single_line};
use crate::id::Handle;
use crate::refusal::{FieldError, Refusal};

pub const MAX_PAGES: usize = 50;
const MAX_BODY_CHARS: usize = 100_000;
/// Checkout links the page with this slug.
pub const TERMS: &str = "terms";
/// The slugs of those that a shop needs before it goes live.
pub const LEGAL: [&str; 3] = [TERMS, "privacy", "returns"];

/// Where a link to it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Place {
    Menu,
    #[default]
    Footer,
    None,
}

impl Place {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Menu => "menu",
            Self::Footer => "footer",
            Self::None => "none",
        }
    }
}

/// What every server knows of a page.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct PageLink {
    pub slug: Handle,
    pub title: String,
    pub title_zh: String,
    pub place: Place,
}

impl PageLink {
    pub fn path(&self) -> String {
        self.slug.path_under("pages")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Content {
    #[serde(flatten)]
    pub link: PageLink,
    /// Markdown, as it was typed.
    pub body: String,
    pub body_zh: String,
}

impl Content {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let link = PageLink {
            slug: form.required("slug", Handle::from_words)?,
            title: form.required("title", single_line(100))?,
            title_zh: form.optional("title_zh", single_line(100))?.unwrap_or_default(),
            place: form.optional("place", choice)?.unwrap_or_default(),
        };
        Ok(Self {
            link,
            body: form.required("body", paragraph(MAX_BODY_CHARS))?,
            body_zh: form.optional("body_zh", paragraph(MAX_BODY_CHARS))?.unwrap_or_default(),
        })
    }

    pub fn as_form(&self) -> Form {
        Form::from_iter([
            ("slug", self.link.slug.as_str()),
            ("title", &self.link.title),
            ("title_zh", &self.link.title_zh),
            ("place", self.link.place.as_str()),
            ("body", &self.body),
            ("body_zh", &self.body_zh),
        ])
    }
}

/// A list in which `new` takes the place of the one that `is_old`, or else comes last. `None` removes it.
pub fn replacing<T: Clone>(
    list: &[T],
    is_old: impl Fn(&T) -> bool,
    new: Option<T>,
    max: usize,
) -> Result<Vec<T>, Refusal> {
    let mut list = list.to_vec();
    let old = list.iter().position(is_old).map_or(list.len()..list.len(), |place| place..place + 1);
    list.splice(old, new);
    if list.len() > max {
        return Err(Refusal::invalid("title", FieldError::TooMany(max as i64)));
    }
    Ok(list)
}
