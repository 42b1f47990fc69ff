//! A sale's opening, as an event for a calendar (RFC 5545).

use axum::extract::{Path, State};
use axum::http::header::CONTENT_TYPE;
use axum::http::request::Parts;
use axum::response::{IntoResponse, Response};
use jiff::Timestamp;
use model::id::SaleId;
use model::refusal::{Code, Refusal};

use super::caller::{language, origin};
use super::{Shared, refusal};

pub async fn event(State(site): Shared, Path(id): Path<String>, request: Parts) -> Response {
    let read = async {
        let id = SaleId::parse(&id).map_err(|_| Refusal::not_found("sale"))?;
        site.shop.sale_on_show(&id).await.map_err(|_| Code::Unavailable)?
    };
    let sale = match read.await {
        Ok(sale) => sale,
        Err(refused) => return refusal::reply(language(&request), &refused),
    };
    let time = |ms| Timestamp::from_millisecond(ms).unwrap_or_default().strftime("%Y%m%dT%H%M%SZ");
    let title = language(&request).pick(&sale.label.title, &sale.label.title_zh);
    let title = title.replace('\\', "\\\\").replace(';', "\\;").replace(',', "\\,");
    let (id, link) = (&sale.id, origin(&site, &request) + &sale.id.path());
    let lines = format!(
        "BEGIN:VCALENDAR\nVERSION:2.0\nPRODID:-//Stampede//EN\nBEGIN:VEVENT\nUID:stampede-sale-{id}\nSEQUENCE:{}\n\
        DTSTAMP:{}\nDTSTART:{}\nDURATION:PT15M\nSUMMARY:{title}\nURL:{link}\nDESCRIPTION:{link}\nEND:VEVENT\nEND:VCALENDAR",
        sale.revision,
        time(sale.now),
        time(sale.opens_at),
    );
    ([(CONTENT_TYPE, "text/calendar; charset=utf-8")], String::from_iter(lines.lines().map(folded)))
        .into_response()
}

/// A line may have 75 bytes, and goes on after a line break and a space.
fn folded(line: &str) -> String {
    match line.split_at(line.floor_char_boundary(74)) {
        (whole, "") => format!("{whole}\r\n"),
        (first, rest) => format!("{first}\r\n {}", folded(rest)),
    }
}
