use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use model::form::Form;

use super::next_page;
use crate::error::ApiError;
use crate::ui::{Sender, address_form, on_submit};
use crate::workarounds::set_title;

/// The caller is someone else afterwards, so the next page is loaded whole.
pub fn then_reload<T, Reply>(
    sender: Sender,
    send: fn(Form) -> Reply,
) -> impl Fn(SubmitEvent) + Clone
where
    Reply: Future<Output = Result<T, ApiError>> + 'static,
{
    on_submit(move |form| {
        let next = next_page(&form);
        sender.send(send(form), move |_| _ = location().assign(&next));
    })
}

/// Another account page, which keeps this one's `next`.
pub fn with_next(path: &str) -> String {
    format!("{path}?next={}", next_page(&untrack(address_form(&["next"]))))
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
    T: 'static,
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
