//! Lays a message out as text and HTML, and hands it to a mail server.
//!
//! Nothing here knows of Redis, or of what the messages say.

mod layout;
mod server;
mod smtp;

pub use crate::smtp::{Error, Mail, Smtp};
