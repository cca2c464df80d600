"""The canvas that suits each kind of world."""

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from navbench._base import World
from navbench._errors import InputError
from navbench._floors import Floors
from navbench._graph import Graph
from navbench._polygons import PolygonMesh
from navbench._rules import Rules
from navbench.plot import _part, _style
from navbench.plot._canvas import Canvas, wants_3d
from navbench.plot._floors_canvas import FloorsCanvas, Sheet
from navbench.plot._graph_canvas import GraphCanvas
from navbench.plot._mesh_canvas import MeshCanvas, mesh_aspect
from navbench.plot._part import Focus
from navbench.plot._plane import Plane, kind_of


def canvas_of(
    world: World,
    ax: Axes | None,
    slice: str | int | None,
    project: str | None,
    rules: Rules,
    see_through: bool = True,
    focus: Focus = (),
) -> Canvas:
    if not isinstance(world, Graph | PolygonMesh | Floors):
        return Canvas(world, ax, slice, project, rules, see_through, focus)
    if slice is not None or project is not None:
        raise InputError(f"slice and project are for voxels, and this map is {kind_of(world)}")
    if isinstance(world, Graph):
        return GraphCanvas(world, ax, rules, focus)
    if isinstance(world, Floors):
        return FloorsCanvas(world, ax, rules, focus)
    return MeshCanvas(world, ax, rules, focus)


def panels_for(
    world: World,
    ax: _style.Panels | None,
    count: int,
    slice: str | int | None,
    project: str | None,
    focus: Focus = (),
) -> NDArray[np.object_]:
    """Axes for several pictures of a world."""
    if isinstance(world, Floors):
        return _style.panels(ax, count, 1, row_inches=Sheet(world, focus).inches)
    aspect = aspect_of(world, slice, project, focus)
    return _style.panels(ax, count, aspect, in_3d=wants_3d(world, slice, project))


def aspect_of(world: World, slice: str | int | None, project: str | None, focus: Focus) -> float:
    """The height of its picture over the width."""
    if isinstance(world, PolygonMesh):
        return mesh_aspect(world, focus)
    if isinstance(world, Graph):
        return 1
    plane = Plane.of(world, slice, project)
    part = _part.among_cells(focus, world.size, plane.shown)
    return plane.aspect if part is None else _part.aspect_of(part)
