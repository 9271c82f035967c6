# shellcheck shell=bash
# Installs whatever is missing or stale. Sourced by the other scripts, which set -e.
# Progress goes to standard error, so that a command's own output stays clean.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
venv=$root/.venv

say() { echo "taskpilot: $*" >&2; }
give_up() { say "$*"; exit 1; }

# Succeeds only where apt-get exists and may be used without a password.
apt_install() {
  command -v apt-get >/dev/null || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing $*"
  "${as_root[@]}" apt-get update -qq >&2 && "${as_root[@]}" apt-get install -y -qq "$@" >/dev/null
}

ensure_uv() {
  uv=$(command -v uv || echo "$root/.tools/bin/uv")
  [ -x "$uv" ] && return
  command -v python3 >/dev/null || apt_install python3 ||
    give_up "Python 3.11 or later, or uv, is needed. Install either and run this again."
  say "installing uv into .tools"
  python3 -m venv "$root/.tools" >/dev/null 2>&1 ||
    { apt_install python3-venv && python3 -m venv "$root/.tools"; } ||
    give_up "Python's venv module is missing. Install python3-venv, or uv, and run this again."
  "$root/.tools/bin/pip" install --quiet uv >/dev/null 2>"$root/.tools/pip.log" ||
    give_up "uv could not be installed: $(tail -n 1 "$root/.tools/pip.log")"
}

ensure_npm() {
  command -v npm >/dev/null || apt_install nodejs npm ||
    give_up "Node.js 18 or later, with npm, is needed to build the extension. Install it and run this again."
}

# is_stale STAMP PATH...: has any path changed since the stamp was made?
is_stale() {
  local stamp=$venv/$1
  shift
  [ ! -e "$stamp" ] || [ -n "$(cd "$root" && find "$@" -newer "$stamp" \
    -not -path '*/node_modules*' -not -path '*/__pycache__*' -print -quit)" ]
}

ensure_packages() {
  is_stale .packages requirements.lock || return 0
  ensure_uv
  say "installing Python packages into .venv"
  [ -x "$venv/bin/python" ] || "$uv" venv --quiet --clear --python '>=3.11' "$venv" ||
    give_up "Python 3.11 or later is needed, and uv could not find or fetch it."
  "$uv" pip sync --quiet --compile-bytecode --python "$venv" "$root/requirements.lock" ||
    give_up "The Python packages could not be installed; uv's reason is above."
  rm -f "$venv/.project"
  touch "$venv/.packages"
}

ensure_project() {
  if [ ! -d "$root/node_modules" ] ||
    is_stale .project pyproject.toml package-lock.json extension scripts/hatch_build.py; then
    ensure_uv
    ensure_npm
    say "building the extension"
    "$uv" pip install --quiet --python "$venv" --no-deps --reinstall --editable "$root" ||
      give_up "TaskPilot could not be built; the reason is above."
    touch "$venv/.project"
  fi
  # Start-up time matters, and Python may have been told not to cache bytecode by itself.
  if is_stale .bytecode sdk services; then
    "$venv/bin/python" -m compileall -q "$root/sdk" "$root/services" >&2
    touch "$venv/.bytecode"
  fi
}

has_browser() { "$venv/bin/python" -m taskpilot_cli.browser_search; }

ensure_browser() {
  # A browser that the user named is never replaced; taskpilot itself says if it is missing.
  [ -n "${TASKPILOT_BROWSER:-}" ] || has_browser && return
  # Ubuntu's package is a snap, which cannot read TaskPilot's data folder.
  grep -qsx ID=debian /etc/os-release && apt_install chromium && return
  say "downloading Chromium"
  "$venv/bin/playwright" install --no-shell chromium >&2 ||
    say "Chromium could not be installed. Install it, or set TASKPILOT_BROWSER to its path."
}

setup() {
  ensure_packages
  ensure_project
  ensure_browser
}
