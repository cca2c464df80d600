"""`navbench advise` and `nb.advise`. Budgets are boundless or hopeless, so no test is timed."""

import csv
import io
import json
import shutil

import pytest

import navbench as nb
from navbench._paths import MAPS

EASY = {"agents": 3600, "frame_ms": 10_000, "ask_every": 3600, "seconds": 30, "load_ms": 1e9}
FLAGS = [word for key, value in EASY.items() for word in ("--" + key.replace("_", "-"), value)]


@pytest.fixture(scope="module")
def rooms():
    return nb.generate("rooms", 48)


def test_the_json_has_a_choice_and_a_row_for_each_search(navbench):
    navbench("gen", "rooms", "--size", 48, "--out", "r.map")
    found = json.loads(navbench("advise", "--map", "r.map", *FLAGS, "--format", "json").stdout)
    rows = {row["algo"]: row for row in found["candidates"]}
    assert {"astar", "jps", "navmesh", "hub-labels", "boost-astar"} <= rows.keys()
    assert rows[found["choice"]]["fits"]
    assert found["verdict"][0].startswith(f"Ship {found['choice']}.")
    assert found["max_agents"] > 3600
    assert rows["astar"]["cost_ratio"] == pytest.approx(1)
    assert rows["polyanya"]["cost_ratio"] < 1
    for row in rows.values():
        assert (row["frames_over_budget"], row["requests"], row["wrong"]) == (0, 30, 0)
        assert min(row["frame_p99_ns"], row["wait_p99_ns"], row["memory_bytes"]) > 0


def test_when_nothing_fits_it_exits_with_0_and_says_so(navbench):
    line = ["advise", "--map", "rooms.map", "--agents", 50, "--frame-ms", 1e-6, "--algo", "jps,hpa"]
    text = navbench(*line, "--seconds", 0.2, "--out", "a.csv").stdout
    assert "Nothing fits." in text
    assert max(map(len, text.splitlines())) <= 110
    rows = list(
        csv.DictReader(io.StringIO(navbench(*line, "--seconds", 0.2, "--format", "csv").stdout))
    )
    assert [(row["fits"], int(row["frames_over_budget"]) > 0) for row in rows] == [
        ("false", True)
    ] * 2


def test_what_it_says_would_fit_does(rooms):
    algos = ["astar", "jps", "landmarks"]
    tight = nb.advise(rooms, algos=algos, memory_mb=0.001, **EASY)
    assert tight.choice is None
    assert set(tight.candidates["ruled_out_by"]) == {"memory"}
    (remedy,) = tight.would_fit
    assert f"(memory_mb={remedy['memory_mb']})" in tight.verdict
    assert "rest on only 30 requests" in tight.verdict
    assert remedy["algo"] == tight.candidates.set_index("algo")["memory_bytes"].idxmin()
    assert (
        nb.advise(rooms, algos=algos, memory_mb=remedy["memory_mb"], **EASY).choice
        == remedy["algo"]
    )


@pytest.mark.parametrize("kind", ["voxels", "graph", "polygons", "floors"])
def test_it_takes_every_kind_of_world(kind, navbench, tmp_path):
    rules, algos = {}, "astar,bidirectional"
    if kind == "voxels":
        world, rules, algos = nb.load("asteroids.3dmap"), {"radius": 1.5}, "astar,octree"
    elif kind == "graph":
        world = nb.load("roads.gr")
    elif kind == "polygons":
        navbench("convert", "rooms.map", "rooms.mesh")
        world, algos = nb.load(tmp_path / "rooms.mesh"), "polyanya,visibility-ch"
    else:
        world = nb.load("building.obj", walk=True, floors="all", cell_size=0.25)
    found = nb.advise(world, algos=algos, **EASY, **rules)
    assert found.choice in algos.split(",")
    assert list(found.candidates["checked"]) == [30, 30]
    assert not found.candidates["wrong"].any()
    if kind != "voxels":
        with pytest.raises(nb.InputError, match="--edit-every needs a grid or voxels"):
            nb.advise(world, edit_every=1, **EASY)


def test_it_plays_the_requests_and_edits_of_a_simulation(navbench):
    played = nb.simulate("towers.toml", settings={"ticks": 150}, frames=False)
    game = nb.advise(played, frame_ms=1e-6, algos="jps").to_dict()["game"]
    assert (game["frames"], game["edits"]) == (150, len(played.edits))
    assert game["requests"] == played.summary["path_requests"]
    line = ["--sim", "towers.toml", "--set", "ticks=150", "--frame-ms", 1e-6, "--algo", "jps"]
    assert json.loads(navbench("advise", *line, "--format", "json").stdout)["game"] == game


def test_the_page_keeps_a_name_as_text(navbench, tmp_path, browser):
    name = '<img src=x onerror="alert(1)">&.map'
    shutil.copy(MAPS / "rooms.map", tmp_path / name)
    navbench("advise", "--map", name, *FLAGS, "--algo", "astar,jps", "--out", "advice.html")
    browser.get((tmp_path / "advice.html").as_uri())
    assert browser.find_element("tag name", "h1").text.endswith(f" for {name}")
    assert not browser.find_elements("tag name", "img")
    assert len(browser.find_elements("css selector", "figure svg")) == 2
    assert browser.get_log("browser") == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--map maze.map --agents 5", "give --frame-ms"),
        ("--map maze.map --frame-ms 2", "give --agents"),
        ("--agents 5 --frame-ms 2", "give --map"),
        ("--map maze.map --agents 5 --frame-ms 0", "--frame-ms takes a number from"),
        ("--map maze.map --agents 5 --frame-ms 20 --fps 60", "longer than a whole frame"),
        ("--map maze.map --agents 5 --frame-ms 2 --algo jps --turn-cost 1", "does not support"),
        ("--map maze.map --agents 999999 --frame-ms 2 --seconds 60", "give fewer --seconds"),
        ("--sim rooms.map --frame-ms 2", "this is a map, and a simulation is a TOML file"),
        ("towers.toml --agents 5 --frame-ms 2", "give it as --sim"),
        ("--sim towers.toml --agents 5 --frame-ms 2", "--agents does not go with a simulation"),
        ("--sim towers.toml --frame-ms 2 --radius 1", "--radius goes with --map"),
    ],
)
def test_a_slip_is_named(navbench, line, message):
    assert message in navbench("advise", *line.split(), code=2).stderr
