//! How much memory and disk this machine has for a shop.

use std::io;
use std::path::Path;

use sysinfo::System;

/// Half of the machine's or the container's, since a rewrite of Redis's file can take as much again.
/// To Redis, 0 is no limit.
pub fn usual_memory() -> u64 {
    let Ok(mut system) = System::new() else { return 0 };
    system.refresh_memory();
    system.cgroup_limits().map_or(system.total_memory(), |limits| limits.total_memory) / 2
}

/// In bytes.
pub struct Disk {
    pub free: u64,
    pub size: u64,
}

impl Disk {
    pub fn of(folder: &Path) -> io::Result<Self> {
        let found = rustix::fs::statvfs(folder)?;
        Ok(Self { free: found.f_bavail * found.f_frsize, size: found.f_blocks * found.f_frsize })
    }

    /// Under a tenth, and under 5 GB.
    pub fn is_nearly_full(&self) -> bool {
        self.free < (self.size / 10).min(5_000_000_000)
    }
}
