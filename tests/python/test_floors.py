"""Levels of several floors, through the command."""

import json

import numpy as np
import pytest

WALK = ["--walk", "--cell-size", 0.5, "--world-units"]
ALL = [*WALK, "--floors", "all"]


def obj(*quads):
    text = ""
    for corners in quads:
        text += "".join(f"v {x} {y} {z}\n" for x, y, z in corners) + "f -4 -3 -2 -1\n"
    return text


def floor(x0, z0, x1, z1, y, rise=0):
    return [(x0, y, z0), (x0, y, z1), (x1, y + rise, z1), (x1, y + rise, z0)]


def box(x0, z0, x1, z1, bottom, top):
    low, high = floor(x0, z0, x1, z1, bottom), floor(x0, z0, x1, z1, top)
    sides = [[low[i], low[(i + 1) % 4], high[(i + 1) % 4], high[i]] for i in range(4)]
    return [high, low[::-1], *sides]


GROUND = floor(0, 0, 20, 10, 0)
DECK = obj(GROUND, floor(0, 0, 8, 10, 3), floor(8, 0, 16, 2, 3, -3))
WALLS = [
    *box(0, 0, 0.3, 10, 0, 3),
    *box(19.7, 0, 20, 10, 0, 3),
    *box(0, 0, 20, 0.3, 0, 3),
    *box(0, 9.7, 20, 10, 0, 3),
    *box(10, 0, 10.3, 8, 0, 3),
]


@pytest.fixture
def answers(navbench, tmp_path):
    def run(level, *flags, command="run"):
        if "\n" in level:
            (tmp_path / "a.obj").write_text(level)
            level = "a.obj"
        done = navbench(command, "--map", level, "--repeat", 1, "--format", "json", *flags)
        return json.loads(done.stdout)["runs"], done.stderr

    return run


@pytest.mark.parametrize("ends", [("2,3,8", "2,0,8"), ("2,0,8", "2,3,8")])
def test_an_endpoint_is_never_moved_to_another_floor(navbench, tmp_path, ends):
    (tmp_path / "a.obj").write_text(DECK)
    flags = ["--algo", "astar", "--from", ends[0], "--to", ends[1]]
    assert "--floors all" in navbench("run", "--map", "a.obj", *WALK, *flags, code=2).stderr


def test_all_floors_are_joined_by_the_ramp(answers, tmp_path):
    query = ["--from", "2,3,8", "--to", "2,0,8", "--paths"]
    runs, _ = answers(DECK, *ALL, *query, command="compare")
    assert [run["algo"] for run in runs] == ["astar", "bidirectional", "navmesh:source=mesh"]
    for run in runs:
        record = run["queries"][0]
        path = np.array(record["path"])
        assert record["status"] == "found"
        assert path[[0, -1]].tolist() == [[2, 3, 8], [2, 0, 8]]
        assert 25 < record["cost"] * 0.5 < 34
        between = path[(path[:, 1] > 0.95) & (path[:, 1] < 2.9)]
        assert (between[:, 2] < 2.6).all()
        assert np.allclose(between[:, 1], (16 - between[:, 0]) * 3 / 8, atol=0.4)


def test_a_saved_path_climbs_the_stairs(navbench, tmp_path):
    query = ["--from", "1,0,1", "--to", "1,8,1", "--algo", "astar", "--out", "path.obj"]
    navbench("run", "--map", "building.obj", *ALL, *query)
    lines = (tmp_path / "path.obj").read_text().splitlines()
    points = np.array([line.split()[1:] for line in lines if line.startswith("v ")], float)
    steps = np.diff(points, axis=0)
    assert points[[0, -1], 1].tolist() == [0, 8]
    assert (np.abs(steps[:, 1]) <= 2 * np.hypot(steps[:, 0], steps[:, 2])).all()


def test_queries_come_from_every_floor_at_every_cell_size(answers):
    flags = ["--walk", "--floors", "all", "--cell-size", "0.125,0.25", "--algo", "astar"]
    runs, _ = answers("building.obj", *flags, "--world-units", "--paths", "--sample", 30)
    fine, coarse = ([query["path"][0][1] for query in run["queries"]] for run in runs)
    assert {0, 4, 8} <= set(fine)
    assert np.allclose(fine, coarse, atol=0.5)


ROOF = box(0, 0, 20, 10, 3, 3.2)


@pytest.mark.parametrize(
    "roof",
    [
        ROOF,
        [floor(0, 0, 20, 10, 3)],
        [*ROOF, *box(0, 0, 20, 10, 5.5, 5.7)],
        [*ROOF, floor(-20, -20, 40, 30, 0)],
    ],
)
def test_the_room_is_kept_in_place_of_its_roof(answers, roof):
    query = ["--algo", "astar", "--from", "5,1", "--to", "15,1", "--paths"]
    (run,), said = answers(obj(GROUND, *WALLS, *roof), *WALK, *query)
    assert {y for _, y, _ in run["queries"][0]["path"]} == {0}
    assert run["queries"][0]["cost"] * 0.5 > 18
    assert "the one at height 0 " in said


@pytest.mark.parametrize("floors", ["one", "all"])
def test_random_queries_keep_off_a_roof_and_out_of_a_solid(answers, floors):
    def heights(*faces):
        flags = ["--floors", floors, "--algo", "astar", "--sample", 9, "--paths"]
        (run,), _ = answers(obj(*faces), *WALK, *flags)
        return {y for query in run["queries"] for _, y, _ in query["path"]}

    assert heights(GROUND, *WALLS, *ROOF) == {0}
    assert heights(GROUND, *box(0, 0, 20, 10, 0, 3), *box(5, 3, 15, 7, 3, 4.5)) == {3}


def test_snapping_does_not_take_a_point_beside_the_roof_indoors(navbench, tmp_path):
    (tmp_path / "a.obj").write_text(obj(GROUND, *WALLS, *ROOF))
    flags = ["--algo", "astar", "--from", "21.5,3.2,2", "--to", "15,0,2", "--snap", 3]
    assert "--floors all" in navbench("run", "--map", "a.obj", *WALK, *flags, code=2).stderr


def test_a_wrong_height_over_the_only_floor_is_a_warning(answers):
    query = ["--algo", "astar", "--from", "1,0,3", "--to", "9,0,3"]
    (run,), said = answers(obj(floor(0, 0, 10, 6, 0, 5)), *WALK, *query)
    assert run["queries"][0]["cost"] == 16
    assert "no floor at the height of '9,0,3'" in said


def test_cell_sizes_that_keep_different_floors_are_not_compared(navbench, tmp_path):
    (tmp_path / "a.obj").write_text(obj(GROUND, *WALLS, *box(-1, -1, 21, 11, 3, 3.2)))
    flags = ["--cell-size", "0.5,2", "--algo", "astar", "--from", "5,4", "--to", "15,4"]
    done = navbench("compare", "--map", "a.obj", "--walk", "--world-units", *flags, code=2)
    assert "at height 0 with a cell size of 0.5, but at 3.2 with 2" in done.stderr


def test_the_top_of_a_solid_is_no_roof(answers):
    level = obj(floor(-1, -1, 21, 11, 0), *box(0, 0, 20, 10, 0, 3))
    _, said = answers(level, *WALK, "--algo", "astar", "--from", "5,3,1", "--to", "15,3,1")
    assert "the one at height 3 " in said


@pytest.mark.parametrize("height", [0, 3])
def test_floor_that_faces_down_gets_a_warning_and_a_flag(answers, height):
    below = [GROUND] if height else []
    level = obj(*below, floor(0, 0, 16, 10, height), floor(16, 0, 20, 10, height)[::-1])
    query = [*ALL, "--algo", "astar", "--from", f"1,{height},1", "--to", f"19,{height},1"]
    (run,), said = answers(level, *query)
    assert run["queries"][0]["status"] == "goal_blocked"
    assert "--two-sided" in said
    (run,), said = answers(level, *query, "--two-sided")
    assert run["queries"][0]["cost"] == 36
    assert "faces down" not in said


@pytest.mark.parametrize("thickness", [0.3, 3])
def test_a_wall_of_stacked_blocks_is_no_staircase(answers, thickness):
    rows = [box(10, 0, 10 + thickness, 10, row / 2, row / 2 + 0.5) for row in range(6)]
    level = obj(GROUND, *(face for row in rows for face in row))
    for floors in ("one", "all"):
        query = ["--from", "5,0,5", "--to", "16,0,5", "--floors", floors]
        runs, _ = answers(level, *WALK, *query, "--algo", "astar,navmesh:source=mesh")
        assert [run["queries"][0]["status"] for run in runs] == ["no_path", "no_path"]


@pytest.mark.parametrize(
    "faces",
    [[floor(0, 0, 20, 10, 3.1)[::-1]], [*box(0, 0, 20, 10, -4, -0.1), *box(0, 0, 20, 10, -8, -4)]],
)
def test_a_ceiling_or_an_underside_is_no_dropped_floor(answers, faces):
    level = obj(GROUND, *WALLS, *faces)
    assert "faces down" not in answers(level, *WALK, "--algo", "astar", "--sample", 1)[1]


@pytest.mark.parametrize("up", ["y", "z"])
def test_a_voxel_scene_is_walked_in_its_own_coordinates(answers, tmp_path, up):
    def typed(x, y, z):
        return [x, y, z] if up == "z" else [x, z, y]

    def text(*cell, between=","):
        return between.join(map(str, typed(*cell)))

    blocked = [(x, y, 2) for x in range(3) for y in range(2)] + [(3, 0, 1), (4, 0, 0)]
    rows = [text(*cell, between=" ") for cell in [(7, 2, 6), *blocked]]
    (tmp_path / "a.3dmap").write_text("voxel " + "\n".join(rows) + "\n")
    (tmp_path / "a.3dmap.3dscen").write_text("version 1\na.3dmap\n0 0 0 1 0 0 9 1\n")
    flags = ["--walk", "--up", up, "--algo", "astar", "--world-units", "--paths"]
    query = ["--from", text(0, 0, 3), "--to", text(5, 0, 0)]
    (run,), _ = answers("a.3dmap", *flags, "--floors", "all", *query)
    corners = [(0, 3), (2, 3), (3, 2), (4, 1), (5, 0)]
    assert run["queries"][0]["path"] == [typed(x, 0, z) for x, z in corners]
    for floors in ("one", "all"):
        (run,), _ = answers("a.3dmap", *flags, "--floors", floors)
        assert run["summary"]["found"] == 200


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("run --algo jps", "does not run on all floors: use astar"),
        ("run --algo astar --turn-cost 1", "--turn-cost needs a grid, so use --floors one"),
        ("run --algo astar --footprint 2x2", "--footprint needs a grid"),
        ("run --algo astar --moves 26", "4 or 8 moves"),
        ("run --algo astar --radius 99", "fits nowhere"),
        ("run --algo astar --scen maze.map.scen", "no map or scenario file"),
        ("run --algo astar --world-units --from 1,1 --to 2,2", "3 coordinates"),
        ("run --algo boost-astar:style=stock", "no style=stock"),
        ("replay --algo astar", "use --floors one"),
        ("towers --waypoint 2,2 --waypoint 9,9 --all", "use --floors one"),
    ],
)
def test_what_needs_a_grid_says_so(navbench, command, cause):
    level = ["--map", "building.obj", "--walk", "--floors", "all", "--cell-size", 0.5]
    assert cause in navbench(*command.split(), *level, code=2).stderr


def test_results_on_all_floors_pass_their_own_gate(navbench):
    level = ["--map", "building.obj", "--walk", "--floors", "all", "--cell-size", 0.5]
    navbench("run", *level, "--algo", "astar", "--sample", 5, "--paths", "--out", "a.json")
    assert "PASSED" in navbench("gate", "a.json", "a.json").stdout
