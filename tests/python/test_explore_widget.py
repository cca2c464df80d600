"""`nb.explore`, asked as its page would ask. test_explore_jupyter.py runs it in JupyterLab."""

import json
import queue
import subprocess
import sys
import threading

import networkx as nx
import numpy as np
import pytest

import navbench as nb

pytest.importorskip("anywidget")


class View:
    """Stands in for the page, on the other end of the widget's messages."""

    def __init__(self, widget):
        self.widget, self.replies = widget, queue.Queue()
        widget.send = lambda message, buffers=(): self.replies.put((message, *buffers))

    def post(self, name, /, **request):
        self.widget._handle_custom_msg({"id": name, "request": request}, [])

    def take(self):
        message, reply = self.replies.get(timeout=60)
        length = int.from_bytes(reply[:4], "little")
        assert (4 + length) % 8 == 0
        return message["id"], json.loads(reply[4 : 4 + length])

    def ask(self, ask, **request):
        self.post("only", ask=ask, **request)
        return self.take()[1]

    def change(self, **changes):
        state = self.widget.get_state()["_shown"] | changes
        self.widget.set_state({"_shown": state})
        return state

    def search(self, **changes):
        """Also checks that the widget's properties repeat each search."""
        widget = self.widget
        searches = self.ask("search", **self.change(**changes))["searches"]
        for shown, algo in zip(searches, widget.algos, strict=True):
            again = widget.world.search(widget.start, widget.goal, algo, **widget.rules)
            assert (shown["status"], shown["cost"]) == (again.status, again.cost)
            assert shown["expanded"] == again.expanded
        return searches


def field():
    return nb.Grid(np.ones((9, 12), bool))


def test_what_is_on_screen_comes_back():
    world = field()
    view = View(widget := nb.explore(world, (0, 4), (11, 4), ["astar", "bfs"], moves=4))
    assert (widget.world, widget.start, widget.goal) == (world, (0, 4), (11, 4))
    assert (widget.algos, widget.rules) == (["astar", "bfs"], {"moves": 4})
    assert view.search()[0]["cost"] == 11

    view.search(goal=[10, 1, 0], paint=[[5, y, 0, 1, "@"] for y in range(8)])
    assert widget.goal == (10, 1)
    assert widget.world.hash == world.block((5, 0), (5, 7)).hash
    assert widget.world is widget.world
    assert world.free.all()

    rules = {"costs": "S=3", "partial": "on", "turn_cost": "0.5", "radius": ""}
    view.search(algos=["astar"], paint=[[0, 2, 0, 12, "S"]], obstacles=[[5, 5, 0, 1]], rules=rules)
    assert widget.rules == {"costs": "S=3", "partial": True, "turn_cost": 0.5, "avoid": [(5, 5, 1)]}
    assert widget.world.search((0, 0), (0, 4)).cost == 6

    widget.close()
    assert (widget.goal, widget.world.size) == ((10, 1), (12, 9))


@pytest.mark.parametrize(
    ("rules", "name"),
    [
        ({"costs": "M=8", "radius": "wide"}, "radius"),
        ({"costs": "M=8", "moves": "5", "snap": "1"}, "moves"),
        ({"costs": "M=8", "entry_cost": "M=1", "footprint": "big", "snap": "x"}, "footprint"),
        ({"costs": "M=", "moves": "4"}, "costs"),
        ({"costs": ""}, "costs"),
    ],
)
def test_a_refused_rule_is_named_and_hinders_nothing_else(rules, name, tmp_path):
    view = View(widget := nb.explore(field(), (0, 4), (11, 4)))
    state = view.change(paint=[[3, 0, 0, 2, "M"]], rules=rules)
    assert view.ask("search", **state)["rules"] == [name]
    with pytest.raises(nb.InputError, match=f"the rule {name} on"):
        _ = widget.rules
    assert (widget.start, widget.goal) == ((0, 4), (11, 4))
    widget.world.save(tmp_path / "saved.map")
    assert "...MM..." in (tmp_path / "saved.map").read_text()
    assert view.ask("save", **state)["bytes"]["n"] == (tmp_path / "saved.map").stat().st_size


def test_vertices_in_one_place_are_told_apart():
    places = {"inn": (0, 0), "cellar": (0, 0), "ford": (2, 1)}
    view = View(widget := nb.explore(nb.Graph(nx.path_graph(places), position=places)))
    for number, label in enumerate(places, 1):
        point = view.ask("vertex", name=str(number))["point"]
        assert view.ask("vertex", start=point)["name"] == str(number)
        view.change(goal=point)
        assert widget.goal == label


def test_voxels_are_painted():
    world = nb.Voxels(np.ones((4, 5, 6), bool))
    view = View(widget := nb.explore(world, (0, 0, 0), (5, 4, 3), avoid=[(2, 2, 2, 1)]))
    view.search(paint=[[1, 1, 1, 3, "@"]])
    assert isinstance(widget.world, nb.Voxels)
    assert widget.world.hash == world.block((1, 1, 1), (3, 1, 1)).hash


def test_a_mesh_has_real_endpoints():
    view = View(widget := nb.explore(field().polygon_mesh(), (0.25, 0.5), (3.25, 4.5)))
    assert (view.search()[0]["cost"], widget.algos, widget.goal) == (5, ["polyanya"], (3.25, 4.5))


def test_a_graph_keeps_its_labels():
    places = {"inn": (0, 0), "mill": (1, 0), "ford": (2, 1)}
    world = nb.Graph(nx.path_graph(places), position=places)
    view = View(widget := nb.explore(world, "inn", "mill"))
    assert (view.search()[0]["cost"], widget.start, widget.goal) == (1, "inn", "mill")
    view.search(goal=View(nb.explore(world, "inn", "ford")).ask("open")["state"]["goal"])
    assert widget.goal == "ford"


@pytest.mark.parametrize("floors", [None, "all"])
@pytest.mark.filterwarnings("ignore:.*several floors")
def test_a_level_keeps_its_options(navbench, tmp_path, floors):
    navbench("gen", "storeys", "--size", "24x18x2", "--out", "house.obj")
    world = nb.load(tmp_path / "house.obj", walk=True, cell_size=0.5, floors=floors)
    view = View(nb.explore(world))
    assert view.search()[0]["status"] == "found"
    assert "--walk" in view.ask("command")["command"]


def test_rules_and_searches_written_in_python_run():
    nb.register_astar("doubled", priority=lambda g, h: g + 2 * h, guarantee=2)
    try:
        View(nb.explore(field(), algo="doubled")).search()
    finally:
        nb.unregister("doubled")
    rules = {"cost_array": np.full((9, 12), 2.0), "extra_cost": lambda here, there: 1}
    assert View(nb.explore(field(), (0, 0), (5, 0), **rules)).search()[0]["cost"] == 15


def test_a_search_does_not_keep_the_kernel_from_hearing_stop():
    began, may_go_on = threading.Event(), threading.Event()

    def wait(here, there):
        began.set()
        may_go_on.wait(60)
        return 0

    view = View(nb.explore(field(), (0, 0), (11, 8), extra_cost=wait))
    view.post("slow", ask="search")
    assert began.wait(60)
    view.post("stop", ask="stop")
    assert view.take() == ("stop", {})
    may_go_on.set()
    assert view.take() == ("slow", {"error": "stopped", "stopped": True})


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"start": (0, 0)}, nb.InputError, "give both start and goal"),
        ({"algo": 3}, TypeError, "algo takes a name"),
        ({"algo": ["astar"] * 3}, nb.InputError, "one or two"),
        ({"algo": "jps", "turn_cost": 1}, nb.InputError, "jps"),
        ({"port": 80}, TypeError, "unknown keyword 'port'"),
    ],
)
def test_bad_keywords_are_refused_at_once(keywords, error, cause):
    with pytest.raises(error, match=cause):
        nb.explore(field(), **keywords)


def test_without_anywidget_the_error_names_the_extra():
    code = "import sys, navbench as nb; sys.modules['anywidget'] = None; explore = nb.explore\n"
    code += "explore(nb.load('rooms.map'))"
    said = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stderr
    assert "needs anywidget, which is navbench's extra 'explore'" in said.splitlines()[-1]
