//! What a product's page or a sale's page shows to everyone alike. In a crowd it is read once.

use model::catalog::Product;
use model::feature::Feature;
use model::id::{Handle, SaleId};
use model::refusal::Refusal;
use model::sale::Sale;
use model::social::{LIKERS_NAMED, People};
use model::suggestion::Suggestions;
use store::Outcome;

use crate::Shop;
use crate::hot_cache::HotCache;

#[derive(Clone)]
pub struct Showcase {
    pub product: Product,
    pub sales: Vec<Sale>,
    pub likers: People,
    pub suggestions: Suggestions,
}

#[derive(Default)]
pub(crate) struct Showcases {
    products: HotCache<Handle, Result<Showcase, Refusal>>,
    sales: HotCache<SaleId, Result<Sale, Refusal>>,
    lists: HotCache<usize, Vec<Sale>>,
}

impl Shop {
    pub async fn showcase(&self, handle: &Handle) -> Outcome<Showcase> {
        let likers = async {
            let has_likes = self.store.settings().features.has(Feature::Likes);
            if has_likes {
                self.store.likers(handle, LIKERS_NAMED).await
            } else {
                Ok(People { count: 0, people: Vec::new() })
            }
        };
        let read = async {
            let (product, sales, likers, suggestions) = tokio::try_join!(
                self.product_for_page(handle),
                self.store.current_sales(Some(handle)),
                likers,
                self.bought_together(handle),
            )?;
            Ok(product.map(|product| Showcase { product, sales, likers, suggestions }))
        };
        self.shared(&self.showcases.products, handle.clone(), Box::pin(read)).await
    }

    /// A page of them, newest first, and one more if there is a next page.
    pub async fn sales_on_show(
        &self,
        page: usize,
        count: usize,
    ) -> Result<Vec<Sale>, store::StoreError> {
        self.shared(
            &self.showcases.lists,
            page,
            self.store.all_sales((page - 1) * count, count + 1),
        )
        .await
    }

    pub async fn sale_on_show(&self, id: &SaleId) -> Outcome<Sale> {
        self.shared(&self.showcases.sales, id.clone(), self.store.sale(id)).await
    }
}
