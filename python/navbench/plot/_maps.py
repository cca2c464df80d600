"""Maps, and what is drawn on them: searches, paths, islands and octree leaves."""

from collections.abc import Iterable
from typing import Unpack

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PolyCollection
from matplotlib.colors import LogNorm
from matplotlib.ticker import NullLocator
from numpy.typing import NDArray

from navbench._base import World
from navbench._errors import InputError
from navbench._map import Grid, Voxels
from navbench._result import Result
from navbench._rules import Rules, obstacle_rows
from navbench.plot import _plane, _style
from navbench.plot._canvas import Canvas, check, is_navmesh, outcome_of
from navbench.plot._floors_canvas import FloorsCanvas
from navbench.plot._graph_canvas import GraphCanvas
from navbench.plot._kinds import aspect_of, canvas_of, panels_for
from navbench.plot._mesh_canvas import MeshCanvas
from navbench.plot._part import focus_on
from navbench.plot._plane import Plane, kind_of


def world(
    world: World,
    *,
    ax: Axes | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    **rules: Unpack[Rules],
) -> Axes:
    """The map alone, with any costs and obstacles that the rules have.

    Args:
        slice: For voxels, one layer: `"z=12"`, `12` for the same, or `"z"` for the middle one.
        project: For voxels, the axis to look along. Darker means more voxels in the way.
    """
    check(world)
    canvas = canvas_of(world, ax, slice, project, rules, see_through=bool(rules))
    canvas.title(world.name)
    if canvas.handles:
        canvas.legend()
    return canvas.ax


def search(
    world: World,
    result: Result,
    *,
    ax: Axes | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    links: bool | None = None,
    legend: bool = True,
    whole_map: bool = False,
) -> Axes:
    """One search: the expanded cells in order, the frontier, parent links and the path.

    A search of a polygon mesh shows the mesh, and any intervals with the cones from their roots.

    Args:
        links: Whether to draw parent links. By default they appear when zoomed in far enough.
        legend: Whether to add the legend and the colour bar.
        whole_map: Whether to show all of the map, even if the path takes up little of it.
    """
    check(world, result)
    canvas = canvas_of(world, ax, slice, project, result.rules, focus=focus_on([result], whole_map))
    _draw_search(canvas, result, links)
    if legend:
        canvas.legend()
        if canvas.has_steps:
            _style.order_bar(canvas.ax, result.expanded or 0)
    return canvas.ax


def _draw_search(canvas: Canvas, result: Result, links: bool | None) -> None:
    if is_navmesh(result.algo):
        canvas.polygons(result.algo, result.rules)
    canvas.steps(result, links)
    if len(result.path):
        canvas.path(result)
    canvas.endpoints([result])
    canvas.title(result.algo, outcome_of(result))


def searches(
    world: World,
    results: Iterable[Result],
    *,
    ax: _style.Panels | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    links: bool | None = None,
    whole_map: bool = False,
) -> NDArray[np.object_]:
    """Several searches side by side. `ax` has one Axes for each."""
    results = list(results)
    check(world, *results)
    focus = focus_on(results, whole_map)
    panels = panels_for(world, ax, len(results), slice, project, focus)
    canvases = []
    for panel, result in zip(panels, results, strict=True):
        canvases.append(canvas_of(world, panel, slice, project, result.rules, focus=focus))
        _draw_search(canvases[-1], result, links)
    _explain_searches(canvases, owns_figure=ax is None)
    return panels


def filtered(
    world: World,
    result: Result,
    *,
    ax: _style.Panels | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    links: bool | None = None,
    whole_map: bool = False,
) -> NDArray[np.object_]:
    """A search that avoids obstacles, beside the same one without them. `ax` has two Axes."""
    check(world, result)
    if not isinstance(world, Grid | Voxels):
        raise InputError(
            f"{kind_of(world)} has no obstacles to avoid: `search` draws a search on it"
        )
    if not obstacle_rows(result.rules, world.dimensions):
        raise InputError("this search had no obstacles: give it some with avoid=")
    goal, unfiltered = None if result.goals else result.goal, result.rules | {"avoid": None}
    plain = world.search(result.start, goal, result.algo, goals=result.goals, **unfiltered)
    focus = focus_on([plain, result], whole_map)
    panels = panels_for(world, ax, 2, slice, project, focus)
    canvases = [
        canvas_of(world, panel, slice, project, result.rules, focus=focus) for panel in panels
    ]
    if len(plain.path):
        canvases[1].path(plain, "plain path", series=1)
    for canvas, shown, name in zip(canvases, (plain, result), ("plain", "filtered"), strict=True):
        _draw_search(canvas, shown, links)
        canvas.title(f"{shown.algo}, {name}", shown._outcome())
    _explain_searches(canvases, owns_figure=ax is None)
    return panels


def _explain_searches(canvases: list[Canvas], owns_figure: bool) -> None:
    _shared_legend(canvases, owns_figure)
    colours = ScalarMappable(cmap=_style.ORDER)
    bar = _style.colour_bar(canvases[-1].ax, colours, "order of expansion", ticks=[0, 1])
    bar.set_ticklabels(["first", "last"])


def _shared_legend(canvases: list[Canvas], owns_figure: bool) -> None:
    fullest_first = sorted((canvas.handles for canvas in canvases), key=len, reverse=True)
    handles = list({each.get_label(): each for some in fullest_first for each in some}.values())
    if owns_figure:
        figure = canvases[0].ax.figure
        size = "medium" if len(handles) <= 6 else "small"
        figure.legend(
            handles=handles,
            loc="outside lower center",
            ncols=8,
            frameon=False,
            fontsize=size,
            columnspacing=1.2,
        )
    else:
        _style.legend_below(canvases[-1].ax, handles, columns=3)


def paths(
    world: World,
    results: Iterable[Result],
    *,
    ax: Axes | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    labels: Iterable[str] | None = None,
    whole_map: bool = False,
) -> Axes:
    """Several paths on one map.

    Args:
        labels: What the legend calls them. By default, the algorithms' names.
    """
    results = list(results)
    check(world, *results)
    names = [result.algo for result in results] if labels is None else list(labels)
    if not results:
        raise InputError("there is nothing to draw")
    if len(names) != len(results):
        raise InputError(f"there are {len(results)} results, but {len(names)} labels")
    canvas = canvas_of(
        world, ax, slice, project, results[0].rules, focus=focus_on(results, whole_map)
    )
    for series, (result, name) in enumerate(zip(results, names, strict=True)):
        outcome = result.status if result.cost is None else f"cost {result.cost:.6g}"
        if result.rules.get("smooth") and result.length is not None:
            outcome = f"length {result.length:.6g}"
        canvas.path(result, f"{name}: {outcome}", series)
    canvas.endpoints(results)
    canvas.title(world.name)
    canvas.legend(columns=2)
    return canvas.ax


def slices(
    world: World,
    result: Result | None = None,
    *,
    ax: _style.Panels | None = None,
    axis: str = "z",
    at: Iterable[int] | None = None,
    whole_map: bool = False,
) -> NDArray[np.object_]:
    """Layers of a voxel map side by side, with a search if one is given.

    Args:
        at: The layers. By default up to six, spread over the path, or else over the map.
    """
    check(world, *([] if result is None else [result]))
    plane = Plane.of(world, axis, None)
    if at is None:
        span = np.array([0, world.size[plane.along] - 1])
        if result is not None and len(result.path):
            span = np.clip(result.path[:, plane.along], *span)
        at = np.unique(np.linspace(span.min(), span.max(), 6).round().astype(int)).tolist()
    cuts = [f"{axis}={layer}" for layer in at]
    focus = focus_on([result] if result else [], whole_map)
    panels = _style.panels(ax, len(cuts), aspect_of(world, axis, None, focus))
    rules = result.rules if result else Rules()
    canvases = [
        Canvas(world, p, cut, None, rules, focus=focus) for p, cut in zip(panels, cuts, strict=True)
    ]
    for canvas in canvases:
        if result is not None:
            _draw_search(canvas, result, links=None)
        canvas.title("")
    if result is not None:
        _shared_legend(canvases, owns_figure=ax is None)
    return panels


def islands(
    world: World,
    *,
    ax: Axes | None = None,
    slice: str | int | None = None,
    **rules: Unpack[Rules],
) -> Axes:
    """The islands, coloured in order of size. Voxels show one slice, by default the middle one."""
    check(world)
    cut = "z" if slice is None and isinstance(world, Voxels) else slice
    canvas = canvas_of(world, ax, cut, None, rules)
    count = (
        canvas.islands()
        if isinstance(canvas, GraphCanvas | MeshCanvas | FloorsCanvas)
        else _islands(canvas, rules)
    )
    canvas.title(world.name, f"{count:,} island{'' if count == 1 else 's'}")
    return canvas.ax


def _islands(canvas: Canvas, rules: Rules) -> int:
    world = canvas.plane.world
    plane = canvas.plane
    low, size = [0, 0, 0], world._cells.size()
    low[plane.along], size[plane.along] = plane.layer or 0, 1
    ids = world._cells.island_ids(world._rules(rules), low, size).reshape(plane.size[::-1])
    return _plane.draw_islands(canvas.ax, plane, ids)


def octree(
    world: World,
    result: Result | None = None,
    *,
    ax: Axes | None = None,
    slice: str | int = "z",
    min_leaf: int = 1,
    whole_map: bool = False,
) -> Axes:
    """The octree's free leaves in one slice, shaded by size, with a path if one is given."""
    check(world, *([] if result is None else [result]))
    if not isinstance(world, Voxels):
        raise InputError(f"an octree needs voxels, and this map is {kind_of(world)}")
    leaves = world.octree_leaves(min_leaf)
    canvas = canvas_of(
        world, ax, slice, None, {}, focus=focus_on([result] if result else [], whole_map)
    )
    plane = canvas.plane
    span = leaves[:, :, plane.along] - (plane.layer or 0)
    cut = leaves[(span[:, 0] <= 0) & (span[:, 1] >= 0)]
    sides = (cut[:, 1] - cut[:, 0]).max(axis=1) + 1
    bounds = cut[:, :, plane.shown] + np.array([[-0.5], [0.5]])
    corners = np.stack([bounds[:, [0, 1, 1, 0], 0], bounds[:, [0, 0, 1, 1], 1]], axis=-1)
    levels = max(int(sides.max(initial=1) - 1).bit_length(), 1)
    squares = PolyCollection(
        list(corners),
        array=sides,
        cmap=_style.LEAVES.reversed(),
        norm=LogNorm(1, 2**levels),
        edgecolors=_style.LEAF_EDGE,
        linewidths=min(0.6, 60 / np.ptp(canvas.ax.get_xlim())),
    )
    canvas.ax.add_collection(squares, False)
    ticks = 2 ** np.arange(levels + 1)
    bar = _style.colour_bar(canvas.ax, squares, "side (voxels)", ticks=ticks, format="{x:.0f}")
    bar.ax.yaxis.set_minor_locator(NullLocator())
    if result is not None:
        canvas.path(result)
        canvas.endpoints([result])
        canvas.legend()
    canvas.title(world.name, f"{len(cut):,} of {len(leaves):,} free leaves")
    return canvas.ax
