//! What keeps a shop's data safe when nobody remembers to: a daily backup, scrubbing what was erased
//! from the files, and a word before memory or the disk runs out.

use std::fs;
use std::path::{Path, PathBuf};

use embedded::{Disk, private_folder};
use jiff::Timestamp;
use model::Millis;
use model::upkeep::{Backups, Upkeep};
use parking_lot::Mutex;

use crate::transfer::backup;
use crate::{Error, Shop};

const MINUTE_MS: Millis = 60_000;
const DAY_MS: Millis = 24 * 60 * MINUTE_MS;
const BACKUPS_KEPT: usize = 7;
const NAME: &str = "%Y-%m-%dT%H%M%SZ.tar";
/// After a start, and after a failure.
const BACKUP_WAITS_MS: Millis = 5 * MINUTE_MS;
/// So that many deletions share one.
const SCRUB_WAITS_MS: Millis = 60 * MINUTE_MS;
const MEMORY_WARNING_PERCENT: u64 = 70;

#[derive(Default)]
pub(crate) struct Attempts {
    /// When a backup may next be tried, and why the last one failed.
    backup: Mutex<(Millis, Option<String>)>,
    next_scrub: Mutex<Millis>,
}

impl Shop {
    pub(crate) fn start_upkeep(&self) {
        self.attempts.backup.lock().0 = self.store.now() + BACKUP_WAITS_MS;
        self.repeat("the daily backup", 1000, |shop| async move { shop.back_up_if_due().await });
        self.repeat(
            "scrubbing erased details",
            1000,
            |shop| async move { shop.scrub_if_due().await },
        );
        self.repeat("watching for room", 10_000, |shop| async move {
            match (shop.memory_warning().await, shop.disk_warning()) {
                (Some(percent), _) => Err(format!("Redis's memory is {percent}% full")),
                (_, Some(free)) => Err(format!("the disk has {free} MB left")),
                _ => Ok(()),
            }
        });
    }

    pub async fn upkeep(&self) -> Upkeep {
        let taken = |at| self.store.shown_time(at);
        Upkeep {
            memory_used: self.memory_warning().await,
            megabytes_free: self.disk_warning(),
            backups: self.backups_folder().map(|_| Backups {
                latest: self.backups().pop().map(|(at, _)| taken(at)),
                failure: self.attempts.backup.lock().1.clone(),
            }),
        }
    }

    /// The percentage used.
    async fn memory_warning(&self) -> Option<u64> {
        self.store.memory_used().await.ok()?.filter(|percent| *percent >= MEMORY_WARNING_PERCENT)
    }

    /// The megabytes free.
    fn disk_warning(&self) -> Option<u64> {
        let disk = Disk::of(self.host.folder.as_ref()?).ok()?;
        disk.is_nearly_full().then_some(disk.free / 1_000_000)
    }

    /// `None` in a shop that takes none: one that is not real, or whose Redis's files are out of reach.
    fn backups_folder(&self) -> Option<PathBuf> {
        let settings = self.store.settings();
        let is_real = !settings.is_only_a_demo() && !settings.is_practice();
        let folder = self.host.folder.as_ref().filter(|_| self.host.has_own_redis && is_real);
        folder.map(|folder| folder.join("backups").join(self.store.keys().prefix()))
    }

    /// Oldest first, each with when it was taken.
    pub fn backups(&self) -> Vec<(Millis, PathBuf)> {
        let files = self.backups_folder().and_then(|folder| fs::read_dir(folder).ok());
        let dated = |file: PathBuf| {
            let taken = jiff::civil::DateTime::strptime(NAME, file.file_name()?.to_str()?).ok()?;
            Some((taken.in_tz("UTC").ok()?.timestamp().as_millisecond(), file))
        };
        let mut all: Vec<_> =
            files.into_iter().flatten().flatten().filter_map(|entry| dated(entry.path())).collect();
        all.sort();
        all
    }

    async fn back_up_if_due(&self) -> Result<(), String> {
        let now = self.store.now();
        if let Some(folder) = self.backups_folder().filter(|_| self.attempts.backup.lock().0 <= now)
        {
            let is_due = self.backups().last().is_none_or(|(at, _)| at + DAY_MS <= now);
            let failure = if is_due { self.back_up(&folder).await.err() } else { None };
            *self.attempts.backup.lock() =
                (now + BACKUP_WAITS_MS, failure.map(|error| error.to_string()));
        }
        self.attempts.backup.lock().1.clone().map_or(Ok(()), Err)
    }

    async fn back_up(&self, folder: &Path) -> Result<(), Error> {
        let (data, folder) =
            (self.host.folder.clone().unwrap_or_default(), private_folder(folder)?);
        // Its parts are written twice, and a backup must not be what fills the disk.
        let redis = embedded::base_file(&data).and_then(fs::metadata).map_or(0, |file| file.len());
        let needed = 3 * (self.ledger().await?.size().await? + redis);
        if Disk::of(&data)?.free < needed {
            return Err(std::io::Error::from(std::io::ErrorKind::StorageFull).into());
        }
        let name = Timestamp::from_millisecond(self.store.now())
            .unwrap_or_default()
            .strftime(NAME)
            .to_string();
        backup::take(self, &data, self.store.keys().prefix(), &folder.join(name)).await?;
        Ok(self
            .backups()
            .iter()
            .rev()
            .skip(BACKUPS_KEPT)
            .try_for_each(|(_, old)| fs::remove_file(old))?)
    }

    async fn scrub_if_due(&self) -> Result<(), Error> {
        let (now, erased_at) = (self.store.now(), self.store.settings().erased_at);
        if erased_at.is_none_or(|at| now < at + SCRUB_WAITS_MS)
            || now < *self.attempts.next_scrub.lock()
        {
            return Ok(());
        }
        *self.attempts.next_scrub.lock() = now + SCRUB_WAITS_MS;
        let ledger = self.ledger().await?;
        self.store.begin_scrub().await?;
        self.feed_ledger().await?;
        ledger.scrub().await?;
        self.store.rewrite_files().await?;
        self.store.rewrite_replicas_files().await?;
        Ok(self.store.end_scrub().await?)
    }
}
