"""Grids of numbers: tables of text, and NumPy arrays."""

import gzip
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from map_files import (
    SWAMP,
    WALL,
    WALL_ROWS,
    layer,
    load,
    refusal,
    rows,
    tmx,
)

pytestmark = [
    pytest.mark.filterwarnings("ignore:.* taking "),
    pytest.mark.usefixtures("in_own_folder"),
]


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
