//! Five broken Lua scripts for attendees to fix, and the checks that say whether they have.

mod bench;
mod models;
mod stories;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use futures::future::BoxFuture;
use rand::SeedableRng;
use rand::rngs::StdRng;
use store::Address;

use self::bench::{Bench, Checked, Failure};
use crate::Error;
use crate::sandbox::Sandbox;

/// How many sequences a script must get through, after its story.
const SEEDS: u64 = 20;

struct Exercise {
    file: &'static str,
    handout: &'static str,
    check: fn(Bench) -> BoxFuture<'static, Checked>,
}

macro_rules! exercise {
    ($file:literal, $check:ident) => {
        Exercise {
            file: $file,
            handout: include_str!(concat!("handouts/", $file)),
            check: |bench| {
                Box::pin(async move {
                    stories::$check(&bench).await?;
                    for seed in 0..SEEDS {
                        models::$check(&bench, StdRng::seed_from_u64(seed)).await?;
                    }
                    Ok(())
                })
            },
        }
    };
}

static EXERCISES: [Exercise; 5] = [
    exercise!("1-most-viewed.lua", most_viewed),
    exercise!("2-lock.lua", lock),
    exercise!("3-flash-sale.lua", flash_sale),
    exercise!("4-fixed-window.lua", fixed_window),
    exercise!("5-sliding-window.lua", sliding_window),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub file: &'static str,
    /// What is wrong, in English. `None` is a pass.
    pub problem: Option<String>,
}

impl Verdict {
    pub fn passed(&self) -> bool {
        self.problem.is_none()
    }
}

/// Writes the exercises that `folder` lacks, and lists those. Never overwrites anyone's work.
pub fn hand_out(folder: &Path) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    let mut written = Vec::new();
    for exercise in &EXERCISES {
        let path = folder.join(exercise.file);
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => continue,
            file => file?.write_all(exercise.handout.as_bytes())?,
        }
        written.push(path);
    }
    Ok(written)
}

/// One verdict for each exercise, in order.
///
/// The Redis must be a private one, to be killed afterwards: a script that writes and then loops
/// for ever cannot be stopped in any gentler way.
pub async fn check(folder: &Path, address: &Address) -> Result<Vec<Verdict>, Error> {
    let mut verdicts = Vec::new();
    let mut stuck_on = None;
    for exercise in &EXERCISES {
        let problem = match stuck_on {
            Some(file) => Some(format!("Not checked, because Redis is still running {file}.")),
            None => match exercise.try_out(folder, Sandbox::new(address, "exercise")?).await {
                Ok(()) => None,
                Err(Failure::Mistake(sentence)) => Some(sentence),
                Err(Failure::Endless) => {
                    stuck_on = Some(exercise.file);
                    Some("The script never finished. Look for an endless loop.".to_owned())
                }
                Err(Failure::Fault(error)) => return Err(error.into()),
            },
        };
        verdicts.push(Verdict { file: exercise.file, problem });
    }
    Ok(verdicts)
}

impl Exercise {
    async fn try_out(&self, folder: &Path, sandbox: Sandbox) -> Checked {
        let source = read(&folder.join(self.file)).map_err(Failure::Mistake)?;
        (self.check)(Bench::new(sandbox, source).await?).await
    }
}

/// Undoes what editors on Windows add. Comments in an older encoding, such as GBK, do no harm.
fn read(path: &Path) -> Result<String, String> {
    let bytes = fs::read(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => "The file is missing.".to_owned(),
        _ => format!("The file cannot be read: {error}."),
    })?;
    if matches!(bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        return Err("The file is in UTF-16. Save it as UTF-8.".to_owned());
    }
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}').replace("\r\n", "\n"))
}
