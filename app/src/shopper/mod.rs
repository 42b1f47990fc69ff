//! The shopper's own name in public.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

pub use self::api::read_me;
use self::api::{Rename, rename};
use crate::shell::{Notice, shell};
use crate::ui::{Field, Sender, on_submit};

#[component]
pub fn NicknameForm(number: Option<i64>) -> impl IntoView {
    let (shell, sender) = (shell(), Sender::new());
    let t = shell.words;
    let save = on_submit(move |form| {
        sender.send(rename(form), move |me| {
            shell.me.set(me);
            shell.notice.set(Some(Notice::Done(t.nickname_saved().into())));
        });
    });
    let value = t.nickname_of(&shell.me.read_untracked().nickname);
    view! {
        <form class="panel stack" method="post" action=Rename::PATH on:submit=save>
            <h2>{number.map_or_else(|| t.welcome().to_owned(), |number| t.shopper_number(number))}</h2>
            <p class="muted">{t.nickname_hint()}</p>
            <Field name="nickname" label=t.nickname() value autocomplete="nickname" />
            <button class="secondary" aria-busy=sender.busy()>{t.save()}</button>
        </form>
    }
}
