//! An order's page, the list of a shopper's orders, and the details that placing one asks for.

mod address;
mod api;
mod details;
mod hold;
mod list;
mod money;
mod parts;
mod receipt;
mod words;

use leptos::prelude::*;
use leptos_router::hooks::use_location;
use model::id::OrderId;
use model::live::{Revision, Topic};
use model::refusal::{Code, Refusal};

pub use self::api::FormDefaults;
#[cfg(feature = "ssr")]
pub use self::api::placing;
use self::api::{OrderPage, load_order};
pub use self::details::{Costs, DetailsFields, Totals, going_on};
use self::hold::HoldForm;
pub use self::list::list_page;
pub use self::money::{MoneyPanel, PaymentTag};
pub use self::parts::{DetailsList, LineTitle, OrderLines, StateTag, address_of, line_row};
use self::receipt::Receipt;
use crate::account::sign_in_link;
use crate::context::shell;
use crate::live::watch;
use crate::ui::{address_form, page_or, query_text, refused_page, replace_address, set_status};
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    page_or(address_form(&["id", "key", "pass", "repeat"]), load_order, show, not_yours)
}

fn show(
    OrderPage { order, revision, own, placed, defaults, origin, payment }: OrderPage,
) -> AnyView {
    let (shell, path) = (shell(), order.id.path());
    let t = shell.words;
    set_title(&t.order_number(order.number));
    follow_order(&order.id, revision);
    if own {
        // Without its key, or Back would show the order to whoever comes after its owner has signed out.
        shell.once_hydrated(move || {
            if location()
                .search()
                .is_ok_and(|query| query.contains("key=") || query.contains("pass="))
            {
                replace_address(&path);
            }
        });
    }
    let repeat = match &*query_text(&["repeat"]) {
        "same" => Some(t.already_ordered_this()),
        "changed" => Some(t.first_try_stands()),
        _ => None,
    };
    let content = match defaults {
        Some(defaults) => view! { <HoldForm order defaults pass=if own { String::new() } else { query_text(&["pass"]) } /> }.into_any(),
        None => view! { <Receipt order own placed origin payment is_repeat=repeat.is_some() /> }
            .into_any(),
    };
    view! { {repeat.map(|text| view! { <p class="verdict" role="status">{text}</p> })} {content} }
        .into_any()
}

/// Reads the page again when the order changes, wherever that is done.
pub fn follow_order(id: &OrderId, shown: i64) {
    let (shell, heard) = (shell(), StoredValue::new(shown));
    watch(Topic::Order(id.clone()), move |Revision { revision }| {
        if revision > heard.get_value() {
            heard.set_value(revision);
            shell.read_again(false);
        }
    });
}

/// It does not say whether there is such an order.
fn not_yours(refusal: &Refusal) -> AnyView {
    let (shell, path) = (shell(), use_location().pathname.get_untracked());
    let t = shell.words;
    if refusal.code != Code::NotFound || shell.me.read_untracked().has_account {
        return refused_page(refusal);
    }
    set_status(refusal.code);
    set_title(t.sign_in());
    view! {
        <section class="empty">
            <h1>{t.sign_in_to_see_it()}</h1>
            <p>{t.or_use_its_link()}</p>
            <a class="button" href=sign_in_link(&path)>{t.sign_in()}</a>
        </section>
    }
    .into_any()
}
