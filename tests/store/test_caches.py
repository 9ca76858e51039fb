import os
import random

import pytest

from commute.model.errors import CommuteError
from commute.store.caches import MANIFEST, cached, discard_damaged, is_whole

MODEL = random.Random(0).randbytes(4 << 20)


def build(folder):
    (folder / "model").write_bytes(MODEL)


def rot(path, start, data):
    """As a failing card does it, with no change of size or time."""
    status = path.stat()
    with path.open("r+b") as file:
        file.seek(start)
        file.write(data)
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


@pytest.fixture
def folder(tmp_path):
    return cached(tmp_path / "cache" / "one", build)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda folder: (folder / "model").unlink(),
        lambda folder: os.truncate(folder / "model", 1000),
        lambda folder: (folder / "model").write_bytes(MODEL[:50_000] + b"?" + MODEL[50_001:]),
        lambda folder: rot(folder / "model", 0, bytes(len(MODEL))),
        lambda folder: rot(folder / "model", 1 << 20, bytes(200_000)),
        lambda folder: rot(folder / "model", len(MODEL) - 1, b"?"),
        lambda folder: rot(folder / MANIFEST, 0, bytes(10)),
        lambda folder: (folder / MANIFEST).write_text('{"model": 7}'),
        lambda folder: (folder / MANIFEST).write_text("null"),
    ],
)
def test_a_damaged_folder_is_built_again(folder, spoil):
    spoil(folder)
    assert (cached(folder, build) / "model").read_bytes() == MODEL


def test_a_thorough_check_finds_what_lies_between_the_samples(folder, tmp_path):
    assert discard_damaged(tmp_path) == 0
    rot(folder / "model", 50_000, b"?")
    assert discard_damaged(tmp_path) == 1
    assert (cached(folder, build) / "model").read_bytes() == MODEL


def test_a_copy_that_has_lost_its_times_is_whole(folder):
    os.utime(folder / "model", (0, 0))
    assert is_whole(folder)


def test_a_failed_build_is_explained_and_leaves_no_draft(folder):
    def fail(draft):
        build(draft)
        (draft / "absent" / "file").touch()

    with pytest.raises(CommuteError, match=r"Cannot write in .*cache: No such file"):
        cached(folder.with_name("two"), fail)
    assert {path.name for path in folder.parent.iterdir()} <= {".lock", "one"}
