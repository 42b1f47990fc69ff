//! The lab: an experiment's form, and what it last measured.

mod api;
mod chart;
mod finding;
mod words;

use leptos::prelude::*;
use leptos::server_fn::ServerFn;
use model::lab::{Experiment, Setup};

use self::api::{LabPage, RunExperiment, load_lab, run_experiment};
use crate::context::{shell, words};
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
            {findings.map(|findings| (finding::sentence(&findings), chart::of(&findings)))}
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
        <ActionForm action=RunExperiment::PATH send=run_experiment then=move |_| shell.reload() class="lab-setup">
            <p>{t.experiment(experiment).1}</p>
            <input type="hidden" name="experiment" value=name />
            {fields.into_iter().take(adjustable).map(field).collect_view()}
            <button>{t.run_it()}</button>
        </ActionForm>
    }
    .into_any()
}
