"""Images, ROS maps and OctoMaps as levels, and the warning that almost nothing is free."""

import io
import json
import pickle
import re
import struct
import warnings

import numpy as np
import pytest
from PIL import Image

import navbench as nb

WHITE, BLACK, GREEN, BLUE = (255, 255, 255), (0, 0, 0), (0, 255, 0), (0, 0, 255)
ROS = {"resolution": 0.5, "origin": [0, 0, 0], "occupied_thresh": 0.65, "free_thresh": 0.196}

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    pytest.mark.usefixtures("in_own_folder"),
]


def load(file, **options):
    try:
        return nb.load(file, **options)
    except nb.InputError as error:
        if "this build lacks" in str(error):
            pytest.skip(str(error))
        raise


def load_warned(file, **options):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        return load(file, **options), "\n".join(str(each.message) for each in said)


def write(name, data):
    with open(name, "wb") as file:
        file.write(data.encode() if isinstance(data, str) else data)
    return name


def image(pixels, name="a.png"):
    Image.fromarray(np.array(pixels, np.uint8)).save(name)
    return name


def rows(world):
    return "/".join("".join("@."[free] for free in row) for row in world.free.tolist())


def ros(picture, **keys):
    lines = [f"{key}: {value}\n" for key, value in ({"image": picture} | ROS | keys).items()]
    return write("robot.yaml", "".join(lines))


def bmp(size, bits, compression, data, palette=b"\0\0\0\0\xff\xff\xff\0"):
    header = struct.pack("<IiiHHI20x", 40, *size, 1, bits, compression) + palette
    return struct.pack("<2s8xI", b"BM", 14 + len(header)) + header + data


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_a_bmp_gives_its_pixels_and_is_refused_if_cut_off(mode):
    free = np.random.default_rng(1).random((3, 11)) < 0.5
    Image.fromarray(free).convert(mode).save(whole := io.BytesIO(), "bmp")
    assert (load(write("a.bmp", whole.getvalue())).free == free).all()
    for size in range(0, len(whole.getvalue()), 1 if mode in ("1", "RGB") else 37):
        with pytest.raises(nb.InputError, match=r"a\.bmp"):
            load(write("a.bmp", whole.getvalue()[:size]))


@pytest.mark.parametrize(
    "data",
    [
        bmp((5, 2), 4, 0, b"\x11\x11\x00\0\x01\x01\x10\0"),
        bmp((5, -2), 4, 0, b"\x01\x01\x10\0\x11\x11\x00\0"),
        bmp((5, 2), 8, 1, b"\4\1\4\0\0\0" + b"\0\5\0\1\0\1\1\0\0\1"),
        bmp((5, 2), 8, 1, b"\4\1\0\0" + b"\0\2\1\0\1\1\1\0\2\1\0\1"),
        bmp((5, 2), 4, 2, b"\4\x11\1\0\0\0" + b"\0\5\x01\x01\x10\0\0\1"),
        bmp((5, -2), 16, 0, struct.pack("<12h", 0, -1, 0, -1, -1, 0, -1, -1, -1, -1, 0, 0), b""),
    ],
)
def test_a_bmp_may_be_packed_or_have_its_top_row_first(data):
    assert rows(load(write("a.bmp", data))) == "@.@../....@"


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (bmp((1, 1), 8, 0, b"\2\0\0\0"), "not in its palette"),
        (bmp((1, 1), 8, 1, b"\1\1\0\0\1\1\0\1"), "more pixels"),
        (bmp((1, 1), 8, 1, b"\1\1"), "cut off"),
        (bmp((1, 1), 0, 4, b""), "not a kind of BMP"),
        (bmp((40000, 40000), 8, 1, b"\0\1"), "--limits"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "not a PNG, BMP or PGM image"),
    ],
)
def test_a_bad_bmp_is_refused_with_the_cause(data, said):
    with pytest.raises(nb.InputError, match=said):
        load(write("a.bmp", data))


def test_invert_swaps_free_and_blocked(navbench):
    costmap = np.full((7, 9), 50)
    costmap[:5, 4] = 254
    image(costmap, "cost.pgm")
    for flags, free in [([], 5), (["--invert"], 58)]:
        info = navbench("info", "cost.pgm", *flags, "--format", "json").stdout
        assert json.loads(info)["free_cells"] == free
    clear = image([[(0, 0, 0, 255), (255, 255, 255, 255), (0, 0, 0, 0)]])
    assert rows(load(clear, invert=True)) == ".@@"
    assert rows(load(clear, invert=True, unknown="free")) == ".@."


@pytest.mark.parametrize("side", [1, 2, 3, 5, 40])
def test_a_cell_of_several_pixels_is_the_dearest_of_them(side):
    factors = np.array([1, 0.5, 3, 7, np.inf])
    kinds = np.random.default_rng(side).choice(5, (23, 31), p=[0.6, 0.3, 0.05, 0.03, 0.02])
    file = image(np.array([WHITE, BLUE, GREEN, (9, 9, 9), BLACK])[kinds])
    padded = np.pad(factors[kinds], [(0, -23 % side), (0, -31 % side)])
    dearest = padded.reshape(-1, side, padded.shape[1] // side, side).max(axis=(1, 3))
    world, _ = load_warned(file, cell_size=side, costs="#0000FF=0.5,#00ff00=3,9=7")
    assert (world.free == np.isfinite(dearest)).all()
    if world.free.any():
        asked = world.queries(random=30)
        expected = nb.Grid(world.free).search_many(asked, cost_array=dearest)["cost"]
        assert np.allclose(world.search_many(asked)["cost"], expected, equal_nan=True)


def test_cell_sizes_of_an_image_are_compared_in_pixels(navbench):
    pixels = np.full((24, 24), 255)
    pixels[:, 11] = 0
    pixels[4:6, 11] = 255
    words = f"compare --map {image(pixels)} --cell-size 1,2,4 --algo astar --world-units"
    done = navbench(*words.split(), "--from", "1,4", "--to", "21,4", "--format", "json")
    answers = [run["queries"][0] for run in json.loads(done.stdout)["runs"]]
    assert [answer["cost"] for answer in answers] == [20, 10, None]
    assert load("a.png", cell_size=4).level.cell((7, 8)) == (1, 2)


def test_colours_are_terrain():
    file = image([[WHITE, GREEN, GREEN, WHITE, BLUE, WHITE]])
    world = load(file, costs={"#00ff00": 3, "#0000ff": "blocked"}, threshold=0.1)
    assert rows(world) == "....@."
    for each in (world, pickle.loads(pickle.dumps(world))):
        assert each.search((0, 0), (3, 0)).cost == 7
        assert each.search((0, 0), (5, 0), costs="#0000ff=2").cost == 10
    assert rows(load(file, costs="#00ff00=blocked", invert=True)) == "@@@@.@"
    assert "names #00fe00, but no cell has" in load_warned(file, costs="#00fe00=3")[1]
    for name in ("#0f0", "#00ff00ff", "#00gg00"):
        with pytest.raises(nb.InputError, match=f"'{name}' is not a colour"):
            load(file, costs={name: 3})


def test_grey_values_are_numbers_as_the_file_holds_them():
    world = load(write("a.pgm", "P2 4 1 1000 1000 300 0 1000"), costs="300=2,0=4")
    assert world.search((0, 0), (3, 0)).cost == 7


def test_each_remedy_for_an_image_with_little_free_works():
    park = np.full((20, 20, 3), (60, 140, 50))
    park[0, :3] = WHITE
    _, said = load_warned(image(park))
    assert "a.png: only 0.75% of the cells are free" in said
    assert "--invert" in said
    costs, threshold = re.search(r'--costs "(.*)".*--threshold (\S+)', said).groups()
    for remedy in ({"costs": costs}, {"threshold": float(threshold)}, {"invert": True}):
        assert load("a.png", **remedy).free.mean() > 0.99

    ink = np.zeros((7, 9, 4))
    ink[:5, 4, 3] = 255
    _, said = load_warned(image(ink))
    assert "no cell is free; --unknown free opens the 92.1% that are unknown (In Python" in said
    assert load("a.png", unknown="free").free.sum() == 58

    hatched = image(255 * (np.indices((8, 8)).sum(axis=0) % 4 > 0))
    assert "a smaller --cell-size" in load_warned(hatched, cell_size=4)[1]


def test_other_levels_with_little_free_name_their_flags():
    assert "--unknown free opens the 100%" in load_warned(ros(image([[205] * 4])))[1]
    assert "negate: 1" in load_warned(ros(image([[0] * 4])))[1]
    # With z up: a great floor, and the side of a small crate.
    corners = ["0 0 0", "99 0 0", "99 40 0", "0 40 0", "0 1 0", "0 1 9", "0.5 1 9", "0.5 1 0"]
    write("a.obj", "".join(f"v {each}\n" for each in corners) + "f 1 2 3 4\nf 5 6 7 8\n")
    assert "if z is up, give --up z" in load_warned("a.obj", walk=True, cell_size=0.5)[1]
    assert load("a.obj", walk=True, cell_size=0.5, up="z").free.mean() > 0.9
    assert "no cell is free; --invert swaps" in load_warned(write("a.csv", "1,1\n1,1\n"))[1]
    tiles = {"type": "map", "width": 2, "height": 1, "layers": [{"name": "a", "data": [1, 1]}]}
    assert (
        "no cell is free; --layer" in load_warned(write("a.tmj", json.dumps(tiles)), layer="a")[1]
    )
    assert rows(load(write("walls.map", "@@@\n"))) == "@@@"


def test_info_shows_the_unknown_share(navbench):
    # One occupied voxel at each of two corners of a cube of 2.
    tree = b"\x00\xc0" + b"\x03\x00" * 14 + b"\x02\x80"
    write("posts.bt", b"# Octomap OcTree binary file\nid OcTree\nsize 18\nres 0.1\ndata\n" + tree)
    assert "no cell is free; --unknown free opens the 75%" in load_warned("posts.bt")[1]
    robot = ros(image([[254, 205, 205, 0]], "floor.pgm"))
    load(robot)
    clear = image([[(0, 0, 0, 0), (255, 255, 255, 255)]])
    for file, unknown in [("posts.bt", 6), (robot, 2), (clear, 1)]:
        info = navbench("info", file, "--unknown", "free", "--format", "json").stdout
        assert json.loads(info)["unknown_cells"] == unknown
    assert re.search(r"unknown cells +2 \(50.00%\)", navbench("info", robot).stdout)


@pytest.mark.parametrize(
    ("pixels", "keys", "usual", "unknown_free"),
    [
        ([255, 254, 128, 1, 0], {"free_thresh": 0, "occupied_thresh": 1}, ".@@@@", "....@"),
        (
            [255, 254, 128, 1, 0],
            {"mode": "scale", "free_thresh": 0, "occupied_thresh": 1},
            "..@@@",
            "...@@",
        ),
        ([(255, 255), (255, 200), (0, 255), (0, 254)], {"mode": "scale"}, ".@@@", "..@."),
        ([(255, 255), (255, 200), (0, 255), (0, 254)], {}, ".@@@", "..@."),
        ([(0, 0), (50, 255), (100, 0), (255, 255)], {"mode": "raw", "negate": 1}, ".@@@", "..@."),
    ],
)
def test_a_ros_map_is_read_as_nav2_reads_it(pixels, keys, usual, unknown_free):
    file = ros(image([pixels]), **keys)
    assert (rows(load(file)), rows(load(file, unknown="free"))) == (usual, unknown_free)


def test_a_ros_map_may_name_a_bmp():
    assert rows(load(ros(image([[254, 205, 0]], "m.bmp")))) == ".@@"


def test_the_savers_unknown_grey_is_free_with_a_warning():
    world, said = load_warned(ros(image([[254, 205, 0, 0]]), free_thresh=0.25))
    assert rows(world) == "..@@"
    assert re.search(r"robot.yaml:5: 25% of the pixels are grey 205.*free_thresh: 0.196", said)
    world, said = load_warned(ros("a.png", mode="scale"))
    assert rows(world) == "..@@"
    assert "mode: trinary with free_thresh: 0.196" in said
    assert rows(load(ros(image([[254, 0]]), free_thresh=0.25))) == ".@"


@pytest.mark.parametrize("named", ["maps/room.pgm", "/nowhere/room.pgm", r"C:\maps\room.pgm"])
def test_an_image_that_has_lost_its_folder_is_pointed_out(named):
    image([[254]], "room.pgm")
    with pytest.raises(nb.InputError, match=r"robot.yaml:1: .*'room.pgm' lies beside it"):
        load(ros(named))


def test_a_no_break_space_in_yaml_is_named_wherever_it_matters():
    picture = image([[254, 0]], "at 9\u202fAM.png")
    with open(ros(picture, negate=0), encoding="utf-8") as file:
        text = file.read()
    assert rows(load(write("robot.yaml", f"# a\u00a0\n{text[:-1]} # b:\u00a0c\n"))) == ".@"
    places = [found.start() for found in re.finditer(r"(?<=[:,]) |:|\n", text)]
    for at in places:
        damaged = text[:at] + "\u00a0" + text[at + (text[at] == " ") :]
        line = text.count("\n", 0, at) + 1
        with pytest.raises(nb.InputError, match=f"robot.yaml:{line}: .*no-break space"):
            load(write("robot.yaml", damaged))
