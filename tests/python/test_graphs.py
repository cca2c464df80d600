"""`nb.Graph`, from NetworkX and from SciPy, which also serve as oracles."""

import math
import pickle
import random
from decimal import Decimal

import matplotlib.pyplot as plt
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.sparse import csgraph

import navbench as nb

EXACT = ["astar", "dijkstra", "islands", "bidirectional", "landmarks", "boost-astar"]


def town():
    streets = nx.MultiDiGraph()
    for label, place in {"home": (0, 0), "shop": (1, 1), "work": (2, 0), (9, 9): (3, 3)}.items():
        streets.add_node(label, pos=place)
    streets.add_weighted_edges_from(
        [("home", "shop", 5), ("home", "shop", 2), ("shop", "work", 2.5)]
    )
    streets.add_edge("home", "work", weight=9)
    return streets


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
def test_seeded_graphs_match_networkx(kind):
    for seed in range(10):
        draw = random.Random(seed)
        theirs = kind()
        theirs.add_nodes_from((f"n{i}", {"pos": (draw.random(), draw.random())}) for i in range(20))
        for _ in range(35):
            weight = draw.choice([0 if seed % 3 == 0 else 1, draw.random(), draw.randrange(2**40)])
            theirs.add_edge(*draw.choices(list(theirs), k=2), weight=weight)
        ours = nb.Graph(theirs)
        least = nx.single_source_dijkstra_path_length(theirs, "n0")
        for algo in EXACT:
            for goal in theirs:
                result = ours.search("n0", goal, algo)
                assert result.cost == (
                    pytest.approx(least[goal], rel=1e-12) if goal in least else None
                )
                assert goal not in least or nx.is_path(theirs, result.path)


@pytest.mark.parametrize("form", [sparse.csr_matrix, sparse.coo_array, sparse.lil_array])
def test_a_matrix_matches_scipy(form):
    matrix = form(sparse.random(40, 40, density=0.06, random_state=1))
    frame = nb.Graph(matrix).search_many([(3, goal) for goal in range(40)])
    assert frame["goal"].tolist() == list(range(40))
    assert frame["cost"].fillna(math.inf).tolist() == pytest.approx(
        csgraph.dijkstra(matrix, indices=3)
    )


def test_a_stored_zero_is_a_free_arc():
    matrix = sparse.coo_array(([0, 2, 3], ([0, 1, 1], [1, 2, 2])), shape=(3, 3))
    result = nb.Graph(matrix, labels="abc").search("a", "c")
    assert (result.path, result.cost) == (["a", "b", "c"], 5)


def test_labels_are_the_users_everywhere():
    graph = nb.Graph(town(), weight="weight", position="pos")
    result = graph.search("home", "work", algo="astar")
    assert (result.path, result.cost, result.length) == (["home", "shop", "work"], 4.5, 4.5)
    assert graph.labels[int(result.trace.expanded[0, 0]) - 1] == "home"
    assert (graph.search("work", "home").status, graph.search("work", (9, 9)).path) == (
        "no_path",
        [],
    )
    assert graph.islands().tolist() == [0, 0, 0, 1]
    assert set(graph.queries(random=200)) == {(a, b) for a in town() for b in town()}

    asked = [("home", "work"), ((9, 9), "home")]
    frame = nb.compare(graph, ["astar", "boost-astar"], queries=asked, paths=True, repeat=1)
    assert list(zip(frame["start"], frame["goal"], strict=True)) == asked * 2
    assert frame["path"].tolist() == [["home", "shop", "work"], []] * 2
    assert nb.summarize(frame)["speed_up"].notna().tolist() == [True, False]

    again = pickle.loads(pickle.dumps(result))
    assert (again.world.hash, again.world.search("home", "work").path) == (graph.hash, result.path)


def test_a_file_or_a_seed_gives_a_graph_of_numbers():
    roads = nb.load("roads.gr")
    assert isinstance(roads, nb.Graph)
    assert nb.generate("roads").hash == roads.hash
    row = nb.compare(roads, ["dijkstra"], sample=1, repeat=1).iloc[0]
    path = roads.search(row["start"], row["goal"]).path
    assert (path[0], path[-1]) == (row["start"], row["goal"])


def test_frames_hold_a_files_vertices_as_numbers(tmp_path):
    asked = {"queries": [(17, 2042)], "paths": True, "out": tmp_path / "roads.json"}
    path = nb.load("roads.gr").search(17, 2042).path
    for frame in (
        nb.compare("roads.gr", "astar", **asked),
        nb.read_results(asked["out"]),
        nb.load("roads.gr").search_many(asked["queries"], paths=True),
    ):
        assert frame.loc[0, ["start", "goal", "path"]].tolist() == [17, 2042, path]


def test_a_frame_says_when_there_is_no_heuristic():
    frame = nb.compare(nb.Graph(town(), position=None), "astar", queries=[("home", "work")])
    assert "heuristic is zero" in frame["caveat"][0]


def test_a_frame_of_positions_goes_by_its_index():
    places = pd.DataFrame(dict(town().nodes(data="pos"))).T[::-1]
    places.index = list(places.index)
    assert nb.Graph(town(), position=places).hash == nb.Graph(town()).hash


def test_weights_under_another_name_are_pointed_out():
    streets = nx.DiGraph([("a", "b", {"length": 2.5, 7: Decimal("1.5")})])
    with pytest.warns(UserWarning, match="each costs 1: is it weight='length'"):
        assert nb.Graph(streets).search("a", "b").cost == 1
    assert nb.Graph(streets, weight=7).search("a", "b").cost == 1.5
    with pytest.raises(nb.InputError, match="no edge has the attribute 8"):
        nb.Graph(streets, weight=8)
    for huge in (1e200, 10**400):
        with pytest.raises(nb.InputError, match="the weight from 'a' to 'b'"):
            nb.Graph(streets, weight=lambda *_, huge=huge: huge)


def test_weights_and_positions_come_in_the_usual_ways():
    streets = town()
    assert nb.Graph(streets, weight=None).search("home", "work").cost == 1
    hidden = nb.Graph(streets, lambda _, head, data: None if head == "shop" else data["weight"])
    assert hidden.search("home", "work").cost == 9
    places = nx.get_node_attributes(streets, "pos")
    for label, (x, y) in places.items():
        streets.add_node(label, x=x, y=y)
    ways = ["pos", ("x", "y"), places, np.array(list(places.values()))]
    assert len({nb.Graph(streets, position=way).hash for way in ways}) == 1
    streets.add_edge("work", "home")
    with pytest.warns(UserWarning, match="1 of 5 edges have no 'weight'"):
        nb.Graph(streets)


@pytest.mark.parametrize(
    ("act", "said"),
    [
        (lambda: nb.Graph(nx.DiGraph([("a", "b", {"weight": -1})])), "from 'a' to 'b' is -1"),
        (lambda: nb.Graph(nx.DiGraph([("a", "b", {"weight": math.nan})])), "is nan"),
        (lambda: nb.Graph(town(), weight="lenght"), "no edge has the attribute 'lenght'"),
        (lambda: nb.Graph(town(), position="xy"), "no node has the attribute 'xy'"),
        (lambda: nb.Graph(town(), position={"home": (0, 0)}), "'shop' has no position"),
        (lambda: nb.Graph(nx.Graph()), "at least one vertex"),
        (lambda: nb.Graph(sparse.eye(2, 3)), "must be square"),
        (lambda: nb.Graph(town()).search("home", "pub"), "the goal 'pub' is not in the graph"),
        (lambda: nb.Graph(town()).search("home", "work", radius=1), "radius has no meaning"),
        (lambda: nb.Graph(town()).search("home", "work", avoid=[1, 1, 1]), "avoid has no meaning"),
        (lambda: nb.Graph(town()).search("home", "work", extra_cost=max), "extra_cost has no"),
        (lambda: nb.load("roads.gr", costs="S=2"), "costs has no meaning"),
        (lambda: nb.Graph(town()).block((0, 0)), "needs a grid or voxels"),
        (lambda: nb.PathTasks(nb.Graph(town())), "needs a grid or voxels"),
        (lambda: nb.replay(nb.Graph(town())), "needs a grid or voxels"),
        (lambda: nb.plot.slices(nb.Graph(town())), "needs a grid or voxels"),
    ],
)
def test_slips_are_named(act, said):
    with pytest.raises(nb.InputError, match=said):
        act()


@pytest.mark.parametrize("position", ["pos", None])
def test_plots_show_the_path_between_its_vertices(position):
    graph = nb.Graph(town(), position=position)
    result = graph.search("home", "work")
    ax = nb.plot.search(graph, result)
    points = next(line for line in ax.lines if line.get_label() == "path").get_xydata()
    assert len(points) == 3
    assert position is None or points.tolist() == [[0, 0], [1, 1], [2, 0]]
    assert ("without coordinates" in nb.plot.world(graph).get_title()) == (position is None)
    assert "2 islands" in nb.plot.islands(graph).get_title()
    assert len(nb.plot.searches(graph, [result, graph.search("work", "home")])) == 2
    assert len(nb.plot.paths(graph, [result]).get_legend().texts) == 3
    assert "<img" in nb.plot.animate(graph, result, frames=2).to_jshtml()
    assert result._repr_png_().startswith(b"\x89PNG")
    plt.close("all")
