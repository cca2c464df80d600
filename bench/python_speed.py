"""Times `World.search` against other Python pathfinders, on the grid speed set.

Run it with `./dev bench python`, or after `pip install ".[bench]"`. It needs $NAVBENCH_DATA.

Each library prepares a map before the clock starts, and is timed until it has given every cell of
the path. Those that can take our move rules get them, and their path lengths are checked.
The part `own-astar` times an octile distance from numba in our A*, against the built-in one.
"""

import argparse
import math
import os
import statistics
import sys
import time
import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path
from typing import Any

import numba
import numpy as np
import pyastar2d
import scipy.sparse
import tcod.path
from numpy.typing import NDArray
from printing import part, print_table

import navbench as nb

SPEED_SET = [
    "brc202d",
    "orz900d",
    "Aftershock",
    "TheFrozenSea",
    "maze512-4-0",
    "maze512-32-0",
    "random512-10-0",
    "random512-30-0",
    "16room_000",
    "64room_000",
    "Berlin_0_512",
    "Paris_1_512",
]
WARM_UP_QUERIES = 5
# Whole-number costs whose ratio is the square root of 2, to 4e-8.
STRAIGHT, DIAGONAL = 2378, 3363

Free = NDArray[np.bool_]
Point = list[int]
Search = Callable[[Point, Point, float], Any]
"""Takes start, goal and the optimal cost, and gives the cells of a path in any order of axes."""


def legal_moves(free: Free) -> Iterator[tuple[int, int, Free]]:
    """Each move, and the cells from which it can be made without cutting a corner."""
    padded = np.pad(free, 1)

    def beside(dx: int, dy: int) -> Free:
        return padded[1 + dy :, 1 + dx :][: free.shape[0], : free.shape[1]]

    for dy in (-1, 0, 1):
        for dx in (-1, 0, 1):
            if dx or dy:
                yield dx, dy, free & beside(dx, dy) & beside(dx, 0) & beside(0, dy)


def ours(world: nb.World) -> Search:
    return lambda start, goal, _: world.search(start, goal).cells


def tcod_graph(world: nb.World) -> Search:
    graph = tcod.path.CustomGraph(world.free.shape)
    cost = world.free.astype(np.int8)
    for dx, dy, allowed in legal_moves(world.free):
        step = DIAGONAL if dx and dy else STRAIGHT
        graph.add_edge((dy, dx), step, cost=cost, condition=allowed.astype(np.int8))
    graph.set_heuristic(cardinal=STRAIGHT, diagonal=DIAGONAL)

    def search(start: Point, goal: Point, _: float) -> Any:
        finder = tcod.path.Pathfinder(graph)
        finder.add_root((start[1], start[0]))
        return finder.path_to((goal[1], goal[0]))

    return search


def tcod_astar(world: nb.World) -> Search:
    finder = tcod.path.AStar(world.free.T.astype(np.int8), diagonal=math.sqrt(2))
    return lambda start, goal, _: [start, *finder.get_path(*start, *goal)]


def pyastar(world: nb.World) -> Search:
    weights = np.where(world.free, np.float32(1), np.float32(np.inf))
    return lambda start, goal, _: pyastar2d.astar_path(weights, start[::-1], goal[::-1], True)


def csgraph(world: nb.World) -> Search:
    free = world.free
    cells = np.argwhere(free)
    ids = np.cumsum(free, dtype=np.int32).reshape(free.shape) - 1
    edges = []
    for dx, dy, allowed in legal_moves(free):
        y, x = np.nonzero(allowed)
        edges.append((np.full(len(x), math.hypot(dx, dy)), ids[y, x], ids[y + dy, x + dx]))
    lengths, tails, heads = map(np.concatenate, zip(*edges, strict=True))
    graph = scipy.sparse.csr_array((lengths, (tails, heads)), shape=(len(cells), len(cells)))

    def search(start: Point, goal: Point, optimum: float) -> Any:
        first, path = ids[start[1], start[0]], [ids[goal[1], goal[0]]]
        _, parents = scipy.sparse.csgraph.dijkstra(
            graph, indices=first, return_predecessors=True, limit=optimum + 1e-3
        )
        while path[-1] != first:
            path.append(parents[path[-1]])
        return cells[path]

    return search


@dataclass(frozen=True)
class Library:
    name: str
    prepare: Callable[[nb.World], Search]
    has_our_rules: bool


LIBRARIES = [
    Library("navbench", ours, True),
    Library("tcod CustomGraph", tcod_graph, True),
    Library("tcod AStar", tcod_astar, False),
    Library("pyastar2d", pyastar, False),
    Library("SciPy", csgraph, True),
]


def mean_time_us(library: Library, world: nb.World, queries: list[Any]) -> float:
    search = library.prepare(world)
    for query in queries[:WARM_UP_QUERIES]:
        search(*query)
    total_ns = 0
    for start, goal, optimum in queries:
        began = time.perf_counter_ns()
        path = search(start, goal, optimum)
        total_ns += time.perf_counter_ns() - began
        length = np.linalg.norm(np.diff(path, axis=0), axis=1).sum()
        if library.has_our_rules:
            is_right = math.isclose(length, optimum, rel_tol=1e-5)
        else:
            is_right = length >= math.dist(start, goal) - 1e-9
        if not is_right:
            sys.exit(f"{library.name} is wrong on {world.name} from {start} to {goal}: {length}")
    return total_ns / len(queries) / 1e3


def print_maps(titles: list[str], rows: list[list[str]], ratios: list[float]) -> None:
    """The ratios make the last column, which alone has a mean."""
    rows = [*rows, ["geometric mean", *[""] * (len(titles) - 1)]]
    ratios = [*ratios, statistics.geometric_mean(ratios)]
    print_table(
        ["map", *titles],
        [[*row, f"{ratio:#.3g}×"] for row, ratio in zip(rows, ratios, strict=True)],
    )


def compare_libraries(files: list[Path], sample: int) -> None:
    rows, ratios = [], []
    for file in files:
        print(file.stem, file=sys.stderr)
        world = nb.load(file)
        checked = nb.compare(world, "astar", sample=sample, repeat=1, progress=False)
        if checked["fault"].notna().any():
            sys.exit(f"navbench is wrong on {world.name}")
        queries = [(list(q.start), list(q.goal), q.cost) for q in checked.itertuples()]
        times = [mean_time_us(library, world, queries) for library in LIBRARIES]
        ratios.append(min(times[1:]) / times[0])
        rows.append([file.stem, *(f"{each:,.0f} µs" for each in times)])
    print(", ".join(f"{name} {version(name)}" for name in ("tcod", "pyastar2d", "scipy")), end=". ")
    print(f"A whole `search` call for a path of one step takes {one_step_us():.1f} µs.\n")
    print_maps([*(each.name for each in LIBRARIES), "navbench vs the next best"], rows, ratios)


def octile(x: int, y: int, goal_x: int, goal_y: int) -> float:
    dx, dy = abs(x - goal_x), abs(y - goal_y)
    return max(dx, dy) + (math.sqrt(2) - 1) * min(dx, dy)


def compare_own_astar(files: list[Path], sample: int) -> None:
    signature = "float64(int64, int64, int64, int64)"
    nb.register_astar("numba", numba.cfunc(signature)(octile))
    built_in = "astar:open=heap"
    ratios = []
    for file in files:
        frame = nb.compare(file, ["numba", built_in], sample=sample, repeat=3, progress=False)
        if frame["fault"].notna().any():
            sys.exit(f"an answer is wrong on {file.stem}")
        times = frame.groupby("algo", observed=True)["time_ns"].sum()
        ratios.append(times["numba"] / times[built_in])
    print_maps([f"numba time ÷ {built_in}"], [[file.stem] for file in files], ratios)


def one_step_us() -> float:
    world = nb.Grid(np.ones((512, 512), bool))
    calls = 20_000
    return min(timeit.repeat(lambda: world.search((9, 9), (10, 9)), number=calls)) / calls * 1e6


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sample", type=int, default=200, help="queries a map (default: 200)")
    parser.add_argument("--only", choices=["libraries", "own-astar"], help="run one part")
    arguments = parser.parse_args()
    if not os.environ.get("NAVBENCH_DATA"):
        parser.error("set NAVBENCH_DATA to the folder of benchmark files")
    at_hand = {file.stem: file for file in Path(os.environ["NAVBENCH_DATA"], "grid").rglob("*.map")}
    if missing := [name for name in SPEED_SET if name not in at_hand]:
        parser.error(f"NAVBENCH_DATA/grid has no {', '.join(missing)}")

    files = [at_hand[name] for name in SPEED_SET]
    if arguments.only != "own-astar":
        with part("python"):
            compare_libraries(files, arguments.sample)
    if arguments.only != "libraries":
        with part("python-own-astar"):
            compare_own_astar(files, arguments.sample)
    return 0


if __name__ == "__main__":
    sys.exit(main())
