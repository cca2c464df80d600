"""Comparisons, result files and their summary."""

import json
import pickle

import pandas as pd
import pytest
from worlds import grid_of

import navbench as nb

PAIR = ["astar", "boost-astar"]
QUICK = {"repeat": 1, "warmup": False}


def test_a_frame_has_the_rows_and_fields_of_the_commands_json(tmp_path, navbench):
    flags = ["--algo", ",".join(PAIR), "--sample", 7, "--moves", 4, "--paths"]
    navbench("compare", "--map", "rooms.map", *flags, "--out", "a.json")
    runs = json.loads((tmp_path / "a.json").read_text())["runs"]
    rows = [row | {"map": r["map"], "algo": r["algo"]} for r in runs for row in r["queries"]]
    read = nb.read_results(tmp_path / "a.json")
    ours = nb.compare(nb.load("rooms.map"), PAIR, sample=7, moves=4, paths=True, **QUICK)
    assert list(read["time_ns"]) == [row["time_ns"] for row in rows]
    for frame in (read, ours):
        assert set(rows[0]) <= set(frame.columns)
        for name in ("map", "algo", "id", "status", "cost", "reference", "expanded", "generated"):
            assert list(frame[name]) == [row[name] for row in rows]
        assert [list(point) for point in frame["goal"]] == [row["goal"] for row in rows]
        assert [path.tolist() for path in frame["path"]] == [row["path"] for row in rows]


def test_results_on_several_maps_are_saved_as_one_file(tmp_path):
    out = tmp_path / "a.json"
    frame = nb.compare(["maze.map", nb.load("building.3dmap")], PAIR, sample=3, out=out, **QUICK)
    assert frame["map"].value_counts().to_dict() == {"maze.map": 6, "building.3dmap": 6}
    pd.testing.assert_frame_equal(nb.read_results(out), frame)
    pd.testing.assert_frame_equal(pickle.loads(pickle.dumps(frame)), frame)
    assert frame.attrs["context"]["version"] == nb.__version__


def test_what_does_not_apply_is_missing_and_not_zero():
    frame = nb.compare(grid_of(".@."), "astar", queries=[[0, 0, 2, 0]])
    assert frame.loc[0, ["map", "status", "expanded"]].tolist() == ["grid", "no_path", 1]
    assert frame[["cost", "reference", "fault"]].isna().all(axis=None)
    assert frame["cost"].dtype == float


def test_a_wrong_answer_is_a_warning_and_a_fault(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    (tmp_path / "a.map.scen").write_text("version 1\n0 a.map 3 1 0 0 2 0 1.50000000\n")
    with pytest.warns(UserWarning, match="astar"):
        frame = nb.compare(tmp_path / "a.map", "astar")
    assert nb.summarize(frame)["wrong"].tolist() == [1]


@pytest.mark.parametrize(
    ("keywords", "said"),
    [
        ({"algos": []}, "no algorithms"),
        ({"algos": ["astra"]}, "astar"),
        ({"sample": 0}, "sample"),
        ({"queries": []}, "at least one query"),
        ({"random": 3, "queries": [[0, 0, 1, 0]]}, "one way"),
        ({"scen": "absent.scen"}, "no such file"),
        ({"out": "results.xyz"}, "unknown extension"),
        ({"repeat": 0}, "repeat"),
    ],
)
def test_bad_arguments_are_named(keywords, said):
    with pytest.raises(nb.InputError, match=said):
        nb.compare(grid_of(".."), **keywords)


@pytest.mark.parametrize("text", ["", "{", "[]", '{"schema": 99, "runs": []}'])
def test_a_bad_file_of_results_is_named(text, tmp_path):
    (tmp_path / "bad.json").write_text(text)
    with pytest.raises(nb.InputError, match=r"bad\.json"):
        nb.read_results(tmp_path / "bad.json")


def test_a_speed_up_is_taken_over_shared_queries_under_the_same_rules():
    frame = pd.concat(nb.compare("random.map", PAIR, sample=4, moves=n, **QUICK) for n in (8, 4))
    frame["time_ns"] = [1, 1, 1, 1, 2, 4, 6, 8, 1, 1, 1, 1, 30, 30, 30, 30]
    assert nb.summarize(frame)["speed_up"].dropna().tolist() == [5, 30]
    assert nb.summarize(frame.iloc[2:])["speed_up"].dropna().tolist() == [7, 30]
    assert nb.summarize(frame, baseline="astar")["speed_up"].tolist() == [1, 1 / 5, 1, 1 / 30]
    with pytest.raises(nb.InputError, match="boost-astar"):
        nb.summarize(frame, baseline="bfs")


def test_a_summary_gives_no_ratio_where_the_command_gives_none():
    frame = nb.compare("rooms.map", ["boost-astar", "jps"], max_expanded=500, **QUICK)
    summary = nb.summarize(frame)
    assert summary["found"].tolist() == [17, 198]
    assert summary["speed_up"].isna().all()


def test_a_summary_takes_a_frame_that_was_edited():
    frame = nb.compare("maze.map", PAIR, random=3, **QUICK)
    edited = frame.assign(time_ns=[None, 1000, 3000, 9e9, 4000, 8000], expanded=[None, 0.5, 1] * 2)
    ours = nb.summarize(edited.drop(columns="clearance")).iloc[0]
    assert (ours["time_us"], ours["speed_up"], ours["expanded"]) == (2, 3, 0.75)
    assert ours["turns"] == frame["turns"][:3].mean()
    with pytest.raises(nb.InputError, match=r"rows\[0\].status has the unknown value 'other'"):
        nb.summarize(frame.assign(status="other"))


def test_columns_that_only_some_frames_have_follow_the_others():
    frame = nb.compare("maze.map", "astar", random=1, paths=True, **QUICK)
    assert " ".join(frame.columns) == (
        "map algo id start goal status cost reference expanded generated time_ns optimum oracle"
        " fault length turns turning_degrees clearance path_kind path map_hash rules job family"
        " guarantee twin twin_caveat build_ns prepare_ns memory_bytes metric pass_ns pass_cpu_ns"
        " options disturbed"
    )


def test_a_summary_says_when_a_twin_solves_another_problem():
    frame = nb.compare("random.map", ["astar:weight=2", "boost-astar"], sample=4, **QUICK)
    summary = nb.summarize(frame)
    assert "weight" in summary["caveat"][0]
    assert summary["length"][0] > summary["length"][1] == pytest.approx(1)


def test_the_failed_runs_of_a_suite_are_not_passed_over(tmp_path, navbench):
    (tmp_path / "bad.map").write_text("type octile\nheight 2\n")
    suite = 'maps = ["bad.map", "random.map"]\nalgos = ["astar"]\nsample = 2\n'
    (tmp_path / "a.toml").write_text(suite)
    navbench("suite", "a.toml", "--out", "a.json", code=1)
    file = tmp_path / "a.json"
    file.write_text(file.read_text(), "utf-16")
    with pytest.warns(UserWarning, match=r"failed.*bad\.map"):
        assert nb.read_results(file)[["map", "job"]].values.tolist() == [["random.map", 1]] * 2
