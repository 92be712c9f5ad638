# shellcheck shell=bash
# Installs what ./dev needs. Every step leaves a stamp when it is whole, so one that was interrupted
# or whose pins have changed is done again. Sourced by ./dev, in the repository's root.

KERNELPAD_HOME=${KERNELPAD_HOME:-${XDG_CACHE_HOME:-$HOME/.cache}/kernelpad}
[[ $KERNELPAD_HOME == /* ]] || KERNELPAD_HOME=$OLDPWD/$KERNELPAD_HOME

have() { command -v "$1" >/dev/null; }

pins_of() { grep -v '^#' "env/$1.txt"; }

# stamped FILE TEXT: whether the step that FILE stands for was finished for TEXT.
stamped() { [[ -f $1 && $(<"$1") == "$2" ]]; }

sha256_of() {
  if have sha256sum; then sha256sum "$1"; else shasum -a 256 "$1"; fi | cut -d ' ' -f 1
}

# fetch_micromamba FILE
fetch_micromamba() {
  local system release asset checksum url
  system=$(uname -s)-$(uname -m)
  read -r release _ asset checksum < <(pins_of micromamba | grep -F " $system ") ||
    fail "no micromamba is pinned for $system; put micromamba, mamba or conda on the PATH"
  have curl || fail "curl is needed to fetch micromamba; install curl, micromamba, mamba or conda"

  url=https://github.com/mamba-org/micromamba-releases/releases/download/$release/$asset
  step "Fetching micromamba $release"
  mkdir -p "$(dirname "$1")"
  curl --fail --location --retry 2 --progress-bar --output "$1.part" "$url" ||
    fail "could not fetch $url; check the network, or put micromamba, mamba or conda on the PATH"
  if [[ $(sha256_of "$1.part") != "$checksum" ]]; then
    rm "$1.part"
    fail "$url does not have the checksum in env/micromamba.txt, so it was not used"
  fi
  chmod +x "$1.part"
  mv "$1.part" "$1"
}

# Runs micromamba, mamba or conda with the given arguments.
package_manager() {
  local name own=$KERNELPAD_HOME/mamba
  for name in micromamba mamba conda; do
    if have "$name"; then
      "$name" "$@"
      return
    fi
  done
  [[ -x $own/bin/micromamba ]] || fetch_micromamba "$own/bin/micromamba"
  MAMBA_ROOT_PREFIX=$own "$own/bin/micromamba" "$@"
}

environment_is_current() {
  [[ -d $KERNELPAD_HOME/$1/conda-meta ]] && stamped "$KERNELPAD_HOME/$1.pins" "$(pins_of "$1")"
}

# install_environment NAME: makes $KERNELPAD_HOME/NAME hold the packages of env/NAME.txt.
install_environment() (
  environment_is_current "$1" && return
  local prefix=$KERNELPAD_HOME/$1 pins
  mkdir -p "$KERNELPAD_HOME" && [[ -w $KERNELPAD_HOME ]] ||
    fail "cannot write to $KERNELPAD_HOME; set KERNELPAD_HOME to another folder"
  if have flock; then
    exec 9>"$prefix.lock"
    flock --nonblock 9 || { step "Waiting for another ./dev to install $prefix" && flock 9; }
    environment_is_current "$1" && return
  fi

  # An empty stamp marks the folder as ours, and as not yet whole.
  [[ -e $prefix.pins || ! -e $prefix ]] ||
    fail "$prefix was not made by ./dev; remove it, or set KERNELPAD_HOME to another folder"
  : >"$prefix.pins"
  rm -rf "$prefix"

  step "Installing the $1 environment in $prefix"
  pins=$(pins_of "$1")
  # micromamba exits with 0 when it is interrupted.
  trap 'fail "interrupted; run ./dev again to finish the install"' INT TERM
  # shellcheck disable=SC2086 # Each pin is one word.
  package_manager create --yes --prefix "$prefix" --override-channels --channel conda-forge $pins ||
    fail "could not install env/$1.txt from conda-forge; check the network and the free space"
  echo "$pins" >"$prefix.pins"
)

install_node_modules() {
  local stamp=node_modules/.kernelpad-lock checksum
  checksum=$(sha256_of package-lock.json)
  stamped "$stamp" "$checksum" && return
  step "Installing the npm packages"
  npm ci || fail "could not install package-lock.json; check the network and npm's registry"
  echo "$checksum" >"$stamp"
}

find_chromium() {
  local name
  for name in chromium chromium-browser google-chrome google-chrome-stable; do
    command -v "$name" && return
  done
}

# Exports KERNELPAD_CHROMIUM, the browser that the tests drive.
install_chromium() {
  export KERNELPAD_CHROMIUM
  KERNELPAD_CHROMIUM=${KERNELPAD_CHROMIUM:-$(find_chromium)} && return

  local advice="install Chromium or Chrome, or name one in KERNELPAD_CHROMIUM" as_root=(env)
  have apt-get || fail "the browser tests need a browser; $advice"
  [[ $EUID == 0 ]] || as_root=(sudo)
  step "Installing Chromium with apt-get"
  "${as_root[@]}" sh -c 'export DEBIAN_FRONTEND=noninteractive
    apt-get update -qq && apt-get install -y -qq --no-install-recommends chromium' ||
    fail "apt-get could not install chromium; $advice"
  KERNELPAD_CHROMIUM=$(find_chromium)
}
