//! The merchant's one credential.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded::private_folder;
use hmac::{Hmac, KeyInit, Mac};
use model::Millis;
use sha2::{Digest, Sha256};
use store::Store;

const VARIABLE: &str = "STAMPEDE_ADMIN_TOKEN";

pub struct AdminToken {
    /// Digests are compared, so the time that a comparison takes says nothing of the token.
    digest: [u8; 32],
    /// Has the token in it, unless that came from the environment and so is known already.
    pub sign_in_query: String,
}

impl AdminToken {
    /// From the environment, or else from the data folder, where the first start puts a new one.
    pub fn load(data: &Path) -> Result<Self> {
        let (token, file) = match std::env::var(VARIABLE) {
            Ok(token) => (token, None),
            Err(_) => {
                let file = data.join("admin-token");
                let token = private_folder(data).and_then(|_| read_or_create(&file));
                (token.with_context(|| format!("cannot use {}", file.display()))?, Some(file))
            }
        };
        ensure!(!token.trim().is_empty(), "the admin token is empty: set {VARIABLE} to a secret");
        let query: String = form_urlencoded::byte_serialize(token.trim().as_bytes()).collect();
        let sign_in_query = file.map(|_| format!("?token={query}")).unwrap_or_default();
        Ok(Self { digest: Sha256::digest(token.trim()).into(), sign_in_query })
    }

    /// The token itself, for a command that calls a running shop. It never makes a new one.
    pub fn existing(data: &Path) -> Result<String> {
        let token =
            std::env::var(VARIABLE).or_else(|_| fs::read_to_string(data.join("admin-token")));
        let token = token.with_context(|| {
            format!("no admin token: set {VARIABLE}, or name the shop's folder with --data")
        })?;
        ensure!(!token.trim().contains(char::is_control), "the admin token has a line break in it");
        Ok(token.trim().to_owned())
    }

    pub fn matches(&self, offered: &str) -> bool {
        Sha256::digest(offered.trim())[..] == self.digest
    }

    /// What a browser keeps instead of the token: `UNTIL.SIGNATURE`. A new token ends every pass.
    pub fn pass(&self, store: &Store, until: Millis) -> String {
        format!("{until}.{}", hex::encode(self.signer(store, until).finalize().into_bytes()))
    }

    pub fn accepts_pass(&self, store: &Store, pass: &str) -> bool {
        let parts = pass
            .split_once('.')
            .and_then(|(until, signature)| until.parse().ok().zip(hex::decode(signature).ok()));
        parts.is_some_and(|(until, signature)| {
            store.now() < until && self.signer(store, until).verify_slice(&signature).is_ok()
        })
    }

    fn signer(&self, store: &Store, until: Millis) -> Hmac<Sha256> {
        let keyed =
            Hmac::<Sha256>::new_from_slice(&self.digest).expect("HMAC takes a key of any length");
        keyed.chain_update(&store.settings().secret).chain_update(until.to_be_bytes())
    }
}

fn read_or_create(path: &Path) -> io::Result<String> {
    let mut file = File::options().create(true).append(true).mode(0o600).open(path)?;
    // Two servers may start on one folder at once.
    file.lock()?;
    if file.metadata()?.len() == 0 {
        writeln!(file, "{}", store::random_token())?;
        file.sync_all()?;
    }
    fs::read_to_string(path)
}
