"""Judging by the shortest any-angle path, and the excess over it in every output."""

import csv
import json
import math

import pytest

import navbench as nb
from navbench._report import answer

ROWS = ".....\n.@...\n.....\n.....\n"
START, GOAL = (0, 0), (4, 3)
OCTILE = 3 + 2 * math.sqrt(2)
CENTRES = math.hypot(1.5, 0.5) + math.hypot(2.5, 2.5)
CORNERS = math.hypot(2, 1) + math.hypot(2, 2)
COMPARE = ["compare", "--map", "post.map", "--repeat", 1]


@pytest.fixture
def publish(tmp_path):
    """Writes the map, with a scenario that has this length."""

    def write(length):
        (tmp_path / "post.map").write_text("type octile\nheight 4\nwidth 5\nmap\n" + ROWS)
        row = f"0\tpost.map\t5\t4\t0\t0\t4\t3\t{length:.9f}\n"
        (tmp_path / "post.map.scen").write_text("version 1\n" + row * 2)
        return tmp_path / "post.map"

    yield write
    if "mine" in nb.algorithms().index:
        nb.unregister("mine")


@pytest.mark.parametrize(
    ("length", "algo", "flags", "advice"),
    [
        (CORNERS, "astar", "", "--lengths euclidean --endpoints corners"),
        (CORNERS, "polyanya", "--lengths euclidean", "--endpoints corners"),
        (CENTRES, "polyanya", "--lengths euclidean --endpoints corners", "--endpoints centres"),
        (OCTILE, "polyanya", "--lengths euclidean", "--lengths octile"),
    ],
)
def test_the_advice_for_a_mismatch_cures_it(navbench, publish, length, algo, flags, advice):
    publish(length)
    failed = navbench(*COMPARE, "--algo", algo, *flags.split(), code=1).stdout
    assert f"use {advice}\n" in failed
    assert "excess" not in failed
    pairs = iter([*flags.split(), *advice.split()])
    cured = [word for pair in dict(zip(pairs, pairs, strict=True)).items() for word in pair]
    algo = "astar" if length == OCTILE else "polyanya"
    assert "with the published lengths" in navbench(*COMPARE, "--algo", algo, *cured).stdout


def test_lengths_are_a_floor_under_every_search_only_if_they_are_euclidean(navbench, publish):
    publish(OCTILE + 0.1)
    failed = navbench(*COMPARE, "--algo", "greedy,astar", "--lengths", "euclidean", code=1).stdout
    assert "less than the published" in failed
    unchecked = navbench(*COMPARE, "--algo", "polyanya").stdout
    assert "--lengths euclidean checks them" in unchecked


@pytest.mark.parametrize(
    "flags",
    [
        ["--algo", "astar,polyanya", "--lengths", "ignore"],
        ["--algo", "astar", "--lengths", "euclidean"],
    ],
)
def test_the_excess_is_in_every_output(navbench, publish, tmp_path, flags):
    publish(CENTRES)
    excess = OCTILE / CENTRES - 1
    assert f"{excess:.2%}" in navbench(*COMPARE, *flags, "--out", "r.json").stdout
    run = json.loads((tmp_path / "r.json").read_text())["runs"][0]
    assert run["queries"][0]["euclidean_optimum"] == pytest.approx(CENTRES)
    assert run["queries"][0]["optimum"] is None
    assert run["summary"]["worst_excess"] == pytest.approx(excess)
    summary = nb.summarize(nb.read_results(tmp_path / "r.json"))
    assert summary["mean_excess"][0] == pytest.approx(excess)
    rows = list(csv.reader(navbench(*COMPARE, *flags, "--format", "csv").stdout.splitlines()))
    assert rows[0][-2:] == ["euclidean_optimum", "excess"]
    assert f"{excess:.2%}" in navbench("report", "r.json", "--format", "markdown").stdout
    navbench("report", "r.json", "--out", "r.html")
    assert f"worst {excess:.2%}</small>" in (tmp_path / "r.html").read_text()


def test_the_excess_is_of_the_smoothed_path_and_the_guarantee_is_read_back(publish, tmp_path):
    saved = tmp_path / "r.json"
    nb.compare(publish(OCTILE), ["astar", "polyanya"], smooth="shortcut", out=saved)
    astar, _, polyanya, _ = nb.read_results(saved).itertuples()
    assert astar.excess == pytest.approx(astar.length / CENTRES - 1)
    assert astar.length < OCTILE
    assert (astar.guarantee, polyanya.guarantee) == ("optimal", "euclidean optimal")
    assert nb.algorithms()["guarantee"]["visibility-ch"] == "euclidean optimal"


def test_a_path_of_grid_moves_disproves_a_euclidean_optimum_which_then_stands_for_none(publish):
    def around(_, start, goal):
        return [start, (goal[0], start[1]), goal]

    nb.register("mine", around, guarantee="euclidean optimal", any_angle=True)
    with pytest.warns(UserWarning, match=r"its cost 7 is more than the 5.8\d+ of astar"):
        frame = nb.compare(publish(OCTILE), ["mine", "astar"])
    assert list(frame["fault"].isna()) == [False, False, True, True]
    assert "excess" not in frame


def test_a_function_can_take_corners(publish):
    def straight(_, start, goal):
        return [start, goal]

    nb.register("mine", straight, guarantee="valid", any_angle=True, endpoints="corners")
    world = nb.load(publish(OCTILE))
    path = world.search((0, 0), (4, 0), "mine", endpoints="corners").path
    assert path.tolist() == [[-0.5, -0.5], [3.5, -0.5]]
    with pytest.raises(nb.InputError, match="registered for endpoints='corners'"):
        world.search(START, GOAL, "mine")
    found = nb.check("mine")
    assert found.rules["endpoints"] == "corners"
    with pytest.warns(UserWarning, match="mine is wrong"):
        nb.compare(found.world, "mine", queries=found.queries, **found.rules)
    with pytest.raises(nb.InputError, match="needs any_angle=True"):
        nb.register("mine", straight, guarantee="euclidean optimal")
    with pytest.raises(nb.InputError, match="needs another guarantee"):
        nb.register("mine", straight, any_angle=True, endpoints="both")


def test_a_stale_path_is_measured_against_the_edited_world():
    world = nb.generate("rooms", 40)
    frame = nb.replay(world, ["astar", "polyanya"], update="static,dynamic", steps=12, repeat=1)
    assert frame["fault"].isna().all()
    fresh = frame[(frame["algo"] == "polyanya") & (frame["update"] == "dynamic")].set_index("id")
    optima = list(frame["id"].map(fresh["cost"]))
    assert list(frame["euclidean_optimum"]) == pytest.approx(optima, nan_ok=True)
    assert frame["excess"][frame["stale"] == "hit"].isna().all()


def test_the_two_kinds_of_optimal_search_are_ranked_apart():
    kinds = {"navmesh": "", "polyanya": "euclidean optimal", "jps": "optimal"}
    standings = [
        {"algo": algo, "unranked": None, "relative_time": 2**place, "speed_up": None}
        | {"twin_differs": False, **{name: name == kind for name in answer.GUARANTEES}}
        for place, (algo, kind) in enumerate(kinds.items())
    ]
    _, on_grid, at_any_angle = answer.headline([{"name": "caves", "standings": standings}])
    assert "grid path, jps is fastest" in on_grid
    assert "any angle, polyanya is fastest" in at_any_angle


@pytest.mark.parametrize("algo", ["polyanya", "visibility-ch", "boost-visibility"])
def test_path_tasks_follow_edits_between_corners(publish, algo):
    world = nb.load(publish(OCTILE))
    with nb.PathTasks(world, algo, endpoints="corners", slice=1) as tasks:
        task = tasks.submit(START, GOAL)
        assert task.wait().cost == pytest.approx(CORNERS)
        # Its path turns at a corner of this cell.
        tasks.block((2, 0), (2, 0))
        assert task.needs_replanning
        assert tasks.submit(START, GOAL).wait().cost > CORNERS


def test_agents_follow_paths_that_touch_walls(navbench):
    played = navbench(
        "sim", "towers.toml", "--algo", "polyanya", "--set", "ticks=400", "--format", "json"
    )
    summary = json.loads(played.stdout)["summary"]
    assert (summary["wrong"], summary["wall_collisions"]) == (0, 0)
    assert summary["path_requests"] > 20


def test_a_search_that_fell_back_says_so_in_every_output(navbench, publish, tmp_path):
    cut_short = "visibility-ch:max-mb=0"
    grid = nb.load(publish(OCTILE))
    said = f"{cut_short} fell back on post.map: preparing stopped at the limit"
    for form in ("table", "markdown", "latex", "json", "csv"):
        done = navbench(*COMPARE, "--algo", cut_short, "--format", form)
        assert said in (done.stderr if form in ("json", "csv") else done.stdout), form
    assert next(csv.DictReader(done.stdout.splitlines()))["fell_back"] == "true"
    assert "fell back" not in navbench(*COMPARE, "--algo", "visibility-ch").stdout

    (tmp_path / "s.toml").write_text(f'maps = ["post.map"]\nalgos = ["{cut_short}"]\n')
    assert said in navbench("suite", "s.toml", "--out", "s.json").stdout
    assert said in navbench("report", "s.json", "--by", "family").stdout
    frame = nb.compare(grid, ["polyanya", cut_short])
    assert list(nb.summarize(frame)["fell_back"]) == [False, True]
    assert f"{cut_short} fell back: " in navbench("sim", "stealth.toml", "--algo", cut_short).stdout


def test_an_excess_over_only_some_paths_says_so(navbench):
    line = ["compare", "--map", "caves.map", "--algo", "subgoal-ch,polyanya", "--sample", 20]
    said = "the excess is over only some of the paths"
    assert said in navbench(*line, "--max-expanded", 200).stdout
    assert said not in navbench(*line).stdout
