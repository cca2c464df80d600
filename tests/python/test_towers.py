"""Towers against creeps with a body, and towers that are sold: in Python, the command and `sim`."""

import json

import numpy as np
import pytest

import navbench as nb

METHODS = ["incremental", "astar", "flood", "boost"]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("body", [{"radius": 1}, {"footprint": "3x3"}, {"footprint": (2, 3)}])
def test_a_tower_must_leave_room_for_the_body(method, body):
    hall, route = nb.Grid(np.ones((4, 11), bool)), [(1, 1), (8, 1)]
    assert nb.Towers(hall, route, method=method).refusal((5, 1)) is None
    towers = nb.Towers(hall, route, method=method, **body)
    assert towers.refusal((5, 1)) == "parts_route"
    assert towers.refusal((2, 2)) == "covers_waypoint"
    assert towers.place((5, 0))
    assert [5, 3] in towers.forbidden().tolist()


def test_a_sold_tower_gives_its_terrain_back(tmp_path):
    (tmp_path / "s.map").write_text(".SS.\n.GS.\n....\n")
    ground = nb.load(tmp_path / "s.map")
    towers = nb.Towers(ground, [(0, 0), (3, 0)])
    assert towers.place((1, 0), size=2)
    assert towers.refusal((1, 2)) == "parts_route"
    assert towers.remove((2, 1)) == ((1, 0), (2, 2))
    assert towers.refusal((1, 2)) is None
    assert towers.world.hash == ground.hash
    with pytest.raises(nb.InputError, match="no tower to remove at 2,1"):
        towers.remove((2, 1))


def test_the_command_takes_a_body_and_removals(navbench, tmp_path):
    (tmp_path / "f.map").write_text("...........\n" * 4)
    route = ["--map", "f.map", "--waypoint", "1,1", "--waypoint", "8,1", "--method", "all"]

    def answer(*flags):
        return json.loads(navbench("towers", *route, *flags, "--all", "--format", "json").stdout)

    for body in (["--radius", "1"], ["--footprint", "3x3"]):
        built = answer(*body, "--place", "5,0", "--place", "5,3")
        assert [placed["reason"] for placed in built["placements"]] == [None, "parts_route"]
        sold = answer(*body, "--place", "5,0", "--remove", "5,0")
        assert sold["removed"] == [[5, 0]]
        assert sold["forbidden"] == answer(*body)["forbidden"] != built["forbidden"]
    assert "no tower" in navbench("towers", *route, "--all", "--remove", "5,0", code=2).stderr


def test_a_simulated_player_sells_each_tower_after_its_lifetime():
    settings = {"ticks": 400, "towers.lifetime": 2}
    played = nb.simulate("towers.toml", settings=settings, frames=False)
    edits = played.edits
    built, sold = edits[edits["blocked"]], edits[~edits["blocked"]]
    assert played.summary["towers_sold"] == len(sold) > 3
    assert played.summary["wrong"] == 0
    assert list(sold["low"]) == list(built["low"])[: len(sold)]
    assert len(set(sold["tick"].to_numpy() - built["tick"].to_numpy()[: len(sold)])) == 1
