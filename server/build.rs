//! Builds the server again when the files that it embeds change.

fn main() {
    println!("cargo::rerun-if-changed=../target/site");
    println!("cargo::rerun-if-changed=../target/pictures");
}
