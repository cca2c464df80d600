"""Graphs on the command line: DIMACS files, and every command that takes a map."""

import csv
import gzip
import io
import json
import os
import zipfile
from pathlib import Path

import jsonschema
import pytest

import navbench as nb

TOWN = "c A town.\np sp 4 5\na 1 2 7\na 1 2 3\na 2 3 0\na 3 3 1\na 1 3 4000000000\n"
PLACES = "p aux sp co 4\nv 1 0 0\nv 2 -30 0\nv 3 -30 0\nv 4 9 9\n"
QUERIES = "p aux sp p2p 2\nq 1 3\nq 3 1\n"
SCHEMA = json.loads((Path(__file__).parents[2] / "docs/results.schema.json").read_text())


@pytest.fixture(autouse=True)
def _town(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"town.gr": TOWN, "town.co": PLACES, "town.p2p": QUERIES}.items():
        Path(name).write_text(text)


def test_a_vertex_keeps_its_number_in_every_output(navbench):
    line = ["compare", "--map", "town.gr", "--paths"]
    navbench(*line, "--out", "town.json")
    results = json.loads(Path("town.json").read_text())
    jsonschema.validate(results, SCHEMA)
    assert len(results["runs"]) == 11
    run = results["runs"][0]
    found, back = run["queries"]
    assert (run["metric"], run["rules"], run["caveat"]) == ("graph weights", {}, None)
    assert (found["start"], found["path"], found["cost"]) == ([1], [[1], [2], [3]], 3)
    assert (found["oracle"], back["status"], back["fault"]) == ("peers", "no_path", None)
    assert json.loads(navbench("report", "town.json", "--format", "json").stdout) == results
    row = next(csv.DictReader(io.StringIO(navbench(*line, "--format", "csv").stdout)))
    assert (row["start_x"], row["start_y"], row["path"]) == ("1", "", "1 2 3")
    one = navbench("run", "--map", "town.gr", "--algo", "astar", "--from", 1, "--to", 3, "--paths")
    assert "from 1 to 3; graph weights" in one.stdout
    assert "path 0: 1 2 3" in one.stdout


def test_packed_and_oddly_saved_files_are_the_same_graph():
    wanted = nb.load("town.gr").hash
    Path("packed.gr.gz").write_bytes(gzip.compress(TOWN.encode()))
    Path("packed.co.gz").write_bytes(gzip.compress(PLACES.encode()))
    with zipfile.ZipFile("both.zip", "w") as archive:
        archive.writestr("roads/a.co", PLACES)
        archive.writestr("roads/a.gr", TOWN)
    Path("odd.gr").write_bytes(TOWN.replace(" ", "\t").replace("\n", "\r\n\r\n").encode("utf-16"))
    Path("bare.txt").write_text(TOWN)
    for name in ("odd.co", "bare.co"):
        Path(name).write_text(PLACES)
    for name in ("packed.gr.gz", "both.zip", "odd.gr", "bare.txt"):
        assert nb.load(name).hash == wanted, name
    Path("town.co").unlink()
    assert nb.load("town.gr").hash != wanted


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("town.gr", "p sp 4 1\na 1 2 -3\n", ":2: the weight is -3"),
        ("town.gr", "p sp 4 1\na 1 2 nan\n", ":2: the weight is 'nan'"),
        ("town.gr", "p sp 4 1\na 1 5 3\n", ":2: there is no vertex 5"),
        ("town.gr", "p sp 4 1\na 0 1 3\n", ":2: there is no vertex 0"),
        ("town.gr", "p sp 4 1\na 1 2 3\na 2 1 3\n", ":3: there are more arcs than the 1"),
        ("town.gr", "p sp 4 3\na 1 2 3\n", ":2: the file ends after 1 of the 3 arcs"),
        ("town.gr", "p sp 4 2\na 1 2 3\na 2", ":3: 'a 2' is not a row"),
        ("town.gr", "c only\n", ":1: the file ends with no line 'p sp"),
        ("town.gr", "a 1 2 3\np sp 4 1\n", ":1: 'p sp VERTICES ARCS' must come first"),
        ("town.gr", "p edge 4 1\ne 1 2\n", ":1: 'p sp VERTICES ARCS' must come first"),
        ("town.gr", "p sp 0 0\n", ":1: a graph needs at least one vertex"),
        ("town.gr", "p sp 2000000000 0\n", ":1: a graph of 2000000000 vertices needs more memory"),
        ("town.gr", PLACES, ":1: this file holds coordinates"),
        ("town.co", "p aux sp co 3\n", ":1: these are coordinates for 3 vertices"),
        ("town.co", PLACES.replace("v 4", "v 3"), ":5: vertex 3 is given twice"),
        ("town.co", PLACES[:-8], ":4: the file ends after 3 of the 4 vertices"),
        ("town.p2p", "p aux sp p2p 1\nq 1 9\n", ":2: there is no vertex 9"),
        ("town.p2p", "version 1\n", ":1: 'p aux sp p2p QUERIES' must come first"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(navbench, name, text, said):
    Path(name).write_text(text)
    assert name + said in navbench("run", "--map", "town.gr", "--algo", "astar", code=2).stderr


def test_no_cut_goes_unsaid(navbench):
    for size in range(1, len(TOWN) - 10, 3):
        Path("town.gr").write_text(TOWN[:size])
        navbench("info", "town.gr", code=2)
    Path("town.gr").write_text(TOWN[:-4])
    assert "town.gr:7: the last line has no end" in navbench("info", "town.gr").stderr


@pytest.mark.parametrize(
    ("line", "said"),
    [
        *(
            (f"compare {flag}", f"{flag.split()[0]} has no meaning on a graph")
            for flag in [
                "--moves 8",
                "--cut-corners",
                "--costs S=2",
                "--entry-cost S=2",
                "--avoid 1,1,1",
                "--avoid-cost 3",
                "--turn-cost 1",
                "--radius 1",
                "--snap 1",
                "--smooth bezier",
            ]
        ),
        ("info --radius 1", "--radius has no meaning on a graph"),
        ("compare --walk", "--walk is only for meshes"),
        ("compare --world-units", "--world-units needs a grid"),
        ("compare --scale-map", "--scale-map needs a grid"),
        ("compare --out paths.obj", "needs a grid or voxels"),
        ("compare --from 1,1 --to 2", "'1,1' is not a vertex"),
        ("compare --from 0 --to 2", "'0' is not a vertex: write its number, from 1 to 4"),
        ("compare --algo jps", "jps needs cells"),
        ("compare --algo astar:heuristic=octile", "heuristic=euclidean or zero"),
        ("compare --algo astar:prune=on", "cannot prune"),
        ("replay", "replay needs a grid"),
        ("towers --waypoint 1,1 --waypoint 2,2 --all", "towers needs a grid"),
        ("render --out a.png --slice 1", "--slice needs a grid"),
    ],
)
def test_what_has_no_meaning_on_a_graph_is_refused_by_name(navbench, line, said):
    assert said in navbench(*line.split(), "--map", "town.gr", code=2).stderr


def test_info_counts_each_kind_of_arc(navbench):
    info = json.loads(navbench("info", "town.gr", "--format", "json").stdout)
    names = ["vertices", "arcs", "one_way_arcs", "parallel_arcs", "loops", "free_arcs", "islands"]
    assert [info[name] for name in names] == [4, 5, 4, 1, 1, 1, 2]
    assert info["heuristic_scale"] == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("name", "rules", "scale"),
    [
        ("random.map", {}, 1e6),
        ("random.map", {"moves": 4}, 1),
        ("random.map", {"costs": ".=2.5", "cut_corners": True}, 1e6),
        ("rooms.map", {"moves": 4, "radius": 0.6}, 1),
        ("building.3dmap", {"moves": 6}, 1),
    ],
)
def test_a_converted_grid_has_the_grids_costs(navbench, name, rules, scale):
    flags = [
        f"--{key.replace('_', '-')}={value}".removesuffix("=True") for key, value in rules.items()
    ]
    navbench("convert", name, "cells.gr", *flags)
    world, graph = nb.load(name), nb.load("cells.gr")
    rows = [line.split()[1:] for line in Path("cells.co").read_text().splitlines()[1:]]
    cells = {int(vertex): tuple(map(int, cell)) for vertex, *cell in rows}
    for start, goal in graph.queries(random=10):
        cost = world.search(cells[start], cells[goal], **rules).cost
        assert graph.search(start, goal).cost == (cost and pytest.approx(cost * scale, rel=1e-6))


def test_a_graph_converts_to_itself_and_not_to_cells(navbench):
    Path("copy.p2p").write_text(QUERIES)
    assert "copy.p2p is left as it was" in navbench("convert", "town.gr", "copy.gr").stderr
    assert nb.load("copy.gr").hash == nb.load("town.gr").hash
    assert "is written as .gr" in navbench("convert", "town.gr", "a.map", code=2).stderr
    assert (
        "--moves is only" in navbench("convert", "maze.map", "a.map", "--moves", 4, code=2).stderr
    )


def test_a_graph_with_no_extension_has_its_queries_beside_it(navbench):
    navbench("gen", "roads", "--size", 5, "--queries", 3, "--out", "plain")
    assert len(nb.load("plain").queries()) == 3


def test_a_suite_takes_graphs_among_grids_and_the_gate_sees_a_small_change(navbench):
    suite = 'maps = ["town.*", "random.map"]\nalgos = ["astar", "boost-astar", "jps"]\nsample = 2\n'
    Path("suite.toml").write_text(suite)
    navbench("suite", "suite.toml", "--out", "before.json")
    results = json.loads(Path("before.json").read_text())
    assert [run["map"] for run in results["runs"]] == ["town.gr"] * 2 + ["random.map"] * 3
    navbench("gate", "before.json", "before.json")
    results["runs"][0]["queries"][0]["cost"] += 1e-7
    Path("after.json").write_text(json.dumps(results))
    assert "cost 3 to 3.0000001" in navbench("gate", "before.json", "after.json", code=1).stdout
    navbench("report", "before.json", "--out", "report.html")
    assert "--map town.gr --algo astar --from " in Path("report.html").read_text()


def test_pictures_are_drawn_with_coordinates_or_without(navbench):
    navbench("render", "--map", "roads.gr", "--algo", "astar,dijkstra", "--out", "roads.png")
    assert Path("roads.png").read_bytes().startswith(b"\x89PNG")
    Path("town.co").unlink()
    navbench("render", "--map", "town.gr", "--islands", "--out", "town.svg")
    assert "laid out without coordinates, 2 islands" in Path("town.svg").read_text()


def test_rome_runs_through_compare_a_suite_and_a_report(navbench):
    rome = Path(os.environ.get("NAVBENCH_DATA", "absent"), "graph", "rome99.gr")
    if not rome.exists():
        pytest.skip("NAVBENCH_DATA has no graph/rome99.gr")
    assert "No wrong answers" in navbench("compare", "--map", rome).stdout
    Path("rome.toml").write_text(f"maps = '{rome}'\nrandom = 500\nrepeat = 1\n")
    navbench("suite", "rome.toml", "--out", "rome.json")
    navbench("report", "rome.json", "--out", "rome.html")
    frame = nb.read_results("rome.json")
    assert frame["fault"].isna().all()
    assert set(frame["status"]) == {"found", "no_path"}
