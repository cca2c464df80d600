"""Benchmarks for game pathfinding, with every answer checked.

import navbench as nb

world = nb.load("maze.map")
result = world.search((1, 1), (253, 253))
nb.plot.search(world, result)
nb.summarize(nb.compare(world, ["astar", "boost-astar"]))
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from navbench import _display
from navbench._core import version as __version__
from navbench._errors import InputError

if TYPE_CHECKING:
    from navbench import datasets, plot
    from navbench._advise import Advice, advise
    from navbench._astar import register_astar
    from navbench._base import World
    from navbench._compare import algorithms, compare, read_results, rule_support
    from navbench._counterexample import Counterexample, check
    from navbench._explore import explore
    from navbench._floors import Floor, Floors
    from navbench._frames import summarize
    from navbench._graph import Graph
    from navbench._heuristics import HeuristicCheck, HeuristicFlaw, check_heuristic
    from navbench._level import Level, LevelOptions
    from navbench._map import Grid, Voxels
    from navbench._polygons import PolygonMesh
    from navbench._register import Answer, register, unregister
    from navbench._replay import replay
    from navbench._reporting import report
    from navbench._result import Result, Trace
    from navbench._rules import Rules
    from navbench._simulate import Simulation, simulate
    from navbench._suite import run_suite
    from navbench._tables import Table, paired, table
    from navbench._tasks import PathTask, PathTasks, TickReport
    from navbench._towers import Towers
    from navbench._world import generate, load

__all__ = [
    "Advice",
    "Answer",
    "Counterexample",
    "Floor",
    "Floors",
    "Graph",
    "Grid",
    "HeuristicCheck",
    "HeuristicFlaw",
    "InputError",
    "Level",
    "LevelOptions",
    "PathTask",
    "PathTasks",
    "PolygonMesh",
    "Result",
    "Rules",
    "Simulation",
    "Table",
    "TickReport",
    "Towers",
    "Trace",
    "Voxels",
    "World",
    "__version__",
    "advise",
    "algorithms",
    "check",
    "check_heuristic",
    "compare",
    "datasets",
    "explore",
    "generate",
    "load",
    "paired",
    "plot",
    "read_results",
    "register",
    "register_astar",
    "replay",
    "report",
    "rule_support",
    "run_suite",
    "simulate",
    "summarize",
    "table",
    "unregister",
]

# Each is imported on first use, so that the command and a plain search do not wait for pandas or
# matplotlib. A name that is its own module's stands for that module.
_NAMES_BY_MODULE = {
    "_advise": ["Advice", "advise"],
    "_astar": ["register_astar"],
    "_base": ["World"],
    "_compare": ["algorithms", "compare", "read_results", "rule_support"],
    "_counterexample": ["Counterexample", "check"],
    "_explore": ["explore"],
    "_floors": ["Floor", "Floors"],
    "_frames": ["summarize"],
    "_graph": ["Graph"],
    "_heuristics": ["HeuristicCheck", "HeuristicFlaw", "check_heuristic"],
    "_level": ["Level", "LevelOptions"],
    "_map": ["Grid", "Voxels"],
    "_polygons": ["PolygonMesh"],
    "_register": ["Answer", "register", "unregister"],
    "_replay": ["replay"],
    "_reporting": ["report"],
    "_result": ["Result", "Trace"],
    "_rules": ["Rules"],
    "_simulate": ["Simulation", "simulate"],
    "_suite": ["run_suite"],
    "_tables": ["Table", "paired", "table"],
    "_tasks": ["PathTask", "PathTasks", "TickReport"],
    "_towers": ["Towers"],
    "_world": ["generate", "load"],
    "datasets": ["datasets"],
    "plot": ["plot"],
}


def _preview(world: Any, result: Any) -> bytes:
    from navbench.plot._preview import preview

    return preview(world, result)


_display.preview = _preview

# Hidden from type checkers, which would otherwise accept any name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for home, names in _NAMES_BY_MODULE.items():
            if name in names:
                module = import_module(f"navbench.{home}")
                globals()[name] = module if name == home else getattr(module, name)
                return globals()[name]
        raise AttributeError(f"module 'navbench' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__
