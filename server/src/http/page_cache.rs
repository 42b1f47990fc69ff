//! Pages for new visitors, who all see the same. In a crowd each is rendered once in half a second.
//!
//! A page is kept in pieces, split where its nonce goes. Each piece is also kept deflated, with the
//! compressor flushed at its end, so a gzipped reply too is only pieces put together.

use std::io::Write;

use axum::http::StatusCode;
use axum::http::header::{CONTENT_ENCODING, CONTENT_TYPE, VARY};
use axum::response::{IntoResponse, Response};
use flate2::write::DeflateEncoder;
use flate2::{Compression, Crc};

const GZIP_HEADER: [u8; 10] = [0x1f, 0x8b, 8, 0, 0, 0, 0, 0, 0, 0xff];
const LAST_BLOCK: [u8; 2] = [3, 0];

pub struct SharedPage {
    pub status: StatusCode,
    pieces: Vec<String>,
    deflated: std::sync::OnceLock<Vec<Vec<u8>>>,
}

/// Whether a new visitor's page at this path has nothing of their own in it.
pub fn is_shared(path: &str) -> bool {
    matches!(path, "/" | "/products" | "/boards" | "/sales")
        || ["/p/", "/sales/", "/collections/", "/pages/"]
            .iter()
            .any(|start| path.starts_with(start))
}

impl SharedPage {
    pub fn new(status: StatusCode, html: &str, nonce: &str) -> Self {
        Self {
            status,
            pieces: html.split(nonce).map(str::to_owned).collect(),
            deflated: Default::default(),
        }
    }

    pub fn reply(&self, nonce: &str, takes_gzip: bool) -> Response {
        let (html, headers) = (
            self.pieces.join(nonce),
            [(CONTENT_TYPE, "text/html; charset=utf-8"), (VARY, "accept-encoding")],
        );
        match takes_gzip {
            true => (self.status, headers, [(CONTENT_ENCODING, "gzip")], self.gzip(&html, nonce))
                .into_response(),
            false => (self.status, headers, html).into_response(),
        }
    }

    fn gzip(&self, html: &str, nonce: &str) -> Vec<u8> {
        let deflated =
            self.deflated.get_or_init(|| self.pieces.iter().map(|piece| deflate(piece)).collect());
        // A block that is not compressed: its length, the same with its bits flipped, and its bytes.
        let length = nonce.len() as u16;
        let stored =
            [&[0][..], &length.to_le_bytes(), &(!length).to_le_bytes(), nonce.as_bytes()].concat();
        let mut crc = Crc::new();
        crc.update(html.as_bytes());
        let blocks = deflated.join(&stored[..]);
        [
            &GZIP_HEADER[..],
            &blocks,
            &LAST_BLOCK,
            &crc.sum().to_le_bytes(),
            &crc.amount().to_le_bytes(),
        ]
        .concat()
    }
}

/// Ends on a whole byte, and without the mark of a last block.
fn deflate(text: &str) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
    encoder
        .write_all(text.as_bytes())
        .and_then(|()| encoder.flush())
        .expect("memory can be written to");
    encoder.get_ref().clone()
}
