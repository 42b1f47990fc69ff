use leptos::prelude::*;
use model::import::{Column, Kind, Note, Report, Sample};

use crate::admin::parts::{Table, cells};
use crate::context::{shell, words};
use crate::ui::{Field, Input};

const PROBLEMS_SHOWN: usize = 50;
const CHANGES_OPEN: usize = 20;

pub fn list(lines: Vec<String>) -> AnyView {
    view! { <ul class="rules">{lines.into_iter().map(|text| view! { <li>{text}</li> }).collect_view()}</ul> }.into_any()
}

#[component]
pub fn Preview(kind: Kind, report: Report) -> impl IntoView {
    let (shell, t) = (shell(), words());
    let verdict = match report.problems.first() {
        _ if report.written => format!("{} {}", t.imported(), t.import_counts(kind, &report)),
        _ if report.ok => format!("{} {}", t.ready_to_import(), t.import_counts(kind, &report)),
        Some(problem) if problem.cause.is_fatal() => t.cannot_be_read().into(),
        _ => t.has_bad_rows(report.bad_rows),
    };
    let problems = report
        .problems
        .iter()
        .take(PROBLEMS_SHOWN)
        .map(|problem| t.problem(problem) + &t.remedy(&problem.cause));
    let rest = Some(report.problems.len().saturating_sub(PROBLEMS_SHOWN))
        .filter(|rest| *rest > 0)
        .map(|rest| t.and_more(rest));
    let note = |note: &Note| match note {
        Note::NoStock(..) => t.import_note(note) + &t.see_setting(t.default_stock()),
        Note::IgnoredColumn(..) | Note::ReadByPlace(..) => {
            t.import_note(note) + &t.see_setting(t.which_column_is_which())
        }
        _ => t.import_note(note),
    };
    let remarks: Vec<_> = report.notes.iter().map(note).chain(problems).chain(rest).collect();
    let changes = (report.changed_products > 0).then(|| {
        let rest = Some(report.changed_products - report.changes.len()).filter(|rest| *rest > 0).map(|rest| t.and_more(rest));
        let lines = report.changes.iter().map(|change| t.product_change(change)).chain(rest).collect();
        view! { <details open={report.changed_products <= CHANGES_OPEN}><summary>{t.products_that_change(report.changed_products)}</summary> {list(lines)}</details> }
    });
    let columns = if report.sample.is_empty() { Vec::new() } else { t.column_lists(&report) };
    let (headings, next) = match kind {
        Kind::Catalog => (
            vec![t.product(), t.variant(), t.price(), t.stock()],
            ("/admin/products", t.see_the_products()),
        ),
        Kind::Sales => (
            vec![t.product(), t.day(), t.revenue(), t.units()],
            ("/admin?days=all", t.see_the_report()),
        ),
    };
    let rows = report.sample.into_iter().map(
        |Sample { title, detail, money, units, is_kept, is_uncounted }| {
            cells![
                title,
                detail,
                shell.money(money),
                if is_uncounted {
                    t.not_counted().into()
                } else if is_kept {
                    t.stock_stays(units)
                } else {
                    units.to_string()
                }
            ]
        },
    );
    view! {
        <div class="panel stack">
            <p class="verdict" class:good=report.ok role="status">{verdict}</p>
            {report.written.then(|| view! { <a class="button" href=next.0>{next.1}</a> })}
            {list(remarks)}
            {changes}
            <Table label=t.first_rows() headings numeric=2 rows=rows.collect() />
            {columns.into_iter().map(|text| view! { <p class="muted">{text}</p> }).collect_view()}
        </div>
    }
}

/// Open from the start if a column is in doubt, or the file could not be read, whose likeliest cause is a column.
#[component]
pub fn Mapping(kind: Kind, report: Report) -> impl IntoView {
    let t = words();
    let field = |column: &Column| {
        let chosen = report
            .columns
            .iter()
            .find(|(own, _)| own == column)
            .map(|(_, heading)| heading.clone());
        let headings = report
            .headings
            .iter()
            .filter(|heading| !heading.is_empty())
            .map(|heading| (heading.as_str(), heading.as_str()));
        let input = Input::one_of([("", "—")].into_iter().chain(headings));
        view! { <Field name=format!("map_{}", column.name()) label=t.column(*column) value=chosen.unwrap_or_default() input /> }
    };
    let is_stuck = report.problems.iter().any(|problem| problem.cause.is_fatal())
        || report
            .notes
            .iter()
            .any(|note| matches!(note, Note::IgnoredColumn(..) | Note::ReadByPlace(..)));
    (!report.headings.is_empty()).then(|| {
        view! {
            <details class="panel" open=is_stuck>
                <summary>{t.which_column_is_which()}</summary>
                <div class="columns">{kind.columns().iter().map(field).collect_view()}</div>
            </details>
        }
    })
}
