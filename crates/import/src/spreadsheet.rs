//! What a spreadsheet does to text when it opens a CSV file, and how an export prevents it.

const MONTHS: &str = "jan feb mar mär apr may mai jun jul aug sep oct okt nov dec dez";

/// Puts an apostrophe before text that it would run, or would take digits from.
pub fn guard(text: &str) -> String {
    let loses_digits =
        is_digits(text) && text.len() > 1 && (text.starts_with('0') || text.len() > 11);
    if loses_digits || is_formula(text) || unguard(text) != text {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// The same for a name that has to come back exactly, which is also kept from becoming a number or a date.
pub fn guard_name(text: &str) -> String {
    if is_converted(text) && !is_digits(text) { format!("'{text}") } else { guard(text) }
}

/// For a shopper's text. A spreadsheet that expects semicolons starts a new cell at each, and at
/// each line break, whatever the quotes say.
pub fn guard_throughout(text: &str) -> String {
    let part = |part: &str| {
        if is_formula(part.trim_start_matches([' ', '"'])) {
            format!("'{part}")
        } else {
            guard(part)
        }
    };
    text.split_inclusive([';', '\t', '\n']).map(part).collect()
}

/// Takes that apostrophe off again, and leaves the one in `'Tis` alone.
pub fn unguard(text: &str) -> &str {
    let bare = text.trim_start_matches('\'');
    text.strip_prefix('\'').filter(|_| is_formula(bare) || is_converted(bare)).unwrap_or(text)
}

/// Such as `6.9E+12`, which was a longer number once.
pub fn is_spoilt(text: &str) -> bool {
    let Some((figures, power)) = text.split_once("E+").or(text.split_once("e+")) else {
        return false;
    };
    is_digits(&figures.replacen(['.', ','], "", 1)) && is_digits(power)
}

/// `1001.0` is `1001`.
pub fn without_fraction(text: &str) -> &str {
    let is_whole = |(whole, zeros): &(&str, &str)| {
        is_digits(whole.trim_start_matches('-')) && ["0", "00"].contains(zeros)
    };
    text.split_once(['.', ',']).filter(is_whole).map_or(text, |(whole, _)| whole)
}

fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r', '＝', '＋', '－', '＠'])
}

/// Such as `90.750`, `1E5`, `12-3`, `MAR1` or `true`.
fn is_converted(text: &str) -> bool {
    let letters = text
        .replace(|c: char| c.is_ascii_digit() || " .,:/+-%$€£()".contains(c), "")
        .to_lowercase();
    let is_month =
        letters.chars().count() <= 9 && MONTHS.split(' ').any(|month| letters.starts_with(month));
    let has_digits = text.contains(|c: char| c.is_ascii_digit());
    has_digits && (["", "e", "am", "pm"].contains(&&*letters) || is_month)
        || ["true", "false"].contains(&&*text.to_lowercase())
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}
