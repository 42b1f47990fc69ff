//! The HTML around the app. Leptos's own script tags would read their file names from disk.

use std::sync::Arc;

use app::words::Words;
use app::{App, PageChunk};
use leptos::nonce::{Nonce, use_nonce};
use leptos::prelude::*;
use leptos::tachys::html::InertElement;
use leptos_meta::MetaTags;
use model::language::Language;
use model::palette::{Colour, palette};
use model::picture::Size;
use model::refusal::Refusal;

use super::assets::PAGE_SCRIPT;
use super::{Assets, Site, head};

const CHUNK_LOADER: &str = "__wasm_split.______________________.js";

pub fn shop(site: Arc<Site>, language: Language) -> impl IntoView {
    let (assets, chunk) = (&site.assets, PageChunk::default());
    provide_context(chunk.clone());
    // After the app, since only then is it known which page this is.
    let preloads = {
        let site = site.clone();
        move || Some(InertElement::new(site.assets.chunk(chunk.0.get()?).preloads.clone()))
    };
    let (script, wasm) = (assets.url("stampede.js"), assets.url("stampede.wasm"));
    let brand = &site.shop.store.settings().brand;
    let icon =
        if brand.logo.is_empty() { "/favicon.svg".into() } else { Size::Icon.of(&brand.logo) };
    view! {
        <!DOCTYPE html>
        <html lang=language.tag() data-package=assets.url("") data-type=brand.type_style.as_str()>
            <head>
                <Head stylesheet=assets.url("stampede.css") icon=icon.clone() />
                <link rel="apple-touch-icon" href=icon />
                {Colour::parse(&brand.accent).ok().map(|accent| view! { <style nonce=use_nonce() inner_html=colours(accent)></style> })}
                <link rel="modulepreload" href=assets.url(PAGE_SCRIPT) />
                <script type="module" src=assets.url(PAGE_SCRIPT)></script>
                {cfg!(debug_assertions).then(live_reload)}
                <MetaTags />
            </head>
            <body>
                <App />
                <template id="preloads">
                    <link rel="modulepreload" href=script />
                    <link rel="modulepreload" href=assets.url(CHUNK_LOADER) />
                    <link rel="preload" href=wasm r#as="fetch" r#type="application/wasm" crossorigin="" />
                    {preloads}
                </template>
            </body>
        </html>
    }
}

fn colours(accent: Colour) -> String {
    let [light, dark] = [false, true].map(|is_dark| {
        palette(accent, is_dark).map(|(name, colour)| format!("{name}:{colour}")).join(";")
    });
    format!(":root{{{light}}}@media(prefers-color-scheme:dark){{:root{{{dark}}}}}")
}

/// Shown while Redis is away or the visitor must wait. It has no app, and loads itself again.
pub fn wait(assets: &Assets, language: Language, refusal: &Refusal, nonce: &Nonce) -> String {
    let (t, seconds) = (Words(language), refusal.wait_seconds().unwrap_or(3));
    let reason =
        if refusal.wait_ms.is_some() { t.many_from_here().into() } else { t.refusal(refusal) };
    let page = view! {
        <!DOCTYPE html>
        <html lang=language.tag()>
            <head>
                <Head stylesheet=assets.url("stampede.css") icon="/favicon.svg".into() />
                <meta http-equiv="refresh" content=seconds />
                <title>{t.be_right_back()}</title>
                <script type="module" nonce=nonce.to_string() inner_html=include_str!("scripts/wait.js")></script>
            </head>
            <body>
                <main class="empty">
                    <h1>{t.be_right_back()}</h1>
                    <p>{reason}</p>
                    <p class="sale-clock">
                        <span>{t.seconds_until_reload()}</span>
                        <span class="countdown" role="timer">{seconds}</span>
                    </p>
                </main>
            </body>
        </html>
    };
    page.to_html()
}

#[component]
fn Head(stylesheet: String, icon: String) -> impl IntoView {
    view! {
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover" />
        {InertElement::new(head::MARK)}
        <meta name="color-scheme" content="light dark" />
        <link rel="icon" href=icon />
        <link rel="stylesheet" href=stylesheet />
    }
}

/// Does nothing unless `./x dev` is watching.
fn live_reload() -> impl IntoView {
    get_configuration(None).ok().map(|found| view! { <AutoReload options=found.leptos_options /> })
}
