//! What an experiment found, in one sentence that starts with its key number.

use leptos::prelude::*;
use model::lab::Figure::{self, FirstShare, LastShare, Lost, MostInOneWindow};
use model::lab::{Experiment, Findings, Method, Trial};

use crate::context::words;

pub fn sentence(findings: &Findings) -> AnyView {
    let t = words();
    let trial = |method: Method| findings.trials.iter().find(|trial| trial.method == method);
    let of =
        |method, figure: Figure| trial(method).and_then(|trial| trial.figure(figure)).unwrap_or(0);
    let (number, rest) = match findings.setup.experiment {
        Experiment::Race => (
            of(Method::ReadThenWrite, Figure::Oversold).to_string(),
            t.race_found(of(Method::Lua, Figure::Sold), findings.setup.units),
        ),
        Experiment::Limiters => (
            of(Method::FixedWindow, MostInOneWindow).to_string(),
            t.limiters_found(
                of(Method::FixedWindow, Figure::AllowedPerWindow),
                of(Method::SlidingWindow, MostInOneWindow),
            ),
        ),
        Experiment::Packets => (
            format!(
                "{}×",
                of(Method::NaiveSplit, FirstShare) / of(Method::NaiveSplit, LastShare).max(1)
            ),
            t.packets_found(
                cents(of(Method::FairSplit, FirstShare)),
                cents(of(Method::FairSplit, LastShare)),
            ),
        ),
        Experiment::Queues => (
            of(Method::ListQueue, Lost).to_string(),
            t.queues_found(of(Method::Stream, Figure::Done)),
        ),
        Experiment::Fairness => {
            let [rush, draw] = [Method::Rush, Method::Draw]
                .map(|method| trial(method).map(scripts_shares).unwrap_or_default());
            (format!("{}%", rush.1), t.fairness_found(rush.0, draw.1))
        }
    };
    view! { <p class="finding" role="status"><b translate="no">{number}</b> " " <span>{rest}</span></p> }.into_any()
}

/// Of the entrants and of the wins, in percent.
pub fn scripts_shares(trial: &Trial) -> (i64, i64) {
    let percent = |scripts, people| {
        let [scripts, people] = [scripts, people].map(|figure| trial.figure(figure).unwrap_or(0));
        (200 * scripts + scripts + people) / (2 * (scripts + people)).max(1)
    };
    (percent(Figure::Scripts, Figure::People), percent(Figure::WonByScripts, Figure::WonByPeople))
}

pub fn cents(amount: i64) -> String {
    format!("{}.{:02}", amount / 100, amount % 100)
}
