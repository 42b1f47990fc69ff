//! A row for each published product, and the page of them that a filter gives.

use std::cmp::Reverse;
use std::collections::HashMap;

use model::catalog::{PAGE_SIZE, Status};
use model::id::Handle;
use model::money::Money;
use model::search::{Facet, Filter, Found, Sort, fold, terms};
use store::search_index::Indexed;

const FACETS_SHOWN: usize = 24;

#[derive(Default)]
pub struct Rows {
    by_place: Vec<Option<Row>>,
    /// Each tag's number, so that counting them needs no hashing.
    tags: HashMap<String, usize>,
    pub revision: u64,
    pub edition: u64,
}

struct Row {
    handle: Handle,
    words: String,
    tags: Vec<usize>,
    price: Money,
    is_in_stock: bool,
    sold: i64,
}

/// What Redis said of a product's tags.
pub struct Fits {
    pub all_and_not: bool,
    pub any: bool,
}

impl Rows {
    pub fn places(&self) -> usize {
        self.by_place.len()
    }

    /// Empty rows, whose numbers nothing has been cached under.
    pub fn successor(&self) -> Self {
        Self { revision: self.revision + 1, edition: self.edition + 1, ..Self::default() }
    }

    pub fn update(&mut self, products: Vec<Indexed>) {
        self.revision += 1;
        for Indexed { entry, card, sold } in products {
            let names =
                [&entry.title, &entry.title_zh].into_iter().chain(&entry.tags).chain(&entry.skus);
            let row = (entry.status == Status::Published).then(|| Row {
                words: names.map(|name| fold(name) + "\n").collect(),
                tags: entry.tags.iter().map(|tag| self.number_of(tag)).collect(),
                handle: card.handle,
                price: card.lowest_price,
                is_in_stock: card.available > 0 || card.sale.is_some(),
                sold,
            });
            self.by_place.resize_with(self.places().max(entry.place + 1), || None);
            let stored = &mut self.by_place[entry.place];
            self.edition += u64::from(
                stored.as_ref().map(|row| &row.tags) != row.as_ref().map(|row| &row.tags),
            );
            *stored = row;
        }
    }

    fn number_of(&mut self, tag: &str) -> usize {
        let next = self.tags.len();
        *self.tags.entry(tag.to_owned()).or_insert(next)
    }

    /// Gives the counts, and the handles of the page's items.
    pub fn find(&self, filter: &Filter, fits: impl Fn(usize) -> Fits) -> (Found, Vec<Handle>) {
        let (terms, prices) = (
            terms(&filter.q),
            filter.min_price.unwrap_or(0)..=filter.max_price.unwrap_or(Money::MAX),
        );
        // By tag: how many are found, and how many more would be if it were one of `any`.
        let (mut found, mut counts) = (Vec::new(), vec![(0, 0); self.tags.len()]);
        for (place, row) in
            self.by_place.iter().enumerate().filter_map(|(place, row)| Some((place, row.as_ref()?)))
        {
            let Fits { all_and_not, any } = fits(place);
            if all_and_not
                && prices.contains(&row.price)
                && (row.is_in_stock || !filter.in_stock)
                && terms.iter().all(|term| row.words.contains(term))
            {
                row.tags
                    .iter()
                    .for_each(|tag| if any { counts[*tag].0 += 1 } else { counts[*tag].1 += 1 });
                found.extend(any.then_some((place, row)));
            }
        }

        let (total, in_stock) =
            (found.len(), found.iter().filter(|(_, row)| row.is_in_stock).count());
        let facets = self.facets(filter, total, &counts);
        found.sort_unstable_by_key(|(place, row)| {
            let first = match filter.sort {
                Sort::Newest => 0,
                Sort::Popular => -row.sold,
                Sort::Price => row.price,
                Sort::PriceDesc => -row.price,
            };
            (first, Reverse(*place))
        });
        let page = found.iter().skip((filter.page - 1) * PAGE_SIZE).take(PAGE_SIZE);
        let handles = page.map(|(_, row)| row.handle.clone()).collect();
        (Found { total, page: filter.page, items: Vec::new(), in_stock, facets }, handles)
    }

    /// The commonest tags that are not in the filter yet.
    fn facets(&self, filter: &Filter, total: usize, counts: &[(usize, usize)]) -> Vec<Facet> {
        let is_free = |tag: &String| {
            ![&filter.all, &filter.any, &filter.not].iter().any(|list| list.contains(tag))
        };
        let counted = self.tags.iter().map(|(tag, number)| (tag, counts[*number]));
        let mut tags: Vec<_> =
            counted.filter(|(tag, (within, beyond))| within + beyond > 0 && is_free(tag)).collect();
        tags.sort_unstable_by_key(|(tag, (within, beyond))| (Reverse(within + beyond), *tag));
        let facet = |(tag, (within, beyond)): (&String, (usize, usize))| Facet {
            tag: tag.clone(),
            all: within,
            any: if filter.any.is_empty() { within } else { total + beyond },
            not: total - within,
        };
        tags.into_iter().take(FACETS_SHOWN).map(facet).collect()
    }
}
