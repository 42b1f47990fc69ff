//! The ways the shop says no. A refusal is an ordinary answer, and changes nothing.

use serde::{Deserialize, Serialize};

/// Why a request was refused. Lua scripts and the HTTP API spell these in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    SignInRequired,
    Forbidden,
    NotFound,
    NotOpen,
    Closed,
    SoldOut,
    HoldExpired,
    CartChanged,
    PriceChanged,
    InsufficientCredit,
    NameTaken,
    PacketEmpty,
    PacketExpired,
    /// A field of a form was edited, and has also been changed by someone else.
    Conflict,
    /// A form was sent again with other values, after its first try had gone through.
    AlreadyDone,
    Invalid,
    RateLimited,
    Unavailable,
}

impl Code {
    pub fn http_status(self) -> u16 {
        match self {
            Self::SignInRequired => 401,
            Self::Forbidden => 403,
            Self::NotFound => 404,
            Self::NotOpen
            | Self::Closed
            | Self::SoldOut
            | Self::HoldExpired
            | Self::CartChanged
            | Self::PriceChanged
            | Self::InsufficientCredit
            | Self::NameTaken
            | Self::PacketEmpty
            | Self::PacketExpired
            | Self::Conflict
            | Self::AlreadyDone => 409,
            Self::Invalid => 422,
            Self::RateLimited => 429,
            Self::Unavailable => 503,
        }
    }
}

/// What is wrong with one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FieldError {
    Missing,
    Malformed,
    NotAWholeNumber,
    NotAChoice,
    /// Such as `1.234`, which is two different numbers in two countries.
    Ambiguous,
    /// A time of day that a change of the clocks skips or repeats.
    ClockChange,
    /// Holds the most decimals allowed.
    TooPrecise(u32),
    Repeated,
    /// It is the name of another of the product's variants.
    Taken,
    TooEarly,
    /// A country that is in no delivery zone.
    NotDelivered,
    InAnotherZone,
    /// Holds the fewest characters allowed.
    TooShort(i64),
    /// Holds the most characters allowed.
    TooLong(i64),
    /// Holds the most entries allowed.
    TooMany(i64),
    /// Holds the least value allowed.
    TooSmall(i64),
    /// The same for an amount that was typed with decimals.
    TooLittle {
        least: i64,
        decimals: u32,
    },
    /// Holds the greatest value allowed.
    TooLarge(i64),
    /// The same for an amount that was typed with decimals.
    TooMuch {
        most: i64,
        decimals: u32,
    },
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Refusal {
    pub code: Code,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub field: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub flaw: Option<FieldError>,
    /// For `RateLimited`: how long until the same request would be let in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub wait_ms: Option<i64>,
    /// For `Conflict` and `AlreadyDone`: what the shop has for `field`. For `Invalid`: the value at fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub current: Option<String>,
}

impl Refusal {
    pub fn invalid(field: &str, error: FieldError) -> Self {
        Self { flaw: Some(error), ..Self::about(field, Code::Invalid) }
    }

    /// For a field whose refusal has to say which value, or which of several, is at fault.
    pub fn naming(field: &str, error: FieldError, value: &str) -> Self {
        Self { current: Some(value.chars().take(60).collect()), ..Self::invalid(field, error) }
    }

    pub fn differing(field: &str, code: Code, current: &str) -> Self {
        Self { current: Some(current.to_owned()), ..Self::about(field, code) }
    }

    pub fn not_found(field: &str) -> Self {
        Self::about(field, Code::NotFound)
    }

    pub fn rate_limited(wait_ms: i64) -> Self {
        Self { wait_ms: Some(wait_ms), ..Code::RateLimited.into() }
    }

    /// Whether the page that got it shows something that is no longer so.
    pub fn outdates_page(&self) -> bool {
        match self.code {
            Code::Conflict => self.field.as_deref() == Some("refunded"),
            Code::AlreadyDone | Code::NameTaken => false,
            Code::Forbidden | Code::Invalid => {
                matches!(
                    self.field.as_deref(),
                    Some(
                        "deliver"
                            | "pay"
                            | "country"
                            | "unpaid"
                            | "paid"
                            | "state"
                            | "status"
                            | "ticket"
                    )
                )
            }
            code => code.http_status() == 409,
        }
    }

    /// Rounded up, so that waiting this long is always enough.
    pub fn wait_seconds(&self) -> Option<i64> {
        self.wait_ms.map(|ms| (ms.saturating_add(999) / 1000).max(1))
    }

    pub fn about(field: &str, code: Code) -> Self {
        Self { field: Some(field.to_owned()), ..code.into() }
    }
}

impl From<Code> for Refusal {
    fn from(code: Code) -> Self {
        Self { code, field: None, flaw: None, wait_ms: None, current: None }
    }
}
