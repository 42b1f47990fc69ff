//! The tags by which search engines and chats know a page.

use app::preview::{Preview, absolute};
use html_escape::encode_double_quoted_attribute as escaped;

/// Where they go. They are only known once the page has been rendered.
pub const MARK: &str = r#"<meta name="robots" content="noindex">"#;

pub fn tags(
    Preview { title, description, path, picture, product }: &Preview,
    origin: &str,
    shop: &str,
) -> String {
    let (url, picture) = (absolute(origin, path), absolute(origin, picture));
    let mut html = format!(r#"<link rel="canonical" href="{}">"#, escaped(&url));
    for (kind, name, content) in [
        ("name", "description", &**description),
        ("property", "og:type", if product.is_some() { "product" } else { "website" }),
        ("property", "og:site_name", shop),
        ("property", "og:title", title),
        ("property", "og:description", description),
        ("property", "og:url", &url),
        ("property", "og:image", &picture),
        (
            "name",
            "twitter:card",
            if picture.is_empty() { "summary" } else { "summary_large_image" },
        ),
        ("name", "twitter:title", title),
        ("name", "twitter:description", description),
        ("name", "twitter:image", &picture),
    ] {
        if !content.is_empty() {
            html += &format!(r#"<meta {kind}="{name}" content="{}">"#, escaped(content));
        }
    }
    if let Some(product) = product {
        // A script ends at `</script`, whatever JSON's quotes say.
        let json = product.to_string().replace('<', "\\u003c");
        html += &format!(r#"<script type="application/ld+json">{json}</script>"#);
    }
    html
}
