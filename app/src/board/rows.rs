use leptos::html::Li;
use leptos::prelude::*;
use model::board::{Board, Entry, Measure, Period};
use model::live::Topic;

use crate::context::{shell, words};
use crate::live::following;
use crate::ui::Picture;

#[component]
pub fn LiveBoard(by: Measure, period: Period, first: Board, rows: usize) -> impl IntoView {
    let is_past = matches!(period, Period::Date(_));
    let (t, board) = (words(), following(Topic::Board(by, period), first));
    let (title, when_empty) = match by {
        Measure::Sales => (t.best_sellers(), t.nothing_sold()),
        Measure::Views => (t.most_viewed(), t.nothing_viewed()),
    };
    let when_empty = if is_past { t.nothing_that_day() } else { when_empty };
    let shown = move || board.read().entries.iter().take(rows).cloned().collect::<Vec<_>>();
    view! {
        <section class=format!("panel board board-{}", by.as_str())>
            <h3>{title}</h3>
            <ol>
                <For each=shown key=|entry| entry.handle.clone() let:first>
                    <Row by board first />
                </For>
            </ol>
            {move || board.read().entries.is_empty().then(|| view! { <p class="muted">{when_empty}</p> })}
        </section>
    }
}

#[component]
fn Row(by: Measure, board: RwSignal<Board>, first: Entry) -> impl IntoView {
    let (t, row, Entry { handle, label, .. }) = (shell().words, NodeRef::<Li>::new(), first);
    // Position, rank and score.
    let place = Memo::new(move |before: Option<&(usize, i64, i64)>| {
        let board = board.read();
        let found = board.entries.iter().enumerate().find(|(_, entry)| entry.handle == handle);
        found
            .map(|(position, entry)| (position, entry.rank, entry.score))
            .or(before.copied())
            .unwrap_or_default()
    });
    let went_up = RwSignal::new(None);
    let slide = move |to: &usize, from: Option<&usize>, turn: Option<bool>| {
        let turn = turn.unwrap_or_default();
        let (Some(from), Some(row)) = (from.filter(|from| *from != to), row.get_untracked()) else {
            return turn;
        };
        went_up.set(Some(to < from));
        // An animation restarts only when its name changes, so two of them take turns.
        let style = web_sys::HtmlElement::style(&row);
        _ = style.set_property("--rows", &(*from as i64 - *to as i64).to_string());
        _ = style.set_property("animation-name", if turn { "slide" } else { "slide-again" });
        !turn
    };
    Effect::watch(move || place.get().0, slide, false);
    let mark = move || {
        let (class, text) =
            if went_up.get()? { ("move up", t.moved_up()) } else { ("move down", t.moved_down()) };
        Some(view! { <span class=class role="img" aria-label=text></span> })
    };
    let score = move || match (by, place.get().2) {
        (Measure::Sales, units) => t.units_sold(units),
        (Measure::Views, 1) => t.one_view().to_owned(),
        (Measure::Views, views) => t.views(views),
    };
    view! {
        <li node_ref=row>
            <span class="rank" translate="no">{move || place.get().1}</span>
            <Picture label=label.clone() />
            <a class="title clipped" href=label.handle.path()>{t.title(&label)}</a>
            {mark}
            <span class="score" translate="no">{score}</span>
        </li>
    }
}
