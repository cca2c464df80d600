"""Levels through the command and the package."""

import json
import pickle
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import PolyCollection
from suites import read, repeat_commands

import navbench as nb

pytestmark = pytest.mark.filterwarnings("ignore:.*several floors")

START, GOAL = (1, 0, 1), (59, 0, 35)
ENDS = ["--world-units", "--from", "1,0,1", "--to", "59,0,35"]


@pytest.fixture(autouse=True)
def ground():
    try:
        world = nb.load("level.obj", walk=True, cell_size=0.25)
        world.search((0, 0), (0, 0), "navmesh")
    except nb.InputError as error:
        if "this build lacks" not in str(error):
            raise
        pytest.skip("built without Recast")
    yield world
    plt.close("all")


def test_lengths_in_world_units_are_shown_without_rounding_noise(navbench):
    level = ["--map", "level.obj", "--walk", "--cell-size", 0.2, *ENDS]
    done = navbench("run", *level, "--algo", "astar", "--radius", 0.3, "--snap", 0.6)
    assert "snapping within 3, radius 1.5;" in done.stdout


def test_one_command_compares_the_representations(navbench):
    done = navbench("compare", "--map", "level.obj", "--sample", 3, "--repeat", 1)
    assert "cell size of 0.25" in done.stderr
    assert {"voxels", "octree"} <= set(done.stdout.split())
    sizes = ["--walk", "--cell-size", "1,0.25", "--sample", 30, "--format", "json"]
    runs = json.loads(navbench("compare", "--map", "level.obj", *sizes).stdout)["runs"]
    solved = {(run["algo"], run["level"]["cell_size"]): run["summary"]["found"] for run in runs}
    assert len(solved) == 8
    assert solved["navmesh", 0.25] == solved["astar", 0.25] == 30
    assert solved["navmesh", 1] == solved["astar", 1] < 30


def test_paths_come_in_the_levels_coordinates(navbench, ground, tmp_path):
    line = ["run", "--map", "level.obj", "--walk", "--cell-size", 0.25, "--algo", "navmesh", *ENDS]
    navbench(*line, "--paths", "--out", "path.json")
    (answer,) = json.loads((tmp_path / "path.json").read_text())["runs"][0]["queries"]
    result = ground.search(ground.level.cell(START), ground.level.cell((59, 35)), "navmesh")
    points = ground.level.points(result.path)
    np.testing.assert_allclose(points[[0, -1]], [START, GOAL], atol=1e-6)
    np.testing.assert_allclose(answer["path"], points)
    assert answer["world_length"] == pytest.approx(result.length * 0.25)
    assert len(nb.read_results(tmp_path / "path.json")) == 1

    navbench(*line, "--paths", "--out", "paths.json")
    (saved,) = json.loads((tmp_path / "paths.json").read_text())["runs"][0]["queries"]
    assert nb.read_results(tmp_path / "paths.json")["path"][0].tolist() == saved["path"]
    navbench(*line, "--out", "command.obj")
    ground.level.save_obj(tmp_path / "package.obj", [result])
    for name in ("command.obj", "package.obj"):
        rows = [row.split() for row in (tmp_path / name).read_text().splitlines()]
        saved = np.array([row[1:] for row in rows if row[0] == "v"], float)
        np.testing.assert_allclose(saved, points, atol=1e-6)
        assert rows[-1] == ["l", *map(str, range(1, len(points) + 1))]


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--cell-size 0.001", "would fit"),
        ("--cell-size 0", "--cell-size takes"),
        ("--max-step 1", "with --walk"),
        ("--up x", "y or z"),
        ("--cell-size 1,2 --from 1,1,1 --to 2,2,2", "needs --world-units"),
        ("--world-units --from 1,1 --to 2,2", "3 coordinates"),
        ("--algo navmesh", "which --walk makes"),
    ],
)
def test_a_slip_gets_its_cause(navbench, flags, said):
    assert said in navbench("compare", "--map", "level.obj", *flags.split(), code=2).stderr


@pytest.mark.parametrize(
    ("flags", "table", "moves"),
    [([], "", 26), (["--walk", "--cell-size", 0.5], "level = {walk = true, cell_size = 0.5}", 8)],
)
def test_every_command_makes_the_same_cells(navbench, tmp_path, flags, table, moves):
    def printed(*line):
        return json.loads(navbench(*line, "--format", "json").stdout)

    navbench("gen", "level", "--size", "12x12", "--out", "yard.obj")
    yard = ["--map", "yard.obj", *flags]
    cells = printed("run", *yard, "--algo", "astar", "--sample", 1)["runs"][0]["map_hash"]

    (tmp_path / "suite.toml").write_text(f'maps = "yard.obj"\nalgos = "astar"\nsample = 2\n{table}')
    assert printed("suite", "suite.toml")["runs"][0]["map_hash"] == cells
    (tmp_path / "sim.toml").write_text(f'map = "yard.obj"\n{table}\n[agents.a]\nrole = "traveller"')
    played = printed("sim", "sim.toml")
    assert played["runs"][0]["map_hash"] == cells
    assert played["summary"]["arrivals"] > 0
    (replayed,) = printed("replay", *yard, "--algo", "astar", "--steps", 2, "--repeat", 1)["runs"]
    assert replayed["rules"]["moves"] == moves

    towers = ["towers", *yard, "--waypoint", "4,3", "--waypoint", "5,3", "--place", "0,0"]
    if moves == 8:
        assert printed(*towers)["map_hash"] == cells
    else:
        assert "this map is 3D" in navbench(*towers, code=2).stderr


@pytest.mark.parametrize(
    ("setting", "said"),
    [
        ("cellsize = 1", "cell_size"),
        ("cell_size = 0", "takes a number"),
        ("walk = 1", "true or false"),
        ('up = "x"', "y or z"),
        ("heights = [2, -1]", "lower height first"),
        ('heights = [1, "2"]', "two numbers"),
        ('unknown = "?"', "free or blocked"),
    ],
)
def test_a_slip_in_a_level_table_gets_its_line(navbench, tmp_path, setting, said):
    for command, key in (("suite", "maps"), ("sim", "map")):
        (tmp_path / "a.toml").write_text(f'{key} = "level.obj"\n[level]\n{setting}\n')
        error = navbench(command, "a.toml", code=2).stderr
        assert "a.toml:3:" in error
        assert said in error


def test_a_reports_commands_load_the_level_as_it_was_loaded(navbench, tmp_path):
    table = "level = {walk = true, cell_size = 0.5, heights = [-1, 2]}"
    (tmp_path / "suite.toml").write_text(f'maps = "level.obj"\nalgos = "jps"\nsample = 2\n{table}')
    navbench("suite", "suite.toml", "--out", "suite.json")
    flags = ["--walk", "--cell-size", 0.5, "--heights=-1,2", "--sample", 2]
    navbench("run", "--map", "level.obj", "--algo", "jps", *flags, "--out", "run.json")
    world = nb.load("level.obj", walk=True, cell_size=np.float32(0.5), heights=(-1, 2))
    nb.compare(world, "jps", sample=2, out=tmp_path / "package.json")
    for name in ("suite.json", "run.json", "package.json"):
        line = repeat_commands(navbench, tmp_path, name)[0]
        (again,) = json.loads(navbench(*line, "--format", "json").stdout)["runs"]
        assert again["map_hash"] == read(tmp_path / name)["runs"][0]["map_hash"]


def test_saved_results_keep_the_build_time_and_the_cell_size(navbench, tmp_path):
    sizes = ["--walk", "--cell-size", "0.25,0.5", "--algo", "astar", "--sample", 2]
    navbench("compare", "--map", "level.obj", *sizes, "--out", "k.json")
    runs = read(tmp_path / "k.json")["runs"]
    assert all(run["build_ns"] > run["level"]["cells_ns"] > 0 for run in runs)
    assert "level.obj at 0.5" in navbench("report", "k.json", "--by", "map").stdout
    lines = repeat_commands(navbench, tmp_path, "k.json")
    assert {line[line.index("--cell-size") + 1] for line in lines} == {"0.25", "0.5"}


def test_a_path_in_csv_may_begin_with_a_minus_sign(navbench, tmp_path):
    (tmp_path / "floor.obj").write_text("v -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf 1 2 3 4\n")
    ends = ["--world-units", "--from=-2,-2", "--to", "2,2", "--paths", "--out", "path.csv"]
    navbench("run", "--map", "floor.obj", "--walk", "--cell-size", 1, "--algo", "astar", *ends)
    assert pd.read_csv(tmp_path / "path.csv")["path"][0].startswith("-2,0,-2")


def test_a_pickled_world_keeps_its_level(ground):
    copy = pickle.loads(pickle.dumps(ground))
    assert copy.level.origin == ground.level.origin
    ends = ground.level.cell(START), ground.level.cell(GOAL), "navmesh:source=mesh"
    assert copy.search(*ends).cost == ground.search(*ends).cost > 0
    assert nb.load("maze.map").level is None


def test_pictures_show_the_polygons(navbench, ground, tmp_path):
    result = ground.search(ground.level.cell(START), ground.level.cell(GOAL), "navmesh")
    for ax in (nb.plot.navmesh(ground, [result]), nb.plot.search(ground, result)):
        (polygons,) = [each for each in ax.collections if type(each) is PolyCollection]
        assert len(polygons.get_paths()) > 100
    navbench("render", "--map", "level.obj", "--walk", "--algo", "navmesh", "--out", "a.svg")
    assert (tmp_path / "a.svg").read_text().count(nb._core.palette["navmesh"][0]) > 100


def test_a_picture_in_world_units_says_that_its_cost_is_in_cells(navbench, tmp_path):
    navbench("render", "level.obj", "--walk", *ENDS, "--algo", "astar", "--out", "a.svg")
    assert re.search(r"cost [\d.]+ in cells", (tmp_path / "a.svg").read_text())


def test_centimetres_are_suspected_when_the_cells_need_too_much_memory(navbench, tmp_path):
    (tmp_path / "cm.obj").write_text("v 0 0 0\nv 0 0 9000\nv 9000 0 0\nf 1 2 3\n")
    said = navbench("info", "cm.obj", "--walk", "--cell-size", 0.25, code=2).stderr
    assert "for centimetres" in said
    assert "would need" in said
