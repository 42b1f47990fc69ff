use anyhow::{Context, Result, ensure};
use clap::Args;
use clap::builder::BoolishValueParser;
use ledger::{Copied, Ledger};
use shop::Shop;

use crate::place::{Open, Place};

#[derive(Args)]
pub struct Adopt {
    /// The ledger that is being left, whose pictures, imported sales and views are to be copied
    #[arg(long, env = "STAMPEDE_FROM", value_name = "URL", hide_env_values = true)]
    from: Option<String>,
    /// Go ahead although pictures are lost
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
        if let Some(old) = self.old_ledger(place, shop).await? {
            let copied = shop.bring_ledger(&old).await;
            old.close().await;
            let Copied { pictures, past_sales } =
                copied.with_context(|| format!("cannot copy from {old}"))?;
            println!("Copied from {old}: {pictures} pictures, {past_sales} past sales, and views.");
        }
        if shop.lacks_pictures().await? {
            ensure!(
                self.without_pictures,
                "this ledger lacks pictures that are in the old one: name that with --from, which may be the \
                 ledger.sqlite in a backup, or give them up with --without-pictures"
            );
            let ledger = place.ledger()?;
            shop.store.mark_pictures(!ledger.picture_names().await?.is_empty()).await?;
            ledger.close().await;
        }
        Ok(shop.adopt_ledger().await?)
    }

    /// Moving from the data folder's own SQLite file needs no flag, while that is the shop's ledger.
    async fn old_ledger(&self, place: &Place, shop: &Shop) -> Result<Option<Ledger>> {
        let usual = Place::embedded(&place.data, &place.prefix);
        if self.from.is_some() {
            return usual.with_ledger(self.from.clone()).ledger().map(Some);
        } else if !place.names_a_ledger() || !usual.ledger_file()?.exists() {
            return Ok(None);
        }
        let old = usual.ledger()?;
        let is_the_shops = old.id().await.is_ok_and(|id| id == shop.store.settings().ledger);
        Ok(is_the_shops.then_some(old))
    }
}
