"""A level with all its floors: `info`, `render`, the package's class and its plots."""

import csv
import io
import json
import pickle
from dataclasses import asdict
from xml.etree import ElementTree

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from suites import read, repeat_commands

import navbench as nb
from navbench.plot._style import NAVMESH

pytestmark = pytest.mark.filterwarnings("ignore:.*floor")

FLAGS = ["--walk", "--floors", "all", "--cell-size", 0.5]
GROUND, TOP = (2, 10, 6), (2, 18, 6)
UP = ["--world-units", "--from", "2,10,6", "--to", "2,18,6"]
DOWN = ["--world-units", "--from", "2,18,6", "--to", "2,10,6"]
TITLES = ["floor 0, height 10", "floor 1, height 14", "floor 2, height 18"]
PATH, FIRST_EXPANDED, LARGEST_ISLAND = (0xD5, 0x5E, 0x00), (0xF5, 0xF0, 0xA8), (0x77, 0xAA, 0xDD)

# Each is x0, x1, z0, z1, and the heights at x0 and at x1.
HOUSE = [
    (0, 20, 0, 12, 10, 10),
    (4, 16, 0, 3, 10, 14),
    (16, 20, 0, 3, 14, 14),
    (0, 20, 3, 12, 14, 14),
    (4, 16, 9, 12, 14, 18),
    (16, 20, 9, 12, 18, 18),
    (0, 20, 0, 9, 18, 18),
    # A platform that nothing leads to.
    (24, 26, 0, 2, 18, 18),
]


@pytest.fixture
def house(tmp_path):
    lines = []
    for x0, x1, z0, z1, low, high in HOUSE:
        corners = [(x0, low, z0), (x0, low, z1), (x1, high, z1), (x1, high, z0)]
        lines += [f"v {x} {y} {z}" for x, y, z in corners] + ["f -4 -3 -2 -1"]
    (tmp_path / "house.obj").write_text("\n".join(lines) + "\n")
    try:
        world = nb.load(tmp_path / "house.obj", walk=True, floors="all", cell_size=0.5)
    except nb.InputError as error:
        if "this build lacks" not in str(error):
            raise
        pytest.skip("built without a reader of meshes")
    yield world
    plt.close("all")


@pytest.fixture
def steps(tmp_path):
    """Voxels: a corridor that climbs by 3 and then by 2, under a gallery at 12."""
    solid = [(x, z) for x, top in enumerate([0, 0, 0, 3, 3, 3, 5, 5]) for z in range(top + 1)]
    rows = [f"{x} 0 {z}" for x, z in [*solid, (0, 11), (1, 11)]]
    (tmp_path / "steps.3dmap").write_text("\n".join(["voxel 8 1 16", *rows]) + "\n")
    return tmp_path / "steps.3dmap"


def climb(house, algo="astar", **rules):
    try:
        return house.search(house.level.cell(GROUND), house.level.cell(TOP), algo, **rules)
    except nb.InputError as error:
        if "this build lacks" not in str(error):
            raise
        pytest.skip("built without Recast")


def info(navbench, form, *flags):
    return navbench("info", "house.obj", *FLAGS, "--format", form, *flags).stdout


def render(navbench, out, *flags, code=0):
    return navbench("render", "--map", "house.obj", *FLAGS, "--out", out, *flags, code=code)


def texts_of(file):
    return [node.text for node in ElementTree.parse(file).iterfind("{*}text")]


def panels_of(file):
    """The left, top, right and bottom of each map in an SVG."""
    frames = [
        np.array([spot.split(",") for spot in line.get("points").split()], float)
        for line in ElementTree.parse(file).iterfind("{*}polyline[@stroke='#454a54']")
        if line.get("stroke-width") == "1.00"
    ]
    return [(*frame.min(axis=0), *frame.max(axis=0)) for frame in frames]


def counts_by_panel(navbench, tmp_path, colours, *flags):
    """For each colour, its pixels in each panel."""
    for out in ("a.svg", "a.png"):
        render(navbench, out, *flags)
    with Image.open(tmp_path / "a.png") as image:
        crops = [np.asarray(image.crop(box)) for box in panels_of(tmp_path / "a.svg")]
    return [[int((crop == each).all(axis=-1).sum()) for crop in crops] for each in colours]


def test_info_lists_the_floors_in_every_format(navbench, house):
    facts = json.loads(info(navbench, "json"))
    floors = facts["floors"]
    assert [floor["height"] for floor in floors] == [10, 14, 18]
    assert [floor["leads_to"] for floor in floors] == [[1], [0, 2], [1]]
    assert floors[2]["islands"] == 2
    assert (facts["map_hash"], facts["islands"]) == (house.hash, house.islands().max() + 1)
    assert [floor["cells"] for floor in floors] == house.plans().sum(axis=(1, 2)).tolist()
    assert sum(floor["area"] for floor in floors) == facts["free_cells"] / 4
    assert json.loads(json.dumps([asdict(floor) for floor in house.floors])) == floors

    rows = list(csv.DictReader(io.StringIO(info(navbench, "csv"))))
    assert [(row["floor"], float(row["floor_height"])) for row in rows] == [
        ("0", 10),
        ("1", 14),
        ("2", 18),
    ]
    for form in ("table", "markdown", "latex"):
        text = info(navbench, form)
        assert all(f"{floor['cells']:,}" in text for floor in floors)


def test_info_counts_where_the_body_fits(navbench, house):
    floors = json.loads(info(navbench, "json", "--radius", 2))["floors"]
    cells = [floor["cells"] for floor in floors]
    assert cells == house.plans(radius=2).sum(axis=(1, 2)).tolist()
    assert all(0 < some < floor.cells for some, floor in zip(cells, house.floors, strict=True))
    assert json.loads(info(navbench, "json", "--radius", 99))["islands"] == 0


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("info --footprint 2x2", "--footprint"),
        ("info --costs S=2", "--costs"),
        ("render --out a.png --slice z=1", "--slice"),
        ("render --out a.png --project x", "--project"),
        ("render --out a.png --waypoint 1,1", "--waypoint"),
        ("run --algo astar --sample 1 --trace a.trace.json", "--trace"),
    ],
)
def test_a_flag_for_grids_or_voxels_is_refused_by_name(navbench, house, line, named):
    assert named in navbench(*line.split(), "--map", "house.obj", *FLAGS, code=2).stderr


def test_each_search_has_a_row_of_titled_floors(navbench, house, tmp_path):
    render(navbench, "up.svg", "--algo", "astar,dijkstra", *UP)
    texts = texts_of(tmp_path / "up.svg")
    headings = [f"{algo}: {climb(house, algo)._outcome()}" for algo in ("astar", "dijkstra")]
    headings = [heading.replace(", ", " in cells, ") for heading in headings]
    assert texts[:8] == [headings[0], *TITLES, headings[1], *TITLES]
    assert len({top for _, top, _, _ in panels_of(tmp_path / "up.svg")}) == 2
    render(navbench, "down.svg", *DOWN)
    for name, way in (("up.svg", "goes up"), ("down.svg", "goes down")):
        assert [text for text in texts_of(tmp_path / name) if "goes" in text] == [way]


def test_a_search_is_drawn_on_the_floors_where_it_went(navbench, house, tmp_path):
    colours = [PATH, FIRST_EXPANDED]
    path, first = counts_by_panel(navbench, tmp_path, colours, *DOWN)
    assert min(path) > 100
    assert first[:2] == [0, 0] != first[1:]
    across = ["--world-units", "--from", "2,14,5", "--to", "18,14,5"]
    path, _ = counts_by_panel(navbench, tmp_path, colours, *across)
    assert path[0] == path[2] == 0 < path[1]


def test_the_endpoints_are_on_their_own_floors(navbench, house, tmp_path):
    render(navbench, "a.svg", *UP)
    rings = [
        float(disc.get("cx"))
        for disc in ElementTree.parse(tmp_path / "a.svg").iterfind("{*}circle[@fill='#000000']")
        if float(disc.get("r")) >= 8
    ]
    first, _, last = panels_of(tmp_path / "a.svg")
    # The legend has the other two.
    assert len(rings) == 4
    assert rings[0] - first[0] == pytest.approx(rings[1] - last[0])


def test_an_island_has_one_colour_on_all_floors(navbench, house, tmp_path):
    (pixels,) = counts_by_panel(navbench, tmp_path, [LARGEST_ISLAND], "--islands")
    ids = house.islands()
    cells = (ids == np.bincount(ids[ids >= 0]).argmax()).sum(axis=(1, 2))
    np.testing.assert_allclose(np.divide(pixels, sum(pixels)), cells / cells.sum(), rtol=0.02)
    assert nb.plot.islands(house).get_title() == f"house.obj\n{ids.max() + 1} islands"


def test_a_navmesh_is_drawn_on_every_floor(navbench, house, tmp_path):
    result = climb(house, "navmesh:source=mesh")
    render(navbench, "a.svg", "--algo", result.algo, *UP)
    edges = ElementTree.parse(tmp_path / "a.svg").iterfind(f"{{*}}polyline[@stroke='{NAVMESH}']")
    xs = np.array([line.get("points").split(",")[0] for line in edges], float)
    for left, _, right, _ in panels_of(tmp_path / "a.svg"):
        assert ((left < xs) & (xs < right)).any()
    ax = nb.plot.navmesh(house, [result])
    (outlines,) = [each for each in ax.collections if each.get_label() == "navmesh"]
    assert set(floors_at(ax, np.concatenate(outlines.get_segments()))) == {0, 1, 2}
    assert floors_at(ax, points_of(ax, "goes up")) == [0, 1]


def floors_at(ax, points):
    lefts = [title.xy[0] for title in ax.texts]
    return (np.searchsorted(lefts, np.asarray(points)[:, 0], "right") - 1).tolist()


def points_of(ax, label):
    (line,) = [line for line in ax.lines if line.get_label() == label]
    return line.get_xydata()


def legend_of(ax):
    return [text.get_text() for text in ax.get_legend().get_texts()]


def test_plots_show_the_floors_side_by_side(house):
    result = climb(house)
    for ax in (nb.plot.search(house, result), *nb.plot.searches(house, [result, result])):
        assert [title.get_text() for title in ax.texts] == TITLES
        marks = {"start": [0], "goes up": [0, 1], "arrives": [1, 2], "goal": [2]}
        assert {label: floors_at(ax, points_of(ax, label)) for label in marks} == marks
        drawn = np.nansum(np.linalg.norm(np.diff(points_of(ax, "path"), axis=0), axis=1))
        assert drawn == pytest.approx(result.cost)
        steps = ax.images[-1].get_array()[..., 3] > 0
        assert steps.sum() == len(np.unique(result.trace.node, axis=0))
    assert "too narrow" in legend_of(nb.plot.world(house, radius=2))
    lost = house.search(result.start, house.level.cell((25, 18, 1)))
    assert "astar: no_path" in legend_of(nb.plot.paths(house, [result, lost]))
    assert "<img" in nb.plot.animate(house, result, frames=2)._repr_html_()
    assert house._repr_png_().startswith(b"\x89PNG")
    assert result._repr_png_() != house._repr_png_()


def test_a_path_climbs_in_the_levels_coordinates(navbench, house, tmp_path):
    assert isinstance(house, nb.Floors)
    assert repr(house) == "<Floors 'house.obj', 3 floors of 55x27>"
    result = climb(house)
    points = house.level.points(result.path)
    np.testing.assert_allclose(points[[0, -1]], [GROUND, TOP], atol=1e-4)
    assert result.length == pytest.approx(result.cost)
    house.level.save_obj(tmp_path / "package.obj", [result])
    navbench("run", "--map", "house.obj", *FLAGS, "--algo", "astar", *UP, "--out", "command.obj")
    ours, theirs = (
        [line for line in (tmp_path / name).read_text().splitlines() if line.startswith("v ")]
        for name in ("package.obj", "command.obj")
    )
    assert ours == theirs
    with pytest.raises(nb.InputError, match="3 coordinates"):
        house.level.cell((2, 6))


def test_a_grid_refuses_a_point_of_another_floor(house, tmp_path):
    grid = nb.load(tmp_path / "house.obj", walk=True, cell_size=0.5, heights=(9, 11))
    assert grid.level.cell(GROUND) == grid.level.cell((2, 6)) == house.level.cell(GROUND)[:2]
    with pytest.raises(nb.InputError, match=r"floors.*all"):
        grid.level.cell(TOP)


def test_cells_follow_a_path_whose_height_jumps(steps, tmp_path):
    world = nb.load(steps, walk=True, floors="all", max_step=3)
    walk = [[x, 0, z] for x, z in enumerate([1, 1, 1, 4, 4, 4, 6, 6])]
    assert world.level.cell(walk[3]) == tuple(walk[3])
    for cells in (walk, walk[::-1], walk[:1]):
        result = world.search(cells[0], cells[-1])
        assert result.cells.tolist() == cells
        assert result.length == result.cost == len(cells) - 1
    ends = [walk[0], walk[-1]]
    frame = nb.compare(world, "astar", queries=[ends], paths=True, out=tmp_path / "a.json")
    for rows in (
        frame,
        nb.read_results(tmp_path / "a.json"),
        world.search_many([ends], paths=True),
    ):
        assert rows["goal"][0] == tuple(walk[-1])
        assert rows["path"][0].tolist() == world.search(*ends).path.tolist()


def test_a_pickled_mesh_keeps_its_floors(house):
    copy = pickle.loads(pickle.dumps(house))
    assert (copy.hash, copy.floors, copy.level.origin) == (
        house.hash,
        house.floors,
        house.level.origin,
    )
    for algo in ("astar", "navmesh:source=mesh"):
        again = pickle.loads(pickle.dumps(climb(house, algo)))
        assert climb(copy, algo).cost == again.cost == pytest.approx(again.length)


@pytest.mark.parametrize("floors", ["one", "all"])
def test_pickled_voxels_keep_their_floors(steps, floors):
    world = nb.load(steps, walk=True, floors=floors, max_step=3)
    copy = pickle.loads(pickle.dumps(world))
    assert (type(copy), copy.hash) == (type(world), world.hash)
    points = [
        each.level.points(each.search(*map(each.level.cell, [(4, 0, 4), (7, 0, 6)])).path)
        for each in (world, copy)
    ]
    np.testing.assert_array_equal(*points)
    assert points[1][-1, 2] - points[1][0, 2] == 2


@pytest.mark.parametrize(
    "use",
    [
        lambda world: world.free,
        lambda world: world.block((1, 1, 1)),
        lambda world: world.search((5, 5, 1), (6, 6, 1), "jps"),
        lambda world: world.search((5, 5, 1), (6, 6, 1), cost_array=[[1]]),
        lambda world: nb.PathTasks(world),
        lambda world: nb.Towers(world, [(1, 1), (2, 2)]),
        lambda world: nb.replay(world, "astar"),
        lambda world: nb.plot.world(world, slice=1),
        lambda world: nb.plot.slices(world),
        lambda world: nb.plot.octree(world),
        lambda world: nb.plot.polygon_mesh(world),
    ],
)
def test_what_needs_a_grid_says_so(house, use):
    with pytest.raises(nb.InputError, match="floors"):
        use(house)


def test_a_reports_commands_load_all_floors_again(navbench, house, tmp_path):
    table = 'level = {walk = true, floors = "all", cell_size = 0.5}'
    suite = tmp_path / "suite.toml"
    suite.write_text(f'maps = "house.obj"\nalgos = "astar"\nsample = 3\n{table}')
    navbench("suite", suite, "--out", "suite.json")
    assert set(nb.run_suite(suite)["map_hash"]) == {house.hash}
    frame = nb.compare(house, "astar", sample=3, repeat=1, out=tmp_path / "package.json")
    assert nb.summarize(frame)["found"].tolist() == [3]
    for name in ("suite.json", "package.json"):
        line = repeat_commands(navbench, tmp_path, name)[0]
        (again,) = json.loads(navbench(*line, "--format", "json").stdout)["runs"]
        assert again["map_hash"] == read(tmp_path / name)["runs"][0]["map_hash"] == house.hash
