use anyhow::Result;
use clap::Args;
use url::Url;

use crate::place::{Open, Place};

#[derive(Args)]
pub struct SignInLink {
    /// The shop's address
    #[arg(
        long,
        env = "STAMPEDE_PUBLIC_URL",
        value_name = "URL",
        default_value = "http://127.0.0.1:3000"
    )]
    public_url: Url,
}

impl SignInLink {
    pub async fn run(self, place: &Place) -> Result<()> {
        let make = async |store: store::Store| Ok(store.make_sign_in_link().await?);
        let code = place.with_store(Open::Existing, make).await?;
        println!("{}?link={code}", self.public_url.join("/admin")?);
        Ok(())
    }
}
