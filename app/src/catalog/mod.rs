//! The product page, and products as cards.

mod api;
mod card;
mod gallery;
mod product;
mod words;

pub use self::api::read_piece;
pub use self::card::{CardGrid, ProductRow};
pub use self::gallery::Gallery;
pub use self::product::{Description, product_page};
