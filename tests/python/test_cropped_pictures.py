"""Pictures of short paths and of long searches, by `navbench render` and by `nb.plot`."""

import itertools
import re
import subprocess
import sys
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from matplotlib.colors import to_rgb
from test_render import texts_of
from worlds import open_grid, voxels_of

import navbench as nb
from navbench._core import palette
from navbench._paths import COMMAND
from navbench.plot import _long_search

pytestmark = pytest.mark.filterwarnings("error")

NEAR = (128, 225), (156, 202)
ENDS = ["--from", "128,225", "--to", "156,202"]


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    plt.close("all")


def lines_of(file, colour):
    nodes = ElementTree.parse(file).iterfind(f"{{*}}polyline[@stroke='{colour}']")
    return [np.array([s.split(",") for s in node.get("points").split()], float) for node in nodes]


def frames_of(file):
    nodes = lines_of(file, palette["wall"][0])
    return [line for line in nodes if len(line) == 5 and np.ptp(line, axis=0).min() > 100]


def test_the_command_and_the_plots_show_one_part_in_every_panel(navbench, tmp_path):
    navbench("render", "--map", "rooms.map", *ENDS, "--algo", "dijkstra,theta", "--out", "a.svg")
    caption = "\n".join(texts_of(tmp_path / "a.svg"))
    told = re.search(r"Cropped to x (\d+) to (\d+), y (\d+) to (\d+) of 256x256", caption)
    left, right, top, bottom = map(int, told.groups())

    world = nb.load("rooms.map")
    results = [world.search(*NEAR, algo) for algo in ("dijkstra", "theta")]
    for ax, result in zip(nb.plot.searches(world, results), results, strict=True):
        assert ax.get_xlim() + ax.get_ylim() == (left - 0.5, right + 0.5, bottom + 0.5, top - 0.5)
        assert ((result.path > (left, top)) & (result.path < (right, bottom))).all()
        nodes = result.trace.expanded
        outside = ((nodes < (left, top)) | (nodes > (right, bottom))).any(axis=1).sum()
        assert f"{result.algo}: {outside:,} of the expansions lie outside." in caption
        assert ax.get_title().endswith(f"part of 256x256, {outside:,} expanded outside")


def test_the_whole_map_is_shown_when_asked_for_or_without_a_path(navbench, tmp_path):
    for flags in (["--whole-map"], ["--max-expanded", 5]):
        navbench("render", "--map", "rooms.map", *ENDS, *flags, "--out", "a.svg")
        assert "Cropped" not in (tmp_path / "a.svg").read_text()
    world = nb.load("rooms.map")
    for ax in (
        nb.plot.search(world, world.search(*NEAR), whole_map=True),
        nb.plot.paths(world, [world.search(*NEAR), world.search(*NEAR, max_expanded=5)]),
    ):
        assert ax.get_xlim() == (-0.5, 255.5)
        assert "part of" not in ax.get_title()


KINDS = {
    "grid": (lambda: nb.load("rooms.map"), "a.map", *NEAR, "polyanya"),
    "mesh": (lambda: nb.load("rooms.map").polygon_mesh(), "a.mesh", *NEAR, "polyanya"),
    "graph": (lambda: nb.generate("roads", 60), "a.gr", 1830, 2075, "dijkstra"),
    "voxels": (lambda: voxels_of((99, 99, 99)), "a.3dmap", (9, 9, 9), (33, 30, 12), "astar"),
}


@pytest.mark.parametrize("kind", KINDS)
def test_a_short_path_fills_a_picture_that_nothing_leaves(navbench, tmp_path, kind):
    make, name, start, goal, algo = KINDS[kind]
    world, file = make(), tmp_path / "a.svg"
    world.save(tmp_path / name)
    ends = [",".join(map(str, np.atleast_1d(end))) for end in (start, goal)]
    navbench(
        "render", "--map", name, "--from", ends[0], "--to", ends[1], "--algo", algo, "--out", file
    )
    frame, path = frames_of(file)[0], lines_of(file, palette["path"][0])[0]
    assert np.ptp(path, axis=0).max() > 0.35 * np.ptp(frame, axis=0).max()
    for colour in ("mesh_link", "arc", "interval", "link"):
        # The last may be the legend's.
        for line in lines_of(file, palette[colour][0])[:-1]:
            assert ((line >= frame.min(axis=0)) & (line <= frame.max(axis=0))).all()

    result = world.search(start, goal, algo)
    part, whole = (nb.plot.search(world, result, whole_map=each) for each in (False, True))
    part.figure.draw_without_rendering()
    assert 2 * np.ptp(part.get_xlim()) < np.ptp(whole.get_xlim())
    assert "part of" in part.get_title()


def test_every_floor_is_cropped_alike(navbench, tmp_path):
    rows = [f"{x} {y} {z}" for x in range(90) for y in range(90) for z in (0, 9)]
    (tmp_path / "a.3dmap").write_text("\n".join(["voxel 90 90 16", *rows]) + "\n")
    flags = ["--walk", "--floors", "all", "--from", "60,40,10", "--to", "80,45,10"]
    navbench("render", "--map", "a.3dmap", *flags, "--algo", "dijkstra", "--out", "a.svg")
    assert "Cropped to x 54 to 86, y 27 to 59" in (tmp_path / "a.svg").read_text()

    world = nb.load(tmp_path / "a.3dmap", walk=True, floors="all")
    result = world.search((60, 40, 10), (80, 45, 10), "dijkstra")
    ax = nb.plot.search(world, result)
    ax.figure.draw_without_rendering()
    nodes = np.unique(result.trace.node[:, :2], axis=0)
    inside = ((nodes >= (54, 27)) & (nodes <= (86, 59))).all(axis=1)
    painted = np.argwhere(ax.images[-1].get_array()[..., 3])[:, ::-1]
    assert len(painted) == inside.sum() < len(nodes)
    assert (painted.min(axis=0) > ax.texts[1].xy).all()


def test_voxels_show_through_the_steps_of_a_projection():
    world = voxels_of((9, 9, 4), (4, 4, 0), (4, 4, 1))
    result = world.search((0, 0, 0), (8, 8, 3), "dijkstra")
    row = nb.plot.search(world, result, project="z").images[-1].get_array()[4, :, :3].sum(axis=1)
    assert row[4] + 100 < min(row[3], row[5])


@pytest.mark.parametrize("view", [{}, {"project": "x"}, {"slice": 2}])
def test_a_long_search_looks_as_if_its_trace_were_held(monkeypatch, view):
    world = nb.generate("asteroids", (70, 70, 8)) if view else nb.load("rooms.map")
    start, goal = world.queries(random=1)[0] if view else ((128, 225), (156, 102))
    held = nb.plot.search(world, world.search(start, goal, "dijkstra"), **view)
    monkeypatch.setattr(_long_search, "MOST_HELD_STEPS", 0)
    result = world.search(start, goal, "dijkstra")
    folded = nb.plot.search(world, result, **view)
    assert "_steps" not in vars(result)
    assert folded.get_title() == held.get_title()
    np.testing.assert_allclose(*(ax.images[-1].get_array() * 1.0 for ax in (folded, held)), atol=2)


def test_a_long_search_in_3d_or_on_a_mesh_is_sampled_and_says_so(monkeypatch):
    monkeypatch.setattr(_long_search, "MOST_HELD_STEPS", 0)
    world = voxels_of((30, 30, 30))
    result = world.search((0, 0, 0), (29, 29, 29), "dijkstra")
    ax = nb.plot.search(world, result)
    assert ax.get_legend().get_texts()[0].get_text() == "expanded (1 in 6)"
    np.testing.assert_array_equal(ax.collections[0].get_offsets(), result.trace.expanded[::6, :2])
    mesh = nb.load("rooms.map").polygon_mesh()
    assert "<img" in nb.plot.animate(mesh, mesh.search(*NEAR), frames=2)._repr_html_()


def peak_megabytes(*command):
    """Measured from a small process, since a child starts with its parent's peak."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    printed = subprocess.check_output([sys.executable, "-S", "-c", script, *map(str, command)])
    return int(printed.split()[-1]) / (1 << (20 if sys.platform == "darwin" else 10))


def test_render_needs_little_more_memory_than_its_search(tmp_path):
    open_grid(1025, 1025).save(tmp_path / "a.map")
    flags = ["--map", tmp_path / "a.map", "--algo", "dijkstra", "--from", "0,0", "--to", "999,999"]
    picture = ["--size", 512, "--out", tmp_path / "a.png"]
    # The trace alone would take 190 MB.
    searched = peak_megabytes(COMMAND, "run", *flags, "--repeat", 1)
    assert peak_megabytes(COMMAND, "render", *flags, *picture) < searched + 40


def test_a_mesh_with_many_faces_is_painted_as_pixels(navbench, tmp_path):
    mesh = nb.generate("random", 512).polygon_mesh()
    assert mesh.size[0] > 30_000
    mesh.save(tmp_path / "a.mesh")
    navbench("render", "--map", "a.mesh", "--islands", "--size", 128, "--out", "a.svg")
    picture = (tmp_path / "a.svg").read_text()
    assert "<polygon" not in picture
    assert len(picture) < 500_000
    assert 3 < picture.count("<path") < 100


def test_a_plot_needs_little_more_memory_than_the_path_alone():
    script = (
        "import matplotlib; matplotlib.use('agg'); import navbench as nb, numpy as np;"
        "w = nb.Grid(np.ones((1025, 1025), bool)); r = w.search((0, 0), (999, 999), 'dijkstra');"
        "import resource; peak = lambda: resource.getrusage(resource.RUSAGE_SELF).ru_maxrss;"
        "nb.plot.paths(w, [r]); before = peak(); nb.plot.search(w, r); print(peak() / before)"
    )
    launcher = "import subprocess, sys; subprocess.run(sys.argv[1:])"
    command = [sys.executable, "-S", "-c", launcher, sys.executable, "-c", script]
    assert float(subprocess.check_output(command)) < 1.6


def seen_as(colour):
    """In CIELAB: with full sight, and without each of the three kinds of cone."""
    sights = [
        np.eye(3),
        [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
        [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
        [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
    ]
    to_xyz = np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]])
    light = np.clip(np.array(sights) @ np.array(to_rgb(colour)) ** 2.2, 0, 1)
    x, y, z = np.cbrt(np.maximum(light @ to_xyz.T, 0.009)).T
    return np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=1)


def test_no_path_has_the_colour_of_a_mesh_or_a_leaf_to_any_reader():
    grounds = [c for use in ("navmesh", "mesh_link", "leaves", "leaf_edge") for c in palette[use]]
    for (series, path), ground in itertools.product(enumerate(palette["series"]), grounds):
        gap = np.linalg.norm(seen_as(path) - seen_as(ground), axis=1).min()
        assert gap > (35 if series < 2 else 12), (path, ground)
