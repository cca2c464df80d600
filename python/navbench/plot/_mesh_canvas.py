"""An Axes with a polygon mesh on it, on which searches are then drawn."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D
from numpy.typing import NDArray

from navbench import _core
from navbench._errors import InputError
from navbench._polygons import PolygonMesh
from navbench._result import Result
from navbench._rules import Rules
from navbench.plot import _intervals, _plane, _style
from navbench.plot._canvas import Canvas, figure_size


def _bounds(mesh: PolygonMesh) -> NDArray[np.float64]:
    """The low corner and the high one, with a margin."""
    vertices, _, corners, _ = _core.polygon_parts(mesh._map)
    low, high = vertices[corners].min(axis=0), vertices[corners].max(axis=0)
    margin = 0.02 * (high - low).max()
    return np.array([low - margin, high + margin])


def mesh_aspect(mesh: PolygonMesh) -> float:
    width, height = np.ptp(_bounds(mesh), axis=0)
    return float(height / width)


class MeshCanvas(Canvas):
    def __init__(self, mesh: PolygonMesh, ax: Axes | None, rules: Rules) -> None:
        mesh._rules(rules)
        self.world = mesh
        self.caption = ""
        self.ax = _style.axes(ax, figure_size(mesh_aspect(mesh), in_3d=False))
        if self.ax.name == "3d":
            raise InputError("a polygon mesh needs a 2D Axes")
        vertices = mesh.vertices
        # Smoothed edges would let the dark ground show between faces.
        self.faces = PolyCollection(
            [vertices[face] for face in mesh.faces],
            facecolors="white",
            linewidths=0,
            antialiased=False,
            zorder=0.8,
        )
        self.ax.add_collection(self.faces, False)
        self.handles = [_intervals.draw_edges(self.ax, mesh, walls) for walls in (False, True)]
        (left, top), (right, bottom) = _bounds(mesh)
        # y runs down, so that a grid and its mesh look alike.
        self.ax.set(xlim=(left, right), ylim=(bottom, top), xlabel="x", ylabel="y")
        self.ax.set(aspect="equal", facecolor=_style.WALL)

    def mesh(self, rules: Rules) -> int:
        return self.world.size[0]

    def islands(self) -> int:
        """Colours the islands in order of area, and returns how many there are."""
        ranks = self.world.islands()
        self.faces.set(facecolor=_style.island_colours(ranks) / 255)
        return int(ranks.max()) + 1

    def path(self, result: Result, label: str = "path", series: int = 0) -> Line2D:
        line = _plane.draw_line(self.ax, result.path, series)
        line.set_label(_style.literal(label))
        self.handles.append(line)
        return line

    def _ends(self, results: list[Result]) -> NDArray[np.float64]:
        return np.array([(result.start, result.goal) for result in results])
