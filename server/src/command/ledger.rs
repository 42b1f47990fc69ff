use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::BoolishValueParser;
use shop::Shop;

use crate::place::{Open, Place};

#[derive(Args)]
pub struct Adopt {
    /// The ledger that is being left, whose pictures are to be copied
    #[arg(long, env = "STAMPEDE_FROM", value_name = "URL", hide_env_values = true)]
    from: Option<String>,
    /// Go ahead although the shop's pictures are lost
    #[arg(long, env = "STAMPEDE_WITHOUT_PICTURES", value_parser = BoolishValueParser::new())]
    without_pictures: bool,
    /// Go ahead although the ledger has orders that Redis does not. They are saved in a CSV file
    #[arg(long, env = "STAMPEDE_DROP_ORDERS", value_parser = BoolishValueParser::new())]
    drop_orders: bool,
}

impl Adopt {
    pub async fn run(self, place: &Place) -> Result<()> {
        place.with_shop(Open::Existing, async |shop| self.adopt(place, &shop).await).await?;
        println!("{} is now the shop's ledger, and has every order.", place.ledger()?);
        Ok(())
    }

    async fn adopt(&self, place: &Place, shop: &Shop) -> Result<()> {
        let file = place.data.join(format!("dropped-orders-{}.csv", shop.store.now()));
        let strays = shop.save_stray_orders(&file).await?;
        if strays > 0 {
            println!(
                "The ledger has {strays} orders that Redis does not. They are saved in {}.",
                file.display()
            );
            ensure!(
                self.drop_orders,
                "nothing was changed: restore a newer copy of Redis if there is one, or else give --drop-orders"
            );
        }
        // Moving from the data folder's own SQLite file needs no flag.
        let usual = Place::embedded(&place.data, &place.prefix);
        let has_usual = place.names_a_ledger()
            && usual.ledger_file()?.exists()
            && shop.lacks_pictures().await?;
        if self.from.is_some() || has_usual {
            let old = usual.with_ledger(self.from.clone()).ledger()?;
            let count = shop
                .bring_pictures(&old)
                .await
                .with_context(|| format!("cannot copy the pictures from {old}"))?;
            old.close().await;
            println!("Pictures copied from {old}: {count}.");
        }
        if shop.lacks_pictures().await? {
            ensure!(
                self.without_pictures,
                "the shop's pictures are in its old ledger: name that with --from, which may be the \
                 ledger.sqlite in a backup, or give them up with --without-pictures"
            );
            shop.store.mark_pictures(false).await?;
        }
        Ok(shop.adopt_ledger().await?)
    }
}
