"""An Axes with a map on it, flat or in 3D, on which searches are then drawn."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, Protocol

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import NDArray

from navbench import _core
from navbench._base import World
from navbench._errors import InputError
from navbench._map import Voxels
from navbench._polygons import PolygonMesh
from navbench._result import Result, Trace
from navbench._rules import Rules
from navbench.plot import _costs, _intervals, _long_search, _part, _plane, _scene, _style
from navbench.plot._part import Focus, Part
from navbench.plot._plane import Plane, Points

MOST_SAMPLED_CONES = 20_000


def check(world: World, *results: Result) -> None:
    """Call it first, so that a slip leaves no empty figure behind."""
    if not isinstance(world, World):
        raise TypeError(f"the first argument must be a world, not {type(world).__name__}")
    for result in results:
        if not isinstance(result, Result):
            raise TypeError(f"this draws what `search` returns, not {type(result).__name__}")
        if result.world is not world and result.world.hash != world.hash:
            raise InputError(f"this result is from {result.world!r}, and not from {world!r}")


def is_navmesh(algo: str) -> bool:
    return algo.partition(":")[0].strip() == "navmesh"


def searches_mesh(algo: str) -> bool:
    """One that takes polygons searches a grid by way of its mesh."""
    name = algo.partition(":")[0].strip()
    return any(row["name"] == name and row["polygons"] for row in _core.algorithms())


def outcome_of(result: Result) -> str:
    """For the title over its steps, which may be those of a slower way to search."""
    algo = result.algo
    fell_back = searches_mesh(algo) and result.world._engines(algo, result.rules).caveat()
    return result._outcome() + (", fell back" if fell_back else "")


def wants_3d(world: World, slice: str | int | None, project: str | None) -> bool:
    return isinstance(world, Voxels) and slice is None and project is None


def figure_size(aspect: float, in_3d: bool) -> tuple[float, float]:
    return (7.6, 6.0) if in_3d else (6.8, 4.9 * float(np.clip(aspect, 0.2, 1.3)) + 1.3)


class Steps(Protocol):
    def show_until(self, stop: int, /) -> None: ...


ShowAfter = Callable[[int], None]
"""Shows a search as it was after so many expansions."""


def by_expansions(steps: Steps, trace: Trace, stride: int = 1) -> ShowAfter:
    """Each expansion of the trace stands for `stride` of the search's."""
    # It stops just before an expansion, so that it shows all the successors of the last one.
    stops = np.append(np.flatnonzero(trace.is_expansion), len(trace))
    return lambda expanded: steps.show_until(stops[min(-(-expanded // stride), len(stops) - 1)])


class Canvas:
    """Collects the legend's entries as things are drawn.

    Attributes:
        part: What it is cropped to, if it is.
        outside: The expansions that lie outside that.
        has_steps: Whether it shows any expansion.
    """

    in_3d = False
    part: Part | None = None
    outside = 0
    has_steps = False

    def __init__(
        self,
        world: World,
        ax: Axes | None,
        slice: str | int | None,
        project: str | None,
        rules: Rules,
        see_through: bool = True,
        focus: Focus = (),
    ) -> None:
        self.plane = Plane.of(world, slice, project)
        in_3d = wants_3d(world, slice, project)
        flat_part = _part.among_cells(focus, world.size, self.plane.shown)
        aspect = self.plane.aspect if flat_part is None else _part.aspect_of(flat_part)
        self.ax = _style.axes(ax, figure_size(aspect, in_3d), in_3d=in_3d)
        self.in_3d = self.ax.name == "3d"
        if self.in_3d and not in_3d:
            raise InputError("a grid, a slice or a projection needs a 2D Axes")
        self.caption = "" if self.in_3d else self.plane.caption
        self.handles: list[Artist] = []
        if self.in_3d:
            self.part = _part.among_cells(focus, world.size, [0, 1, 2])
            _scene.draw_map(self.ax, world, rules, see_through, self.part)
        else:
            self._darkness = _plane.draw_map(self.ax, self.plane, rules)
            self._crop(flat_part)
            self.handles += _costs.shade(self.ax, self.plane, rules)
        self.handles += _costs.mark_obstacles(
            self.ax, world, None if self.in_3d else self.plane, rules, self.part
        )

    def _crop(self, part: Part | None) -> None:
        """Only the limits change, so that the rest of the map appears on zooming out."""
        self.part = part
        if part is not None:
            down = -1 if self.ax.yaxis_inverted() else 1
            self.ax.set(xlim=part[:, 0], ylim=part[::down, 1])

    def _whole(self) -> str:
        return "x".join(map(str, self.plane.world.size))

    def _is_shown(self, nodes: Points) -> NDArray[np.bool_]:
        return _part.holds(self.part, nodes if self.in_3d else nodes[:, self.plane.shown])

    def _placed(self, nodes: Points) -> Points:
        """Where they are on the plane."""
        return nodes

    def _placed_steps(self, trace: Trace) -> Trace:
        return trace

    def _veil(self) -> _plane.Veil:
        return _plane.keep_walls(self.ax, self.plane, self._darkness)

    def title(self, first: str, second: str = "") -> None:
        first = ", ".join(filter(None, [first, self.caption]))
        lines = [first, second]
        if self.part is not None:
            outside = f", {self.outside:,} expanded outside" if self.outside else ""
            lines.append(f"part of {self._whole()}{outside}")
        self.ax.set_title(_style.literal("\n".join(filter(None, lines))), fontsize="medium")

    def polygons(self, algo: str, rules: Rules) -> int:
        """Outlines a navmesh, and returns how many polygons it has."""
        world = self.plane.world
        polygons = _core.navmesh_polygons(world._cells, world._rules(rules), algo)
        style: dict[str, Any] = {
            "facecolor": (_style.NAVMESH, 0.2),
            "edgecolor": _style.NAVMESH,
            "linewidth": 0.6,
        }
        self.ax.add_collection(PolyCollection(polygons, zorder=1.2, **style), False)
        self.handles.append(Patch(label="navmesh", **style))
        return len(polygons)

    def mesh(self, rules: Rules) -> int:
        """Draws the edges within a grid's polygon mesh, and returns how many faces it has."""
        if not self.plane.world._free(rules).any():
            return 0
        mesh = PolygonMesh._of_grid(self.plane.world, rules)
        self.handles.append(_intervals.draw_edges(self.ax, mesh, walls=False, part=self.part))
        return mesh.size[0]

    def steps(self, result: Result, links: bool | None = None) -> ShowAfter | None:
        """A long search is drawn without its trace, unless its links are asked for."""
        is_long = _long_search.is_long(result) and not links
        on_mesh = searches_mesh(result.algo)
        if not on_mesh and not self.in_3d:
            return self._cells(result) if is_long else self._flat_steps(result, links)
        if is_long:
            most = MOST_SAMPLED_CONES if on_mesh else _scene.MAX_DOTS
            trace, stride, self.outside = _long_search.sample(result, most, self._is_shown)
            self.has_steps = len(trace) > 0
        else:
            trace, stride = self._trace_of(result), 1
        label = "expanded" if stride == 1 else f"expanded (1 in {stride:,})"
        if on_mesh:
            self.mesh(result.rules)
            self._veil()
            steps = _intervals.MeshSteps(self.ax, trace, False if is_long else links, label)
            self.handles += steps.handles
            return by_expansions(steps, trace, stride)
        if len(trace):
            self.handles.append(Patch(color=_style.ORDER(0.5), label=label))
        _scene.draw_steps(self.ax, trace, self.part)
        return None

    def _trace_of(self, result: Result) -> Trace:
        trace = result.trace
        self.has_steps = bool(trace.is_expansion.any())
        self.outside = int((~self._is_shown(trace.expanded)).sum())
        return trace

    def _explain_steps(self) -> None:
        self.handles.append(Patch(color=_style.ORDER(0.5), label="expanded"))
        self.handles.append(Patch(color=_style.FRONTIER, label="frontier"))

    def _flat_steps(self, result: Result, links: bool | None) -> ShowAfter:
        trace = self._placed_steps(self._trace_of(result))
        if len(trace):
            self._explain_steps()
        if links is not False:
            _plane.draw_links(self.ax, self.plane, trace, always=bool(links))
        return by_expansions(_plane.Steps(self.ax, self.plane, trace, self._veil()), trace)

    def _cells(self, result: Result) -> ShowAfter:
        cells = _long_search.Cells(
            self.ax, self.plane, result, self._veil(), self._placed, self._is_shown
        )
        self.has_steps, self.outside = cells.has_steps, cells.outside
        if self.has_steps:
            self._explain_steps()
        return cells.show_after

    def path(self, result: Result, label: str = "path", series: int = 0) -> Line2D:
        if self.in_3d:
            line = _scene.draw_path(self.ax, result.path, series)
        else:
            line = _plane.draw_path(self.ax, self.plane, result.path, series)
        line.set_label(_style.literal(label))
        self.handles.append(line)
        if self.plane.layer is not None and series == 0:
            self.handles.append(Line2D([], [], color=_style.PATH, **_plane.OFF_LAYER))
            self.handles[-1].set_label("in other layers")
        return line

    def _ends(self, results: list[Result]) -> NDArray[Any]:
        ends = np.array([(r.start, r.goal) if r.snapped is None else r.snapped for r in results])
        at_corners = np.array([r.rules.get("endpoints") == "corners" for r in results])
        ends = np.where(at_corners[:, None, None], ends - 0.5, ends)
        return ends if self.in_3d else ends[..., self.plane.shown]

    def endpoints(self, results: list[Result]) -> None:
        others = [
            replace(result, goal=goal, snapped=None)
            for result in results
            for goal in result.goals or ()
            if goal != result.goal
        ]
        shown = self._ends(results)[:, 0], self._ends(results + others)[:, 1]
        for end, (label, marker, size) in enumerate([("start", "o", 7), ("goal", "*", 12)]):
            self.handles += self.ax.plot(
                *shown[end].T,
                linestyle="",
                marker=marker,
                markersize=size,
                markerfacecolor="white",
                markeredgecolor="black",
                zorder=3,
                clip_on=not any(r.rules.get("endpoints") == "corners" for r in results),
                label=label,
            )

    def legend(self, columns: int = 6) -> None:
        _style.legend_below(self.ax, self.handles, columns)
