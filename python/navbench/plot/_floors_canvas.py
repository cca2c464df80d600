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
from matplotlib.transforms import Bbox, TransformedBbox
from numpy.typing import NDArray

from navbench import _core
from navbench._errors import InputError
from navbench._floors import KIND, Floors
from navbench._map import Grid
from navbench._result import Result, Trace
from navbench._rules import Rules
from navbench.plot import _part, _plane, _style
from navbench.plot._canvas import Canvas
from navbench.plot._part import Focus
from navbench.plot._plane import Plane, Points

Legs = list[tuple[int, Points]]
CLIMBS = {"goes up": ("^", 9), "goes down": ("v", 9), "arrives": ("o", 6.5)}


class Sheet:
    """Where each floor lies in one large image. Lengths are in cells.

    Every floor is cropped to the same part.
    """

    def __init__(self, world: Floors, focus: Focus = ()) -> None:
        self.titles = [title for title, _ in _core.floor_facts(world._map)]
        self.part = _part.among_cells(focus, world.size, [0, 1])
        self.box = np.array([(0, 0), world.size[:2]]) - 0.5 if self.part is None else self.part
        self.origin = np.ceil(self.box[0]).astype(int)
        self.width, self.height = (int(side) for side in self.box[1] - self.box[0])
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
            image[top : top + self.height, left : left + self.width] = plan[
                _part.slices_of(self.box)
            ]
        return image

    def placed(self, floors: Any, points: Points) -> Points:
        return np.asarray(points[..., :2] - self.origin + self.corners[floors])

    def label(self, ax: Axes) -> None:
        """Titles each floor, and numbers the cells of each."""
        for title, corner in zip(self.titles, self.corners - 0.5, strict=True):
            ax.annotate(title, corner, (0, 3), textcoords="offset points", fontsize="small")
        for along, (axis, side) in enumerate([(ax.xaxis, self.width), (ax.yaxis, self.height)]):
            first = self.origin[along]
            spaced = MaxNLocator(4, integer=True, steps=[1, 2, 5]).tick_values(first, first + side)
            ticks = [int(tick) for tick in spaced if 0 <= tick - first < 0.92 * side]
            starts = np.unique(self.corners[:, along]) - first
            axis.set_ticks(np.add.outer(starts, ticks).ravel(), [*map(str, ticks)] * len(starts))
            axis.set_label_text(f"{'xy'[along]} (cells)")
        ax.tick_params(labelsize="small")
        ax.spines[:].set_visible(False)


def _ground(tops: NDArray[np.float32]) -> tuple[NDArray[np.uint8], NDArray[np.uint8]]:
    """The colours of one floor, and the shades of its heights, up to 255."""
    is_free = ~np.isnan(tops)
    colours = np.where(is_free[..., None], 255, _style.rgba_bytes(_style.WALL)).astype(np.uint8)
    shades = np.zeros(tops.shape, np.uint8)
    if not is_free.any():
        return colours, shades
    heights, counts = np.unique(tops[is_free], return_counts=True)
    rises = np.maximum(tops[is_free] - heights[counts.argmax()], 0)
    if rises.max(initial=0) <= 0.5:
        return colours, shades
    shades[is_free] = 255 * np.sqrt(rises / rises.max())
    colours[is_free] = _style.HEIGHTS(shades[is_free], bytes=True)
    return colours, shades


class FloorsCanvas(Canvas):
    def __init__(self, world: Floors, ax: Axes | None, rules: Rules, focus: Focus) -> None:
        self._ids = world.islands(**rules)
        self.world, self.sheet, self.caption, self.handles = world, Sheet(world, focus), "", []
        self.part = self.sheet.part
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
        plans, shades = zip(*map(_ground, tops), strict=True)
        colours, tight = np.array(plans), ~np.isnan(tops) & (self._ids < 0)
        colours[tight] = _style.rgba_bytes(_style.TIGHT)
        _plane.show(self.ax, self.plane, self.sheet.image(colours))
        self._rises = self.sheet.image(np.array(shades))
        self._darkness = self.sheet.image(np.isnan(tops) * np.uint8(255))
        if self._rises.any():
            self.handles.append(Patch(color=_style.HIGH_GROUND, label="higher ground"))
        if tight.any():
            self.handles.append(Patch(color=_style.TIGHT, label="too narrow"))

    def _lines(self, legs: Legs, label: str, **look: Any) -> None:
        if not legs:
            return
        self.handles.append(Line2D([], [], label=label, **look))
        # Where floors are cropped, each cuts off its own lines.
        floors = [None] if self.part is None else sorted({floor for floor, _ in legs})
        for floor in floors:
            own = [self.sheet.placed(*leg) for leg in legs if floor in (None, leg[0])]
            lines = LineCollection(own, zorder=1.2, label=label, **look)
            self.ax.add_collection(lines, False)
            if floor is not None:
                edges = Bbox(self.sheet.placed(floor, self.sheet.box))
                lines.set_clip_box(TransformedBbox(edges, self.ax.transData))

    def _whole(self) -> str:
        return "x".join(map(str, self.world.size[:2]))

    def _placed(self, nodes: Points) -> Points:
        placed = self.sheet.placed(_core.floors_of_points(self.world._map, nodes), nodes)
        return np.where(self._is_shown(nodes)[:, None], placed, np.nan)

    def _placed_steps(self, trace: Trace) -> Trace:
        """A parent is drawn on the floor of its node."""
        node = self._placed(trace.node)
        parent = node + (trace.parent - trace.node)[:, :2]
        parent[~self._is_shown(trace.parent)] = np.nan
        return replace(trace, node=node, parent=parent)

    def _veil(self) -> _plane.Veil:
        super()._veil()
        return _plane.veil_of(_style.DEAR, self._rises, _core.rise_through_steps)

    def islands(self) -> int:
        """Colours the islands in order of size, and returns how many there are."""
        self.handles.clear()
        return _plane.draw_islands(self.ax, self.plane, self.sheet.image(self._ids + 1) - 1)

    def polygons(self, algo: str, rules: Rules) -> int:
        count, legs = _core.floor_navmesh(self.world._map, self.world._rules(rules), algo)
        self._lines(legs, "navmesh", color=_style.NAVMESH, linewidth=0.6)
        return count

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
