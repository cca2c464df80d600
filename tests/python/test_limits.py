"""The limits on input, from the command, a suite and Python."""

import gzip
import io
import json
import resource
import subprocess
import tarfile
import zipfile

import pytest

import navbench as nb
from navbench._paths import COMMAND, MAPS

ROWS = b"........\n" * 8


def info(file, megabytes):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (megabytes << 20, megabytes << 20))

    done = subprocess.run([COMMAND, "info", file], capture_output=True, text=True, preexec_fn=cap)
    assert done.returncode == 2
    return done.stderr


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("height 36000\nwidth 36000\nmap\n", "cells=2G"),
        ("rev_voxel 2500 2500 2500\n", "voxels=16G"),
        ("#binvox 1\ndim 2500 2500 2500\ndata\n", "voxels=16G"),
    ],
)
def test_a_declared_size_is_refused_before_it_is_allocated(tmp_path, text, remedy):
    (tmp_path / "a").write_text(text)
    assert f"raise it with --limits {remedy}" in info(tmp_path / "a", 256)


def test_the_largest_box_that_ever_loaded_still_does_and_a_larger_one_can(tmp_path):
    (tmp_path / "a").write_text("voxel 2048 2048 2048\n")
    assert nb.load(tmp_path / "a").size == (2048, 2048, 2048)
    (tmp_path / "a").write_text("voxel 2500 2500 2500\n2498 2499 2499\n")
    world = nb.load(tmp_path / "a", limits="voxels=16G")
    assert world.search((2497, 2499, 2499), (2499, 2499, 2499)).cost == 4


def test_unpacking_stops_at_the_limit_in_little_memory(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"." * (1 << 20)) * 4096)
    assert "unpacks to more than the limit of 1G bytes" in info(tmp_path / "a.gz", 256)


def test_each_gzip_member_is_checked_and_only_zeros_may_follow(tmp_path):
    def load(data):
        (tmp_path / "a.map.gz").write_bytes(data)
        return nb.load(tmp_path / "a.map.gz")

    member = gzip.compress(ROWS, compresslevel=0)
    for padding in (0, 1, 2, 8, 512):
        assert load(member + gzip.compress(b"") + member + bytes(padding)).size == (8, 16)
    walled = member.replace(b"..", b"@@", 1)
    for data in (walled + member, member + walled + member, member + b"\0x", member + member[:5]):
        with pytest.raises(nb.InputError, match="cut off or corrupt"):
            load(data)


def test_nesting_can_be_raised(tmp_path):
    packed = ROWS
    for _ in range(4):
        packed = gzip.compress(packed)
    (tmp_path / "a.gz").write_bytes(packed)
    with pytest.raises(nb.InputError, match="--limits nesting=4"):
        nb.load(tmp_path / "a.gz")
    assert nb.load(tmp_path / "a.gz", limits={"nesting": 4}).size == (8, 8)


@pytest.mark.parametrize("name", ["a.ZIP", "a.map.tar.gz", "a.tgz", "a.tar"])
def test_an_archive_may_have_folders_and_litter(tmp_path, name):
    members = {
        "__MACOSX/d/._a.map": b"\0\5",
        "d/._a.map": b"\0\5",
        "d/.DS_Store": b"\0",
        "d/é/A.MAP": ROWS,
    }
    if name.endswith("ZIP"):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for member, data in members.items():
                archive.writestr(member, data)
    else:
        with tarfile.open(tmp_path / name, "w" if name.endswith("tar") else "w:gz") as archive:
            for member, data in members.items():
                entry = tarfile.TarInfo(member)
                entry.size = len(data)
                archive.addfile(entry, io.BytesIO(data))
    assert nb.load(tmp_path / name).size == (8, 8)
    with pytest.raises(nb.InputError, match="--limits unpacked="):
        nb.load(tmp_path / name, limits="unpacked=71")


def test_python_passes_limits_on_to_scenarios_and_results(tmp_path):
    world = nb.load(MAPS / "random.map", limits="queries=199")
    with pytest.raises(nb.InputError, match="limit of 199 queries"):
        nb.compare(world, "astar")
    nb.compare(world, "astar", sample=2, limits={"queries": 200}, out=tmp_path / "r.json")
    with pytest.raises(nb.InputError, match="--limits results="):
        nb.read_results(tmp_path / "r.json", limits="results=100")


def test_the_flag_goes_before_a_suites_own_limits(navbench, tmp_path):
    (tmp_path / "a.map").write_bytes(ROWS)
    (tmp_path / "s.toml").write_text("maps = 'a.map'\nalgos = 'bfs'\nlimits = 'cells=63'\n")
    assert "--limits cells=64" in navbench("suite", "s.toml", "--out", "r.json", code=1).stdout
    navbench("suite", "s.toml", "--out", "r.json", "--resume", "--limits", "cells=64")
    assert len(json.loads((tmp_path / "r.json").read_text())["runs"]) == 1


def test_a_file_that_is_named_may_be_in_the_same_archive(tmp_path):
    patch = "type patch\npatches 1\npatch 0\nheight 1\nwidth 1\nmap\n{}\n"
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("d/a.patch", patch.format("."))
        archive.writestr("d/wall.patch", patch.format("@"))
        archive.writestr(
            "d/a.scen",
            "version 2\nheight 1\nwidth 3\ncost 0\npatch wall.patch\n"
            "commands\nP 0 0 1 0\nQ 0 0 0 2 0\n",
        )
    assert list(nb.replay(tmp_path / "a.zip", algos="astar")["status"]) == ["no_path"]
