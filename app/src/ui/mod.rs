//! Parts that several features use.

pub mod chart;
mod choice;
mod countdown;
mod field;
mod form;
mod heading;
mod page;
mod pager;
mod picture;
mod source;
mod words;

pub use self::choice::{Choice, Choices};
pub use self::countdown::Countdown;
pub use self::field::{Field, Input, suffix};
pub use self::form::{ActionForm, Sender, announcer, on_submit};
pub use self::heading::{Heading, Segments};
pub use self::page::{
    Empty, Reload, address_form, escaped, page, page_or, refused_page, set_status,
};
pub use self::pager::Pager;
pub use self::picture::Picture;
pub use self::source::source;
