//! The error type of every server function.

use leptos::server_fn::codec::JsonEncoding;
use leptos::server_fn::error::{FromServerFnError, ServerFnErrorErr};
use model::refusal::{Code, FieldError, Refusal};
use serde::{Deserialize, Serialize};

/// A refusal on its way to the caller. The server gives it its status and its message.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ApiError(pub Refusal);

impl From<Refusal> for ApiError {
    fn from(refusal: Refusal) -> Self {
        Self(refusal)
    }
}

impl FromServerFnError for ApiError {
    type Encoder = JsonEncoding;

    fn from_server_fn_error(error: ServerFnErrorErr) -> Self {
        Self(match error {
            ServerFnErrorErr::Args(_) => Refusal::invalid("form", FieldError::Malformed),
            // On the server this is a form that is not UTF-8; in a browser, a proxy's error page.
            ServerFnErrorErr::Deserialization(_) if cfg!(feature = "ssr") => {
                Refusal::invalid("form", FieldError::Malformed)
            }
            _ => Code::Unavailable.into(),
        })
    }
}

#[cfg(feature = "ssr")]
impl From<store::StoreError> for ApiError {
    fn from(error: store::StoreError) -> Self {
        // The workers report an outage once. A line for each request would bury that.
        if !error.is_outage() {
            tracing::error!("{error}");
        }
        match error {
            store::StoreError::WrongFormat(_) => Self(Refusal::about("format", Code::Unavailable)),
            _ => Self(Code::Unavailable.into()),
        }
    }
}

#[cfg(feature = "ssr")]
impl From<shop::Error> for ApiError {
    fn from(error: shop::Error) -> Self {
        match error {
            shop::Error::Store(error) => error.into(),
            error => {
                tracing::error!("{error}");
                Self(Refusal::about("ledger", Code::Unavailable))
            }
        }
    }
}
