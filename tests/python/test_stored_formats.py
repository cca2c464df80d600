"""Stored graphs, levels, indexes and outputs still open whole. See tests/compatibility."""

import csv
import json
import pickle
import runpy
import shutil
import warnings
from contextlib import contextmanager
from pathlib import Path

import pytest

import navbench as nb

STORED = Path(__file__).parents[1] / "compatibility" / "stored"
HOUSE = {"walk": True, "floors": "all", "cell_size": 0.5}


@pytest.fixture(autouse=True)
def _among_the_stored_files(tmp_path, monkeypatch):
    shutil.copytree(STORED, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)


@contextmanager
def optional_library():
    try:
        yield
    except nb.InputError as error:
        if "this build lacks" in str(error):
            pytest.skip(str(error))
        raise


def read(name):
    return json.loads(Path(name).read_text())


def test_a_graph_keeps_its_arcs_and_its_queries():
    town = nb.load("town.gr")
    assert town.hash == read("loaded.json")["runs"][0]["map_hash"]
    frame = nb.compare(town, ["astar"], repeat=1)
    assert frame["cost"].tolist() == [0, 3192, 2192, 0]


@pytest.mark.parametrize(
    "name", ["yard.obj", "yard.glb", "packed.glb", "yard.stl", "yard.ply", "yard.fbx"]
)
def test_a_mesh_gives_the_same_voxels(name):
    with optional_library():
        assert nb.load(f"levels/{name}", cell_size=0.5).hash == "df6bd00c4624a246"


@pytest.mark.filterwarnings("ignore:.*(taking 0 for free|a ROS map's image)")
@pytest.mark.parametrize("extension", ["csv", "npy", "png", "pgm", "yaml", "tmx", "tmj"])
def test_images_tiles_and_numbers_give_the_same_grid(extension):
    with optional_library():
        free = nb.load(f"levels/cave.{extension}").free
    assert free.tolist() == nb.load("cave.map").free.tolist()


def test_an_octomap_gives_the_same_voxels():
    with optional_library():
        free = nb.load("levels/block.bt").free
    assert (free.shape, free.sum()) == ((2, 2, 2), 7)


def test_a_suite_of_graphs_meshes_floors_and_tiles_passes_its_baseline(navbench):
    with optional_library():
        nb.load("levels/cave.tmx")
    navbench("suite", "study.toml", "--out", "today.json")
    assert "PASSED: 7 passed" in navbench("gate", "study.json", "today.json").stdout
    assert len(nb.read_results("study.json")) == len(nb.read_results("today.json")) == 14


def test_pickled_graphs_meshes_floors_and_levels_open():
    fresh = [
        nb.load("town.gr"),
        nb.load("hall.mesh"),
        nb.load("levels/house.obj", **HOUSE),
        nb.load("levels/yard.obj", walk=True, cell_size=1),
    ]
    stored = pickle.loads(Path("domains.pickle").read_bytes())
    for (world, result), loaded in zip(stored, fresh, strict=True):
        assert (type(world), world.hash) == (type(loaded), loaded.hash)
        again = world.search(result.start, result.goal, result.algo)
        assert again.cost == pytest.approx(result.cost)
        assert len(result.path) >= 2


@pytest.mark.parametrize(
    "name",
    sorted(file.name for file in STORED.glob("indexes/*.index")),
    ids=lambda name: name[:-40],
)
def test_an_index_loads_and_gives_the_answers_of_a_new_one(name, request):
    map_name, algo = name.rsplit(".", 3)[:2]
    algo = {"hpa": "hpa:cluster=8"}.get(algo, algo)
    if algo == "rows":
        runpy.run_path("indexes/rows.py")
        request.addfinalizer(lambda: nb.unregister("rows"))
    with optional_library():
        new = nb.compare(map_name, [algo], random=20, repeat=1)
    with warnings.catch_warnings(record=True) as notes:
        warnings.simplefilter("always")
        kept = nb.compare(map_name, [algo], random=20, repeat=1, index_dir="indexes")
    was_raised = any("another version of the algorithm" in str(note.message) for note in notes)
    assert was_raised or kept["load_ns"].notna().all()
    answers = ["status", "cost", "expanded"]
    assert kept[answers].equals(new[answers])


def test_a_saved_simulation_is_reported(navbench):
    report = navbench("report", "outputs/simulation.json", "--format", "csv").stdout
    (row,) = csv.DictReader(report.splitlines())
    (run,) = read("outputs/simulation.json")["runs"]
    counts = {key: value for key, value in run["summary"].items() if isinstance(value, int)}
    assert {key: int(row[key]) for key in counts} == counts
    assert float(row["search_ns.worst"]) == run["summary"]["search_ns"]["worst"]
    assert json.loads(row["rules"]) == run["rules"]


def fields(value, place=""):
    """Each leaf's place in a JSON value, with what is there."""
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from fields(item, f"{place}.{key}")
    else:
        yield place, value


@pytest.mark.parametrize(
    ("name", "code", "command"),
    [
        ("floors", 0, "info levels/house.obj --walk --floors all --cell-size 0.5"),
        ("heuristic", 1, "heuristic cave.map --algo astar:heuristic=manhattan --goal 12,10"),
        (
            "towers",
            0,
            "towers cave.map --waypoint 1,3 --waypoint 17,1 --place 13,2 --place 6,2 --place 6,3 "
            "--remove 13,2 --all",
        ),
    ],
)
def test_an_output_says_what_it_said(navbench, name, code, command):
    navbench(*command.split(), "--out", "today.json", code=code)
    today = dict(fields(read("today.json")))
    for place, value in fields(read(f"outputs/{name}.json")):
        varies = place.startswith(".context") or place.endswith("_ns")
        assert today[place] == pytest.approx(value) or varies, place


def test_a_simulation_still_has_every_field(navbench):
    navbench("sim", "siege.toml", "--out", "today.json")
    today, stored = read("today.json"), read("outputs/simulation.json")
    assert dict(fields(stored)).keys() <= dict(fields(today)).keys()
    assert today["runs"][0]["rules"] == stored["runs"][0]["rules"]
    assert (today["summary"]["ticks"], today["summary"]["wrong"]) == (90, 0)
    assert today["summary"]["towers_sold"] > 0


def test_advice_still_has_every_field(navbench):
    command = "advise cave.map --agents 5 --frame-ms 2 --algo astar,jps --seconds 2"
    navbench(*command.split(), "--out", "today.json")
    today, stored = read("today.json"), read("outputs/advice.json")
    assert stored.keys() <= today.keys()
    for key, value in stored.items():
        if isinstance(value, dict):
            assert value.keys() <= today[key].keys(), key
    assert stored["candidates"][0].keys() <= today["candidates"][0].keys()
    assert {candidate["algo"] for candidate in today["candidates"]} == {"astar", "jps"}
