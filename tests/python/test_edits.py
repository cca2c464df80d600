"""Edits of worlds, and replays."""

import json
import pickle
from pathlib import Path

import jsonschema
import numpy as np
import pytest

import navbench as nb

SCHEMA = Path(__file__).parents[2] / "docs" / "results.schema.json"


@pytest.mark.parametrize("algo", ["astar", "islands", "jps", "subgoal-ch", "dstar-lite", "octree"])
def test_an_edit_gives_a_new_version_and_leaves_the_old(algo):
    first = nb.Voxels(np.ones((1, 1, 3), bool)) if algo == "octree" else nb.Grid([[True] * 3])
    start, middle, goal = ((x, 0, 0)[: first.dimensions] for x in range(3))
    assert first.search(start, goal, algo).cost == 2
    shut = first.block(middle)
    assert shut.search(start, goal, algo).status == "no_path"
    assert shut.islands().max() == 1
    assert first.search(start, goal, algo).cost == 2
    opened = shut.block(start, goal).clear(goal, start)
    assert opened.search(start, goal, algo).cost == 2
    assert [world.version for world in (first, shut, opened)] == [0, 1, 3]
    assert pickle.loads(pickle.dumps(opened)).version == 3


def test_what_was_prepared_is_updated():
    world = nb.Grid(np.ones((60, 60), bool)).block((30, 0), (30, 50))
    first = world.search((0, 5), (59, 5), "dstar-lite")
    world = world.block((3, 6), (3, 9)).block((3, 10), (3, 12))
    repaired = world.search((1, 6), (59, 5), "dstar-lite")
    assert repaired.cost == pytest.approx(world.search((1, 6), (59, 5)).cost)
    assert repaired.expanded * 10 < first.expanded


def test_an_edited_map_no_longer_takes_the_lengths_of_its_file():
    results = nb.compare(nb.load("rooms.map").block((9, 9), (99, 9)), "astar", sample=5, repeat=1)
    assert results["reference"].isna().all()


def test_an_edit_that_misses_the_map_is_an_error():
    with pytest.raises(nb.InputError, match="outside"):
        nb.Grid([[True] * 3]).block((0, 2))


def test_a_flow_field_is_shared_within_a_batch_and_not_between_two():
    world = nb.Grid(np.ones((40, 40), bool))
    queries = [((x, 39), (0, 0)) for x in range(40)]
    batches = [world.search_many(queries, "flow-field", threads=n) for n in (1, 3)]
    assert batches[0]["expanded"].tolist() == batches[1]["expanded"].tolist()
    assert batches[0]["expanded"][0] >= 39
    assert batches[0]["expanded"][1:].sum() == 0


@pytest.mark.parametrize("name", ["rooms.map", "building.3dmap"])
def test_a_replay_is_that_of_the_command(name, navbench, tmp_path):
    saved = tmp_path / "saved.scen"
    ours = nb.replay(nb.load(name), "astar", update="all", steps=4, seed=3, repeat=1, save=saved)
    assert ours["fault"].isna().all()
    assert nb.replay(saved, "jps" if name == "rooms.map" else "octree")["fault"].isna().all()
    flags = ["--algo", "astar", "--update", "all", "--repeat", 1, "--format", "json"]
    for source in (["--map", name, "--steps", 4, "--seed", 3], ["--scen", saved]):
        theirs = json.loads(navbench("replay", *source, *flags).stdout)
        jsonschema.validate(theirs, json.loads(SCHEMA.read_text()))
        rows = [row for run in theirs["runs"] for row in run["queries"]]
        for column in ("expanded", "version", "status"):
            assert ours[column].tolist() == [row[column] for row in rows]
    summary = nb.summarize(ours).set_index("update")
    assert summary.loc["static", "update_ms"] == 0 < summary.loc["dynamic", "update_ms"]
    assert summary.loc["dynamic", "hit"] == 0
