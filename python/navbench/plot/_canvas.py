"""An Axes with a map on it, flat or in 3D, on which searches are then drawn."""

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
from navbench.plot import _costs, _intervals, _plane, _scene, _style
from navbench.plot._plane import Plane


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


class Canvas:
    """Collects the legend's entries as things are drawn."""

    def __init__(
        self,
        world: World,
        ax: Axes | None,
        slice: str | int | None,
        project: str | None,
        rules: Rules,
        see_through: bool = True,
    ) -> None:
        self.plane = Plane.of(world, slice, project)
        in_3d = wants_3d(world, slice, project)
        self.ax = _style.axes(ax, figure_size(self.plane.aspect, in_3d), in_3d=in_3d)
        self.in_3d = self.ax.name == "3d"
        if self.in_3d and not in_3d:
            raise InputError("a grid, a slice or a projection needs a 2D Axes")
        self.caption = "" if self.in_3d else self.plane.caption
        self.handles: list[Artist] = []
        if self.in_3d:
            _scene.draw_map(self.ax, world, rules, see_through)
        else:
            _plane.draw_map(self.ax, self.plane, rules)
            self.handles += _costs.shade(self.ax, self.plane, rules)
        self.handles += _costs.mark_obstacles(
            self.ax, world, None if self.in_3d else self.plane, rules
        )

    def title(self, first: str, second: str = "") -> None:
        first = ", ".join(filter(None, [first, self.caption]))
        self.ax.set_title(_style.literal(f"{first}\n{second}".strip()), fontsize="medium")

    def polygons(self, algo: str, rules: Rules) -> int:
        """Outlines a navmesh, and returns how many polygons it has."""
        world = self.plane.world
        polygons = _core.navmesh_polygons(world._cells, world._rules(rules), algo)
        style: dict[str, Any] = {
            "facecolor": (_style.NAVMESH, 0.15),
            "edgecolor": _style.NAVMESH,
            "linewidth": 0.5,
        }
        self.ax.add_collection(PolyCollection(polygons, zorder=1.2, **style), False)
        self.handles.append(Patch(label="navmesh", **style))
        return len(polygons)

    def mesh(self, rules: Rules) -> int:
        """Draws the edges within a grid's polygon mesh, and returns how many faces it has."""
        if not self.plane.world._free(rules).any():
            return 0
        mesh = PolygonMesh._of_grid(self.plane.world, rules)
        self.handles.append(_intervals.draw_edges(self.ax, mesh, walls=False))
        return mesh.size[0]

    def steps(self, result: Result, links: bool | None = None) -> Steps | None:
        trace = result.trace
        if searches_mesh(result.algo):
            self.mesh(result.rules)
            steps = _intervals.MeshSteps(self.ax, trace, links)
            self.handles += steps.handles
            return steps
        if not self.in_3d:
            return self._flat_steps(trace, links)
        if len(trace):
            self.handles.append(Patch(color=_style.ORDER(0.5), label="expanded"))
        _scene.draw_steps(self.ax, trace)
        return None

    def _flat_steps(self, trace: Trace, links: bool | None) -> Steps:
        if len(trace):
            self.handles.append(Patch(color=_style.ORDER(0.5), label="expanded"))
            self.handles.append(Patch(color=_style.FRONTIER, label="frontier"))
        if links is not False:
            _plane.draw_links(self.ax, self.plane, trace, always=bool(links))
        return _plane.Steps(self.ax, self.plane, trace)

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
