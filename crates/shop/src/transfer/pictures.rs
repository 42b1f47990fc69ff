//! Copies in the pictures that are still at other sites, which go when the old shop closes.

use std::collections::BTreeMap;

use download::Client;
use futures::future::{join_all, try_join_all};
use model::catalog::{MAX_PICTURE_BYTES, Product, ProductEdit, VariantEdit};
use model::id::Handle;
use model::import::Copying;
use store::lock::PICTURES;

use crate::picture::paths_in;
use crate::{Error, Shop};

const PRODUCTS_AT_ONCE: usize = 100;
const DOWNLOADS_AT_ONCE: usize = 4;
const FAILURES_LISTED: usize = 100;

impl Shop {
    /// The products that have pictures whose addresses start so, with those addresses.
    pub(crate) async fn pictures_at(
        &self,
        start: &str,
    ) -> Result<Vec<(Handle, Vec<String>)>, Error> {
        let mut found = Vec::new();
        for some in self.store.catalog_index().await?.chunks(PRODUCTS_AT_ONCE) {
            let products =
                try_join_all(some.iter().map(|entry| self.store.any_product(&entry.handle)))
                    .await?;
            for Product { handle, mut pictures, variants, .. } in products.into_iter().flatten() {
                pictures.extend(variants.into_iter().map(|variant| variant.picture));
                pictures.retain(|address| address.starts_with(start));
                pictures.sort();
                pictures.dedup();
                found.extend((!pictures.is_empty()).then_some((handle, pictures)));
            }
        }
        Ok(found)
    }

    /// Each old address with the path of its copy, but for copies that were lost with a ledger.
    pub(crate) async fn picture_copies(&self) -> Result<BTreeMap<String, String>, Error> {
        let mut copies = self.store.copied_pictures().await?;
        if !copies.is_empty() {
            let kept = paths_in(self.ledger().await?).await?;
            copies.retain(|_, path| kept.contains(path));
        }
        Ok(copies)
    }

    /// Goes on in the background. Asking again while it runs changes nothing.
    pub async fn start_copying_pictures(&self) -> Result<(), Error> {
        if !self.store.copying().await?.is_running {
            let (shop, client) = (self.clone(), Client::new(download::is_public)?);
            self.store.note_copying(&Copying { is_running: true, ..Copying::default() }).await?;
            self.spawn(async move {
                if let Err(error) = shop.copy_pictures(&client).await {
                    tracing::warn!("copying pictures: {error}");
                }
            });
        }
        Ok(())
    }

    /// It can be cut short and run again, which also tries again those that failed.
    pub async fn copy_pictures(&self, client: &Client) -> Result<(), Error> {
        let mut progress = Copying { is_running: true, ..Copying::default() };
        let work = async {
            let (products, mut copies) =
                (self.pictures_at("http").await?, self.picture_copies().await?);
            progress.total = products.iter().map(|(_, addresses)| addresses.len()).sum();
            for (handle, addresses) in products {
                for some in addresses.chunks(DOWNLOADS_AT_ONCE) {
                    let outcomes = join_all(
                        some.iter()
                            .map(|address| self.copy_one(client, address, copies.get(address))),
                    )
                    .await;
                    for (address, outcome) in some.iter().zip(outcomes) {
                        match outcome? {
                            Ok(path) => {
                                progress.copied += 1;
                                copies.insert(address.clone(), path);
                            }
                            Err(why) => {
                                progress.failed += 1;
                                progress.failures.extend(
                                    (progress.failed <= FAILURES_LISTED)
                                        .then(|| (address.clone(), why)),
                                );
                            }
                        }
                    }
                    self.store.note_copying(&progress).await?;
                }
                self.point_to_copies(&handle, &copies).await?;
            }
            Ok(())
        };
        let result: Result<(), Error> =
            self.store.holding(&self.store.lock(PICTURES).await?, work).await;
        self.store.note_copying(&Copying { is_running: false, ..progress }).await?;
        result
    }

    async fn copy_one(
        &self,
        client: &Client,
        address: &str,
        known: Option<&String>,
    ) -> Result<Result<String, String>, Error> {
        if let Some(path) = known {
            return Ok(Ok(path.clone()));
        }
        let saved = match client.get(address, MAX_PICTURE_BYTES).await {
            Ok(bytes) => self
                .save_picture(bytes)
                .await?
                .map_err(|_| "it is no JPEG, PNG, WebP or GIF of a usual size".into()),
            Err(why) => Err(why),
        };
        if let Ok(path) = &saved {
            self.store.note_copy(address, path).await?;
        }
        Ok(saved)
    }

    /// The product is read again, since the merchant may have changed it during the downloads.
    async fn point_to_copies(
        &self,
        handle: &Handle,
        copies: &BTreeMap<String, String>,
    ) -> Result<(), Error> {
        let Ok(product) = self.store.any_product(handle).await? else { return Ok(()) };
        let variants = product.variants.into_iter().map(|variant| VariantEdit {
            id: Some(variant.id),
            option: variant.option,
            price: variant.price,
            picture: Some(variant.picture),
            ..VariantEdit::default()
        });
        let mut edit = ProductEdit {
            alts: Some(product.pictures.iter().cloned().zip(product.alts).collect()),
            pictures: Some(product.pictures),
            variants: variants.collect(),
            ..ProductEdit::new(product.handle, product.title)
        };
        use_copies(&mut edit, copies);
        Ok(self.save_product(edit).await.map(drop)?)
    }
}

/// So importing the old shop's file again does not undo the copying.
pub(crate) fn use_copies(edit: &mut ProductEdit, copies: &BTreeMap<String, String>) {
    let described = edit.alts.iter_mut().flatten().map(|(address, _)| address);
    let of_variants = edit.variants.iter_mut().flat_map(|variant| &mut variant.picture);
    for address in edit.pictures.iter_mut().flatten().chain(described).chain(of_variants) {
        if let Some(path) = copies.get(address) {
            address.clone_from(path);
        }
    }
}
