//! Parts that several features use.

mod address;
pub mod chart;
mod choice;
mod confirm;
mod countdown;
mod day;
mod field;
mod form;
mod heading;
mod message;
mod options;
mod page;
mod pager;
mod picture;
mod sender;
mod source;
pub mod time;
mod words;

pub use self::address::{address_form, escaped, query_text, replace_address};
pub use self::choice::{Choice, Choices};
pub use self::confirm::Confirm;
pub use self::countdown::Countdown;
pub use self::day::DayPicker;
pub use self::field::{Field, Input, Was, suffix};
pub use self::form::{ActionForm, FormScope, Once};
pub use self::heading::{Heading, Segments};
pub use self::message::{FieldMessage, refusal_of};
pub use self::page::{Empty, live_page, page, page_or, refused_page, set_status};
pub use self::pager::Pager;
pub use self::picture::{HALF_PAGE, Photo, Picture};
pub use self::sender::{Sender, fields_in, on_submit};
pub use self::source::source;
