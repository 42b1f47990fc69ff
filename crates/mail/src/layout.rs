//! A message as plain text, and as HTML that is simple enough for any mail program.

use html_escape::encode_quoted_attribute as escaped;
use model::mail::{Block, Message};

const PAGE: &str = "max-width:34em;margin:0 auto;padding:16px;font:16px/1.5 system-ui,sans-serif";
const BUTTON: &str = "display:inline-block;padding:12px 20px;border-radius:8px;background:#1c1917;color:#fff;text-decoration:none";

pub fn text(message: &Message) -> String {
    let block = |block: &Block| match block {
        Block::Heading(text) | Block::Text(text) | Block::Code(text) => text.clone(),
        Block::Rows(rows) => {
            Vec::from_iter(rows.iter().map(|(name, value)| format!("{name}: {value}"))).join("\n")
        }
        Block::Button { text, url } | Block::Link { text, url } => format!("{text}:\n{url}"),
    };
    let blocks = message.blocks.iter().map(block).chain([format!("-- \n{}\n", message.shop)]);
    Vec::from_iter(blocks).join("\n\n")
}

pub fn html(message: &Message) -> String {
    let lines = |text: &str| escaped(text).replace('\n', "<br>");
    let row = |(name, value): &(String, String)| {
        format!(
            r#"<tr valign="top"><td>{}</td><td align="right">{}</td></tr>"#,
            lines(name),
            lines(value)
        )
    };
    let block = |block: &Block| match block {
        Block::Heading(text) => format!(r#"<h2 style="font-size:18px">{}</h2>"#, lines(text)),
        Block::Text(text) => format!("<p>{}</p>", lines(text)),
        Block::Code(code) => {
            format!(r#"<p style="font-size:32px;letter-spacing:4px"><b>{}</b></p>"#, lines(code))
        }
        Block::Rows(rows) => {
            format!(
                r#"<table width="100%" cellpadding="4">{}</table>"#,
                String::from_iter(rows.iter().map(row))
            )
        }
        Block::Button { text, url } => {
            format!(r#"<p><a style="{BUTTON}" href="{}">{}</a></p>"#, escaped(url), lines(text))
        }
        Block::Link { text, url } => {
            format!(r#"<p><a href="{}">{}</a></p>"#, escaped(url), lines(text))
        }
    };
    format!(
        "<!doctype html>\n<html lang=\"{}\"><head><meta name=\"viewport\" content=\"width=device-width\"></head>\n\
         <body><div style=\"{PAGE}\">\n<p><b>{}</b></p>\n<h1 style=\"font-size:22px\">{}</h1>\n{}\n</div></body></html>\n",
        message.language.tag(),
        lines(&message.shop),
        lines(&message.subject),
        Vec::from_iter(message.blocks.iter().map(block)).join("\n"),
    )
}
