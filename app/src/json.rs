//! JSON, read from bytes as server functions read it. Reading from text too would put a second
//! parser for each type in the WASM.

use leptos::server::codee::{Decoder, Encoder};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub fn parse<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_slice(text.as_bytes())
}

/// For what the server hands to the browser with a page.
pub struct JsonCodec;

impl<T: Serialize> Encoder<T> for JsonCodec {
    type Error = serde_json::Error;
    type Encoded = String;

    fn encode(value: &T) -> serde_json::Result<String> {
        serde_json::to_string(value).map(|json| swap_quotes(&json))
    }
}

impl<T: DeserializeOwned> Decoder<T> for JsonCodec {
    type Error = serde_json::Error;
    type Encoded = str;

    fn decode(text: &str) -> serde_json::Result<T> {
        parse(&swap_quotes(text))
    }
}

/// Leptos puts the text in double quotes, and is slow to escape each one inside it. Swapping again undoes this.
fn swap_quotes(text: &str) -> String {
    let swap = |byte| match byte {
        b'"' => b'\'',
        b'\'' => b'"',
        other => other,
    };
    String::from_utf8(text.bytes().map(swap).collect()).unwrap_or_default()
}
