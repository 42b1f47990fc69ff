use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use model::account::Account;
use model::form::Form;

use super::api::Session;
use super::next_page;
use crate::error::ApiError;
use crate::ui::{Sender, address_form, escaped};
use crate::workarounds::set_title;

/// A reply that may have something to show before the page that was asked for.
pub trait Detour {
    fn path(self) -> Option<String>
    where
        Self: Sized,
    {
        None
    }
}

impl Detour for () {}
impl Detour for Option<Account> {}
impl Detour for Session {
    fn path(self) -> Option<String> {
        self.given_up.map(|order| order.path())
    }
}

/// The caller is someone else afterwards, so the next page is loaded whole.
pub fn then_reload<T: Detour, Reply>(
    sender: Sender,
    send: fn(Form) -> Reply,
) -> impl Fn(SubmitEvent) + Clone
where
    Reply: Future<Output = Result<T, ApiError>> + 'static,
{
    sender.on_submit(move |form| {
        let next = next_page(&form);
        sender.send(send(form), move |reply| _ = location().assign(&reply.path().unwrap_or(next)));
    })
}

/// Another account page, which keeps this one's `next`.
pub fn with_next(path: &str) -> String {
    format!("{path}?next={}", escaped(&next_page(&untrack(address_form(&["next"])))))
}

/// A page that is one form. Its button repeats its title.
#[component]
pub fn AccountForm<T, Reply>(
    title: &'static str,
    hint: &'static str,
    action: &'static str,
    send: fn(Form) -> Reply,
    /// Where to go afterwards, if not where the address says.
    #[prop(optional, into)]
    next: Option<String>,
    children: Children,
) -> impl IntoView
where
    T: Detour + 'static,
    Reply: Future<Output = Result<T, ApiError>> + 'static,
{
    let (sender, next) =
        (Sender::new(), next.unwrap_or_else(|| next_page(&untrack(address_form(&["next"])))));
    set_title(title);
    view! {
        <form class="panel stack narrow" method="post" action=action on:submit=then_reload(sender, send)>
            <h1>{title}</h1>
            <p class="muted">{hint}</p>
            <input type="hidden" name="next" value=next />
            {children()}
            <button aria-busy=sender.busy()>{title}</button>
        </form>
    }
}
