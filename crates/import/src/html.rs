use std::sync::LazyLock;

const FORMATTING: &str = "a b blockquote br caption dd div dl dt em h2 h3 h4 h5 h6 hr i li ol p s strong sub sup table tbody td tfoot th thead tr u ul";

static CLEANER: LazyLock<ammonia::Builder> = LazyLock::new(|| {
    let mut cleaner = ammonia::Builder::empty();
    cleaner.tags(FORMATTING.split(' ').collect()).generic_attributes([].into());
    cleaner.tag_attributes([("a", ["href"].into())].into());
    cleaner
        .url_schemes(["http", "https", "mailto"].into())
        .url_relative(ammonia::UrlRelative::Deny);
    cleaner.clean_content_tags(["script", "style", "iframe", "noscript", "title"].into());
    cleaner
});

/// Keeps a description's formatting and nothing else. Text without a `<` cannot be markup, and
/// stays as it was typed.
pub fn safe_html(text: &str) -> String {
    if text.contains('<') {
        CLEANER.clean(text).to_string().trim().to_owned()
    } else {
        text.to_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_keeps_its_parts_so_that_cleaning_it_again_changes_nothing() {
        let table =
            "<table><caption><h3>Sizes</h3></caption><tfoot><tr><td>cm</td></tr></tfoot></table>";
        assert_eq!(safe_html(table), table);
    }
}
