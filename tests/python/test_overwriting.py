"""No command writes over a file that it reads."""

import shutil

import pytest

from navbench._paths import MAPS

ROS_MAP = """image: floor.png
resolution: 1
origin: [0, 0, 0]
occupied_thresh: 0.65
free_thresh: 0.2
"""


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
    for ending in ("", ".scen"):
        shutil.copy(MAPS / f"maze.map{ending}", tmp_path / f"a.map{ending}")
    navbench("render", "--map", "a.map", "--out", "floor.png")
    for name, text in {
        "robot.yaml": ROS_MAP,
        "suite.toml": 'maps = "a.map"',
        "sim.toml": 'map = "robot.yaml"\n[agents.a]\nrole = "traveller"',
        "maze.toml": 'map = "a.map"\n[agents.a]\nrole = "traveller"',
        "other.patch": "type patch\npatches 0\n",
        "doors.scen": "version 2\nheight 1\nwidth 2\ncost 0\npatch other.patch\n"
        "commands\nQ 0 0 0 1 0\n",
    }.items():
        (tmp_path / name).write_text(text)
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
