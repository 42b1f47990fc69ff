//! A backup is a tar file of a manifest, the ledger without its orders, and a snapshot of Redis.
//!
//! The snapshot is of one moment, and the restored ledger takes its orders from it, so the two agree
//! however busy the shop was. Imports wait while a backup is taken.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use serde::{Deserialize, Serialize};
use store::lock::IMPORT;
use store::settings::FORMAT;

use crate::error::blocking;
use crate::{Error, Shop};

const MANIFEST: &str = "stampede.json";
const SNAPSHOT: &str = "dump.rdb";
pub const LEDGER: &str = "ledger.sqlite";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    pub format: u32,
    pub prefix: String,
    pub taken: String,
}

impl Shop {
    /// `data` is the embedded Redis's folder. `file` appears only once it is whole.
    pub async fn back_up(&self, data: &Path, prefix: &str, file: &Path) -> Result<(), Error> {
        let parts = tempfile::tempdir_in(data)?;
        let lock = self.store.lock(IMPORT).await?;
        let gather = async {
            self.record_views(2).await?;
            self.ledger().await?.copy_without_orders(&parts.path().join(LEDGER)).await?;
            self.store.write_snapshot().await?;
            Ok::<_, Error>(fs::rename(data.join(SNAPSHOT), parts.path().join(SNAPSHOT))?)
        };
        self.store.holding(&lock, gather).await?;

        let manifest = Manifest {
            format: FORMAT,
            prefix: prefix.to_owned(),
            taken: self.store.wall_time(self.store.now()),
        };
        fs::write(
            parts.path().join(MANIFEST),
            serde_json::to_vec(&manifest).map_err(io::Error::from)?,
        )?;
        let file = std::path::absolute(file)?;
        Ok(blocking(move || pack(parts.path(), &file)).await??)
    }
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
