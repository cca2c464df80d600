"""Lack of memory inside a library is "out of memory": no signal, and no charge against a file."""

import bisect
import gzip
import resource
import subprocess
import zipfile

import numpy as np
import pytest
from PIL import Image

from navbench._paths import COMMAND

MEGABYTE = 1 << 20
# The exit code of the system's loader, where the libraries themselves do not fit.
NOT_STARTED = 127


def run(words, limit, folder=None):
    return subprocess.run(
        [COMMAND, *words.split()],
        cwd=folder,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (limit, limit)),
    )


@pytest.fixture(scope="module")
def least():
    """The lowest limit under which the command starts."""
    limits = range(16 * MEGABYTE, 512 * MEGABYTE, MEGABYTE // 8)
    return limits[
        bisect.bisect(limits, False, key=lambda limit: run("--version", limit).returncode == 0)
    ]


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("large")
    for name in ("a.png", "a.bmp"):
        Image.new("RGB", (1200, 1200), "white").save(made / name)
    rows = (b"." * 1500 + b"\n") * 1500
    (made / "a.gz").write_bytes(gzip.compress(rows))
    for name, method in [("a.zip", zipfile.ZIP_DEFLATED), ("lzma.zip", zipfile.ZIP_LZMA)]:
        with zipfile.ZipFile(made / name, "w", method) as archive:
            archive.writestr("a.map", rows)
    Image.new("L", (2, 2), "white").save(made / "small.pgm")
    keys = (
        "image: small.pgm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 1\nfree_thresh: 0\n"
    )
    (made / "a.yaml").write_text(f"{keys}notes: {[1] * 10_000}\n")
    tree = b"\x55\x55"
    for _ in range(5):
        tree = b"\xff\xff" + tree * 8
    header = f"# Octomap OcTree binary file\nsize {10 + (8**7 - 1) // 7}\nres 1\ndata\n"
    (made / "a.bt").write_bytes(header.encode() + b"\x03\x00" * 10 + tree)
    noise = np.where(np.random.default_rng(1).random((128, 128)) < 0.3, "@", ".")
    (made / "noise.map").write_text("\n".join(map("".join, noise)))
    return made


def test_too_little_memory_to_start(least):
    for limit in range(least - 2 * MEGABYTE, least, MEGABYTE // 8):
        done = run("--version", limit)
        assert done.returncode == NOT_STARTED or done.stderr == "navbench: out of memory\n"


@pytest.mark.parametrize(
    ("words", "step"),
    [
        *((f"convert {name} -", 1) for name in ("a.png", "a.bmp", "a.gz", "a.zip", "lzma.zip")),
        ("convert a.yaml -", 1),
        ("convert a.bt -", 2),
        ("render --map noise.map --size 4096 --out out.png", 4),
    ],
)
def test_every_limit_that_is_too_low_says_so(least, folder, words, step):
    for limit in range(least, least + 200 * MEGABYTE, step * MEGABYTE):
        done = run(words, limit, folder)
        if "this build lacks" in done.stderr:
            pytest.skip(done.stderr)
        if done.returncode == 0:
            break
        assert (done.returncode, done.stderr.splitlines()[-1]) == (2, "navbench: out of memory")
    assert done.returncode == 0
    assert limit > least
