"""Draws the manual's pictures, beside this file."""

from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.figure import Figure
from PIL import Image

import navbench as nb


def save(figure: Figure, name: str) -> None:
    file = Path(__file__).with_name(name)
    figure.savefig(file, dpi=100, bbox_inches="tight")
    # A palette makes the file much smaller. This method keeps colours that few pixels have.
    image = Image.open(file).convert("RGB")
    image.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE).save(
        file, optimize=True
    )


def draw_searches() -> None:
    world = nb.generate("rooms", 79)
    start, goal = (22, 56), (56, 22)
    results = [world.search(start, goal, algo) for algo in ("dijkstra", "astar", "greedy")]
    save(nb.plot.searches(world, results)[0].figure, "searches.png")


def draw_algorithms() -> None:
    world = nb.load("rooms.map")
    results = [world.search((22, 56), (56, 22), algo) for algo in ("astar", "jps", "subgoal-ch")]
    save(nb.plot.searches(world, results)[0].figure, "algorithms.png")


def draw_bodies() -> None:
    free = np.ones((11, 22), bool)
    free[5] = False
    free[5, 4] = free[5, 10:12] = free[5, 16:19] = True
    world = nb.Grid(free)
    _, ax = plt.subplots(figsize=(6, 3.8), layout="constrained")
    nb.plot.paths(world, [world.search((3, 2), (3, 8), radius=1)], ax=ax)
    save(ax.figure, "bodies.png")


def draw_cropped() -> None:
    world = nb.load("rooms.map")
    result = world.search((128, 225), (156, 202), "dijkstra")
    figure, (part, whole) = plt.subplots(1, 2, figsize=(10, 4.6), layout="constrained")
    figure.get_layout_engine().set(wspace=0.06)
    nb.plot.search(world, result, ax=part, legend=False, links=False)
    nb.plot.search(world, result, ax=whole, legend=False, whole_map=True)
    whole.set_title("whole_map=True", fontsize="medium")
    save(figure, "cropped.png")


def draw_octree() -> None:
    world = nb.load("asteroids.3dmap")
    start, goal = world.queries(sample="all")[190]
    algos = ["astar", "octree", "octree:route=centres"]
    figure = plt.figure(figsize=(10, 5), layout="constrained")
    figure.get_layout_engine().set(wspace=0.12)
    scene = figure.add_subplot(1, 2, 1, projection="3d")
    nb.plot.paths(world, [world.search(start, goal, algo) for algo in algos], ax=scene)
    nb.plot.octree(world, ax=figure.add_subplot(1, 2, 2))
    save(figure, "octree.png")


def draw_heuristic() -> None:
    check = nb.check_heuristic(nb.generate("caves", 64), "astar:heuristic=manhattan", goals=5)
    save(nb.plot.heuristic(check)[0].figure, "heuristic.png")


def draw_filter() -> None:
    world = nb.Grid(np.ones((22, 32), bool))
    result = world.search((2, 10), (29, 12), avoid=[(11, 11, 2), (19, 7, 1.5), (22, 14, 2)])
    save(nb.plot.filtered(world, result)[0].figure, "filter.png")


def draw_smoothing() -> None:
    free = np.ones((20, 30), bool)
    free[:12, 8:10] = free[7:, 19:21] = False
    world = nb.Grid(free)
    figure, panels = plt.subplots(1, 4, figsize=(12, 2.6), layout="constrained", sharey=True)
    for ax, name in zip(panels, ["collinear", "shortcut", "bezier", "catmull-rom"], strict=True):
        result = world.search((2, 2), (27, 17), turn_cost=1, smooth=name)
        nb.plot.paths(world, [result], ax=ax).set_title(f"{name}: length {result.length:.1f}")
        ax.get_legend().remove()
        ax.label_outer()
    save(figure, "smoothing.png")


def draw_level() -> None:
    world = nb.load("level.obj", walk=True, cell_size=0.125)
    start, goal = world.level.cell((2, 0, 34)), world.level.cell((58, 0, 2))
    algos = ["navmesh:source=mesh", "navmesh", "astar"]
    _, ax = plt.subplots(figsize=(9.5, 6.6), layout="constrained")
    nb.plot.navmesh(
        world, [world.search(start, goal, algo) for algo in algos], ax=ax, algo=algos[0]
    )
    save(ax.figure, "level.png")


def draw_floors() -> None:
    world = nb.load("building.obj", walk=True, floors="all", cell_size=0.125)
    start, goal = world.level.cell((1, 0, 1)), world.level.cell((34, 8, 22))
    save(nb.plot.search(world, world.search(start, goal)).figure, "floors.png")


def draw_graphs() -> None:
    graph = nb.generate("roads", 28)
    results = [graph.search(203, 582, algo) for algo in ("dijkstra", "astar", "landmarks")]
    save(nb.plot.searches(graph, results)[0].figure, "graphs.png")


def draw_any_angle() -> None:
    free = np.ones((26, 32), bool)
    free[3:12, 7:10] = free[16:22, 5:12] = free[8:18, 15:18] = False
    free[2:6, 19:26] = free[12:15, 22:30] = free[20:, 20:23] = False
    world = nb.Grid(free)
    results = [world.search((2, 5), (29, 20), algo) for algo in ("astar", "theta", "polyanya")]
    save(nb.plot.searches(world, results)[0].figure, "any-angle.png")


if __name__ == "__main__":
    draw_searches()
    draw_algorithms()
    draw_bodies()
    draw_cropped()
    draw_octree()
    draw_filter()
    draw_smoothing()
    draw_level()
    draw_floors()
    draw_graphs()
    draw_any_angle()
    draw_heuristic()
