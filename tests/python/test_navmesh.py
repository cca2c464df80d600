"""The navmesh of a level's floors: its agent, its storeys, and its end when memory runs out."""

import json
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import pytest

import navbench as nb
from navbench._paths import COMMAND

MESH = "navmesh:source=mesh"
STOREY = 3


@pytest.fixture(autouse=True, scope="module")
def _libraries():
    try:
        nb.load("level.obj", walk=True, cell_size=2, heights=(0, 0)).search((0, 0), (0, 0), MESH)
    except nb.InputError as error:
        if "this build lacks" not in str(error):
            raise
        pytest.skip("built without a reader of meshes, or Recast")


def sheet(x0, x1, z0, z1, low, high=None):
    """A floor, which rises along x from `low` to `high`."""
    high = low if high is None else high
    return [[(x0, low, z0), (x0, low, z1), (x1, high, z1), (x1, high, z0)]]


def box(x0, x1, z0, z1, low, high):
    (top,), (base,) = sheet(x0, x1, z0, z1, high), sheet(x0, x1, z0, z1, low)
    return [top, base[::-1], *([base[i - 1], base[i], top[i], top[i - 1]] for i in range(4))]


def tower(storeys, width=8, depth=6):
    """Each storey is a hall along x, and two ramps turn back on themselves beside it."""
    faces = []
    for y in range(0, storeys * STOREY, STOREY):
        faces += sheet(-width, 0, 0, depth, y)
        if y + STOREY < storeys * STOREY:
            half = y + STOREY / 2
            faces += sheet(0, 3, 0, 2, y, half) + sheet(3, 5, 0, 5, half)
            faces += sheet(0, 3, 3, 5, y + STOREY, half)
    return faces


@pytest.fixture
def runs(navbench, tmp_path):
    """Those of astar and of the navmesh. The command fails if either gives a wrong answer."""

    def compare(level, *flags):
        if isinstance(level, list):
            lines = [f"v {x} {y} {z}" for face in level for x, y, z in face]
            lines += [f"f {i} {i + 1} {i + 2} {i + 3}" for i in range(1, 4 * len(level), 4)]
            (tmp_path / "a.obj").write_text("\n".join(lines) + "\n")
            level = "a.obj"
        line = ["compare", "--map", level, "--walk", "--algo", f"astar,{MESH}", "--repeat", 1]
        return json.loads(navbench(*line, "--format", "json", *flags).stdout)["runs"]

    return compare


def between(start, goal, floors="all", cell_size=0.25):
    ends = ["--from=" + ",".join(map(str, start)), "--to=" + ",".join(map(str, goal))]
    return ["--floors", floors, "--cell-size", cell_size, "--world-units", "--paths", *ends]


def statuses(both):
    return [run["queries"][0]["status"] for run in both]


def solved(both):
    return [run["summary"]["found"] for run in both]


def real(name):
    if "NAVBENCH_DATA" not in os.environ:
        pytest.skip("it needs NAVBENCH_DATA")
    return Path(os.environ["NAVBENCH_DATA"]) / "scenes" / name


# Far above the level's base, one heightfield of Recast's could not tell such heights apart.
PLACES = [("one", 0.02, 0), ("one", 0.1, 0.37), ("all", 0.25, 0), ("all", 0.3, 412.3)]


@pytest.mark.parametrize(("floors", "cell_size", "y"), PLACES)
@pytest.mark.parametrize(("door", "status"), [(2, "found"), (1.998, "no_path")])
def test_a_door_of_just_the_head_room_is_open(runs, floors, cell_size, y, door, status):
    level = sheet(0, 4, 0, 3, y) + box(1.9, 2.1, 0, 3, y + door, y + 3) + sheet(5, 6, 0, 1, 0)
    assert statuses(runs(level, *between((1, y, 1), (3, y, 1), floors, cell_size))) == [status] * 2


@pytest.mark.parametrize(("floors", "cell_size", "y"), PLACES)
@pytest.mark.parametrize(("step", "status"), [(0.26, "found"), (0.25, "found"), (0.248, "no_path")])
def test_stairs_of_just_the_step_are_climbed(runs, floors, cell_size, y, step, status):
    level = sheet(0, 2, 0, 3, y) + sheet(7, 8, 0, 1, 0)
    for tread in range(1, 5):
        level += box(1.5 + tread / 2, 6, 0, 3, y, y + tread / 4)
    ends = between((1, y, 1), (5, y + 1, 1), floors, cell_size)
    assert statuses(runs(level, *ends, "--max-step", step)) == [status] * 2


@pytest.mark.parametrize(("slope", "status"), [(45, "found"), (44, "no_path")])
def test_a_ramp_is_held_to_the_slope_and_not_to_the_step(runs, slope, status):
    level = sheet(0, 2, 0, 3, 0) + sheet(2, 5, 0, 3, 0, 3) + sheet(5, 7, 0, 3, 3)
    flags = [*between((1, 0, 1), (6, 3, 1)), "--max-step", 0, "--max-slope", slope]
    assert statuses(runs(level, *flags)) == [status] * 2


@pytest.mark.parametrize(("cells", "status"), [(3, "found"), (2, "no_path")])
def test_a_bridge_needs_three_cells_and_the_output_says_so(runs, cells, status):
    level = sheet(0, 2, 0, 3, 0) + sheet(2, 5, 0.9, 0.85 + cells / 4, 0) + sheet(5, 7, 0, 3, 0)
    both = runs(level, *between((1, 0, 1), (6, 0, 1), "one"))
    assert statuses(both) == ["found", status]
    assert "under 3 cells wide" in both[1]["caveat"]


def test_a_level_that_is_already_a_navmesh_keeps_its_strips(runs):
    level = real("gltf/navmesh.glb")
    assert solved(runs(level))[1] >= 190


def test_tiles_are_not_linked_from_the_ground_to_a_ramp_above_it(runs):
    flags = ["--cell-size", 0.37, "--max-step", 5]
    level = real("obj/nav_test.obj")
    assert statuses(runs(level, *flags, "--from", "128,127", "--to", "18,138"))[1] == "found"
    assert solved(runs(level, *flags, "--floors", "all"))[1] >= 190


def test_a_path_climbs_to_the_floor_right_above_its_start(runs):
    grid, mesh = (run["queries"][0] for run in runs(tower(3), *between((-4, 0, 3), (-4, 6, 3))))
    points = np.array(mesh["path"])
    np.testing.assert_allclose(points[[0, -1]], [(-4, 0, 3), (-4, 6, 3)], atol=1e-4)
    assert (np.diff(points[:, 1]) > -0.2).all()
    from_above = np.linalg.norm(np.diff(points[:, [0, 2]], axis=0), axis=1).sum()
    assert mesh["cost"] == pytest.approx(from_above / 0.25)
    assert mesh["cost"] == pytest.approx(grid["cost"], rel=0.2)


@pytest.mark.parametrize("radius", [0, 2])
@pytest.mark.parametrize("cell_size", [0.13, 0.25])
def test_endpoints_from_all_floors_are_joined(runs, cell_size, radius):
    flags = ["--floors", "all", "--cell-size", cell_size, "--radius", radius, "--sample", 100]
    assert solved(runs(tower(4), *flags)) == [100, 100]


def test_a_radius_closes_the_ramps(runs):
    flags = [*between((-4, 0, 3), (-4, 3, 3)), "--radius", 1.3]
    assert statuses(runs(tower(2), *flags)) == ["no_path"] * 2


@pytest.mark.parametrize("height", [0.95, 2.1])
def test_an_endpoint_never_lands_on_another_floor(runs, height):
    """The shelf is too narrow to have polygons of its own."""
    level = sheet(0, 6, 0, 6, 0) + box(2.9, 3.1, 1, 5, height - 0.05, height)
    assert statuses(runs(level, *between((3, height, 3), (1, 0, 1)))) == ["no_path"] * 2


def test_floors_beyond_the_heights_are_not_walked(runs):
    level = sheet(0, 2, 0, 3, 0) + sheet(2, 5, 0, 3, 0, 2) + sheet(5, 8, 0, 3, 2, 0)
    level += sheet(8, 10, 0, 3, 0)
    ends = between((1, 0, 1), (9, 0, 1))
    assert statuses(runs(level, *ends)) == ["found"] * 2
    assert statuses(runs(level, *ends, "--heights", "0,1")) == ["no_path"] * 2


def test_a_tower_with_more_storeys_than_recast_can_stack(runs):
    both = runs(tower(140, width=3), *between((-1, 0, 3), (-1, 139 * STOREY, 3)))
    assert statuses(both) == ["found"] * 2


def test_ten_storeys_and_a_million_floor_cells(runs):
    flags = ["--floors", "all", "--cell-size", 0.25, "--sample", 5]
    assert solved(runs(tower(10, width=80, depth=80), *flags)) == [5, 5]


@pytest.mark.parametrize("floors", ["one", "all"])
def test_the_floors_of_voxels(runs, tmp_path, floors):
    """Stairs lead to a gallery over half of the ground."""
    solid = np.zeros((30, 20, 12), bool)
    for x in range(6):
        solid[9 + x, :6, : x + 1] = True
    solid[15:, :, 5] = True
    cells = "".join(f"{x} {y} {z}\n" for x, y, z in np.argwhere(solid))
    (tmp_path / "a.3dmap").write_text("voxel 30 20 12\n" + cells)
    flags = ["--up", "z", "--floors", floors, "--max-step", 1, "--headroom", 3, "--sample", 60]
    assert solved(runs("a.3dmap", *flags)) == [60, 60]


def test_what_it_cannot_do_is_refused(navbench, runs):
    runs(tower(2), "--sample", 1)
    line = ["run", "--map", "a.obj", "--walk", "--floors", "all", "--algo"]
    assert f"use {MESH}" in navbench(*line, "navmesh", code=2).stderr
    with pytest.raises(AssertionError, match="over 65000 cells tall; a larger --cell-size"):
        runs(sheet(0, 4, 0, 4, 0) + sheet(0, 4, 0, 4, 17000), "--cell-size", 0.25)


@pytest.mark.parametrize("algo", ["navmesh", MESH])
def test_too_little_memory_is_no_crash(navbench, runs, tmp_path, algo):
    if algo == MESH:
        runs(tower(2), "--sample", 1)
        flags = ["--map", "a.obj", "--walk", "--cell-size", "0.05", "--algo", f"{MESH}:tile=128"]
    else:
        rows = np.where(np.random.default_rng(1).random((128, 128)) < 0.3, "@", ".")
        head = "type octile\nheight 128\nwidth 128\nmap\n"
        (tmp_path / "a.map").write_text(head + "".join("".join(row) + "\n" for row in rows))
        flags = ["--map", "a.map", "--algo", algo]

    def run_within(kilobytes):
        return subprocess.run(
            [COMMAND, "run", *flags, "--random", "1", "--repeat", "1"],
            cwd=tmp_path,
            capture_output=True,
            text=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (kilobytes << 10,) * 2),
        )

    # The build of the navmesh is what fails just under the least limit that is enough.
    low, enough = 0, 1 << 19
    while enough - low > 256:
        middle = (low + enough) // 2
        low, enough = (low, middle) if run_within(middle).returncode == 0 else (middle, enough)
    ends = [run_within(enough - less) for less in range(256, 2048, 256)]
    assert any(done.returncode != 0 for done in ends)
    for done in ends:
        assert done.returncode == 0 or (
            done.returncode > 0 and "out of memory" in done.stderr + done.stdout
        )
