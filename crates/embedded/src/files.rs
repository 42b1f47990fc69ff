//! Redis's own files in the data folder.

use std::fs::{self, File};
use std::io;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::process::Command;

const BUILD: &str = "redis-build";

/// The last file of a type in the manifest, whose lines are `file NAME seq N type T`.
fn listed(folder: &Path, kind: &str) -> io::Result<PathBuf> {
    let files = folder.join("appendonlydir");
    let manifest = fs::read_to_string(files.join("appendonly.aof.manifest"))?;
    let name =
        manifest.lines().rev().find_map(|line| match line.split(' ').collect::<Vec<_>>()[..] {
            ["file", name, "seq", _, "type", found, ..] if found == kind => Some(name),
            _ => None,
        });
    Ok(files.join(name.ok_or(io::ErrorKind::NotFound)?))
}

/// All the data as of the last rewrite.
pub fn base_file(folder: &Path) -> io::Result<PathBuf> {
    listed(folder, "b")
}

/// After a power cut, the file may have grown without its new bytes having been written. Those read
/// as zeros, were never synced, and so were never acknowledged. Every command ends in a line break.
pub fn trim_zeros(folder: &Path) -> io::Result<()> {
    let Ok((file, path)) = listed(folder, "i").and_then(|path| Ok((File::open(&path)?, path)))
    else {
        return Ok(());
    };
    let (length, mut block) = (file.metadata()?.len(), [0; 4096]);
    let mut end = length;
    while end > 0 {
        let block = &mut block[..end.min(4096) as usize];
        file.read_exact_at(block, end - block.len() as u64)?;
        let zeros = block.iter().rev().take_while(|byte| **byte == 0).count();
        end -= zeros as u64;
        if zeros < block.len() {
            break;
        }
    }
    if end < length {
        let copy = folder.join(format!("before-trimming-{length}.aof"));
        fs::copy(&path, &copy)?;
        File::open(&copy)?.sync_all()?;
        File::options().write(true).open(&path)?.set_len(end)?;
        tracing::warn!(
            "Redis's file ended in {} zero bytes, as after a power cut. They were trimmed, and {} is the file as it was",
            length - end,
            copy.display()
        );
    }
    Ok(())
}

/// Such as `Redis server v=8.8.0`.
fn installed_build() -> Option<String> {
    let output = Command::new(crate::program("server")?).arg("--version").output().ok()?;
    Some(String::from_utf8(output.stdout).ok()?.split(' ').take(3).collect::<Vec<_>>().join(" "))
}

pub fn note_build(folder: &Path) {
    _ = installed_build().map(|build| fs::write(folder.join(BUILD), build + "\n"));
}

/// The build that last ran in the folder, or else that wrote its snapshot, unless it is this one.
pub fn other_build(folder: &Path) -> Option<String> {
    let in_snapshot = || {
        let mut head = [0; 64];
        File::open(base_file(folder).ok()?).ok()?.read_exact_at(&mut head, 0).ok()?;
        // Its first field is `redis-ver` or `valkey-ver`, with a length before each part.
        let name = head.get(11..11 + usize::from(head[10]))?;
        let (length, rest) = head.get(11 + name.len()..)?.split_first()?;
        let name = str::from_utf8(name).ok()?.strip_suffix("-ver")?;
        Some(format!("{name} {}", str::from_utf8(rest.get(..usize::from(*length))?).ok()?))
    };
    let noted = fs::read_to_string(folder.join(BUILD)).ok().map(|build| build.trim().to_owned());
    noted.or_else(in_snapshot).filter(|build| Some(build) != installed_build().as_ref())
}
