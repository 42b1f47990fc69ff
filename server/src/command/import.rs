use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use app::words::Words;
use clap::builder::BoolishValueParser;
use clap::{Args, Subcommand};
use indicatif::{ProgressBar, ProgressStyle};
use model::catalog::MAX_STOCK;
use model::form::choice;
use model::import::{Cause, Column, DateOrder, Kind, MAX_FILE_BYTES, Note, Options, Report};
use model::language::Language;
use model::number::Decimal;
use serde_json::{Value, json};
use shop::Shop;

use crate::place::{Open, Place};

const PROBLEMS_PRINTED: usize = 50;
const WORDS: Words = Words(Language::En);

#[derive(Subcommand)]
pub enum Import {
    /// Products, from Shopify, WooCommerce, Etsy, Square or a plain table. Importing again updates them
    Catalog {
        file: PathBuf,
        /// Also set the stock of variants that the shop already has, with what is set aside or held in it
        #[arg(long, env = "STAMPEDE_RESET_STOCK", value_parser = BoolishValueParser::new())]
        reset_stock: bool,
        /// The stock of a new variant that the file has no figure for [default: 0]
        #[arg(long, env = "STAMPEDE_DEFAULT_STOCK", value_name = "UNITS")]
        #[arg(value_parser = clap::value_parser!(i64).range(0..=MAX_STOCK))]
        default_stock: Option<i64>,
        #[command(flatten)]
        flags: Flags,
    },
    /// Past sales, for reports and boards. Stock is left alone
    Sales {
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// Make a product, with no stock, of each code that the catalog does not know
        #[arg(long, env = "STAMPEDE_CREATE_PRODUCTS", value_parser = BoolishValueParser::new())]
        create_products: bool,
        #[command(flatten)]
        flags: Flags,
    },
}

#[derive(Args)]
pub struct Flags {
    /// Check and report, but write nothing
    #[arg(long, env = "STAMPEDE_DRY_RUN", value_parser = BoolishValueParser::new())]
    dry_run: bool,
    /// Import the good rows even if some are bad
    #[arg(long, env = "STAMPEDE_SKIP_BAD_ROWS", value_parser = BoolishValueParser::new())]
    skip_bad_rows: bool,
    /// Such as gb18030 or windows-1252 [default: utf-8]
    #[arg(long, env = "STAMPEDE_ENCODING", value_name = "NAME")]
    encoding: Option<String>,
    /// What stands before a fraction, where the file leaves it open: point or comma
    #[arg(long, env = "STAMPEDE_DECIMAL", value_name = "SIGN")]
    #[arg(value_parser = |text: &str| choice::<Decimal>(text).map_err(|_| "expected point or comma"))]
    decimal: Option<Decimal>,
    /// How to read 01/02/2026, where the file leaves it open: day-first or month-first
    #[arg(long, env = "STAMPEDE_DATES", value_name = "ORDER")]
    #[arg(value_parser = |text: &str| choice::<DateOrder>(text).map_err(|_| "expected day-first or month-first"))]
    dates: Option<DateOrder>,
    /// Read a column from this heading, such as price=Retail. May be repeated
    #[arg(long, env = "STAMPEDE_MAP", value_name = "COLUMN=HEADING", value_parser = mapping)]
    map: Vec<(Column, String)>,
    /// Report as JSON
    #[arg(long, env = "STAMPEDE_JSON", value_parser = BoolishValueParser::new())]
    json: bool,
}

impl Import {
    pub async fn run(self, place: &Place) -> Result<ExitCode> {
        let (files, flags, options) = match self {
            Self::Catalog { file, reset_stock, default_stock, flags } => {
                (vec![file], flags, Options { reset_stock, default_stock, ..Options::default() })
            }
            Self::Sales { files, create_products, flags } => {
                (files, flags, Options { kind: Kind::Sales, create_products, ..Options::default() })
            }
        };
        let Flags { dry_run, skip_bad_rows, encoding, decimal, dates, map, json } = flags;
        let options = Options { dry_run, skip_bad_rows, encoding, decimal, dates, map, ..options };
        for file in &files {
            fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
        }
        let is_new_shop = !place.has_shop().await?;
        let is_trial = is_new_shop && dry_run && !place.has_outside_redis();
        let folder = is_trial.then(tempfile::tempdir).transpose()?;
        let trial = folder.as_ref().map(|folder| Place::embedded(folder.path(), &place.prefix));
        let import = async |shop| {
            if is_new_shop {
                let so =
                    if is_trial { "an empty one stands in" } else { "a new one was started there" };
                eprintln!(
                    "There was no shop {place}, so {so}. If you have one, name it with --data or --prefix."
                );
            }
            import_all(&shop, &files, &options).await
        };
        let reports = trial.as_ref().unwrap_or(place).with_shop(Open::OrInitialise, import).await?;

        for (file, report) in files.iter().zip(&reports).filter(|(_, report)| !json || !report.ok) {
            print_report(file, report, &options);
        }
        if json {
            println!("{}", as_json(&files, &reports, is_new_shop));
        }
        Ok(if reports.iter().all(|report| report.ok) {
            ExitCode::SUCCESS
        } else {
            ExitCode::FAILURE
        })
    }
}

/// Of several files, none is written until all have been checked.
async fn import_all(shop: &Shop, files: &[PathBuf], options: &Options) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    let passes =
        if files.len() > 1 && !options.dry_run { &[true, false][..] } else { &[options.dry_run] };
    for dry_run in passes {
        reports.clear();
        for file in files {
            reports.push(
                import_one(shop, file, Options { dry_run: *dry_run, ..options.clone() }).await?,
            );
        }
        if !reports.iter().all(|report| report.ok) {
            break;
        }
    }
    Ok(reports)
}

async fn import_one(shop: &Shop, file: &Path, options: Options) -> Result<Report> {
    let mut bytes = Vec::new();
    let read = File::open(file)
        .and_then(|file| file.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.with_context(|| format!("cannot read {}", file.display()))?;
    let bar = ProgressBar::new(0).with_message(file.display().to_string());
    bar.set_style(ProgressStyle::with_template(
        "{spinner} {msg} {wide_bar} {human_pos}/{human_len}",
    )?);
    bar.enable_steady_tick(std::time::Duration::from_millis(100));
    let show = |done, total| {
        bar.update(|state| _ = (state.set_len(total as u64), state.set_pos(done as u64)))
    };
    let report = shop.import(bytes.into(), options, &show).await;
    bar.finish_and_clear();
    Ok(report?)
}

fn flag_for(cause: &Cause) -> String {
    let flag = match cause {
        Cause::UnknownEncoding | Cause::WrongEncoding => "--encoding NAME",
        Cause::NoColumn(column) | Cause::TwoColumns(column) => {
            &format!("--map {}=HEADING", column.name())
        }
        Cause::NoSuchHeading => "--map COLUMN=HEADING",
        Cause::Repeats(_) => "--map option=HEADING",
        Cause::AmbiguousNumber => "--decimal point or --decimal comma",
        Cause::AmbiguousDate => "--dates day-first or --dates month-first",
        Cause::UnknownCode => "--create-products",
        _ => return String::new(),
    };
    format!(" Use {flag}.")
}

fn print_report(file: &Path, report: &Report, options: &Options) {
    for problem in report.problems.iter().take(PROBLEMS_PRINTED) {
        eprintln!("{}: {}{}", file.display(), WORDS.problem(problem), flag_for(&problem.cause));
    }
    if report.problems.len() > PROBLEMS_PRINTED {
        eprintln!("{}: and more. --json lists the first thousand.", file.display());
    }
    if report.ok {
        for note in &report.notes {
            let flag = match note {
                Note::NoStock(..) => " Set that with --default-stock.".into(),
                Note::IgnoredColumn(_, column) | Note::ReadByPlace(_, column) => {
                    flag_for(&Cause::NoColumn(*column))
                }
                _ => String::new(),
            };
            println!("{}{flag}", WORDS.import_note(note));
        }
        WORDS.column_lists(report).iter().for_each(|line| println!("{line}"));
        if report.changed_products > 0 {
            println!("{}", WORDS.products_that_change(report.changed_products));
            let shown = if options.dry_run { report.changes.len() } else { PROBLEMS_PRINTED };
            report
                .changes
                .iter()
                .take(shown)
                .for_each(|change| println!("  {}", WORDS.product_change(change)));
        }
        let verb = if report.written { "imported" } else { "checked, and nothing written" };
        println!("{}: {verb}. {}", file.display(), WORDS.import_counts(options.kind, report));
    } else if report.written {
        eprintln!("The other products were written.");
    } else if report.problems.iter().any(|problem| problem.cause.is_fatal()) {
        eprintln!("Nothing was written.");
    } else {
        eprintln!(
            "Nothing was written. Bad rows: {}. Fix them, or leave them out with --skip-bad-rows.",
            report.bad_rows
        );
    }
}

/// Several files' counts are added up.
fn as_json(files: &[PathBuf], reports: &[Report], is_new_shop: bool) -> Value {
    let sum = |count: fn(&Report) -> usize| reports.iter().map(count).sum::<usize>();
    let problems = files.iter().zip(reports).flat_map(|(file, report)| {
        report.problems.iter().map(move |problem| {
            let (file, message) = (file.display().to_string(), WORDS.problem(problem));
            json!({ "file": file, "line": problem.line, "column": problem.column, "value": problem.value, "message": message })
        })
    });
    json!({
        "ok": reports.iter().all(|report| report.ok),
        "written": reports.iter().all(|report| report.written),
        "products": sum(|report| report.products),
        "new_products": sum(|report| report.new_products),
        "variants": sum(|report| report.variants),
        "published": sum(|report| report.published),
        "rows": sum(|report| report.rows),
        "new_rows": sum(|report| report.new_rows),
        "replaced_rows": sum(|report| report.replaced_rows),
        "new_shop": is_new_shop,
        "changed_products": sum(|report| report.changed_products),
        "changes": reports.iter().flat_map(|report| &report.changes).map(|change| WORDS.product_change(change)).collect::<Vec<_>>(),
        "ignored": reports.iter().flat_map(|report| &report.ignored).collect::<Vec<_>>(),
        "bad_rows": sum(|report| report.bad_rows),
        "problems": problems.collect::<Vec<_>>(),
        "notes": reports.iter().flat_map(|report| &report.notes).map(|note| WORDS.import_note(note)).collect::<Vec<_>>(),
    })
}

fn mapping(text: &str) -> Result<(Column, String), String> {
    let parsed = text.split_once('=').and_then(|(column, heading)| {
        Some((choice(column.trim()).ok()?, heading.trim().to_owned()))
    });
    let names = |kind: Kind| {
        kind.columns().iter().map(|column| column.name()).collect::<Vec<_>>().join(", ")
    };
    parsed.ok_or_else(|| {
        format!(
            "expected COLUMN=HEADING. A catalog has {}. Sales have {}",
            names(Kind::Catalog),
            names(Kind::Sales)
        )
    })
}
