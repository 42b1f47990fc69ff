use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use embedded::{Embedded, private_folder};
use shop::transfer::backup::{LEDGER, REHEARSED, unpack};

use crate::place::{Open, Place};

const ONLY_EMBEDDED: &str = "this is for the embedded Redis: docs/merchant.md says how to back up and restore an outside one";
const ONLY_SQLITE: &str = "a backup is restored with its ledger in SQLite: leave out --ledger, and then move to PostgreSQL with `adopt-ledger`";
const ONLY_MIGRATED: &str = "a ledger in PostgreSQL is saved only once the data is in this release's format: until then use pg_dump, as docs/operations.md says";

pub async fn take(place: &Place, file: &Path) -> Result<()> {
    ensure!(!place.has_outside_redis(), ONLY_EMBEDDED);
    let back_up = async |shop: shop::Shop| {
        ensure!(shop.store.is_migrated() || !place.has_outside_ledger(), ONLY_MIGRATED);
        Ok(shop::transfer::backup::take(&shop, &place.data, &place.prefix, file).await?)
    };
    place
        .with_shop(Open::Unmigrated, back_up)
        .await
        .with_context(|| format!("cannot back up to {}", file.display()))?;
    println!("The shop is saved in {}.", file.display());
    Ok(())
}

/// Unpacks and checks it in a folder of its own, so that a bad backup leaves the data folder empty.
pub async fn restore(place: &Place, file: &Path, is_rehearsal: bool) -> Result<()> {
    ensure!(!place.has_outside_redis(), ONLY_EMBEDDED);
    ensure!(!place.has_outside_ledger(), ONLY_SQLITE);
    let (data, ledger) = (private_folder(&place.data)?, place.ledger_file()?);
    ensure!(
        fs::read_dir(&data)?.next().is_none(),
        "{} is not empty: restore into a new folder",
        data.display()
    );
    ensure!(!ledger.exists(), "there is already a ledger at {}", ledger.display());
    let trial = tempfile::tempdir_in(&data)?;
    let manifest =
        unpack(file, trial.path()).with_context(|| format!("cannot restore {}", file.display()))?;

    let check = async |shop: shop::Shop| {
        shop.store.clear_locks().await?;
        shop.store.migrate(async { anyhow::Ok(()) }).await?;
        shop.store.mark_rehearsal(is_rehearsal).await?;
        let had_keys = !shop.store.staff_keys().await?.is_empty();
        shop.store.mark_restored().await?;
        shop.adopt_ledger().await?;
        Ok((shop.store.audit().await?, had_keys))
    };
    let (audit, had_keys) =
        Place::embedded(trial.path(), &manifest.prefix).with_shop(Open::Unmigrated, check).await?;
    fs::copy(trial.path().join(LEDGER), ledger)?;
    fs::rename(trial.path().join("appendonlydir"), data.join("appendonlydir"))?;

    if let Some(original) =
        manifest.folder.filter(|folder| is_rehearsal && Embedded::has_run_in(folder))
    {
        // For its checklist. The folder may be one that this user cannot write to.
        _ = fs::File::create(original.join(REHEARSED));
    }
    println!("Restored the shop as of {}. Orders: {}.", manifest.taken, audit.orders);
    if had_keys {
        println!("Its staff keys no longer work, since any may have been revoked. Make new ones.");
    }
    if manifest.prefix != place.prefix {
        println!("Use it with --prefix {}", manifest.prefix);
    }
    ensure!(audit.ok, "its books do not balance: see `stampede audit`");
    Ok(())
}

/// For a Redis that was restored by other means.
pub async fn mark_restored(place: &Place) -> Result<()> {
    place.with_store(Open::Existing, async |store| Ok(store.mark_restored().await?)).await?;
    println!(
        "Invoices go on in a new series, and the shop catches up with Stripe when it is served.\n\
         Queued mail and webhooks are dropped, and so are staff keys."
    );
    Ok(())
}
