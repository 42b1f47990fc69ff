use std::process::ExitCode;

use clap::Args;
use clap::builder::BoolishValueParser;

use crate::place::{Open, Place};

#[derive(Args)]
pub struct Audit {
    /// Report as JSON
    #[arg(long, env = "STAMPEDE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl Audit {
    pub async fn run(self, place: &Place) -> anyhow::Result<ExitCode> {
        let audit = place.with_store(Open::Existing, async |store| Ok(store.audit().await?));
        let audit = audit.await?;
        if self.json {
            println!("{}", serde_json::to_string(&audit)?);
        } else {
            print(&audit);
        }
        Ok(if audit.ok { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}

pub fn print(
    model::report::Audit { ok, variants, sales, orders, problems, .. }: &model::report::Audit,
) {
    let verdict = if *ok { "The books balance" } else { "The books do NOT balance" };
    println!("{verdict}. Variants: {variants}, sales: {sales}, orders: {orders}.");
    problems.iter().for_each(|problem| println!("- {problem}"));
}
