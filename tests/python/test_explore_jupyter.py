"""The widget of `nb.explore` in a real JupyterLab, in a browser."""

import json
import os
import secrets
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.support.ui import WebDriverWait

pytest.importorskip("anywidget")
pytest.importorskip("jupyterlab")

NAMES = """
const panel = window.jupyterapp?.shell.currentWidget, notebook = panel?.content;
const host = document.querySelector(".navbench-explorer"), page = host?.shadowRoot;
"""


class Lab:
    def __init__(self, browser):
        self.browser = browser

    def run(self, script, *arguments):
        return self.browser.execute_script(NAMES + script, *arguments)

    def wait(self, condition):
        return WebDriverWait(self.browser, 120, poll_frequency=0.05).until(lambda _: condition())

    def wait_for(self, expression):
        return self.wait(lambda: self.run(f"return {expression}"))

    def settle(self):
        self.wait_for("host?.dataset.state === 'ready'")

    def run_cell(self, index):
        """Returns the text of its output."""
        self.run(
            """notebook.activeCellIndex = arguments[0];
            return jupyterapp.commands.execute("notebook:run-cell").then(() => null)""",
            index,
        )
        outputs = self.run("return notebook.activeCell.model.outputs.toJSON()")
        assert [each["evalue"] for each in outputs if each["output_type"] == "error"] == []
        return "".join(text for each in outputs for text in each.get("text", ""))

    def drag(self, *points):
        actions = ActionBuilder(self.browser, duration=0)
        places = self.run("return arguments[0].map((point) => host.placeOf(point))", points)
        pointer = actions.pointer_action.move_to_location(*map(round, places[0])).pointer_down()
        for place in places[1:]:
            pointer.move_to_location(*map(round, place))
        pointer.pointer_up()
        actions.perform()
        self.settle()

    def type(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def figure(self, name):
        return float(self.run(f"return page.querySelector('[data-figure={name}]').dataset.value"))


@contextmanager
def jupyterlab(browser, folder, cells):
    """With a notebook of these cells open. It uses none of the user's settings, and no network."""
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python"}}
    cells = [*map(nbformat.v4.new_code_cell, cells)]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "a.ipynb")
    homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
    environment = os.environ | dict.fromkeys(homes, str(folder / "home"))
    # It would put a question over the widget.
    (settings := folder / "home" / "labconfig").mkdir(parents=True)
    no_news = {"disabledExtensions": {"@jupyterlab/apputils-extension:announcements": True}}
    (settings / "page_config.json").write_text(json.dumps(no_news))
    environment["JUPYTER_TOKEN"] = token = secrets.token_hex()
    flags = """--no-browser --allow-root --ip=127.0.0.1 --port=0 --expose-app-in-browser
        --LabApp.news_url=None --LabApp.extension_manager=readonly
        --LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate"""
    words = [sys.executable, "-m", "jupyterlab", *flags.split()]
    lab = Lab(browser)
    with subprocess.Popen(words, cwd=folder, env=environment) as server:
        try:
            facts = folder / "home" / f"jpserver-{server.pid}.json"
            lab.wait(lambda: server.poll() or (facts.exists() and facts.stat().st_size))
            port = json.loads(facts.read_text())["port"]
            browser.get(f"http://127.0.0.1:{port}/doc/tree/a.ipynb?token={token}")
            lab.wait_for("panel?.sessionContext?.kernelDisplayStatus === 'idle'")
            lab.wait_for("!document.querySelector('#jupyterlab-splash')")
            yield lab
        finally:
            server.terminate()


SHOW = """import json, numpy as np, navbench as nb
widget = nb.explore(nb.Grid(np.ones((12, 30), bool)), (2, 5), (9, 5))
widget"""
TELL = """found = widget.world.search(widget.start, widget.goal, **widget.rules)
print(json.dumps([widget.goal, np.argwhere(~widget.world.free).tolist(), found.cost]))"""


def test_dragging_painting_and_stepping_in_jupyterlab(browser, tmp_path):
    with jupyterlab(browser, tmp_path, [SHOW, TELL, "widget"]) as lab:
        lab.run_cell(0)
        lab.settle()
        lab.run("page.querySelector('canvas.map').scrollIntoView({block: 'center'})")
        assert lab.figure("cost") == 7
        lab.drag([9, 5, 0], [15, 7, 0], [20, 5, 0])
        assert lab.figure("cost") == 18

        # The notebook would make a heading of the cell at 2, add cells at a and b, and cut at x.
        lab.type("2", "a", "b", "x")
        lab.drag([12, 2, 0], [12, 9, 0])
        cost = lab.figure("cost")
        assert cost > 18
        lab.type(Keys.HOME, "...", ",")
        assert lab.run("return page.querySelector('input.scrub').valueAsNumber") == 2
        sources = "return notebook.widgets.map(({model}) => model.sharedModel.getSource())"
        assert lab.run(sources) == [SHOW, TELL, "widget"]

        assert json.loads(lab.run_cell(1)) == [[20, 5], [[y, 12] for y in range(2, 10)], cost]

        # A second view starts where the first is, and each follows the other.
        lab.run_cell(2)
        views = "[...document.querySelectorAll('.navbench-explorer')]"
        costs = f"""{views}.map((each) => each.dataset.state === "ready"
            && Number(each.shadowRoot.querySelector("[data-figure=cost]").dataset.value))"""
        lab.wait(lambda: lab.run(f"return {costs}") == [cost, cost])
        lab.run("page.querySelector('canvas.map').scrollIntoView({block: 'center'})")
        lab.drag([12, 0, 0], [12, 1, 0])
        lab.run(f"""const field = {views}[1].shadowRoot.querySelector("[name=goal]");
            field.value = "8, 5";
            field.dispatchEvent(new Event("change"))""")
        lab.wait(lambda: lab.run(f"return {costs}") == [6, 6])
        assert json.loads(lab.run_cell(1)) == [[8, 5], [[y, 12] for y in range(10)], 6]
