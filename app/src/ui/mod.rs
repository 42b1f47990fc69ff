//! Parts that several features use.

mod choice;
mod countdown;
mod field;
mod form;
mod page;
mod pager;
mod picture;
mod words;

pub use self::choice::{Choice, Choices};
pub use self::countdown::Countdown;
pub use self::field::{Field, Input};
pub use self::form::{Sender, on_submit};
pub use self::page::{Empty, address_form, page, page_or, refused_page, set_status};
pub use self::pager::Pager;
pub use self::picture::Picture;
