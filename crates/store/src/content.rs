//! The merchant's pages. Their text is in the catalog, and the links to them are in the settings.

use model::content::{Content, MAX_PAGES, PageLink, replacing};
use model::id::Handle;
use model::refusal::Refusal;
use model::settings::SettingsChange;

use crate::script::json;
use crate::settings::Settings;
use crate::{Outcome, Store, granted};

impl Store {
    pub async fn content(&self, slug: &Handle) -> Outcome<Content> {
        let stored: Option<String> =
            self.connection.send(redis::cmd("GET").arg(self.keys.page(slug))).await?;
        Ok(stored
            .as_deref()
            .map(serde_json::from_str)
            .transpose()?
            .ok_or(Refusal::not_found("slug")))
    }

    pub async fn save_content(&self, content: &Content) -> Outcome<()> {
        let slug = &content.link.slug;
        granted!(self.link_page(slug, Some(&content.link)).await?);
        self.write(redis::cmd("SET").arg((self.keys.page(slug), json(content)))).await.map(Ok)
    }

    pub async fn remove_content(&self, slug: &Handle) -> Outcome<()> {
        self.write::<()>(redis::cmd("DEL").arg(self.keys.page(slug))).await?;
        self.link_page(slug, None).await
    }

    async fn link_page(&self, slug: &Handle, link: Option<&PageLink>) -> Outcome<()> {
        self.revise(|known: &Settings| {
            let pages = replacing(&known.pages, |old| old.slug == *slug, link.cloned(), MAX_PAGES)?;
            Ok(SettingsChange { pages: Some(json(&pages)), ..SettingsChange::default() })
        })
        .await
    }
}
