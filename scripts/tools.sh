# Finds the tools that `./x` needs, and installs the missing ones into the user's cache.
# shellcheck shell=sh

CARGO_LEPTOS_VERSION=0.3.11
# Must equal the version of wasm-bindgen in Cargo.toml.
WASM_BINDGEN_VERSION=0.2.130
# The oldest that compiles cargo-leptos.
OLDEST_RUST_MINOR=96
CONDA_RUST=1.96
OLDEST_WASM_OPT=119
WASM=wasm32-unknown-unknown

cache=${XDG_CACHE_HOME:-$HOME/.cache}/stampede
PATH=$cache/rust/bin:$cache/tools/bin:$cache/binaryen/bin:$cache/redis-server/bin:$PATH
PATH=$PATH:$cache/nodejs/bin:${CARGO_HOME:-$HOME/.cargo}/bin
CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$cache/target}
PATH=$PATH:$cache/caddy/bin:$cache/mailpit/bin:$cache/postgresql/bin
# Debian keeps PostgreSQL's server off the PATH.
for folder in /usr/lib/postgresql/*/bin; do [ ! -d "$folder" ] || PATH=$PATH:$folder; done
export PATH CARGO_TARGET_DIR

say() { printf '\033[1mx:\033[0m %s\n' "$*" >&2; }
has() { command -v "$1" >/dev/null 2>&1; }

give_up() {
  say "$1 is missing, and cannot be installed from here. Type this, then try again:"
  printf '\n    %s\n\n' "$2" >&2
  exit 1
}

# The command that installs a package: Homebrew's name, then Debian's.
system_install() {
  if [ "$(uname)" = Darwin ]; then echo "brew install $1"; else echo "sudo apt install $2"; fi
}

# Installs packages from conda-forge into a folder of the cache. Fails if there is no conda tool.
from_conda() {
  folder=$cache/$1
  shift
  for conda in micromamba mamba conda; do
    if has $conda; then
      say "installing $* from conda-forge"
      rm -rf "$folder"
      $conda create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 ||
        return 1
      hash -r
      return 0
    fi
  done
  return 1
}

# Installs Debian's packages. Fails unless it is run as root.
from_apt() {
  [ "$(id -u)" = 0 ] && has apt-get && say "installing $* with apt-get" && apt-get update -qq &&
    DEBIAN_FRONTEND=noninteractive apt-get install -qq --yes "$@" >/dev/null && hash -r
}

rust_is_recent() {
  has rustc && [ "$(rustc --version 2>/dev/null | cut -d . -f 2)" -ge $OLDEST_RUST_MINOR ] 2>/dev/null
}

rust_is_complete() {
  rust_is_recent && [ -d "$(rustc --print target-libdir --target $WASM)" ] &&
    cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1
}

complete_rust_with_rustup() {
  has rustup && rust_is_recent && say "asking rustup for the WASM target" &&
    rustup target add $WASM 2>/dev/null && rustup component add clippy rustfmt && rust_is_complete
}

need_rust() {
  has cc || give_up "A C compiler" "$(system_install gcc build-essential | sed 's/^brew.*/xcode-select --install/')"
  rust_is_complete || complete_rust_with_rustup ||
    from_conda rust rust=$CONDA_RUST rust-std-$WASM=$CONDA_RUST ||
    give_up "Rust 1.$OLDEST_RUST_MINOR or later with the WASM target" "$(rust_install)"

  # Checkouts share the build cache, and cargo would take another checkout's newer build for this one's.
  mkdir -p "$CARGO_TARGET_DIR"
  checkout="$PWD $(ls -di Cargo.toml .git 2>/dev/null | head -n 1)"
  if [ "$(cat "$CARGO_TARGET_DIR/checkout" 2>/dev/null)" != "$checkout" ]; then
    find app crates frontend server -name '*.rs' -exec touch {} +
    echo "$checkout" >"$CARGO_TARGET_DIR/checkout"
  fi
}

rust_install() {
  if has rustup; then
    echo "rustup update stable && rustup default stable && rustup target add $WASM"
  else
    echo "curl -sSf https://sh.rustup.rs | sh -s -- -y --target $WASM"
  fi
}

# Unoptimized, since these take minutes to compile and seconds to run.
cargo_install() {
  say "compiling $1, once"
  (cd / && CARGO_PROFILE_DEV_DEBUG=false CARGO_TARGET_DIR=$cache/tool-build \
    cargo install --quiet --debug --force --root "$cache/tools" "$@")
  hash -r
}

# Takes a program from its makers' release on GitHub. Fails if that cannot be reached, or will not run here.
from_release() {
  name=$1 version=$2 address=$3
  mkdir -p "$cache/tools/bin" && unpacked=$(mktemp -d) || return 1
  curl --fail --silent --location --proto '=https' --connect-timeout 10 "$address" | tar -xzf - -C "$unpacked" 2>/dev/null &&
    find "$unpacked" -type f -name "$name" -exec mv {} "$cache/tools/bin/" \;
  rm -rf "$unpacked"
  hash -r
  reports_version "$name" "$version"
}

# Such as x86_64-unknown-linux-gnu.
host() { rustc -vV | sed -n 's/^host: //p'; }

reports_version() { "$1" --version 2>/dev/null | grep -q " $2\$"; }

need_build_tools() {
  need_rust
  need_node_packages
  [ "$(wasm-opt --version 2>/dev/null | cut -d ' ' -f 3)" -ge $OLDEST_WASM_OPT ] 2>/dev/null ||
    from_conda binaryen binaryen ||
    give_up "wasm-opt $OLDEST_WASM_OPT or later" "npm install --global binaryen"
  reports_version cargo-leptos $CARGO_LEPTOS_VERSION ||
    from_release cargo-leptos $CARGO_LEPTOS_VERSION \
      "https://github.com/leptos-rs/cargo-leptos/releases/download/v$CARGO_LEPTOS_VERSION/cargo-leptos-$(host).tar.gz" ||
    cargo_install cargo-leptos@$CARGO_LEPTOS_VERSION --locked --features no_downloads
  reports_version wasm-bindgen $WASM_BINDGEN_VERSION ||
    from_release wasm-bindgen $WASM_BINDGEN_VERSION \
      "https://github.com/wasm-bindgen/wasm-bindgen/releases/download/$WASM_BINDGEN_VERSION/wasm-bindgen-$WASM_BINDGEN_VERSION-$(host | sed 's/x86_64-unknown-linux-gnu/x86_64-unknown-linux-musl/').tar.gz" ||
    cargo_install wasm-bindgen-cli@$WASM_BINDGEN_VERSION --bin wasm-bindgen
  rm -rf "$cache/tool-build"
}

need_redis() {
  [ "$(redis-server --version 2>/dev/null | sed 's/.* v=\([0-9]*\).*/\1/')" -ge 7 ] 2>/dev/null ||
    from_conda redis-server redis-server ||
    give_up "Redis 7 or later" "$(system_install redis redis-server)"
}

# Sets `found` to the first of the programs whose version has the given text in it.
find_version() {
  version=$1
  shift
  for found; do
    if "$found" --version 2>/dev/null | grep -q "$version"; then return 0; fi
  done
  return 1
}

find_oldest_redis() { find_version ' v=7\.0\.' "$cache/redis-7.0/bin/redis-server" /usr/bin/redis-server; }
find_valkey() { find_version ' v=' "$cache/valkey/bin/valkey-server" valkey-server; }

# Sets `oldest_redis` and `valkey`.
need_other_redises() {
  find_oldest_redis || { from_conda redis-7.0 redis-server=7.0 || from_apt redis-server || true; }
  find_oldest_redis || give_up "Redis 7.0" "$(system_install micromamba redis-server)"
  oldest_redis=$found
  find_valkey || { from_conda valkey valkey-server || from_apt valkey-server || true; }
  find_valkey || give_up "Valkey" "$(system_install micromamba valkey-server)"
  valkey=$found
}

# It refuses to run as root, so root's tests run it as nobody, who cannot reach root's cache.
need_postgres() {
  if [ "$(id -u)" = 0 ]; then
    ls /usr/lib/postgresql/*/bin/initdb >/dev/null 2>&1 || [ -x /usr/bin/initdb ] ||
      { from_apt postgresql && PATH=$PATH:$(printf '%s:' /usr/lib/postgresql/*/bin)/usr/bin; }
  else
    has initdb || from_conda postgresql postgresql
  fi || give_up "PostgreSQL" "$(system_install postgresql postgresql)"
}

need_mailpit() {
  has mailpit || from_conda mailpit mailpit || give_up "Mailpit" "$(system_install mailpit micromamba)"
}

need_test_servers() {
  need_mailpit
  need_other_redises
  need_postgres
  has caddy || from_conda caddy caddy || from_apt caddy || give_up "Caddy" "$(system_install caddy caddy)"
  for tool in curl openssl; do
    has $tool || from_apt $tool || give_up $tool "$(system_install $tool $tool)"
  done
}

need_node_packages() {
  has npm || from_conda nodejs nodejs || give_up "Node.js" "$(system_install node npm)"
  cmp -s package-lock.json node_modules/.installed || {
    npm ci --no-audit --no-fund >&2
    cp package-lock.json node_modules/.installed
  }
}

find_browser() {
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    if has "$name"; then
      CHROMIUM=$(command -v "$name")
      export CHROMIUM
      return 0
    fi
  done
  return 1
}

# Without CHROMIUM, Playwright uses the browser that it downloaded itself.
need_browser() {
  if ! find_browser && [ "$(id -u)" = 0 ] && has apt-get; then
    say "installing Chromium"
    apt-get update -qq && apt-get install -qq --yes chromium >/dev/null || true
  fi
  find_browser || npx playwright install chromium ||
    give_up "Chromium" "$(system_install "--cask google-chrome" chromium)"
}

has_webkit() {
  has WebKitWebDriver && has xvfb-run && has xauth &&
    ls /usr/lib/*/webkit2gtk-*/MiniBrowser >/dev/null 2>&1
}

need_webkit() {
  if [ "$(uname)" = Darwin ]; then
    say "the browser tests need WebKitGTK, which macOS does not have. Run them on Debian or Ubuntu."
    say "for all but WebKit's, type this:"
    printf '\n    %s\n\n' "(. scripts/tools.sh && need_browser && npx playwright test --grep-invert WebKit)" >&2
    exit 1
  fi
  has_webkit || { from_apt webkit2gtk-driver xvfb xauth && has_webkit; } ||
    give_up "WebKitGTK with its WebDriver" "sudo apt install webkit2gtk-driver xvfb xauth"
}
