"""Tiled maps."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from map_files import (
    TILE_SET,
    WALL,
    WALL_ROWS,
    encoded,
    json_layer,
    layer,
    load,
    refusal,
    rows,
    save,
    tmj,
    tmx,
)

import navbench as nb

pytestmark = [
    pytest.mark.filterwarnings("ignore:.* taking "),
    pytest.mark.usefixtures("in_own_folder"),
]


OWN_SET = TILE_SET.replace("<tileset", '<tileset firstgid="1"')


ENCODINGS = ["xml", "csv", "", "zlib", "gzip", "zstd"]


@pytest.mark.parametrize("how", ENCODINGS)
def test_a_sole_layer_is_walls_in_each_encoding(how):
    with pytest.warns(UserWarning, match="only layer, 'walls', for walls"):
        assert rows(load("a.tmx", tmx(layer("walls", WALL, how)))) == WALL_ROWS
    data = {} if how in ("xml", "csv") else {"data": encoded(WALL, how)[1], "compression": how}
    for name in ("a.tmj", "a.json"):
        assert rows(load(name, tmj([json_layer("walls", WALL) | data]))) == WALL_ROWS
    for size, cause in [(2, "more tiles"), (4, "fewer tiles")]:
        wrong = tmx(layer("walls", WALL, how)).replace('height="3"', f'height="{size}"')
        assert f"a.tmx:4: in the layer 'walls', it has {cause}" in refusal("a.tmx", wrong)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_tile_maps_as_windows_saves_them(encoding):
    for name, text in [("a.tmx", tmx(layer("w", WALL))), ("a.tmj", tmj([json_layer("w", WALL)]))]:
        assert rows(load(name, text.replace("\n", "\r\n").encode(encoding))) == WALL_ROWS


def test_tiles_that_collide_block_however_they_are_flipped():
    tiles = [[1, 2, 3, 4, 5], [0, 2 | 1 << 31, 3 | 7 << 28, 4 | 1 << 30, 0], [0] * 5]
    layers = layer("things", tiles) + layer("above", np.ones((3, 5)))
    expected = ".@@../.@@../....."
    assert rows(load("a.tmx", tmx(OWN_SET + layers))) == expected
    Path("sets").mkdir()
    save("sets/b.tsx", TILE_SET)
    outside = tmx('<tileset firstgid="1" source="sets/b.tsx"/>' + layers)
    assert rows(load("a.tmx", outside)) == expected
    shape = {"objectgroup": {"objects": [{"width": 8}]}}
    collides = {"properties": [{"name": "collides", "type": "bool", "value": True}]}
    save("b.tsj", json.dumps({"tiles": [{"id": 1} | collides, {"id": 2} | shape]}))
    older = {"tileproperties": {"1": {"collides": True}}, "tiles": {"2": shape}}
    for its_set in [{"source": "b.tsj"}, {"source": "sets\\b.tsx"}, older]:
        text = tmj([json_layer("things", tiles)], tilesets=[{"firstgid": 1} | its_set])
        assert rows(load("a.tmj", text)) == expected
    second = tmx(OWN_SET + OWN_SET.replace('gid="1"', 'gid="21"') + layer("a", [[21, 22]]), (2, 1))
    assert rows(load("a.tmx", second)) == ".@"
    Path("sets/b.tsx").unlink()
    assert "'sets/b.tsx', which is not a file" in refusal("a.tmx", outside)
    assert rows(load("a.tmx", layer="things")) == "@@@@@/.@@@./....."


def test_layers_are_named_alone_or_by_their_group(navbench):
    house = layer("walls", WALL, more='visible="0"') + layer("beds", np.eye(3, 5))
    objects = '<objectgroup name="zones"><object width="9" height="9"/></objectgroup>'
    text = tmx(layer("ground", np.ones((3, 5))) + f'<group name="house">{house}</group>' + objects)
    assert "'ground', 'house/walls' and 'house/beds'" in refusal("a.tmx", text)
    for name in ("walls", "house/walls", ["walls"]):
        assert rows(load("a.tmx", layer=name)) == WALL_ROWS
    for names in ("house", ("beds", "walls")):
        assert rows(load("a.tmx", layer=names)) == "@.@../.@@../..@.."
    assert "'wall' is no layer of tiles; the layers" in refusal("a.tmx", layer="wall")
    assert "'zones' holds objects" in refusal("a.tmx", layer="zones")
    with pytest.raises(TypeError, match="a name or a list"):
        load("a.tmx", layer=3)
    done = navbench("info", "a.tmx", "--layer", "walls", "--layer", "beds", "--format", "json")
    assert json.loads(done.stdout)["free_cells"] == 10
    assert "--layer is only for Tiled maps" in refusal("maze.map", layer="walls")
    assert "--invert is only for" in refusal("a.tmx", layer="walls", invert=True)
    assert "--invert is only for" in refusal("maze.map", invert=True)


@pytest.mark.parametrize(
    ("inside", "expected", "warning"),
    [
        (layer("a", [[2, 0, 0]], more='visible="0"'), "@..", "'a' is hidden"),
        (
            '<group offsetx="20">' + layer("a", [[2, 0, 2]], more='offsetx="11"') + "</group>",
            "..@",
            "moved by 2,0 cells",
        ),
        (
            layer("a", [[2, 0, 0]]) + '<objectgroup name="b"><object/></objectgroup>',
            "@..",
            "objects in 'b' are left out",
        ),
        (
            OWN_SET.replace('gid="1"', 'gid="21"').replace("16", "32") + layer("a", [[22, 0, 0]]),
            "@..",
            "larger than the map's",
        ),
    ],
)
def test_what_may_surprise_is_said(inside, expected, warning):
    with pytest.warns(UserWarning, match=warning):
        assert rows(load("a.tmx", tmx(OWN_SET + inside, (3, 1)))) == expected


def test_an_infinite_map_spans_its_chunks():
    places = {(-2, -2): [[1, 0], [0, 0]], (2, 0): [[0, 0], [0, 1]]}
    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="2" height="2">{encoded(tiles, "zlib")[1]}</chunk>'
        for (x, y), tiles in places.items()
    )
    data = f'<layer name="a"><data encoding="base64" compression="zlib">{chunks}</data></layer>'
    as_json = [
        {"x": x, "y": y, "width": 2, "height": 2, "data": np.ravel(tiles).tolist()}
        for (x, y), tiles in places.items()
    ]
    text = tmx(data, more='infinite="1"')
    for name, contents in [("a.tmx", text), ("a.tmj", tmj([{"chunks": as_json}], infinite=True))]:
        with pytest.warns(UserWarning, match="cell 0,0 is its tile -2,-2"):
            assert rows(load(name, contents)) == "@...../....../....../.....@"
    assert "too large" in refusal("a.tmx", text.replace('x="2" y="0"', 'x="99999" y="99999"'))


def test_only_square_grids_are_read():
    walls = layer("walls", WALL)
    assert rows(load("a.tmx", tmx(walls, more='orientation="isometric"'))) == WALL_ROWS
    for kind in ("hexagonal", "staggered"):
        assert f"this map is {kind}" in refusal("a.tmx", tmx(walls, more=f'orientation="{kind}"'))


def test_tiles_have_costs_by_number_or_class():
    layers = layer("ground", [[12, 12, 5, 12, 12]]) + layer("top", [[0, 1, 0, 2, 7]])
    save("a.tmx", tmx(OWN_SET + layers, (5, 1)))
    world = load("a.tmx", costs="12=2,water=4,7=blocked")
    assert rows(world) == "...@@"
    assert world.search((0, 0), (2, 0)).cost == 2 + 3
    assert load("a.tmx", costs="water=4,5=3,2=1").search((1, 0), (3, 0)).cost == 2 + 2
    assert rows(load("a.tmx", costs={12: "blocked", 1: 2})) == "@@.@@"
    ground = tmx(layer("ground", [[9, 7, 30]]), (3, 1))
    assert "Its tiles: 7, 9 and 30" in refusal("a.tmx", ground)
    with pytest.warns(UserWarning, match="does not name for free"):
        assert rows(load("a.tmx", costs="7=blocked")) == ".@."
    assert rows(load("a.tmx", tmx(layer("a", [[0, 4]]), (2, 1)), costs="0=blocked,4=1")) == "@."


@pytest.mark.parametrize(
    ("name", "text", "limits", "cause"),
    [
        ("a.tmx", tmx(layer("a", WALL))[:-9], "", "a.tmx:6: this is not well-formed XML"),
        ("a.tmx", tmx(layer("a", WALL).replace("1,", "-1,")), "", "'-1' is not a tile's number"),
        ("a.tmx", tmx(layer("a", WALL, "").replace("AA", "A?")), "", "not base64"),
        ("a.tmx", tmx(layer("a", WALL, "").replace('n=""', 'n="zlib"')), "", "sound zlib"),
        ("a.tmx", tmx(layer("a", WALL, "").replace('n=""', 'n="zstd"')), "", "sound zstd"),
        ("a.tmx", tmx(layer("a", WALL, "").replace('n=""', 'n="lz4"')), "", "'lz4'"),
        ("a.tmx", tmx(layer("a", WALL), ("5x", 3)), "", "a.tmx:2: width is '5x'"),
        ("a.tmx", tmx("<group>" * 99 + "</group>" * 99), "", "groups lie over"),
        ("a.tmx", tmx(""), "", "no tiles"),
        ("a.tmx", tmx(layer("a", WALL)), "cells=14", "--limits cells=16"),
        ("a.tmx", tmx(layer("a", WALL, "zlib")), "unpacked=59", "--limits unpacked=64"),
        ("a.tmx", tmx(layer("a", WALL)), "memory=1K", "--limits memory"),
        ("a.tmj", tmj([json_layer("a", WALL)]), "memory=1K", "--limits memory"),
        ("a.tmj", tmj([json_layer("a", WALL)])[:-9], "", "ends too soon"),
        ("a.tmj", tmj([json_layer("a", [0, -1, 0])], (3, 1)), "", "list of tiles' numbers"),
        ("a.csv", "0,0\n0,1\n", "cells=3", "--limits cells=4"),
        ("a.csv", "0,0,0\n0,1\n", "", "a.csv:2: this row has 2 cells"),
        ("a.csv", "0,0,0\n0,,1\n", "", "a.csv:2: this is not a grid of numbers: cell 2"),
        ("a.csv", "0,0,0\nx,x,x\n", "", "cell 1 of the row is 'x'"),
        ("a.csv", "0,0,0\n#N/A,0,0\n", "", "cell 1 of the row is '#N/A'"),
        ("a.csv", ",0,1\n0,1,0\n0,0,0\n", "", "a.csv:1: cell 1 of the row is empty"),
        ("a.csv", "0;1,500\n", "", "'1,500'"),
        ("a.csv", "0,0\nnotes\n0,1\n", "", "a.csv:2: this is not a row of numbers"),
        ("a.csv", "0,0\n12,7\n", "", "a.csv:2: the numbers 7 and 12 have no meaning"),
        ("a.csv", "0,1,2\n0,0,0\n", "", "only numbers the columns"),
        ("a.csv", ",".join(map(str, range(99))), "", "over 64 different numbers"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_files_are_refused_with_the_cause(name, text, limits, cause):
    assert cause in refusal(name, text, limits=limits)


@pytest.mark.skipif(not shutil.which("tiled"), reason="it needs Tiled")
@pytest.mark.filterwarnings("ignore:.*(infinite|no tile)")
@pytest.mark.parametrize("how", ENCODINGS)
def test_what_tiled_exports_gives_one_grid(how, tmp_path):
    random = np.random.default_rng(1)
    tiles = random.integers(0, 6, (16, 32))
    flipped = np.where(tiles > 0, tiles | random.integers(0, 8, tiles.shape) << 29, 0)
    save("set.tsx", TILE_SET)
    inside = f'<tileset firstgid="1" source="set.tsx"/><group>{layer("a", flipped, how)}</group>'
    home = {name: str(tmp_path) for name in ("HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR")}
    # Tiled writes a map in the encoding that it read, and an infinite one in chunks.
    for infinite, out, flags in [(0, "tmx", []), (1, "tmx", []), (1, "tmj", ["--embed-tilesets"])]:
        save("in.tmx", tmx(inside, (32, 16), f'orientation="orthogonal" infinite="{infinite}"'))
        command = [
            "tiled",
            *flags,
            "--export-map",
            out.replace("tmj", "json"),
            "in.tmx",
            f"a.{out}",
        ]
        subprocess.run(
            command, env=os.environ | home | {"QT_QPA_PLATFORM": "offscreen"}, check=True
        )
        written = Path(f"a.{out}").read_text()
        assert ("chunk" in written) == infinite
        assert how == "xml" or out == "tmj" or how in written
        assert (load(f"a.{out}").free == ~np.isin(tiles, [2, 3])).all()


@pytest.mark.skipif("NAVBENCH_DATA" not in os.environ, reason="it needs the benchmark files")
@pytest.mark.filterwarnings("ignore:.*objects in 'navmesh'")
def test_real_tile_maps():
    folder = Path(os.environ["NAVBENCH_DATA"], "scenes/tiled")
    walls = json.loads((folder / "map.json").read_text())["layers"][1]["data"]
    assert (load(folder / "map.json").free.ravel() == np.equal(walls, 0)).all()
    assert "'Ground'" in refusal(folder / "desert.tmx")
    assert load(folder / "desert.tmx", layer="Ground").size == (40, 40)


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_no_output_replaces_what_a_tile_map_names(navbench, name):
    Path("sets").mkdir()
    sets = [{"source": "sets/b.json"}, {"source": "sets/c.tsx"}, {"source": "broken.json"}]
    layers = [json_layer("walls", WALL), {"type": "imagelayer", "image": "sky.png"}]
    save("a.tmj", tmj(layers, tilesets=[*sets, {"image": "own.png"}]))
    inside = "".join(f'<tileset source="{each["source"]}"/>' for each in sets)
    inside += '<tileset><image source="own.png"/></tileset>'
    inside += '<imagelayer><image source="sky.png"/></imagelayer>'
    save("a.tmx", tmx(inside + layer("walls", WALL)))
    save("sets/b.json", '{"tiles": [{"id": 0, "image": "b.png"}]}')
    save("sets/c.tsx", '<tileset><image source="../c.png"/></tileset>')
    load("a.tmx", layer="walls")
    others = [
        save(each, "?") for each in ("broken.json", "own.png", "sky.png", "sets/b.png", "c.png")
    ]
    for out in ["sets/b.json", *others]:
        before = Path(out).read_bytes()
        words = ["render"] if out.endswith(".png") else ["run", "--algo", "astar", "--random", "1"]
        done = navbench(*words, "--map", name, "--layer", "walls", "--out", out, code=2)
        assert "this is an input" in done.stderr
        assert Path(out).read_bytes() == before
    save("a.toml", f'[[group]]\nmaps = "{name}"\nalgos = "astar"\nlevel.layer = "walls"\n')
    assert "this is an input" in navbench("suite", "a.toml", "--out", "sets/b.json", code=2).stderr
    with pytest.raises(nb.InputError, match="this is an input"):
        nb.compare(load(name, layer="walls"), ["astar"], random=1, out="sets/b.json")


def test_suites_and_simulations_take_layers(navbench):
    layers = [json_layer("ground", np.full((3, 5), 12)), json_layer("walls", WALL)]
    save("a.tmj", tmj(layers))
    group = '[[group]]\nmaps = "a.tmj"\nalgos = "astar"\nrandom = 3\ncosts = "12=2"\n'
    save("suite.toml", group + 'level = {layer = ["walls"]}\n')
    navbench("suite", "suite.toml", "--out", "a.json")
    (run,) = json.loads(Path("a.json").read_text())["runs"]
    assert (run["map_hash"], run["rules"]["costs"]) == (
        load("a.tmj", layer="walls", costs="12=2").hash,
        "12=2",
    )
    assert "results are for navbench report" in refusal("a.json")
    agents = '[agents.a]\nrole = "traveller"\n'
    save("sim.toml", 'map = "a.tmj"\nticks = 5\nlevel = {layer = "walls"}\n' + agents)
    navbench("sim", "sim.toml")
