//! Small files with the quirks of real ones.

mod catalog;
mod export;
mod picture;
mod sales;
mod woocommerce;

use import::{Context, read_catalog};
use model::catalog::ProductEdit;
use model::import::{Options, Report};
use model::money::Currency;

fn context() -> Context {
    let currency = Currency { code: "EUR".into(), decimals: 2, ..Currency::default() };
    Context { currency, now: "2026-12-25T12:00[Europe/Berlin]".parse().unwrap() }
}

fn products(file: impl AsRef<[u8]>, options: &Options) -> (Vec<ProductEdit>, Report) {
    let (mut findings, drafts) = read_catalog(file.as_ref(), options, &context());
    findings.conclude(options);
    (drafts.into_iter().map(|draft| draft.edit).collect(), findings.report)
}

/// Each as `line column cause`.
fn problems(report: &Report) -> Vec<String> {
    report.problems.iter().map(|p| format!("{} {} {:?}", p.line, p.column, p.cause)).collect()
}
