//! Links that sign the owner in once, so that the admin token need never be printed.

use std::time::Duration;

use sha2::{Digest, Sha256};

use crate::fence::even_when_full;
use crate::{Store, StoreError, random_token};

const LINK_LASTS: Duration = Duration::from_secs(3600);

impl Store {
    /// Gives its code.
    pub async fn make_sign_in_link(&self) -> Result<String, StoreError> {
        let code = random_token();
        let mark = (self.link_key(&code), 1, "EX", LINK_LASTS.as_secs());
        self.write::<()>(&even_when_full("SET", mark)).await?;
        Ok(code)
    }

    /// True for one caller only.
    pub async fn use_sign_in_link(&self, code: &str) -> Result<bool, StoreError> {
        self.write(redis::cmd("DEL").arg(self.link_key(code))).await
    }

    fn link_key(&self, code: &str) -> String {
        self.keys.till.sign_in_link(hex::encode(Sha256::digest(code)))
    }
}
