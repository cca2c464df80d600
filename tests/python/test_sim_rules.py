"""A simulation takes every rule: from its file, from flags and from keywords."""

import json
import shlex

import numpy as np
import pytest

import navbench as nb

ROWS = ["....................", *["......XXXX..YY......"] * 3, *["...................."] * 5]
GAME = """map = "a.map"
ticks = 200
drift = false
[search]
costs = "X=1"
[agents.a]
role = "runner"
route = [[2, 2], [17, 2]]
"""
KNOWN = ("--costs", "Y=1")


@pytest.fixture
def game(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 9\nwidth 20\nmap\n" + "\n".join(ROWS))
    (tmp_path / "a.toml").write_text(GAME)
    return tmp_path / "a.toml"


def counts(summary):
    return {name: figure for name, figure in summary.items() if not name.endswith("_ns")}


def test_the_advice_on_a_letter_can_be_followed(navbench, game):
    advice = navbench("sim", game, code=2).stderr.split("give it one with ")[1]
    done = navbench("sim", game, *shlex.split(advice)[:2], "--format", "json")
    assert json.loads(done.stdout)["summary"]["arrivals"] == 1


def test_flags_keywords_and_keys_give_one_game(navbench, game):
    flags = "--costs X=blocked,Y=2 --radius 1 --moves 4 --avoid 12,6,1 --partial --turn-cost 0.5"
    summary = json.loads(navbench("sim", game, *flags.split(), "--format", "json").stdout)[
        "summary"
    ]
    rules = {"radius": 1, "moves": 4, "partial": True, "turn_cost": 0.5}
    played = nb.simulate(game, costs={"X": "blocked", "Y": 2}, avoid=(12, 6, 1), **rules)
    keys = rules | {"costs": "X=blocked,Y=2", "avoid": "12,6,1"}
    keyed = nb.simulate(game, settings={f"search.{name}": keys[name] for name in keys})
    assert counts(summary) == counts(played.summary) == counts(keyed.summary)
    assert played.frames["y"].max() >= 5
    assert "twice" in navbench("sim", game, "--snap", 1, "--set", "search.snap=2", code=2).stderr
    with pytest.raises(nb.InputError, match="twice"):
        nb.simulate(game, snap=1, settings={"search.snap": 2})
    with pytest.raises(TypeError, match="unknown keyword 'radios'"):
        nb.simulate(game, radios=1)


@pytest.mark.parametrize("reservations", [False, True])
def test_a_cost_array_and_a_cost_function_steer_agents(game, reservations):
    factors = np.ones((9, 20))
    factors[:7, 10] = np.inf
    given = {"costs": "Y=1", "settings": {"search.reservations": reservations}}
    for rules in (
        {"cost_array": factors},
        {"extra_cost": lambda a, b: 99 * (b[0] == 10 > b[1] + 3)},
    ):
        played = nb.simulate(game, **given, **rules)
        assert played.frames["y"].max() > 6.5
        assert (played.summary["arrivals"], played.summary["wrong"]) == (1, 0)
    with pytest.raises(ZeroDivisionError):
        nb.simulate(game, **given, extra_cost=lambda a, b: 1 / 0)
    with pytest.raises(nb.InputError, match="the cost array is 9x20, but the map is 20x9"):
        nb.simulate(game, **given, cost_array=factors.T)


@pytest.mark.parametrize(
    ("flags", "length"),
    [
        ("--moves 4 --costs X=blocked,Y=1", 19),
        ("--radius 1 --costs X=blocked,Y=9", 11 + 5 * 2**0.5),
    ],
)
def test_saved_requests_keep_their_rules(navbench, game, tmp_path, flags, length):
    done = navbench("sim", game, *flags.split(), "--requests", "r.scen")
    assert float((tmp_path / "r.scen").read_text().split()[-1]) == pytest.approx(length)
    words = shlex.split(done.stderr.split("time them with navbench ")[1])
    assert set(flags.split()[:2]) < set(words)
    navbench(*words, "--algo", "astar,dijkstra")


def test_requests_of_two_radii_are_not_saved_as_one(navbench, game):
    game.write_text(GAME + "[agents.b]\nrole = 'traveller'\nradius = 1\n")
    assert "one radius" in navbench("sim", game, *KNOWN, "--requests", "r.scen", code=2).stderr
