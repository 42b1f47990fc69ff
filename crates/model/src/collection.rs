//! A collection is a tag with a title, a picture and an address.

use serde::{Deserialize, Serialize};

use crate::catalog::{picture, tags};
use crate::form::{Form, flag, single_line};
use crate::id::Handle;
use crate::refusal::{FieldError, Refusal};

pub const MAX_COLLECTIONS: usize = 50;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Collection {
    pub tag: String,
    pub slug: Handle,
    pub title: String,
    pub title_zh: String,
    pub picture: String,
    pub in_menu: bool,
}

/// A field with one tag in it.
pub fn tag(text: &str) -> Result<String, FieldError> {
    <[String; 1]>::try_from(tags(text)?).map(|[tag]| tag).map_err(|_| FieldError::TooMany(1))
}

impl Collection {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let of_tag = form.required("tag", Handle::from_words).ok();
        let slug = form.optional("slug", Handle::from_words)?.or(of_tag);
        Ok(Self {
            tag: form.required("tag", tag)?,
            slug: slug.ok_or(Refusal::invalid("slug", FieldError::Missing))?,
            title: form.required("title", single_line(100))?,
            title_zh: form.optional("title_zh", single_line(100))?.unwrap_or_default(),
            picture: form.optional("picture", picture)?.unwrap_or_default(),
            in_menu: form.optional("in_menu", flag)?.unwrap_or(true),
        })
    }

    pub fn as_form(&self) -> Form {
        Form::from_iter([
            ("tag", &*self.tag),
            ("slug", self.slug.as_str()),
            ("title", &self.title),
            ("title_zh", &self.title_zh),
            ("picture", &self.picture),
        ])
        .with("in_menu", self.in_menu)
    }

    pub fn path(&self) -> String {
        self.slug.path_under("collections")
    }
}
