"""An Axes with a graph on it, on which searches are then drawn."""

from collections.abc import Iterable

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from navbench import _core
from navbench._errors import InputError
from navbench._graph import Graph
from navbench._result import Result, Trace
from navbench._rules import Rules
from navbench.plot import _part, _plane, _style
from navbench.plot._canvas import Canvas, ShowAfter, by_expansions
from navbench.plot._part import Focus
from navbench.plot._plane import Points

# A graph with more vertices than these gets no labels, or no arrowheads, which would hide it.
MOST_LABELS = 40
MOST_WITH_ARROWS = 3000


class GraphSteps:
    """The vertices that a search has reached, each with the arc from its parent."""

    def __init__(self, canvas: "GraphCanvas", trace: Trace, links: bool) -> None:
        self.places, self.trace = canvas.places, trace
        self.links = canvas.lines(np.empty((0, 2), int), width=canvas.dot / 1.7, zorder=1.4)
        self.links.set_visible(links)
        self.dots = canvas.ax.scatter([], [], s=canvas.dot**2, linewidths=0, zorder=1.5)
        self.dots.set_rasterized(canvas.is_large)
        self.show_until(len(trace))

    def show_until(self, stop: int) -> None:
        nodes, parents = (
            part[:stop, 0].astype(int) for part in (self.trace.node, self.trace.parent)
        )
        is_expansion = self.trace.is_expansion[:stop]
        parent_of = np.zeros(len(self.places), int)
        parent_of[nodes[~is_expansion]] = parents[~is_expansion]
        colours = np.tile(to_rgba(_style.FRONTIER), (len(self.places), 1))
        order = np.arange(is_expansion.sum()) / max(self.trace.is_expansion.sum() - 1, 1)
        colours[nodes[is_expansion]] = _style.ORDER(order)
        reached = np.flatnonzero(parent_of)
        self.links.set_segments(list(self.places[np.stack([parent_of[reached], reached], axis=1)]))
        self.links.set(color=colours[reached])
        self.dots.set(offsets=self.places[reached], facecolor=colours[reached])


class GraphCanvas(Canvas):
    def __init__(self, graph: Graph, ax: Axes | None, rules: Rules, focus: Focus) -> None:
        graph._rules(rules)
        self.graph = graph
        self.places = _core.graph_layout(graph._map)
        vertices, tails, heads, _, positions = _core.graph_parts(graph._map)
        self.arcs = np.stack([tails, heads], axis=1)
        self.caption = "laid out without coordinates" if positions is None else ""
        on_paths = [n for result in focus for n in self._numbers(result, _part.places_of(result))]
        whole = np.array([self.places[1:].min(axis=0), self.places[1:].max(axis=0)])
        self.part = _part.among_places(self.places[on_paths], whole, vertices)
        in_view = max(int(_part.holds(self.part, self.places[1:]).sum()), 1)
        self.is_large = vertices > MOST_WITH_ARROWS
        self.ax = _style.axes(ax, (6.8, 6.2))
        if self.ax.name == "3d":
            raise InputError("a graph needs a 2D Axes")
        self.handles = []
        points = self.ax.get_window_extent().width * 72 / self.ax.figure.dpi
        self.dot = float(np.clip(0.25 * points / np.sqrt(in_view), 0.8, 8))

        self.lines(self.arcs, width=min(0.8, self.dot / 3), zorder=1).set_color(_style.ARC)
        self._dots(_style.ARC, 0.6 * self.dot)
        if not self.is_large:
            self._arrowheads()
        if vertices <= MOST_LABELS:
            for label, place in zip(graph.labels, self.places[1:], strict=True):
                text = _style.literal(label)
                self.ax.annotate(text, place, (6, 6), textcoords="offset points", fontsize="small")
        self.ax.set_aspect("equal", adjustable="datalim" if self.part is None else "box")
        self.ax.margins(0.1 if vertices <= MOST_LABELS else 0.03)
        self._crop(self.part)
        if positions is None:
            self.ax.set(xticks=[], yticks=[])

    def _whole(self) -> str:
        return "the graph"

    def _is_shown(self, nodes: Points) -> NDArray[np.bool_]:
        return _part.holds(self.part, self.places[nodes[:, 0].astype(int)])

    def lines(self, ends: NDArray[np.int64], width: float, zorder: float) -> LineCollection:
        lines = LineCollection(list(self.places[ends]), linewidths=width, zorder=zorder)
        lines.set_rasterized(self.is_large)
        self.ax.add_collection(lines, False)
        return lines

    def _dots(self, colour: object, size: float) -> None:
        dots = self.ax.scatter(
            self.places[1:, 0], self.places[1:, 1], size**2, linewidths=0, zorder=1.3
        )
        dots.set(facecolor=colour, rasterized=self.is_large)

    def _arrowheads(self) -> None:
        """On the arcs that have none back."""
        codes = self.arcs @ [len(self.places), 1]
        one_way = self.arcs[~np.isin(self.arcs @ [1, len(self.places)], codes)]
        tails, heads = self.places[one_way].transpose(1, 0, 2)
        lengths = np.linalg.norm(heads - tails, axis=1, keepdims=True)
        if (shown := lengths[:, 0] > 0).any():
            at, along = (0.4 * tails + 0.6 * heads)[shown], (heads - tails)[shown] / lengths[shown]
            self.ax.quiver(
                *at.T,
                *along.T,
                color=_style.LINK,
                pivot="middle",
                units="inches",
                width=self.dot / 330,
                scale=66 / self.dot,
                headwidth=4,
                zorder=1.6,
            )

    def islands(self) -> int:
        """Colours the weak components in order of size, and returns how many there are."""
        ranks = self.graph.islands()
        colours = _style.island_colours(ranks) / 255
        lines = self.lines(self.arcs, width=self.dot / 3, zorder=1.2)
        lines.set(color=colours[self.arcs[:, 0] - 1])
        self._dots(colours, self.dot)
        return int(ranks.max()) + 1

    def steps(self, result: Result, links: bool | None = None) -> ShowAfter:
        self._explain_steps()
        trace = self._trace_of(result)
        return by_expansions(GraphSteps(self, trace, links is not False), trace)

    def _numbers(self, result: Result, labels: Iterable[object]) -> list[int]:
        return [result.world._number("vertex", label) for label in labels]

    def path(self, result: Result, label: str = "path", series: int = 0) -> Line2D:
        line = _plane.draw_line(self.ax, self.places[self._numbers(result, result.path)], series)
        line.set_label(_style.literal(label))
        self.handles.append(line)
        return line

    def _ends(self, results: list[Result]) -> NDArray[np.float64]:
        return self.places[[self._numbers(each, (each.start, each.goal)) for each in results]]
