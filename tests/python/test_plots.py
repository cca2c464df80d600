"""Plots show the data that they were given, and draw without a warning."""

import io

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from worlds import grid_of, open_grid, voxels_of

import navbench as nb
from navbench.plot import _style

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def draw_and_close():
    yield
    figures = [plt.figure(number) for number in plt.get_fignums()]
    plt.close("all")
    for figure in figures:
        figure.draw_without_rendering()


@pytest.fixture(scope="module")
def results():
    maps = [nb.generate("rooms", 48), nb.generate("maze", 48)]
    maps[0].name = r"_$\nonsense$"
    return nb.compare(maps, ["astar", "boost-astar"], random=6, repeat=1, warmup=False)


def line(ax, label):
    (found,) = (line for line in ax.lines if line.get_label().startswith(label))
    return found


def painted(ax):
    return ax.images[-1].get_array()


def test_a_search_shows_walls_expansions_frontier_and_path():
    world = grid_of("...../@@@@.")
    result = world.search((1, 0), (3, 0))
    _, given = plt.subplots()
    assert nb.plot.search(world, result, ax=given) is given
    assert (given.images[0].get_array()[..., 0] == 255).tolist() == world.free.tolist()
    frontier = _style.rgba_bytes(_style.FRONTIER).tolist()
    first, last = _style.ORDER([0.0, 1.0], bytes=True).tolist()
    assert painted(given)[0].tolist() == [frontier, first, last, frontier, [0] * 4]
    assert line(given, "path").get_xydata().tolist() == [[1, 0], [3, 0]]
    assert (given.get_xlabel(), given.yaxis_inverted()) == ("x (cells)", True)


def test_parent_links_appear_on_zooming_in():
    world = open_grid(200, 200)
    ax = nb.plot.search(world, world.search((0, 0), (30, 30), "dijkstra"), whole_map=True)
    ax.figure.draw_without_rendering()
    assert len(ax.collections[0].get_segments()) == 0
    ax.set(xlim=(0, 10), ylim=(10, 0))
    ax.figure.draw_without_rendering()
    assert 100 < len(ax.collections[0].get_segments()) < 200


@pytest.mark.parametrize("goal", [(0, 0), (1, 0), (2, 0), (9, 9)])
def test_a_search_with_little_or_nothing_to_show_is_drawn(goal):
    world = grid_of(".@.")
    result = world.search((0, 0), goal)
    assert ("cost 0" if goal == (0, 0) else result.status) in nb.plot.search(
        world, result
    ).get_title()
    assert "data:image/png" in nb.plot.animate(world, result)._repr_html_()


def test_several_searches_side_by_side_or_on_one_map():
    world = open_grid(9, 5)
    found = [world.search((0, 0), (8, 3), algo) for algo in ("astar", "bfs")]
    assert [ax.get_title().split()[0] for ax in nb.plot.searches(world, found)] == ["astar", "bfs"]
    ax = nb.plot.paths(world, found, labels=["a", "b"])
    assert line(ax, "b:").get_xydata().tolist() == found[1].path.tolist()
    with pytest.raises(nb.InputError, match="2 Axes"):
        nb.plot.searches(world, found, ax=[ax])
    with pytest.raises(nb.InputError, match="is from"):
        nb.plot.search(open_grid(9, 6), found[0])


def test_islands_have_their_own_colours():
    ax = nb.plot.islands(grid_of("..@."))
    left, also_left, wall, right = painted(ax)[0].tolist()
    assert left == also_left != right
    assert wall[3] == 0
    assert "1 island" in nb.plot.islands(grid_of(".@/@."), cut_corners=True).get_title()


@pytest.mark.parametrize(
    ("view", "dark", "label"),
    [
        ({"slice": 1}, [[2, 3]], "y"),
        ({"slice": "z=0"}, [], "y"),
        ({"slice": "y=2"}, [[1, 3]], "z"),
        ({"project": "x"}, [[1, 2]], "z"),
    ],
)
def test_slices_and_projections_put_a_voxel_in_its_place(view, dark, label):
    ax = nb.plot.world(voxels_of((5, 4, 3), (3, 2, 1)), **view)
    assert np.argwhere(painted(ax)[..., 0] < 255).tolist() == dark
    assert ax.get_ylabel() == f"{label} (voxels)"


@pytest.mark.parametrize("view", [{"slice": 3}, {"slice": "w=1"}, {"project": "xy"}])
def test_a_bad_view_is_refused(view):
    with pytest.raises(nb.InputError, match=r"layer|project"):
        nb.plot.world(voxels_of((5, 4, 3)), **view)


@pytest.mark.parametrize("algo", ["astar", "octree"])
def test_voxels_in_3d_as_slices_and_as_leaves(algo):
    world = voxels_of((4, 4, 4), (2, 0, 0))
    result = world.search((0, 0, 0), (3, 0, 3), algo)
    scene = nb.plot.search(world, result)
    assert np.array(line(scene, "path").get_data_3d()).T.tolist() == result.path.tolist()
    assert len(scene.collections[0].get_facecolor()) == 6
    assert [ax.get_title() for ax in nb.plot.slices(world, result)] == [
        f"z = {z}" for z in range(4)
    ]
    assert len(nb.plot.octree(world, result, slice=0).collections[0].get_paths()) == 6


def test_an_animation_grows_and_ends_with_the_path(tmp_path):
    world = open_grid(12, 12)
    _, ax = plt.subplots()
    animation = nb.plot.animate(world, world.search((0, 0), (11, 6), "bfs"), ax=ax, frames=4)
    seen = []

    def look(*_):
        seen.append((np.count_nonzero(painted(ax)[..., 3]), line(ax, "path").get_visible()))

    animation.save(tmp_path / "a.gif", writer="pillow", progress_callback=look)
    assert seen == sorted(set(seen))
    assert [has_path for _, has_path in seen] == [False, False, False, True]
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames == 4


def test_worlds_and_results_show_as_pictures_without_opening_a_figure():
    for world in (open_grid(3, 3), voxels_of((3, 3, 3))):
        result = world.search((0,) * world.dimensions, (2,) * world.dimensions)
        for thing in (world, result):
            assert Image.open(io.BytesIO(thing._repr_png_())).width > 300
    assert plt.get_fignums() == []


def test_charts_by_length_show_each_query(results):
    ours = results[(results["algo"] == "astar") & (results["expanded"] > 0)]
    dots = nb.plot.expansions_by_length(results).collections[0].get_offsets()
    np.testing.assert_allclose(dots, ours[["cost", "expanded"]].astype(float))
    ax = nb.plot.time_by_length(results)
    assert (len(ax.collections), ax.get_ylabel()) == (2, "search time (µs)")


def test_a_cactus_counts_only_right_answers(results):
    results = results.copy()
    results.loc[0, "fault"] = "wrong"
    ours, theirs = nb.plot.cactus(results).lines
    assert (len(ours.get_xdata()), len(theirs.get_xdata())) == (11, 12)
    assert list(ours.get_ydata()) == sorted(ours.get_ydata())


def test_speed_up_and_versus_pair_the_right_rows(results):
    factor = np.where(results["algo"] == "astar", 1, np.where(results["map"] == "maze", 5, 3))
    timed = results.assign(time_ns=1000 * (1 + results["id"]) * factor)
    assert nb.plot.speed_up(timed).collections[0].get_offsets().tolist() == [[3, 0], [5, 1]]
    shuffled = timed.sample(frac=1, random_state=1)
    x, y = nb.plot.versus(shuffled, "boost-astar", "astar").collections[0].get_offsets().T
    assert sorted(x / y) == [3] * 6 + [5] * 6
    with pytest.raises(nb.InputError, match="baseline"):
        nb.plot.speed_up(timed[timed["algo"] == "astar"])


def test_the_wrong_kind_of_argument_is_named():
    world = open_grid(2, 2)
    with pytest.raises(TypeError, match="must be a world"):
        nb.plot.search(world.search((0, 0), (1, 1)), world)
    for chart in (nb.plot.cactus, nb.plot.time_by_length, nb.plot.speed_up):
        with pytest.raises(TypeError, match="from `compare`"):
            chart(world.search_many([[0, 0, 1, 1]]))
    assert plt.get_fignums() == []


def test_a_wrong_algorithm_is_marked_in_every_chart(results):
    results = results.assign(disturbed=False)
    results.loc[0, "fault"] = "wrong"
    for chart in (nb.plot.time_by_length, nb.plot.cactus, nb.plot.speed_up):
        assert chart(results).get_legend().get_texts()[0].get_text() == "astar (1 wrong)"
    (note,) = nb.plot.speed_up(results).texts
    assert (note.get_text(), note.xy) == ("no ratio for astar", (0, 0))
    assert nb.plot.speed_up(results, "astar").get_xlabel().endswith("astar (1 wrong)")
    assert (
        nb.plot.versus(results, "astar", "boost-astar").get_xlabel().startswith("astar (1 wrong)")
    )


def test_an_algorithm_keeps_its_colour_between_charts(results):
    dots = nb.plot.time_by_length(results).collections[1]
    (again,) = nb.plot.speed_up(results, "astar").collections
    assert again.get_facecolor()[0, :3].tolist() == dots.get_facecolor()[0, :3].tolist()
