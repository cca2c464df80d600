"""Suites whose algorithms name files."""

import json
import shutil

import pytest
from suites import counters, repeat_commands, write_plugin_suite

import navbench as nb


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    write_plugin_suite(folder)
    return folder


@pytest.fixture
def library(built, tmp_path):
    shutil.copytree(built, tmp_path, dirs_exist_ok=True)
    return tmp_path / "lib" / "mine.so"


def test_a_changed_library_makes_another_suite(navbench, library):
    first = ["suite", "s/a.toml", "--shard", "1/2", "--out", "1.json", "--resume"]
    navbench(*first)
    assert "1 of 1 jobs done" in navbench(*first).stderr
    library.write_bytes(library.read_bytes() + b"\0")
    assert "different suite" in navbench(*first, code=2).stderr
    navbench("suite", "s/a.toml", "--shard", "2/2", "--out", "2.json")
    assert "different suite" in navbench("merge", "1.json", "2.json", code=2).stderr


def test_a_missing_library_stops_a_dry_run(navbench, library):
    library.unlink()
    said = navbench("suite", "s/a.toml", "--dry-run", code=2).stderr
    assert "s/a.toml:2: '../lib/mine.so' matches no file" in said


def test_the_report_finds_the_library_from_the_working_folder(navbench, library, tmp_path):
    navbench("suite", "s/a.toml", "--out", "r.json")
    commands = repeat_commands(navbench, tmp_path, "r.json")
    navbench(*next(words for words in commands if "plugin:path=s/../lib/mine.so" in words))


def test_a_worker_gets_the_library(navbench, library, tmp_path, monkeypatch):
    distributed = pytest.importorskip("distributed")
    suite = tmp_path / "s" / "a.toml"
    suite.write_text(suite.read_text().replace("mine.so", "mine.so:weight=2"))
    navbench("suite", "s/a.toml", "--out", "plain.json")
    cluster = distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, distributed.Client(cluster) as client:
        # The worker stays in another folder.
        monkeypatch.chdir(tmp_path)
        frame = nb.run_suite("s/a.toml", out="dask.json", client=client)
    assert frame.attrs["problems"] == []
    assert counters("dask.json") == counters("plain.json")


def test_a_picture_has_the_plug_ins_own_name(navbench, library, tmp_path):
    flags = ["--map", "maze.map", "--algo", f"plugin:path={library}", "--random", 1]
    (run,) = json.loads(navbench("run", *flags, "--format", "json").stdout)["runs"]
    navbench("render", *flags, "--out", "a.svg")
    picture = (tmp_path / "a.svg").read_text()
    assert f">{run['name']}<" in picture
    assert "mine.so" not in picture


def test_its_own_options_work_in_python(library):
    algo = f"plugin:path={library}:weight=2"
    frame = nb.compare("maze.map", [algo], sample=3)
    assert all("weight=2" in options.split() for options in frame["options"])
    assert set(frame["guarantee"]) == {"bounded"}
    with pytest.raises(nb.InputError, match="did you mean 'weight'"):
        nb.load("maze.map").search((0, 0), (1, 1), algo=algo.replace("weight", "wieght"))
