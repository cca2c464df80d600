"""Path tasks with their own obstacles, a priority or partial paths."""

import numpy as np
import pytest

import navbench as nb

START, GOAL = (0, 10), (29, 10)


@pytest.fixture
def field():
    return nb.Grid(np.ones((21, 30), bool))


@pytest.mark.parametrize("workers", [0, 2])
def test_each_task_goes_round_its_own_obstacles(field, workers):
    lists = [None, [(15, 10, 2)], [(15, 10, 4), (5, 9, 1)], [], [(15, 10, 20)]]
    with nb.PathTasks(field, workers=workers, slice=5) as tasks:
        asked = [tasks.submit(START, GOAL, avoid=avoid) for avoid in lists]
        results = [task.wait() for task in asked]
    expected = [field.search(START, GOAL, avoid=avoid).cost for avoid in lists]
    assert [result.cost for result in results] == pytest.approx(expected)
    assert expected[0] == expected[3] == 29 < expected[1] < expected[2]
    assert [result.through_obstacle for result in results] == [None, False, False, None, True]


def test_own_obstacles_replace_those_of_the_rules_for_one_task(field):
    with nb.PathTasks(field, avoid=[(15, 10, 2)]) as tasks:
        costs = [tasks.submit(START, GOAL, avoid=own).wait().cost for own in (None, [], None)]
    assert costs[0] == costs[2] > costs[1] == 29


def test_moving_an_obstacle_changes_no_task_that_has_it(field):
    guard = np.array([[15.0, 10, 2]])
    with nb.PathTasks(field) as tasks:
        task = tasks.submit(START, GOAL, avoid=guard)
        guard[0, 1] = 0
        assert task.wait().cost > 29
        assert tasks.submit(START, GOAL, avoid=guard).wait().cost == 29


def test_bad_requests_are_refused_at_once(field):
    with nb.PathTasks(field, "jps") as tasks:
        with pytest.raises(nb.InputError, match=r"jps .*avoid"):
            tasks.submit(START, GOAL, avoid=[(15, 10, 2)])
        with pytest.raises(nb.InputError, match=r"\(x, y, r\)"):
            tasks.submit(START, GOAL, avoid=[(15, 10, 0, 2)])
        with pytest.raises(TypeError, match="priority takes a whole number"):
            tasks.submit(START, GOAL, priority=0.5)
        with pytest.raises(nb.InputError, match="priority"):
            tasks.submit(START, GOAL, priority=2**40)
        assert tasks.submit(START, GOAL).wait().cost == 29


def test_higher_priorities_end_first(field):
    with nb.PathTasks(field, "dijkstra", max_open=1, expansions_per_tick=50) as tasks:
        asked = [tasks.submit(START, GOAL, priority=priority) for priority in (0, -1, 2, 0)]
        while tasks.tick().pending:
            pass
        assert all(task.poll().cost == 29 for task in asked)
    assert np.argsort([task.ticks for task in asked]).tolist() == [2, 0, 3, 1]


def test_a_partial_path_comes_through(field):
    with nb.PathTasks(field, partial=True, slice=5) as tasks:
        tasks.block((20, 0), (20, 20))
        result = tasks.submit(START, GOAL).wait()
    assert (result.status, result.partial, result.cost) == ("no_path", True, None)
    assert result.path[-1].tolist() == [19, 10]


def test_a_search_that_refuses_obstacles_names_one_that_takes_them():
    tasks = nb.PathTasks(nb.load("rooms.map"), "jps")
    with pytest.raises(nb.InputError, match="jps does not support --avoid; astar, "):
        tasks.submit((128, 225), (156, 102), avoid=[(1, 1, 1)])
