//! An order's page, the list of a shopper's orders, and the details that placing one asks for.

mod api;
mod details;
mod hold;
mod list;
mod parts;
mod receipt;
mod words;

use leptos::prelude::*;
use leptos_router::hooks::use_params_map;
use model::lifecycle::State;

pub use self::api::FormDefaults;
#[cfg(feature = "ssr")]
pub use self::api::keeping_draft;
use self::api::{OrderPage, load_order};
pub use self::details::{DetailsFields, Totals};
use self::hold::HoldForm;
pub use self::list::list_page;
pub use self::parts::{DetailsList, LineTitle, OrderLines, StateTag, line_row};
use self::receipt::Receipt;
use crate::context::shell;
use crate::ui::address_form;
use crate::workarounds::set_title;

pub fn page() -> AnyView {
    let (shell, path, address) = (shell(), use_params_map(), address_form(&["id", "key"]));
    // The page loads again after it changes the order, and when the order changes elsewhere.
    let changed = RwSignal::new(0);
    let reload = Callback::new(move |()| *changed.write() += 1);
    let state = Memo::new(move |_| {
        let (id, me) = (path.read().get("id")?, shell.me.read());
        me.standings
            .iter()
            .flat_map(|participation| &participation.order)
            .find(|o| o.id.as_str() == id)
            .map(|o| o.state)
    });
    let source = move || address().with("revision", changed.get());
    crate::ui::page(
        source,
        load_order,
        move |OrderPage { order, own, placed, defaults, origin, payment }| {
            let (t, shown) = (shell.words, order.state);
            set_title(&t.order_number(order.number));
            let follow = move |state: &Option<State>, _: Option<&_>, _: Option<()>| {
                if state.is_some_and(|state| state != shown) {
                    reload.run(());
                }
            };
            Effect::watch(move || state.get(), follow, false);
            match defaults {
                Some(defaults) => view! { <HoldForm order defaults reload /> }.into_any(),
                None => view! { <Receipt order own placed origin payment reload /> }.into_any(),
            }
        },
    )
}
