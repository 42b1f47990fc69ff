//! The shopper's own name in public.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use self::api::{Rename, read_me, rename};
use crate::context::{Notice, shell};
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

impl crate::context::Shell {
    /// After a change of the shopper's own, without waiting for the live stream to tell of it.
    pub fn reload_me(self) {
        leptos::task::spawn_local(async move {
            if let Ok(me) = read_me().await {
                self.me.set(me);
            }
        });
    }
}
