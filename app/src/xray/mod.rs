//! The X-ray: a drawer on every page of a workshop, and without JavaScript a page of its own.

mod api;
mod words;

use std::collections::BTreeMap;

use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use model::form::Form;
use model::xray::{Action, Answer, Command, OwnKey, Progress, Xray};

use self::api::read_xray;
use crate::context::words;
use crate::ui::{Heading, source};

const ASK_EVERY_MS: u32 = 700;
const KEYS_EVERY: u32 = 4;

#[derive(Clone, Copy)]
pub struct IsOpen(pub RwSignal<bool>);

pub fn page() -> AnyView {
    crate::ui::page(Form::default, read_xray, |xray| {
        let findings = xray.map(|xray| {
            (xray.progress.clone().map(lesson), actions(xray.clone()), own_keys(xray.keys))
        });
        view! { <Heading title=words().xray() /> <div class="xray stack">{findings}</div> }
            .into_any()
    })
}

pub fn drawer() -> AnyView {
    let (t, IsOpen(is_open), xray) = (words(), expect_context(), RwSignal::new(None::<Xray>));
    let (keys, progress) = (RwSignal::new(Vec::new()), RwSignal::new(None));
    spawn_local(async move {
        let mut seen = None;
        // Keys expire without any action, so every few turns it asks whatever it has seen.
        for turn in (0..KEYS_EVERY).cycle().take_while(|_| !keys.is_disposed()) {
            let since = seen.filter(|_| turn > 0).map(|seen| Form::default().with("seen", seen));
            if let Ok(Some(latest)) = read_xray(since.unwrap_or_default()).await {
                let newest = latest.actions.first().map_or(0, |action| action.number);
                keys.try_set(latest.keys.clone());
                progress.try_set(latest.progress.clone());
                if seen.replace(newest) != Some(newest) {
                    xray.try_set(Some(latest));
                }
            }
            TimeoutFuture::new(ASK_EVERY_MS).await;
        }
    });
    view! {
        <aside class="xray drawer" aria-label=t.xray()>
            <div class="section-head">
                <h2>{t.xray()}</h2>
                <button class="quiet icon-close" aria-label=t.dismiss() on:click=move |_| is_open.set(false)></button>
            </div>
            <div class="stack">{move || progress.get().map(lesson)} {move || xray.get().map(actions)} {move || own_keys(keys.get())}</div>
        </aside>
    }
    .into_any()
}

fn lesson(progress: Progress) -> AnyView {
    let (href, title) = (format!("/lessons/{}", progress.slug), progress.title.clone());
    view! { <div><a class="title" href=href>{title}</a> {crate::lesson::checklist(progress)}</div> }
        .into_any()
}

fn actions(Xray { actions, sources, .. }: Xray) -> AnyView {
    let t = words();
    let action = |(age, Action { request, commands, .. }): (usize, Action)| {
        let sent = commands.iter().filter(|each| each.answer != Answer::Cache).count();
        let cached = (sent < commands.len())
            .then(|| view! { <small class="tag">{t.from_a_cache()}</small> });
        view! {
            <details class="action" open={age == 0}>
                <summary><code>{request}</code> <small>{t.commands(sent)}</small> {cached}</summary>
                <p class="muted">{commands.is_empty().then(|| t.no_commands())}</p>
                <ol>{commands.into_iter().map(|each| command(each, &sources)).collect_view()}</ol>
            </details>
        }
    };
    view! { <div>{actions.into_iter().enumerate().map(action).collect_view()}</div> }.into_any()
}

fn own_keys(keys: Vec<OwnKey>) -> AnyView {
    let t = words();
    view! {
        <h2>{t.your_keys()}</h2>
        <p class="muted">{keys.is_empty().then(|| t.no_keys())}</p>
        <ul class="own-keys">{keys.into_iter().map(own_key).collect_view()}</ul>
        <p class="muted">{t.xray_hint()}</p>
    }
    .into_any()
}

fn command(
    Command { name, script, keys, arguments, reply, micros, answer }: Command,
    sources: &BTreeMap<String, String>,
) -> AnyView {
    // Hundreds of lines for each command, so they are drawn only when asked for.
    let (is_asked, is_plain) =
        (RwSignal::new(false), !crate::context::shell().is_hydrated.get_untracked());
    let lua =
        script.and_then(|file| Some((sources.get(&file)?.clone(), file))).map(|(lua, file)| {
            let name = file.clone();
            view! {
                <details on:toggle=move |_| is_asked.set(true)>
                    <summary><code>{name}</code></summary>
                    {move || (is_plain || is_asked.get()).then(|| source(&file, &lua))}
                </details>
            }
        });
    let reply = match answer {
        Answer::Reply => view! { <code class="reply">{reply}</code> }.into_any(),
        Answer::Error => view! { <code class="reply failed">{reply}</code> }.into_any(),
        Answer::NoScript => view! { <p class="explained">{words().no_script()}</p> }.into_any(),
        Answer::Cache => {
            view! { <p class="explained">{words().served_from_cache()}</p> }.into_any()
        }
    };
    view! {
        <li translate="no">
            <p class="sum"><b>{name}</b> <small>{format!("{}.{:02} ms", micros / 1000, micros % 1000 / 10)}</small></p>
            <code class="key">{keys.join(" ")}</code>
            <code>{arguments.join(" ")}</code>
            {reply}
            {lua}
        </li>
    }
    .into_any()
}

fn own_key(OwnKey { key, kind, contents, seconds_to_live }: OwnKey) -> AnyView {
    let t = words();
    view! {
        <li>
            <p class="sum"><b>{kind}</b> <small>{seconds_to_live.map_or_else(|| t.never_expires().into(), |seconds| t.time_to_live(seconds))}</small></p>
            <code class="key">{key}</code>
            <code class="reply">{contents}</code>
        </li>
    }
    .into_any()
}
