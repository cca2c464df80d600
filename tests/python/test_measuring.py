"""Marks on runs, entries of the competition, and the published figures."""

import json
import os
import re
import runpy
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean
from types import SimpleNamespace

import pandas as pd
import pytest
from suites import read

import navbench as nb

ROOT = Path(__file__).parents[2]
BENCHMARKS = ROOT / "docs" / "benchmarks.md"
ROOMS = ["compare", "--map", "rooms.map", "--algo", "astar,boost-astar"]


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="it needs to choose a core")
def test_a_run_that_shares_its_core_is_marked_in_every_output(navbench, tmp_path):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as rival:
        try:
            ran = navbench(*ROOMS, "--repeat", 5, "--out", "r.json")
        finally:
            rival.kill()
            os.sched_setaffinity(0, cores)
    for run in read(tmp_path / "r.json")["runs"]:
        assert run["disturbed"]
        assert run["summary"]["time_ns"] <= max(run["pass_cpu_ns"]) <= max(run["pass_ns"])
    said = [ran.stdout, navbench("gate", "r.json", "r.json").stdout]
    for form in ("markdown", "latex", "csv", "google-benchmark", "github-action-benchmark"):
        said += [navbench("report", "r.json", "--format", form).stdout]
    assert all("disturbed" in text for text in said)
    navbench("report", "r.json", "--out", "r.html")
    assert "Other work disturbed" in (tmp_path / "r.html").read_text()
    frame = nb.read_results(tmp_path / "r.json")
    assert nb.summarize(frame)["disturbed"].all()
    assert "disturbed" in nb.plot.speed_up(frame).get_legend().get_texts()[0].get_text()


def test_a_summary_has_the_commands_interval(navbench, tmp_path):
    table = navbench(*ROOMS, "--sample", 50, "--out", "r.json", "--details").stdout
    shown = re.search(r"× +([\d.]+) to ([\d.]+)", table).groups()
    ours = nb.summarize(nb.read_results(tmp_path / "r.json")).iloc[0]
    assert [ours["speed_up_low"], ours["speed_up_high"]] == pytest.approx(
        list(map(float, shown)), rel=0.01
    )


def test_cold_runs_are_named_and_kept_apart(navbench, tmp_path):
    assert "cold caches" in navbench(*ROOMS, "--sample", 3, "--cold", "--out", "cold.json").stdout
    assert read(tmp_path / "cold.json")["context"]["cold"]
    navbench(*ROOMS, "--sample", 3, "--out", "warm.json")
    assert "rooms, cold" in navbench("merge", "cold.json", "warm.json", "--out", "both.json").stdout
    assert len(read(tmp_path / "both.json")["runs"]) == 4
    assert nb.compare("rooms.map", "astar", sample=3, cold=True).attrs["context"]["cold"]
    (tmp_path / "s.toml").write_text('maps = "rooms.map"\ncold = true\nrepeat = 3\n')
    assert "s.toml:3: `cold = true` asks each query" in navbench("suite", "s.toml", code=2).stderr
    (tmp_path / "s.toml").write_text('maps = "rooms.map"\ncold = true\n')
    assert "needs one thread" in navbench("suite", "s.toml", "--threads", 2, code=2).stderr


def test_a_summary_holds_no_cold_run_against_a_warm_one():
    warm = nb.compare("rooms.map", "astar", sample=3)
    cold = nb.compare("rooms.map", ["astar", "boost-astar"], sample=3, cold=True)
    both = pd.concat([warm, cold])
    table = nb.summarize(both, baseline="boost-astar")
    assert table["cold"].tolist() == [False, True, True]
    assert table["speed_up"].notna().tolist() == [False, True, True]
    labels = nb.plot.speed_up(both).get_yticklabels()
    assert [label.get_text() for label in labels] == ["rooms.map", "rooms.map, cold"]


def test_an_edited_map_says_that_its_queries_are_random(caplog):
    edited = nb.load("rooms.map").block((1, 1))
    assert nb.compare(edited, "astar", sample=3)["random_fallback"].all()
    assert "random" in caplog.text


def test_a_saved_replay_passes_the_gate_against_the_one_that_was_generated(navbench, tmp_path):
    replay = ["replay", "--algo", "astar", "--repeat", 1]
    navbench(*replay, "--map", "rooms.map", "--steps", 4, "--save", "s.scen", "--out", "made.json")
    navbench(*replay, "--scen", "s.scen", "--out", "read.json")
    made, again = (read(tmp_path / name)["runs"][0] for name in ("made.json", "read.json"))
    assert made["map_hash"] == again["map_hash"]
    navbench("gate", "made.json", "read.json")


def test_a_levels_paths_are_read_back_in_its_own_units(navbench, tmp_path):
    (tmp_path / "floor.obj").write_text("v -3 1 -3\nv -3 1 3\nv 3 1 3\nv 3 1 -3\nf 1 2 3 4\n")
    words = [
        "run",
        "--map",
        "floor.obj",
        "--walk",
        "--cell-size",
        0.5,
        "--algo",
        "astar",
        "--world-units",
        "--paths",
    ]
    try:
        nb.load(tmp_path / "floor.obj")
    except nb.InputError as error:
        pytest.skip(str(error))
    navbench(*words, "--from=-2,1,-2", "--to", "2,1,1", "--out", "r.json")
    points = read(tmp_path / "r.json")["runs"][0]["queries"][0]["path"]
    assert nb.read_results(tmp_path / "r.json")["path"][0].tolist() == points


def test_a_backward_search_leaves_the_start_of_its_trace_with_no_parent(navbench, tmp_path):
    words = ["run", "--map", "rooms.map", "--algo", "dstar-lite", "--sample", 1]
    navbench(*words, "--trace", "t.trace.json")
    events = json.loads((tmp_path / "t.trace.json").read_text())["events"]
    # As the viewer does, this keeps each node's last pId.
    parents = {event["id"]: event["pId"] for event in events if "pId" in event}
    assert parents[events[0]["id"]] == ""


def build_entry(folder, adapter, coordinate, file="const std::string&"):
    """One that goes straight, built as the manual says."""
    manual = (ROOT / "docs" / "plugins.md").read_text()
    (main,) = re.findall(rf"```cpp\n([^`]*{adapter}[^`]*)```", manual)
    (folder / "main.cpp").write_text(main)
    # Like the early classic entries, it has no guard, and they include nothing.
    includes = "#include <string>\n#include <vector>" if adapter == "plugin_any_angle" else ""
    (folder / "Entry.h").write_text(f"""{includes}
        struct xyLoc {{ {coordinate} x, y; }};
        inline const char* GetName() {{ return "straight"; }}
        inline void PreprocessMap(std::vector<bool>&, int, int, {file}) {{}}
        inline void* PrepareForSearch(std::vector<bool>&, int, int, {file}) {{ return 0; }}
        inline bool GetPath(void*, xyLoc s, xyLoc g, std::vector<xyLoc>& path) {{
          path = {{s, g}};
          return true;
        }}
    """)
    (folder / "row.map").write_text("type octile\nheight 1\nwidth 9\nmap\n.........\n")
    build = ["c++", "-std=c++11", "-shared", "-fPIC", "-fvisibility=hidden", f"-I{ROOT / 'src'}"]
    command = [*build, "main.cpp", "-o", "entry.so"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(
    "file", ["std::string&", "const std::string&", "std::string", "const char*"]
)
def test_classic_entries_build_as_the_manual_says(navbench, tmp_path, file):
    built = build_entry(tmp_path, "plugin_classic", "int16_t", file)
    assert built.returncode == 0, built.stderr
    table = navbench("compare", "--map", "row.map", "--algo", "plugin:path=entry.so,astar").stdout
    assert re.search(r"(?m)^straight +200/200 +0 ", table)


def test_any_angle_entries_build_as_the_manual_says(navbench, tmp_path):
    built = build_entry(tmp_path, "plugin_any_angle", "double")
    assert built.returncode == 0, built.stderr
    words = ["--endpoints", "corners", "--algo", "plugin:path=entry.so,polyanya"]
    table = navbench("compare", "--map", "row.map", *words).stdout
    assert re.search(r"(?m)^straight +200/200 +0 ", table)


@pytest.mark.parametrize(
    ("wrong", "coordinate", "right"),
    [
        ("plugin_classic", "double", "plugin_any_angle"),
        ("plugin_any_angle", "short", "plugin_classic"),
    ],
)
def test_the_wrong_adapter_is_an_error_that_names_the_right_one(tmp_path, wrong, coordinate, right):
    built = build_entry(tmp_path, wrong, coordinate)
    assert built.returncode != 0
    assert re.search(rf"error: .*include <navbench/{right}\.hpp>", built.stderr)


@pytest.fixture(scope="module")
def updater():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "bench" / "update_page.py")))


def test_each_published_mean_is_of_every_map(updater):
    tables = [updater.rows_of(table) for table in updater.TABLE.findall(BENCHMARKS.read_text())]
    tables = [each for each in tables if (each[0][0], each[-1][0]) == ("map", "geometric mean")]
    # The page says why these have fewer maps.
    fewer = {"turn cost, in voxels": 2, "jps+bb set-up on two threads": 5, "JPS+BB+": 5}
    fewer["polyanya vs Polyanya\\_MCDT"] = 5
    for heading, _, *rows, mean in tables:
        parts = [(rows[:i], row) for i, row in enumerate(rows) if row[0].startswith("mean of")]
        rows = [row for row in rows if not row[0].startswith("mean of")]
        assert len(rows) == fewer.get(heading[1], 3 if rows[0][0] == "Complex" else 12), heading
        for maps, stated in [*parts, (rows, mean)]:
            for column, cell in enumerate(stated):
                if cell.endswith("×"):
                    figures = [float(row[column][:-1].replace(",", "")) for row in [*maps, stated]]
                    assert geometric_mean(figures[:-1]) == pytest.approx(figures[-1], rel=0.01)
    titles = {title for table in tables for title in table[0]}
    assert {"octree vs boost-octree", "same route vs boost-octree"} <= titles


def test_the_headline_figures_are_the_published_means(updater):
    page, readme = BENCHMARKS.read_text(), (ROOT / "README.md").read_text()
    for text in (page.partition("\n## ")[0], readme):
        assert updater.HEADLINE.search(text)
        assert updater.with_headlines(text, page) == text
        unlinked = re.sub(r"(?ms)^```.*?^```", "", updater.HEADLINE.sub("", text))
        assert re.findall(r"[\d,.]+×(?!\d)", unlinked) == []


def saved_output(machine, part, mean, ending="no wrong answer"):
    table = f"| map | a vs b |\n|---|--:|\n| geometric mean | {mean} |\n"
    return (
        f"Machine: {machine}\n\n## {part}\n\nA note.\n\n{table}\nFinished in 1 s, with {ending}.\n"
    )


def test_saved_output_goes_into_the_page_part_by_part(updater, tmp_path):
    page, readme = tmp_path / "docs" / "benchmarks.md", tmp_path / "README.md"
    page.parent.mkdir()
    page.write_text(
        "<!-- machines -->\n<!-- end -->\n"
        + "".join(f"## {part}\n<!-- {part} 1 -->\n<!-- end: old -->\n" for part in ("x", "y"))
    )
    readme.write_text('[?](docs/benchmarks.md#y "a vs b")')
    assert updater.update(tmp_path, saved_output("M", "x", "2×") + saved_output("M", "y", "3×"))
    assert "- M: all parts.\n" in page.read_text()

    assert updater.update(tmp_path, saved_output("N", "y", "4×") + saved_output("N", "y", "5×"))
    updated = page.read_text()
    assert re.findall(r"\d×|A note|- N: .*", updated) == [
        "- N: `y`.",
        "2×",
        "A note",
        "5×",
        "A note",
    ]
    assert readme.read_text() == '[5×](docs/benchmarks.md#y "a vs b")'

    assert not updater.update(tmp_path, saved_output("M", "x", "6×", ending="WRONG answers"))
    assert not updater.update(tmp_path, saved_output("M", "x", "6×").partition("Finished")[0])
    with pytest.raises(updater.PageError, match="z has 1 tables, but 0 places"):
        updater.update(tmp_path, saved_output("M", "x", "6×") + saved_output("M", "z", "6×"))
    assert page.read_text() == updated
