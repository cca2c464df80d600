"""Polygon meshes and Polyanya's intervals, in `navbench render`, in traces and in `nb.plot`."""

import json
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from matplotlib.collections import LineCollection
from matplotlib.colors import to_hex
from PIL import Image
from worlds import ELL_GOAL, ELL_START, ell, grid_of

import navbench as nb
from navbench.plot import _style

pytestmark = pytest.mark.filterwarnings("error")

ENDS = ["--from", "{},{}".format(*ELL_START), "--to", "{},{}".format(*ELL_GOAL)]
IN_ROOMS = (128, 225), (156, 102)
ROOMS = ["--map", "rooms.map", "--from", "128,225", "--to", "156,102", "--algo"]


@pytest.fixture(autouse=True)
def _with_a_mesh_file(tmp_path):
    ell().save(tmp_path / "ell.mesh")
    yield
    plt.close("all")


def shapes_of(file, tag, **wanted):
    """The points of each such element."""
    return [
        np.array([point.split(",") for point in node.get("points").split()], float)
        for node in ElementTree.parse(file).iterfind(f"{{*}}{tag}")
        if wanted.items() <= node.attrib.items()
    ]


def segments_of(ax, colour):
    return [
        segment.tolist()
        for lines in ax.collections
        if isinstance(lines, LineCollection) and to_hex(lines.get_color()[0]) == colour
        for segment in lines.get_segments()
    ]


def line(ax, label):
    (found,) = (line for line in ax.lines if line.get_label().startswith(label))
    return found.get_xydata().tolist()


def test_render_draws_a_mesh_to_scale_with_its_path(navbench, tmp_path):
    navbench("render", "--map", "ell.mesh", *ENDS, "--size", 224, "--out", "a.svg")
    file = tmp_path / "a.svg"
    (ground,) = shapes_of(file, "polygon", fill=_style.WALL)
    # The legend has a sample of each line, after the map's.
    assert len(shapes_of(file, "polyline", stroke=_style.MESH_LINK)[:-1]) == 2
    assert len(shapes_of(file, "polyline", stroke=_style.WALL, **{"stroke-width": "1.50"})) == 8 + 1
    path = shapes_of(file, "polyline", stroke=_style.PATH)[0]
    expected = ground.mean(axis=0) + 100 * np.array([ELL_START, (0, 0), ELL_GOAL])
    np.testing.assert_allclose(path, expected, atol=0.01)


def test_a_png_has_the_faces_of_a_mesh_with_y_down(navbench, tmp_path):
    navbench("render", "--map", "ell.mesh", "--islands", "--size", 224, "--out", "a.png")
    with Image.open(tmp_path / "a.png") as image:
        ground = (np.asarray(image) == _style.rgba_bytes(_style.ISLANDS[0])[:3]).all(axis=-1)
    top, left = np.argwhere(ground).min(axis=0)
    quarters = ground[top:, left:][:198, :198].reshape(2, 99, 2, 99).mean(axis=(1, 3))
    np.testing.assert_allclose(quarters, [[1, 1], [1, 0]], atol=0.03)


def test_render_and_plot_draw_every_expanded_interval_on_a_grid(navbench, tmp_path):
    world = nb.load("rooms.map")
    result = world.search(*IN_ROOMS, "polyanya")
    trace = result.trace
    cones = trace.intervals[trace.is_expansion[trace.is_interval]]
    assert len(cones) > 10
    links = sum(other >= 0 for face in world.polygon_mesh().neighbours for other in face) // 2

    navbench("render", *ROOMS, "polyanya", "--size", 256, "--out", "a.svg")
    drawn = np.array(shapes_of(tmp_path / "a.svg", "polygon"))[::-1]
    np.testing.assert_allclose(drawn - drawn[0, 0], cones - cones[0, 0], atol=0.02)
    assert len(shapes_of(tmp_path / "a.svg", "polyline", stroke=_style.MESH_LINK)) == links + 1

    ax = nb.plot.search(world, result)
    assert segments_of(ax, _style.INTERVAL) == cones[:, 1:].tolist()
    assert len(segments_of(ax, _style.MESH_LINK)) == links
    frontier = len(shapes_of(tmp_path / "a.svg", "polyline", stroke=_style.FRONTIER))
    assert len(segments_of(ax, _style.FRONTIER)) == frontier > 0


def test_markers_sit_at_corner_endpoints(navbench, tmp_path):
    navbench("render", *ROOMS, "polyanya", "--endpoints", "corners", "--out", "a.svg")
    path = shapes_of(tmp_path / "a.svg", "polyline", stroke=_style.PATH)[0]
    discs = ElementTree.parse(tmp_path / "a.svg").iterfind("{*}circle[@fill='#000000']")
    centres = [[float(disc.get("cx")), float(disc.get("cy"))] for disc in discs]
    assert centres[:2] == path[[0, -1]].tolist()

    world = nb.load("rooms.map")
    ax = nb.plot.paths(world, [world.search(*IN_ROOMS, "polyanya", endpoints="corners")])
    assert line(ax, "start") + line(ax, "goal") == (np.array(IN_ROOMS) - 0.5).tolist()


@pytest.mark.parametrize("algo", ["polyanya", "visibility-ch", "boost-visibility"])
@pytest.mark.parametrize("endpoints", ["centres", "corners"])
def test_a_trace_has_every_step_and_leads_back_along_the_path(navbench, tmp_path, algo, endpoints):
    navbench("run", *ROOMS, algo, "--endpoints", endpoints, "--trace", "a.json")
    events = json.loads((tmp_path / "a.json").read_text())["events"]
    result = nb.load("rooms.map").search(*IN_ROOMS, algo, endpoints=endpoints)
    assert sum(event["type"] == "expanding" for event in events) == result.expanded
    cones = [event["cone"] for event in events if "cone" in event]
    assert cones == result.trace.intervals.reshape(-1, 6).tolist()
    latest = {}
    for event in events:
        assert event.get("pId", "") in {"", *latest}
        latest[event["id"]] = event
    way = [events[-1]]
    while way[-1].get("pId") and len(way) <= len(events):
        way.append(latest[way[-1]["pId"]])
    points = np.array([[event["x"], event["y"]] for event in way])
    assert points[[-1, 0]].tolist() == result.path[[0, -1]].tolist()
    assert np.hypot(*np.diff(points, axis=0).T).sum() == pytest.approx(result.cost)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ("render --slice z --out a.png", "--slice needs a grid or voxels"),
        ("render --waypoint 0,0 --out a.png", "--waypoint needs a grid or voxels"),
        ("render --algo astar --out a.png", "use polyanya"),
        ("render --radius 1 --out a.png", "--radius has no meaning on a polygon mesh"),
    ],
)
def test_what_needs_cells_is_refused_by_name(navbench, arguments, said):
    assert said in navbench(*arguments.split(), "--map", "ell.mesh", code=2).stderr


def test_a_plot_of_a_mesh_tells_walls_from_shared_edges():
    mesh = ell()
    result = mesh.search(ELL_START, ELL_GOAL)
    plots = nb.plot.search(mesh, result), nb.plot.polygon_mesh(mesh, [result])
    for ax, label in zip(plots, ["path", "polyanya"], strict=True):
        assert segments_of(ax, _style.MESH_LINK) == [[[0, -1], [0, 0]], [[0, 0], [-1, 0]]]
        assert len(segments_of(ax, _style.WALL)) == 8
        assert line(ax, label) == result.path.tolist()
        assert line(ax, "start") == [list(ELL_START)]
        assert ax.yaxis_inverted()
    assert nb.plot.islands(mesh).get_title() == "ell\n1 island"
    assert nb.plot.polygon_mesh(grid_of("..@.")).get_title() == "grid\n2 polygons"
    assert mesh._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(("option", "fell_back"), [("", False), (":max-mb=0.001", True)])
def test_a_picture_says_when_a_search_fell_back(navbench, tmp_path, caplog, option, fell_back):
    algo = "visibility-ch" + option
    told = navbench("render", *ROOMS, algo, "--out", "a.svg").stderr
    world = nb.load("rooms.map")
    title = nb.plot.search(world, world.search(*IN_ROOMS, algo)).get_title()
    drawn = (tmp_path / "a.svg").read_text()
    assert {"polyanya searched" in text for text in (told, caplog.text)} == {fell_back}
    assert {"fell back" in text for text in (drawn, title)} == {fell_back}


def test_a_search_that_never_began_is_drawn():
    for world in (ell(), grid_of("@@")):
        result = world.search((5, 5), (0, 0), "polyanya")
        (ax,) = nb.plot.searches(world, [result])
        ax.figure.draw_without_rendering()
        assert "out_of_bounds" in ax.get_title()


def test_an_animation_adds_intervals_as_it_goes(tmp_path):
    world = nb.generate("rooms", 48).polygon_mesh()
    result = world.search(*world.queries(random=1)[0])
    _, ax = plt.subplots()
    counts = []
    nb.plot.animate(world, result, ax=ax, frames=3).save(
        tmp_path / "a.gif",
        writer="pillow",
        progress_callback=lambda *_: counts.append(len(segments_of(ax, _style.INTERVAL))),
    )
    assert 0 == counts[0] < counts[1] < counts[2]
    assert counts[2] == (result.trace.is_expansion & result.trace.is_interval).sum()


@pytest.mark.parametrize("plot", ["slices", "navmesh", "octree"])
def test_a_plot_that_needs_cells_refuses_a_mesh(plot):
    with pytest.raises(nb.InputError, match="is a polygon mesh"):
        getattr(nb.plot, plot)(ell())


def test_time_against_excess_has_the_mean_and_the_worst_of_each_way_to_search():
    world, queries = grid_of("..../...."), [(0, 0, 3, 1), (0, 0, 3, 0)]
    plain = nb.compare(world, ["astar", "polyanya"], queries=queries)
    smoothed = nb.compare(world, ["astar", "polyanya"], queries=queries, smooth="shortcut")
    smoothed = smoothed[smoothed["algo"] == "astar"]
    ax = nb.plot.time_against_excess(pd.concat([plain, smoothed]).assign(disturbed=False))
    worst = 100 * ((2 + 2**0.5) / 10**0.5 - 1)
    times = plain.groupby("algo")["time_ns"].mean() / 1e3
    smoothing = (smoothed["time_ns"] + smoothed["smooth_ns"]).mean() / 1e3
    expected = [(times["astar"], worst / 2), (times["polyanya"], 0), (smoothing, 0)]
    np.testing.assert_allclose([d.get_offsets()[0] for d in ax.collections], expected, atol=1e-9)
    assert ax.lines[0].get_ydata()[1] == pytest.approx(worst)
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels == ["astar", "polyanya", "astar, smooth=shortcut"]
    with pytest.raises(nb.InputError, match="polyanya"):
        nb.plot.time_against_excess(nb.compare(world, ["astar"], queries=queries))


def test_the_edges_of_two_meshes_have_one_entry_in_the_legend(navbench, tmp_path):
    def entries(algos):
        navbench("render", *ROOMS, algos, "--out", "edges.svg")
        text = (tmp_path / "edges.svg").read_text()
        return text.count(">navmesh<"), text.count(">mesh edge<")

    # One is the panel's title.
    assert entries("navmesh,astar") == (2, 0)
    assert entries("navmesh,polyanya") == (1, 1)
