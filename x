#!/bin/sh
# Sets up what is missing, then builds, runs or tests Stampede. `./x` alone lists its commands.
set -eu

caller_folder=$PWD
cd "$(dirname "$0")"
. scripts/tools.sh

binary=$PWD/target/dist/stampede

usage() {
  cat <<'END'
./x run [serve flags]   build, and serve the demo shop
./x build               write target/dist/stampede, one file with everything inside
./x test [rust|browser] run the Rust tests and the browser tests, or only one of the two
./x check               formatting, lints and types
./x dev                 serve the demo shop, and rebuild and reload at each edit
./x bench               measure the release binary
END
}

# Each of the demo's products names its picture in the catalog's second column.
copy_pictures() {
  mkdir -p target/pictures
  for code in $(tail -n +2 crates/shop/src/demo/catalog.tsv | cut -f 2); do
    [ -f "target/pictures/$code.webp" ] ||
      cp "node_modules/@lobehub/fluent-emoji-3d/assets/$code.webp" target/pictures/
  done
}

# Pages first, since the server embeds them. cargo-leptos writes them afresh every time, which
# would rebuild the server too, so they are left alone unless something they come from is newer.
build() {
  need_build_tools
  copy_pictures
  stamp=target/site/.release
  sources="Cargo.lock Cargo.toml app crates/model frontend public style"
  # shellcheck disable=SC2086
  if [ ! -f $stamp ] || [ -n "$(find $sources -newer $stamp)" ]; then
    touch target/.started
    cargo leptos build --release --split --frontend-only
    mv target/.started $stamp
  fi
  cargo build --release --package server
  mkdir -p target/dist
  cp "$CARGO_TARGET_DIR/release/stampede" "$binary.new"
  mv "$binary.new" "$binary"
}

check() {
  need_rust
  need_node_packages
  cargo fmt --all --check
  npx biome ci --colors=off --error-on-warnings
  npx tsc
  # Apart, because one command would turn on `ssr` and `hydrate` together.
  cargo clippy --workspace --exclude frontend --all-targets -- -D warnings
  cargo clippy --package frontend --target wasm32-unknown-unknown -- -D warnings
}

test_rust() {
  packages="--workspace --exclude app --exclude frontend --exclude server"
  # shellcheck disable=SC2086
  cargo test $packages
  say "the store's tests again, on Redis Cluster"
  # shellcheck disable=SC2086
  STAMPEDE_TEST_CLUSTER=1 cargo test $packages --test store
}

test_browser() {
  need_browser
  npx playwright test "$@"
}

command=${1:-help}
[ $# -eq 0 ] || shift
case $command in
  run)
    need_redis
    build
    cd "$caller_folder"
    STAMPEDE_DEMO=${STAMPEDE_DEMO:-true} exec "$binary" serve "$@"
    ;;
  build)
    build
    say "built $binary"
    ;;
  test)
    need_redis
    build
    case ${1:-all} in
      rust) test_rust ;;
      browser) shift && test_browser "$@" ;;
      all)
        test_rust
        test_browser
        ;;
      *) usage >&2 && exit 2 ;;
    esac
    ;;
  check) check ;;
  dev)
    need_redis
    need_build_tools
    copy_pictures
    exec cargo leptos watch --split -- serve --demo "$@"
    ;;
  bench)
    need_redis
    build
    cargo run --release --package blackbox --bin bench
    ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
