//! What every page has in a workshop: the way to the lessons and the lab, the X-ray's drawer, and an
//! ear for the presenter's cue.

mod words;

use leptos::ev::MouseEvent;
use leptos::prelude::*;
use leptos_router::hooks::use_navigate;
use model::live::Topic;
use model::workshop::Cue;

use crate::context::shell;
use crate::live::watch;

pub fn bar<Drawer>(xray_drawer: fn(RwSignal<bool>) -> Drawer) -> AnyView
where
    Drawer: Future<Output = AnyView> + Send + 'static,
{
    let (shell, is_open) = (shell(), RwSignal::new(false));
    let t = shell.words;
    if shell.role.is_none() {
        follow_cues();
    }
    let toggle = move |event: MouseEvent| {
        event.prevent_default();
        is_open.update(|is_open| *is_open = !*is_open);
    };
    view! {
        <nav class="workshop-bar" aria-label=t.workshop()>
            {shell.role.is_some().then(|| view! { <a href="/stage">{t.stage()}</a> })}
            <a href="/lessons">{t.lessons()}</a>
            <a href="/lab">{t.lab()}</a>
            <a class="xray-switch" href="/xray" rel="external" aria-expanded=move || is_open.get().to_string() on:click=toggle>{t.xray()}</a>
        </nav>
        {move || is_open.get().then(|| Suspend::new(xray_drawer(is_open)))}
    }
    .into_any()
}

fn follow_cues() {
    let (navigate, followed) = (use_navigate(), StoredValue::new(shell().now.get_untracked()));
    watch(Topic::Cue, move |cue: Cue| {
        if cue.at > followed.get_value() {
            followed.set_value(cue.at);
            match &*cue.path() {
                // After a reset nothing that the page knows is true any more.
                "/" => _ = location().assign("/"),
                path => navigate(path, Default::default()),
            }
        }
    });
}
