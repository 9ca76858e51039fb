# Sourced by the other scripts: installs what is missing, and puts .venv first on the PATH.
# shellcheck shell=sh disable=SC2034

# Compilers are for KenLM, PyAudio and evdev; the rest draws the screen, in any script.
RUN_PACKAGES="ca-certificates python3-venv python3-dev g++ make portaudio19-dev libasound2-plugins
  libgl1 libgl1-mesa-dri libmtdev1 libpangocairo-1.0-0
  fonts-noto-core fonts-noto-color-emoji fonts-wqy-microhei"
# A virtual screen, microphone, speaker and desktop bus.
TEST_PACKAGES="xvfb xdotool pulseaudio pulseaudio-utils dbus playerctl"

# Usage: install_system PACKAGE...
install_system() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian or Ubuntu. Make sure that you have the equivalents of:" "$@" >&2
    return
  fi
  # A simulated install knows the packages that a release has renamed, such as libmtdev1t64.
  if plan=$(apt-get install --simulate --no-upgrade --no-install-recommends "$@" 2>/dev/null); then
    echo "$plan" | grep -q '^Inst ' || return 0
  fi
  echo "Installing whichever of these system packages are missing:" "$@"
  apt_get update
  apt_get install --no-upgrade "$@"
}

# Usage: unpack_ofono FOLDER
# The tests need only the daemon. Installing its package would start it as a service, at every boot.
unpack_ofono() {
  if PATH=$PATH:/usr/sbin command -v ofonod >/dev/null || ! command -v apt-get >/dev/null; then
    return
  fi
  echo "Unpacking ofonod into $1, and installing the libraries that it needs."
  work=$(mktemp -d)
  apt_get update
  (cd "$work" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" ofono)
  apt_get satisfy "$(dpkg-deb --field "$work"/*.deb Depends)"
  dpkg-deb --extract "$work"/*.deb "$work"
  cp "$work/usr/sbin/ofonod" "$1"
  rm -r "$work"
}

# It stops sooner than remove a package, such as the desktop's own sound server.
apt_get() {
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get -qq --no-remove --no-install-recommends "$@"
}

find_python() {
  for python in python3 python3.13 python3.12 python3.11; do
    if $python -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 14))' 2>/dev/null; then
      echo $python
      return
    fi
  done
  echo "Commute needs Python 3.11, 3.12 or 3.13." >&2
  return 1
}

# Usage: install_python CHECKOUT [EXTRA]
install_python() {
  venv=$1/.venv
  stamp=$venv/installed-${2:-run}
  wanted=$(echo "$1" | cat - "$1/pyproject.toml" "$1/requirements.lock" | cksum)
  if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
    echo "Installing the Python packages in requirements.lock into $venv."
    echo "The first time takes a few minutes, since some are compiled."
    if [ ! -x "$venv/bin/pip" ]; then
      python=$(find_python)
      $python -m venv "$venv"
    fi
    "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
      --constraint "$1/requirements.lock" --editable "$1${2:+[$2]}"
    echo "$wanted" >"$stamp"
  fi
  PATH=$venv/bin:$PATH
}
