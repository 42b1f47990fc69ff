//! An experiment's one chart: a row for each method, on one scale. Bars are SVG, since the pages
//! allow no inline styles. Labels are text, so that they keep their size on a phone.

use leptos::prelude::*;
use leptos::svg;
use model::lab::{Experiment, Figure, Findings, SLOT_MS, Trial, WINDOW_MS};

use super::finding::{cents, scripts_shares};
use crate::context::words;
use crate::ui::chart::share;

const SLOTS_IN_A_WINDOW: usize = (WINDOW_MS / SLOT_MS) as usize;

pub fn of(Findings { setup, trials, .. }: &Findings) -> AnyView {
    let t = words();
    let most =
        |value: fn(&Trial) -> Option<i64>| trials.iter().filter_map(value).max().unwrap_or(1);
    let (caption, axis, rows): (_, _, Vec<_>) = match setup.experiment {
        Experiment::Race => {
            let most = most(|trial| trial.figure(Figure::Sold)).max(setup.units);
            let rows = trials.iter().map(|trial| race(trial, setup.units, most));
            (t.race_chart(setup.units), ends(&["0".into(), most.to_string()]), rows.collect())
        }
        Experiment::Limiters => {
            let most = most(|trial| trial.series[1].bars.iter().copied().max());
            let second = |slot| {
                (slot % SLOTS_IN_A_WINDOW == 0).then(|| format!("{} s", slot / SLOTS_IN_A_WINDOW))
            };
            let axis = ticks(
                (0..trials[0].series[1].bars.len()).map(|slot| second(slot).unwrap_or_default()),
            );
            (
                t.limiters_chart().into(),
                axis,
                trials.iter().map(|trial| limiter(trial, most)).collect(),
            )
        }
        Experiment::Packets => {
            let most = most(|trial| trial.series[0].bars.iter().copied().max());
            let axis = ticks((1..=trials[0].series[0].bars.len()).map(|place| place.to_string()));
            (
                t.packets_chart().into(),
                axis,
                trials.iter().map(|trial| packet(trial, most)).collect(),
            )
        }
        Experiment::Queues => {
            let axis = ends(&[t.done_first().into(), t.done_last().into()]);
            (t.queues_chart().into(), axis, trials.iter().map(queue).collect())
        }
        Experiment::Fairness => {
            let axis = ends(&["0%", "50%", "100%"].map(String::from));
            (t.fairness_chart().into(), axis, trials.iter().map(fairness).collect())
        }
    };
    view! {
        <figure class="panel lab-chart">
            <figcaption>{caption}</figcaption>
            {rows}
            <div class="trial axis" aria-hidden="true">{axis}</div>
        </figure>
    }
    .into_any()
}

fn row(trial: &Trial, plot: AnyView, outcome: String, detail: String, is_bad: bool) -> AnyView {
    view! {
        <div class="trial" class:bad=is_bad>
            <h2>{words().method(trial.method)}</h2>
            {plot}
            <p class="outcome"><b>{outcome}</b> " " <span>{detail}</span></p>
        </div>
    }
    .into_any()
}

fn figures<const N: usize>(trial: &Trial, wanted: [Figure; N]) -> [i64; N] {
    wanted.map(|figure| trial.figure(figure).unwrap_or(0))
}

fn race(trial: &Trial, stock: i64, most: i64) -> AnyView {
    let t = words();
    let [sold, retries, ms, unserved] =
        figures(trial, [Figure::Sold, Figure::Retries, Figure::ElapsedMs, Figure::Unserved]);
    let edge = share(stock, most, 1000);
    let line = svg::line().attr("x1", edge).attr("x2", edge).attr("y2", 100);
    let bars =
        (bar("over", sold, most, (15, 70)), bar("fair", sold.min(stock), most, (15, 70)), line);
    let late = if unserved > 0 { t.left_unanswered(unserved) } else { String::new() };
    row(
        trial,
        canvas(bars.into_any()),
        t.sold_of(sold, stock),
        t.retries_and_time(retries, ms) + &late,
        sold > stock,
    )
}

fn fairness(trial: &Trial) -> AnyView {
    let (t, (entrants, wins)) = (words(), scripts_shares(trial));
    let bars = (bar("pale", entrants, 100, (10, 38)), bar("over", wins, 100, (52, 38)));
    row(
        trial,
        canvas(bars.into_any()),
        t.share_of_wins(wins),
        t.share_of_entrants(entrants),
        wins > 40,
    )
}

fn limiter(trial: &Trial, most: i64) -> AnyView {
    let [fullest, allowed, all] =
        figures(trial, [Figure::MostInOneWindow, Figure::AllowedPerWindow, Figure::Admitted]);
    let label = |count: i64| if count == 0 { String::new() } else { count.to_string() };
    let plot = columns("plot columns windows", &trial.series[1].bars, most, label);
    row(trial, plot, words().in_one_second(fullest), words().let_in_of_all(all), fullest > allowed)
}

fn packet(trial: &Trial, most: i64) -> AnyView {
    let (t, [first, last], spreads) =
        (words(), figures(trial, [Figure::FirstShare, Figure::LastShare]), &trial.series[1].bars);
    let plot = columns("plot columns", &trial.series[0].bars, most, |mean| {
        format!("{}.{}", (mean + 5) / 100, (mean + 5) % 100 / 10)
    });
    let spread = t.spread_of(cents(spreads[0]), cents(spreads[spreads.len() - 1]));
    row(trial, plot, t.first_and_last(cents(first), cents(last)), spread, first > 2 * last)
}

fn queue(trial: &Trial) -> AnyView {
    let (t, [done, lost]) = (words(), figures(trial, [Figure::Done, Figure::Lost]));
    let mut jobs: Vec<_> = trial.series[0].bars.iter().zip(1..).collect();
    jobs.sort_by_key(|(place, _)| (**place == 0, **place));
    let gone = jobs.last().filter(|_| lost > 0).map(|(_, number)| t.job_was_lost(number));
    let job = |(place, number): (&i64, i64)| view! { <li class:lost={*place == 0}>{number}</li> };
    let plot =
        view! { <ol class="plot jobs">{jobs.into_iter().map(job).collect_view()}</ol> }.into_any();
    row(trial, plot, gone.unwrap_or(t.no_job_was_lost().into()), t.jobs_done(done), lost > 0)
}

fn canvas(shapes: AnyView) -> AnyView {
    view! { <svg class="plot" aria-hidden="true" viewBox="0 0 1000 100" preserveAspectRatio="none">{shapes}</svg> }.into_any()
}

fn bar(class: &'static str, value: i64, most: i64, (top, height): (i64, i64)) -> AnyView {
    svg::rect()
        .attr("class", class)
        .attr("y", top)
        .attr("height", height)
        .attr("width", share(value, most, 1000))
        .into_any()
}

fn columns(class: &'static str, values: &[i64], most: i64, label: fn(i64) -> String) -> AnyView {
    let column = |value: &i64| {
        let height = share(*value, most, 100);
        let rect = svg::rect()
            .attr("class", "fair")
            .attr("width", 1000)
            .attr("y", 100 - height)
            .attr("height", height);
        view! { <li>{canvas(rect.into_any())} <span>{label(*value)}</span></li> }
    };
    view! { <ol class=class>{values.iter().map(column).collect_view()}</ol> }.into_any()
}

fn ticks(labels: impl Iterator<Item = String>) -> AnyView {
    view! { <ol class="plot columns">{labels.map(|label| view! { <li>{label}</li> }).collect_view()}</ol> }.into_any()
}

fn ends(labels: &[String]) -> AnyView {
    view! { <p class="plot ends">{labels.iter().map(|label| view! { <span>{label.clone()}</span> }).collect_view()}</p> }.into_any()
}
