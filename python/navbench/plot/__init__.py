"""Pictures of maps, searches and results, in matplotlib.

Each function takes `ax=` and returns the Axes, or an array of them where there are several panels.
Those that draw a map show voxels in 3D, unless given `slice="z=12"` or `project="z"`.
Those that draw short paths crop the map to them, unless given `whole_map=True`.
"""

from navbench.plot._animation import animate
from navbench.plot._heuristics import heuristic
from navbench.plot._maps import filtered, islands, octree, paths, search, searches, slices, world
from navbench.plot._navmesh import navmesh, polygon_mesh
from navbench.plot._paper import expansions_against_least, speed_up_by_length
from navbench.plot._pareto import time_against_memory
from navbench.plot._results import (
    cactus,
    expansions_by_length,
    speed_up,
    time_against_excess,
    time_by_length,
    versus,
)
from navbench.plot._towers import towers

__all__ = [
    "animate",
    "cactus",
    "expansions_against_least",
    "expansions_by_length",
    "filtered",
    "heuristic",
    "islands",
    "navmesh",
    "octree",
    "paths",
    "polygon_mesh",
    "search",
    "searches",
    "slices",
    "speed_up",
    "speed_up_by_length",
    "time_against_excess",
    "time_against_memory",
    "time_by_length",
    "towers",
    "versus",
    "world",
]
