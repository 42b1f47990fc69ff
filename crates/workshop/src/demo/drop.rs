//! The demo's drop: one each of a dozen products, anew with each of its sales.

use model::form::Form;
use model::id::{Handle, SaleId};
use model::sale::Terms;
use store::{Store, StoreError};

use super::{CATALOG, ON_SALE, SALE_MS, refused};

const PIECES: usize = 12;

pub async fn keep_open(store: &Store) -> Result<(), StoreError> {
    let turn = (store.now() + 500) / SALE_MS;
    let id = SaleId::trusted(format!("demo-drop-{turn}"));
    if store.snapshot(&id).await?.is_ok() {
        return Ok(());
    }
    // A moment after the sale of one product, which stays first on the home page.
    let times = Form::default()
        .with("opens_at", turn * SALE_MS + 1)
        .with("closes_at", (turn + 1) * SALE_MS);
    let terms =
        one_of_each(store, times.with("hold_seconds", 90).with("list_hold_seconds", 180)).await?;
    store.create_sale(&id, &terms).await?.map_err(refused)
}

/// `times` has the rest of the terms.
pub async fn one_of_each(store: &Store, times: Form) -> Result<Terms, StoreError> {
    let mut form = times.with("limit", 2).with("title", "One of each");
    let handles = CATALOG
        .lines()
        .rev()
        .filter_map(|row| row.split('\t').next())
        .filter(|handle| !ON_SALE.contains(handle));
    let mut count = 0;
    for handle in handles {
        if count == PIECES {
            break;
        }
        let product = store.product(&Handle::trusted(handle)).await?;
        if let Some(variant) = product
            .iter()
            .flat_map(|product| &product.variants)
            .find(|variant| variant.available > 0)
        {
            count += 1;
            let suffix = if count == 1 { String::new() } else { format!("_{count}") };
            form = form
                .with(&format!("variant{suffix}"), &variant.id)
                .with(&format!("stock{suffix}"), 1);
        }
    }
    Terms::parse(&form).map_err(refused)
}
