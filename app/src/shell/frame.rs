//! The merchant's settings, as the links and words around every page.

use model::brand::host_of;
use model::content::{PageLink, Place, TERMS};
use model::language::Language;
use model::picture::Size;
use store::settings::Settings;

use crate::context::Frame;
use crate::words::Words;

impl Frame {
    pub fn of(Settings { brand, pages, collections, .. }: &Settings, language: Language) -> Self {
        let t = Words(language);
        let link = |page: &PageLink| (page.path(), t.pick(&page.title, &page.title_zh));
        let pages_in = |place| pages.iter().filter(move |page| page.place == place).map(link);
        let in_menu = collections.iter().filter(|collection| collection.in_menu);
        let in_menu = in_menu.map(|each| (each.path(), t.pick(&each.title, &each.title_zh)));
        let dialled = brand
            .contact_phone
            .replace("(0)", "")
            .replace(|c: char| !c.is_ascii_digit() && c != '+', "");
        let direct = [
            (format!("mailto:{}", brand.contact_email), brand.contact_email.clone()),
            (format!("tel:{dialled}"), brand.contact_phone.clone()),
        ];
        let social = brand.social_links.iter().map(|link| (link.clone(), host_of(link).to_owned()));
        Self {
            logo: Size::Small.of(&brand.logo),
            announcement: t.pick(&brand.announcement, &brand.announcement_zh),
            menu: in_menu.chain(pages_in(Place::Menu)).collect(),
            footer: pages_in(Place::Footer).collect(),
            contact: direct
                .into_iter()
                .filter(|(_, text)| !text.is_empty())
                .chain(social)
                .collect(),
            terms: pages
                .iter()
                .find(|page| page.slug.as_str() == TERMS)
                .map(|page| link(page).1)
                .unwrap_or_default(),
        }
    }
}
