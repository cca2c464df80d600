"""Writes small map files, and loads them."""

import base64
import gzip
import json
import zlib
from pathlib import Path

import numpy as np
import pytest

import navbench as nb

WALL = [[0, 0, 1, 0, 0], [0, 0, 1, 0, 0], [0, 0, 0, 0, 0]]
WALL_ROWS = "..@../..@../....."
# The way round by the lower row is 6 long, with 4 moves.
SWAMP = "0,12,12,7,0\n0,0,0,0,0\n"
TILE_SET = """<tileset name="set" tilewidth="16" tileheight="16" tilecount="20" columns="0">
<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>
<tile id="2"><objectgroup><object id="1" x="0" y="0" width="8" height="8"/></objectgroup></tile>
<tile id="3"><properties><property name="collides" type="bool" value="false"/></properties></tile>
<tile id="4" type="water"><objectgroup><object id="1" x="1" y="1"><point/></object></objectgroup>
</tile></tileset>"""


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
