//! Text as the words that it is found by.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What is typed with no space in it, such as `T-Shirt`, as its runs of letters and digits.
pub struct Token {
    pub parts: Vec<String>,
}

impl Token {
    /// As in `tshirt`.
    pub fn joined(&self) -> Option<String> {
        let can_join =
            (2..=4).contains(&self.parts.len()) && !self.parts.iter().any(|part| is_unspaced(part));
        can_join.then(|| self.parts.concat())
    }
}

pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    text.split_whitespace().map(token).filter(|token| !token.parts.is_empty())
}

/// Whether it is of a script that runs its words together, so that one may be anywhere in it.
pub fn is_unspaced(word: &str) -> bool {
    word.starts_with(runs_together)
}

/// Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean.
fn runs_together(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{1000}'..='\u{109f}' | '\u{1780}'..='\u{17ff}' | '\u{2e80}'..='\u{9fff}' | '\u{ac00}'..='\u{d7af}' | '\u{20000}'..='\u{3ffff}')
}

fn token(text: &str) -> Token {
    let (mut parts, mut script) = (Vec::<String>::new(), None);
    for c in text.nfkc().flat_map(char::to_lowercase).filter(|c| !matches!(c, '\'' | '’')) {
        let own = (c.is_alphanumeric() || is_combining_mark(c)).then(|| runs_together(c));
        if own.is_some() && own != script {
            parts.push(String::new());
        }
        if let (Some(_), Some(part)) = (own, parts.last_mut()) {
            push_folded(part, c);
        }
        script = own;
    }
    parts.retain(|part| !part.is_empty());
    Token { parts }
}

/// Latin as it is typed on a plain keyboard, Greek and Cyrillic without accents, and katakana as hiragana.
fn push_folded(word: &mut String, c: char) {
    const ACCENTS: std::ops::RangeInclusive<char> = '\u{300}'..='\u{36f}';
    match c {
        '\u{80}'..='\u{24f}' | '\u{1e00}'..='\u{1eff}' => word.extend(deunicode::deunicode_char(c)),
        'ς' => word.push('σ'),
        '\u{300}'..='\u{4ff}' => word.extend(c.nfd().filter(|c| !ACCENTS.contains(c))),
        'ァ'..='ヶ' => word.extend(char::from_u32(u32::from(c) - ('ァ' as u32 - 'ぁ' as u32))),
        _ => word.push(c),
    }
}
