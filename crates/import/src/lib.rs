//! Merchants' files in, model types out, and back again. Nothing here knows of Redis, SQL or wording.

mod catalog;
mod columns;
mod currency;
pub mod export;
mod findings;
mod heading;
mod html;
pub mod markdown;
pub mod picture;
mod row;
mod sales;
mod sheet;
mod spreadsheet;
mod table;
mod time;

use jiff::Zoned;
use model::money::Currency;

pub use crate::catalog::{Draft, read_catalog};
pub use crate::findings::Findings;
pub use crate::sales::{History, Item, SaleRow, read_sales};

/// How many products or sales a preview shows.
pub const SAMPLE_ROWS: usize = 8;

/// What an import needs to know of the shop.
pub struct Context {
    pub currency: Currency,
    /// In the shop's time zone.
    pub now: Zoned,
}
