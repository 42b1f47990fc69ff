use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result};
use embedded::Embedded;
use lab::exercise::{check, hand_out};

/// Hands out the scripts that the folder lacks. Once it has them all, checks them.
pub async fn run(folder: &Path) -> Result<ExitCode> {
    let written =
        hand_out(folder).with_context(|| format!("cannot write to {}", folder.display()))?;
    if !written.is_empty() {
        written.iter().for_each(|file| println!("{}", file.display()));
        println!(
            "Each has one mistake. Fix it in any editor, and run this command again to check."
        );
        return Ok(ExitCode::SUCCESS);
    }

    let private = tempfile::tempdir()?;
    let redis = Embedded::join(private.path(), embedded::usual_memory()).await?;
    let verdicts = check(folder, &redis.address()?).await;
    // Not a shutdown, which a script with an endless loop would refuse.
    Embedded::kill(private.path())?;

    let verdicts = verdicts?;
    for verdict in &verdicts {
        match &verdict.problem {
            None => println!("ok      {}", verdict.file),
            Some(problem) => println!("not yet {}: {problem}", verdict.file),
        }
    }
    let passed = verdicts.iter().filter(|verdict| verdict.passed()).count();
    println!("{passed} of {} are fixed.", verdicts.len());
    Ok(if passed == verdicts.len() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
