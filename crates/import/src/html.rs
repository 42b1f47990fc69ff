use std::collections::HashSet;
use std::sync::LazyLock;

const FORMATTING: &str = "a b blockquote br caption dd div dl dt em h2 h3 h4 h5 h6 hr i li ol p s strong sub sup table tbody td tfoot th thead tr u ul";

/// The other elements that turn up in descriptions with no attribute and no end tag.
const UNPAIRED: &str = "body center col font head html img input meta script span style wbr";

static CLEANER: LazyLock<ammonia::Builder> = LazyLock::new(cleaner);

pub(crate) fn cleaner() -> ammonia::Builder<'static> {
    let mut cleaner = ammonia::Builder::empty();
    cleaner.tags(FORMATTING.split(' ').collect()).generic_attributes([].into());
    cleaner.tag_attributes([("a", ["href"].into())].into());
    cleaner
        .url_schemes(["http", "https", "mailto"].into())
        .url_relative(ammonia::UrlRelative::Deny);
    cleaner.clean_content_tags(["script", "style", "iframe", "noscript", "title"].into());
    cleaner
}

/// Keeps the formatting of another shop's description, and nothing else. Text without a `<` cannot be markup, and
/// stays as it was typed.
pub fn safe_html(text: &str) -> String {
    if text.contains('<') {
        CLEANER.clean(&tidied(text)).to_string().trim().to_owned()
    } else {
        text.to_owned()
    }
}

/// With its stray signs as text, and no heading as high as the page's own.
pub(crate) fn tidied(html: &str) -> String {
    escape_strays(html).replace("<h1", "<h2").replace("</h1", "</h2")
}

/// An HTML parser takes `S<M` for the start of a tag, and drops all that follows it.
fn escape_strays(text: &str) -> String {
    let ends: HashSet<_> = text.split("</").skip(1).map(name_at).collect();
    let is_tag = |rest: &str| {
        let name = name_at(rest);
        let is_known = FORMATTING.split(' ').chain(UNPAIRED.split(' ')).any(|known| known == name);
        let Some((inside, _)) = rest[name.len()..].split_once('>').filter(|_| !name.is_empty())
        else {
            return rest.starts_with(['/', '!', '?']) && rest.contains('>')
                || rest.starts_with("!--");
        };
        let is_bare = inside.trim_matches([' ', '/']).is_empty();
        let is_prose = !inside.contains('=') && inside.split_whitespace().count() > 1;
        inside.contains("=\"")
            || ends.contains(&name) && !is_prose
            || is_known && (is_bare || inside.contains('='))
    };
    let mut parts = text.split('<');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |escaped, rest| escaped + if is_tag(rest) { "<" } else { "&lt;" } + rest)
}

fn name_at(tag: &str) -> String {
    let is_in_name = |c: &char| c.is_ascii_alphanumeric() || matches!(c, ':' | '-');
    tag.chars().take_while(is_in_name).collect::<String>().to_ascii_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_that_opens_no_tag_is_text() {
        for text in ["Sizes S<M<L, true to size", "S<M and XL>L", "a<b and c>d", "<3 <5kg"] {
            let escaped = text.replace('<', "&lt;").replace('>', "&gt;");
            assert_eq!(safe_html(text), escaped);
            assert_eq!(safe_html(&escaped), escaped);
        }
        let mixed = "<P align=left>S<M <o:p></o:p><img src=x onerror=y><b>so</b><br/><!-- note -->";
        assert_eq!(safe_html(mixed), "<p>S&lt;M <b>so</b><br></p>");
    }

    #[test]
    fn a_table_keeps_its_parts_so_that_cleaning_it_again_changes_nothing() {
        let table =
            "<table><caption><h3>Sizes</h3></caption><tfoot><tr><td>cm</td></tr></tfoot></table>";
        assert_eq!(safe_html(table), table);
    }
}
