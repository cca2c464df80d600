import json
import os
import shlex
import subprocess
import venv

import pytest
from matplotlib.figure import Figure
from pages import texts
from selenium.webdriver.common.by import By
from suites import BAD_MAP, ODD_NAME, read, repeat_commands, write_maps, write_suite

import navbench as nb
from navbench._paths import COMMAND
from navbench._report.answer import headline, winners
from navbench._report.plots import Plots

MARKUP = "</script><i>x</i> & {{y}}"


@pytest.fixture
def results(navbench, tmp_path):
    """Of a suite with one bad map, and with markup in a family's name."""
    suite = write_suite(tmp_path, maps=3)
    suite.write_text(suite.read_text() + f"family = '{MARKUP}'\n")
    (tmp_path / "small" / "m0001.map").write_text(BAD_MAP)
    navbench("suite", "suite.toml", "--out", "r.json", code=1)
    return read(tmp_path / "r.json")


def show(results, browser, navbench, folder):
    (folder / "r.json").write_text(json.dumps(results))
    navbench("report", "r.json", "--out", "r.html")
    browser.get((folder / "r.html").as_uri())
    # A fetch from the network would be here too, since the page's policy refuses all.
    assert browser.get_log("browser") == []


def test_the_page_answers_sorts_draws_and_repeats(browser, navbench, tmp_path, results):
    for run in results["runs"]:
        run["pass_ns"] = run["pass_cpu_ns"] = [1, 1]
        for query in run["queries"]:
            query["time_ns"] = {"astar": 100, "boost-astar": 1200}.get(run["algo"], 300)
    show(results, browser, navbench, tmp_path)

    assert texts(browser, "h1") == ["astar is fastest on all 4 families."]
    assert texts(browser, "#answer tbody tr:first-child td")[1:4] == [
        "astar",
        "3.00× as fast as greedy",
        "12.0× 12.0 to 12.0",
    ]
    assert "small/m0001.map:5:" in texts(browser, "#problems")[0]

    assert ODD_NAME in texts(browser, "#maps td:first-child")
    assert MARKUP in texts(browser, "[data-figure=by_family] .ytick")
    assert not browser.find_elements(By.CSS_SELECTOR, "b, i")
    assert len(texts(browser, ".plot .scatterlayer")) == 4
    assert len(texts(browser, "[data-figure=by_family] .scatterlayer .point")) == 11

    heading = browser.find_element(By.XPATH, "//*[@id='maps']//button[.='expanded']")
    for descending in (False, True):
        heading.click()
        column = [float(text.replace(",", "")) for text in texts(browser, "#maps td:nth-child(6)")]
        assert column == sorted(column, reverse=descending)
    browser.find_element(By.CSS_SELECTOR, "[data-table=maps]").send_keys("octree")
    assert len(texts(browser, "#maps tbody tr:not([hidden])")) == 1

    commands = texts(browser, "#slowest .command")
    assert any(ODD_NAME in command for command in commands)
    assert any("--moves 4" in command for command in commands)
    for command in commands:
        _, *arguments = shlex.split(command)
        again = json.loads(navbench(*arguments, "--format", "json").stdout)["runs"][0]
        same = ("map", "algo", "rules")
        first = next(run for run in results["runs"] if all(run[key] == again[key] for key in same))
        assert again["queries"][0]["expanded"] == first["queries"][0]["expanded"]


def test_a_wrong_algorithm_cannot_win(browser, navbench, tmp_path, results):
    results["runs"] = results["runs"][:1]
    results["runs"][0]["queries"][2]["fault"] = MARKUP
    show(results, browser, navbench, tmp_path)
    assert texts(browser, "h1") == ["No algorithm can be ranked."]
    assert MARKUP in texts(browser, "#wrong p")[0]


def test_results_with_no_runs_give_a_page(browser, navbench, tmp_path, results):
    show(results | {"runs": []}, browser, navbench, tmp_path)
    assert "m0001.map" in texts(browser, "#problems")[0]


def test_the_page_has_a_bound_on_its_size(navbench, tmp_path, results):
    run = results["runs"][0] | {"queries": results["runs"][0]["queries"][:1]}
    results["runs"] = [run | {"map": f"{n}.map", "family": f"f{n}"} for n in range(30_000)]
    (tmp_path / "r.json").write_text(json.dumps(results))
    navbench("report", "r.json", "--out", "r.html")
    assert (tmp_path / "r.html").stat().st_size < 20e6
    assert "the first 5,000 of 30,000 maps" in (tmp_path / "r.html").read_text("utf-8")


def test_the_answer_has_the_fastest_and_the_fastest_optimal():
    def standing(algo, time, optimal, speed_up=None):
        fields = {"unranked": None, "twin_differs": False, "speed_up": speed_up}
        kinds = {"optimal": optimal, "euclidean optimal": False}
        return fields | kinds | {"algo": algo, "relative_time": time}

    rows = [
        standing("greedy", 1, False),
        standing("a", 2, True, 4),
        standing("b", 2.1, True),
        standing("c", 6, True),
    ]
    families = [
        {"name": "x", "standings": rows},
        {"name": "y", "standings": [standing("a", 1, True, 9)]},
    ]
    _, optimal = winners(families[0])
    assert (optimal.level_with, optimal.runner_up, optimal.margin) == (["b"], "c", 3)
    assert headline(families) == [
        "greedy is fastest on 1 of 2 families; a on 1.",
        "Of those that guarantee the shortest grid path, "
        "a is fastest on 1 of 2 families, at 9.00× the speed of its Boost baseline; on 1 the "
        "fastest are level.",
    ]
    rows[0]["level_with"] = ["a"]
    assert headline(families[:1])[0] == "greedy and a are level on x."


@pytest.mark.parametrize("python", ["bare/bin/python", "absent"])
def test_without_the_package_it_says_what_to_install(tmp_path, results, python):
    venv.create(tmp_path / "bare", symlinks=True)
    done = subprocess.run(
        [COMMAND, "report", "r.json", "--out", "r.html"],
        cwd=tmp_path,
        env=os.environ | {"NAVBENCH_PYTHON": str(tmp_path / python), "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 2
    assert "pip install" in done.stderr
    assert not (tmp_path / "r.html").exists()


def test_a_damaged_file_is_named(navbench, tmp_path):
    (tmp_path / "r.json").write_text('{"schema": 1,\n"runs": [')
    assert (
        "r.json:2: the JSON is cut short"
        in navbench("report", "r.json", "--out", "r.html", code=2).stderr
    )


@pytest.mark.parametrize("by_python", [False, True])
def test_a_command_keeps_the_maps_folder(navbench, tmp_path, monkeypatch, by_python):
    write_maps(tmp_path / "d", 1)
    (tmp_path / "d" / "m0000.map").rename(tmp_path / "d" / "maze.map")
    monkeypatch.chdir(tmp_path)
    if by_python:
        nb.compare("d/maze.map", "astar", random=2, out="r.json")
    else:
        navbench("run", "--map", "d/maze.map", "--algo", "astar", "--random", 2, "--out", "r.json")
    (command,) = repeat_commands(navbench, tmp_path, "r.json")
    first, again = read("r.json"), json.loads(navbench(*command, "--format", "json").stdout)
    assert first["runs"][0]["map"] == "maze.map"
    assert again["runs"][0]["map_hash"] == first["runs"][0]["map_hash"]


def test_arrays_and_python_functions_get_no_command(navbench, tmp_path):
    array = nb.Grid([[True] * 9] * 9)
    array.name = "maze.map"
    nb.compare([array, "rooms.map"], ["astar", "bfs"], random=2, out=tmp_path / "r.json")
    (tmp_path / "r.json").write_text((tmp_path / "r.json").read_text().replace('"bfs"', '"mine"'))
    (command,) = repeat_commands(navbench, tmp_path, "r.json")
    assert command[:5] == ["run", "--map", "rooms.map", "--algo", "astar"]


def test_plots_mark_a_wrong_algorithm_and_leave_out_unknown_memory(tmp_path, results):
    for run in results["runs"]:
        if run["algo"] == "greedy":
            run["queries"][0]["fault"] = "wrong"
        if run["algo"] == "octree":
            run.update(graph_bytes=0, index_bytes=0, scratch_bytes=0)
    (tmp_path / "r.json").write_text(json.dumps(results))
    options = nb._core.TableOptions("", [], {}, None, [])
    plots = Plots(json.loads(nb._core.digest_report([(tmp_path / "r.json", None)], "", options)[1]))
    for figure in (plots.by_family(), plots.trade_off("bytes")):
        symbols = {trace["name"]: trace["marker"]["symbol"] for trace in figure["data"]}
        assert all(symbol.endswith("-open") for symbol in symbols["greedy (wrong)"])
        assert "open" not in symbols["astar"]
    assert "octree" not in symbols


def test_different_maps_of_one_name_stay_apart(navbench, tmp_path):
    maps = [nb.Grid([[True] * side] * side) for side in (8, 9, 8)]
    for world in maps:
        world.name = "x"
    frame = nb.compare(maps, ["astar", "boost-astar"], random=2, out=tmp_path / "r.json")
    labels = nb.plot.speed_up(frame, ax=Figure().add_subplot()).get_yticklabels()
    assert [label.get_text() for label in labels] == ["x", "x #2"]
    assert navbench("report", "r.json", "--by", "map").stdout.count("x #2  ") == 1


def test_incomplete_results_are_not_read_silently(navbench, tmp_path, results):
    results["suite"]["shards"] = ["1/3", "3/3"]
    (tmp_path / "r.json").write_text(json.dumps(results))
    for name in ("csv", "json", "google-benchmark", "github-action-benchmark"):
        said = navbench("report", "r.json", "--format", name).stderr
        assert "small/m0001.map failed" in said
        assert "without 2/3" in said
    with pytest.warns(UserWarning, match="failed"), pytest.warns(match="only shard 1/3, 3/3"):
        nb.read_results(tmp_path / "r.json")


def test_a_long_name_leaves_the_trade_offs_their_width(browser, navbench, tmp_path, results):
    for run in results["runs"]:
        run["algo"] = run["algo"].replace("greedy", "plugin:path=build/lib/libexample_entry.so")
    show(results, browser, navbench, tmp_path)
    plot = browser.find_element(By.CSS_SELECTOR, "[data-figure=memory]")
    assert plot.find_element(By.CSS_SELECTOR, ".nsewdrag").rect["width"] > 0.7 * plot.rect["width"]


def test_a_command_repeats_the_obstacles(navbench, tmp_path):
    rules = ["--avoid", "100,100,4", "--avoid=-1,2.5,3", "--turn-cost", 0.5]
    navbench(
        "run", "--map", "rooms.map", "--algo", "astar", "--sample", 1, *rules, "--out", "a.json"
    )
    line = repeat_commands(navbench, tmp_path, "a.json")[0]
    navbench(*line, "--out", "again.json")
    first, again = (read(tmp_path / name)["runs"][0] for name in ("a.json", "again.json"))
    assert again["rules"] == first["rules"]


def test_a_replay_is_reported_as_it_was_run(navbench, tmp_path):
    line = ["--map", "rooms.map", "--algo", "astar", "--update", "static", "--repeat", 1]
    table = navbench("replay", *line, "--out", "a.json").stdout
    summary = read(tmp_path / "a.json")["runs"][0]["summary"]
    assert summary["hit"] > 0
    solved = f"{summary['found'] - summary['hit']}/200"
    assert solved in table
    assert solved in navbench("report", "a.json", "--by", "map").stdout
    assert repeat_commands(navbench, tmp_path, "a.json") == []
