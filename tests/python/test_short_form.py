"""The one table of `compare` and `replay` on each kind of world, help, and a map with no flag."""

import json
import re
import subprocess

import pytest

import navbench as nb
from navbench._paths import COMMAND

QUICK = "--sample 4 --repeat 2 --no-warmup"
NANOSECONDS = {"ns": 1, "µs": 1e3, "ms": 1e6, "s": 1e9}


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("work")

    def run(words, code=0):
        done = subprocess.run([COMMAND, *words.split()], cwd=folder, capture_output=True, text=True)
        if "this build lacks" in done.stderr:
            pytest.skip(done.stderr)
        assert done.returncode == code, done.stderr
        return done

    run("gen rooms --size 48 --queries 10 --out a.map")
    run("gen asteroids --size 24 --queries 10 --out a.3dmap")
    run("convert a.map a.mesh")
    rows = (folder / "a.map.scen").read_text().splitlines()
    wrong = [row.rsplit(maxsplit=1)[0] + "\t999.00000000" for row in rows[1:]]
    (folder / "wrong.scen").write_text("\n".join([rows[0], *wrong]))
    return run


@pytest.mark.parametrize(
    "words",
    [
        "compare a.map",
        "compare a.map --algo all --baseline astar",
        "compare a.map --max-expanded 40",
        "compare a.map --turn-cost 1 --avoid 20,20,4 --smooth bezier --must-expand",
        "compare a.3dmap",
        "compare a.mesh",
        "compare roads.gr",
        "compare level.obj --walk --cell-size 0.4,0.5,0.6,0.7,0.8",
        "compare building.obj --walk --floors all --cell-size 0.25",
        "replay a.map --update all --steps 4",
    ],
)
def test_one_table_fits_a_screen_fastest_first(run, words):
    done = run(f"{words} {QUICK}")
    assert len((done.stderr + done.stdout).splitlines()) <= 30
    assert max(map(len, done.stdout.splitlines())) <= 110
    _, table, notes = done.stdout.split("\n\n")
    firsts = [re.search(r"([\d.]+) ([nµm]?s)\b", row) for row in table.splitlines()[1:]]
    times = [float(first[1]) * NANOSECONDS[first[2]] for first in firsts]
    assert len(times) > 1
    assert times == sorted(times)
    assert re.search("is fastest|tie for fastest|There is no winner", " ".join(notes.split()))


def test_wrong_answers_show_and_cannot_win(run):
    text = run(f"compare a.map --scen wrong.scen {QUICK}", code=1).stdout
    assert len(text.splitlines()) <= 30
    assert "is wrong on query" in text
    assert "FAILED" in text
    assert "(wrong answers)" in " ".join(text.split())


def test_details_and_json_have_every_row_in_the_order_of_the_line_up(run):
    runs = json.loads(run(f"compare a.map {QUICK} --format json").stdout)["runs"]
    algos = [one["algo"] for one in runs]
    assert algos[:2] == ["astar", "boost-astar"]
    assert "navmesh" in algos
    details = run(f"compare a.map {QUICK} --details").stdout
    assert max(map(len, details.splitlines())) <= 110
    assert [row.split()[0] for row in details.split("\n\n")[1].splitlines()[1:]] == algos
    named = run(f"compare a.map {QUICK} --algo {','.join(algos)}").stdout
    assert {row.split()[0] for row in named.split("\n\n")[1].splitlines()[1:]} == set(algos)
    assert "one table" in run("compare a.map --details --columns algo", code=2).stderr


def test_a_baseline_from_before_the_navmesh_passes_the_gate(run, tmp_path):
    (tmp_path / "a.map").write_text("....\n" * 4)
    (tmp_path / "s.toml").write_text("maps = 'a.map'\nrandom = 3\nrepeat = 1\n")
    results = json.loads(run(f"suite {tmp_path}/s.toml --format json").stdout)
    (tmp_path / "new.json").write_text(json.dumps(results))
    results["runs"] = [one for one in results["runs"] if one["algo"] != "navmesh"]
    (tmp_path / "old.json").write_text(json.dumps(results))
    assert "navmesh" in run(f"gate {tmp_path}/old.json {tmp_path}/new.json").stdout


def test_python_saves_the_same_forms(tmp_path):
    for details in False, True:
        nb.compare("rooms.map", "astar,jps", sample=3, out=tmp_path / "r.txt", details=details)
        text = (tmp_path / "r.txt").read_text()
        assert "fastest" in text
        assert ("per query" in text) == details


def test_help_is_grouped_and_fits_100_columns(run):
    listed = run("--help").stdout
    assert max(map(len, listed.splitlines())) <= 100
    for command in re.findall(r"(?m)^  ([a-z]+) ", listed):
        text = run(f"{command} --help").stdout
        assert max(map(len, text.splitlines())) <= 100, command
        if "\n  --map " in text:
            assert "MAP" in re.search("Usage: .*", text)[0]
        if "\n  --cut-corners" in text and command != "check":
            assert re.search(r"\nRules of movement:\n(  .*\n)*  --cut-corners", text), command


@pytest.mark.parametrize(
    "words",
    [
        "run {} --algo astar --sample 1",
        "run --algo astar --sample 1 --scen a.map.scen {}",
        "info {}",
        "render --out a.png {}",
        "heuristic --algo astar {} --goals 1",
        "replay {} --steps 1 --algo astar",
    ],
)
def test_a_map_needs_no_flag(run, words):
    run(words.format("a.map"))
    assert "Name one map" in run(words.format("--map a.map a.map"), code=2).stderr


def test_a_missing_map_is_asked_for(run):
    assert "navbench compare maze.map" in run("compare --algo astar", code=2).stderr
