"""No command, and no call in Python, writes over a file that it reads."""

import pickle
import shutil

import pytest
from PIL import Image

import navbench as nb
from navbench._paths import MAPS

ROS_MAP = """image: floor.png
resolution: 1
origin: [0, 0, 0]
occupied_thresh: 0.65
free_thresh: 0.2
"""


def write_inputs(folder):
    for ending in ("", ".scen"):
        shutil.copy(MAPS / f"maze.map{ending}", folder / f"a.map{ending}")
    Image.new("L", (9, 9), "white").save(folder / "floor.png")
    for name, text in {
        "robot.yaml": ROS_MAP,
        "suite.toml": 'maps = "a.map"',
        "sim.toml": 'map = "robot.yaml"\nticks = 9\n[agents.a]\nrole = "traveller"',
        "maze.toml": 'map = "a.map"\nticks = 9\n[agents.a]\nrole = "traveller"',
        "other.patch": "type patch\npatches 0\n",
        "doors.scen": "version 2\nheight 1\nwidth 2\ncost 0\npatch other.patch\n"
        "commands\nQ 0 0 0 1 0\n",
    }.items():
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    "words",
    [
        "render --map floor.png --out floor.png",
        "render --map robot.yaml --out floor.png",
        "render --map a.map --algo astar --out a.map.scen --format svg",
        "info a.map --out a.map --format json",
        "run --map a.map --algo astar --out a.map.scen --format csv",
        "run --map a.map --algo astar --sample 1 --trace a.map",
        "towers --map a.map --waypoint 1,1 --waypoint 1,1 --all --out a.map --format csv",
        "suite suite.toml --out a.map --format csv",
        "suite suite.toml --out a.map.scen --format csv",
        "replay --map a.map --save a.map.scen",
        "replay --map a.map --save new.scen --out new.patch --format csv",
        "replay --scen doors.scen --out other.patch --format csv",
        "sim maze.toml --requests a.map.scen",
        "sim sim.toml --out floor.png --format csv",
    ],
)
def test_an_input_is_spared(navbench, tmp_path, words):
    write_inputs(tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    error = navbench(*words.split(), code=2).stderr
    if "this build lacks" in error:
        pytest.skip("built without yaml-cpp")
    assert "cannot be the output too" in error or "named twice" in error
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_dash_is_standard_output(navbench, tmp_path):
    assert navbench("convert", "maze.map", "-").stdout == (MAPS / "maze.map").read_text()
    assert navbench("gen", "random", "--size", 4, "--out", "-").stdout.startswith("type octile")
    assert not list(tmp_path.iterdir())


def save_paths(world, file):
    world.level.save_obj(file, [world.search((0, 0), (1, 0))])


CALLS = {
    "level": lambda: save_paths(nb.load("level.obj", walk=True, cell_size=1), "level.obj"),
    "edited level": lambda: save_paths(
        pickle.loads(pickle.dumps(nb.load("robot.yaml").block((2, 0)))), "floor.png"
    ),
    "compared file": lambda: nb.compare("map.csv", "astar", out="map.csv"),
    "compared world": lambda: nb.compare(nb.load("a.map"), "astar", out="link.csv"),
    "scenario": lambda: nb.compare("a.map", "astar", scen="queries.csv", out="queries.csv"),
    "own scenario": lambda: nb.compare("a.map", "astar", out="queries.csv"),
    "replayed world": lambda: nb.replay(nb.load("a.map"), save="a.map"),
    "replayed world's scenario": lambda: nb.replay(nb.load("a.map"), save="a.map.scen"),
    "replay": lambda: nb.replay("doors.scen", save="doors.scen"),
    "replay's patches": lambda: nb.replay("doors.scen", save="other.scen"),
    "both outputs": lambda: nb.replay("doors.scen", save="new.csv", out="new.csv"),
    "suite": lambda: nb.run_suite("suite.toml", out="link.csv"),
    "simulation": lambda: nb.simulate("maze.toml").save("link.csv"),
    "requests": lambda: nb.simulate("maze.toml").save_requests("maze.toml"),
    "given world": lambda: nb.simulate("sim.toml", world=nb.load("a.map")).save_requests(
        "a.map.scen"
    ),
}


@pytest.mark.parametrize("call", CALLS)
def test_python_spares_its_inputs_too(tmp_path, monkeypatch, call):
    monkeypatch.chdir(tmp_path)
    write_inputs(tmp_path)
    shutil.copy(MAPS / "level.obj", tmp_path)
    (tmp_path / "map.csv").write_text("0,0\n0,1\n")
    (tmp_path / "link.csv").symlink_to("a.map")
    (tmp_path / "queries.csv").symlink_to("a.map.scen")
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}

    with pytest.raises(nb.InputError, match=r"the output too|named twice|build lacks"):
        CALLS[call]()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before
