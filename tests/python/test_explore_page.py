"""The explorer's page in a browser, with a real pointer and real keys."""

import json
import shlex
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from serving import serving

import navbench as nb

HOST = "document.querySelector('.navbench-explorer')"
FIELD = ("." * 24 + "\n") * 14
# A square room around a square pillar, as four faces.
HALL = """mesh
2
8 4
0 0 3 0 3 -1
10 0 3 1 0 -1
10 10 3 2 1 -1
0 10 3 3 2 -1
4 4 3 3 0 -1
6 4 3 0 1 -1
6 6 3 1 2 -1
4 6 3 2 3 -1
4 0 1 5 4 3 -1 1 -1
4 1 2 6 5 0 -1 2 -1
4 2 3 7 6 1 -1 3 -1
4 3 0 4 7 2 -1 0 -1
"""


class Page:
    def __init__(self, browser, served):
        self.browser, self.served = browser, served
        browser.get(served.address)
        self.settle()
        self.root = browser.find_element(By.CLASS_NAME, "navbench-explorer").shadow_root

    def wait(self, condition):
        WebDriverWait(self.browser, 30, poll_frequency=0.02).until(lambda _: condition())

    def host(self, code, *arguments):
        return self.browser.execute_script(f"return {HOST}?.{code}", *arguments)

    def settle(self, state="ready"):
        self.wait(lambda: self.host("dataset.state") == state)

    def find(self, selector):
        return self.root.find_element(By.CSS_SELECTOR, selector)

    def texts(self, selector):
        code = "[...shadowRoot.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return self.browser.execute_script(
            f"const {{shadowRoot}} = {HOST}; return {code}", selector
        )

    def text(self, selector):
        return self.texts(selector)[0]

    def figures(self, name):
        found = self.root.find_elements(
            By.CSS_SELECTOR, f".side:not([hidden]) [data-figure={name}]"
        )
        return [json.loads(each.get_attribute("data-value") or "null") for each in found]

    def click(self, text):
        index = self.texts("button").index(text)
        self.root.find_elements(By.CSS_SELECTOR, "button")[index].click()
        self.settle()

    def choose(self, selector, text):
        Select(self.find(selector)).select_by_visible_text(text)
        self.settle()

    def type(self, name, text):
        field = self.find(f"input[name={name}]")
        field.send_keys(Keys.CONTROL, "a", Keys.NULL, Keys.DELETE, text, Keys.ENTER)
        self.settle()

    def keys(self, *keys):
        self.find("canvas").send_keys(*keys)
        self.settle()

    def drag(self, *points, presses=True):
        actions = ActionBuilder(self.browser, duration=0)
        for i, point in enumerate(points):
            x, y = self.host("placeOf(arguments[0])", point)
            actions.pointer_action.move_to_location(round(x), round(y))
            if i == 0 and presses:
                actions.pointer_action.pointer_down()
        if presses:
            actions.pointer_action.pointer_up()
        actions.perform()
        self.settle()

    def colour(self, point):
        """Towards the cell's corner, clear of the parent link and the path."""
        code = f"""const canvas = {HOST}.shadowRoot.querySelector("canvas");
            const [x, y] = {HOST}.placeOf(arguments[0]), box = canvas.getBoundingClientRect();
            const copy = new OffscreenCanvas(1, 1).getContext("2d");
            copy.drawImage(canvas, Math.round(box.x - x), Math.round(box.y - y));
            return [...copy.getImageData(0, 0, 1, 1).data];"""
        channels = self.browser.execute_script(code, [point[0] + 0.3, point[1] + 0.15, 0])
        return "#{:02x}{:02x}{:02x}".format(*channels)

    def picture(self):
        return self.host("shadowRoot.querySelector('canvas').toDataURL()")

    def save(self, folder):
        self.click("Save map")
        name = shlex.split(self.text(".command"))[3]
        self.wait((folder / name).exists)
        return (folder / name).read_text()

    def assert_repeated_by(self, navbench):
        words = shlex.split(self.text(".command"))
        runs = json.loads(navbench(*words[1:], "--format", "json").stdout)["runs"]
        queries = [run["queries"][0] for run in runs]
        assert self.figures("cost") == pytest.approx([query["cost"] for query in queries])
        assert self.figures("expanded") == [query["expanded"] for query in queries]
        assert all(self.figures("cost"))


@pytest.fixture
def explore(browser, tmp_path):
    (tmp_path / "field.map").write_text(FIELD)
    download = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", download)

    @contextmanager
    def opened(name="field.map", flags="--from 2,7 --to 20,7"):
        with serving("--map", name, *flags.split(), cwd=tmp_path) as served:
            yield Page(browser, served)
            # What the page's policy refuses would be here too.
            assert browser.get_log("browser") == []
            # Left open, it could still ask the server that is gone, and log that in the next test.
            browser.get("about:blank")
            browser.get_log("browser")

    return opened


def test_drags_paint_and_obstacles_are_repeated_by_the_command(explore, navbench, tmp_path):
    with explore() as page:
        assert page.figures("cost") == [18]
        page.drag([20, 7], [21, 5], [22, 7])
        assert (page.host("endpoints().goal"), page.figures("cost")) == ([22, 7, 0], [20])
        assert page.browser.execute_script("return performance.getEntriesByName('navbench:drag')")

        page.click("Wall")
        box = page.find("canvas").rect
        page.drag([10, 0], [10, 6], [10, 13])
        message = page.find(".message").rect
        assert message["y"] + message["height"] <= box["y"]
        assert page.find("canvas").rect == box
        assert (page.text(".message"), page.figures("cost")) == ("There is no path.", [None])
        page.click("Erase")
        page.drag([10, 7])
        assert page.figures("cost") == [20]
        page.click("Undo")
        assert page.figures("cost") == [None]
        page.click("Redo")
        page.click("Swamp (S) ×3")
        page.drag([15, 0], [15, 13])
        assert page.figures("cost") == [22]

        page.click("Obstacle")
        page.drag([5, 2], [6, 2])
        page.drag([5, 2], [5, 7])
        page.drag([6, 7], [7, 7])
        assert "--avoid 5,7,2" in page.text(".command")
        page.drag([5, 7], [19, 12])
        page.click("Compare with…")
        lines = page.save(tmp_path).splitlines()[-14:]
        assert [line[10] + line[15] for line in lines] == ["@S"] * 7 + [".S"] + ["@S"] * 6
        assert (tmp_path / "field.map").read_text() == FIELD
        page.assert_repeated_by(navbench)
        page.click("Remove obstacle")
        assert "--avoid" not in page.text(".command")
        page.click("Wall")
        page.drag([4, 5], [4, 9])
        page.save(tmp_path)
        page.assert_repeated_by(navbench)


def test_steps_show_open_and_closed_nodes_and_their_costs(explore):
    frontier = nb._core.palette["frontier"][0]
    with explore(flags="--from 2,7 --to 20,7 --algo dijkstra:prune=off") as page:
        [count] = page.figures("expanded")
        page.keys(Keys.HOME, ".")
        assert page.text(".step") == f"Step 1 of {count}"
        assert [page.colour(cell) for cell in ([1, 6], [0, 5])] == [frontier, "#ffffff"]
        early = page.picture()
        page.keys("." * 8)
        assert page.colour([1, 6]) not in (frontier, "#ffffff")
        assert page.colour([0, 5]) == frontier
        page.keys(Keys.END, Keys.HOME, ".")
        assert page.picture() == early

        slider = page.find(".scrub")
        ActionChains(page.browser, duration=0).click(slider).perform()
        page.settle()
        assert int(slider.get_attribute("value")) == pytest.approx(count / 2, rel=0.05)
        assert page.browser.execute_script("return performance.getEntriesByName('navbench:scrub')")
        page.choose(".algo", "astar")
        page.drag([5, 7], presses=False)
        page.wait(lambda: page.text(".tip") == "5, 7 · free (.) · closed\ng 3   h 15   f 18")
        page.find(".play").click()
        page.wait(lambda: 0 < int(slider.get_attribute("value")) < 18)


def test_the_keys_do_what_the_pointer_does(explore):
    with explore() as page:
        page.keys(Keys.UP, Keys.UP, "s")
        page.keys(Keys.SHIFT, Keys.LEFT, Keys.NULL)
        page.keys(Keys.RIGHT * 4, "g")
        assert page.host("endpoints()") == {"start": [1, 5, 0], "goal": [5, 5, 0]}
        page.keys("2", Keys.LEFT * 2, Keys.UP * 5, Keys.SHIFT, Keys.DOWN * 13, Keys.NULL)
        assert page.figures("cost") == [None]
        page.keys(Keys.CONTROL, "z")
        assert page.figures("cost") == [4]
        page.keys("4", Keys.ENTER, "]")
        assert "--avoid 3,13,1.5" in page.text(".command")
        page.keys(Keys.DELETE)
        assert "--avoid" not in page.text(".command")


def test_rules_and_options_apply_or_are_refused_in_place(explore, navbench):
    with explore(flags="--from 2,2 --to 20,7 --algo astar,jps") as page:
        page.choose("[name=moves]", "4")
        assert page.figures("cost") == [23, 23]
        page.type("turn_cost", "2")
        assert page.figures("cost") == [25, None]
        assert "turn" in page.texts(".message")[1]
        page.type("radius", "wide")
        page.type("snap", "1")
        assert "wide" in page.text(".field:has([name=radius]) .refusal")
        assert len(page.texts("[aria-invalid=true]")) == 1
        assert page.figures("cost") == [None, None]
        page.type("radius", "")
        page.type("turn_cost", "")
        page.find("details:has([name=weight]) summary").click()
        page.type("weight", "-1")
        page.choose("[name=prune]", "off")
        assert "weight" in page.text(".field:has([name=weight]) .refusal")
        page.type("weight", "2")
        assert "astar:weight=2:prune=off,jps" in page.text(".command")
        page.assert_repeated_by(navbench)


def test_voxels_are_dragged_and_painted_in_any_slice(explore, navbench, tmp_path):
    (tmp_path / "air.3dmap").write_text("voxel 8 9 10\n4 4 4\n")
    with explore("air.3dmap", "--from 1,2,3 --to 6,7,8 --algo astar,octree") as page:
        page.choose(".axis", "x")
        page.keys(Keys.PAGE_UP)
        page.drag([6, 7, 8], [2, 5, 7])
        assert page.host("endpoints().goal") == [2, 5, 7]
        page.click("Wall")
        page.drag([2, 3, 4], [2, 3, 6])
        plain = page.picture()
        page.find("[name=octree]").click()
        page.settle()
        assert page.picture() != plain
        blocked = page.save(tmp_path).splitlines()[1:]
        assert sorted(blocked) == ["2 3 4", "2 3 5", "2 3 6", "4 4 4"]
        page.assert_repeated_by(navbench)


def test_a_polygon_mesh_takes_real_points(explore, navbench, tmp_path):
    (tmp_path / "hall.mesh").write_text(HALL)
    with explore("hall.mesh", "--from 1,5 --to 9,9") as page:
        page.drag([9, 9], [8.5, 5.25])
        assert page.host("endpoints().goal") == pytest.approx([8.5, 5.25, 0], abs=0.05)
        assert "Wall" not in page.texts("button")
        page.assert_repeated_by(navbench)


def test_a_graph_takes_vertices(explore, navbench):
    with explore("roads.gr", "--from 3 --to 40") as page:
        assert page.find("[name=goal]").get_property("value") == "40"
        page.type("goal", "0")
        page.wait(lambda: "not a vertex" in page.text(".field:has([name=goal]) .refusal"))
        page.type("goal", "17")
        page.wait(lambda: "--from 3 --to 17" in page.text(".command"))
        page.assert_repeated_by(navbench)


def test_a_level_says_that_its_lengths_are_cells(explore, navbench):
    navbench("gen", "storeys", "--size", "12x12x1", "--out", "house.obj")
    with explore("house.obj", "--walk --cell-size 0.2 --world-units --radius 0.6") as page:
        assert "in cells. A cell is 0.2 long" in page.text(".units")
        assert page.find("[name=radius]").get_property("value") == "3"
        assert f"--radius {0.6 / 0.2}" in page.text(".command")


def test_changes_outlast_a_reload_and_the_server(explore, browser, tmp_path):
    with explore() as page:
        page.drag([20, 7], [22, 7])
        page.click("Mud (M) ×8")
        page.drag([15, 0], [15, 13])
        page.type("radius", "wide")
        page = Page(browser, page.served)
        assert page.colour([15, 3]) not in ("#ffffff", "#000000")
        page.type("radius", "")
        assert page.figures("cost") == [27]
        command = page.text(".command")
    flags = f"--from 2,7 --to 20,7 --port {urlsplit(page.served.address).port}"
    with explore(flags=flags) as page:
        assert page.text(".command") == command
        assert page.save(tmp_path).count("M") == 14
        page.click("Undo")
        assert page.figures("cost") == [18]


def test_preparing_is_told_from_searching(explore, tmp_path):
    nb.generate("random", 512).save(tmp_path / "noise.map")
    with explore("noise.map", "") as page:
        Select(page.find(".algo")).select_by_visible_text("jps+bb")
        page.wait(lambda: page.text(".message").startswith("Preparing jps+bb…"))
        page.choose(".algo", "jps+")
        assert page.figures("set-up")[0] > 0
        assert page.figures("memory")[0] > 512 * 512


def test_a_late_answer_is_marked_and_only_the_last_drag_follows_it(explore):
    with explore() as page:
        page.browser.execute_script("""const send = fetch;
            const gate = new Promise((open) => (window.openGate = open));
            window.goals = [];
            window.fetch = (address, options) => {
              const { ask, goal } = JSON.parse(options.body);
              if (ask === "search") goals.push(goal[0]);
              return gate.then(() => send(address, options));
            };""")
        page.find("canvas").send_keys(*[Keys.RIGHT, "g"] * 4)
        page.wait(lambda: page.text(".message") == "Searching…")
        assert len(page.texts(".late [data-figure=cost]")) == 1
        page.browser.execute_script("openGate()")
        page.settle()
        # The first is left out too if a trace was on its way.
        assert page.browser.execute_script("return goals") in ([3, 6], [6])
        assert (page.figures("cost"), page.texts(".late")) == ([4], [])


def test_names_stay_text_and_a_lost_server_leaves_no_answer(explore, navbench, tmp_path):
    name = "<img src=x onerror=alert(1)> '$(x)` &.map"
    (tmp_path / name).write_text(FIELD)
    with explore(name) as page:
        assert page.text("h1") == name
        assert name in page.browser.title
        assert page.texts("img") == []
        page.assert_repeated_by(navbench)
        page.served.process.kill()
        page.served.process.wait()
        page.find("canvas").send_keys(Keys.RIGHT, "g")
        page.settle("failed")
        assert page.figures("cost") == [None]
        assert "--port" in page.text(".message")
        page.browser.get_log("browser")
