"""Concave faces and strips in OBJ, PLY, STL and FBX files."""

import math
import random
import resource
import struct
import subprocess
import warnings

import numpy as np
import pytest

import navbench as nb
from navbench import _core
from navbench._paths import COMMAND

L_SHAPE = [(0, 0, 0), (0, 0, 10), (5, 0, 10), (5, 0, 5), (10, 0, 5), (10, 0, 0)]


def obj(faces):
    vertices = "".join("v {} {} {}\n".format(*corner) for face in faces for corner in face)
    numbers = iter(range(1, vertices.count("\n") + 1))
    return vertices + "".join(f"f {' '.join(str(next(numbers)) for _ in f)}\n" for f in faces)


def ply_header(kind, vertices, rest, number="double"):
    axes = "".join(f"property {number} {axis}\n" for axis in "xyz")
    return f"ply\nformat {kind} 1.0\nelement vertex {vertices}\n{axes}{rest}end_header\n"


def ply(faces):
    (face,) = faces
    header = ply_header("ascii", len(face), "element face 1\nproperty list int int vertex_index\n")
    rows = [*face, [len(face), *range(len(face))]]
    return header + "".join(" ".join(map(str, row)) + "\n" for row in rows)


def fbx(faces, settings="", objects="", links=""):
    numbers = [str(number) for face in faces for corner in face for number in corner]
    ends = set(np.cumsum([len(face) for face in faces]) - 1)
    corners = [str(~i if i in ends else i) for i in range(len(numbers) // 3)]
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension: {{\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}}
GlobalSettings: {{\n Version: 1000\n Properties70: {{\n{settings}\n }}\n}}
Objects: {{
 Geometry: 10, "Geometry::level", "Mesh" {{
  Vertices: *{len(numbers)} {{\n a: {",".join(numbers)}\n }}
  PolygonVertexIndex: *{len(corners)} {{\n a: {",".join(corners)}\n }}
 }}
 Model: 20, "Model::level", "Mesh" {{\n Version: 232\n }}
{objects}
}}
Connections: {{\n C: "OO",20,0\n C: "OO",10,20\n{links}\n}}
"""


@pytest.fixture
def load(tmp_path):
    def load(name, contents, **options):
        (tmp_path / name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
        try:
            with warnings.catch_warnings():
                warnings.filterwarnings("error", ".*crosses itself")
                return nb.load(tmp_path / name, **{"walk": True, "cell_size": 0.5} | options)
        except nb.InputError as error:
            if "this build lacks" in str(error):
                pytest.skip("built without Assimp")
            raise

    return load


def triangles_of(world):
    vertices, triangles = _core.level_mesh(world._map)
    return vertices[np.array(triangles)]


def areas_from_above(world):
    a, b, c = triangles_of(world).transpose(1, 0, 2)
    return np.cross(b - a, c - a)[:, 1] / 2


def square(x, z):
    return [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)]


def grown_floor(rng, count):
    """Squares that are glued on one by one, and their outline. It runs into slits, and through
    those round any holes."""
    cells, outline = {(0, 0)}, square(0, 0)
    while len(cells) < count:
        i = rng.randrange(len(outline))
        (x, z), (to_x, to_z) = outline[i - 1], outline[i]
        out_x, out_z = z - to_z, to_x - x
        beyond = [(x + out_x, z + out_z), (to_x + out_x, to_z + out_z)]
        cell = min((x, z), (to_x, to_z), *beyond)
        if cell not in cells:
            cells.add(cell)
            outline[i:i] = beyond
    return sorted(cells), outline


def without(outline, is_needless):
    outline, at, kept = list(outline), 0, 0
    while kept < len(outline):
        at %= len(outline)
        if is_needless(outline[at - 1], outline[at], outline[(at + 1) % len(outline)]):
            del outline[at]
            kept = 0
        else:
            at, kept = at + 1, kept + 1
    return outline


def is_spike(a, b, c):
    return a in (b, c)


def is_in_line(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) == (b[1] - a[1]) * (c[0] - a[0])


def seeded_floor(seed):
    """As one face, and as quads."""
    rng = random.Random(seed)
    cells, outline = grown_floor(rng, rng.randrange(3, 70))
    outline = without(outline, rng.choice([is_spike, is_in_line, lambda *_: False]))
    outline = [corner for corner in outline for _ in range(1 + (rng.random() < 0.05))]
    first = rng.randrange(len(outline))
    angle, slope = rng.choice([0, rng.uniform(0, 7)]), rng.choice([0, 0.25])

    def placed(face):
        cos, sin = math.cos(angle), math.sin(angle)
        turned = [(x * cos - z * sin, x * sin + z * cos) for x, z in face]
        return [(round(2 * x, 6), round(slope * x, 6), round(2 * z, 6)) for x, z in turned]

    return [placed(outline[first:] + outline[:first])], [placed(square(*cell)) for cell in cells]


@pytest.mark.parametrize("write", [obj, ply, fbx])
def test_seeded_concave_floors_give_the_cells_of_their_quads(load, write):
    for seed in range(150 if write is obj else 30):
        face, quads = seeded_floor(seed)
        world = load(f"face.{write.__name__}", write(face))
        assert world.hash == load("quads.obj", obj(quads)).hash, seed
        assert np.abs(areas_from_above(world)).sum() == pytest.approx(4 * len(quads), 1e-4), seed


@pytest.mark.parametrize("first", range(6))
def test_a_path_goes_round_the_notch_of_a_face(load, first):
    world = load("ngon.obj", obj([L_SHAPE[first:] + L_SHAPE[:first]]))
    path = world.search(world.level.cell((4, 0, 9)), world.level.cell((9, 0, 4)))
    assert path.cost / 2 == pytest.approx(8.828, abs=1e-3)


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("axis", range(3))
def test_a_face_keeps_its_winding_whichever_way_it_faces(load, axis, way):
    dart = [(0, 0, 0), (0, 0, 10), (2, 0, 2), (10, 0, 0)]
    for face, area in [(L_SHAPE, 75), (dart, 20), (dart[1:] + dart[:1], 20)]:
        world = load("a.obj", obj([np.roll(face[::way], axis, 1)]), walk=False)
        a, b, c = triangles_of(world).transpose(1, 0, 2)
        areas = way * np.cross(b - a, c - a)[:, (1 + axis) % 3] / 2
        assert areas.min() > 0
        assert areas.sum() == area


def test_a_convex_face_that_is_not_flat_keeps_its_diagonals(load):
    corners = [(0, 0, 0), (0, 1, 4), (4, 0, 4), (6, 1, 2), (4, 0, 0)]
    for size, cuts in [(4, [[0, 1, 2], [0, 2, 3]]), (5, [[4, 0, 1], [4, 1, 2], [4, 2, 3]])]:
        world = load("a.obj", obj([corners[:size]]))
        assert triangles_of(world).tolist() == np.array(corners)[cuts].tolist()


def test_two_rooms_joined_by_a_bent_line_gain_no_floor(load):
    there = [(2, 2), (2, 9), (9, 9)]
    outline = [(2, 0), (0, 0), (0, 2), *there, (9, 11), (11, 11), (11, 9), *there[::-1]]
    for first in range(len(outline)):
        face = [(x, 0, z) for x, z in outline[first:] + outline[:first]]
        assert np.abs(areas_from_above(load("a.obj", obj([face])))).sum() == 8


@pytest.mark.parametrize("shape", ["star", "spiral", "disc"])
def test_a_rough_face_of_thousands_of_corners_is_covered_once(load, shape):
    rng = np.random.default_rng(1)
    angles = np.linspace(0, -2 * np.pi, 6000, endpoint=False)
    radii = rng.uniform(5, 50, len(angles)) if shape == "star" else np.full(len(angles), 50)
    if shape == "spiral":
        angles = np.concatenate([angles[::2], angles[::-2]]) * 10
        radii = 5 - angles / 2 + 2 * (np.arange(len(angles)) < 3000)
    x, z = radii * np.cos(angles), radii * np.sin(angles)
    face = np.stack([x, rng.uniform(0, 0.01, len(x)), z], 1)
    areas = areas_from_above(load("a.obj", obj([face]), cell_size=10))
    assert np.abs(areas).sum() == pytest.approx((z * np.roll(x, -1) - x * np.roll(z, -1)).sum() / 2)


@pytest.mark.parametrize("seed", [13, 762, 930])
def test_a_face_that_touches_itself_may_be_rounded_coarsely(load, seed):
    face, quads = seeded_floor(seed)
    areas = areas_from_above(load("a.obj", obj(np.round(face, 4))))
    assert np.abs(areas).sum() == pytest.approx(4 * len(quads), 1e-3)


def test_a_face_that_crosses_itself_gets_a_warning(tmp_path):
    eight = [(1, 0, 0), (1, 0, 4), (9, 0, 0), (9, 0, 4)]
    (tmp_path / "a.obj").write_text(obj([eight, [*eight[:3], (9, 0, 2), eight[3]]]))
    with pytest.warns(UserWarning, match="the face at 1,0,0, and of 1 more, crosses itself"):
        nb.load(tmp_path / "a.obj", cell_size=1)


@pytest.mark.parametrize("kind", ["ascii", "binary_little_endian", "binary_big_endian"])
def test_ply_strips_alternate_restart_and_are_stitched(load, kind):
    corners = [(x, 0, z) for x in (-10, 0, 10) for z in (0, 10)]
    rest = "element tristrips 1\nproperty list int int vertex_indices\n"
    header = ply_header(kind, 6, rest, "short").encode()
    whole = load("a.obj", obj([[corners[i] for i in (0, 1, 5, 4)]]))

    def file(strips):
        numbers = [*np.ravel(corners), len(strips), *strips]
        if kind == "ascii":
            rows = [*corners, numbers[18:]]
            return header + "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()
        order = ">" if "big" in kind else "<"
        return header + struct.pack(f"{order}18h{len(strips) + 1}i", *numbers)

    for strips in (
        [0, 1, 2, 3, 4, 5],
        [0, 1, 2, -1, 2, 1, 3, -1, 2, 3, 4, 5, -1],
        [2, 3, 4, 5, 5, 0, 0, 1, 2, 3],
    ):
        world = load("a.ply", file(strips))
        assert world.hash == whole.hash
        assert areas_from_above(world).tolist() == [50] * 4
    with pytest.raises(nb.InputError, match="there is no vertex 6"):
        load("a.ply", file([0, 1, 6]))


def test_a_strip_of_two_triangles_is_a_whole_floor(load):
    rest = "element tristrips 1\nproperty list int int vertex_indices\n"
    numbers = struct.pack("<12f6i", 0, 0, 0, 0, 0, 10, 10, 0, 10, 10, 0, 0, 5, 0, 1, 3, 2, -1)
    header = ply_header("binary_little_endian", 4, rest, "float")
    assert load("a.ply", header.encode() + numbers).free.sum() == 441


def test_a_georeferenced_ply_keeps_its_shape(load):
    far = load("a.ply", ply([np.add(L_SHAPE, (500_000.125, 0, 5_400_000.125))]))
    assert far.hash == load("a.ply", ply([np.add(L_SHAPE, (0.125, 0, 0.125))])).hash


def test_an_stl_facet_that_lost_a_vertex_names_its_line(load):
    text = "solid\nfacet\nouter loop\nvertex 0 0 0\nvertex 0 0 1\nendloop\nendfacet\nendsolid\n"
    with pytest.raises(nb.InputError, match=r"a\.stl:7: a facet needs 3 vertices"):
        load("a.stl", text)


def test_fbx_coordinates_stand_whatever_its_axes_units_and_lamps(load):
    axes = {"UpAxis": 2, "FrontAxis": 1, "FrontAxisSign": -1, "CoordAxis": 0}
    settings = "".join(f'P: "{key}", "int", "Integer", "",{axes[key]}\n' for key in axes)
    settings += 'P: "UnitScaleFactor", "double", "Number", "",100'
    lamps = "".join(
        f'Model: {i}, "Model::lamp", "Light" {{\n Version: 232\n}}\n'
        f'NodeAttribute: {i + 1}, "NodeAttribute::lamp", "Light" {{\n}}\n'
        for i in (30, 40)
    )
    links = "".join(f'C: "OO",{i},0\nC: "OO",{i + 1},{i}\n' for i in (30, 40))
    floor = [[(x, -z, y) for x, y, z in L_SHAPE]]
    text = fbx(floor, settings, lamps, links)
    assert load("a.fbx", text, up="z").hash == load("a.obj", obj(floor), up="z").hash
    with pytest.warns(UserWarning, match="says that z is up, but y is taken: give --up z"):
        load("a.fbx", text, walk=False)


def test_lack_of_memory_in_assimp_is_not_blamed_on_the_file(load, tmp_path):
    text = fbx([L_SHAPE])
    load("a.fbx", text)
    (tmp_path / "a.fbx").write_text(text.replace("a: 0,1,2", "a: " + "0," * 3_000_000 + "1,2"))
    done = subprocess.run(
        [COMMAND, "info", tmp_path / "a.fbx"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (150 << 20, 150 << 20)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.strip()) == (2, "navbench: out of memory")
