"""Partial paths, several goals, refusals and the memory cap, as users meet them."""

import csv
import io
import json
import pickle
import re
from pathlib import Path

import jsonschema
import networkx
import numpy as np
import pytest

import navbench as nb

SCHEMA = json.loads((Path(__file__).parents[2] / "docs" / "results.schema.json").read_text())
ROWS = ["....@..", "....@..", "....@..", "@...@.."]
FROM = ["--map", "split.map", "--from", "0,0"]
ADVICE = "raise it with --max-memory-mb"


@pytest.fixture
def world(tmp_path):
    text = "type octile\nheight 4\nwidth 7\nmap\n" + "\n".join(ROWS) + "\n"
    (tmp_path / "split.map").write_text(text)
    return nb.load(tmp_path / "split.map")


def answers(done):
    results = json.loads(done.stdout)
    jsonschema.validate(results, SCHEMA)
    return [query for run in results["runs"] for query in run["queries"]]


@pytest.mark.usefixtures("world")
@pytest.mark.parametrize(("goal", "status"), [("6,2", "no_path"), ("4,2", "goal_blocked")])
def test_every_search_of_a_comparison_gives_the_partial_path(navbench, goal, status):
    done = navbench("compare", *FROM, "--to", goal, "--partial", "--paths", "--format", "json")
    assert "left out: jps does not support --partial" in done.stderr
    assert len(answers(done)) >= 9
    for query in answers(done):
        assert (query["status"], query["cost"], query["partial"]) == (status, None, True)
        assert query["path"][-1] == query["reached"] == [3, 2]


@pytest.mark.usefixtures("world")
def test_tables_and_pictures_say_that_a_path_is_partial(navbench, tmp_path):
    asked = [*FROM, "--to", "6,2", "--partial", "--smooth", "bezier"]
    assert "3,2 (partial)" in navbench("run", "--algo", "astar", *asked).stdout
    assert "3,2 (partial)" in navbench("compare", *asked).stdout
    navbench("render", *asked, "--out", "a.svg")
    assert "no_path, partial path" in (tmp_path / "a.svg").read_text()


@pytest.mark.usefixtures("world")
def test_a_suite_takes_partial_and_names_other_searches(navbench, tmp_path):
    (tmp_path / "s.toml").write_text(
        'maps = ["split.map"]\nalgos = ["astar", "jps"]\nrandom = 20\npartial = true\n'
    )
    done = navbench("suite", "s.toml", "--format", "json", code=1)
    assert {(q["status"], q["partial"]) for q in answers(done)} == {
        ("found", False),
        ("no_path", True),
    }
    (skipped,) = json.loads(done.stdout)["jobs"][0]["skipped"]
    assert skipped["message"].startswith("does not support --partial; astar, dijkstra")


@pytest.mark.usefixtures("world")
def test_results_record_the_goals_and_the_one_reached(navbench, tmp_path):
    asked = [*FROM, "--to", "5,0", "--to", "3,3", "--to", "0,3", "--to", "9,9", "--to", "2,0"]
    done = navbench("compare", *asked, "--paths", "--format", "json")
    for query in answers(done):
        assert query["goals"] == [[5, 0], [3, 3], [0, 3], [9, 9], [2, 0]]
        assert (query["goal"], query["cost"], query["oracle"]) == ([5, 0], 2, "peers")
        assert query["path"][-1] == query["reached"] == [2, 0]
    (tmp_path / "r.json").write_text(done.stdout)
    row = nb.read_results(tmp_path / "r.json").iloc[0]
    assert (row["goals"][1], row["reached"]) == ((3, 3), (2, 0))

    table = navbench("run", "--algo", "astar", *asked, "--format", "csv").stdout
    (line,) = csv.DictReader(io.StringIO(table))
    assert (json.loads(line["goals"])[1], line["reached_x"], line["reached_y"]) == (
        [3, 3],
        "2",
        "0",
    )

    single = navbench("run", "--algo", "astar", *FROM, "--to", "5,0", "--format", "json")
    assert not {"goals", "reached", "partial"} & set(answers(single)[0])
    hashes = {json.loads(each.stdout)["runs"][0]["queries_hash"] for each in (done, single)}
    assert len(hashes) == 2


def test_several_goals_on_a_graph(navbench):
    roads = nb.load("roads.gr")
    costs = {goal: roads.search(17, goal).cost for goal in (1000, 42, 2000)}
    goals = [f"--to={goal}" for goal in costs]
    done = navbench("compare", "--map", "roads.gr", "--from", 17, *goals, "--format", "json")
    assert answers(done)[0]["cost"] == min(costs.values())
    assert answers(done)[0]["reached"] == [min(costs, key=costs.get)]

    graph = networkx.DiGraph()
    graph.add_weighted_edges_from([("a", "b", 5), ("a", "c", 1), ("c", "d", 1), ("e", "a", 1)])
    result = nb.Graph(graph).search("a", goals=["e", "b", "d"])
    assert (result.goal, result.goals, result.path) == ("d", ("e", "b", "d"), ["a", "c", "d"])
    with pytest.raises(nb.InputError, match="--partial has no meaning on a graph"):
        roads.search(17, 42, partial=True)


def test_python_gives_partial_paths(world):
    result = world.search((0, 0), (6, 0), partial=True)
    assert (result.status, result.cost, result.partial, result.length) == ("no_path", None, True, 3)
    assert "partial path" in repr(result)
    assert not world.search((0, 0), (6, 0)).partial
    frame = world.search_many([[0, 0, 6, 0], [0, 0, 1, 1]], partial=True, paths=True)
    assert frame["partial"].tolist() == [True, False]
    assert frame["path"][0].tolist() == [[0, 0], [3, 0]]
    compared = nb.compare(world, "astar,boost-astar", queries=[[0, 0, 6, 0]], partial=True)
    assert compared["reached"].tolist() == [(3, 0), (3, 0)]


def test_python_finds_the_cheapest_goal_under_the_rules(world):
    goals = np.array([(6, 0), (3, 3), (2, 0)])
    assert world.search((0, 0), goals=goals).goal == (2, 0)
    result = world.search((0, 0), goals=goals, avoid=[(2, 0, 0.5)])
    assert (result.goal, result.goals) == ((3, 3), ((6, 0), (3, 3), (2, 0)))
    assert len(result.trace.expanded) == result.expanded
    assert pickle.loads(pickle.dumps(result)).goals == result.goals
    for panel in nb.plot.filtered(world, result).flat:
        (marks,) = (line for line in panel.lines if line.get_label() == "goal")
        assert len(marks.get_xdata()) == 3


@pytest.mark.parametrize(
    ("keywords", "error", "message"),
    [
        ({}, TypeError, "either a goal or goals"),
        ({"goal": (1, 1), "goals": [(1, 1)]}, TypeError, "either a goal or goals"),
        ({"goals": (1, 1)}, TypeError, r"a goal must be \(x, y\)"),
        ({"goals": []}, nb.InputError, "at least one goal"),
        ({"goals": [(1, 1), (2, 2)], "algo": "jps"}, nb.InputError, "several goals; astar, "),
    ],
)
def test_python_refuses_bad_goals(world, keywords, error, message):
    with pytest.raises(error, match=message):
        world.search((0, 0), **keywords)


@pytest.mark.usefixtures("world")
@pytest.mark.parametrize("rule", ["--turn-cost=2", "--partial", "--to=2,2", "--cut-corners"])
def test_a_refusal_names_searches_that_run(navbench, rule):
    asked = ["compare", *FROM, "--to", "1,1", rule, "--algo"]
    refusal = navbench(*asked, "jps", code=2).stderr
    named = re.search(r"; ([^;]*) (do|can run with these rules)$", refusal)[1]
    assert "astar" in named
    navbench(*asked, named.replace(" and ", ", "))


def test_the_table_of_rules_is_what_the_searches_do(navbench):
    table = nb.rule_support()
    listed = json.loads(navbench("list", "--format", "json").stdout)["algorithms"]
    assert {each["name"]: each["supports"] for each in listed} == table.to_dict("index")
    for each in listed:
        if each["name"] == "plugin" or not table.loc[each["name"]].any():
            continue
        shape = (6, 6) if each["grids"] else (6, 6, 6)
        world = (nb.Grid if each["grids"] else nb.Voxels)(np.ones(shape, bool))
        cell = (2,) * len(shape)
        for rule, keywords in {
            "four_moves": {"moves": 2 * len(shape)},
            "cut_corners": {"cut_corners": True},
            "costs": {"costs": ".=2"},
            "cost_array": {"cost_array": np.full(shape, 2)},
            "entry_cost": {"entry_cost": ".=2"},
            "avoid": {"avoid": [(*cell, 1)]},
            "extra_cost": {"extra_cost": lambda *_: 1},
            "turn_cost": {"turn_cost": 1},
            "radius": {"radius": 1},
            "footprint": {"footprint": "2x2"},
            "partial": {"partial": True},
            "endpoints": {"endpoints": "corners"},
            "several_goals": {"goal": None, "goals": [cell, cell]},
        }.items():
            try:
                runs = bool(world.search(cell, algo=each["name"], **({"goal": cell} | keywords)))
            except nb.InputError:
                runs = False
            assert runs == each["supports"][rule], (each["name"], rule)

    shown = navbench("list").stdout.split("\n\n")[1].splitlines()
    assert shown[0].split()[-3:] == ["partial", "endpoints", "goals"]
    assert max(map(len, shown)) <= 110


@pytest.mark.parametrize("algo", ["dijkstra", "boost-astar:heuristic=zero"])
def test_every_output_has_the_advice_at_the_memory_cap(navbench, tmp_path, caplog, algo):
    (tmp_path / "box.3dmap").write_text("voxel 60 60 60\n")
    asked = ["--map", "box.3dmap", "--from", "0,0,0", "--to", "59,59,59", "--algo", algo]
    assert ADVICE in navbench("run", *asked, "--max-memory-mb", 0.1).stdout
    done = navbench("compare", *asked, "--max-memory-mb", 0.1, "--format", "json")
    (query,) = answers(done)
    assert (query["status"], query["fault"]) == ("limit", None)
    assert ADVICE in query["message"]
    assert ADVICE in done.stderr
    assert json.loads(done.stdout)["runs"][0]["scratch_bytes"] > 100_000
    assert "found" in navbench("run", *asked, "--max-memory-mb", 500, "--repeat", 1).stdout

    (tmp_path / "s.toml").write_text(
        f'maps = ["box.3dmap"]\nalgos = ["{algo}"]\nrandom = 3\nmax_memory_mb = 0.1\n'
    )
    assert "raise it with `max_memory_mb`" in navbench("suite", "s.toml").stdout

    box, ends = nb.load(tmp_path / "box.3dmap"), [(0, 0, 0), (59, 59, 59)]
    assert ADVICE in repr(box.search(*ends, algo, max_memory_mb=0.1))
    assert ADVICE in box.search_many([ends], algo, max_memory_mb=0.1)["message"][0]
    assert ADVICE in nb.compare(box, algo, queries=[ends], max_memory_mb=0.1)["message"][0]
    assert ADVICE in caplog.text
