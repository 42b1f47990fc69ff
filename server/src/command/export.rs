use clap::Subcommand;

use crate::place::{Open, Place};

#[derive(Subcommand)]
pub enum Export {
    /// Every product, in a form that imports again unchanged
    Catalog,
    /// Every order that was placed, with a row for each line
    Orders,
}

impl Export {
    pub async fn run(self, place: &Place) -> anyhow::Result<()> {
        let what = match self {
            Self::Catalog => shop::transfer::export::Export::Catalog,
            Self::Orders => shop::transfer::export::Export::Orders,
        };
        place
            .with_shop(Open::Existing, async |shop| {
                Ok(shop.export(&what, std::io::stdout()).await?)
            })
            .await
    }
}
