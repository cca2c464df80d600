import csv
import io
import json
import shlex

import numpy as np
import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

import navbench as nb
from navbench._paths import MAPS

MARKUP = "</script><i>x</i> <!-- & {y}"
SHORT = ("--set", "ticks=240")


def without_times(summary):
    return {name: figure for name, figure in summary.items() if not name.endswith("_ns")}


def runs_of(navbench, *arguments):
    return json.loads(navbench("sim", *arguments, "--format", "json").stdout)


def test_a_bare_name_is_a_bundled_map_unless_one_is_beside_the_scenario(navbench, tmp_path):
    scenario = tmp_path / "walk.toml"
    scenario.write_text('map = "maze.map"\nticks = 30\n[agents.some]\nrole = "traveller"\n')
    done = navbench("sim", "walk.toml", "--format", "json")
    assert "there is no maze.map, so the bundled one is used" in done.stderr
    summary = json.loads(done.stdout)["summary"]
    assert without_times(nb.simulate(scenario).summary) == without_times(summary)
    assert "no rooms.map" in navbench("sim", "walk.toml", "--set", "map=rooms.map").stderr
    assert "cannot read" in navbench("sim", "walk.toml", "--set", "map=./maze.map", code=2).stderr
    (tmp_path / "maze.map").write_text("no map")
    assert "bundled" not in navbench("sim", "walk.toml", code=2).stderr


def test_the_command_and_python_give_one_result_for_a_seed(navbench):
    summary = runs_of(navbench, "stealth.toml", "--seed", 7, *SHORT)["summary"]
    played = nb.simulate("stealth.toml", seed=7, settings={"ticks": np.int64(240)})
    assert without_times(played.summary) == without_times(summary)
    assert (summary["ticks"], summary["agents"]) == (240, 27)
    assert summary["search_ns"]["mean"] <= summary["search_ns"]["worst"] > 0
    other = nb.simulate("stealth.toml", seed=8, settings={"ticks": 240})
    assert without_times(other.summary) != without_times(summary)


def test_the_frames_add_up_to_the_summary():
    played = nb.simulate("flight.toml", settings={"ticks": 150})
    summary, frames = played.summary, played.frames
    assert len(frames) == 150 * 32
    assert {"x", "y", "z", "facing_z", "engines_on"} < set(frames)
    assert set(frames["group"]) == {"drones"}
    assert (frames["state"].value_counts() / 30).to_dict() == pytest.approx(summary["state_s"])
    assert played.requests["cause"].value_counts().to_dict() == summary["requests_by_cause"]
    assert played.ticks["expanded"].sum() == summary["expanded"]
    assert played.ticks["search_ns"].max() == summary["search_ns"]["worst"]
    assert played.ticks["search_ns"].sort_values().iloc[148] == summary["search_ns"]["p99"]
    first = played.paths.iloc[0]
    assert tuple(first["path"][-1].round()) == played.requests["goal"][first["agent"]]
    assert played.edits["blocked"].sum() == len(played.edits) / 2 + 6
    assert "requests by cause" in played.details


def test_algorithms_and_settings_are_crossed(navbench):
    arguments = ("towers.toml", "--algo", "astar,jps", "--set", "search.budget=50,5000", *SHORT)
    runs = runs_of(navbench, *arguments)["runs"]
    assert [(run["algo"], run["budget"]) for run in runs] == [
        ("astar", 50),
        ("jps", 50),
        ("astar", 5000),
        ("jps", 5000),
    ]
    assert runs[0]["summary"]["wait_s"]["mean"] > runs[2]["summary"]["wait_s"]["mean"]
    assert runs[3]["summary"]["expanded"] < runs[2]["summary"]["expanded"]
    rows = list(csv.DictReader(io.StringIO(navbench("sim", *arguments, "--format", "csv").stdout)))
    assert [int(row["expanded"]) for row in rows] == [run["summary"]["expanded"] for run in runs]


def test_saved_requests_are_a_scenario_for_compare(navbench):
    summary = runs_of(navbench, "stealth.toml", "--requests", "r.scen", *SHORT)["summary"]
    world = MAPS / "sim" / "stealth.map"
    done = navbench("run", "--map", world, "--scen", "r.scen", "--algo", "jps", "--format", "json")
    queries = json.loads(done.stdout)["runs"][0]["queries"]
    assert len(queries) == summary["path_requests"]
    assert all(query["reference"] is not None for query in queries)


@pytest.mark.parametrize("name", ["towers", "flight"])
def test_saved_requests_are_a_scenario_for_replay(navbench, tmp_path, name):
    played = nb.simulate(f"{name}.toml", settings={"ticks": 120}, frames=False)
    assert played.save_requests(tmp_path / "r.scen") == len(played.requests)
    done = navbench("replay", "--scen", "r.scen", "--algo", "astar", "--format", "json")
    queries = json.loads(done.stdout)["runs"][0]["queries"]
    assert [tuple(query["goal"]) for query in queries] == list(played.requests["goal"])


def test_a_wrong_answer_is_counted_and_never_followed():
    nb.register("beeline", lambda world, start, goal: [start, goal])
    try:
        with pytest.warns(UserWarning, match="beeline got .* wrong, first in tick 0"):
            played = nb.simulate("stealth.toml", "beeline", settings={"ticks": 30})
    finally:
        nb.unregister("beeline")
    assert played.summary["wrong"] == (played.requests["status"] == "error").sum() > 0


def test_bad_input_is_named_and_nothing_is_lost(navbench, tmp_path):
    (tmp_path / "a.map").write_text("....\n....\n")
    text = "map = 'a.map'\n\n[agents.a]\nrole = 'traveller'\n"
    (tmp_path / "bad.toml").write_text(text + "sped = 3\n")
    assert "bad.toml:5: unknown" in navbench("sim", "bad.toml", code=2).stderr
    (tmp_path / "a.toml").write_text(text)
    navbench("sim", "a.toml", "--requests", "a.map", code=2)
    navbench("sim", "a.toml", "--out", "a.toml", "--format", "json", code=2)
    navbench("sim", "a.toml", "--requests", "r.scen", "--algo", "astar,jps", code=2)
    navbench("sim", "a.toml", "--seed", 1, "--set", "seed=2,3", code=2)
    assert (tmp_path / "a.toml").read_text() == text
    assert (tmp_path / "a.map").read_text() == "....\n....\n"
    with pytest.raises(nb.InputError, match="'ticks=0': ticks takes"):
        nb.simulate(tmp_path / "a.toml", settings={"ticks": 0})
    with pytest.raises(nb.InputError, match="frames=True"):
        nb.simulate(tmp_path / "a.toml", frames=False).save(tmp_path / "a.html")


def text_of(browser, name):
    return browser.find_element(By.ID, name).get_attribute("textContent")


def figures(browser, name):
    cells = browser.find_elements(By.CSS_SELECTOR, f"#{name} dt, #{name} dd")
    texts = [cell.get_attribute("textContent") for cell in cells]
    return dict(zip(texts[::2], texts[1::2], strict=True))


def picture(browser):
    return browser.execute_script("return document.getElementById('stage').toDataURL()")


def wait_until(browser, condition):
    WebDriverWait(browser, 60, poll_frequency=0.05).until(lambda _: condition())


def seek(browser, tick):
    browser.execute_script(
        "const slider = document.getElementById('time'); slider.value = arguments[0];"
        "slider.dispatchEvent(new Event('input'))",
        tick,
    )
    wait_until(browser, lambda: text_of(browser, "clock").endswith(f"tick {tick}"))


@pytest.mark.parametrize("name", ["stealth", "dogfight", "towers", "flight"])
def test_the_page_shows_each_tick_as_it_was(browser, tmp_path, name):
    played = nb.simulate(f"{name}.toml", settings={"ticks": 240})
    played.save(tmp_path / "replay.html")
    browser.get((tmp_path / "replay.html").as_uri() + "#tick=0")
    pictures = set()
    for tick in (0, 239, 100):
        seek(browser, tick)
        counts = played.frames.query(f"tick == {tick}")["state"].value_counts()
        shown = figures(browser, "states")
        assert {state: int(shown.get(state, 0)) for state in counts.index} == counts.to_dict()
        assert figures(browser, "now")["expanded"] == f"{played.ticks['expanded'][tick]:,}"
        pictures.add(picture(browser))
    assert len(pictures) == 3
    has_guards = name in ("stealth", "dogfight")
    legend = browser.find_element(By.ID, "key").text.splitlines()
    assert legend == (["patrol route", "range of hearing", "hears a target"] if has_guards else [])
    assert ("smoothing time" in figures(browser, "now")) == (name != "dogfight")
    assert ("reserving time" in figures(browser, "now")) == (name == "dogfight")
    for layer in ["paths", "trails"] + (["cones", "routes", "hearing"] if has_guards else []):
        browser.find_element(By.ID, layer).click()
        wait_until(browser, lambda: picture(browser) not in pictures)
        pictures.add(picture(browser))
    # A fetch from the network would be here too, since the page's policy refuses all.
    assert browser.get_log("browser") == []


def test_the_page_plays_pauses_changes_runs_and_keeps_text_as_text(browser, navbench, tmp_path):
    (tmp_path / "<b>.map").write_text("........\n" * 6)
    (tmp_path / "a.toml").write_text(f"map = '<b>.map'\n[agents.'{MARKUP}']\nrole = 'guard'\n")
    navbench("sim", "a.toml", "--set", f"title='{MARKUP}',plain", "--out", "replay.html")
    browser.get((tmp_path / "replay.html").as_uri() + "#tick=5")
    assert text_of(browser, "title") == MARKUP
    assert "<b>.map" in text_of(browser, "about")
    assert MARKUP in text_of(browser, "run")
    assert not browser.find_elements(By.CSS_SELECTOR, "b, i")

    slider, button = (browser.find_element(By.ID, name) for name in ("time", "play"))
    assert (slider.get_attribute("value"), button.text) == ("5", "Play")
    button.click()
    wait_until(browser, lambda: int(slider.get_attribute("value")) > 8)
    button.click()
    paused_at = slider.get_attribute("value")
    Select(browser.find_element(By.ID, "run")).select_by_index(1)
    browser.execute_async_script("setTimeout(arguments[0], 200)")
    assert text_of(browser, "title") == "plain"
    assert slider.get_attribute("value") == paused_at
    assert browser.get_log("browser") == []


def test_the_page_knows_the_routes_and_who_can_be_heard(browser, tmp_path):
    played = nb.simulate("stealth.toml", settings={"ticks": 600})
    played.save(tmp_path / "replay.html")
    browser.get((tmp_path / "replay.html").as_uri() + "#tick=0")
    (film,) = json.loads(text_of(browser, "films"))
    # Two groups share a route each, and ten guards have their own.
    assert len(film["patrols"]) == 12
    points = {(x, y) for route in film["patrols"] for x, y, _ in np.reshape(route, (-1, 3)) / 50}
    assert set(played.requests.query("cause == 'patrol'")["goal"]) <= points
    thief = played.frames.query("group == 'thief'")
    switches = thief["tick"][thief["engines_on"] != thief["engines_on"].shift(fill_value=False)]
    assert film["agents"][thief["agent"].iloc[0]]["engines"] == list(switches)
    assert len(switches) > 1


def test_a_false_no_path_is_wrong():
    nb.register("idle", lambda world, start, goal: None)
    try:
        with pytest.warns(UserWarning, match="no path, but the endpoints are on one island"):
            played = nb.simulate("stealth.toml", "idle", settings={"ticks": 30})
    finally:
        nb.unregister("idle")
    assert played.summary["wrong"] > 0
    assert played.summary["expanded"] is None


def test_the_command_that_it_suggests_times_the_saved_requests(navbench):
    done = navbench("sim", "stealth.toml", "--set", "ticks=30", "--requests", "it's.scen")
    words = shlex.split(done.stderr.split("time them with navbench ")[1])
    assert "No wrong answers" in navbench(*words, "--algo", "astar").stdout
    assert "stealth.toml" in navbench("sim", "stealth", code=2).stderr


def test_its_figures_are_not_taken_for_results(navbench, tmp_path):
    navbench("sim", "stealth.toml", "--set", "ticks=3", "--out", "sim.json")
    with pytest.raises(nb.InputError, match="is a simulation"):
        nb.read_results(tmp_path / "sim.json")
    assert "this is not a map" in navbench("info", "sim.json", code=2).stderr
