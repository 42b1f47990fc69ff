//! Pages and descriptions are Markdown as people type it, and may have HTML in them.

use std::sync::LazyLock;

use model::form::single_spaced;
use pulldown_cmark::LinkType::{Autolink, Email};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::html::tidied;

const BLOCK_ENDS: &str = "</p>,</div>,</ul>,</ol>,</dl>,</table>,</blockquote>,</h1>,</h2>,</h3>,</h4>,</h5>,</h6>,<hr>,<hr/>,<hr />";

static CLEANER: LazyLock<ammonia::Builder> = LazyLock::new(|| {
    let mut cleaner = crate::html::cleaner();
    cleaner.add_tags(["code", "del", "img", "pre"]).add_url_schemes(["tel"]);
    cleaner.add_tag_attributes("img", ["src", "srcset", "sizes", "alt"]);
    cleaner.add_tag_attributes("ol", ["start"]).set_tag_attribute_value("img", "loading", "lazy");
    cleaner.url_relative(ammonia::UrlRelative::PassThrough);
    cleaner
});

/// HTML that is safe to put in a page, under the page's own heading.
pub fn to_html(text: &str) -> String {
    let text = tidy(text);
    let parser = || Parser::new_ext(&text, Options::ENABLE_TABLES).into_offset_iter();
    let levels = parser().filter_map(|(event, _)| match event {
        Event::Start(Tag::Heading { level, .. }) => Some(level as usize),
        _ => None,
    });
    let top = levels.min().unwrap_or(1);
    let lowered =
        |level| HeadingLevel::try_from(level as usize + 2 - top).unwrap_or(HeadingLevel::H6);
    let events = parser().map(|(event, span)| match event {
        Event::SoftBreak => Event::HardBreak,
        // As in `20*30*5 cm`.
        Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis)
            if text[..span.start].ends_with(char::is_alphanumeric) =>
        {
            Event::Text("*".into())
        }
        Event::Start(Tag::Link { link_type, dest_url, title, id }) if lacks_scheme(&dest_url) => {
            let dest_url = format!("https://{dest_url}").into();
            Event::Start(Tag::Link { link_type, dest_url, title, id })
        }
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    CLEANER.clean(&tidied(&with_sizes(&html))).to_string().trim().to_owned()
}

/// What is stored of a description, which programs read too. Nothing in it can run, and it is still the same Markdown.
pub fn safe_source(text: &str) -> String {
    if !text.contains('<') {
        return text.to_owned();
    }
    let (mut plain, mut done) = (String::new(), 0);
    for (event, span) in Parser::new(text).into_offset_iter() {
        if let Event::Start(Tag::Link { link_type: kind @ (Autolink | Email), dest_url, .. }) =
            event
            && (kind == Email || dest_url.starts_with("http"))
        {
            let scheme = if kind == Email { "mailto:" } else { "" };
            plain += &format!("{}[{dest_url}]({scheme}{dest_url})", &text[done..span.start]);
            done = span.end;
        }
    }
    let cleaned = CLEANER.clean(&tidied(&(plain + &text[done..]))).to_string();
    format!("\n{cleaned}").replace("\n&gt;", "\n>").trim().to_owned()
}

/// Only the words of some HTML.
pub fn text_of(html: &str) -> String {
    let between_tags = html.split('<').map(|part| match part.split_once('>') {
        Some((tag, rest)) if is_inline(tag) => rest.to_owned(),
        Some((_, rest)) => format!(" {rest}"),
        None => part.to_owned(),
    });
    single_spaced(&html_escape::decode_html_entities(&between_tags.collect::<String>()))
}

fn is_inline(tag: &str) -> bool {
    let name = tag.trim_start_matches('/').split(' ').next().unwrap_or(tag);
    ["a", "b", "em", "i", "strong", "sub", "sup", "u"].contains(&name)
}

/// An indented line would be code, unless it is in a list. One just after a block of HTML would be part of that block.
fn tidy(text: &str) -> String {
    let (mut tidied, mut list_indent) = (String::new(), None);
    for line in text.lines() {
        let bare = line.trim_start();
        let (indent, marked) =
            (line.len() - bare.len(), bare.trim_start_matches(|c: char| c.is_ascii_digit()));
        let is_item = ["- ", "* ", ". "].iter().any(|mark| marked.starts_with(mark));
        let within = list_indent.filter(|list| indent > *list || bare.is_empty());
        list_indent = within.or(is_item.then_some(indent));
        let depth = within.map_or(0, |list| indent.saturating_sub(list));
        let last = ["<br>", "<br/>", "<br />"]
            .iter()
            .fold(bare.trim_end(), |rest, end| rest.trim_end_matches(end));
        let ends_block = BLOCK_ENDS.split(',').any(|end| last.ends_with(end));
        let spaces = if line.starts_with('\t') { 4 * depth } else { depth };
        tidied += &format!("{:spaces$}{bare}\n{}", "", if ends_block { "\n" } else { "" });
    }
    tidied
}

/// `www.example.com` would be a path in the shop.
fn lacks_scheme(address: &str) -> bool {
    let host = address.split(['/', '?', '#']).next().unwrap_or_default();
    host.trim_matches('.').contains('.') && !host.contains([':', '@'])
}

fn with_sizes(html: &str) -> String {
    const START: &str = "<img src=\"";
    let sized = |rest: &str| match rest.split('"').next().and_then(model::picture::srcset) {
        Some(srcset) => {
            format!("<img srcset=\"{srcset}\" sizes=\"min(100vw, 44rem)\" src=\"{rest}")
        }
        None => format!("{START}{rest}"),
    };
    let mut parts = html.split(START);
    let first = parts.next().unwrap_or_default().to_owned();
    first + &parts.map(sized).collect::<String>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn flat(text: &str) -> String {
        to_html(text).replace('\n', "")
    }

    #[test]
    fn what_is_typed_keeps_its_lines() {
        assert_eq!(
            flat("# Us\nOne\n    two\n\n**20*30*5** cm"),
            "<h2>Us</h2><p>One<br>two</p><p><strong>20*30*5</strong> cm</p>"
        );
        assert_eq!(text_of(&to_html("A **b**c & d\n\n- e\n- f")), "A bc & d e f");
    }

    #[test]
    fn imported_html_stays_as_it_was_when_lines_are_typed_under_it() {
        let imported = "<p>Soft\n<b>wool</b></p>\n<ul>\n\n      <li>Warm</li>\n</ul>";
        assert_eq!(
            flat(&format!("{imported}\nNew\nin red")),
            "<p>Soft<b>wool</b></p><ul><li>Warm</li></ul><p>New<br>in red</p>"
        );
    }

    #[test]
    fn a_sign_that_opens_no_tag_loses_no_words() {
        for text in [
            "Orders <a week old can go back, in > 3 days.",
            "Company: <company name>, VAT <number>",
        ] {
            assert_eq!(
                text_of(&to_html(&format!("{text} [Ask](/pages/about)"))),
                format!("{text} Ask")
            );
        }
    }

    #[test]
    fn a_description_is_shown_as_a_page_with_the_same_text_is() {
        for text in [
            "> Best mug ever\n\nHolds <500 ml & more",
            "<info@shop.example> or <https://shop.example/x>",
            r#"<p><a href="/pages/delivery">Soon</a>, or <a href="tel:5550100">call</a> <img src="/pictures/a.jpg"></p>"#,
        ] {
            let stored = safe_source(text);
            assert_eq!((to_html(&stored), safe_source(&stored)), (to_html(text), stored));
        }
        assert_eq!(
            safe_source("<b onclick=x>a</b><script>y</script><svg onload=z>"),
            "<b>a</b>&lt;svg onload=z&gt;"
        );
    }

    #[test]
    fn lists_links_and_lines_under_html_are_as_they_were_meant() {
        for (text, html) in [
            ("Sizes\n\n    - S\n    - M", "<p>Sizes</p><ul><li>S</li><li>M</li></ul>"),
            ("1. A\n\n   more\n\n2. B", "<ol><li><p>A</p><p>more</p></li><li><p>B</p></li></ol>"),
            ("- A\n  - a\n\nEnd", "<ul><li>A<ul><li>a</li></ul></li></ul><p>End</p>"),
            (
                "<h1>Care</h1><br>\nWash\n**cold**",
                "<h2>Care</h2><br><p>Wash<br><strong>cold</strong></p>",
            ),
        ] {
            assert_eq!(flat(text), html);
        }
        let links = flat("[a](instagram.com/ada) [b](/pages/a.b) <ada@shop.example>");
        for address in ["https://instagram.com/ada", "/pages/a.b", "mailto:ada@shop.example"] {
            assert!(links.contains(&format!(r#"href="{address}""#)), "{links}");
        }
    }

    #[test]
    fn nothing_in_it_can_run() {
        let html = to_html(
            "[a](javascript:alert(1)) <img src=x onerror=y><script>z</script> ![b](/pictures/c.jpg)",
        );
        assert!(
            ["javascript", "onerror", "script"].iter().all(|word| !html.contains(word)),
            "{html}"
        );
        assert!(html.contains("/pictures/c.jpg?size=800 800w"), "{html}");
    }
}
