"""Polygon meshes on the command line: .mesh files, and every command that takes a map."""

import csv
import gzip
import io
import json
import math
import os
import zipfile
from pathlib import Path

import jsonschema
import pytest

# Three squares that make an L, with its inner corner at 0,0. Faces begin on line 12.
HALL = """mesh
2
8 3
-2 -2 2 0 -1
0 -2 3 1 0 -1
2.5 -2 2 1 -1
-2 0 3 0 2 -1
0 0 4 1 -1 2 0
2.5 0 2 1 -1
-2 2 2 2 -1
0 2 2 2 -1
4 0 1 4 3 -1 -1 1 2
4 1 2 5 4 0 -1 -1 -1
4 3 4 7 6 -1 0 -1 -1
"""
# The same, with the missing square as an obstacle. Faces begin on line 13.
HALL_3 = """mesh
3
9 4
-2 -2
0 -2
2.5 -2
-2 0
0 0
2.5 0
-2 2
0 2
2.5 2
0 4 5 6 9 8 -4 -3 0 0
1 4 1 2 5 4 0 0 3 4
1 4 2 3 6 5 2 0 0 -1
1 4 4 5 8 7 0 2 -1 0
"""
ROUND = math.hypot(2, 0.5) + math.hypot(0.25, 1.5)
QUERIES = f"""version 1
0 hall.mesh 5 4 2 -0.5 -0.25 1.5 {ROUND:.10f}
0 hall.mesh 5 4 -1.5 -1 1.5 -1 3
"""
SCHEMA = json.loads((Path(__file__).parents[2] / "docs/results.schema.json").read_text())


@pytest.fixture(autouse=True)
def _hall(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("hall.mesh").write_text(HALL)
    Path("hall.mesh.scen").write_text(QUERIES)


def output(navbench, line, code=0):
    return json.loads(navbench(*line.split(), "--format", "json", code=code).stdout)


def first_run(navbench, line, code=0):
    return output(navbench, f"run --algo polyanya --repeat 1 {line}", code)["runs"][0]


def test_real_endpoints_are_in_every_output_and_read_back(navbench):
    line = ["compare", "--map", "hall.mesh", "--paths"]
    navbench(*line, "--out", "hall.json")
    results = json.loads(Path("hall.json").read_text())
    jsonschema.validate(results, SCHEMA)
    run = next(run for run in results["runs"] if run["algo"] == "polyanya")
    assert (run["metric"], run["rules"], run["lengths"]) == ("euclidean", {}, "euclidean")
    bent = run["queries"][0]
    assert (bent["start"], bent["goal"]) == ([2, -0.5], [-0.25, 1.5])
    assert bent["path"] == [[2, -0.5], [0, 0], [-0.25, 1.5]]
    assert (bent["cost"], bent["oracle"]) == (pytest.approx(ROUND), "reference")
    assert (bent["turns"], bent["clearance"], run["queries"][1]["clearance"]) == (1, 0, 0.5)
    assert output(navbench, "report hall.json") == results
    Path("sorted.json").write_text(json.dumps(results, sort_keys=True))
    assert output(navbench, "report sorted.json") == results
    row = next(csv.DictReader(io.StringIO(navbench(*line, "--format", "csv").stdout)))
    assert (row["start_y"], row["start_z"], row["goal_x"]) == ("-0.5", "", "-0.25")
    one = navbench(*line, "--from", "-1.5,-1", "--to", "-.25,1e0")
    assert "from -1.5,-1 to -0.25,1; euclidean" in one.stdout


def test_only_a_polygon_mesh_has_real_endpoints_in_its_results(navbench):
    results = output(navbench, "run --map maze.map --algo polyanya --sample 2")
    results["runs"][0]["queries"][1]["goal"][1] = 0.5
    Path("odd.json").write_text(json.dumps(results))
    said = navbench("report", "odd.json", code=2).stderr
    assert "runs[0].queries[1].goal[1] is not a whole number" in said


@pytest.mark.parametrize(
    ("ends", "status"),
    [
        ("--from 1,1 --to 0,0", "start_blocked"),
        ("--from 0,0 --to 1,1", "goal_blocked"),
        ("--from 0,0 --to 1e300,0", "out_of_bounds"),
        ("--from 2.5,0 --to 2.5,0", "found"),
    ],
)
def test_an_endpoint_is_held_to_the_faces(navbench, ends, status):
    assert first_run(navbench, f"--map hall.mesh {ends}")["queries"][0]["status"] == status


def test_queries_are_told_apart_by_their_hash(navbench):
    lines = ["--from 0,0 --to 1,-1", "--from -0,0 --to 1,-1", "--from 0,0 --to 1.1,-1"]
    a, same, b = (first_run(navbench, f"--map hall.mesh {line}")["queries_hash"] for line in lines)
    assert a == same != b


def test_every_way_to_save_it_is_the_same_mesh(navbench):
    info = output(navbench, "info hall.mesh")
    names = ["vertices", "faces", "islands", "area", "min_x", "min_y", "max_x", "max_y"]
    assert [info[name] for name in names] == [8, 3, 1, 13, -2, -2, 2.5, 2]
    Path("three.mesh").write_text(HALL_3)
    Path("bare.txt").write_bytes(("# A hall.\n" + HALL).replace("\n", "\r\n").encode("utf-16"))
    Path("wrapped.mesh").write_text(HALL.replace(" ", "\n"))
    Path("packed.mesh.gz").write_bytes(gzip.compress(HALL.encode()))
    with zipfile.ZipFile("both.zip", "w") as archive:
        archive.writestr("a/hall.mesh", HALL)
        archive.writestr("a/hall.mesh.scen", QUERIES)
    for name in ("three.mesh", "bare.txt", "wrapped.mesh", "packed.mesh.gz", "both.zip"):
        assert output(navbench, f"info {name}")["map_hash"] == info["map_hash"], name
    navbench("convert", "three.mesh", "two.mesh")
    assert Path("two.mesh").read_text() == HALL


def test_an_edge_that_cannot_be_crossed_is_a_wall(navbench):
    Path("shut.mesh").write_text(HALL_3.replace("0 0 3 4", "0 0 -3 4").replace("5 2 0", "5 -2 0"))
    assert output(navbench, "info shut.mesh")["islands"] == 2
    run = first_run(navbench, "--map shut.mesh --from -1,-1 --to 1,-1")
    assert run["queries"][0]["status"] == "no_path"


def one_face(*points):
    rows = "".join(f"{x} {y}\n" for x, y in points)
    count = len(points)
    corners = " ".join(str(1 + i) for i in range(count))
    return f"mesh\n3\n{count} 1\n{rows}1 {count} {corners}{' 0' * count}\n"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (HALL.replace("-2 -2 2", "-0.5 -0.5 2"), ":12: face 0 is concave at -0.5,-0.5"),
        (one_face((0, 0), (0, 1), (1, 0)), ":7: face 1 is clockwise"),
        (one_face((0, 0), (1, 1), (3, 3)), ":7: face 1 has no area"),
        (one_face((0, 0), (1, 0), (1, 0), (0, 1)), ":8: face 1 has an edge of no length"),
        (one_face((0, 0), (2, 2), (2, 0), (0, 2)), ":8: face 1 crosses itself"),
        (one_face((0, 0), (5, 3), (-1, 3), (4, 0), (2, 5)), ":9: face 1 crosses itself"),
        (one_face((0, 0), (3, 0), (2, 0), (0, 2)), ":8: face 1 crosses itself"),
        (one_face((0, 0), (1e13, 0), (0, 1)), ":5: vertex 2 has a coordinate beyond"),
        (one_face((0, 0), ("nan", 0), (0, 1)), ":5: a vertex's x is 'nan'"),
        (one_face((0, 0), (1, 0), (0, 1)).replace("\n1 3", "\n0 3"), ": no face is traversable"),
        (HALL.replace("-1 -1 1 2", "-1 -1 2 1"), ":12: face 0 has a crossed link"),
        (HALL.replace("-1 -1 1 2", "0 -1 1 2"), ":12: face 0 has a crossed link"),
        (HALL.replace("-1 -1 1 2", "-1 -1 -1 2"), ":13: face 1 has a one-sided link"),
        (HALL_3.replace("0 0 3 4", "0 0 -3 4"), ":15: face 3 has a one-sided link"),
        (HALL.replace("-2 -2 2 0", "-2 -2 2 1"), ":4: vertex 0 has a crossed link"),
        (HALL.replace("-2 -2 2 0", "-2 -2 2 3"), ":4: vertex 0 names face 3, which is out of"),
        (HALL.replace("4 3 4 7", "4 3 4 8"), ":14: face 2 names vertex 8, which is out of"),
        (HALL.replace("-1 -1 1 2", "-2 -1 1 2"), ":12: face 0 names face -2, which is out of"),
        (HALL_3.replace("1 4 1 2", "1 4 0 2"), ":14: face 2 names vertex 0, which is out of"),
        (HALL_3.replace("-4 -3", "-2147483648 -3"), ":13: face 1 names face 2147483648"),
        (HALL_3.replace("1 4 1 2", "2 4 1 2"), ":14: face 2 begins with 2"),
        (HALL.replace("4 3 4 7", "2 3 4 7"), ":14: face 2 has 2 vertices"),
        (HALL.replace("4 3 4 7", "3 3 4 7"), ":14: face 2 names face 6"),
        (HALL.replace("-1 -1 1 2", "-1 -1 1"), ":12: face 0, whose row is short"),
        (HALL + "3 0 1 4 -1 -1 -1\n", ":15: there are more rows"),
        (HALL.replace("8 3", "8 4"), ":14: the file ends before face 3 does"),
        (HALL_3.replace("9 4", "10 4"), ":13: vertex 10 has numbers left over"),
        (HALL[:-4], ":14: the file ends before face 2 does"),
        (HALL.replace("8 3", "2000000000 3"), ":3: a polygon mesh of 2000000000 vertices"),
        (HALL.replace("4 3 4 7", "2000000000 3 4 7"), ":14: a polygon mesh of 8 vertices"),
        (HALL.replace("8 3", "8 -3"), ":3: 8 vertices and -3 faces make no"),
        (HALL.replace("mesh\n2", "mesh\n1"), ":2: this is version 1 of .mesh"),
        ("MeshVersionFormatted 1\n", ":1: this is not a polygon mesh"),
    ],
    ids=lambda value: value if value.startswith(":") else "",
)
def test_a_bad_mesh_is_refused_with_its_line(navbench, text, said):
    Path("bad.mesh").write_text(text)
    assert "bad.mesh" + said in navbench("info", "bad.mesh", code=2).stderr


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (QUERIES.replace("-1.5 -1", "-9 -1"), ":3: the query from -9,-1 to 1.5,-1 has an end out"),
        (QUERIES.replace("-1.5", "inf"), ":3: a start coordinate is 'inf'"),
        (QUERIES.replace("-1 3", "3"), ":3: expected 9 columns"),
        (HALL, ":1: this is a map, not a scenario"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_line(navbench, text, said):
    Path("hall.mesh.scen").write_text(text)
    assert "hall.mesh.scen" + said in navbench("compare", "--map", "hall.mesh", code=2).stderr


def test_published_lengths_are_checked_unless_they_are_ignored(navbench):
    Path("hall.mesh.scen").write_text(QUERIES.replace("-1 3", "-1 3.01"))
    run = first_run(navbench, "--map hall.mesh --lengths euclidean", code=1)
    assert "less than the published 3.01" in run["queries"][1]["fault"]
    assert first_run(navbench, "--map hall.mesh --lengths ignore")["lengths"] == "ignore"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        *(
            (f"compare {flag}", f"{flag.split()[0]} has no meaning on a polygon mesh")
            for flag in ["--moves 8", "--costs S=2", "--snap 1", "--endpoints corners", "--partial"]
        ),
        ("info --radius 1", "--radius has no meaning on a polygon mesh"),
        ("compare --walk", "--walk is for a level that is turned into cells"),
        ("compare --world-units", "--world-units needs a grid"),
        ("compare --scale-map", "--scale-map needs a grid"),
        ("compare --lengths octile", "use euclidean or ignore"),
        ("compare --out paths.obj", "needs a grid or voxels"),
        ("compare --from nan,1 --to 0,0", "'nan,1' is not a point on a polygon mesh"),
        ("compare --from 0,0,0 --to 0,0", "'0,0,0' is not a point on a polygon mesh"),
        ("compare --from 0,0 --to 1,0 --to 2,0", "give --to once"),
        ("compare --algo astar", "astar needs cells"),
        ("replay", "replay needs a grid"),
        ("towers --waypoint 1,1 --waypoint 2,2 --all", "towers needs a grid"),
    ],
)
def test_what_has_no_meaning_on_a_polygon_mesh_is_refused_by_name(navbench, line, said):
    assert said in navbench(*line.split(), "--map", "hall.mesh", code=2).stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("hall.mesh a.map", "a polygon mesh is written as .mesh"),
        ("hall.mesh a.gr", "a polygon mesh is written as .mesh"),
        ("roads.gr a.mesh", "made of a 2D map, and this is a graph"),
        ("building.3dmap a.mesh", "made of a 2D map, and this is a 3D map"),
        ("rooms.map a.mesh --costs .=2", "cannot keep the factors"),
        ("rooms.map a.mesh --costs .=blocked", "no free cell"),
        ("rooms.map a.mesh --radius 1", "--radius is only for"),
        ("rooms.map a.map --endpoints corners", "--endpoints is only for"),
    ],
)
def test_what_cannot_be_converted_is_refused(navbench, line, said):
    assert said in navbench("convert", *line.split(), code=2).stderr


@pytest.mark.parametrize("endpoints", ["centres", "corners"])
def test_a_converted_grid_has_the_grids_lengths(navbench, endpoints):
    navbench("gen", "rooms", "--size", 60, "--queries", 30, "--out", "a.map")
    navbench("convert", "a.map", "a.mesh", "--endpoints", endpoints)
    asked = "--scen a.map.scen --lengths ignore"
    on_grid = first_run(navbench, f"--map a.map {asked} --endpoints {endpoints}")["queries"]
    on_mesh = first_run(navbench, f"--map a.mesh {asked}")["queries"]
    assert [query["cost"] for query in on_mesh] == pytest.approx([q["cost"] for q in on_grid])


def test_a_suite_takes_meshes_among_grids_and_the_gate_sees_a_small_change(navbench):
    suite = 'maps = ["hall.*", "rooms.map"]\nalgos = ["polyanya", "jps"]\nsample = 2\n'
    Path("suite.toml").write_text(suite)
    for shard in (1, 2):
        navbench("suite", "suite.toml", "--shard", f"{shard}/2", "--out", f"{shard}.json")
    navbench("merge", "1.json", "2.json", "--out", "before.json")
    results = json.loads(Path("before.json").read_text())
    assert [run["map"] for run in results["runs"]] == ["hall.mesh", "rooms.map", "rooms.map"]
    navbench("gate", "before.json", "before.json")
    results["runs"][0]["queries"][1]["cost"] += 1e-6
    Path("after.json").write_text(json.dumps(results))
    said = navbench("gate", "before.json", "after.json", code=1).stdout
    assert "(-1.5,-1 to 1.5,-1)" in said
    assert "cost 3 to 3.000001" in said
    navbench("report", "before.json", "--out", "report.html")
    page = Path("report.html").read_text()
    assert "--from 2,-0.5 --to=-0.25,1.5" in page or "--from=-1.5,-1 --to 1.5,-1" in page


def test_a_grid_and_a_mesh_of_one_name_each_take_their_own_scenario(navbench):
    Path("all").mkdir()
    navbench("gen", "rooms", "--size", 40, "--queries", 3, "--out", "all/hall.map")
    Path("all/hall.mesh.scen").write_text(QUERIES)
    assert len(first_run(navbench, "--map hall.mesh --scen all")["queries"]) == 2
    assert len(first_run(navbench, "--map all/hall.map --scen all")["queries"]) == 3


@pytest.fixture
def folder():
    published = Path(os.environ.get("NAVBENCH_DATA", "absent"), "mesh")
    if not published.exists():
        pytest.skip("NAVBENCH_DATA has no mesh/")
    return published


def test_the_published_lengths_of_a_version_3_mesh_are_reproduced(navbench, folder):
    queries = first_run(navbench, f"--map {folder}/scene_mp_2p_01.mesh --sample all")["queries"]
    assert len(queries) == 2000
    assert max(abs(query["cost"] - query["reference"]) for query in queries) < 1e-9


def test_a_published_mesh_and_its_merged_form_give_equal_lengths(navbench, folder):
    rows = [
        "0 arena 49 49 {} {} {} {} {}\n".format(*query["start"], *query["goal"], query["cost"])
        for query in first_run(navbench, f"--map {folder}/arena.mesh --random 200")["queries"]
    ]
    Path("arena.scen").write_text("version 1\n" + "".join(rows))
    run = first_run(navbench, f"--map {folder}/arena-merged.mesh --scen arena.scen")
    assert {query["oracle"] for query in run["queries"]} == {"reference"}


def test_a_search_on_a_mesh_has_a_trace(navbench, tmp_path):
    (tmp_path / "l.mesh").write_text(HALL)
    query = ["--from", "2,-1.5", "--to", "-1.5,1.75"]
    navbench("run", "--map", "l.mesh", "--algo", "polyanya", *query, "--trace", "l.trace.json")
    events = json.loads((tmp_path / "l.trace.json").read_text())["events"]
    assert (events[0]["x"], events[0]["y"], events[-1]["type"]) == (2, -1.5, "end")
    assert any("cone" in event for event in events)


def test_a_dent_that_rounding_could_have_made_is_named_so(navbench, tmp_path):
    for x, is_slight in ((-0.999999, True), (-0.5, False)):
        (tmp_path / "l.mesh").write_text(HALL.replace("-2 -2 2", f"{x} -1 2"))
        said = navbench("info", "l.mesh", code=2).stderr
        assert "is concave" in said
        assert ("17 digits" in said) == is_slight
