# Takes a built binary out of the checkout: `./x package` and `./x install`.
# shellcheck shell=sh disable=SC2154

package() {
  name=stampede-$("$binary" --version | cut -d ' ' -f 2)-$(uname -s | tr '[:upper:]' '[:lower:]')-$(uname -m)
  draft=target/package
  rm -rf $draft
  mkdir -p "$draft/$name"
  cp -R "$binary" README.md CHANGELOG.md LICENSE docs deploy "$draft/$name/"
  # The variable keeps macOS from adding files of its own.
  COPYFILE_DISABLE=1 tar -czf "target/dist/$name.tar.gz" -C $draft "$name"
  rm -rf $draft
  say "wrote $PWD/target/dist/$name.tar.gz"
}

is_on_path() {
  case :$caller_path: in *:"$1":* | *:"$1"/:*) ;; *) return 1 ;; esac
}

# The first of the usual folders that is on the PATH and can be written to.
install_folder() {
  for folder in "$HOME/.local/bin" /usr/local/bin "${CARGO_HOME:-$HOME/.cargo}/bin"; do
    if is_on_path "$folder" && mkdir -p "$folder" 2>/dev/null && [ -w "$folder" ]; then
      echo "$folder"
      return
    fi
  done
  echo "$HOME/.local/bin"
}

install_binary() {
  folder=${1:-$(install_folder)}
  folder=$(cd "$caller_folder" && mkdir -p "$folder" && cd "$folder" && pwd)
  # Renamed into place, because a running binary cannot be written to.
  cp "$binary" "$folder/stampede.new"
  mv "$folder/stampede.new" "$folder/stampede"
  say "installed $folder/stampede"
  is_on_path "$folder" || say "that folder is not on your PATH. Add it: export PATH=\"$folder:\$PATH\""
  if has valkey-server || (need_redis) 2>/dev/null; then
    say "it will run $(command -v redis-server || command -v valkey-server). Try: stampede serve --demo"
  else
    say "it needs Redis 7 or later: $(system_install redis redis-server), or name one with --redis"
  fi
}
