//! The shopper's own name in public.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;

use self::api::{Rename, read_me, rename};
use crate::context::shell;
use crate::ui::{Field, Sender};

#[component]
pub fn NicknameForm(number: Option<i64>) -> impl IntoView {
    let (shell, sender) = (shell(), Sender::new());
    let t = shell.words;
    let save = sender.on_submit(move |form| {
        sender.send(rename(form), move |me| {
            shell.me.set(me);
            shell.announce(t.nickname_saved());
        });
    });
    let value = shell.me.with_untracked(|me| t.0.pick(&me.nickname.name, &me.nickname.name_zh));
    view! {
        <form class="panel stack" method="post" action=Rename::PATH on:submit=save>
            <h2>{number.map_or_else(|| t.welcome().to_owned(), |number| t.shopper_number(number))}</h2>
            <p class="muted">{t.nickname_hint()}</p>
            <Field name="nickname" label=t.nickname() value autocomplete="nickname" />
            <button class="secondary" data-repeats aria-busy=sender.busy()>{t.save()}</button>
        </form>
    }
}

impl crate::context::Shell {
    /// After a change of the shopper's own, without waiting for the live stream to tell of it.
    pub fn reload_me(self) {
        leptos::task::spawn_local(async move {
            let mut known = self.me.get_untracked();
            while let Ok(me) = read_me().await {
                // What the stream has told meanwhile may be newer than this reply.
                if std::mem::replace(&mut known, self.me.get_untracked()) == known || me == known {
                    return self.me.set(me);
                }
            }
        });
    }
}
