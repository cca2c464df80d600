"""Tiled maps, grids of numbers, costs by name, and what is said of files that are no map."""

import base64
import gzip
import json
import os
import pickle
import re
import shutil
import subprocess
import zipfile
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import navbench as nb

pytestmark = pytest.mark.filterwarnings("ignore:.* taking ")

WALL = [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]
WALL_ROWS = "..@../..@../....."
# The way round by the lower row is 6 long, with 4 moves.
SWAMP = "0,12,12,7,0\n0,0,0,0,0\n"
COSTS = "7=blocked,12=2.5"
TILE_SET = """<tileset name="set" tilewidth="16" tileheight="16" tilecount="20" columns="0">
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
<tile id="3"><properties><property name="collides" type="bool" value="false"/></properties></tile>
<tile id="4" type="water"><objectgroup><object id="1" x="1" y="1"><point/></object></objectgroup>
</tile></tileset>"""
OWN_SET = TILE_SET.replace("<tileset", '<tileset firstgid="1"')


@pytest.fixture(autouse=True)
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def save(name, contents):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return name


def load(name, contents=None, **options):
    try:
        return nb.load(name if contents is None else save(name, contents), **options)
    except nb.InputError as error:
        if "this build lacks" in str(error):
            pytest.skip(str(error))
        raise


def rows(world):
    return "/".join("".join(".@"[not free] for free in row) for row in world.free)


def refusal(name, contents=None, **options):
    with pytest.raises(nb.InputError) as caught:
        load(name, contents, **options)
    return str(caught.value)


def encoded(tiles, how):
    """The attributes of <data>, and what is inside it."""
    flat = np.ravel(tiles).astype("<u4")
    if how == "xml":
        return "", "".join(f'<tile gid="{tile}"/>' if tile else "<tile/>" for tile in flat)
    if how == "csv":
        return 'encoding="csv"', "\n" + ",".join(map(str, flat)) + "\n"
    # A zstd frame may hold its bytes as they are, in one last block.
    frame = b"\x28\xb5\x2f\xfd\x00\x58" + (flat.nbytes << 3 | 1).to_bytes(3, "little")
    pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": frame.__add__}[how]
    text = base64.b64encode(pack(flat.tobytes())).decode()
    return f'encoding="base64" compression="{how}"', f"\n   {text}\n  "


def layer(name, tiles, how="csv", more=""):
    height, width = np.shape(tiles)
    attributes, text = encoded(tiles, how)
    return (
        f'<layer name="{name}" width="{width}" height="{height}" {more}>\n'
        f"<data {attributes}>{text}</data></layer>\n"
    )


def tmx(inside, size=(5, 3), more='orientation="orthogonal"'):
    return (
        f'<?xml version="1.0" encoding="UTF-8"?>\n<map version="1.8" {more} width="{size[0]}" '
        f'height="{size[1]}" tilewidth="16" tileheight="16">\n{inside}</map>\n'
    )


def tmj(layers, size=(5, 3), **more):
    fields = {"type": "map", "width": size[0], "height": size[1], "tilewidth": 16, "tileheight": 16}
    return json.dumps(fields | {"layers": layers} | more)


def json_layer(name, tiles, **more):
    return {"type": "tilelayer", "name": name, "data": np.ravel(tiles).tolist()} | more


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


def table(separator=",", cell="{}", end="\n", values=WALL):
    return "".join(separator.join(map(cell.format, row)) + end for row in values)


TABLES = {
    "plain.csv": table(),
    "spaces.txt": table(" "),
    "lined_up.txt": table("\t", "{:3}"),
    "bare.txt": table(""),
    "tabs.tsv": table("\t", end="\t\r\n"),
    "windows.csv": table(";", end="\r\n").encode("utf-8-sig"),
    "unicode.txt": table("\t", end="\r\n").encode("utf-16"),
    "mac.csv": table(end="\r"),
    "quoted.csv": table(cell='"{}"'),
    "trailing.csv": table(", ", end=",,\n,,,,\n"),
    "savetxt.txt": "# A comment\n" + table(" ", "{:.18e}"),
    "decimal_comma.csv": "sep=;\n" + table(";", "{},00"),
    "headed.csv": "Level 1\nA,B,C,D,E\n" + table(),
    "pandas.csv": ",0,1,2,3,4\n" + table(values=[[y, *row] for y, row in enumerate(WALL)]),
    "truths.csv": table(values=np.equal(WALL, 0)).upper(),
    "numbers.map": table(" "),
    "packed.csv.gz": gzip.compress(table().encode()),
}


@pytest.mark.parametrize("name", TABLES)
def test_tables_as_they_are_saved(name):
    with pytest.warns(UserWarning, match="taking") as said:
        assert rows(load(name, TABLES[name])) == WALL_ROWS
    assert re.search("taking (0|true) for free", str(said[-1].message))
    assert rows(load(name, invert=True)) == "@@.@@/@@.@@/@@@@@"


@pytest.mark.parametrize(
    ("name", "text", "line"),
    [
        ("a.txt", "####/0010/0000", 1),
        ("a.map", "####/0010/0000", 1),
        ("a.txt", "0010/#00#/0000", 2),
        ("a.txt", "0010/0000/####", 3),
        ("a.txt", "S001/0010/000G", 1),
        ("a.txt", "0010/0000/000E", 3),
        ("a.txt", "0010/The end/000G", 3),
        ("a.txt", "# # #/0 0 1/0 0 0", 1),
        ("a.txt", "# 0 #/0 0 1/0 0 0", 1),
        ("a.txt", "0 0 1/# # #/0 0 0", 2),
        ("a.txt", "0 0 1/0 0 0/# # #", 3),
        ("a.txt", "S 0 E/0 0 1/0 0 0", 1),
        ("a.csv", "Level 1/X,X,X/0,0,1", 2),
        ("a.csv", "wall,wall,wall/0,0,1", 1),
        ("a.csv", "S,.,G/0,0,1", 1),
        ("a.csv", "0,0/#NUM!,#REF!/0,1", 2),
    ],
)
def test_a_row_of_the_map_is_never_left_out(name, text, line):
    said = refusal(name, text.replace("/", "\n"), costs="1=blocked")
    assert f"{name}:{line}: '{text.split('/')[line - 1]}' is as wide as the rows" in said


def test_what_is_no_row_is_left_out():
    assert rows(load("a.txt", "####\nS010\n000G\n", costs="0=1,1=blocked")) == "@@@@/..@./...."
    for text in ("# x y\n0 0 1\n# a note\n0 0 0\n", "# a\n001\n#####\n000\n", "0,0,1,\n0,0,0,\n"):
        assert rows(load("a.txt", text)) == "..@/..."
    assert "this row has 4 cells" in refusal("a.csv", "0,0,1,\n0,0,0,1\n")


def test_advice_does_not_guess_what_blocks():
    said = refusal("a.csv", "-1,6\n-1,-2147483642\n")
    assert '--costs "6=COST,-1=COST,-2147483642=COST"' in said
    assert ".tmx or .tmj file loads as it is" in said
    assert "Tiled" not in refusal("a.csv", SWAMP)
    assert '"NUMBER=blocked"' in refusal("a.tmx", tmx(layer("a", [[9, 7]]), (2, 1)))
    said = refusal("a.json", "[[0,0,1],\n[0,1,0]]")
    assert "only Tiled's is read" in said
    assert " .json" not in said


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


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "a.json", "a.tmx"])
def test_a_map_of_letters_loads_under_any_name(name):
    for text in (
        "type octile\nheight 1\nwidth 3\nmap\n.@.\n",
        "# Notes\nheight 1\nwidth 3\nmap\n.@.",
    ):
        assert rows(load(name, text)) == ".@."
    assert rows(load(name, "#.#\n")) == "@.@"
    assert rows(load(name, "{<;\n", costs="{=1,<=blocked,;=1")) == ".@."
    assert rows(load(name, "011\n", costs="0=blocked,1=2")) == "@.."
    assert load(name, "voxel 2 1 1\n1 0 0\n").free.tolist() == [[[True, False]]]


@pytest.mark.parametrize("shape", [(3, 70), (4, 3, 70)])
@pytest.mark.parametrize("order", "CF")
def test_arrays_of_each_type(shape, order):
    values = np.random.default_rng(1).choice([0, 1, -3, 100], shape)
    for kind in ["i1", "<i2", ">i2", "<i4", ">i8", "<f2", ">f4", "<f8", ">f8"]:
        np.save("a.npy", values.astype(kind, order=order))
        world = load("a.npy", costs="-3=blocked,100=1")
        assert (world.free == np.isin(values, [0, 100])).all(), kind
    for kind in ["u1", ">u2", "<u4", "<u8", "?"]:
        np.save("a.npy", (values > 0).astype(kind, order=order))
        assert (load("a.npy").free == ((values > 0) == (kind == "?"))).all(), kind
        assert (load("a.npy", invert=True).free != load("a.npy").free).all()
    assert (pickle.loads(pickle.dumps(world)).free == world.free).all()


def test_odd_arrays():
    for kind in ("f2", "f4", "f8"):
        np.save("a.npy", np.array([[0.1, 0.3, np.inf, np.nan]], kind))
        world = load("a.npy", costs={0.1: 2, 0.3: 4, np.inf: "blocked", np.nan: "blocked"})
        assert (rows(world), world.search((0, 0), (1, 0)).cost) == ("..@@", 3)
    for array, cause in [
        (np.zeros(4), "shape is '(4,)'"),
        (np.zeros((0, 4)), "has no cells"),
        (np.zeros((2, 2), complex), "the type '<c16'"),
        (np.zeros((2, 2), [("a", "i4")]), "records"),
        (np.full((2, 2, 2), 12), "a voxel is free or blocked"),
    ]:
        np.save("a.npy", array)
        assert cause in refusal("a.npy", costs="12=3")
    assert "cut off" in refusal("a.npy", Path("a.npy").read_bytes()[:-1])
    np.save("a.npy", np.repeat([12, 0, 0, 0], 9).reshape(4, 3, 3))
    assert load("a.npy", costs="12=blocked", walk=True).free.sum() == 9
    np.savez("a.npz", np.equal(WALL, 0))
    assert rows(load("a.npz")) == WALL_ROWS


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


def test_the_member_of_an_archive():
    def packed(**members):
        with zipfile.ZipFile("all.zip", "w") as archive:
            for extension, contents in members.items():
                archive.writestr(f"folder/a.{extension}", contents)
        return "all.zip"

    tiles = tmx('<tileset firstgid="1" source="a.tsx"/>' + layer("a", [[1, 2]]), (2, 1))
    assert rows(load(packed(map="...", tmx=tiles, csv="1,0", txt="Notes"))) == "..."
    assert rows(load(packed(tmx=tiles, tsx=TILE_SET, csv="1,0", txt="Notes"))) == ".@"
    assert rows(load(packed(csv="1,0", txt="Notes"))) == "@."
    assert rows(load(packed(tmx=tiles, tsx=TILE_SET, pgm="P2 1 1 255 255\n"))) == ".@"
    for name, colour in [("a.png", "white"), ("a.bmp", "black")]:
        Image.new("RGB", (2, 1), colour).save(name)
    png, bmp = Path("a.png").read_bytes(), Path("a.bmp").read_bytes()
    assert rows(load(packed(bmp=bmp, png=png))) == ".."
    assert rows(load(packed(bmp=bmp, pgm="P2 1 1 255 255\n"))) == "."
    assert rows(load(packed(bmp=bmp, csv="1,0"), invert=True)) == ".."


COLLADA = '<?xml version="1.0"?>\n<!-- Exported -->\n<COLLADA version="1.4.1"></COLLADA>'


@pytest.mark.parametrize(
    ("name", "contents", "said"),
    [
        ("a.dae", COLLADA, "does not read .dae files: export the mesh as glTF"),
        ("a.ot", b"# Octomap OcTree file\nid OcTree\ndata\n\0\1", "convert_octree"),
        ("a.jpg", b"\xff\xd8\xff\xe0\0", "save the image as PNG"),
        ("a.bin", b"\1\0\2", "These would work: .map"),
        ("a.xml", COLLADA, "XML of the kind 'COLLADA', and no Tiled map. These would work"),
        ("a.xml", COLLADA.encode("utf-16"), "XML of the kind 'COLLADA'"),
        ("a.tmx", "<level/>", "XML of the kind 'level'"),
        ("a.tsx", TILE_SET, "but a tile set"),
        ("a.tsj", '{"type": "tileset"}', "but a tile set"),
        ("a.json", '{"data": [1, {"runs": 2}]}', "JSON, but no Tiled map. These would work"),
        ("a.json", '{"asset": {"version": "2.0"}}', "end that with .gltf"),
        ("a.json", "[[0,1],[1,0]]", "These would work"),
        ("a.txt", "mesh_name\nhello\n", "text that begins with 'mesh_name'"),
        ("a.txt", "version control is good\n", "These would work"),
        ("a.md", "########\nSome notes on the level\n", "These would work"),
        ("a.csv", "map,algo,cost,time\nmaze,astar,fast,slow\n", "no row here has a number"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_a_refusal_names_no_false_cause(name, contents, said):
    message = refusal(name, contents)
    assert said in message
    assert not re.search("web page|results|letter", message)


def test_a_web_page_and_a_stray_letter_are_still_named():
    assert "a web page" in refusal("a.tmx", '<?xml version="1.0"?>\n<!-- 404 -->\n<html></html>')
    assert "the letter 'E' in column 2" in refusal("a.txt", ".E.\n...\n")
    assert "the letter 'A' in column 1" in refusal("a.map", "ABC\nBBC\nCCA\n")
