"""A navmesh's polygons over the map."""

from collections.abc import Iterable
from typing import Unpack

from matplotlib.axes import Axes

from navbench._errors import InputError
from navbench._map import World
from navbench._result import Result
from navbench._rules import Rules
from navbench.plot._canvas import Canvas, check, is_navmesh


def navmesh(
    world: World,
    results: Iterable[Result] = (),
    *,
    ax: Axes | None = None,
    algo: str = "navmesh",
    **rules: Unpack[Rules],
) -> Axes:
    """The polygons, with the paths of any algorithms over them.

    Args:
        algo: `"navmesh"`, with any options, as in `"navmesh:source=mesh"`.
    """
    results = list(results)
    check(world, *results)
    if not is_navmesh(algo):
        raise InputError(f"algo takes 'navmesh', with any options, not {algo!r}")
    if world.dimensions != 2:
        raise InputError("a navmesh needs a grid: load a mesh with walk=True")
    canvas = Canvas(world, ax, None, None, rules)
    count = canvas.polygons(algo, rules)
    for series, result in enumerate(results):
        outcome = result.status if result.cost is None else f"cost {result.cost:.6g}"
        canvas.path(result, f"{result.algo}: {outcome}", series)
    if results:
        canvas.endpoints(results)
    canvas.title(world.name, f"{count:,} polygon{'' if count == 1 else 's'}")
    canvas.legend(columns=3)
    return canvas.ax
