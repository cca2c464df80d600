"""The octree under a game's rules, through the command and the package."""

import json

import numpy as np
import pytest

import navbench as nb


def test_a_level_compares_voxels_with_the_octree_for_a_real_ship(navbench):
    ship = ["--radius", 1, "--turn-cost", 2, "--smooth", "bezier", "--sample", 3]
    done = navbench("compare", "--map", "level.obj", *ship, "--repeat", 1, "--format", "json")
    runs = json.loads(done.stdout)["runs"]
    assert [run["algo"] for run in runs] == ["astar", "octree"]
    assert runs[0]["summary"]["found"] == runs[1]["summary"]["found"] > 0
    assert [run["summary"]["wrong"] for run in runs] == [0, 0]


def test_the_octree_goes_round_an_obstacle_that_moves():
    space = nb.Voxels(np.ones((32, 32, 32), bool))
    ends = (2, 16, 16), (29, 16, 16)
    for x in (10, 16, 22):
        result = space.search(*ends, "octree", avoid=[(x, 16, 16, 3)], radius=1, turn_cost=2)
        assert result.through_obstacle is False
        assert 27 < result.cost < 32
    assert space.search(
        *ends, "octree", avoid=[(16, 2, 2, 3)], radius=1, turn_cost=2
    ).cost == pytest.approx(27)
