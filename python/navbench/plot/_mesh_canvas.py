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
from navbench.plot import _intervals, _part, _plane, _style
from navbench.plot._canvas import Canvas, figure_size
from navbench.plot._part import Focus, Part
from navbench.plot._plane import Points, Veil


def _bounds(mesh: PolygonMesh, focus: Focus) -> tuple[Part, bool]:
    """What is shown, and whether that is only a part. The whole has a margin."""
    vertices, _, corners, _ = _core.polygon_parts(mesh._map)
    whole = np.array([vertices[corners].min(axis=0), vertices[corners].max(axis=0)])
    points = np.array([place for result in focus for place in _part.places_of(result)], float)
    if (part := _part.among_places(points, whole, mesh.size[0])) is not None:
        return part, True
    return whole + 0.02 * np.ptp(whole, axis=0).max() * np.array([[-1], [1]]), False


def mesh_aspect(mesh: PolygonMesh, focus: Focus) -> float:
    return _part.aspect_of(_bounds(mesh, focus)[0])


class MeshCanvas(Canvas):
    def __init__(self, mesh: PolygonMesh, ax: Axes | None, rules: Rules, focus: Focus) -> None:
        mesh._rules(rules)
        self.world = mesh
        self.caption = ""
        bounds, is_cropped = _bounds(mesh, focus)
        self.part = bounds if is_cropped else None
        self.ax = _style.axes(ax, figure_size(_part.aspect_of(bounds), in_3d=False))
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
        self.handles = [
            _intervals.draw_edges(self.ax, mesh, walls, self.part) for walls in (False, True)
        ]
        (left, top), (right, bottom) = bounds
        # y runs down, so that a grid and its mesh look alike.
        self.ax.set(xlim=(left, right), ylim=(bottom, top), xlabel="x", ylabel="y")
        self.ax.set(aspect="equal", facecolor=_style.WALL)

    def _whole(self) -> str:
        return "the mesh"

    def _is_shown(self, nodes: Points) -> NDArray[np.bool_]:
        return _part.holds(self.part, nodes)

    def _veil(self) -> Veil:
        return lambda image: image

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
