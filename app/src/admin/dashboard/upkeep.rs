//! The latest backup, and a word before memory or the disk runs out.

use leptos::prelude::*;
use model::staff::Role;
use model::upkeep::{Backups, Upkeep};

use crate::context::{shell, words};

pub fn warnings(Upkeep { memory_used, megabytes_free, backups }: &Upkeep) -> AnyView {
    let t = words();
    let all = [
        memory_used.map(|percent| t.memory_is_filling(percent)),
        megabytes_free.map(|free| t.disk_is_filling(free)),
        backups
            .as_ref()
            .and_then(|backups| backups.failure.as_ref())
            .map(|why| t.backup_failed(why)),
    ];
    all.into_iter()
        .flatten()
        .map(|text| view! { <p class="verdict">{text}</p> })
        .collect_view()
        .into_any()
}

pub fn backups(backups: Option<Backups>) -> AnyView {
    let t = words();
    let (text, has_one) = match backups.map(|backups| backups.latest) {
        Some(Some(time)) => (t.last_backup(time), true),
        Some(None) => (t.first_backup_is_coming().into(), false),
        None => (t.takes_no_backups().into(), false),
    };
    let download = (has_one && shell().role == Some(Role::Owner)).then(|| {
        view! {
            <p class="muted">{t.keep_a_copy_elsewhere()}</p>
            <a class="button secondary" href="/api/admin/backup" rel="external" download>{t.download_backup()}</a>
        }
    });
    view! { <div class="panel stack"><h2>{t.backups()}</h2> <p class="verdict" class:good=has_one>{text}</p> {download}</div> }.into_any()
}
