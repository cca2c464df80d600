"""`navbench render` and `run --trace`, read back by other libraries' parsers."""

import json
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import navbench as nb

WALL, PATH = (0x45, 0x4A, 0x54), (0xD5, 0x5E, 0x00)


def pixels_of(file, colour):
    with Image.open(file) as image:
        return (np.asarray(image) == colour).all(axis=-1)


def texts_of(file):
    return [node.text for node in ElementTree.parse(file).iterfind("{*}text")]


def test_a_png_has_the_walls_of_the_map(navbench, tmp_path):
    navbench("render", "--map", "random.map", "--size", 128, "--out", "a.png")
    walls = pixels_of(tmp_path / "a.png", WALL)
    # The map has an outline of one pixel, in the colour of its walls.
    top, left = np.argwhere(walls).min(axis=0) + 1
    np.testing.assert_array_equal(walls[top:, left:][:128, :128], ~nb.load("random.map").free)


def test_a_png_has_a_path_only_where_one_was_found(navbench, tmp_path):
    (tmp_path / "a.map").write_text("....@.\n....@.\n")
    for goal in ("3,1", "5,0"):
        navbench("render", "--map", "a.map", "--from", "0,0", "--to", goal, "--out", f"{goal}.png")
    found, cut_off = (pixels_of(tmp_path / name, PATH).sum() for name in ("3,1.png", "5,0.png"))
    assert cut_off < 200 < 2000 < found


@pytest.mark.parametrize(
    ("name", "flags", "caption"),
    [
        ("rooms.map", [], ""),
        ("asteroids.3dmap", [], ", seen along z"),
        ("asteroids.3dmap", ["--slice", "y"], ", y = 32"),
    ],
)
def test_an_svg_has_a_panel_for_each_algorithm(name, flags, caption, navbench, tmp_path):
    navbench(
        "render", "--map", name, "--algo", "astar,greedy", "--id", 50, *flags, "--out", "a.svg"
    )
    world = nb.load(name)
    results = [world.search(*world.queries(sample="all")[50], algo) for algo in ("astar", "greedy")]
    assert texts_of(tmp_path / "a.svg")[:4] == [
        text
        for r in results
        for text in (r.algo + caption, f"cost {r.cost:.6g}, {r.expanded:,} expanded")
    ]


def test_a_maps_name_stays_text(navbench, tmp_path):
    (tmp_path / "<b>&é.map").write_text(".@.\n.@.\n")
    for out in ("a.svg", "a.png"):
        navbench("render", "--map", "<b>&é.map", "--islands", "--out", out)
    assert texts_of(tmp_path / "a.svg") == ["<b>&é.map, 2 islands"]


def test_the_legend_leaves_out_tints_that_islands_cover(navbench, tmp_path):
    (tmp_path / "a.map").write_text(".S.\n...\n")
    navbench("render", "a.map", "--costs", "S=3", "--out", "costs.svg")
    navbench("render", "a.map", "--costs", "S=3", "--islands", "--out", "islands.svg")
    assert "more expensive" in texts_of(tmp_path / "costs.svg")
    assert "more expensive" not in texts_of(tmp_path / "islands.svg")


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("render --map maze.map --out a.jpg", ".png or .svg"),
        ("render --map maze.map --slice 1 --out a.png", "for voxels"),
        ("render --map maze.map --id 200 --out a.png", "from 0 to 199"),
        ("render --map maze.map --size 0 --out a.png", "--size"),
        ("render --map maze.map --algo octree --out a.png", "octree"),
        ("render --map building.3dmap --slice z=27 --out a.png", "from 0 to 26"),
        ("render --map building.3dmap --islands --project z --out a.png", "--slice"),
        ("run --map maze.map --algo astar --trace a.png", "one query"),
        ("run --map maze.map --algo astar,bfs --sample 1 --trace a.png", "one algorithm"),
        ("run --map building.3dmap --algo astar --sample 1 --trace a.png", "2D"),
    ],
)
def test_bad_usage_is_named_and_leaves_the_old_file(arguments, said, navbench, tmp_path):
    (tmp_path / "a.png").write_text("old")
    assert said in navbench(*arguments.split(), code=2).stderr
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_trace_has_the_expansions_of_the_run(navbench, tmp_path):
    flags = ["--algo", "astar", "--random", 1, "--format", "json", "--trace", "a.trace.json"]
    (query,) = json.loads(navbench("run", "--map", "rooms.map", *flags).stdout)["runs"][0][
        "queries"
    ]
    events = json.loads((tmp_path / "a.trace.json").read_text())["events"]
    expanded = [[event["x"], event["y"]] for event in events if event["type"] == "expanding"]
    assert len(expanded) == query["expanded"] > 0
    ours = nb.load("rooms.map").search(query["start"], query["goal"])
    assert expanded == ours.trace.expanded.tolist()
    assert events[-1]["g"] == pytest.approx(query["cost"])


@pytest.mark.parametrize(
    "algo", ["astar", "jps", "jps+", "subgoal-ch", "hub-labels", "bidirectional"]
)
def test_a_trace_leads_back_along_the_path(navbench, tmp_path, algo):
    ends = ["--from", "128,225", "--to", "156,102"]
    navbench("run", "--map", "rooms.map", "--algo", algo, *ends, "--trace", "a.json")
    events = json.loads((tmp_path / "a.json").read_text())["events"]
    latest = {event["id"]: event for event in events}
    way = [events[-1]]
    while "pId" in way[-1] and len(way) <= len(events):
        way.append(latest[way[-1]["pId"]])
    assert way[-1]["id"] == "128,225"
    steps = np.diff([[event["x"], event["y"]] for event in way], axis=0)
    assert np.hypot(*steps.T).sum() == pytest.approx(events[-1]["g"])


def test_no_output_replaces_another_or_the_map(navbench, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (tmp_path / "link.json").symlink_to("z.json")
    run = ["run", "--map", "a.map", "--algo", "astar", "--random", 1]
    for trace in ("z.json", "./z.json", "link.json", "a.map"):
        navbench(*run, "--trace", trace, "--out", "z.json", code=2)
    navbench(*run, "--format", "json", "--out", "a.map", code=2)
    assert not (tmp_path / "z.json").exists()
    navbench(*run, "--trace", "t.json", "--out", "z.json")
    navbench(*run, "--trace", "z.json", "--out", "z.json", code=2)
    navbench("gate", "z.json", "z.json", "--out", "g.xml", "--junit", "g.xml", code=2)
