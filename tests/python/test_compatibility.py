"""What was written against a release, or stored by one, still works. See tests/compatibility."""

import json
import pickle
import runpy
import shutil
from operator import attrgetter
from pathlib import Path

import pytest

import navbench as nb

KEPT = Path(__file__).parents[1] / "compatibility"


@pytest.fixture(autouse=True)
def _among_the_stored_files(tmp_path, monkeypatch):
    shutil.copytree(KEPT / "stored", tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


def losses(old, new, place=""):
    """Where `new` does not say what `old` did. It may say more."""
    if isinstance(old, dict) and isinstance(new, dict):
        return [loss for key in old for loss in losses(old[key], new.get(key), f"{place}.{key}")]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for a, b in zip(old, new, strict=True) for loss in losses(a, b, place)]
    return [] if old == new else [place]


def test_a_users_script_runs():
    assert runpy.run_path(str(KEPT / "script.py"))["result"].status == "found"


def test_no_released_name_is_gone():
    surface = runpy.run_path(str(KEPT / "surface.py"))
    today, released = surface["today"](), surface["released"]()
    assert released.keys() - today.keys() == set()
    assert {owner: gone for owner in released if (gone := released[owner] - today[owner])} == {}


@pytest.mark.parametrize("name", sorted(file.name for file in KEPT.glob("stored/*.json")))
def test_stored_results_open_whole(navbench, name):
    stored = json.loads(Path(name).read_text())
    assert losses(stored, json.loads(navbench("report", name, "--format", "json").stdout)) == []


def test_a_stored_suite_passes_its_stored_baseline(navbench):
    navbench("suite", "suite.toml", "--out", "today.json")
    assert "passed" in navbench("gate", "baseline.json", "today.json").stdout
    assert len(nb.read_results("baseline.json")) == len(nb.read_results("today.json")) == 24


def test_a_stored_shard_merges_with_a_new_one(navbench):
    navbench("suite", "suite.toml", "--shard", "2/2", "--out", "shard-2.json")
    navbench("merge", "shard-1.json", "shard-2.json", "--out", "all.json")
    navbench("gate", "baseline.json", "all.json")


def test_stored_maps_keep_their_hashes_and_their_queries():
    for run in json.loads(Path("baseline.json").read_text())["runs"]:
        assert nb.load(run["map"]).hash == run["map_hash"]
    frame = nb.compare(["cave.map", "rocks.3dmap"], ["astar"], repeat=1)
    assert frame["cost"].tolist() == pytest.approx(frame["reference"].tolist())


def test_a_stored_polygon_mesh_keeps_its_hashes(navbench):
    navbench("run", "--map", "hall.mesh", "--algo", "polyanya", "--out", "today.json")
    (run,) = json.loads(Path("today.json").read_text())["runs"]
    assert (run["map_hash"], run["queries_hash"]) == ("94dffba427729ccd", "78c38f0ab29adbd8")


def test_stored_dynamic_scenarios_and_simulations_play():
    for scenario in ("doors.scen", "drift.scen"):
        frame = nb.replay(scenario, ["astar"], repeat=1)
        assert frame["cost"].fillna(-1).tolist() == pytest.approx(frame["reference"].tolist())
    summary = nb.simulate("heist.toml").summary
    assert (summary["ticks"], summary["agents"], summary["wrong"]) == (60, 3, 0)


def test_pickled_worlds_and_results_open():
    grid, voxels, result = pickle.loads(Path("worlds.pickle").read_bytes())
    assert (grid.hash, voxels.hash) == (nb.load("cave.map").hash, nb.load("rocks.3dmap").hash)
    assert grid.search(result.start, result.goal).cost == result.cost
    assert len(result.trace.expanded) > 0


def test_pickles_find_each_public_name_where_a_release_kept_it():
    for line in (KEPT / "pickled_names.txt").read_text().splitlines():
        public, module = line.split()
        stored = f"c{module}\n{public.rpartition('.')[2]}\n.".encode()
        assert pickle.loads(stored) is attrgetter(public)(nb)


@pytest.mark.parametrize(
    ("option", "said"), [({"up": 2}, "y or z"), ({"unknown": True}, "free or blocked")]
)
def test_a_levels_word_of_another_type_is_bad_input(option, said):
    with pytest.raises(nb.InputError, match=said):
        nb.load("cave.map", **option)
