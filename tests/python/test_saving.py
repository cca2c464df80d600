"""Worlds that are saved from Python, or given straight to a simulation."""

import json

import numpy as np
import pytest
from PIL import Image

import navbench as nb
from navbench._paths import MAPS

WALK = 'ticks = 400\ndrift = false\n[agents.a]\nrole = "traveller"\nroute = [[1, 1], [14, 1]]\n'


@pytest.fixture(autouse=True)
def _in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "walk.toml").write_text(WALK)
    # A marsh that reaches from the top edge to just short of the bottom.
    picture = Image.new("RGB", (32, 16), "white")
    picture.paste("#00ff00", (12, 0, 20, 12))
    picture.save("marsh.png")


@pytest.mark.parametrize(
    ("source", "out", "rules"),
    [
        ("maze.map", "a.map", {}),
        ("marsh.png", "a.gr", {"moves": 4, "costs": "#00ff00=3"}),
        ("marsh.png", "a.gr", {"radius": 1}),
        ("marsh.png", "a.mesh", {"endpoints": "corners"}),
        ("building.3dmap", "a.3dmap", {}),
        ("roads.gr", "a.gr", {}),
    ],
)
def test_a_world_is_saved_as_convert_saves_it(navbench, tmp_path, source, out, rules):
    for folder in ("command", "python"):
        (tmp_path / folder).mkdir()
    flags = [word for name, value in rules.items() for word in (f"--{name}", value)]
    navbench("convert", source, f"command/{out}", *flags)
    nb.load(source, costs=rules.get("costs")).save(f"python/{out}", **rules)
    command, python = (
        {file.name: file.read_bytes() for file in (tmp_path / folder).iterdir()}
        for folder in ("command", "python")
    )
    assert out in python
    assert python == command


@pytest.mark.parametrize(("kind", "name"), [(nb.Grid, "a.map"), (nb.Voxels, "a.3dmap")])
def test_a_saved_world_has_its_edits(kind, name):
    shape = (4, 5) if kind is nb.Grid else (3, 4, 5)
    world = kind(np.ones(shape, bool)).block((1,) * len(shape))
    world.save(name)
    assert nb.load(name).hash == world.hash
    nb.load(name).block((0,) * len(shape)).save(name)
    assert (~nb.load(name).free).sum() == 2


def test_saved_colours_come_with_the_costs_of_their_letters(caplog):
    world = nb.load("marsh.png", costs="#00ff00=1.25")
    world.save("a.map")
    again = nb.load("a.map", costs=caplog.messages[-1].split('"')[1])
    assert again.search((0, 0), (31, 0)).cost == world.search((0, 0), (31, 0)).cost == 33


@pytest.mark.parametrize(
    ("out", "rules", "said"),
    [
        ("a.png", {}, "a 2D map is written as .map"),
        ("a.map", {"moves": 4}, "--moves is only for"),
        ("a.gr", {"turn_cost": 1}, "turn_cost is a rule of a search"),
        ("absent/a.map", {}, "cannot write"),
    ],
)
def test_what_cannot_be_saved_is_refused(tmp_path, out, rules, said):
    with pytest.raises(nb.InputError, match=said):
        nb.load("marsh.png").save(out, **rules)
    assert not (tmp_path / out).exists()


def lowest_row(world, **options):
    played = nb.simulate("walk.toml", world=world, **options)
    assert (played.summary["wrong"], played.summary["in_walls"]) == (0, 0)
    assert played.summary["arrivals"] > 1
    return played.frames["y"].max()


def test_a_simulation_takes_a_worlds_cells_costs_and_edits():
    firm = nb.load("marsh.png", cell_size=2, costs="#00ff00=1")
    assert lowest_row(firm) < 1.5
    assert 2.5 <= lowest_row(firm.block((7, 0), (7, 2))) < 4
    assert lowest_row(firm, settings={"search.costs": "#00ff00=blocked"}) >= 5.5
    assert lowest_row(nb.load("marsh.png", cell_size=2, costs="#00ff00=50")) >= 5.5


def test_a_given_world_plays_as_its_file_does(navbench, tmp_path):
    settings = {"map": "marsh.png", "level.cell_size": 2, "search.costs": "#00ff00=50"}
    world = nb.load("marsh.png", cell_size=2, costs="#00ff00=50")
    given = nb.simulate("walk.toml", world=world)
    assert given.frames.equals(nb.simulate("walk.toml", settings=settings).frames)
    given.save("a.json")
    run = json.loads((tmp_path / "a.json").read_text())["runs"][0]
    assert (run["map"], run["map_hash"], run["costs"]) == ("marsh.png", world.hash, "#00ff00=50")

    flags = [word for key, value in settings.items() for word in ("--set", f"{key}={value!r}")]
    hint = navbench("sim", "walk.toml", *flags, "--requests", "a.scen").stderr
    assert "--costs '#00ff00=50'" in hint
    given.save_requests("b.scen")
    assert (tmp_path / "a.scen").read_text() == (tmp_path / "b.scen").read_text()
    plain = nb.load("marsh.png", cell_size=2, costs="#00ff00=1")
    assert set(nb.compare(plain, "astar", scen="b.scen")["fault"].dropna()) <= {""}


def test_towers_and_voxels_may_stand_on_a_given_world():
    for scenario, file in [("towers.toml", "towers.map"), ("flight.toml", "flight.3dmap")]:
        short = {"ticks": 90}
        own = nb.simulate(scenario, settings=short)
        assert nb.simulate(
            scenario, world=nb.load(MAPS / "sim" / file), settings=short
        ).frames.equals(own.frames)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({"map": "maze.map"}, "a world was given"),
        ({"level.walk": True}, "a world was given"),
        ({"search.costs": "@=1"}, "always blocked"),
    ],
)
def test_a_simulation_refuses_what_would_pass_over_its_world(settings, said):
    with pytest.raises(nb.InputError, match=said):
        nb.simulate("walk.toml", world=nb.load("marsh.png", costs="#00ff00=3"), settings=settings)


def test_a_simulation_needs_cells():
    with pytest.raises(nb.InputError, match="a simulation needs a grid"):
        nb.simulate("walk.toml", world=nb.load("roads.gr"))
    with pytest.raises(TypeError, match="world takes"):
        nb.simulate("walk.toml", world="maze.map")


def test_a_level_with_all_its_floors_is_refused_by_name(tmp_path):
    floors = nb.load("building.obj", walk=True, floors="all", cell_size=0.5)
    for name in ("a.map", "a.3dmap", "a.gr", "a.mesh"):
        with pytest.raises(nb.InputError, match=r"all its floors: use --floors one"):
            floors.save(name)
        assert not (tmp_path / name).exists()
    with pytest.raises(nb.InputError, match="a simulation needs"):
        nb.simulate("walk.toml", world=floors)
