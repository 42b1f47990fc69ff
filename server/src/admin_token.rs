//! The owner's credential, and the pass that keeps a browser signed in.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded::private_folder;
use hmac::{Hmac, KeyInit, Mac};
use model::Millis;
use model::id::StaffKeyId;
use sha2::{Digest, Sha256};
use store::Store;

const VARIABLE: &str = "STAMPEDE_ADMIN_TOKEN";

pub struct AdminToken {
    /// Digests are compared, so the time that a comparison takes says nothing of the token.
    digest: [u8; 32],
    /// Whether it came from the environment, and so is known to whoever started the server.
    is_given: bool,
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
        Ok(Self { digest: Sha256::digest(token.trim()).into(), is_given: file.is_none() })
    }

    /// For an address that is to be printed. It signs in once, and never has the token in it.
    pub async fn sign_in_query(&self, store: &Store) -> Result<String> {
        match self.is_given {
            true => Ok(String::new()),
            false => Ok(format!("?link={}", store.make_sign_in_link().await?)),
        }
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

    /// What a browser keeps instead of a token: `UNTIL.SIGNATURE`, and for a staff key `.ID` too. A new
    /// admin token ends every pass.
    pub fn pass(&self, store: &Store, until: Millis, key: Option<&StaffKeyId>) -> String {
        let key = key.map(|id| format!(".{id}")).unwrap_or_default();
        format!(
            "{until}.{}{key}",
            hex::encode(self.signer(store, until, &key).finalize().into_bytes())
        )
    }

    /// `Some(None)` for the owner's.
    pub fn read_pass(&self, store: &Store, pass: &str) -> Option<Option<StaffKeyId>> {
        let (until, rest) = pass.split_once('.')?;
        let (until, (signature, key)) =
            (until.parse().ok()?, rest.split_at(rest.find('.').unwrap_or(rest.len())));
        self.signer(store, until, key).verify_slice(&hex::decode(signature).ok()?).ok()?;
        (store.now() < until).then(|| key.strip_prefix('.').map(StaffKeyId::trusted))
    }

    fn signer(&self, store: &Store, until: Millis, key: &str) -> Hmac<Sha256> {
        let keyed =
            Hmac::<Sha256>::new_from_slice(&self.digest).expect("HMAC takes a key of any length");
        keyed
            .chain_update(&store.settings().secret)
            .chain_update(until.to_be_bytes())
            .chain_update(key)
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
