//! Finding products: what a shopper asks for.

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::catalog::{Card, tags};
use crate::form::{Form, choice, flag, page_number, single_line};
use crate::money::{Money, price};
use crate::refusal::{FieldError, Refusal};

pub const MAX_FILTER_TAGS: usize = 10;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Sort {
    /// The best matches first, and among equals the newest.
    #[default]
    Relevance,
    Newest,
    /// By units sold, of all time.
    #[serde(alias = "popularity")]
    Popular,
    #[serde(alias = "price_asc")]
    Price,
    PriceDesc,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Filter {
    pub all: Vec<String>,
    pub any: Vec<String>,
    pub not: Vec<String>,
    pub q: String,
    /// Both ends count, and are held against a product's lowest price.
    pub min_price: Option<Money>,
    pub max_price: Option<Money>,
    pub in_stock: bool,
    pub sort: Sort,
    pub page: usize,
}

impl Filter {
    pub fn parse(form: &Form) -> Result<Self, Refusal> {
        let few = |text: &str| match tags(text)? {
            tags if tags.len() > MAX_FILTER_TAGS => {
                Err(FieldError::TooMany(MAX_FILTER_TAGS as i64))
            }
            tags => Ok(tags),
        };
        Ok(Self {
            all: form.optional("all", few)?.unwrap_or_default(),
            any: form.optional("any", few)?.unwrap_or_default(),
            not: form.optional("not", few)?.unwrap_or_default(),
            q: form.optional("q", single_line(200))?.unwrap_or_default(),
            min_price: form.optional("min_price", price)?,
            max_price: form.optional("max_price", price)?,
            in_stock: form.optional("in_stock", flag)?.unwrap_or(false),
            sort: form.optional("sort", choice)?.unwrap_or_default(),
            page: form.optional("page", page_number)?.unwrap_or(1),
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Found {
    pub total: usize,
    pub page: usize,
    pub items: Vec<Card>,
    /// The total that `in_stock` would give.
    pub in_stock: usize,
    pub facets: Vec<Facet>,
}

/// A tag, with the total that adding it to each list would give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facet {
    pub tag: String,
    pub all: usize,
    pub any: usize,
    pub not: usize,
}

/// A name as it is looked up: without letter case or accents, and with one space before each word. So
/// a term matches the beginning of a word when its folded text is contained. Scripts that are
/// written without spaces count each character as a word.
pub fn fold(text: &str) -> String {
    let is_accent = |c: &char| ('\u{300}'..='\u{36f}').contains(c) || matches!(c, '\'' | '’');
    let (mut folded, mut is_in_word) = (String::new(), false);
    for c in text.nfkd().filter(|c| !is_accent(c)).flat_map(char::to_uppercase) {
        let stands_alone = matches!(c, '\u{2e80}'..='\u{9fff}' | '\u{20000}'..='\u{3ffff}');
        if c.is_alphanumeric() {
            folded.extend((stands_alone || !is_in_word).then_some(' '));
            folded.push(c);
        }
        is_in_word = c.is_alphanumeric() && !stands_alone;
    }
    folded
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folded_name_matches_word_beginnings_and_chinese_anywhere() {
        let text = fold("Café T-Shirt, Men’s Größe 釉面茶壶2L");
        let finds = |query: &str| query.split(' ').all(|term| text.contains(&fold(term)));
        for query in
            ["caf", "CAFE", "shi caf", "t-sh", "mens", "GRÖSSE", "茶壶", "面茶", "壶2l", "ｃａｆ"]
        {
            assert!(finds(query), "{query}");
        }
        for query in ["afe", "irt", "cafe mug", "壶茶"] {
            assert!(!finds(query), "{query}");
        }
    }
}
