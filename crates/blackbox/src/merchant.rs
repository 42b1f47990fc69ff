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

    /// A new product with all its units in a sale that is open for an hour, to any number from one
    /// network, unless `terms` differ.
    pub async fn open_sale(&mut self, handle: &str, units: usize, terms: &Fields<'_>) -> String {
        let variant = self.stock(handle, 900, units).await;
        self.schedule(&variant, units, terms).await
    }

    /// The same with so many products, each with so many units. Gives the sale and its pieces.
    pub async fn open_drop(
        &mut self,
        name: &str,
        (products, units): (usize, usize),
        terms: &Fields<'_>,
    ) -> (String, Vec<String>) {
        let (mut pieces, mut lots) = (Vec::new(), Vec::new());
        for number in 1..=products {
            pieces.push(self.stock(&format!("{name}-{number}"), 900, units).await);
            lots.extend([
                (format!("variant_{number}"), pieces[number - 1].clone()),
                (format!("stock_{number}"), units.to_string()),
            ]);
        }
        let further =
            Vec::from_iter(lots[2..].iter().map(|(name, value)| (name.as_str(), value as _)));
        (self.schedule(&pieces[0], units, &[&further, terms].concat()).await, pieces)
    }

    async fn schedule(&mut self, variant: &str, units: usize, terms: &Fields<'_>) -> String {
        let now = UNIX_EPOCH.elapsed().expect("a time after 1970").as_millis();
        let (opens_at, closes_at) = (now - 1000, now + 3_600_000);
        let lot: &Fields =
            &[("variant", &variant), ("price", &500), ("stock", &units), ("per_network", &0)];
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
