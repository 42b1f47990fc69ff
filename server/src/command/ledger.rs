use anyhow::Result;

use crate::place::{Open, Place};

pub async fn adopt(place: &Place) -> Result<()> {
    place.with_shop(Open::Existing, async |shop| Ok(shop.adopt_ledger().await?)).await?;
    println!("{} is now the shop's ledger, and has every order.", place.ledger()?);
    Ok(())
}
