"""Drawing in two dimensions: a grid, or voxels as a slice or a projection."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.collections import LineCollection
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray

from navbench import _core
from navbench._base import World
from navbench._errors import InputError
from navbench._floors import KIND, Floors
from navbench._map import Grid, Voxels
from navbench._polygons import PolygonMesh
from navbench._result import Trace
from navbench._rules import Rules
from navbench.plot import _style

AXIS_NAMES = ("x", "y", "z")
OFF_LAYER: dict[str, Any] = {"linewidth": 1.3, "linestyle": ":"}
# On a map of at most this side, a cell has a pixel or more.
MOST_SHARP_CELLS = 200
Points = NDArray[Any]
Veil = Callable[[NDArray[np.uint8]], NDArray[np.uint8]]
"""Lets the ground show through an image of steps, which it changes."""


def kind_of(world: World) -> str:
    if isinstance(world, PolygonMesh):
        return "a polygon mesh"
    if isinstance(world, Floors):
        return KIND
    return ("a graph", "a grid", "voxels")[world.dimensions - 1]


@dataclass(frozen=True)
class Plane:
    """A world seen along one axis: one `layer` of it, or with `None` all of them."""

    world: World
    along: int = 2
    layer: int | None = None

    @staticmethod
    def of(world: World, slice: str | int | None, project: str | None) -> "Plane":
        if not isinstance(world, Grid | Voxels):
            raise InputError(f"this plot needs a grid or voxels, and the map is {kind_of(world)}")
        if slice is None and project is None:
            return Plane(world)
        if world.dimensions == 2:
            raise InputError("slice and project are for voxels, and this map is a grid")
        if slice is not None and project is not None:
            raise InputError("give slice or project, not both")
        if project is not None:
            if project not in AXIS_NAMES:
                raise InputError(f"project takes 'x', 'y' or 'z', not {project!r}")
            return Plane(world, AXIS_NAMES.index(project))
        typed = f"z={slice}" if isinstance(slice, Integral) else str(slice)
        parts = re.fullmatch(r"([xyz])(?:=(-?\d+))?", typed.replace(" ", ""))
        if not parts:
            raise InputError(f"slice takes an axis and a layer, as in 'z=12', not {slice!r}")
        along = AXIS_NAMES.index(parts[1])
        layers = world.size[along]
        layer = layers // 2 if parts[2] is None else int(parts[2])
        if not 0 <= layer < layers:
            raise InputError(f"there is no layer {layer}: {parts[1]} runs from 0 to {layers - 1}")
        return Plane(world, along, layer)

    @property
    def shown(self) -> list[int]:
        """The world's axes that run across and down the picture."""
        return [axis for axis in range(3) if axis != self.along]

    @property
    def size(self) -> tuple[int, int]:
        return self.world.size[self.shown[0]], self.world.size[self.shown[1]]

    @property
    def aspect(self) -> float:
        return self.size[1] / self.size[0]

    @property
    def caption(self) -> str:
        if self.world.dimensions == 2:
            return ""
        axis = AXIS_NAMES[self.along]
        return f"seen along {axis}" if self.layer is None else f"{axis} = {self.layer}"

    def holds(self, points: Points) -> NDArray[np.bool_]:
        """A point that is in no picture at all is NaN."""
        if self.layer is None:
            return np.asarray(~np.isnan(points[..., 0]))
        inside: NDArray[np.bool_] = np.floor(points[..., self.along] + 0.5) == self.layer
        return inside

    def pixels(self, points: Points) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """The rows and columns of points in an image of the plane."""
        cells = np.floor(points[:, self.shown] + 0.5).astype(np.intp)
        columns, rows = np.clip(cells, 0, np.array(self.size) - 1).T
        return rows, columns

    def darkness(self, rules: Rules, with_body: bool = False) -> NDArray[np.float32]:
        """From 0 for free to 1 for blocked. A projection shows how many voxels are in the way."""
        free = self.world._free(rules, with_body)
        if self.world.dimensions == 2:
            return (~free).astype(np.float32)
        if self.layer is not None:
            return np.array(~free.take(self.layer, 2 - self.along), np.float32)
        blocked = self.world.size[self.along] - free.sum(2 - self.along, np.int32)
        shade: NDArray[np.float32] = np.sqrt(blocked / max(blocked.max(), 1), dtype=np.float32)
        return shade


def show(ax: Axes, plane: Plane, image: NDArray[Any]) -> AxesImage:
    # Rows of a map run downwards, and z is up.
    return ax.imshow(image, origin="upper" if plane.along == 2 else "lower")


def draw_map(ax: Axes, plane: Plane, rules: Rules) -> NDArray[np.uint8]:
    """Returns the darkness of each cell, up to 255."""
    darkness = (plane.darkness(rules) * 255).round().astype(np.uint8)
    show(ax, plane, _style.GROUND(np.linspace(0, 1, 256), bytes=True)[darkness])
    unit = "cells" if plane.world.dimensions == 2 else "voxels"
    for axis, shown in zip((ax.xaxis, ax.yaxis), plane.shown, strict=True):
        axis.set_label_text(f"{AXIS_NAMES[shown]} ({unit})")
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    ax.set_autoscale_on(False)
    return darkness


def veil_of(colour: str, shares: NDArray[Any], most: float) -> Veil:
    """Mixes in the colour, by `most` where a share is 255."""
    cells = np.nonzero(shares)
    weights = (shares[cells] * np.float32(most / 255))[:, None]

    def veil(image: NDArray[np.uint8]) -> NDArray[np.uint8]:
        colours = image[..., :3]
        colours[cells] = (1 - weights) * colours[cells] + weights * _style.rgba_bytes(colour)[:3]
        return image

    return veil


def keep_walls(ax: Axes, plane: Plane, darkness: NDArray[np.uint8]) -> Veil:
    """Makes the walls show through the steps that are drawn next."""
    if plane.world.dimensions == 3 and plane.layer is None:
        return veil_of(_style.WALL, darkness, _core.wall_through_steps)
    if max(plane.size) > MOST_SHARP_CELLS and darkness.any():
        # Images are shrunk one by one, so a thin wall would be lost between its neighbours' steps.
        image = np.empty((*darkness.shape, 4), np.uint8)
        image[:], image[..., 3] = _style.rgba_bytes(_style.WALL), darkness
        show(ax, plane, image).set_zorder(1.1)
    return lambda image: image


def draw_islands(ax: Axes, plane: Plane, ids: NDArray[Any]) -> int:
    """`ids` is an image, with -1 for a blocked cell. Returns how many islands it has."""
    _, island_of_cell, cells = np.unique(ids[ids >= 0], return_inverse=True, return_counts=True)
    rank = np.argsort(np.argsort(-cells, kind="stable"))
    image = np.zeros((*ids.shape, 4), np.uint8)
    image[ids >= 0] = _style.island_colours(rank)[island_of_cell]
    show(ax, plane, image)
    return len(cells)


class Steps:
    """The expanded nodes and the frontier, at any moment of a search."""

    def __init__(self, ax: Axes, plane: Plane, trace: Trace, veil: Veil) -> None:
        self._plane, self._veil = plane, veil
        self._is_expansion = trace.is_expansion
        self._nodes = trace.node
        self._steps = np.flatnonzero(plane.holds(trace.node))
        order = (np.cumsum(trace.is_expansion) - 1) / max(trace.is_expansion.sum() - 1, 1)
        self._colours = _style.ORDER(order[self._steps], bytes=True)
        self._colours[~trace.is_expansion[self._steps]] = _style.rgba_bytes(_style.FRONTIER)
        self._image = show(ax, plane, np.zeros((*plane.size[::-1], 4), np.uint8))
        # Jump points and octree leaves are too far apart to be seen as single cells.
        reach = np.abs(trace.node - trace.parent).max(axis=1)[~trace.is_expansion]
        reach = reach[~np.isnan(reach)]
        self._as_dots = len(reach) > 1 and reach.mean() > 1
        self._dots = ax.scatter([], [], s=12, linewidths=0.3, edgecolors=_style.LINK, zorder=1.6)
        self.show_until(len(trace))

    def show_until(self, end: int) -> None:
        count = np.searchsorted(self._steps, end)
        steps = self._steps[:count]
        # Expansions go on top. In a projection the frontier would otherwise hide them all.
        by_kind = np.argsort(self._is_expansion[steps], kind="stable")
        nodes, colours = self._nodes[steps[by_kind]], self._colours[by_kind]
        if self._as_dots:
            self._dots.set_offsets(nodes[:, self._plane.shown])
            self._dots.set_facecolor(colours / 255)
            self._dots.set_sizes([12 if len(self._steps) < 3000 else 4])
            self._dots.set_linewidth(0.3 if len(self._steps) < 3000 else 0)
            return
        image = np.zeros((*self._plane.size[::-1], 4), np.uint8)
        image[self._plane.pixels(nodes)] = colours
        self._image.set_data(self._veil(image))


class Links(LineCollection):
    """Parent links. Only those long enough to read are drawn, so they appear on zooming in."""

    MIN_POINTS = 6
    MAX_COUNT = 4000

    def __init__(self, links: Points, always: bool) -> None:
        super().__init__([], colors=_style.LINK, linewidths=0.5, alpha=0.6, zorder=1.5)
        self._links = links
        self._always = always

    def draw(self, renderer: RendererBase) -> None:
        links = self._links
        if not self._always and self.axes is not None:
            ends = self.get_transform().transform(links.reshape(-1, 2)).reshape(-1, 2, 2)
            box = self.axes.bbox
            in_view = ((ends.max(axis=1) >= box.min) & (ends.min(axis=1) <= box.max)).all(axis=1)
            lengths = np.abs(ends[:, 1] - ends[:, 0]).max(axis=1)
            links = links[in_view & (lengths >= renderer.points_to_pixels(self.MIN_POINTS))]
            if len(links) > self.MAX_COUNT:
                links = links[:0]
        self.set_segments(list(links))
        super().draw(renderer)


def draw_links(ax: Axes, plane: Plane, trace: Trace, always: bool) -> None:
    links = trace.links
    ax.add_collection(
        Links(
            links[plane.holds(links[:, 1]) & ~np.isnan(links[:, 0, 0])][..., plane.shown], always
        ),
        False,
    )


def draw_path(ax: Axes, plane: Plane, path: Points, series: int = 0) -> Line2D:
    """On a slice, what lies in other layers is a thin dotted line."""
    colour = _style.colour(series)
    if plane.layer is not None:
        ax.plot(*path[:, plane.shown].T, color=colour, **OFF_LAYER)
        path = _within_layer(path, plane.along, plane.layer)
    return draw_line(ax, path[:, plane.shown], series)


def draw_line(ax: Axes, points: Points, series: int) -> Line2D:
    casing = [withStroke(linewidth=3.2, foreground="white")] if series == 0 else []
    (line,) = ax.plot(
        *points.T,
        color=_style.colour(series),
        linewidth=1.8,
        linestyle=_style.dashes(series),
        solid_capstyle="round",
        path_effects=casing,
    )
    return line


def _within_layer(path: Points, along: int, layer: int) -> Points:
    """The parts of a path inside a layer, with a row of NaN after each."""
    parts = []
    for a, b in pairwise(path):
        rise, offset = b[along] - a[along], layer - a[along]
        if rise == 0:
            low, high = (0, 1) if abs(offset) <= 0.5 else (0, 0)
        else:
            low, high = np.clip(sorted([(offset - 0.5) / rise, (offset + 0.5) / rise]), 0, 1)
        if low < high:
            parts += [a + low * (b - a), a + high * (b - a), np.full(3, np.nan)]
    return np.array(parts).reshape(-1, 3)
