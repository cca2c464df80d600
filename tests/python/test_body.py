"""Radius, footprint and the walls of a cost array, from Python and from the command."""

import json

import matplotlib.pyplot as plt
import numpy as np
import pytest

import navbench as nb

ROWS = ["....@@@@....", "............", "............", "....@@@@...."]
FREE = np.array([[letter == "." for letter in row] for row in ROWS])
ENDS = (1, 1), (10, 1)


@pytest.fixture
def wide2(tmp_path):
    (tmp_path / "wide2.map").write_text("\n".join(["type octile\nheight 4\nwidth 12\nmap", *ROWS]))
    return "wide2.map"


@pytest.mark.parametrize("footprint", ["2x2", (2, 2), [2, 2], np.array([2, 2]), (2, 2, 1)])
def test_a_unit_of_two_by_two_passes_a_gap_of_two_only(footprint):
    grid = nb.Grid(FREE)
    assert grid.search(*ENDS, footprint=footprint).cost == 9
    narrow = FREE.copy()
    narrow[2, 6] = False
    assert nb.Grid(narrow).search(*ENDS, footprint=footprint).status == "no_path"


@pytest.mark.parametrize(
    ("footprint", "error", "cause"),
    [
        (2, TypeError, "footprint takes"),
        ((2, 1.5), TypeError, "whole number"),
        ((2, 0), nb.InputError, "from 1 up"),
        ((2,), nb.InputError, "WxH"),
        ("2,2", nb.InputError, "WxH"),
        ((2, 2, 2), nb.InputError, "2D map"),
    ],
)
def test_a_bad_footprint_is_refused_with_its_cause(footprint, error, cause):
    with pytest.raises(error, match=cause):
        nb.Grid(FREE).search(*ENDS, footprint=footprint)


@pytest.mark.parametrize("odd", [0, -1, np.nan, np.inf])
def test_values_on_blocked_cells_do_not_matter(odd):
    grid = nb.Grid(FREE)
    for algo in ("astar", "boost-astar", "theta"):
        assert grid.search(*ENDS, algo=algo, cost_array=np.where(FREE, 2, odd)).cost == 18


def test_infinity_blocks_a_free_cell_and_nothing_else_may_be_there():
    grid = nb.Grid(FREE)
    factors = np.ones(FREE.shape)
    factors[1, 6] = np.inf
    assert grid.search(*ENDS, cost_array=factors).cost == pytest.approx(7 + 2 * 2**0.5)
    assert grid.search(*ENDS, cost_array=factors, footprint="1x2").status == "no_path"
    assert grid.search((1, 1), (6, 1), cost_array=factors).status == "goal_blocked"
    factors[1, 6] = 0
    with pytest.raises(nb.InputError, match=r"on the free cell 6,1, .* not 0"):
        grid.search(*ENDS, cost_array=factors)


@pytest.mark.filterwarnings("error")
def test_a_picture_shows_a_cost_arrays_walls_as_walls():
    def pixels(free, factors):
        figure, ax = plt.subplots()
        grid = nb.Grid(free)
        nb.plot.search(grid, grid.search(*ENDS, cost_array=factors), ax=ax)
        images = [np.asarray(image.get_array()) for image in ax.images]
        plt.close(figure)
        return images

    expected = pixels(FREE, np.where(FREE, 2, 1))
    np.testing.assert_equal(pixels(FREE, np.where(FREE, 2, 0)), expected)
    np.testing.assert_equal(pixels(np.ones_like(FREE), np.where(FREE, 2, np.inf)), expected)


def test_the_command_takes_a_footprint_and_results_keep_it(navbench, wide2, tmp_path):
    query = "--from", "1,1", "--to", "10,1"
    navbench("compare", "--map", wide2, *query, "--footprint", "2x2", "--out", "out.json")
    runs = json.loads((tmp_path / "out.json").read_text())["runs"]
    assert {"astar", "jps", "jps+", "subgoal-ch", "theta"} <= {run["algo"] for run in runs}
    for run in runs:
        assert run["rules"]["footprint"] == "2x2"
        assert run["queries"][0]["cost"] == 9
    assert "footprint 2x2" in navbench("report", "out.json", "--format", "markdown").stdout
    info = json.loads(navbench("info", wide2, "--footprint", "2x3", "--format", "json").stdout)
    assert (info["free_cells"], info["islands"]) == (12, 2)


def test_a_suite_sweeps_footprints_on_queries_where_each_fits(navbench, tmp_path):
    (tmp_path / "suite.toml").write_text(
        'maps = ["caves.map"]\nalgos = ["astar", "jps"]\nfootprint = ["2x2", "3x1"]\n'
        "random = 15\nrepeat = 1\n"
    )
    runs = json.loads(navbench("suite", "suite.toml", "--format", "json").stdout)["runs"]
    assert sorted(run["rules"]["footprint"] for run in runs) == ["2x2", "2x2", "3x1", "3x1"]
    assert {query["status"] for run in runs for query in run["queries"]} <= {"found", "no_path"}


def test_a_world_draws_its_queries_where_the_body_fits():
    world = nb.load("rooms.map")
    queries = world.queries(random=100, seed=1, footprint=(2, 2))
    assert set(world.search_many(queries, footprint=(2, 2))["status"]) == {"found"}


def test_a_footprint_takes_one_cell_size(navbench):
    sizes = ["--cell-size", "0.5,1", "--footprint", "2x2"]
    done = navbench("compare", "--map", "level.obj", "--walk", *sizes, code=2)
    assert "use --radius with --world-units" in done.stderr
