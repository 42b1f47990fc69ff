//! Who has been in, and a way back in for those who forgot their password.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use self::api::{MakeResetLink, ResetLink, Visitor, latest_visitors, make_reset_link};
use super::frame::admin_page;
use super::parts::{Search, Table, cells};
use crate::context::words;
use crate::ui::{ActionForm, Heading, query_text};

pub fn page() -> AnyView {
    admin_page(&["q"], latest_visitors, |visitors| {
        let t = words();
        let headings = vec![t.nickname(), t.account(), t.last_seen(), t.password()];
        let row = |Visitor { nickname, account, seen, .. }| {
            cells![
                t.nickname_of(&nickname),
                account.clone(),
                seen.map(|time| crate::context::shell().date(&time)),
                account.map(|name| view! { <Reset name /> })
            ]
        };
        view! {
            <Heading title=t.latest_visitors()>
                <Search label=t.account_name() text=query_text(&["q"]) keep=("page", "1".into()) />
            </Heading>
            <Table label=t.latest_visitors() headings rows=visitors.into_iter().map(row).collect() />
        }
        .into_any()
    })
}

#[component]
fn Reset(name: String) -> impl IntoView {
    let (t, made) = (words(), RwSignal::new(None));
    let shown = move |ResetLink { name, link }| view! { <p class="hash"><small>{t.hand_this_to(name)}</small> <code>{link}</code></p> };
    view! {
        <ActionForm action=MakeResetLink::PATH send=make_reset_link then=move |link| made.set(Some(link)) class="">
            <input type="hidden" name="name" value=name />
            <button class="secondary" hidden=move || made.read().is_some()>{t.make_a_reset_link()}</button>
            <div role="status">{move || made.get().map(shown)}</div>
        </ActionForm>
    }
}
