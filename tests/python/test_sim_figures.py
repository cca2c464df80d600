"""What a simulation measures, how it is shown, and its time budget."""

import csv
import io
import json
import os
import pty
import re
import select
import signal
import subprocess
import threading
import time

import pytest

import navbench as nb
from navbench._paths import COMMAND

SHORT = ("--set", "ticks=90")
PARTS = ["search_ns", "smooth_ns", "booking_ns", "update_ns"]
# No tick has time for more than the one slice that it always runs.
NO_TIME = 0.001


def runs_of(navbench, *arguments):
    return json.loads(navbench("sim", *arguments, "--format", "json").stdout)["runs"]


def table_of(text):
    """The first table's rows, by its columns."""
    titles, *rows = (re.split(r"\s{2,}", line) for line in text.split("\n\n")[1].splitlines())
    return [dict(zip(titles, row, strict=True)) for row in rows]


def widest(text):
    return max(map(len, text.splitlines()))


def test_several_runs_are_rows_with_the_least_time_first(navbench, tmp_path):
    text = navbench("sim", "stealth.toml", "--algo", "all", *SHORT, "--out", "a.json").stdout
    runs = json.loads((tmp_path / "a.json").read_text())["runs"]
    runs.sort(key=lambda run: (run["summary"]["pathfinding_ns"]["mean"], run["algo"]))
    assert len(runs) > 20
    assert [row["algorithm"] for row in table_of(text)] == [run["algo"] for run in runs]
    assert widest(text) <= 110
    assert "Rules: 8 moves, bezier smoothing. Budget: 400 expansions a tick." in text
    assert text.split("\n\n")[-1].startswith(f"{runs[0]['algo']} spent the least time on paths")
    assert "by cause" not in text
    details = navbench("report", "a.json", "--details").stdout
    assert "Requests by cause" in details
    assert widest(details) <= 110


def test_settings_label_the_rows_or_are_listed_if_they_are_long(navbench):
    text = navbench(
        "sim", "dogfight.toml", *SHORT, "--set", "search.reservations=false,true"
    ).stdout
    assert [row["reservations"] for row in table_of(text)] == ["false", "true"]
    assert "Rules: 26 moves, turn cost 1. " in text
    long = ("--set", f"title={'x' * 40},y", "--algo", "astar:weight=1.00000000001,jps")
    text = navbench("sim", "towers.toml", *SHORT, *long, "--frame-ms", 5).stdout
    assert {row["algorithm"] for row in table_of(text)} == {
        f"{algo} ({number})" for algo in ("astar #1", "jps") for number in (1, 2)
    }
    assert "astar #1 is astar:weight=1.00000000001\n" in text
    assert "(2) title=y\n" in text
    assert widest(text) <= 110


def test_json_and_csv_keep_their_fields_and_add_the_rules(navbench):
    arguments = ("stealth.toml", *SHORT, "--set", "search.turn_cost=2")
    (run,) = runs_of(navbench, *arguments)
    assert run["rules"] == {"moves": 8, "cut_corners": False, "turn_cost": 2, "smooth": "bezier"}
    assert (run["budget"], run["budget_ms"], run["repeats"]) == (400, None, True)
    assert run["summary"]["ticks_over_budget"] is None
    (row,) = csv.DictReader(io.StringIO(navbench("sim", *arguments, "--format", "csv").stdout))
    names = list(row)
    assert names[:7] == [
        "title",
        "map",
        "algo",
        "seed",
        "set.ticks",
        "set.search.turn_cost",
        "ticks",
    ]
    # That was the last column before smoothing had its own.
    assert names.index("other_ns.worst") == 75
    assert json.loads(row["rules"]) == run["rules"]


def test_the_rules_name_the_groups_that_are_wider(navbench, tmp_path):
    (tmp_path / "a.map").write_text(("." * 20 + "\n") * 20)
    groups = "[agents.ants]\nrole = 'traveller'\n[agents.carts]\nrole = 'traveller'\nradius = 1.5\n"
    (tmp_path / "a.toml").write_text(f"map = 'a.map'\nticks = 5\n{groups}")
    assert (
        "Rules: 8 moves, bezier smoothing, radius 1.5 for carts."
        in navbench("sim", "a.toml").stdout
    )


@pytest.mark.parametrize(
    ("name", "settings", "part"),
    [
        ("stealth", {"search.smooth": "bezier"}, "smooth_ns"),
        ("dogfight", {}, "booking_ns"),
    ],
)
def test_smoothing_and_booking_are_timed_apart_from_the_search(name, settings, part):
    played = nb.simulate(f"{name}.toml", settings={"ticks": 90, **settings}, frames=False)
    ticks, requests = played.ticks, played.requests
    assert (ticks[PARTS].sum(axis=1) == ticks["pathfinding_ns"]).all()
    assert (ticks[PARTS] >= 0).all(axis=None)
    found = requests.query("status == 'found'")
    answered = set(found["tick"] + (found["wait_s"] * 30).round().astype(int))
    worked = set(ticks.index[ticks[part] > 0])
    assert answered == worked if part == "smooth_ns" else answered <= worked
    assert played.summary[part]["worst"] == ticks[part].max()
    other = "booking_ns" if part == "smooth_ns" else "smooth_ns"
    assert played.summary[other]["worst"] == 0
    assert (played.summary["booking_expanded"] > 0) == (part == "booking_ns")
    assert ("smoothing" if part == "smooth_ns" else "reserving") in str(played).split("\n\n")[1]
    assert (ticks["booking_expanded"] <= ticks["expanded"]).all()


def test_the_table_shows_smoothing_beside_the_search(navbench):
    text = navbench("sim", "stealth.toml", *SHORT, "--set", "search.smooth=bezier,none").stdout
    curved, plain = table_of(text)
    assert curved["smoothing"] != plain["smoothing"] == "0"
    assert "0" not in (curved["search"], plain["search"])


@pytest.mark.parametrize(
    ("in_file", "flags", "budgets"),
    [
        ("", (), (5000, None)),
        ("budget_ms = 2", (), (None, 2)),
        ("budget_ms = 2\nbudget = 9", (), (9, 2)),
        ("budget = 9", ("--frame-ms", 3), (None, 3)),
        ("budget = 9", ("--set", "search.budget_ms=3"), (None, 3)),
        ("budget_ms = 2", ("--set", "search.budget=7"), (7, None)),
        ("budget = 9", ("--frame-ms", 3, "--set", "search.budget=7"), (7, 3)),
    ],
)
def test_a_budget_that_is_given_takes_the_place_of_both(
    navbench, tmp_path, in_file, flags, budgets
):
    (tmp_path / "a.toml").write_text(
        f"map = 'rooms.map'\nticks = 1\n[agents.a]\nrole = 'traveller'\n[search]\n{in_file}\n"
    )
    (run,) = runs_of(navbench, "a.toml", *flags)
    assert (run["budget"], run["budget_ms"]) == budgets
    assert run["repeats"] == (budgets[1] is None)


def test_time_alone_limits_a_run_with_a_time_budget():
    settings = {"ticks": 20}
    counted = nb.simulate("stealth.toml", "dijkstra", settings=settings)
    ample = nb.simulate("stealth.toml", "dijkstra", settings=settings, frame_ms=1e6)
    assert counted.ticks["expanded"].max() == 400 < ample.ticks["expanded"].max()
    assert ample.summary["wait_s"]["worst"] == ample.summary["ticks_over_budget"] == 0
    starved = nb.simulate("stealth.toml", "dijkstra", settings=settings, frame_ms=NO_TIME)
    assert starved.ticks["pending"].min() > 0
    over = starved.ticks["pathfinding_ns"] > 1e6 * NO_TIME
    assert starved.ticks["over_budget"].equals(over.rename("over_budget"))
    assert starved.summary["ticks_over_budget"] == over.sum()
    assert (counted.repeats, ample.repeats, ample.requests.attrs["repeats"]) == (True, False, False)


@pytest.mark.parametrize(
    ("name", "part"),
    [("stealth", "smooth_ns"), ("dogfight", "booking_ns"), ("flight", "update_ns")],
)
def test_all_work_on_paths_counts_towards_the_time_budget(name, part):
    played = nb.simulate(f"{name}.toml", settings={"ticks": 600}, frame_ms=NO_TIME, frames=False)
    ticks = played.ticks
    spent = ticks[ticks[part] > 1e6 * NO_TIME]
    assert spent["over_budget"].all()
    assert (spent["pending"] > 0).any()


@pytest.mark.parametrize("kind", ["table", "markdown", "latex", "json", "csv", "html"])
def test_every_output_says_that_a_timed_run_does_not_repeat(navbench, kind):
    words = {"json": '"repeats": false', "csv": ",2,false,"}.get(kind, "does not repeat exactly")
    arguments = ("sim", "stealth.toml", "--set", "ticks=3", "--format", kind)
    assert words in navbench(*arguments, "--frame-ms", 2).stdout
    assert words not in navbench(*arguments).stdout


def test_a_bad_time_budget_is_named(navbench):
    assert (
        "--frame-ms takes a number"
        in navbench("sim", "towers.toml", "--frame-ms", 0, code=2).stderr
    )
    both = ("--frame-ms", 1, "--set", "search.budget_ms=2")
    assert "not both" in navbench("sim", "towers.toml", *both, code=2).stderr
    with pytest.raises(nb.InputError, match="budget_ms takes a number"):
        nb.simulate("towers.toml", frame_ms=0)


@pytest.fixture
def slow_to_prepare(tmp_path):
    """`jps+bb` would take many minutes over this map."""
    nb.generate("rooms", (700, 700)).save(tmp_path / "a.map")
    (tmp_path / "a.toml").write_text("map = 'a.map'\nalgo = 'jps+bb'\n[agents.a]\nrole = 'guard'\n")
    return tmp_path / "a.toml"


@pytest.mark.parametrize(
    ("flags", "line"),
    [
        ([], rb"\d+% after \d+ s: preparing jps\+bb"),
        (["--set", "seed=" + ",".join(map(str, range(2000)))], rb"\d+ s: loading a\.toml"),
    ],
    ids=["preparing", "loading"],
)
def test_the_command_shows_long_work_and_ctrl_c_stops_it(slow_to_prepare, flags, line):
    terminal, other_end = pty.openpty()
    with subprocess.Popen(
        [COMMAND, "sim", slow_to_prepare, *flags],
        stdout=subprocess.DEVNULL,
        stderr=other_end,
        env=os.environ | {"TERM": "xterm"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(other_end)
        try:
            shown = b""
            while not re.search(line, shown):
                assert select.select([terminal], [], [], 60)[0]
                assert len(shown) < 10_000
                shown += os.read(terminal, 1000)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(terminal)


def test_python_shows_preparing_and_ctrl_c_ends_the_work(slow_to_prepare, capsys):
    def interrupt():
        for _ in range(1200):
            if "jps+bb (preparing" in capsys.readouterr().err:
                seen.set()
                break
            time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    seen = threading.Event()
    watcher = threading.Thread(target=interrupt)
    threads = set(os.listdir("/proc/self/task"))
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        watcher.start()
        with pytest.raises(KeyboardInterrupt):
            nb.simulate(slow_to_prepare, progress=True)
    finally:
        watcher.join()
        signal.signal(signal.SIGINT, before)
    assert seen.is_set()
    # The thread that was preparing ends too, and does not go on behind Python's back.
    for _ in range(400):
        ours = {str(thread.native_id) for thread in threading.enumerate()}
        if not (left := set(os.listdir("/proc/self/task")) - threads - ours):
            break
        time.sleep(0.05)
    assert not left


def test_no_run_of_a_simulation_wins_by_giving_up(navbench):
    line = "sim towers.toml --set ticks=200 --algo astar,jps --max-expanded 20"
    said = " ".join(navbench(*line.split()).stdout.split())
    assert "astar gave no path for many more requests than the others" in said
    assert "jps spent the least time" in said
