"""An Axes with the floors of a level side by side, on which searches are then drawn."""

import math
from dataclasses import replace
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from navbench import _core
from navbench._errors import InputError
from navbench._floors import KIND, Floors
from navbench._map import Grid
from navbench._result import Result
from navbench._rules import Rules
from navbench.plot import _plane, _style
from navbench.plot._canvas import Canvas, Steps
from navbench.plot._plane import Plane, Points

Legs = list[tuple[int, Points]]
CLIMBS = {"goes up": ("^", 9), "goes down": ("v", 9), "arrives": ("o", 6.5)}


class Sheet:
    """Where each floor lies in one large image. Lengths are in cells."""

    def __init__(self, world: Floors) -> None:
        self.titles = [title for title, _ in _core.floor_facts(world._map)]
        self.width, self.height, _ = world.size
        longer = max(self.width, self.height)
        self.columns = _core.floors_across(len(self.titles))
        rows = math.ceil(len(self.titles) / self.columns)
        # Each floor has room above it for its title, however narrow the floor is.
        gap = math.ceil(0.11 * longer)
        pitch = np.array(
            [max(self.width, math.ceil(0.6 * longer)) + gap // 2 + 1, self.height + gap]
        )
        row, column = np.divmod(np.arange(len(self.titles)), self.columns)
        self.corners = np.stack([column, row], axis=1) * pitch + [0, gap]
        self.size = (int(self.corners[:, 0].max()) + self.width, int(rows * pitch[1]))
        cell_inches = min(4.9, max(11 / self.columns, 2.6)) / longer
        self.inches = (cell_inches * self.size[0] + 1.6, cell_inches * self.size[1] + 1.1)

    def image(self, plans: NDArray[Any]) -> NDArray[Any]:
        """From `plans[floor, y, x]`, with zeros between the floors."""
        image = np.zeros((*self.size[::-1], *plans.shape[3:]), plans.dtype)
        for plan, (left, top) in zip(plans, self.corners, strict=True):
            image[top : top + self.height, left : left + self.width] = plan
        return image

    def placed(self, floors: Any, points: Points) -> Points:
        return np.asarray(points[..., :2] + self.corners[floors])

    def label(self, ax: Axes) -> None:
        """Titles each floor, and counts the cells of each from 0."""
        for title, corner in zip(self.titles, self.corners - 0.5, strict=True):
            ax.annotate(title, corner, (0, 3), textcoords="offset points", fontsize="small")
        for along, (axis, side) in enumerate([(ax.xaxis, self.width), (ax.yaxis, self.height)]):
            spaced = MaxNLocator(4, integer=True, steps=[1, 2, 5]).tick_values(0, side)
            ticks = [int(tick) for tick in spaced if 0 <= tick < 0.92 * side]
            starts = np.unique(self.corners[:, along])
            axis.set_ticks(np.add.outer(starts, ticks).ravel(), [*map(str, ticks)] * len(starts))
            axis.set_label_text(f"{'xy'[along]} (cells)")
        ax.tick_params(labelsize="small")
        ax.spines[:].set_visible(False)


def _ground(tops: NDArray[np.float32]) -> tuple[NDArray[np.uint8], bool]:
    """The colours of one floor, and whether its heights differ enough to be shaded."""
    is_free = ~np.isnan(tops)
    colours = np.where(is_free[..., None], 255, _style.rgba_bytes(_style.WALL)).astype(np.uint8)
    if not is_free.any():
        return colours, False
    heights, counts = np.unique(tops[is_free], return_counts=True)
    rises = np.maximum(tops[is_free] - heights[counts.argmax()], 0)
    if rises.max(initial=0) <= 0.5:
        return colours, False
    colours[is_free] = _style.HEIGHTS(np.sqrt(rises / rises.max()), bytes=True)
    return colours, True


class FloorsCanvas(Canvas):
    def __init__(self, world: Floors, ax: Axes | None, rules: Rules) -> None:
        self._ids = world.islands(**rules)
        self.world, self.sheet, self.caption, self.handles = world, Sheet(world), "", []
        self.ax = _style.axes(ax, self.sheet.inches)
        if self.ax.name == "3d":
            raise InputError(f"{KIND} needs a 2D Axes")
        self.plane = Plane(Grid(self.sheet.image(self._ids >= 0)))
        self._draw_ground()
        self.sheet.label(self.ax)
        self.ax.set_autoscale_on(False)
        self._lines(_core.floor_ledges(world._map), "ledge", color=_style.WALL, linewidth=1)

    def _draw_ground(self) -> None:
        tops = _core.floor_plans(self.world._map, self.world._rules({}))[1]
        plans, are_shaded = zip(*map(_ground, tops), strict=True)
        colours, tight = np.array(plans), ~np.isnan(tops) & (self._ids < 0)
        colours[tight] = _style.rgba_bytes(_style.TIGHT)
        _plane.show(self.ax, self.plane, self.sheet.image(colours))
        if any(are_shaded):
            self.handles.append(Patch(color=_style.HIGH_GROUND, label="higher ground"))
        if tight.any():
            self.handles.append(Patch(color=_style.TIGHT, label="too narrow"))

    def _lines(self, legs: Legs, label: str, **look: Any) -> None:
        if legs:
            lines = [self.sheet.placed(*leg) for leg in legs]
            self.ax.add_collection(LineCollection(lines, zorder=1.2, label=label, **look), False)
            self.handles.append(Line2D([], [], label=label, **look))

    def islands(self) -> int:
        """Colours the islands in order of size, and returns how many there are."""
        self.handles.clear()
        return _plane.draw_islands(self.ax, self.plane, self.sheet.image(self._ids + 1) - 1)

    def polygons(self, algo: str, rules: Rules) -> int:
        count, legs = _core.floor_navmesh(self.world._map, self.world._rules(rules), algo)
        self._lines(legs, "navmesh", color=_style.NAVMESH, linewidth=0.5)
        return count

    def steps(self, result: Result, links: bool | None = None) -> Steps:
        trace = result.trace
        floors = _core.floors_of_points(self.world._map, trace.node)
        node, parent = (self.sheet.placed(floors, each) for each in (trace.node, trace.parent))
        return self._flat_steps(replace(trace, node=node, parent=parent), links)

    def path(self, result: Result, label: str = "path", series: int = 0) -> Line2D:
        legs = _core.floor_legs(self.world._map, result.path)
        pen_up = np.full((1, 2), np.nan)
        parts = [part for leg in legs for part in (self.sheet.placed(*leg), pen_up)]
        line = _plane.draw_line(self.ax, np.concatenate(parts or [pen_up]), series)
        line.set_label(_style.literal(label))
        self.handles.append(line)
        self._mark_climbs(legs)
        return line

    def _mark_climbs(self, legs: Legs) -> None:
        spots: dict[str, list[Points]] = {label: [] for label in CLIMBS}
        for (left, _), (reached, points) in pairwise(legs):
            way = "goes up" if reached > left else "goes down"
            spots[way].append(self.sheet.placed(left, points[0]))
            spots["arrives"].append(self.sheet.placed(reached, points[0]))
        explained = {handle.get_label() for handle in self.handles}
        for label, (marker, size) in CLIMBS.items():
            if not spots[label]:
                continue
            x, y = np.transpose(spots[label])
            marks = self.ax.plot(x, y, marker, ms=size, mfc="black", mec="white", label=label)
            self.handles += [] if label in explained else marks

    def _ends(self, results: list[Result]) -> NDArray[Any]:
        ends = np.array([(r.start, r.goal) if r.snapped is None else r.snapped for r in results])
        floors = _core.floors_of_points(self.world._map, ends.reshape(-1, 3)).reshape(-1, 2)
        # One that is off the map would land on the floor beside its own.
        is_inside = ((ends >= 0) & (ends < self.world.size))[..., :2].all(axis=-1, keepdims=True)
        return np.where(is_inside, self.sheet.placed(floors, ends), np.nan)
