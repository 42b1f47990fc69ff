//! Builds the server again when the files that it embeds change.
//!
//! Cargo cannot make those files, and any that it finds may be stale or half written. So they count
//! only when `./x` says that it has just made them. Without that a release build stops here, and a
//! debug build, which lints and tests need, refuses to serve.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=../target/site");
    println!("cargo::rerun-if-changed=../target/pictures");
    println!("cargo::rerun-if-env-changed=STAMPEDE_HAS_PAGES");
    if env::var_os("STAMPEDE_HAS_PAGES").is_none() {
        let is_release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
        let level = if is_release { "error" } else { "warning" };
        println!(
            "cargo::{level}=cargo alone cannot build Stampede's pages: in a checkout, run \
             `./x build` or `./x install`"
        );
    }
}
