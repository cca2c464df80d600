"""Costs and path shape, from Python, the command and suites."""

import json
import math
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from worlds import grid_of, open_grid, voxels_of

import navbench as nb


def command(*arguments):
    line = [sys.executable, "-m", "navbench", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, text=True)


def test_a_cost_array_is_indexed_like_free_and_read_anew():
    world, factors = open_grid(5, 2), np.ones((2, 5))
    factors[1] = 0.25
    assert world.search((0, 0), (4, 0), moves=4, cost_array=factors).cost == 2.25
    factors[1] = 9
    assert world.search((0, 0), (4, 0), moves=4, cost_array=factors).cost == 4
    layers = np.array([1, 3, 1]).reshape(3, 1, 1)
    assert voxels_of((1, 1, 3)).search((0, 0, 0), (0, 0, 2), cost_array=layers).cost == 4


def test_obstacles_move_without_preparing_again():
    world, obstacles = open_grid(5, 2), np.array([[2, 0, 0.5]])
    around = world.search((0, 0), (4, 0), avoid=obstacles)
    obstacles[0, 2] = 0.7
    through = world.search((0, 0), (4, 0), avoid=obstacles)
    assert (around.through_obstacle, through.through_obstacle) == (False, True)
    assert through.cost == pytest.approx(9999999 + 2 + 2 * math.sqrt(2), abs=1e-6)
    assert len(around.trace.expanded) == around.expanded
    many = world.search_many([[0, 0, 4, 0]] * 4, avoid=(2, 0, 0.5), threads=2)
    assert set(many["cost"]) == {around.cost}
    assert not many["through_obstacle"].any()
    assert len(world._prepared) == 1


def test_a_cost_function_adds_to_each_step():
    def uphill(here, there):
        return 10 * (there[0] > here[0])

    world = grid_of("...")
    assert world.search((0, 0), (2, 0), extra_cost=uphill).cost == 22
    frame = nb.compare(
        world, "astar,boost-astar", queries=[[2, 0, 0, 0]] * 2, extra_cost=uphill, threads=2
    )
    assert set(frame["cost"]) == {2}
    assert "extra_cost=uphill" in frame["rules"][0]
    for bad in (-1, math.nan):
        assert world.search((0, 0), (2, 0), extra_cost=lambda a, b, bad=bad: bad).status == "error"


def test_a_cost_functions_exception_is_raised():
    def broken(here, there):
        raise KeyError("mine")

    world, queries = grid_of("..@."), [[0, 0, 3, 0]]
    with pytest.raises(KeyError, match="mine"):
        world.search((0, 0), (3, 0), extra_cost=broken)
    with pytest.raises(KeyError, match="mine"):
        world.search_many(queries, extra_cost=broken)
    with pytest.raises(KeyError, match="mine"):
        nb.compare(world, "astar", queries=queries, extra_cost=broken)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"cost_array": np.ones((3, 1))}, r"shape \(1, 3\)"),
        ({"cost_array": [[1, math.nan, 1]]}, "not nan"),
        ({"avoid": [(1, 0)]}, r"\(x, y, r\)"),
        ({"avoid": [(1, 0, -1)]}, "radius"),
        ({"entry_cost": {"S": -1}}, "S=-1"),
        ({"smooth": "bezeir"}, "'bezier'"),
        ({"algo": "jps", "turn_cost": 1}, "jps does not support --turn-cost; astar"),
    ],
)
def test_bad_costs_are_named(rules, words):
    with pytest.raises(nb.InputError, match=words):
        grid_of("...").search((0, 0), (2, 0), **rules)


def test_smoothing_keeps_the_cost_and_compare_measures_the_result():
    world = open_grid(9, 9)
    result = world.search((1, 1), (5, 4), smooth="shortcut")
    assert (result.length, result.cost) == pytest.approx((5, 1 + 3 * math.sqrt(2)))
    row = nb.compare(world, "astar", queries=[[1, 1, 5, 4]], smooth="shortcut").iloc[0]
    assert (row["length"], row["turns"], row["clearance"], row["fault"]) == (5, 0, 1.5, None)
    assert row["smooth_ns"] > 0


def test_the_table_and_the_csv_show_quality(tmp_path):
    (tmp_path / "a.map").write_text("....\n" * 3)
    flags = ["compare", "--map", tmp_path / "a.map", "--from", "0,0", "--to", "3,2", "--moves", 4]
    flags += ["--algo", "astar,dijkstra", "--turn-cost", 1]
    table = [line.split() for line in command(*flags, "--details").stdout.splitlines()]
    assert ["astar", "5.00", "1.00", "90.0°", "0.500"] in table
    header, row, _ = command(*flags, "--format", "csv").stdout.splitlines()
    assert header.endswith(
        ",length,turns,turning_degrees,clearance,smooth_ns,through_obstacle,rules,bucket"
    )
    assert row.endswith(",5,1,90,0.5,,,moves=4 cut_corners=false turn_cost=1,")


def test_islands_respect_a_radius():
    world = grid_of("...@.../......./...@...")
    assert (world.islands().max(), world.islands(radius=0.6).max()) == (0, 1)


def test_a_suite_and_the_command_agree(tmp_path):
    (tmp_path / "a.map").write_text(".........\n" * 3 + "...SSS...\n" * 3 + ".........\n" * 3)
    rules = {
        "costs": "S=3",
        "entry_cost": "S=5",
        "avoid_cost": 7,
        "turn_cost": 0.5,
        "radius": 0.6,
        "smooth": "bezier",
    }
    settings = rules | {"maps": "a.map", "algos": "astar", "random": 20, "avoid": "2,2,1; 6,6,1"}
    (tmp_path / "s.toml").write_text(
        "\n".join(f"{k} = {json.dumps(v)}" for k, v in settings.items())
    )
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in rules.items()]
    flags += ["--avoid", "2,2,1", "--avoid", "6,6,1", "--random", 20, "--algo", "astar"]
    answers = [
        command("suite", tmp_path / "s.toml", "--format", "json"),
        command("run", "--map", tmp_path / "a.map", *flags, "--format", "json"),
    ]
    assert [answer.returncode for answer in answers] == [0, 0]
    runs = [json.loads(answer.stdout)["runs"][0] for answer in answers]
    assert runs[0]["rules"] == runs[1]["rules"]
    assert runs[0]["rules"].items() >= (rules | {"avoid": [[2, 2, 1], [6, 6, 1]]}).items()
    assert [q["cost"] for q in runs[0]["queries"]] == [q["cost"] for q in runs[1]["queries"]]


@pytest.mark.parametrize("costs", ["S=-1", "S=0", "S=nan"])
def test_a_bad_factor_exits_with_2(costs):
    answer = command("run", "--map", "maze.map", "--algo", "astar", "--costs", costs)
    assert answer.returncode == 2
    assert costs in answer.stderr


def test_a_table_says_when_the_general_kernel_searched(navbench):
    asked = ["compare", "--map", "rooms.map", "--turn-cost", 2, "--sample", 1, "--algo"]
    assert "the general kernel searched" in navbench(*asked, "astar:kernel=general").stdout
    assert "general" not in navbench(*asked, "astar").stdout


def test_a_turn_cost_across_the_largest_level_fits_in_memory():
    found = sorted(Path(os.environ.get("NAVBENCH_DATA", "absent"), "voxel").rglob("A1.3dmap"))
    if not found:
        pytest.skip("NAVBENCH_DATA has no A1.3dmap")
    ends = (143, 109, 185), (706, 291, 98)
    result = nb.load(found[0]).search(*ends, turn_cost=2, max_memory_mb=1000)
    assert result.cost == pytest.approx(671.45292)
