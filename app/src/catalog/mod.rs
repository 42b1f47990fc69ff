//! The product page, and products as cards.

mod api;
mod card;
mod product;
mod words;

pub use self::api::read_product;
pub use self::card::{CardGrid, ProductRow};
pub use self::product::{Description, Gallery, product_page};
