use std::time::UNIX_EPOCH;

use crowd::{Client, Fields};

use crate::{Expect, text};

/// A client with the admin token, and short ways to do the usual things.
pub struct Merchant(pub Client);

impl Merchant {
    /// Creates a product, or changes its price. Returns its variant.
    pub async fn stock(&mut self, handle: &str, price: i64, stock: usize) -> String {
        let form: &Fields =
            &[("handle", &handle), ("title", &handle), ("price", &price), ("stock", &stock)];
        text(&self.0.post("/api/admin/product", form).await.accepted()["variants"][0]["id"])
    }

    /// A new product with all its units in a sale that is open for an hour, unless `terms` differ.
    pub async fn open_sale(&mut self, handle: &str, units: usize, terms: &Fields<'_>) -> String {
        let variant = self.stock(handle, 900, units).await;
        let now = UNIX_EPOCH.elapsed().expect("a time after 1970").as_millis();
        let (opens_at, closes_at) = (now - 1000, now + 3_600_000);
        let lot: &Fields = &[("variant", &variant), ("price", &500), ("stock", &units)];
        let times: &Fields =
            &[("opens_at", &opens_at), ("closes_at", &closes_at), ("hold_seconds", &600)];
        text(&self.0.post("/api/admin/sale", &[lot, times, terms].concat()).await.accepted()["id"])
    }

    /// Available, held and sold.
    pub async fn counts(&mut self, sale: &str) -> [i64; 3] {
        let sale = self.0.get(&format!("/api/sale?id={sale}")).await.accepted();
        ["available", "held", "sold"].map(|count| sale[count].as_i64().expect("a count"))
    }
}
