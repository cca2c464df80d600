"""Towers and path tasks, from Python and from the command."""

import json
import subprocess
import sys

import numpy as np
import pytest

import navbench as nb


def field(width, height):
    return nb.Grid(np.ones((height, width), bool))


@pytest.mark.parametrize("method", ["incremental", "astar", "flood", "boost"])
def test_a_refused_tower_changes_nothing(method):
    towers = nb.Towers(field(3, 3), [(0, 0), (2, 2)], method=method)
    assert [towers.place(at) for at in [(2, 0), (1, 1), (0, 2)]] == [True, True, False]
    assert towers.world.free.sum() == 7
    assert towers.refusal((0, 2)) == "parts_route"
    assert towers.refusal((2, 2), size=(1, 2)) == "outside"
    assert towers.refusal((1, 0)) is None
    assert towers.forbidden().tolist() == [[0, 0], [0, 1], [0, 2], [1, 2], [2, 2]]


def test_the_plot_shows_towers_and_forbidden_cells():
    towers = nb.Towers(field(5, 2), [(0, 0), (4, 0)])
    towers.place((2, 1))
    ax = nb.plot.towers(towers)
    painted = ax.images[-1].get_array()[..., 3] > 0
    assert painted.tolist() == [[True] * 5, [False, False, True, False, False]]
    assert "5 forbidden positions" in ax.get_title()


def test_the_command_places_lists_and_draws(navbench, tmp_path):
    (tmp_path / "f.map").write_text("...\n...\n...\n")
    route = ["--map", "f.map", "--waypoint", "0,0", "--waypoint", "2,2"]
    places = ["--place", "2,0", "--place", "1,1", "--place", "0,2"]
    ran = navbench("towers", *route, *places, "--all", "--method", "all", "--format", "json")
    answer = json.loads(ran.stdout)
    assert [placed["accepted"] for placed in answer["placements"]] == [True, True, False]
    assert len(answer["forbidden"]) == 5
    navbench("render", *route, *places, "--out", "t.svg")
    assert "5 forbidden positions" in (tmp_path / "t.svg").read_text()
    for wrong, cause in [
        (["--all", "--size", "2x0"], "N or WxH"),
        (["--all", "--method", "flod"], "flood"),
        (["--all", "--waypoint", "3,0"], "outside the map"),
        ([], "--place"),
    ]:
        assert cause in navbench("towers", *route, *wrong, code=2).stderr


def test_a_task_keeps_its_version_and_is_flagged():
    with nb.PathTasks(field(9, 1), expansions_per_tick=3) as tasks:
        before = tasks.submit((0, 0), (8, 0))
        assert (tasks.tick().expanded, before.poll()) == (3, None)
        tasks.block((6, 0))
        after = tasks.submit((0, 0), (8, 0))
        assert (before.wait().cost, before.needs_replanning) == (8, True)
        assert (before.wait().world.version, after.wait().world.version) == (0, 1)
        assert after.wait().status == "no_path"
        assert after.wait().world.hash == tasks.world.hash
        left = tasks.submit((0, 0), (5, 0))
    assert left.wait().status == "cancelled"


def test_workers_answer_as_a_search_does():
    world = nb.load("asteroids.3dmap")
    queries = world.queries(sample=5)
    with nb.PathTasks(world, "octree", workers=2, slice=50) as tasks:
        asked = [tasks.submit(*query) for query in queries]
        costs = [task.wait().cost for task in asked]
    assert costs == [world.search(*query, algo="octree").cost for query in queries]


def test_a_task_raises_what_the_cost_function_raised():
    with nb.PathTasks(field(4, 4), workers=1, extra_cost=lambda a, b: 1 / 0) as tasks:
        task = tasks.submit((0, 0), (3, 3))
        with pytest.raises(ZeroDivisionError):
            task.wait()


def test_python_exits_while_workers_call_it():
    script = """
import navbench as nb
tasks = nb.PathTasks(nb.load("maze.map"), workers=2, extra_cost=lambda a, b: 0)
asked = [tasks.submit((1, 1), (253, 253)) for _ in range(50)]
"""
    subprocess.run([sys.executable, "-c", script], check=True, timeout=60)
