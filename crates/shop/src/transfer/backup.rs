//! A backup is a tar file of a manifest, the ledger without its orders, and a snapshot of Redis.
//!
//! The snapshot is of one moment, and the restored ledger takes its orders from it, so the two agree
//! however busy the shop was. Imports wait while a backup is taken.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use ledger::Ledger;
use serde::{Deserialize, Serialize};
use store::Store;
use store::lock::IMPORT;
use store::migration::FORMAT;

use crate::error::blocking;
use crate::{Error, Shop};

const MANIFEST: &str = "stampede.json";
const SNAPSHOT: &str = "dump.rdb";
pub const LEDGER: &str = "ledger.sqlite";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// The data's, which may be older than the binary's.
    pub format: u32,
    pub prefix: String,
    pub taken: String,
}

/// `data` is the embedded Redis's folder. `file` appears only once it is whole.
pub async fn take(shop: &Shop, data: &Path, prefix: &str, file: &Path) -> Result<(), Error> {
    let lock = shop.store.lock(IMPORT).await?;
    let work = async {
        if shop.store.is_migrated() {
            shop.record_views(2).await?;
        }
        write(&shop.store, &shop.ledger_feed.ledger, data, prefix, file).await
    };
    shop.store.holding(&lock, work).await
}

/// The same for a caller who has the lock. It migrates nothing, so the release that wrote the data
/// can restore it. In place of a ledger that cannot be copied it packs an empty one.
pub async fn write(
    store: &Store,
    ledger: &Ledger,
    data: &Path,
    prefix: &str,
    file: &Path,
) -> Result<(), Error> {
    let (parts, settings) = (tempfile::tempdir_in(data)?, store.settings());
    if ledger.is_a_file() && ledger.id().await.is_ok_and(|id| id == settings.ledger) {
        ledger.copy_without_orders(&parts.path().join(LEDGER)).await?;
    } else {
        File::create(parts.path().join(LEDGER))?;
    }
    store.write_snapshot().await?;
    fs::rename(data.join(SNAPSHOT), parts.path().join(SNAPSHOT))?;
    let taken = store.wall_time(store.now());
    let manifest = Manifest { format: settings.format, prefix: prefix.to_owned(), taken };
    fs::write(
        parts.path().join(MANIFEST),
        serde_json::to_vec(&manifest).map_err(io::Error::from)?,
    )?;
    let file = std::path::absolute(file)?;
    Ok(blocking(move || pack(parts.path(), &file)).await??)
}

fn pack(parts: &Path, file: &Path) -> io::Result<()> {
    let mut tar =
        tar::Builder::new(tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?);
    for name in [MANIFEST, LEDGER, SNAPSHOT] {
        tar.append_path_with_name(parts.join(name), name)?;
    }
    let packed = tar.into_inner()?;
    packed.as_file().sync_all()?;
    packed.persist(file)?;
    Ok(())
}

/// Lays a backup out as a data folder. Redis takes the snapshot as the base of its append-only file.
pub fn unpack(file: &Path, folder: &Path) -> io::Result<Manifest> {
    let mut archive = tar::Archive::new(File::open(file)?);
    let mut entries = archive.entries()?;
    let damaged = || io::Error::other("it is not a whole Stampede backup");
    let mut next = |name: &str| {
        let entry = entries.next().and_then(Result::ok);
        entry.filter(|entry| *entry.path_bytes() == *name.as_bytes()).ok_or_else(damaged)
    };
    let manifest: Manifest =
        serde_json::from_reader(next(MANIFEST)?.take(10_000)).map_err(|_| damaged())?;
    if manifest.format > FORMAT {
        let format = manifest.format;
        return Err(io::Error::other(format!(
            "it has format {format}, and this Stampede reads up to {FORMAT}: run a newer Stampede"
        )));
    }
    let (redis, base) = (folder.join("appendonlydir"), "appendonly.aof.1.base.rdb");
    fs::create_dir(&redis)?;
    for (name, path) in [(LEDGER, folder.join(LEDGER)), (SNAPSHOT, redis.join(base))] {
        let (mut entry, mut part) = (next(name)?, File::create(path)?);
        if io::copy(&mut entry, &mut part)? != entry.size() {
            return Err(damaged());
        }
        part.sync_all()?;
    }
    fs::write(redis.join("appendonly.aof.manifest"), format!("file {base} seq 1 type b\n"))?;
    Ok(manifest)
}
