//! The lab: an experiment's form, and what it last measured.

mod api;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::lab::{Experiment, Figure, Findings, Series, Setup, Trial};

use self::api::{LabPage, RunExperiment, load_lab, run_experiment};
use crate::context::{shell, words};
use crate::ui::chart::columns;
use crate::ui::{ActionForm, Field, Heading, Input, Segments, address_form};

const NAMES: [&str; 5] = ["race", "limiters", "packets", "queues", "fairness"];

pub fn page() -> AnyView {
    crate::ui::page(address_form(&["experiment"]), load_lab, move |LabPage { setup, findings }| {
        let (t, name) = (words(), NAMES[setup.experiment as usize]);
        let choices = NAMES
            .into_iter()
            .zip(Experiment::ALL.map(|experiment| t.experiment(experiment).0))
            .collect();
        view! {
            <Heading title=t.lab()><Segments label=t.lab() href="/lab?experiment=".into() chosen=name.into() choices /></Heading>
            {form(setup, name)}
            <div class="trials">{findings.map(trials)}</div>
        }
        .into_any()
    })
}

fn form(Setup { experiment, buyers, units, at_once }: Setup, name: &'static str) -> AnyView {
    let (shell, t) = (shell(), words());
    let fields = [
        ("buyers", t.buyers(), buyers),
        ("units", t.units(), units),
        ("at_once", t.at_once(), at_once),
    ];
    let adjustable = match experiment {
        Experiment::Race => 3,
        Experiment::Fairness => 2,
        _ => 0,
    };
    let field = |(name, label, value): (&'static str, _, i64)| view! { <Field name label value=value.to_string() input=Input::Count required=true /> };
    view! {
        <ActionForm action=RunExperiment::PATH send=run_experiment then=move |_| shell.reload() class="panel stack">
            <p class="lead">{t.experiment(experiment).1}</p>
            <input type="hidden" name="experiment" value=name />
            <div class="lab-setup">{fields.into_iter().take(adjustable).map(field).collect_view()} <button>{t.run_it()}</button></div>
        </ActionForm>
    }
    .into_any()
}

fn trials(Findings { trials, .. }: Findings) -> Vec<AnyView> {
    // One scale for each kind of chart, so that they can be compared side by side.
    let all: Vec<_> = trials.iter().flat_map(|trial| trial.series.clone()).collect();
    let most = |like: &Series| {
        all.iter()
            .filter(|other| other.kind == like.kind)
            .flat_map(|other| other.bars.clone())
            .max()
            .unwrap_or(1)
    };
    trials.into_iter().map(|each| trial(each, &most)).collect()
}

fn trial(
    Trial { method, figures, series, winners }: Trial,
    most: &dyn Fn(&Series) -> i64,
) -> AnyView {
    let t = words();
    let figure = |(figure, value): (Figure, i64)| {
        let is_bad =
            value > 0 && matches!(figure, Figure::Oversold | Figure::Lost | Figure::Unserved);
        view! { <div class="sum" class:bad=is_bad><dt>{t.figure(figure)}</dt><dd class="price">{value}</dd></div> }
    };
    let chart = |series: Series| {
        let (name, bars) = (
            t.series(series.kind),
            series.bars.iter().map(|value| (value.to_string(), *value)).collect(),
        );
        view! { <figure class="chart"><figcaption><small>{name}</small></figcaption> {columns(name.into(), bars, most(&series))}</figure> }
    };
    let winners = winners.iter().map(i64::to_string).collect::<Vec<_>>().join(" ");
    view! {
        <article class="panel stack">
            <h2>{t.method(method)}</h2>
            <dl>{figures.into_iter().map(figure).collect_view()}</dl>
            {series.into_iter().map(chart).collect_view()}
            {(!winners.is_empty()).then(|| view! { <details><summary>{t.first_winners()}</summary><p class="muted">{winners}</p></details> })}
        </article>
    }
    .into_any()
}
