#!/bin/sh
# Sets up what is missing, then builds, runs or tests Stampede. `./x` alone lists its commands.
set -eu

caller_folder=$PWD
caller_path=$PATH
cd "$(dirname "$0")"
. scripts/tools.sh
. scripts/release.sh

binary=$PWD/target/dist/stampede

usage() {
  cat <<'END'
./x run [serve flags]   build, and serve the demo shop
./x build               write target/dist/stampede, one file with everything inside
./x test [rust|browser] run the Rust tests and the browser tests, or only one of the two
./x check               formatting, lints and types
./x dev                 serve the demo shop, and rebuild and reload at each edit
./x bench [PART...]     measure the release binary
./x package             write a release archive to target/dist
./x install [FOLDER]    build, and put the binary on your PATH
END
}

# Each of the demo's products names its picture in the catalog's second column.
copy_pictures() {
  mkdir -p target/pictures
  for code in $(tail -n +2 crates/workshop/src/demo/catalog.tsv | cut -f 2); do
    [ -f "target/pictures/$code.webp" ] ||
      cp "node_modules/@lobehub/fluent-emoji-3d/assets/$code.webp" target/pictures/
  done
}

# Pages first, since the server embeds them. cargo-leptos writes them afresh every time, which
# would rebuild the server too, so they are left alone unless something they come from is newer.
build_pages() {
  need_build_tools
  copy_pictures
  stamp=target/site/.release
  sources="Cargo.lock Cargo.toml app crates/model frontend public scripts/brotli.mjs style"
  # shellcheck disable=SC2086
  if [ ! -f $stamp ] || [ -n "$(find $sources -newer $stamp)" ]; then
    touch target/.started
    cargo leptos build --release --split --frontend-only
    node scripts/brotli.mjs
    mv target/.started $stamp
  fi
}

build() {
  build_pages
  STAMPEDE_HAS_PAGES=1 cargo build --release --package server
  mkdir -p target/dist
  cp "$CARGO_TARGET_DIR/release/stampede" "$binary.new"
  mv "$binary.new" "$binary"
}

# Stops short of the server itself, which needs the pages.
build_libraries() {
  [ -d "$CARGO_TARGET_DIR/quick" ] || cargo build --keep-going --profile quick --package server 2>/dev/null
}

# A pipe runs the two at once, since the pages leave cores idle, and Ctrl-C still stops both.
build_quickly() {
  need_build_tools
  build_libraries | build_pages
  STAMPEDE_HAS_PAGES=1 cargo build --profile quick --package server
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

cargo_test() { cargo test --workspace --exclude app --exclude frontend --exclude server "$@"; }

test_rust() {
  need_test_servers
  (export STAMPEDE_TEST_OTHER_REDISES="$oldest_redis:$valkey" && cargo_test)
  for redis in "$oldest_redis" "$valkey"; do
    say "the store's tests again, on $("$redis" --version | cut -d ' ' -f 1-3)"
    (export STAMPEDE_TEST_REDIS="$redis" && cargo_test --test store)
  done
  say "the store's tests again, on three shards with TLS and a password"
  # Several at once, because each mostly waits for its cluster to form.
  (export STAMPEDE_TEST_CLUSTER=1 SSL_CERT_FILE="$PWD/target/test-certificates/authority.pem" &&
    cargo_test --test store -- --test-threads 4 --skip replicas::)
  say "the ledger's tests again, on PostgreSQL"
  (export STAMPEDE_TEST_POSTGRES=1 && cargo_test --test shop -- import:: ledger:: ledger_basket:: ledger_takings:: picture::)
}

test_browser() {
  need_browser
  need_webkit
  need_mailpit
  npx playwright test "$@"
}

command=${1:-help}
[ $# -eq 0 ] || shift
case $command in
  run)
    need_redis
    # Whoever has built the real thing keeps it. A first try need not wait for the optimizer.
    if [ -f "$binary" ]; then
      build
    else
      build_quickly
      binary=$CARGO_TARGET_DIR/quick/stampede
      say "this build is not optimized. For a real shop or a class, use ./x build or ./x install"
    fi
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
    rm -f target/site/.release
    STAMPEDE_HAS_PAGES=1 exec cargo leptos watch --split -- serve --demo "$@"
    ;;
  bench)
    need_redis
    need_mailpit
    build
    cargo run --release --package blackbox --bin bench -- "$@"
    ;;
  package)
    build
    package
    ;;
  install)
    build
    install_binary "$@"
    ;;
  help | -h | --help) usage ;;
  *) usage >&2 && exit 2 ;;
esac
