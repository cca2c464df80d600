"""The edges of a polygon mesh, and the steps of a search on one: corners and intervals."""

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from navbench import _core
from navbench._polygons import PolygonMesh
from navbench._result import Trace
from navbench.plot import _part, _plane, _style
from navbench.plot._part import Part

# More cones than these would be hidden by their sides, by links and by large dots.
MOST_OUTLINED_CONES = 150


def draw_edges(ax: Axes, mesh: PolygonMesh, walls: bool, part: Part | None) -> Artist:
    """The walls, or else the edges that faces share. Returns the legend's entry."""
    vertices, first_edges, corners, neighbours = _core.polygon_parts(mesh._map)
    following = np.arange(1, len(corners) + 1)
    following[first_edges[1:] - 1] = first_edges[:-1]
    faces = np.repeat(np.arange(mesh.size[0]), np.diff(first_edges))
    ends = np.stack([corners, corners[following]], axis=1)
    segments = vertices[ends[neighbours < 0 if walls else neighbours > faces]]
    colour, width = (_style.WALL, 1.2) if walls else (_style.MESH_LINK, 0.7)
    in_view = _part.holds(part, vertices[corners[first_edges[:-1]]]).sum()
    thinning = float(np.clip(1000 / max(in_view, 1), 0.35, 1))
    lines = LineCollection(list(segments), colors=colour, linewidths=width * thinning, zorder=1.2)
    ax.add_collection(lines, False)
    return Line2D([], [], color=colour, linewidth=width, label="wall" if walls else "mesh edge")


class MeshSteps:
    """Corners as dots, and intervals with their cones, at any moment of a search."""

    def __init__(self, ax: Axes, trace: Trace, links: bool | None, label: str) -> None:
        self._trace = trace
        self._cones = trace.intervals
        order = (np.cumsum(trace.is_expansion) - 1) / max(trace.is_expansion.sum() - 1, 1)
        self._colours = _style.ORDER(order)
        self._colours[~trace.is_expansion] = to_rgba(_style.FRONTIER)

        are_few = (trace.is_interval & trace.is_expansion).sum() <= MOST_OUTLINED_CONES
        self._ground = PolyCollection([], linewidths=0, antialiased=False, zorder=1)
        self._sides = LineCollection([], colors=_style.LINK, linewidths=0.25, zorder=1.3)
        with_links = bool(are_few) if links is None else links
        self._sides.set_visible(with_links)
        width = 1.3 if are_few else 0.4
        self._expanded = LineCollection([], colors=_style.INTERVAL, linewidths=width, zorder=1.4)
        self._open = LineCollection([], colors=_style.FRONTIER, linewidths=width + 0.5, zorder=1.5)
        for layer in (self._ground, self._sides, self._expanded, self._open):
            ax.add_collection(layer, False)
        size = 12 if are_few else 4
        self._dots = ax.scatter([], [], size, linewidths=0.3, edgecolors=_style.LINK, zorder=1.6)
        if with_links:
            ax.add_collection(_plane.Links(trace.links, bool(links)), False)

        self.handles: list[Artist] = []
        if len(trace):
            self.handles.append(Patch(color=_style.ORDER(0.5), label=label))
        if not trace.is_expansion.all():
            self.handles.append(Patch(color=_style.FRONTIER, label="frontier"))
        if len(self._cones):
            self.handles.append(Line2D([], [], color=_style.INTERVAL, label="interval"))
        self.show_until(len(trace))

    def show_until(self, stop: int) -> None:
        trace, is_interval = self._trace, self._trace.is_interval
        is_open = np.isin(np.arange(len(trace)), trace._open_steps(stop))
        is_expanded = trace.is_expansion & (np.arange(len(trace)) < stop)
        cones = self._cones[is_expanded[is_interval]]
        # A cone holds much of its parent's. With earlier ones on top, each shows the ground it won.
        self._ground.set_verts(list(cones[::-1]))
        self._ground.set(facecolor=self._colours[is_expanded & is_interval][::-1])
        self._sides.set_segments(list(cones[:, [1, 0, 2]]))
        self._expanded.set_segments(list(cones[:, 1:]))
        self._open.set_segments(list(self._cones[is_open[is_interval], 1:]))
        dots = (is_open | is_expanded) & ~is_interval
        self._dots.set(offsets=trace.node[dots], facecolor=self._colours[dots])
