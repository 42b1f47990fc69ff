use std::collections::{HashMap, HashSet};

use bytes::Bytes;
use import::{Findings, History, Item, SaleRow, read_sales};
use ledger::PastSale;
use model::catalog::{ProductEdit, VariantEdit};
use model::id::Handle;
use model::import::{Cause, MAX_PRODUCTS, Options};
use store::catalog::Entry;

use super::Progress;
use crate::error::blocking;
use crate::{Error, Shop};

/// One transaction each, so that the shop's own orders reach the ledger in between.
const ROWS_AT_ONCE: usize = 10_000;

impl Shop {
    pub(super) async fn import_sales(
        &self,
        file: Bytes,
        options: Options,
        progress: Progress<'_>,
    ) -> Result<Findings, Error> {
        let (ledger, context, asked) = (self.ledger().await?, self.context(), options.clone());
        let (mut findings, History { items, mut rows }) =
            blocking(move || read_sales(&file, &asked, &context)).await?;
        let (handles, new_products) =
            resolve(&items, &self.store.catalog_index().await?, &options, &mut findings);
        rows.retain(|row| handles[row.item].is_some());
        findings.report.rows = rows.len();
        findings.report.products = handles.iter().flatten().collect::<HashSet<_>>().len();
        findings.report.new_products = new_products.len();

        let writes = findings.conclude(&options);
        if writes {
            self.write_products(new_products, &mut findings, &|_, _| ()).await?;
        }
        for (number, some) in rows.chunks(ROWS_AT_ONCE).enumerate() {
            let sales: Vec<_> = some.iter().filter_map(|row| past_sale(row, &handles)).collect();
            findings.report.new_rows += match writes {
                true => ledger.add_history(&sales).await?,
                false => sales.len() - ledger.count_known(&sales).await?,
            };
            progress(number * ROWS_AT_ONCE + some.len(), rows.len());
        }
        if writes {
            self.rebuild_boards(&rows.iter().map(|row| row.day).collect()).await?;
            findings.report.written = true;
        }
        Ok(findings)
    }
}

fn past_sale<'a>(row: &'a SaleRow, handles: &'a [Option<Handle>]) -> Option<PastSale<'a>> {
    let SaleRow { fingerprint, units, revenue, .. } = *row;
    let handle = handles[row.item].as_ref()?;
    Some(PastSale {
        fingerprint,
        order: &row.order,
        day: row.day.to_string(),
        handle,
        units,
        revenue,
    })
}

/// Finds each code's product: by SKU, by handle, or else by title. Also gives the products to create.
fn resolve(
    items: &[Item],
    index: &[Entry],
    options: &Options,
    findings: &mut Findings,
) -> (Vec<Option<Handle>>, Vec<(u64, ProductEdit)>) {
    // Later ones win, so the oldest product has a shared SKU, and a SKU beats a title.
    let titles = index.iter().map(|entry| (&entry.title, entry));
    let skus = index.iter().flat_map(|entry| entry.skus.iter().map(move |sku| (sku, entry)));
    let named: HashMap<_, _> =
        titles.chain(skus).map(|(name, entry)| (name.to_lowercase(), &entry.handle)).collect();
    let (mut known, mut created): (HashSet<_>, _) =
        (index.iter().map(|entry| entry.handle.clone()).collect(), Vec::new());
    let find = |item: &Item| match (
        named.get(&item.code.to_lowercase()),
        Handle::from_words(&item.code),
    ) {
        (Some(handle), _) => Some(Handle::clone(handle)),
        (None, Ok(handle)) if known.contains(&handle) => Some(handle),
        (None, Ok(handle)) if options.create_products => {
            known.insert(handle.clone());
            created.push((item.if_unknown.line, product_of(item, handle.clone())));
            Some(handle)
        }
        _ => {
            findings.add_for(item.rows, item.if_unknown.clone());
            None
        }
    };
    let handles = items.iter().map(find).collect();
    if created.len() > MAX_PRODUCTS {
        findings.add(Cause::TooManyRows(MAX_PRODUCTS).into());
    }
    (handles, created)
}

/// Published, so that it shows on the boards, but with no stock.
fn product_of(item: &Item, handle: Handle) -> ProductEdit {
    ProductEdit {
        handle,
        title: item.title.clone(),
        title_zh: None,
        description: None,
        description_zh: None,
        pictures: None,
        status: None,
        tags: None,
        tax: None,
        variants: vec![VariantEdit {
            sku: Some(item.code.clone()),
            price: item.price,
            ..VariantEdit::default()
        }],
    }
}
