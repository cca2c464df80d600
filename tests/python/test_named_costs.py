"""Costs for the numbers, classes and grey values of a map."""

import json
import pickle
import re

import pytest
from map_files import SWAMP, TILE_SET, layer, load, refusal, rows, save, tmx

import navbench as nb

pytestmark = [
    pytest.mark.filterwarnings("ignore:.* taking "),
    pytest.mark.usefixtures("in_own_folder"),
]


COSTS = "7=blocked,12=2.5"


def test_a_class_of_one_letter_is_not_passed_over():
    layers = layer("ground", [[1, 5, 1]]) + layer("walls", [[0, 0, 1]])

    def village(letter):
        save("a.tsx", TILE_SET.replace("water", letter))
        return save("a.tmx", tmx('<tileset firstgid="1" source="a.tsx"/>' + layers, (3, 1)))

    for costs in ("S=blocked", "S=2", "T=1", "E=blocked"):
        said = refusal(village(costs[0]), layer="walls", costs=costs)
        assert re.search(f"cannot name the class '{costs[0]}'.* by number \\(5\\)", said)
    assert "cannot name the class 'T'" in refusal(village("T"), costs="T=blocked")
    with pytest.warns(UserWarning, match="cannot name the class 'T'"):
        load("a.tmx", layer="walls", costs="T=blocked")
    assert rows(load("a.tmx", layer="walls", costs="5=blocked")) == ".@@"


def test_a_grey_value_must_be_named_at_loading():
    world = load("a.pgm", "P2 3 1 255 0 0 0\n", invert=True)
    for rules in ({"costs": {0: 3}}, {"costs": {10: 3}}, {"entry_cost": "0=3"}):
        with pytest.raises(nb.InputError, match="when the map is loaded"):
            world.search((0, 0), (2, 0), **rules)
    assert load("a.pgm", invert=True, costs={0: 3}).search((0, 0), (2, 0)).cost == 6


@pytest.mark.parametrize("loaded", ["S=2.5", "S=blocked"])
def test_a_simulation_restores_the_default_of_a_letter(loaded):
    world = load("a.map", "..S..\n" * 3, costs=loaded)
    agents = '[agents.a]\nrole = "traveller"\nroute = [[0, 1], [4, 1]]\n'
    save("a.toml", 'ticks = 5\nsearch = {costs = "S=1", reservations = true}\n' + agents)
    # Reservations refuse a factor, and a wall leaves no path.
    assert set(nb.simulate("a.toml", world=world).requests.status) == {"found"}


def test_costs_by_name_in_python():
    world = load("a.csv", SWAMP, costs=COSTS)
    for same in (world, pickle.loads(pickle.dumps(world)), world.block((4, 1)).clear((4, 1))):
        assert same.search((0, 0), (2, 0), moves=4).cost == 1.75 + 2.5
        assert same.search((0, 0), (4, 0), moves=4, costs={"1.2e1": 1, 7: 1}).cost == 4
    assert world.search((0, 0), (2, 0), moves=4, radius=0.4).cost == 4.25
    assert world.search((0, 0), (3, 0), moves=4, costs="7=1,12=1", entry_cost="7=10").cost == 13
    assert world.search((0, 0), (1, 0), entry_cost="A=10").cost == 11.75
    for rules, cause in [
        ({"costs": "13=2"}, "when the map is loaded"),
        ({"costs": "0=2"}, "when the map is loaded"),
        ({"costs": "A=2"}, "'12' has the letter A"),
        ({"costs": "12=2,12.0=3"}, "given twice"),
        ({"entry_cost": "0=2"}, "add 0=1"),
        ({"entry_cost": "12=2"}, "which navbench info shows"),
    ]:
        with pytest.raises(nb.InputError, match=cause):
            world.search((0, 0), (1, 0), **rules)
    assert "'12' is not one letter" in refusal("maze.map", costs="12=3")
    with pytest.warns(UserWarning, match="names 13, 5, but no cell"):
        load("a.csv", costs=COSTS + ",5=2,13=2")


def test_names_share_letters_when_there_are_too_few():
    save("a.csv", ",".join(map(str, range(100, 300))))
    world = load("a.csv", costs={number: 1 + number // 200 for number in range(100, 300)})
    assert world.search((0, 0), (199, 0)).cost == 99 + 1.5 + 2 * 99
    with pytest.raises(nb.InputError, match="another meaning"):
        world.search((0, 0), (1, 0), costs="150=7")
    assert "different costs" in refusal("a.csv", costs={each: each for each in range(100, 300)})


def test_costs_by_name_in_the_commands(navbench):
    save("a.csv", SWAMP)
    given = ["--costs", COSTS, "--moves", "4"]
    ends = ["--from", "0,0", "--to", "2,0"]

    def run_of(*arguments):
        return json.loads(navbench(*arguments, "--format", "json").stdout)["runs"][0]

    run = run_of("compare", "--map", "a.csv", *given, *ends)
    assert (run["rules"]["costs"], run["queries"][0]["cost"]) == (COSTS, 4.25)
    save("large.scen", "version 1\n0 a.csv 10 4 0 0 3 0 1\n")
    scaled = ["--scen", "large.scen", "--scale-map", "--lengths", "ignore"]
    assert run_of("compare", "--map", "a.csv", *given, *scaled)["queries"][0]["cost"] == 5.25
    assert re.search(r"A \(12\) +free +2 ", navbench("info", "a.csv", *given).stdout)
    navbench("render", "--map", "a.csv", *given, *ends, "--out", "a.svg")
    told = navbench("convert", "a.csv", "b.map", "--costs", COSTS).stderr
    needed = re.search('need --costs "(.*)"', told)[1]
    assert load("b.map", costs=needed).search((0, 0), (2, 0), moves=4).cost == 4.25
    save("wide.csv", "12,12,12,12,12,12,7\n" * 6)
    replay = ["--steps", "2", "--movers", "0", "--doors", "1", "--save", "b.scen"]
    assert needed in navbench("replay", "--map", "wide.csv", "--costs", COSTS, *replay).stderr
    towers = [
        "--map",
        "a.csv",
        "--costs",
        "7=blocked,12=1",
        "--waypoint",
        "0,0",
        "--waypoint",
        "2,0",
    ]
    done = navbench("towers", *towers, "--place", "1,1", "--place", "1,0", "--format", "json")
    assert [each["accepted"] for each in json.loads(done.stdout)["placements"]] == [True, False]
    for flag in ("--costs", "--entry-cost"):
        done = navbench("run", "--map", "maze.map", "--algo", "astar", flag, ".=3,.=4", code=2)
        assert "'.' is given twice" in done.stderr
