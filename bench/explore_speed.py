"""Times the page of `navbench explore` in headless Chromium, from an input to its picture.

Run it with `./dev bench explore`. It makes its own maps, and needs chromium and chromedriver.
"""

import argparse
import math
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from printing import part, print_table
from selenium import webdriver
from selenium.webdriver.support.ui import WebDriverWait

import navbench as nb
from navbench._paths import COMMAND

SIDE = 512
MAPS = {"maze": ("maze", {"corridor": 4}), "rooms": ("rooms", {}), "noise": ("random", {})}
FRAME = 1 / 60
LONG_SIDE = 1150
SPREAD = ["median", "95th percentile"]
HOST = "const host = document.querySelector('.navbench-explorer'), page = host?.shadowRoot;"


class Page:
    def __init__(self, browser: webdriver.Chrome) -> None:
        self.browser = browser

    def run(self, script, *arguments):
        return self.browser.execute_script(HOST + script, *arguments)

    def settle(self):
        def is_ready(_):
            state = self.run("return host?.dataset.state")
            if state == "failed":
                sys.exit("the page failed: " + self.run("return page.textContent"))
            return state == "ready"

        WebDriverWait(self.browser, 120, poll_frequency=0.01).until(is_ready)

    def mouse(self, kind, place):
        """It goes through the browser's own input path, as a mouse's event does."""
        event = {"type": f"mouse{kind}", "x": place[0], "y": place[1], "button": "left"}
        event |= {"buttons": int(kind != "Released"), "clickCount": int(kind != "Moved")}
        self.browser.execute_cdp_cmd("Input.dispatchMouseEvent", event)

    def drag(self, places, measure):
        """Moves at up to 60 Hz, without waiting for answers, and gives the times of those drawn."""
        self.mouse("Pressed", places[0])
        self.settle()
        self.run("performance.clearMeasures()")
        for place in places[1:]:
            due = time.perf_counter() + FRAME
            self.mouse("Moved", place)
            time.sleep(max(0, due - time.perf_counter()))
        self.settle()
        times = self.run(
            "return performance.getEntriesByName(arguments[0]).map((each) => each.duration)",
            measure,
        )
        self.mouse("Released", places[-1])
        self.settle()
        if not times:
            sys.exit(f"the page drew nothing for {measure}")
        return times

    def figure(self, name):
        return float(self.run(f"return page.querySelector('[data-figure={name}]').dataset.value"))


@contextmanager
def chromium() -> Iterator[Page]:
    binary, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not binary or not driver:
        sys.exit("this benchmark needs chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = binary
    for flag in (
        "headless",
        "no-sandbox",
        "disable-dev-shm-usage",
        "disable-background-networking",
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "window-size=1400,1000",
    ):
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        yield Page(browser)


@contextmanager
def exploring(page: Page, world: nb.World, algo: str, start, goal) -> Iterator[None]:
    with tempfile.TemporaryDirectory() as folder:
        world.save(file := Path(folder, "world.map"))
        words = [COMMAND, "explore", "--no-browser", "--map", file, "--algo", algo]
        words += ["--from", "{},{}".format(*start), "--to", "{},{}".format(*goal)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(words, text=True, **pipes) as server:
            try:
                page.browser.get(server.stdout.readline() or sys.exit(server.stderr.read()))
                page.settle()
                yield
            finally:
                server.kill()


def reachable_near(world: nb.World, points):
    """The nearest cells of the largest island, so that no search is refused or ends at once."""
    ids = world.islands()
    cells = np.argwhere(ids == np.bincount(ids[ids >= 0]).argmax())[:, ::-1]
    return [cells[((cells - point) ** 2).sum(axis=1).argmin()].tolist() for point in points]


def spread(times):
    return [f"{np.median(times):.1f} ms", f"{np.percentile(times, 95):.1f} ms"]


def time_drags(page: Page, moves: int) -> None:
    rows = []
    turns = np.linspace(0, 2 * math.pi, moves + 1)
    circle = SIDE * (0.5 + 0.42 * np.column_stack([np.cos(turns), np.sin(turns)]))
    for name, (kind, knobs) in MAPS.items():
        world = nb.generate(kind, SIDE, **knobs)
        start, *goals = reachable_near(world, [(0, 0), *circle])
        with exploring(page, world, "astar", start, goals[0]):
            places = page.run("return arguments[0].map((at) => host.placeOf([...at, 0]))", goals)
            # It ends half way round, so that the last answer is not also the first.
            goals, places = (each + each[1 : moves // 2] for each in (goals, places))
            times = page.drag(places, "navbench:drag")
            results = [world.search(start, goal) for goal in goals]
            if page.figure("cost") != results[-1].cost:
                sys.exit(f"{name}: the page's cost is not {results[-1].cost}")
        expanded = np.median([result.expanded for result in results])
        drawn = f"{len(times)} of {len(places) - 1}"
        rows.append([name, f"{expanded:,.0f}", drawn, *spread(times)])
    print_table(["a drag in", "median expanded", "moves drawn", *SPREAD], rows)


def time_scrubbing(page: Page, moves: int) -> None:
    world = nb.generate("rooms", LONG_SIDE)
    start, goal = reachable_near(world, [(0, 0), (LONG_SIDE, LONG_SIDE)])
    rows = []
    with exploring(page, world, "dijkstra", start, goal):
        expanded = page.figure("expanded")
        box = page.run("return page.querySelector('input.scrub').getBoundingClientRect()")

        def along(shares):
            return [(box["x"] + box["width"] * at, box["y"] + box["height"] / 2) for at in shares]

        (middle,) = along([0.5])
        pressed = time.perf_counter()
        page.mouse("Pressed", middle)
        page.settle()
        loading = 1000 * (time.perf_counter() - pressed)
        page.mouse("Released", middle)
        ways = {
            "goes to and fro": 0.5 + 0.48 * np.sin(np.linspace(0, 2 * math.pi, moves)),
            "jumps at random": np.random.default_rng(1).uniform(0.02, 0.98, moves),
        }
        for way, shares in ways.items():
            times = page.drag(along(shares), "navbench:scrub")
            rows.append([way, f"{expanded:,.0f}", f"{loading:,.0f} ms", *spread(times)])
    print_table(["the slider", "expanded", "loading the steps", *SPREAD], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=200, help="pointer moves in one round")
    moves = max(parser.parse_args().moves, 4)
    with part("explore"), chromium() as page:
        time_drags(page, moves)
        time_scrubbing(page, moves)


if __name__ == "__main__":
    main()
