use std::sync::LazyLock;

const FORMATTING: &str = "a b blockquote br dd div dl dt em h2 h3 h4 h5 h6 hr i li ol p s strong sub sup table tbody td th thead tr u ul";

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
