"""Polygons over the map: a navmesh's, or those of a polygon mesh."""

from collections.abc import Iterable
from typing import Unpack

from matplotlib.axes import Axes

from navbench._base import World
from navbench._errors import InputError
from navbench._floors import Floors
from navbench._map import Grid
from navbench._result import Result
from navbench._rules import Rules
from navbench.plot._canvas import Canvas, check, is_navmesh
from navbench.plot._kinds import canvas_of
from navbench.plot._part import focus_on
from navbench.plot._plane import kind_of


def navmesh(
    world: World,
    results: Iterable[Result] = (),
    *,
    ax: Axes | None = None,
    algo: str | None = None,
    whole_map: bool = False,
    **rules: Unpack[Rules],
) -> Axes:
    """The polygons, with the paths of any algorithms over them.

    Args:
        algo: `"navmesh"`, the default, with any options. With all floors, the default is
            `"navmesh:source=mesh"`.
    """
    results = list(results)
    check(world, *results)
    if not isinstance(world, Grid | Floors):
        raise InputError(
            f"a navmesh needs a grid, and the map is {kind_of(world)}: load a mesh with walk=True"
        )
    if algo is None:
        algo = "navmesh:source=mesh" if isinstance(world, Floors) else "navmesh"
    if not is_navmesh(algo):
        raise InputError(f"algo takes 'navmesh', with any options, not {algo!r}")
    canvas = canvas_of(world, ax, None, None, rules, focus=focus_on(results, whole_map))
    return _with_paths(canvas, world, canvas.polygons(algo, rules), results)


def polygon_mesh(
    world: World,
    results: Iterable[Result] = (),
    *,
    ax: Axes | None = None,
    whole_map: bool = False,
    **rules: Unpack[Rules],
) -> Axes:
    """A polygon mesh, or the one that `polyanya` searches on a grid, with any paths over it."""
    results = list(results)
    check(world, *results)
    if world.dimensions != 2:
        raise InputError(
            f"this plot needs a grid or a polygon mesh, and the map is {kind_of(world)}"
        )
    canvas = canvas_of(world, ax, None, None, rules, focus=focus_on(results, whole_map))
    return _with_paths(canvas, world, canvas.mesh(rules), results)


def _with_paths(canvas: Canvas, world: World, count: int, results: list[Result]) -> Axes:
    for series, result in enumerate(results):
        outcome = result.status if result.cost is None else f"cost {result.cost:.6g}"
        canvas.path(result, f"{result.algo}: {outcome}", series)
    if results:
        canvas.endpoints(results)
    canvas.title(world.name, f"{count:,} polygon{'' if count == 1 else 's'}")
    canvas.legend(columns=3)
    return canvas.ax
