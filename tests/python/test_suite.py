import json
import resource
import subprocess
import sys
import time
from pathlib import Path

import jsonschema
import pandas as pd
import pytest
from suites import BAD_MAP, counters, read, write_maps, write_suite

import navbench as nb
from navbench._paths import COMMAND

ROOT = Path(__file__).parents[2]


@pytest.fixture
def plain(navbench, tmp_path):
    write_suite(tmp_path)
    navbench("suite", "suite.toml", "--out", "plain.json")
    return counters(tmp_path / "plain.json")


def test_a_dry_run_lists_the_jobs_and_writes_nothing(navbench, tmp_path):
    write_suite(tmp_path)
    listed = navbench(
        "suite", "suite.toml", "--dry-run", "--shard", "1/3", "--out", "r.json"
    ).stdout
    assert "small/m0003.map" in listed
    assert "small/m0004.map" not in listed
    assert "4 jobs to run, of 10" in listed
    assert not list(tmp_path.glob("r.json*"))
    jobs = json.loads(navbench("suite", "suite.toml", "--dry-run", "--format", "json").stdout)
    assert jobs[9]["algos"] == ["astar", "octree"]


def test_a_dry_run_says_what_would_be_skipped_and_what_would_fail(navbench, tmp_path):
    (tmp_path / "bad.map").write_text(BAD_MAP)
    (tmp_path / "s.toml").write_text("maps = ['maze.map', 'bad.map']\nalgos = ['astar', 'octree']")
    done = navbench("suite", "s.toml", "--dry-run")
    assert "astar; skips octree" in done.stdout
    assert "job 1 would fail: bad.map:5:" in done.stderr
    jobs = json.loads(navbench("suite", "s.toml", "--dry-run", "--format", "json").stdout)
    assert [job["algos"] for job in jobs] == [["astar"], []]
    assert jobs[0]["skipped"][0]["algo"] == "octree"


def test_merged_shards_on_threads_equal_a_plain_run(navbench, tmp_path, plain):
    for part in (1, 2, 3):
        navbench(
            "suite",
            "suite.toml",
            "--shard",
            f"{part}/3",
            "--threads",
            part,
            "--out",
            f"{part}.json",
        )
    assert "missing shard: 2/3" in navbench("merge", "3.json", "1.json", code=1).stderr
    navbench("merge", "3.json", "1.json", "2.json", "plain.json", "--out", "all.json")
    assert counters(tmp_path / "all.json") == plain


def test_a_shard_may_be_empty(navbench, tmp_path, plain):
    navbench("suite", "suite.toml", "--shard", "11/11", "--out", "empty.json")
    navbench("merge", "empty.json", "plain.json", "--out", "all.json")
    assert counters(tmp_path / "all.json") == plain


def test_a_killed_run_resumes(navbench, tmp_path):
    write_suite(tmp_path, maps=150)
    navbench("suite", "suite.toml", "--out", "plain.json")
    command = [COMMAND, "suite", "suite.toml", "--out", "r.json"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
        while not (tmp_path / "r.json.parts" / "job-2.json").exists() and process.poll() is None:
            time.sleep(0.001)
        process.kill()
    first = read(tmp_path / "r.json.parts" / "job-0.json")["runs"]

    navbench("suite", "suite.toml", "--out", "r.json", "--resume")
    assert counters(tmp_path / "r.json") == counters(tmp_path / "plain.json")
    # Their very times are kept, so they were not run again.
    assert read(tmp_path / "r.json")["runs"][: len(first)] == first
    assert not (tmp_path / "r.json.parts").exists()


@pytest.mark.parametrize(("limit", "kept"), [(4_000, 0), (20_000, 10)])
def test_a_run_resumes_after_a_full_disk(navbench, tmp_path, plain, limit, kept):
    done = subprocess.run(
        [COMMAND, "suite", "suite.toml", "--out", "r.json"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
    )
    assert done.returncode == 2
    assert "--resume" in done.stderr
    assert not (tmp_path / "r.json").exists()
    said = navbench("suite", "suite.toml", "--out", "r.json", "--resume").stderr
    assert f"with {kept} of 10 jobs done" in said
    assert counters(tmp_path / "r.json") == plain


def test_a_bad_map_stops_nothing_and_can_be_mended(navbench, tmp_path, plain):
    bad = tmp_path / "small" / "m0001.map"
    good = bad.read_text()
    bad.write_text(BAD_MAP)
    assert "small/m0001.map:5:" in navbench("suite", "suite.toml", "--out", "r.json", code=1).stdout
    assert counters(tmp_path / "r.json") == plain[:3] + plain[6:]
    bad.write_text(good)
    assert "9 of 10" in navbench("suite", "suite.toml", "--out", "r.json", "--resume").stderr
    assert counters(tmp_path / "r.json") == plain


def test_resuming_says_when_it_keeps_the_work_of_another_build(navbench, tmp_path, plain):
    results = read(tmp_path / "plain.json")
    results["jobs"][4]["context"]["commit"] = "other"
    (tmp_path / "plain.json").write_text(json.dumps(results))
    done = navbench("suite", "suite.toml", "--out", "plain.json", "--resume")
    assert "keeping 1 job that another build" in done.stderr
    assert "different builds" in done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_memory_does_not_grow_with_the_maps_done(tmp_path):
    def peak_kb(maps):
        write_maps(tmp_path / "maps", maps, side=8)
        (tmp_path / "s.toml").write_text(
            "maps = 'maps/*'\nalgos = 'bfs'\nrandom = 1000\nrepeat = 1"
        )
        # A child's own rusage starts from its parent's peak, so the process is watched instead.
        command = [COMMAND, "suite", "s.toml", "--out", "r.json"]
        peak = 0
        with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.DEVNULL) as process:
            while process.poll() is None:
                for line in Path(f"/proc/{process.pid}/status").read_text().splitlines():
                    peak = int(line.split()[1]) if line.startswith("VmHWM") else peak
                time.sleep(0.002)
        assert process.returncode == 0
        return peak

    few = peak_kb(10)
    # Holding the queries of the other maps would take over 20 MB.
    assert peak_kb(110) < few + 5_000


def test_results_follow_the_published_schema(navbench, tmp_path, plain):
    schema = read(ROOT / "docs" / "results.schema.json")
    flags = ["--paths", "--snap", 1, "--costs", "E=1", "--max-expanded", 9, "--timeout-ms", 900]
    navbench(
        "compare", "--map", "maze.map", "--from", "0,0", "--to", "9,9", *flags, "--out", "c.json"
    )
    # Closing the schema shows any field that is written but not published.
    for part in [schema, *schema["$defs"].values()]:
        if "properties" in part:
            part["additionalProperties"] = False
    for file in (
        tmp_path / "plain.json",
        tmp_path / "c.json",
        ROOT / "tests/results/version1.json",
    ):
        jsonschema.validate(read(file), schema)


def test_python_runs_a_suite_as_the_command_does(tmp_path, plain):
    frame = nb.run_suite(tmp_path / "suite.toml", out=tmp_path / "py.json", progress=True)
    assert counters(tmp_path / "py.json") == plain
    assert frame.attrs["problems"] == []
    pd.testing.assert_frame_equal(frame, nb.read_results(tmp_path / "py.json"))
    assert set(nb.run_suite(tmp_path / "suite.toml", shard=(2, 10))["map"]) == {"m0001.map"}


def test_python_warns_of_problems_and_raises_for_slips(tmp_path):
    suite = write_suite(tmp_path)
    (tmp_path / "small" / "m0000.map").write_text(BAD_MAP)
    with pytest.warns(UserWarning, match=r"m0000\.map:5:"):
        assert len(nb.run_suite(suite, shard="1/5").attrs["problems"]) == 1
    with pytest.raises(nb.InputError, match="I/N"):
        nb.run_suite(suite, shard="0/5")
    with pytest.raises(nb.InputError, match="output file"):
        nb.run_suite(suite, resume=True)


def test_each_reason_for_skipping_has_its_own_count(navbench, tmp_path):
    rules = "turn_cost = [0, 2]\ncut_corners = [true, false]"
    (tmp_path / "a.toml").write_text(
        f'maps = "rooms.map"\nalgos = ["astar", "jps"]\nsample = 1\n{rules}'
    )
    skips = [line for line in navbench("suite", "a.toml").stdout.splitlines() if "skipped" in line]
    counts = sorted(line.partition(":")[0] for line in skips)
    assert counts == ["jps was skipped in 1 job", "jps was skipped in 2 jobs"]


def test_a_scenario_of_another_size_says_where_maps_can_be_scaled(navbench, tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 2\nmap\n..\n")
    (tmp_path / "a.map.scen").write_text("version 1\n0\ta.map\t4\t2\t0\t0\t1\t0\t1\n")
    (tmp_path / "a.toml").write_text('maps = "a.map"')
    assert "a suite cannot scale maps" in navbench("suite", "a.toml", code=1).stdout
