//! A backup is a tar file of a manifest, the ledger without its orders, and Redis's data.
//!
//! That is of one moment, and the restored ledger takes its orders from it, so the two agree
//! however busy the shop was. Imports wait while a backup is taken.

use std::fs::{self, File};
use std::io::{self, BufRead, Read, Seek};
use std::path::{Path, PathBuf};

use ledger::Ledger;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use store::lock::IMPORT;
use store::migration::FORMAT;
use store::{Store, random_token};

use crate::error::blocking;
use crate::{Error, Shop};

const MANIFEST: &str = "stampede.json";
/// Redis's data as plain commands, which any Redis or Valkey can read.
const COMMANDS: &str = "redis.aof";
/// In a backup of an earlier format, where the release that wrote it looks. Redis tells by its
/// contents whether it has commands or a snapshot.
const SNAPSHOT: &str = "dump.rdb";
/// An empty file in a data folder, which says that a rehearsal was made of its shop.
pub const REHEARSED: &str = "rehearsed";
pub const LEDGER: &str = "ledger.sqlite";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// The data's, which may be older than the binary's.
    pub format: u32,
    pub prefix: String,
    pub taken: String,
    /// The data folder that it was taken from.
    pub folder: Option<PathBuf>,
    /// Of the other two files, in order. Before format 6 there was none, and the snapshot had its own checksum.
    #[serde(default)]
    pub sha256: Vec<String>,
}

/// `data` is the embedded Redis's folder. `file` appears only once it is whole.
pub async fn take(shop: &Shop, data: &Path, prefix: &str, file: &Path) -> Result<(), Error> {
    let lock = shop.store.lock(IMPORT).await?;
    let work = async {
        if shop.store.is_migrated() {
            shop.record_views(2).await?;
        }
        write(&shop.store, &shop.ledger_feed.ledger, data, prefix, file).await?;
        if shop.store.is_migrated() { Ok(shop.store.mark_backed_up().await?) } else { Ok(()) }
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
    store.rewrite_as_commands().await?;
    let redis = (redis_part(settings.format), File::open(embedded::base_file(data)?)?);
    // Second, so that it has each picture that Redis names. A copy of PostgreSQL has today's tables.
    let can_be_copied = ledger.is_a_file() || store.is_migrated();
    if can_be_copied && ledger.id().await.is_ok_and(|id| id == settings.ledger) {
        ledger.copy_without_orders(&parts.path().join(LEDGER), &random_token()).await?;
    } else {
        File::create(parts.path().join(LEDGER))?;
    }
    let taken = store.wall_time(store.now());
    let manifest = Manifest {
        format: settings.format,
        prefix: prefix.to_owned(),
        taken,
        folder: data.canonicalize().ok(),
        sha256: Vec::new(),
    };
    let file = std::path::absolute(file)?;
    Ok(blocking(move || pack(parts.path(), manifest, redis, &file)).await??)
}

fn redis_part(format: u32) -> &'static str {
    if format < 6 { SNAPSHOT } else { COMMANDS }
}

fn sha256(file: &mut File) -> io::Result<String> {
    let (mut hash, mut reader) = (Sha256::new(), io::BufReader::with_capacity(1 << 16, &*file));
    while let block @ [_, ..] = reader.fill_buf()? {
        hash.update(block);
        let length = block.len();
        reader.consume(length);
    }
    file.rewind()?;
    Ok(hex::encode(hash.finalize()))
}

fn pack(
    parts: &Path,
    mut manifest: Manifest,
    mut redis: (&str, File),
    file: &Path,
) -> io::Result<()> {
    manifest.sha256 = vec![sha256(&mut File::open(parts.join(LEDGER))?)?, sha256(&mut redis.1)?];
    fs::write(parts.join(MANIFEST), serde_json::to_vec(&manifest)?)?;
    let mut tar =
        tar::Builder::new(tempfile::NamedTempFile::new_in(file.parent().unwrap_or(file))?);
    for name in [MANIFEST, LEDGER] {
        tar.append_path_with_name(parts.join(name), name)?;
    }
    tar.append_file(redis.0, &mut redis.1)?;
    let packed = tar.into_inner()?;
    packed.as_file().sync_all()?;
    packed.persist(file)?;
    Ok(())
}

/// Lays a backup out as a data folder. Redis takes its part as the base of its append-only file.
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
    let (redis, base) = (folder.join("appendonlydir"), "appendonly.aof.1.base.aof");
    fs::create_dir(&redis)?;
    let mut hashes = manifest.sha256.iter();
    for (name, path) in
        [(LEDGER, folder.join(LEDGER)), (redis_part(manifest.format), redis.join(base))]
    {
        let (mut entry, mut part) = (next(name)?, File::create(&path)?);
        if io::copy(&mut entry, &mut part)? != entry.size()
            || hashes.next().is_some_and(|hash| {
                File::open(&path).and_then(|mut part| sha256(&mut part)).ok().as_ref() != Some(hash)
            })
        {
            return Err(damaged());
        }
        part.sync_all()?;
    }
    fs::write(redis.join("appendonly.aof.manifest"), format!("file {base} seq 1 type b\n"))?;
    Ok(manifest)
}
