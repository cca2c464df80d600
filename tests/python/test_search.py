"""Single searches, their traces, and batches."""

import json
import math
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from worlds import grid_of, open_grid, voxels_of

import navbench as nb


@pytest.mark.parametrize(
    ("picture", "goal", "rules", "status", "cost"),
    [
        (".@/..", (1, 1), {}, "found", 2),
        (".@/@.", (1, 1), {}, "no_path", None),
        (".@/@.", (1, 1), {"cut_corners": True}, "found", math.sqrt(2)),
        (".../...", (2, 1), {"moves": 4}, "found", 3),
        ("..", (0, 0), {}, "found", 0),
        ("@..", (2, 0), {}, "start_blocked", None),
        ("@..", (2, 0), {"snap": 1}, "found", 1),
        ("..@./..@.", (4, 0), {}, "out_of_bounds", None),
        ("..", (-1, 0), {}, "out_of_bounds", None),
        ("..........", (9, 0), {"max_expanded": 3}, "limit", None),
        ("..........", (9, 0), {"timeout_ms": 0}, "timeout", None),
    ],
)
def test_rules_reach_the_search(picture, goal, rules, status, cost):
    world = grid_of(picture)
    world.search((0, 0), goal)
    result = world.search((0, 0), goal, **rules)
    assert (result.status, result.cost) == (status, pytest.approx(cost))
    assert result.path.shape[1] == 2
    assert (len(result.path) > 0) == (status == "found")
    assert result.trace.is_expansion.sum() == result.expanded


def test_points_are_x_first_and_arrays_are_x_last():
    world = voxels_of((4, 3, 2), (3, 0, 1))
    assert world.search((0, 0, 0), (3, 0, 1)).status == "goal_blocked"
    result = world.search(np.array([0, 0, 0], np.uint8), [3, 2, 1])
    assert result.path[[0, -1]].tolist() == [[0, 0, 0], [3, 2, 1]]
    assert world.free[tuple(result.cells.T[::-1])].all()


def test_cells_fills_in_the_stretches():
    result = grid_of("..../@@@./@@@.").search((0, 0), (3, 2))
    assert result.cells.tolist() == [[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [3, 2]]
    assert grid_of(".@.").search((0, 0), (2, 0)).cells.shape == (0, 2)
    assert grid_of(".").search((0, 0), (0, 0)).cells.tolist() == [[0, 0]]
    with pytest.raises(ValueError, match="free segments"):
        _ = voxels_of((8, 8, 8)).search((1, 1, 1), (5, 2, 1), "octree").cells


def test_a_snapped_result_says_where_it_searched():
    assert grid_of("@..").search((0, 0), (2, 0), snap=1).snapped.tolist() == [[1, 0], [2, 0]]


@pytest.mark.parametrize(
    ("start", "keywords", "error", "said"),
    [
        ((0, 0, 0), {}, nb.InputError, r"start must be \(x, y\)"),
        ((0.5, 0), {}, TypeError, "whole numbers"),
        (3, {}, TypeError, "whole numbers"),
        ((2**40, 0), {}, nb.InputError, "32 bits"),
        ((0, 0), {"algo": "astra"}, nb.InputError, "astar"),
        ((0, 0), {"algo": "astar:wieght=2"}, nb.InputError, "weight"),
        ((0, 0), {"algo": "octree"}, nb.InputError, "octree"),
        ((0, 0), {"algo": None}, TypeError, "algo"),
        ((0, 0), {"moves": 6}, nb.InputError, "4 or 8"),
        ((0, 0), {"max_expanded": -1}, nb.InputError, "from 0 up"),
        ((0, 0), {"snap": math.nan}, nb.InputError, "snap"),
        ((0, 0), {"cut_corners": "off"}, TypeError, "True or False"),
        ((0, 0), {"weight": 2}, TypeError, "unknown keyword 'weight'"),
    ],
)
def test_bad_arguments_are_named(start, keywords, error, said):
    with pytest.raises(error, match=said):
        grid_of("..").search(start, (1, 0), **keywords)


def test_the_algorithms_are_those_of_the_command(navbench):
    listed = json.loads(navbench("list", "--format", "json").stdout)["algorithms"]
    ours = nb.algorithms()
    assert list(ours.index) == [entry["name"] for entry in listed]
    assert list(ours["guarantee"]) == [entry["guarantee"] for entry in listed]
    assert ours.loc["astar", "options"]["open"]["choices"] == ["buckets", "heap", "list", "auto"]


@pytest.mark.parametrize("name", ["random.map", "building.3dmap"])
def test_every_algorithm_gives_the_counters_costs_and_paths_of_the_command(name, navbench):
    flags = ["--algo", "all", "--sample", 4, "--repeat", 1, "--no-warmup", "--paths"]
    runs = json.loads(navbench("compare", "--map", name, *flags, "--format", "json").stdout)["runs"]
    assert len(runs) >= 9
    world = nb.load(name)
    for run in runs:
        batch = world.search_many(world.queries(sample=4), run["algo"], threads=2, paths=True)
        for theirs, row in zip(run["queries"], batch.itertuples(), strict=True):
            single = world.search(theirs["start"], theirs["goal"], run["algo"])
            for ours in (single, row):
                assert ours.path.tolist() == theirs["path"]
                assert (ours.status, ours.cost) == (theirs["status"], theirs["cost"])
            assert (single.expanded, single.generated) == (theirs["expanded"], theirs["generated"])
        assert batch["expanded"].sum() == (run["summary"]["expanded"] or 0)


def test_a_trace_has_the_steps_in_order():
    trace = grid_of(".....").search((1, 0), (3, 0)).trace
    assert trace.expanded.tolist() == [[1, 0], [2, 0]]
    assert trace.frontier.tolist() == [[0, 0], [3, 0]]
    assert sorted(trace.links[..., 0].tolist()) == [[1, 0], [1, 2], [2, 3]]
    assert trace.g[trace.is_expansion].tolist() == [0, 1]
    assert trace.f[trace.is_expansion].tolist() == [2, 2]


def test_a_batch_takes_either_shape_and_any_strides():
    world = nb.generate("random", 32, density=0.4)
    queries = world.queries(random=40)
    plain = world.search_many(queries).drop(columns="time_ns")
    assert set(plain["status"]) == {"found", "no_path"}
    assert plain["cost"].isna().equals(plain["status"] == "no_path")
    strided = np.asfortranarray(queries.reshape(-1, 4)).astype(np.uint16)
    for other in (strided, queries.tolist()):
        assert world.search_many(other, threads=3).drop(columns="time_ns").equals(plain)
    assert len(world.search_many([])) == 0


@pytest.mark.parametrize(
    ("queries", "keywords", "error"),
    [
        (np.zeros((3, 3), int), {}, nb.InputError),
        (np.zeros((3, 4)), {}, TypeError),
        (np.full((1, 4), 2**32), {}, nb.InputError),
        (np.zeros((3, 4), int), {"threads": 0}, nb.InputError),
    ],
)
def test_a_bad_batch_is_refused(queries, keywords, error):
    with pytest.raises(error, match=r"quer|threads"):
        grid_of("..").search_many(queries, **keywords)


def test_threads_may_share_a_world():
    world = nb.load("rooms.map")
    queries = world.queries()
    with ThreadPoolExecutor(4) as pool:
        expanded = list(pool.map(lambda query: world.search(*query).expanded, queries))
    assert expanded == world.search_many(queries)["expanded"].tolist()


# Left alone, each of these would run until its timeout.
TIMEOUT = {"timeout_ms": 60_000}
SLOW = "dijkstra:open=list"
LONG_CALLS = {
    "search": lambda world: world.search((0, 0, 0), (199, 199, 199), SLOW, **TIMEOUT),
    "batch": lambda world: world.search_many([[0] * 3 + [199] * 3] * 4, SLOW, threads=2, **TIMEOUT),
    "compare": lambda world: nb.compare(world, SLOW, queries=[[0] * 3 + [199] * 3], **TIMEOUT),
}


@pytest.mark.parametrize("call", LONG_CALLS)
def test_ctrl_c_stops_a_long_call(call):
    world = voxels_of((200, 200, 200))
    world.search((0, 0, 0), (1, 0, 0), SLOW, **TIMEOUT)
    nb.compare(open_grid(2, 2), "astar")
    began = time.process_time()
    # The timer can fire only if the call has let go of the GIL.
    timer = threading.Timer(0.2, signal.raise_signal, [signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        timer.start()
        with pytest.raises(KeyboardInterrupt):
            LONG_CALLS[call](world)
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)
    assert time.process_time() - began < 15
    assert world.search((0, 0, 0), (2, 0, 0), SLOW, **TIMEOUT).cost == 2


def test_a_bar_shows_when_asked_for_and_not_in_a_log(capsys):
    world = nb.load("maze.map")
    world.search_many(world.queries())
    assert capsys.readouterr().err == ""
    world.search_many(world.queries(), progress=True)
    assert "searches" in capsys.readouterr().err
