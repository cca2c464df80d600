"""Python functions as algorithms."""

import heapq
import itertools
import math

import numpy as np
import pytest

import navbench as nb

WORLD = nb.Grid(np.array([[1, 1, 0, 1], [1, 1, 1, 1]], bool))
QUERIES = [(0, 0, 3, 0), (3, 1, 0, 0), (0, 0, 0, 0)]


def dijkstra(free, start, goal, cuts_corners=False):
    def is_free(x, y):
        return 0 <= x < free.shape[1] and 0 <= y < free.shape[0] and free[y, x]

    heap, closed = [(0.0, [start])], set()
    while heap:
        g, path = heapq.heappop(heap)
        x, y = path[-1]
        if (x, y) == goal:
            return nb.Answer(path, expanded=len(closed))
        if (x, y) not in closed:
            closed.add((x, y))
            for u, v in itertools.product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                if is_free(u, v) and (cuts_corners or (is_free(u, y) and is_free(x, v))):
                    heapq.heappush(heap, (g + math.hypot(u - x, v - y), [*path, (u, v)]))
    return None


@pytest.fixture(autouse=True)
def _forget():
    yield
    if "mine" in nb.algorithms().index:
        nb.unregister("mine")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_function_is_compared_like_any_other(threads):
    nb.register("mine", dijkstra)
    frame = nb.compare(WORLD, ["mine", "astar"], queries=QUERIES, threads=threads)
    mine, astar = (frame[frame.algo == name] for name in ("mine", "astar"))
    assert mine.cost.tolist() == pytest.approx(astar.cost.tolist())
    assert frame.fault.isna().all()
    assert mine.expanded.iloc[0] > 0
    assert mine.generated.isna().all()
    assert nb.check("mine", maps=3) is None


def test_a_wrong_function_is_caught_and_its_counterexample_repeats():
    nb.register("mine", lambda *asked: dijkstra(*asked, cuts_corners=True))
    found = nb.check("mine")
    assert found.world.size == (2, 2)
    assert "corner" in repr(found)
    with pytest.warns(UserWarning, match="corner"):
        nb.compare(found.world, "mine", queries=found.queries, **found.rules)


@pytest.mark.parametrize(
    ("search", "message"),
    [
        (lambda *_: 1 / 0, "ZeroDivisionError: division by zero ("),
        (lambda *_: [(0, 0, 0)], "a path is a list of points (x, y)"),
        (lambda *_: [(0, math.nan)], "a path is a list of points (x, y)"),
        (lambda free, *_: free.fill(True), "read-only"),
    ],
)
def test_a_failure_is_an_error_and_never_no_path(search, message):
    nb.register("mine", search)
    result = WORLD.search((0, 0), (3, 0), "mine")
    assert result.status == "error"
    assert message in result.message


def test_ctrl_c_is_not_swallowed():
    def interrupted(*_):
        raise KeyboardInterrupt

    nb.register("mine", interrupted)
    with pytest.raises(KeyboardInterrupt):
        WORLD.search((0, 0), (3, 0), "mine")


def test_registering_again_replaces_what_a_world_has_prepared():
    nb.register("mine", lambda *_: None)
    assert WORLD.search((0, 0), (1, 0), "mine").status == "no_path"
    nb.register("mine", dijkstra)
    assert WORLD.search((0, 0), (1, 0), "mine").cost == 1
    nb.unregister("mine")
    with pytest.raises(nb.InputError, match="unknown algorithm"):
        WORLD.search((0, 0), (1, 0), "mine")


def test_preparation_runs_once_and_voxels_may_be_crossed_at_any_angle():
    shapes = []
    nb.register(
        "mine",
        lambda _, start, goal: [start, goal],
        prepare=lambda free: shapes.append(free.shape),
        guarantee="valid",
        moves=26,
        any_angle=True,
    )
    frame = nb.compare(nb.Voxels(np.ones((2, 3, 4), bool)), "mine", queries=[(0, 0, 0, 3, 2, 1)])
    assert frame.cost.tolist() == pytest.approx([math.sqrt(14)])
    assert shapes == [(2, 3, 4)]


def test_an_any_angle_path_may_beat_the_published_length(tmp_path):
    scenario = tmp_path / "a.scen"
    scenario.write_text("version 1\n0 a.map 3 2 0 0 2 1 2.41421356\n")
    nb.register("mine", lambda _, start, goal: [start, goal], any_angle=True)
    assert nb.compare(nb.Grid(np.ones((2, 3), bool)), "mine", scen=scenario).fault.isna().all()


def test_other_rules_and_taken_names_are_refused():
    nb.register("mine", dijkstra)
    with pytest.raises(nb.InputError, match="registered for moves=8"):
        WORLD.search((0, 0), (1, 0), "mine", moves=4)
    for name in ("astar", "a:b", "all"):
        with pytest.raises(nb.InputError):
            nb.register(name, dijkstra)
    with pytest.raises(nb.InputError):
        nb.unregister("astar")


def test_a_function_has_no_figure_for_memory():
    nb.register("mine", dijkstra)
    table = nb.summarize(nb.compare(WORLD, ["mine", "astar"], queries=QUERIES))
    assert table["memory_mb"].isna().tolist() == [True, False]


@pytest.mark.filterwarnings("error")
def test_a_function_has_no_steps_and_says_so():
    nb.register("mine", dijkstra)
    result = WORLD.search((0, 0), (3, 0), "mine")
    assert result._repr_png_()
    with pytest.warns(UserWarning, match="mine does not record its steps"):
        assert len(result.trace) == 0


def test_free_segments_cannot_cut_corners():
    with pytest.raises(nb.InputError, match="any_angle cannot go with cut_corners"):
        nb.register("mine", dijkstra, any_angle=True, cut_corners=True)


@pytest.mark.parametrize("while_preparing", [False, True])
def test_an_exit_is_an_error_with_its_reason(while_preparing):
    def leave(*_):
        raise SystemExit("no more")

    nb.register("mine", leave, prepare=leave if while_preparing else None)
    with pytest.warns(UserWarning, match="SystemExit: no more"):
        assert set(nb.compare(WORLD, "mine", queries=QUERIES)["status"]) == {"error"}


def test_a_counter_that_no_frame_can_hold_is_an_input_error():
    nb.register("mine", lambda _, start, goal: nb.Answer([start, goal], expanded=2**63))
    for ask in (
        lambda: nb.compare(WORLD, "mine", queries=[(0, 0, 1, 0)]),
        lambda: WORLD.search_many([(0, 0, 1, 0)], algo="mine"),
    ):
        with pytest.raises(nb.InputError, match="9223372036854775808"):
            ask()
