//! What a public page says of itself to search engines, and to a chat that it is pasted into.

use model::catalog::{Card, Product, Variant};
use model::picture::Size;
use model::sale::{Phase, Sale};
use model::search::Found;
use serde_json::{Value, json};

use crate::caller::Caller;
use crate::words::Words;

const MAX_DESCRIPTION_CHARS: usize = 200;
const MAX_OFFERS: usize = 100;

pub struct Preview {
    pub title: String,
    pub description: String,
    /// The canonical one.
    pub path: String,
    /// A path or a web address. May be empty.
    pub picture: String,
    /// JSON-LD.
    pub product: Option<Value>,
}

impl Preview {
    /// With the shop's own words and picture.
    pub fn named(caller: &Caller, title: &str, path: &str) -> Self {
        let settings = caller.store().settings();
        let (brand, name) = (&settings.brand, &settings.policy.name);
        let description = match caller.language.pick(&brand.headline, &brand.headline_zh) {
            headline if !headline.is_empty() => headline,
            _ if name.is_empty() => Words(caller.language).tagline().into(),
            _ => name.clone(),
        };
        let bare = Self {
            title: title.into(),
            description,
            path: path.into(),
            picture: String::new(),
            product: None,
        };
        bare.with_picture(&brand.logo).with_picture(&brand.home_picture)
    }

    /// This and the next keep what it has if they are given nothing.
    #[must_use]
    pub fn with_picture(self, address: &str) -> Self {
        if address.is_empty() { self } else { Self { picture: Size::Preview.of(address), ..self } }
    }

    #[must_use]
    pub fn about(self, html: &str) -> Self {
        let text = import::markdown::text_of(html);
        let description = match text.char_indices().nth(MAX_DESCRIPTION_CHARS) {
            _ if text.is_empty() => self.description,
            Some((end, _)) => format!("{}…", text[..end].trim_end()),
            None => text,
        };
        Self { description, ..self }
    }

    #[must_use]
    pub fn on_page(self, page: usize) -> Self {
        if page > 1 { Self { path: format!("{}?page={page}", self.path), ..self } } else { self }
    }
}

/// A path on the shop, or a web address, as a web address.
pub fn absolute(origin: &str, address: &str) -> String {
    if address.starts_with('/') { format!("{origin}{address}") } else { address.to_owned() }
}

fn first_picture(cards: &[Card]) -> &str {
    cards
        .iter()
        .map(|card| &*card.label.picture)
        .find(|picture| !picture.is_empty())
        .unwrap_or_default()
}

pub fn home(caller: &Caller, newest: &[Card]) -> Preview {
    let settings = caller.store().settings();
    let name = if settings.policy.name.is_empty() { "Stampede" } else { &settings.policy.name };
    Preview::named(caller, name, "/")
        .with_picture(first_picture(newest))
        .with_picture(&settings.brand.home_picture)
}

pub fn list(caller: &Caller, title: &str, path: &str, found: &Found) -> Preview {
    Preview::named(caller, title, path)
        .with_picture(first_picture(&found.items))
        .on_page(found.page)
}

pub fn sale(caller: &Caller, sale: &Sale) -> Preview {
    let (t, store, label) = (Words(caller.language), caller.store(), &sale.label);
    let title = format!(
        "{}: {}",
        t.kind_of(sale.mode, sale.is_drop),
        t.0.pick(&label.title, &label.title_zh)
    );
    let times = t.rule_times(
        store.shown_time(sale.opens_at),
        store.shown_time(sale.closes_at),
        store.zone_name(),
    );
    let about = html_escape::encode_text(&format!("{times} {}", sale.about)).into_owned();
    Preview::named(caller, &title, &sale.id.path()).with_picture(&label.picture).about(&about)
}

pub fn product(caller: &Caller, product: &Product, sales: &[Sale]) -> Preview {
    let (language, path) = (caller.language, product.handle.path());
    let (title, html) = (
        language.pick(&product.title, &product.title_zh),
        language.pick(&product.description, &product.description_zh),
    );
    let preview = Preview::named(caller, &title, &path).with_picture(&product.picture).about(&html);
    let offers = product
        .variants
        .iter()
        .take(MAX_OFFERS)
        .map(|variant| offer(caller, product, variant, sales));
    let pictures = product.pictures.iter().map(|picture| absolute(&caller.origin, picture));
    let pictures: Vec<_> = pictures.collect();
    let mut product = json!({
        "@context": "https://schema.org",
        "@type": "Product",
        "name": title,
        "url": absolute(&caller.origin, &path),
        "offers": offers.collect::<Vec<_>>(),
    });
    // The shop's own words and picture, which a preview falls back on, say nothing of the product.
    if !html.is_empty() {
        product["description"] = preview.description.as_str().into();
    }
    if !pictures.is_empty() {
        product["image"] = pictures.into();
    }
    Preview { product: Some(product), ..preview }
}

/// As it can be had now: from the cart, or else in an open sale.
fn offer(caller: &Caller, product: &Product, variant: &Variant, sales: &[Sale]) -> Value {
    let (store, currency) = (caller.store(), &caller.store().settings().currency);
    let in_sale = sales
        .iter()
        .filter(|sale| variant.available == 0 && sale.phase(store.now()) == Phase::Open)
        .find_map(|sale| {
            let lot = sale.offered().find(|lot| lot.id == variant.id && lot.available > 0)?;
            Some((lot.price, sale.id.path(), "LimitedAvailability"))
        });
    let usual = if variant.available > 0 { "InStock" } else { "OutOfStock" };
    let (price, path, availability) =
        in_sale.unwrap_or((variant.price, product.handle.path(), usual));
    let query =
        if product.variants.len() > 1 { format!("?variant={}", variant.id) } else { String::new() };
    let mut offer = json!({
        "@type": "Offer",
        "price": currency.plain(price),
        "priceCurrency": currency.code,
        "availability": format!("https://schema.org/{availability}"),
        "url": absolute(&caller.origin, &(path + &query)),
    });
    for (name, text) in [
        ("name", caller.language.pick(&variant.option, &variant.option_zh)),
        ("sku", variant.sku.clone()),
    ] {
        if !text.is_empty() {
            offer[name] = text.into();
        }
    }
    offer
}
