//! A filter as the page's address, which is all the state that the page has.

use model::form::Form;
use model::search::{Filter, Sort};

use crate::context::shell;
use crate::ui::escaped;

pub const NAMES: &[&str] = &["q", "all", "any", "not", "from", "to", "in_stock", "sort", "page"];

pub fn sort_name(sort: Sort) -> &'static str {
    match sort {
        Sort::Relevance => "",
        Sort::Newest => "newest",
        Sort::Popular => "popular",
        Sort::Price => "price",
        Sort::PriceDesc => "price_desc",
    }
}

/// Without the page, since any other change starts from the first.
pub fn fields(filter: &Filter) -> Form {
    let price =
        |amount: Option<i64>| amount.map(|amount| shell().plain_money(amount)).unwrap_or_default();
    Form::from_iter([
        ("q", filter.q.clone()),
        ("all", filter.all.join(",")),
        ("any", filter.any.join(",")),
        ("not", filter.not.join(",")),
        ("from", price(filter.min_price)),
        ("to", price(filter.max_price)),
        ("in_stock", if filter.in_stock { "1" } else { "" }.into()),
        ("sort", sort_name(filter.sort).into()),
    ])
}

pub fn path(form: &Form) -> String {
    let pair = |name: &&str| {
        Some(format!("{name}={}", escaped(form.text(name).filter(|text| !text.is_empty())?)))
    };
    let query = NAMES.iter().filter_map(pair).collect::<Vec<_>>().join("&");
    if query.is_empty() { "/products".into() } else { format!("/products?{query}") }
}
