"""Which kind of map a file is taken for, and what is said of files that are no map."""

import re
import zipfile
from pathlib import Path

import pytest
from map_files import TILE_SET, layer, load, refusal, rows, tmx
from PIL import Image

pytestmark = [
    pytest.mark.filterwarnings("ignore:.* taking "),
    pytest.mark.usefixtures("in_own_folder"),
]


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
