use anyhow::Result;

use crate::place::{IfAbsent, Place};

pub async fn adopt(place: &Place) -> Result<()> {
    place.with_shop(IfAbsent::Refuse, async |shop| Ok(shop.adopt_ledger().await?)).await?;
    println!("{} is now the shop's ledger, and has every order.", place.ledger()?);
    Ok(())
}
