#!/usr/bin/env bash
# Installs a wheel in a minimal Debian root that has only Python, and runs use.py there.
# usage: check.sh PYTHON WHEEL
# PYTHON downloads the wheel's dependencies. The root is kept in .cache/ for the next run.
set -euo pipefail

python=$1
wheel=$(realpath "$2")
here=$(cd "$(dirname "$0")" && pwd)
cache=$(realpath -m "$here/../../../.cache/wheel-check")
# A wheel needs a C library as new as the one that it was built with, so the release is this one.
release=$(. /etc/os-release && echo "$VERSION_CODENAME")
root=$cache/$release
as_root=()
((EUID == 0)) || as_root=(sudo)

mkdir -p "$cache"
if [[ ! -e $root.done ]]; then
  echo "check: making a minimal $release in $root"
  # With no mirror in apt's configuration, debootstrap takes its default.
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' "Release: $release" 'Label: Debian' | sed -n 1p)
  "${as_root[@]}" rm -rf --one-file-system "$root"
  # In a mount namespace of its own, so that an interruption leaves nothing mounted.
  "${as_root[@]}" unshare --mount debootstrap --variant=minbase --include=python3 \
    "$release" "$root" ${mirror:+"$mirror"} >"$root.log" || { tail "$root.log"; exit 1; }
  touch "$root.done"
fi

# The command finds its maps through /proc.
inside() {
  "${as_root[@]}" unshare --pid --fork --kill-child --mount-proc="$root/proc" chroot "$root" \
    env -i HOME=/check LANG=C.UTF-8 PATH=/check/venv/bin:/usr/bin:/bin "$@"
}

version='import sys; print(*sys.version_info[:2], sep=".")'
ours=$("$python" -c "$version")
theirs=$(inside python3 -c "$version")
if [[ $ours != "$theirs" ]]; then
  echo "check: $release has Python $theirs, so make the wheel with that version, not $ours" >&2
  exit 2
fi

rm -rf "$cache/wheels"
"$python" -m pip download --quiet --only-binary :all: --dest "$cache/wheels" \
  "$wheel" ipykernel nbclient pip
"${as_root[@]}" rm -rf "$root/check"
"${as_root[@]}" mkdir "$root/check"
"${as_root[@]}" cp -r "$cache/wheels" "$here/use.py" "$here/../../compatibility/stored" "$root/check"
inside python3 -m venv --without-pip /check/venv
pip=$(basename "$cache"/wheels/pip-*.whl)
inside python "/check/wheels/$pip/pip" install --quiet --no-compile --no-index \
  --find-links /check/wheels "/check/wheels/$(basename "$wheel")" ipykernel nbclient
inside python /check/use.py /check/stored
echo "check: $(basename "$wheel") works in a minimal $release"
