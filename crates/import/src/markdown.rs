//! Pages and descriptions are Markdown as people type it, and may have HTML in them.

use model::form::single_spaced;
use std::sync::LazyLock;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

const BLOCK_ENDS: &str = "</p> </div> </ul> </ol> </dl> </table> </blockquote> </h2> </h3> </h4>";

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
    let text: String = text.lines().map(tidy).collect();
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
        Event::Start(Tag::Heading { level, id, classes, attrs }) => {
            Event::Start(Tag::Heading { level: lowered(level), id, classes, attrs })
        }
        Event::End(TagEnd::Heading(level)) => Event::End(TagEnd::Heading(lowered(level))),
        event => event,
    });
    let mut html = String::new();
    pulldown_cmark::html::push_html(&mut html, events);
    CLEANER.clean(&with_sizes(&html)).to_string().trim().to_owned()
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

/// An indented line would be code, and one just after a block of HTML would be part of that block.
fn tidy(line: &str) -> String {
    let bare = line.trim_start();
    let is_item = ["- ", "* ", ". "]
        .iter()
        .any(|mark| bare.trim_start_matches(|c: char| c.is_ascii_digit()).starts_with(mark));
    let ends_block = BLOCK_ENDS.split(' ').any(|end| line.trim_end().ends_with(end));
    format!("{}\n{}", if is_item { line } else { bare }, if ends_block { "\n" } else { "" })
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
