"""glTF files as exporters write them."""

import base64
import json
import os
import resource
import shutil
import struct
import subprocess
import zipfile
from pathlib import Path

import numpy as np
import pytest

import navbench as nb
from navbench import _core
from navbench._paths import COMMAND, MAPS

pytestmark = pytest.mark.filterwarnings("ignore:.*several floors")
needs_gltfpack = pytest.mark.skipif(not shutil.which("gltfpack"), reason="it needs gltfpack")

FLOOR = [(0, 0, 0), (0, 0, 10), (10, 0, 10), (10, 0, 0)]
WALL = np.array([(0, 0, 0), (0, 3, 0), (0, 3, 5), (0, 0, 5)])
PLACES = [(5, 0, 0), (5, 0, 5)]
INSTANCING = "EXT_mesh_gpu_instancing"
TYPES = {"i1": 5120, "u1": 5121, "i2": 5122, "u2": 5123, "u4": 5125, "f4": 5126}
HALF = 0.5**0.5


class Room(dict):
    """A floor, and a wall in two halves that cuts it in two."""

    def __init__(self):
        super().__init__(asset={"version": "2.0"}, accessors=[], bufferViews=[])
        self.bytes = b""
        quad = self.table([0, 1, 2, 0, 2, 3], "u2")
        self["meshes"] = [
            {"primitives": [{"attributes": {"POSITION": self.table(part)}, "indices": quad}]}
            for part in (FLOOR, WALL)
        ]
        self.wall = self["meshes"][1]["primitives"][0]
        self.place(*({"mesh": 1, "translation": place} for place in PLACES))

    def place(self, *nodes, roots=None):
        self["nodes"] = [{"mesh": 0}, *nodes]
        self["scenes"] = [{"nodes": roots or list(range(len(nodes) + 1))}]

    def view(self, data, **more):
        place = {"buffer": 0, "byteOffset": len(self.bytes), "byteLength": len(data)}
        self["bufferViews"].append(place | more)
        self.bytes += data + bytes(-len(data) % 4)
        return len(self["bufferViews"]) - 1

    def table(self, rows, kind="f4", **more):
        rows = np.array(rows, kind).reshape(len(rows), -1)
        shape = {1: "SCALAR", 3: "VEC3", 4: "VEC4", 16: "MAT4"}[rows.shape[1]]
        stride = {}
        if shape == "VEC3" and rows.itemsize < 4:
            rows, stride = np.pad(rows, [(0, 0), (0, 1)]), {"byteStride": 4 * rows.itemsize}
        facts = {"componentType": TYPES[kind], "count": len(rows), "type": shape}
        self["accessors"].append({"bufferView": self.view(rows.tobytes(), **stride)} | facts | more)
        return len(self["accessors"]) - 1

    def text(self):
        uri = "data:application/gltf-buffer;base64," + base64.b64encode(self.bytes).decode()
        file = {"buffers": [{"byteLength": len(self.bytes), "uri": uri}]} | self
        return json.dumps(file, indent=1, ensure_ascii=False)

    def glb(self):
        text = json.dumps({"buffers": [{"byteLength": len(self.bytes)}]} | self).encode()
        chunks = [(b"JSON", text + b" " * (-len(text) % 4)), (b"BIN\0", self.bytes)]
        body = b"".join(struct.pack("<I", len(data)) + kind + data for kind, data in chunks)
        return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


@pytest.fixture
def load(tmp_path):
    def load(contents, name="a.gltf", **options):
        contents = contents.text().encode() if isinstance(contents, Room) else contents
        if contents is not None:
            (tmp_path / name).write_bytes(contents)
        return nb.load(tmp_path / name, **{"walk": True, "cell_size": 0.5} | options)

    return load


@pytest.fixture(autouse=True)
def plain(load):
    try:
        return load(Room())
    except nb.InputError as error:
        if "this build lacks" not in str(error):
            raise
        pytest.skip("built without tinygltf or meshoptimizer")


def triangles_of(world):
    vertices, triangles = _core.level_mesh(world._map)
    return vertices[np.array(triangles)]


def assert_same_room(world, plain):
    assert world.hash == plain.hash
    ends = [world.level.cell(point) for point in [(1, 0, 2), (9, 0, 2)]]
    assert world.search(*ends).status == "no_path"
    a, b, c = triangles_of(world).transpose(1, 0, 2)
    assert np.cross(b - a, c - a).sum(0) / 2 == pytest.approx([30, 100, 0], abs=0.01)


def instances(**attributes):
    return {"mesh": 1, "extensions": {INSTANCING: {"attributes": attributes}}}


def instanced(room):
    room.place(instances(TRANSLATION=room.table(PLACES)))
    room["extensionsRequired"] = [INSTANCING]


def instanced_turned_and_scaled(room):
    room.wall["attributes"]["POSITION"] = room.table([(-z, y, 0) for _, y, z in WALL / 2])
    node = instances(
        TRANSLATION=room.table([(0, 0, 0), (0, 0, 2.5)]),
        ROTATION=room.table([(0, 23170, 0, 23170)] * 2, "i2", normalized=True),
        SCALE=room.table([(1, 2, 1)] * 2),
    )
    room.place(node | {"translation": [5, 0, 0], "scale": [1, 1, 2]})


def quantised(room):
    room.wall["attributes"]["POSITION"] = room.table(WALL, "u2")
    room["extensionsRequired"] = ["KHR_mesh_quantization"]


def normalised(room):
    corners = [(0, 0, -128), (0, 127, -127), (0, 127, 127), (0, 0, 127)]
    room.wall["attributes"]["POSITION"] = room.table(corners, "i1", normalized=True)
    room.place({"mesh": 1, "translation": [5, 0, 5], "scale": [1, 3, 5]})


def morphed_by_the_mesh(room):
    moves = [[(9, 9, 9)] * 4, [(10, 0, 0), (10, 0, 0), (10, 0, 10), (10, 0, 10)]]
    room.wall["targets"] = [{"POSITION": room.table(rows)} for rows in moves]
    room["meshes"][1]["weights"] = [0, 0.5]
    room.place({"mesh": 1})


def morphed_by_the_node(room):
    morphed_by_the_mesh(room)
    room["meshes"][1]["weights"] = [1, 0]
    room.place({"mesh": 1, "weights": [0, 0.5]})


def sparse(room):
    room["accessors"][2]["sparse"] = {
        "count": 2,
        "indices": {"bufferView": room.view(bytes([2, 3])), "componentType": TYPES["u1"]},
        "values": {"bufferView": room.view(struct.pack("<6f", 0, 3, 10, 0, 0, 10))},
    }
    room.place({"mesh": 1, "translation": PLACES[0]})


def sparse_over_zeros(room):
    sparse(room)
    del room["accessors"][2]["bufferView"]
    room.wall["targets"] = [{"POSITION": room.table([(0, 0, 0), (0, 3, 0), *[(0, 0, 0)] * 2])}]
    room["meshes"][1]["weights"] = [1]


def strip_and_fan(room):
    room.wall |= {"mode": 5, "indices": room.table([0, 1, 3, 2], "u1")}
    room["meshes"][0]["primitives"] = [{"attributes": {"POSITION": 1}, "mode": 6}]
    room["meshes"][0]["primitives"] += [{"attributes": {"POSITION": 2}, "mode": 3}]


def nested_and_mirrored(room):
    mirror = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, 0, 5, 0, 10, 1]
    turned = {"children": [3], "rotation": [0, HALF, 0, HALF]}
    back = {"mesh": 1, "rotation": [0, -HALF, 0, HALF]}
    room.place({"matrix": mirror, "children": [2]}, turned, back, roots=[0, 1])


def second_scene(room):
    room["scenes"].insert(0, {"nodes": [0]})
    room["scene"] = 1.0


def skinned(room):
    room.wall["attributes"] |= {
        "JOINTS_0": room.table([(0, 0, 0, 0)] * 2 + [(0, 1, 0, 0)] * 2, "u1"),
        "WEIGHTS_0": room.table([(1, 0, 0, 0)] * 2 + [(0.5, 0.5, 0, 0)] * 2),
    }
    bind = np.eye(4)
    bind[3, 0] = -2
    room["skins"] = [{"joints": [2, 3], "inverseBindMatrices": room.table([bind, bind])}]
    joints = {"translation": [7, 0, 0], "children": [3]}, {"translation": [0, 0, 10]}
    room.place({"mesh": 1, "skin": 0, "translation": [9, 9, 9]}, *joints, roots=[0, 1, 2])


def lamps_and_a_camera(room):
    for light in (0, 1, 7):
        room["nodes"].append(
            {"name": "Lamp", "camera": 0, "extensions": {"KHR_lights_punctual": {"light": light}}}
        )
    room["scenes"][0]["nodes"] += [3, 4, 5]
    room["extensions"] = {"KHR_lights_punctual": {"lights": [{"type": "spot"}, {}]}}
    room["cameras"] = [{"type": "perspective", "perspective": {"yfov": 0.8, "znear": 100}}, 3]
    room["extensionsRequired"] = ["KHR_lights_punctual"]


def broken_looks(room):
    room.wall["material"] = "gone"
    room.wall["attributes"]["TEXCOORD_0"] = 99
    room["materials"] = [{"alphaMode": 3, "extensions": {"ACME_sparkle": {}}}]
    room["images"] = [{"uri": "../gone.png"}, {"bufferView": 99}, {}]
    room["textures"] = room["animations"] = "none"
    room["extensionsRequired"] = [
        *("KHR_texture_basisu", "KHR_texture_transform", "EXT_texture_webp"),
        *("KHR_materials_unlit", "ACME_sparkle"),
    ]
    room["extensionsUsed"] = ["KHR_draco_mesh_compression"]


FEATURES = [
    *(instanced, instanced_turned_and_scaled, quantised, normalised, morphed_by_the_mesh),
    *(morphed_by_the_node, sparse, sparse_over_zeros, strip_and_fan, nested_and_mirrored),
    *(second_scene, skinned, lamps_and_a_camera, broken_looks),
]


@pytest.mark.parametrize("feature", FEATURES)
def test_each_way_to_write_a_wall_gives_the_same_room(load, plain, feature):
    room = Room()
    feature(room)
    assert_same_room(load(room), plain)
    assert_same_room(load(room.glb(), "a.glb"), plain)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
def test_names_may_be_in_any_encoding(load, plain, encoding):
    room = Room()
    room["nodes"][0]["name"] = 'Küche "\\'
    assert load(room.text().encode(encoding)).hash == plain.hash


def test_only_the_buffers_of_geometry_need_be_there(load, plain, tmp_path):
    room = Room()
    room["buffers"] = [{"byteLength": len(room.bytes), "uri": "Küche.bin"}]
    room["buffers"] += [{"byteLength": 9, "uri": "textures.bin"}]
    (tmp_path / "Küche.bin").write_bytes(room.bytes)
    assert load(room).hash == plain.hash
    room["buffers"][0]["uri"] = "data/a%20b.bin"
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.gltf", room.text())
        archive.writestr("data/a b.bin", room.bytes)
    assert load(None, "a.zip").hash == plain.hash


def test_corners_that_make_no_triangle_are_left_out(load, plain):
    room = Room()
    room.wall["indices"] = room.table([0, 1, 2, 0, 2, 3, 1], "u2")
    with pytest.warns(match="7 corners make no whole number of triangles"):
        assert load(room).hash == plain.hash


def test_a_stride_need_not_be_a_multiple_of_four(load, plain):
    room = Room()
    rows = b"".join(row.astype("f4").tobytes() + bytes(2) for row in WALL)
    room["accessors"][2]["bufferView"] = room.view(rows, byteStride=14)
    assert load(room).hash == plain.hash


def test_version_1_is_read(load, plain, tmp_path):
    corners = triangles_of(plain).astype("f4")
    count = 3 * len(corners)
    (tmp_path / "a.bin").write_bytes((corners - np.float32([1, 0, 0])).tobytes())
    facts = {"byteOffset": 0, "byteStride": 0, "componentType": 5126, "type": "VEC3"}
    file = {
        "asset": {"version": "1.0"},
        "scene": "s",
        "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"], "translation": [1, 0, 0]}},
        "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}, "mode": 4}]}},
        "accessors": {"a": {"bufferView": "v", "count": count} | facts},
        "bufferViews": {"v": {"buffer": "b", "byteOffset": 0, "byteLength": 12 * count}},
        "buffers": {"b": {"uri": "a.bin", "byteLength": 12 * count}},
    }
    assert load(json.dumps(file).encode()).hash == plain.hash


FAULTS = [
    ("extensionsRequired", ["KHR_draco_mesh_compression"], "'KHR_draco_mesh_compression'.*without"),
    ("extensionsRequired", ["ACME_bend"], "requires the extension 'ACME_bend'"),
    ("asset/version", "3.0", "version '3.0': export it as glTF 2.0"),
    ("scene", 1, "there is no scene 1"),
    ("scenes/0/nodes", [9], "there is no node 9"),
    ("nodes/1/children", [1], "node 1 lies within itself"),
    ("nodes/1/mesh", 2, "there is no mesh 2"),
    ("nodes/1/mesh", "1", r"'nodes\[1\].mesh' must be a whole number"),
    ("nodes/1/translation", [5, 0], "translation of node 1 must have 3 numbers"),
    ("nodes/1/translation", [5, "0", 0], "must be a number"),
    ("nodes/1/scale", [1e300] * 3, "far too large"),
    ("meshes/1/primitives/0/attributes", None, "attributes' is missing"),
    ("meshes/1/primitives/0/attributes/POSITION", 9, "there is no accessor 9"),
    ("meshes/1/primitives/0/attributes/POSITION", 0, "must have 3 numbers to an element"),
    ("meshes/1/primitives/0/mode", 7, "7 is no mode"),
    ("accessors/2/count", 3, "there is no vertex 3"),
    ("accessors/2/count", 2**31 - 1, r"accessor 2 \(POSITION\): it ends at byte"),
    ("accessors/2/byteOffset", -4, "must be a whole number"),
    ("accessors/2/byteOffset", 4, "ends at byte 52 of buffer view 2, which has only 48"),
    ("accessors/2/bufferView", None, "the positions of mesh 1 are in no buffer view"),
    ("accessors/2/componentType", 5130, "5130 is no component type"),
    ("bufferViews/2/byteStride", 8, "take 12 bytes, but lie 8 apart"),
    ("bufferViews/2/byteOffset", 2**40, "of buffer 0, which has only"),
    ("bufferViews/2/buffer", 1, "there is no buffer 1"),
    ("buffers", [{"byteLength": 108}], "buffer 0 has no uri"),
    ("buffers", [{"byteLength": 108, "uri": "data:;base64,AAAA"}], "it has 3 of its 108 bytes"),
    ("buffers", [{"byteLength": 108, "uri": "/a.bin"}], "outside its folder"),
]


def change(file, place, value):
    *steps, last = [int(step) if step.isdigit() else step for step in place.split("/")]
    for step in steps:
        file = file[step]
    file[last] = value


@pytest.mark.parametrize(
    ("feature", "place", "value", "cause"),
    [
        *((None, *fault) for fault in FAULTS),
        (sparse, "accessors/2/count", 3, "there is no element 3"),
        (sparse, "accessors/2/sparse/count", 3, "it ends at byte 3"),
        (morphed_by_the_mesh, "accessors/4/count", 3, "must have 4 elements, not 3"),
        (instanced_turned_and_scaled, "accessors/6/count", 1, "must have 2 elements, not 1"),
        (skinned, "skins/0/joints", [2], "there is no joint 1"),
        (skinned, "scenes/0/nodes", [0, 1], "joint of skin 0, but is not in the scene"),
        (skinned, "accessors/5/count", 1, "fewer inverse bind matrices"),
    ],
)
def test_a_fault_is_refused_by_name(load, feature, place, value, cause):
    room = Room()
    if feature:
        feature(room)
    change(room, place, value)
    with pytest.raises(nb.InputError, match=rf"a\.gltf: .*{cause}"):
        load(room)


def test_broken_json_names_its_line(load):
    with pytest.raises(nb.InputError, match=r"a\.gltf:2: this is not glTF"):
        load(b'{\n"asset" 1}')


def test_copies_are_held_to_the_limits(load):
    room = Room()
    instanced(room)
    room["accessors"][3] |= {"bufferView": None, "count": 2_000_000_000}
    with pytest.raises(nb.InputError, match="--limits memory="):
        load(room)
    room.place(*({"children": [i + 2, i + 2]} for i in range(50)), {}, roots=[0, 1])
    with pytest.raises(nb.InputError, match="--limits memory="):
        load(room, limits="memory=1M")


def packed(folder, source, *flags, name="packed.glb"):
    command = ["gltfpack", "-i", source, "-o", name, *flags]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return name


@needs_gltfpack
@pytest.mark.parametrize(
    "flags", ["", "-noq", "-vpn", "-c", "-cc", "-cf", "-mi", "-mi -cc", "-mi -noq -cc"]
)
@pytest.mark.parametrize("name", ["packed.glb", "packed.gltf"])
def test_gltfpack_changes_no_cell(load, tmp_path, flags, name):
    room = Room()
    turned = {"mesh": 1, "translation": [2, 0, 7], "rotation": [0, HALF, 0, HALF]}
    room.place(*room["nodes"][1:], turned)
    whole = load(room)
    assert load(None, packed(tmp_path, "a.gltf", *flags.split(), name=name)).hash == whole.hash
    assert (INSTANCING.encode() in (tmp_path / name).read_bytes()) == ("-mi" in flags)


def in_sixteenths(world):
    """The triangles of a level that is drawn in those, each from its least corner."""
    exact = triangles_of(world) * 16
    assert np.abs(exact - exact.round()).max() / 16 < 61 / 2**14
    return sorted(min(t[i:] + t[:i] for i in range(3)) for t in exact.round().tolist())


@needs_gltfpack
@pytest.mark.parametrize("flags", ["-noq", "", "-mi", "-cc"])
@pytest.mark.parametrize("walk", [True, False])
def test_a_packed_level_is_its_obj_to_within_the_quantisation(load, tmp_path, flags, walk):
    name = packed(tmp_path, MAPS / "level.obj", *flags.split())
    # No wall lies on a boundary of these cells, but some slanting faces graze one.
    world, whole = (
        load(None, file, cell_size=5 / 16, walk=walk) for file in (name, MAPS / "level.obj")
    )
    assert in_sixteenths(world) == in_sixteenths(whole)
    assert (world.free != whole.free).mean() <= (0 if flags == "-noq" else 2e-4)


@needs_gltfpack
@pytest.mark.parametrize("feature", [skinned, morphed_by_the_mesh])
def test_gltfpack_keeps_skins_and_morphs(load, plain, tmp_path, feature):
    room = Room()
    feature(room)
    load(room)
    assert load(None, packed(tmp_path, "a.gltf", "-cc")).hash == plain.hash


@needs_gltfpack
def test_meshopt_data_is_checked_under_either_name(load, plain, tmp_path):
    text = (tmp_path / packed(tmp_path, "a.gltf", "-cc", name="b.gltf")).read_text()
    text = text.replace("EXT_meshopt", "KHR_meshopt")
    assert load(text.encode()).hash == plain.hash
    for key, value, cause in [
        ("byteStride", 6, "has no mode 'ATTRIBUTES'"),
        ("filter", "BLUR", "has no filter 'BLUR'"),
        ("byteLength", 9, "is not valid meshopt data"),
        ("byteOffset", 9999, "which has only"),
        ("count", 2**30, "--limits memory="),
    ]:
        file = json.loads(text)
        change(file, f"bufferViews/0/extensions/KHR_meshopt_compression/{key}", value)
        with pytest.raises(nb.InputError, match=cause):
            load(json.dumps(file).encode())


def test_lack_of_memory_is_not_blamed_on_the_file(tmp_path):
    room = Room()
    room["nodes"] += [{}] * 600_000
    (tmp_path / "a.glb").write_bytes(room.glb())
    done = subprocess.run(
        [COMMAND, "info", tmp_path / "a.glb"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.strip()) == (2, "navbench: out of memory")


@pytest.mark.parametrize(("name", "triangles"), [("level.glb", 1612), ("navmesh.glb", 804)])
def test_published_files_load(name, triangles):
    file = Path(os.environ.get("NAVBENCH_DATA", "absent"), "scenes", "gltf", name)
    if not file.exists():
        pytest.skip(f"NAVBENCH_DATA has no scenes/gltf/{name}")
    assert len(triangles_of(nb.load(file, walk=True))) == triangles
