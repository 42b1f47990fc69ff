//! A row for each published product, and the page of them that a filter gives.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use model::catalog::{PAGE_SIZE, Status};
use model::id::Handle;
use model::money::Money;
use model::search::{Facet, Filter, Found, Sort};
use store::catalog::Entry;
use store::search_index::Indexed;

use super::vocabulary::{Match, Term, Vocabulary};

const FACETS_SHOWN: usize = 24;

#[derive(Default)]
pub struct Rows {
    by_place: Vec<Option<Row>>,
    /// Each tag's number, so that counting them needs no hashing.
    tags: HashMap<String, usize>,
    pub vocabulary: Vocabulary,
    pub revision: u64,
    pub edition: u64,
}

struct Row {
    handle: Handle,
    /// The words of its titles, of its tags and SKUs, and of its descriptions.
    words: [Vec<u32>; 3],
    text_digest: u32,
    tags: Vec<usize>,
    price: Money,
    is_in_stock: bool,
    sold: i64,
}

impl Row {
    /// 0 unless it has every term. A title counts for more than a tag, and that than a description.
    fn score(&self, terms: &[Term]) -> u32 {
        let score_of = |matches: &[Match]| {
            let best = |words: &Vec<u32>| {
                words
                    .iter()
                    .map(|word| matches[*word as usize])
                    .max()
                    .filter(|best| *best > Match::None)
            };
            let mut fields = self.words.iter().zip([100, 10, 1]);
            fields.find_map(|(words, weight)| Some(weight * best(words)? as u32)).unwrap_or(0)
        };
        let mut scores = terms.iter().map(|term| term.score(score_of));
        scores.try_fold(1, |sum, score| (score > 0).then_some(sum + score)).unwrap_or(0)
    }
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
    pub fn successor(&self, language: &'static str) -> Self {
        let vocabulary = Vocabulary::new(language);
        Self {
            revision: self.revision + 1,
            edition: self.edition + 1,
            vocabulary,
            ..Self::default()
        }
    }

    /// Those whose descriptions are not the ones that their rows have.
    pub fn unread(&self, products: &[Indexed]) -> Vec<Handle> {
        let is_read = |entry: &Entry| matches!(self.by_place.get(entry.place), Some(Some(row)) if row.text_digest == entry.text_digest);
        let entries = products.iter().map(|product| &product.entry);
        let unread = entries.filter(|entry| entry.status == Status::Published && !is_read(entry));
        unread.map(|entry| entry.handle.clone()).collect()
    }

    /// `texts` has the descriptions that were [unread](Self::unread).
    pub fn update(&mut self, products: Vec<Indexed>, texts: &HashMap<Handle, String>) {
        self.revision += 1;
        for Indexed { entry, card, sold } in products {
            let described = match (texts.get(&entry.handle), self.by_place.get_mut(entry.place)) {
                (Some(text), _) => self.vocabulary.learn(&import::markdown::text_of(text)),
                (None, Some(Some(row))) => std::mem::take(&mut row.words[2]),
                _ => Vec::new(),
            };
            let row = (entry.status == Status::Published).then(|| Row {
                words: [
                    self.vocabulary.learn(&format!("{} {}", entry.title, entry.title_zh)),
                    self.vocabulary.learn(&[&entry.skus[..], &entry.tags].concat().join(" ")),
                    described,
                ],
                text_digest: entry.text_digest,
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

    /// In order of creation.
    pub fn handles(&self) -> Vec<Handle> {
        self.by_place.iter().flatten().map(|row| row.handle.clone()).collect()
    }

    /// The tags that published products have, in the order of the alphabet.
    pub fn tags_in_use(&self) -> Vec<String> {
        let mut is_used = vec![false; self.tags.len()];
        self.by_place
            .iter()
            .flatten()
            .flat_map(|row| &row.tags)
            .for_each(|tag| is_used[*tag] = true);
        let used = self.tags.iter().filter(|(_, number)| is_used[**number]);
        used.map(|(tag, _)| tag.clone()).collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// By place. A typo is allowed for only if nothing matches without one.
    fn scores(&self, query: &str) -> Vec<u32> {
        let scores = |allows_typos| {
            let terms = self.vocabulary.terms(query, allows_typos);
            let score = |row: &Option<Row>| row.as_ref().map_or(0, |row| row.score(&terms));
            self.by_place.iter().map(score).collect::<Vec<_>>()
        };
        Some(scores(false))
            .filter(|exact| exact.iter().any(|score| *score > 0))
            .unwrap_or_else(|| scores(true))
    }

    /// Gives the counts, and the handles of the page's items.
    pub fn find(&self, filter: &Filter, fits: impl Fn(usize) -> Fits) -> (Found, Vec<Handle>) {
        let (scores, prices) = (
            self.scores(&filter.q),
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
                && scores[place] > 0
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
                Sort::Relevance => -i64::from(scores[*place]),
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
