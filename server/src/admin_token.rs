//! The merchant's one credential.

use std::fs::{self, File};
use std::io::{self, Write};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use sha2::{Digest, Sha256};
use shop::embedded::private_folder;

const VARIABLE: &str = "STAMPEDE_ADMIN_TOKEN";

pub struct AdminToken {
    /// Digests are compared, so the time that a comparison takes says nothing of the token.
    digest: [u8; 32],
    /// Where it is kept, unless it came from the environment.
    pub file: Option<PathBuf>,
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
        Ok(Self { digest: Sha256::digest(token.trim()).into(), file })
    }

    pub fn matches(&self, offered: &str) -> bool {
        Sha256::digest(offered.trim())[..] == self.digest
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
