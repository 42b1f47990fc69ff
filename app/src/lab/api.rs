use leptos::prelude::*;
use leptos::server_fn::codec::GetUrl;
use model::form::Form;
use model::lab::{Findings, Setup};
use serde::{Deserialize, Serialize};
#[cfg(feature = "ssr")]
use {
    crate::caller::caller,
    model::form::choice,
    model::lab::Experiment,
    model::refusal::{Code, Refusal},
    store::limit,
};

use crate::error::ApiError;

#[server(endpoint = "lab/run")]
pub async fn run_experiment(#[server(flatten)] form: Form) -> Result<Findings, ApiError> {
    let caller = caller();
    let (workshop, setup) = (caller.workshop()?, Setup::parse(&form)?);
    if !caller.is_owner() {
        caller.store().admit(&[(limit::EXPERIMENTS, caller.shopper().as_str())]).await??;
    }
    let ran = workshop.lab.run(setup).await.inspect_err(|error| tracing::warn!("the lab: {error}"));
    let findings = ran.map_err(|_| Refusal::from(Code::Unavailable))??;
    caller.store().note_commands(&findings.commands);
    Ok(findings)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct LabPage {
    pub setup: Setup,
    /// Of the latest run, by anyone in the room.
    pub findings: Option<Findings>,
}

#[server(endpoint = "lab", input = GetUrl)]
pub async fn load_lab(#[server(flatten)] form: Form) -> Result<LabPage, ApiError> {
    let (caller, experiment) =
        (caller(), form.optional("experiment", choice)?.unwrap_or(Experiment::Race));
    let findings = caller.workshop()?.lab.latest(experiment);
    Ok(LabPage {
        setup: findings.as_ref().map_or(Setup::usual(experiment), |findings| findings.setup),
        findings,
    })
}
