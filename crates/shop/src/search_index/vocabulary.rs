//! Every word in the catalog, by number, and how well each answers what a shopper typed.

use std::collections::HashMap;

use rust_stemmers::{Algorithm, Stemmer};

use super::words::{Token, is_unspaced, tokens};

/// So that a long description costs a search no more than this.
const MAX_WORDS: usize = 400;
const MAX_TOKENS: usize = 12;
/// Of each half of a compound, such as `tea` and `pot`.
const MIN_PART_CHARS: usize = 3;
const MIN_CHARS_FOR_A_TYPO: usize = 5;
/// Endings of English plurals that the stemmer does not know.
const ODD_PLURALS: &str = "knives:knife wives:wife elves:elf leaves:leaf loaves:loaf scarves:scarf halves:half \
    calves:calf wolves:wolf hooves:hoof mice:mouse geese:goose feet:foot teeth:tooth women:woman children:child";

/// Worst first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Match {
    None,
    Typo,
    /// The end of a compound, or anywhere in a script without spaces.
    Inside,
    Start,
    Stem,
    Whole,
}

#[derive(Default)]
pub struct Vocabulary {
    /// Words are stemmed as English, and as this.
    pub language: &'static str,
    numbers: HashMap<String, u32>,
    words: Vec<Word>,
}

struct Word {
    text: String,
    stems: [String; 2],
}

/// One token of a query. For each of its spellings, how well each word of the vocabulary matches.
pub struct Term {
    parts: Vec<Vec<Match>>,
    joined: Option<Vec<Match>>,
}

impl Term {
    /// It counts as found if all its parts are, or all of them as one word.
    pub fn score(&self, score_of: impl Fn(&[Match]) -> u32) -> u32 {
        let parts = self.parts.iter().map(|part| score_of(part)).min();
        parts.max(self.joined.as_deref().map(&score_of)).unwrap_or(0)
    }
}

impl Vocabulary {
    pub fn new(language: &'static str) -> Self {
        Self { language, ..Self::default() }
    }

    /// The numbers of a text's words, each once.
    pub fn learn(&mut self, text: &str) -> Vec<u32> {
        let mut numbers = Vec::new();
        for word in tokens(text).flat_map(|token| token.joined().into_iter().chain(token.parts)) {
            let number = self.numbers.get(&word).copied().unwrap_or_else(|| self.add(word));
            if numbers.len() == MAX_WORDS {
                break;
            } else if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        numbers
    }

    fn add(&mut self, text: String) -> u32 {
        let number = self.words.len() as u32;
        self.numbers.insert(text.clone(), number);
        self.words.push(self.word(text));
        number
    }

    fn word(&self, text: String) -> Word {
        let singular = ODD_PLURALS.split(' ').filter_map(|pair| pair.split_once(':')).find_map(
            |(plural, singular)| Some(format!("{}{singular}", text.strip_suffix(plural)?)),
        );
        let stem = |language| {
            let word = singular.as_ref().filter(|_| language == "en").unwrap_or(&text);
            Stemmer::create(algorithm(language)).stem(word).into_owned()
        };
        Word { stems: ["en", self.language].map(stem), text }
    }

    /// A query of signs alone has a term that nothing matches.
    pub fn terms(&self, query: &str, allows_typos: bool) -> Vec<Term> {
        let matches = |text| self.matches(&self.word(text), allows_typos);
        let term = |token: Token| Term {
            joined: token.joined().map(matches),
            parts: token.parts.into_iter().take(MAX_TOKENS).map(matches).collect(),
        };
        let terms: Vec<_> = tokens(query).take(MAX_TOKENS).map(term).collect();
        if terms.is_empty() && !query.is_empty() {
            vec![Term { parts: Vec::new(), joined: None }]
        } else {
            terms
        }
    }

    fn matches(&self, typed: &Word, allows_typos: bool) -> Vec<Match> {
        let (chars, is_unspaced) = (typed.text.chars().count(), is_unspaced(&typed.text));
        let is_a_word = !is_unspaced && typed.text.chars().all(char::is_alphabetic);
        let ends = |whole: &str, end: &str| {
            whole.strip_suffix(end).is_some_and(|rest| {
                [rest, end].iter().all(|part| part.chars().count() >= MIN_PART_CHARS)
            })
        };
        let is_near =
            |a: &str, b: &str| a.len().abs_diff(b.len()) <= 2 && strsim::osa_distance(a, b) == 1;
        let grade = |word: &Word| {
            let any_stem = |fit: &dyn Fn(&str, &str) -> bool| {
                (0..2).any(|i| fit(&word.stems[i], &typed.stems[i]))
            };
            match () {
                () if word.text == typed.text => Match::Whole,
                () if is_a_word && any_stem(&|a, b| a == b) => Match::Stem,
                () if word.text.starts_with(&typed.text) => Match::Start,
                () if is_unspaced && word.text.contains(&typed.text) => Match::Inside,
                () if is_a_word && (ends(&word.text, &typed.text) || any_stem(&ends)) => {
                    Match::Inside
                }
                () if allows_typos
                    && is_a_word
                    && chars >= MIN_CHARS_FOR_A_TYPO
                    && (is_near(&word.text, &typed.text)
                        || is_near(&word.stems[0], &typed.stems[0])) =>
                {
                    Match::Typo
                }
                () => Match::None,
            }
        };
        self.words.iter().map(grade).collect()
    }
}

fn algorithm(language: &str) -> Algorithm {
    match language {
        "da" => Algorithm::Danish,
        "de" => Algorithm::German,
        "es" => Algorithm::Spanish,
        "fi" => Algorithm::Finnish,
        "fr" => Algorithm::French,
        "it" => Algorithm::Italian,
        "nb" | "no" => Algorithm::Norwegian,
        "nl" => Algorithm::Dutch,
        "pt" => Algorithm::Portuguese,
        "ru" => Algorithm::Russian,
        "sv" => Algorithm::Swedish,
        _ => Algorithm::English,
    }
}
