"""Levels through the command and the package."""

import json
import pickle

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.collections import PolyCollection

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
        pytest.skip("built without Assimp or Recast")
    yield world
    plt.close("all")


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
        ("--algo navmesh", "2D map"),
    ],
)
def test_a_slip_gets_its_cause(navbench, flags, said):
    assert said in navbench("compare", "--map", "level.obj", *flags.split(), code=2).stderr


def test_commands_without_level_flags_take_a_mesh_as_voxels(navbench, tmp_path):
    navbench("gen", "level", "--size", "12x12", "--out", "yard.obj")
    replayed = navbench("replay", "--map", "yard.obj", "--algo", "astar", "--repeat", 1)
    assert "26 moves" in replayed.stdout
    (tmp_path / "suite.toml").write_text('maps = ["yard.obj"]\nalgos = ["astar"]\nsample = 2\n')
    assert "2/2" in navbench("suite", "suite.toml").stdout
    agents = '[agents.a]\nrole = "traveller"\ncount = 1\n'
    (tmp_path / "sim.toml").write_text(f'map = "yard.obj"\n{agents}')
    summary = json.loads(navbench("sim", "sim.toml", "--format", "json").stdout)["summary"]
    assert summary["path_requests"] > 0

    towers = ["--waypoint", "5,5", "--waypoint", "6,5", "--place", "0,0"]
    assert "this map is 3D" in navbench("towers", "--map", "yard.obj", *towers, code=2).stderr
    navbench("convert", "yard.obj", "yard.map", "--walk", "--cell-size", 0.5)
    navbench("towers", "--map", "yard.map", *towers)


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
    assert (tmp_path / "a.svg").read_text().count("#0072b2") > 100
