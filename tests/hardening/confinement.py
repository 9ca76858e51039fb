"""Commands in namespaces of their own: with no network, or with a small disk."""

import subprocess
from functools import cache

import pytest

_SPOIL = {
    "full": 'cat /dev/zero > "$DISK/filler" 2> /dev/null || true',
    "read-only": 'mount -o remount,ro "$DISK"',
    "roomy": "true",
}


def offline(*command):
    return [*_unshare("--net"), *command]


def on_disk(state, disk, original, *command, megabytes=32):
    """`disk` is an empty folder. For the command alone, it is a disk with a copy of `original`."""
    script = f"""set -e
        DISK=$1; mount -t tmpfs -o size={megabytes}m tmpfs "$DISK"; cp -a "$2/." "$DISK"; shift 2
        {_SPOIL[state]}
        exec "$@"
    """
    return [*_unshare("--mount"), "sh", "-c", script, "sh", disk, original, *command]


def _unshare(namespace):
    if not _is_permitted():
        pytest.skip("this user may not make namespaces")
    return ["unshare", "--map-root-user", namespace]


@cache
def _is_permitted():
    trial = "unshare --map-root-user --net --mount mount -t tmpfs tmpfs /tmp"
    return subprocess.run(trial, shell=True, capture_output=True).returncode == 0
