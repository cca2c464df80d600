"""Seeds each fuzz target from files that navbench generates, and runs it for its share of the time.

What the targets learn is kept in BUILD/corpus, and an input that fails in BUILD/findings.
"""

import argparse
import base64
import gzip
import io
import json
import os
import re
import struct
import subprocess
import sys
import tarfile
import tempfile
import zipfile
import zlib
from base64 import b64encode
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LEAKS = ROOT / "tests" / "fuzz" / "leaks.txt"

SUITE = """maps = ["grid.map"]  # A comment.
algos = ["bfs", {name = "astar", weight = [1, 1.5], islands = true}]
random = 2
repeat = 1
paths = true
limits = "file=2G"
[[group]]
maps = 'grid.map'
family = \"\"\"priced\"\"\"
algos = "astar"
costs = "S=3,T=blocked"
entry_cost = "S=5"
avoid = "3,4,1; 5,5,2"
smooth = "shortcut"
snap = 1.5
[[group]]
maps = "box.3dmap"
moves = 6
[[group]]
maps = "grid.map"
level = {walk = true, cell_size = 0.5, up = "z", heights = [-1, 2], unknown = "free"}
"""
# By the letter that picks the world: a grid, voxels, polygons and a graph.
EXPLORED = {
    "0": {
        "start": [1, 1],
        "goal": [7, 5],
        "algos": ["astar:weight=1.5", "theta"],
        "paint": [[2, 3, 0, 4, "S"], [0, 0, 0, 1, "@"]],
        "obstacles": [[4, 2.5, 0, 1]],
        "rules": {"costs": "S=3", "snap": "2", "smooth": "bezier", "footprint": "1x1"},
        "name": "towers",
        "tower": [2, 1],
    },
    "1": {
        "algos": ["octree"],
        "paint": [[1, 2, 3, 2, "."]],
        "rules": {"radius": "0.4", "max_expanded": "50"},
        "slice": {"axis": "y", "layer": 2},
        "name": "octree",
    },
    "2": {"start": [1.25, 1], "algos": ["polyanya", "visibility-ch"], "side": 1, "name": "mesh"},
    "3": {"goal": [10, -20], "algos": ["bidirectional"], "picture": False, "name": "islands"},
}
PATCHES = "type patch\npatches 2\n" + "".join(
    f"patch {number}\nheight 2\nwidth 2\nmap\n{rows}"
    for number, rows in enumerate(["@.\nT@\n", "..\n..\n"])
)
DOORS = """version 2\nheight 5\nwidth 6\ncost 2 octile other\npatch doors.patch\ncommands
P 0 0 1 1\nQ 0 0 0 5 4 7.2 1\nP 0 1 1 1\nQ 0 0 0 1 0 -1 1\n"""
BOXES = """version 2\nheight 5\nwidth 6\ndepth 4\ncost 0\ncommands
B 0 1 1 1 2 2 2\nQ 0 0 0 0 5 4 3\nF 0 1 1 1 1 1 1\n"""
POLYGONS = b"""mesh\n3\n5 3\n0 0\n2.5 0\n2 2\n-1e-3 2\n4 1
1 3 1 2 3 2 0 -3\n1 3 1 3 4 0 1 0\n0 3 2 5 3 -1 0 0\n"""
IMAGE = b"P2\n# A comment\n3 2\n255\n254 0 205\n254 254 0\n"
ROS_MAP = b"""image: grey.pgm\nresolution: 0.05\norigin: [-1.0, 2.0, 0.5]\nnegate: 0
occupied_thresh: 0.65\nfree_thresh: 0.196\nmode: trinary\n"""
OBJ = b"v 0 0 0\nv 4.5 0 0\nv 0 4 0 # A comment\nv 0 0 \\\n4\nf 1 2 3\nf 1/1 2/1/1 -1 3\n"
# One branch down to the lowest level, where one leaf is free and one is occupied.
OCTOMAP = (
    b"# Octomap OcTree binary file\nid OcTree\nsize 18\nres 0.1\ndata\n" + b"\3\0" * 15 + b"\x09\0"
)
FLAGS = [
    "aastar:weight=1.5:open=heap",
    "cS=3,T=blocked,1.2e1=2,#00FF00=3",
    "eS=5",
    "lfile=1.5GiB,cells=2e6",
    "o1,2,3,4",
    "p1,2,3",
    "s2/3",
    "va.b=1,[2,3],'4'",
]


def tile_files():
    tiles = struct.pack("<4I", 0, 2, 12, 7 | 1 << 31)
    # A zstd frame may hold its bytes as they are.
    packed = {"zlib": zlib.compress(tiles), "zstd": b"\x28\xb5\x2f\xfd\0\0\x81\0\0" + tiles}
    texts = {name: base64.b64encode(data).decode() for name, data in packed.items()}
    layers = [
        '<data encoding="csv">0,2,\n12,7</data>',
        '<data><chunk x="-1" y="0" width="2" height="1"><tile/><tile gid="2"/></chunk></data>',
        *(f'<data encoding="base64" compression="{n}">{t}</data>' for n, t in texts.items()),
    ]
    tmx = (
        '<map orientation="orthogonal" infinite="{}" width="2" height="2" tilewidth="8">'
        '<tileset firstgid="1"><tile id="1" type="water"><properties><property name="collides" '
        'value="true"/></properties><objectgroup><object/></objectgroup></tile></tileset>'
        '<group offsetx="8"><layer name="a">{}</layer></group></map>'
    )
    chunk = {"x": -2, "y": 0, "width": 2, "height": 2, "data": texts["zlib"]}
    group = {"type": "group", "layers": [{"compression": "zlib", "chunks": [chunk]}]}
    tile = {"id": 1, "properties": [{"name": "collides", "value": True}]}
    tmj = {"type": "map", "width": 2, "height": 1, "infinite": True}
    tmj["layers"] = [{"name": "a", "data": [0, 2]}, group]
    tmj["tilesets"] = [{"firstgid": 1, "tiles": [tile], "tileproperties": {"2": {"a": 1}}}]

    def npy(kind, order, shape, data):
        header = str({"descr": kind, "fortran_order": order, "shape": shape}).encode()
        return b"\x93NUMPY\1\0" + struct.pack("<H", len(header)) + header + data

    return {
        "tmx": [tmx.format(int("chunk" in layer), layer).encode() for layer in layers],
        "tmj": [json.dumps(tmj).encode()],
        "csv": [b'# A\n,0,1\n0,1.2e1,"7"\n1,0,1,\nEnd', b"0,5;1\r\n", b"TRUE\tfalse\n"],
        "npy": [
            npy("|b1", True, (2, 1, 2), b"\0\1\1\0"),
            npy(">f2", False, (1, 2), struct.pack(">2e", 0.5, 12)),
        ],
    }


def bmp(bits, compression, data):
    """3 x 2 pixels."""
    palette = b"\0\0\0\0\xff\xff\xff\0" if bits <= 8 else b""
    header = struct.pack("<IiiHHI20x", 40, 3, 2, 1, bits, compression) + palette
    return struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + data


def vox_scene():
    def numbers(*values):
        return struct.pack(f"<{len(values)}i", *values)

    def attributes(**pairs):
        texts = [text.encode() for pair in pairs.items() for text in pair]
        return numbers(len(pairs)) + b"".join(numbers(len(text)) + text for text in texts)

    chunks = {
        b"SIZE": numbers(4, 3, 2),
        b"XYZI": numbers(2, 0x01000000, 0x01010003),
        b"nTRN": numbers(0, 0, 1, -1, 0, 1) + attributes(_r="17", _t="1 2 3"),
        b"nGRP": numbers(1, 0, 2, 2, 2),
        b"nSHP": numbers(2, 0, 1, 0, 0),
        b"LAYR": numbers(1) + attributes(_hidden="1"),
    }
    body = b"".join(kind + numbers(len(data), 0) + data for kind, data in chunks.items())
    return b"VOX " + numbers(200) + b"MAIN" + numbers(0, len(body)) + body


def triangle_files():
    """As STL and as PLY, each in text and in binary."""
    corners = [(0, 0, 0), (4, 0, 0), (0, 3, 2)]
    rows = [" ".join(map(str, corner)) + "\n" for corner in corners]
    floats = b"".join(struct.pack("<3f", *corner) for corner in corners)
    facet = "facet normal 0 0 1\nouter loop\n" + "".join("vertex " + row for row in rows)
    header = (
        "ply\nformat {} 1.0\nelement vertex 3\n"
        "property float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n"
    )
    return {
        "stl": [
            f"solid a\n{facet}endloop\nendfacet\nendsolid a\n".encode(),
            bytes(80) + struct.pack("<I3f", 1, 0, 0, 1) + floats + bytes(2),
        ],
        "ply": [
            (header.format("ascii") + "".join(rows) + "3 0 1 2\n").encode(),
            (header.format("ascii").replace("face", "tristrips") + "".join(rows)).encode()
            + b"7 0 1 2 -1 2 1 0\n",
            header.format("binary_little_endian").encode()
            + floats
            + struct.pack("<B3i", 3, 0, 1, 2),
        ],
    }


def gltf_files(folder):
    """A triangle that is instanced, morphed and skinned, and whose indices are compressed."""
    data = struct.pack("<12f", 0, 0, 0, 0, 0, 4, 3, 0, 0, 1, 0, 0) + bytes([0, 0, 0, 0])
    data += b"\xd1\0\4\4\0\0\0\0"
    (folder / "scene.bin").write_bytes(data)
    packing = {"buffer": 0, "byteOffset": 52, "byteLength": 8, "byteStride": 2, "count": 3}
    packing |= {"mode": "INDICES", "filter": "NONE"}
    sparse = {"count": 1, "indices": {"bufferView": 0, "componentType": 5121}}
    sparse |= {"values": {"bufferView": 0, "byteOffset": 4}}
    floats = {"bufferView": 0, "componentType": 5126, "count": 3}
    attributes = {"POSITION": 0, "JOINTS_0": 2, "WEIGHTS_0": 2}
    primitive = {"attributes": attributes, "indices": 1, "mode": 5, "targets": [{"POSITION": 0}]}
    copies = {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 2}}}
    scene = {
        "asset": {"version": "2.0"},
        "extensionsRequired": ["EXT_meshopt_compression", "KHR_texture_basisu"],
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"mesh": 0, "children": [1], "scale": [1, 2, -1], "extensions": copies},
            {"mesh": 0, "skin": 0, "weights": [0.5]},
        ],
        "skins": [{"joints": [0, 1]}],
        "meshes": [{"primitives": [primitive]}],
        "accessors": [
            floats | {"type": "VEC3", "sparse": sparse},
            {"bufferView": 1, "componentType": 5123, "count": 3, "type": "SCALAR"},
            floats | {"type": "VEC4", "componentType": 5121, "normalized": True},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 52},
            {"buffer": 1, "byteLength": 6, "extensions": {"EXT_meshopt_compression": packing}},
        ],
    }

    def text(**place):
        buffers = [{"byteLength": len(data)} | place, {"byteLength": 6}]
        return json.dumps(scene | {"buffers": buffers}, separators=",:").encode()

    chunks = {b"JSON": text(), b"BIN\0": data}
    body = b"".join(struct.pack("<I", len(part)) + kind + part for kind, part in chunks.items())
    return {
        "gltf": [text(uri="scene.bin"), text(uri="data:;base64," + b64encode(data).decode())],
        "glb": [b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body],
    }


def archives(contents):
    zipped, tarred = io.BytesIO(), io.BytesIO()
    with zipfile.ZipFile(zipped, "w", zipfile.ZIP_DEFLATED) as archive:
        for name in ("maps/input.map", "maps/other.map", "__MACOSX/._input.map"):
            archive.writestr(name, contents)
    with tarfile.open(fileobj=tarred, mode="w", format=tarfile.USTAR_FORMAT) as archive:
        member = tarfile.TarInfo("maps/input.map")
        member.size = len(contents)
        archive.addfile(member, io.BytesIO(contents))
    return [zipped.getvalue(), gzip.compress(contents, mtime=0), tarred.getvalue()[:2048]]


def make_seeds(command, folder):
    """Also leaves in `folder` the files that the targets and their inputs name."""

    def navbench(words):
        subprocess.run([command, *words.split()], cwd=folder, check=True, capture_output=True)

    def read(*names):
        return [(folder / name).read_bytes() for name in names]

    for name, text in {"suite.toml": SUITE, "doors.scen": DOORS, "doors.patch": PATCHES}.items():
        (folder / name).write_text(text)
    navbench("gen random --size 9x7 --queries 3 --out grid.map")
    navbench("gen building --size 7x6x5 --room 3 --door 1 --storey 2 --queries 3 --out box.3dmap")
    navbench("gen roads --size 3x2 --queries 2 --out roads.gr")
    navbench("convert roads.gr town.gr")
    navbench("convert grid.map grid.mesh")
    navbench("run --map grid.mesh --algo polyanya --random 2 --paths --out polygons.json")
    navbench("run --map town.gr --algo astar --random 2 --paths --out graph.json")
    navbench("suite suite.toml --shard 2/3 --out priced.json")
    navbench("suite suite.toml --shard 3/3 --out voxels.json")
    # The bundled simulations, on maps that are quicker to load than their own.
    simulations = [
        re.sub(rb'"\w+\.(map|3dmap)"', rb'"open.\1"', file.read_bytes())
        for file in sorted(ROOT.glob("maps/sim/*.toml"))
    ]
    (folder / "open.map").write_text(("." * 96 + "\n") * 64)
    (folder / "open.3dmap").write_text("voxel 64 64 64\n")
    (folder / "grey.pgm").write_bytes(IMAGE)
    (grid,) = read("grid.map")
    return {
        "map": [grid, grid.decode().encode("utf-16"), grid.split(b"map\n")[1]],
        "3dmap": [*read("box.3dmap"), b"rev_voxel,3,2,1\n1,1,0;\n"],
        "vox": [vox_scene()],
        "binvox": [b"#binvox 1\ndim 2 3 4\nscale 1\ndata\n" + bytes([0, 5, 1, 8, 0, 11])],
        "zip": archives(grid),
        "pgm": [IMAGE, b"P5 2 1 65535\n\xff\xff\0\1"],
        "bmp": [
            bmp(4, 0, b"\x01\x00\0\0\x10\x10\0\0"),
            bmp(8, 1, b"\3\1\0\0\0\2\0\0\0\3\1\0\1\0\0\1"),
            bmp(24, 0, bytes(range(24))),
        ],
        "yaml": [ROS_MAP],
        "bt": [OCTOMAP],
        "obj": [OBJ],
        **tile_files(),
        **triangle_files(),
        **gltf_files(folder),
        "face": [bytes.fromhex("00 08 88 80 00 22 62 66 26 22")],
        "scen": [*read("grid.map.scen"), b"0 grid.map 1 0 3 1 3.41\n0 b.map 1 1 2 2 0\n"],
        "3dscen": read("box.3dmap.3dscen"),
        "gr": [*read("roads.gr"), b"c A comment\np sp 2 2\na 1 2 0.5\na 2 2 9e18\n"],
        "co": read("roads.co"),
        "p2p": read("roads.p2p"),
        "mesh": [*read("grid.mesh"), POLYGONS],
        "meshscen": [b"version 1\n0 grid.mesh 9 7 -0.5 0.25 3e0 1 3.579\n"],
        "dynamic": [DOORS.encode(), BOXES.encode()],
        "patch": [PATCHES.encode()],
        "suite": [SUITE.encode()],
        "sim": simulations,
        "results": read("priced.json", "voxels.json", "graph.json", "polygons.json"),
        "explore": [
            (world + json.dumps({"ask": ask} | state)).encode()
            for world, state in EXPLORED.items()
            for ask in ("view", "search", "trace", "overlay", "save", "command")
        ],
        "flags": [flag.encode() for flag in FLAGS],
    }


def fuzz(build, folder, target, seeds, seconds):
    """Returns whether nothing was found."""
    corpus, findings = build / "corpus" / target, build / "findings"
    for made in (corpus, findings):
        made.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    # With no time given, a fixed seed and number of runs keep the outcome from being luck.
    length = [f"-max_total_time={seconds}"] if seconds else ["-seed=1", "-runs=2000"]
    # Leaks are looked for once, at the end: a search after each of Assimp's takes most of the time.
    bounds = ["-detect_leaks=0", "-timeout=20", "-malloc_limit_mb=256", "-max_len=8192"]
    done = subprocess.run(
        [
            build / "bin/navbench_fuzz",
            *length,
            *bounds,
            f"-artifact_prefix={findings}/{target}-",
            corpus,
        ],
        cwd=folder,
        stdin=subprocess.DEVNULL,
        env=os.environ
        | {"NAVBENCH_FUZZ_TARGET": target, "LSAN_OPTIONS": f"suppressions='{LEAKS}'"},
        capture_output=True,
        text=True,
        errors="replace",
    )
    if done.returncode != 0:
        report = [
            line for line in done.stderr.splitlines() if not re.match(r"#\d|INFO|\s+NEW_FUNC", line)
        ]
        print(f"{target}: FAILED", *report, sep="\n", flush=True)
        return False
    runs, edges = re.findall(r"#(\d+)\s+DONE\s+cov: (\d+)", done.stderr)[-1]
    print(f"{target}: {int(runs):,} inputs reached {int(edges):,} edges", flush=True)
    return True


def main():
    parser = argparse.ArgumentParser(prog="./dev fuzz", description=__doc__)
    parser.add_argument("--command", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--build", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("minutes", type=float, nargs="?", default=0, help="for all the targets")
    parser.add_argument("targets", nargs="*")
    asked = parser.parse_args()
    # In memory where that can be, since every input is written to a file.
    with tempfile.TemporaryDirectory(
        dir="/dev/shm" if os.access("/dev/shm", os.W_OK) else None
    ) as scratch:
        clean = True
        names = list(make_seeds(asked.command, Path(scratch)))
        if unknown := set(asked.targets) - set(names):
            parser.error(f"no target is named {min(unknown)}: choose from {', '.join(names)}")
        chosen = asked.targets or names
        seconds = asked.minutes and max(1, round(60 * asked.minutes / len(chosen)))
        for target in chosen:
            # Made again, since a target may overwrite the files that another names.
            seeds = make_seeds(asked.command, Path(scratch))[target]
            clean &= fuzz(asked.build, Path(scratch), target, seeds, seconds)
    return 0 if clean else 1


if __name__ == "__main__":
    sys.exit(main())
