"""Saved simulations in `navbench report`."""

import csv
import io
import json
import random
import re

import pytest
from pages import texts
from selenium.webdriver.common.by import By

import navbench as nb

MARKUP = "</script><i>x</i> & {{y}}"
ADDED = {
    "run": ["budget_ms", "repeats", "rules"],
    "summary": ["smooth_ns", "booking_ns", "pathfinding_ns", "ticks_over_budget", "setup_ns"],
}


@pytest.fixture
def saved(navbench, tmp_path):
    """Three runs in sim.json, with times that are known, and a benchmark in r.json."""
    game = ("--set", "ticks=60", "--set", f"title='{MARKUP}'")
    navbench("sim", "stealth.toml", *game, "--algo", "astar,jps,dijkstra", "--out", "sim.json")
    figures = json.loads((tmp_path / "sim.json").read_text())
    for run, mean in zip(figures["runs"], [9000, 2000, 50000], strict=True):
        run["summary"]["pathfinding_ns"]["mean"] = run["summary"]["search_ns"]["mean"] = mean
    (tmp_path / "sim.json").write_text(json.dumps(figures))
    nb.compare(nb.load("rooms.map"), ["astar", "jps"], random=3, out=tmp_path / "r.json")
    return figures


@pytest.mark.parametrize("others", [[], ["r.json"]])
def test_the_page_has_a_section_for_a_game(browser, navbench, tmp_path, saved, others):
    navbench("report", *others, "sim.json", "--label", f"astar={MARKUP[:17]}", "--out", "r.html")
    browser.get((tmp_path / "r.html").as_uri())
    # A fetch from the network would be here too, since the page's policy refuses all.
    assert browser.get_log("browser") == []
    assert texts(browser, ".game h2")[0].startswith(f"Simulation: {MARKUP}, on stealth.map")
    assert texts(browser, ".game td:first-child") == ["jps", MARKUP[:17], "dijkstra"]
    assert texts(browser, "[data-figure=game1_time] .ytick") == ["jps", MARKUP[:17], "dijkstra"]
    assert len(texts(browser, ".game .barlayer")) == 2
    verdict = "jps spent the least time on paths, 2.00 µs a tick."
    assert texts(browser, ".outcome" if others else "h1")[0].startswith(verdict)
    assert bool(texts(browser, "#answer")) == bool(others)
    assert not browser.find_elements(By.CSS_SELECTOR, "b, i")


def test_the_outcome_names_ties_waits_and_wrong_answers(navbench, tmp_path, saved):
    astar, jps, dijkstra = (run["summary"] for run in saved["runs"])
    jps["wrong"] = 2
    dijkstra["pathfinding_ns"]["mean"] = 8500
    dijkstra["wait_s"] = {"mean": 0.1, "p99": 0.5, "worst": 0.5}
    astar["wait_s"] = {"mean": 0, "p99": 0, "worst": 0}
    (tmp_path / "sim.json").write_text(json.dumps(saved))
    assert navbench("report", "sim.json").stdout.split("\n\n")[-1].replace("\n", " ") == (
        "jps gave wrong answers, and so cannot be ranked. dijkstra spent the least time on paths, "
        "8.50 µs a tick, but astar came too close to tell apart. With dijkstra, 99% of the "
        "requests waited 500 ms or less. With astar, no request had to wait for a later tick. "
    )


def test_a_file_of_an_earlier_release_shares_a_table_with_a_new_one(navbench, tmp_path, saved):
    for run in saved["runs"]:
        run["seed"] = 2
        for key in ADDED["run"]:
            del run[key]
        for key in ADDED["summary"]:
            del run["summary"][key]
    (tmp_path / "old.json").write_text(json.dumps(saved, sort_keys=True))
    text = navbench("report", "old.json", "sim.json", "--algo", "jps").stdout
    assert "(1) seed 2\n(2) seed 1, 8 moves, bezier smoothing\n" in text
    assert "search includes smoothing" in text
    assert "dijkstra" not in text
    both = navbench("report", "old.json", "sim.json", "--format", "csv").stdout
    rows = list(csv.DictReader(io.StringIO(both)))
    assert [bool(row["smooth_ns.mean"]) for row in rows] == [False] * 3 + [True] * 3
    navbench("report", "old.json", "--out", "old.html")


def test_python_reports_simulations_and_files(browser, tmp_path, saved):
    played = [nb.simulate("towers.toml", algo, settings={"ticks": 30}) for algo in ("astar", "jps")]
    nb.report([*played, tmp_path / "r.json", tmp_path / "sim.json"], tmp_path / "r.html")
    browser.get((tmp_path / "r.html").as_uri())
    assert len(texts(browser, ".game")) == 2
    assert sorted(texts(browser, ".game td:first-child")[:2]) == ["astar", "jps"]
    with pytest.raises(nb.InputError, match=r"ends in \.html"):
        nb.report(played, tmp_path / "sim.json")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("merge sim.json", "sim.json: this is a simulation.* navbench report .* --requests"),
        ("gate r.json sim.json", "sim.json: this is a simulation.* navbench report"),
        ("figure sim.json --kind memory --out a.pdf", "this is a simulation.* navbench report"),
        ("report sim.json --baseline astar", "are for benchmark results"),
        ("report sim.json --format google-benchmark", "simulations go with the formats"),
        ("report sim.json r.json --format csv", "simulations go with the formats"),
        ("report sim.json --algo theta", "theta"),
        ("report r.json r.json", "join them first with navbench merge"),
        ("report r.json --details", "--details is for simulations"),
        ("report r.json sim.json --format table --out sim.json", "sim.json"),
    ],
)
def test_what_cannot_take_a_simulation_says_what_would_work(navbench, saved, words, cause):
    assert re.search(cause, navbench(*words.split(), code=2).stderr)


def test_a_damaged_file_is_refused_by_its_field_or_else_shown(navbench, tmp_path, saved):
    def places(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from places(value[key])

    options = nb._core.TableOptions("", [], {}, None, [])
    draw = random.Random(1)
    refusals = []
    for holder, key in draw.sample(list(places(saved)), 300):
        kept, holder[key] = holder[key], draw.choice([None, -1, 1e300, "x", [], {"a": []}, True])
        try:
            nb._core.digest_report([("a.json", json.dumps(saved).encode())], "", options)
        except nb.InputError as error:
            refusals.append(str(error))
        holder[key] = kept
    assert len(refusals) > 100
    named = re.compile(r"a\.json: (runs|context|schema|the file|this|unknown smoothing)")
    assert [each for each in refusals if not named.match(each)] == []
    text = json.dumps(saved, indent=1)
    (tmp_path / "sim.json").write_text(text[:-50])
    assert re.search(
        r"sim.json:\d+: the JSON is cut", navbench("report", "sim.json", code=2).stderr
    )
