//! The pieces that a shopper has starred. They are kept in the browser alone.

use js_sys::Reflect;
use leptos::prelude::*;
use model::id::VariantId;
use model::sale::Sale;
use wasm_bindgen::JsValue;

use crate::context::shell;

/// Early enough that nobody is about to tap.
const SORTED_BEFORE_MS: i64 = 15_000;

#[derive(Clone, Copy)]
pub struct Marks {
    key: StoredValue<String>,
    /// Ids, each between spaces.
    marked: RwSignal<String>,
    /// Those that come first: what was marked when the page loaded, or shortly before the opening.
    first: RwSignal<String>,
}

impl Marks {
    pub fn new(&Sale { ref id, opens_at, .. }: &Sale) -> Self {
        let (shell, key) = (shell(), StoredValue::new(format!("marks:{id}")));
        let marks = Self { key, marked: RwSignal::default(), first: RwSignal::default() };
        let is_close = Memo::new(move |_| shell.now.get() >= opens_at - SORTED_BEFORE_MS);
        Effect::new(move || {
            is_close.track();
            let stored = Reflect::get(&storage(), &key.get_value().into())
                .ok()
                .and_then(|stored| stored.as_string());
            stored.into_iter().for_each(|stored| marks.marked.set(stored));
            marks.first.set(marks.marked.get_untracked());
        });
        marks
    }

    pub fn has(self, piece: &VariantId) -> bool {
        self.marked.read().contains(&format!(" {piece} "))
    }

    pub fn comes_first(self, piece: &VariantId) -> bool {
        self.first.read().contains(&format!(" {piece} "))
    }

    pub fn toggle(self, piece: &VariantId) {
        let (marked, word) = (self.marked.get_untracked(), format!(" {piece} "));
        let marked =
            if marked.contains(&word) { marked.replace(&word, "") } else { marked + &word };
        _ = Reflect::set(&storage(), &self.key.get_value().into(), &marked.as_str().into());
        self.marked.set(marked);
    }
}

/// A browser may refuse it, and marks then last as long as the page.
fn storage() -> JsValue {
    Reflect::get(&window(), &"localStorage".into()).unwrap_or_default()
}
