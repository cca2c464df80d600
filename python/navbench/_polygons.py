"""Polygon meshes, whose endpoints are real numbers."""

from __future__ import annotations

import os
from collections.abc import Iterable
from itertools import pairwise
from numbers import Real
from pathlib import Path
from typing import Any, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _checks, _core
from navbench._base import World, listed_goals, without_cells
from navbench._errors import InputError
from navbench._progress import busy
from navbench._result import Result
from navbench._rules import Rules, snapshot


def _coordinates(name: str, array: NDArray[Any]) -> NDArray[np.float64]:
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} must hold numbers, not {array.dtype}")
    if not np.isfinite(array).all():
        raise InputError(f"{name} must hold finite numbers")
    return np.ascontiguousarray(array, np.float64)


def _vertex_array(vertices: ArrayLike) -> NDArray[np.float64]:
    try:
        array = np.asarray(vertices)
    except ValueError:
        raise InputError("the rows of vertices differ in length") from None
    if array.shape[1:] != (2,):
        raise InputError(f"vertices must have the shape (N, 2). This has {array.shape}")
    points = _coordinates("vertices", array)
    if len(far := np.argwhere(np.abs(points) > _core.max_coordinate)):
        raise InputError(f"vertex {far[0, 0]} has a coordinate beyond {_core.max_coordinate:g}")
    return points


def _face_rows(faces: Iterable[Iterable[int]], vertices: int) -> list[list[int]]:
    rows = []
    for number, face in enumerate(faces):
        if not isinstance(face, Iterable):
            raise TypeError(f"face {number} must list the numbers of its vertices, not {face!r}")
        name = f"a vertex of face {number}"
        rows.append([_checks.whole(name, vertex, 0, vertices - 1) for vertex in face])
        if len(rows[-1]) < 3:
            raise InputError(f"face {number} has {len(rows[-1])} vertices, and needs at least 3")
    if not rows:
        raise InputError("a polygon mesh needs at least one face")
    return rows


def _point(name: str, value: Any) -> tuple[float, ...]:
    parts = list(value) if isinstance(value, Iterable) else [None]
    if not all(isinstance(part, Real) and not isinstance(part, bool) for part in parts):
        raise TypeError(f"{name} must be (x, y) in numbers, not {value!r}")
    if len(parts) != 2:
        raise InputError(f"{name} must be (x, y) on this map, not {value!r}")
    return tuple(_coordinates(name, np.array(parts, np.float64)).tolist())


class PolygonMesh(World):
    """Free space in the plane, as convex polygons. A point is (x, y), in real numbers.

    `load` reads one from a `.mesh` file, and `Grid.polygon_mesh` makes one of a grid.

    Args:
        vertices: N x 2 coordinates.
        faces: For each, the numbers of its vertices, from 0, anticlockwise with x right and y up.
            Two faces are linked where both have an edge between the same two numbers. Every other
            edge is a wall.

    Attributes:
        size: (faces,).
    """

    _usual_algo = "polyanya"

    def __init__(
        self, vertices: ArrayLike, faces: Iterable[Iterable[int]], name: str = "mesh"
    ) -> None:
        points = _vertex_array(vertices)
        rows = _face_rows(faces, len(points))
        first_edges = np.cumsum([0, *map(len, rows)])
        held = _core.make_polygon_mesh(points, first_edges, np.concatenate(rows), None)
        super().__init__(held, name)

    @classmethod
    def _of_grid(cls, grid: World, rules: Rules) -> Self:
        mesh = object.__new__(cls)
        with busy("building the polygon mesh"):
            World.__init__(mesh, _core.mesh_of_grid(grid._cells, grid._rules(rules)), grid.name)
        return mesh

    @property
    def vertices(self) -> NDArray[np.float64]:
        """A read-only N x 2 array. Some may belong to no face."""
        points = _core.polygon_parts(self._map)[0]
        points.flags.writeable = False
        return points

    @property
    def faces(self) -> list[list[int]]:
        """For each face, its rows of `vertices`. Each use makes the lists anew."""
        return self._by_face(_core.polygon_parts(self._map)[2])

    @property
    def neighbours(self) -> list[list[int]]:
        """Shaped like `faces`: the face across the edge from each vertex to the next, or -1."""
        return self._by_face(_core.polygon_parts(self._map)[3])

    @property
    def level(self) -> None:
        return None

    def search(
        self,
        start: Any,
        goal: Any = None,
        algo: str = _usual_algo,
        *,
        goals: Iterable[Any] | None = None,
        **rules: Unpack[Rules],
    ) -> Result:
        """Finds one path between two points. Of the rules, a mesh takes only the budgets."""
        first = _point("start", start)
        typed = [goal] if goal is not None and goals is None else listed_goals(goal, goals)
        points = [_point("goal", each) for each in typed]
        answer, reached = self._search_nearest(first, points, algo, rules)
        result = Result(self, algo, first, points[reached], snapshot(rules), *answer)
        result.goals = None if goals is None else tuple(points)
        return result

    def islands(self, **rules: Unpack[Rules]) -> NDArray[np.int32]:
        """For each face, the ID of its island, from 0 for that of the largest area."""
        self._rules(rules)
        ids, areas = _core.polygon_islands(self._map)
        return np.argsort(np.argsort(-areas, kind="stable")).astype(np.int32)[ids]

    def _by_face(self, of_edges: NDArray[np.int64]) -> list[list[int]]:
        first_edges, values = _core.polygon_parts(self._map)[1].tolist(), of_edges.tolist()
        return [values[first:end] for first, end in pairwise(first_edges)]

    def _size_and_version(self) -> tuple[tuple[int, ...], int]:
        return (_core.polygon_count(self._map) or 0,), 0

    def _endpoint(self, name: str, point: Any) -> tuple[float, ...]:
        return *_point(name, point), 0

    def _query_array(self, queries: Any) -> NDArray[np.float64]:
        return _coordinates("queries", _checks.paired_points(queries, 2))

    def _rules(self, rules: Rules) -> _core.Rules:
        return super()._rules(without_cells(rules, "a polygon mesh"))

    def _engines(self, algo: str, rules: Rules) -> _core.Engines:
        return super()._engines(algo, without_cells(rules, "a polygon mesh"))

    def __repr__(self) -> str:
        (faces,) = self.size
        return f"<PolygonMesh {self.name!r}, {faces:,} face{'' if faces == 1 else 's'}>"

    def __getstate__(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "parts": _core.polygon_parts(self._map),
            "file": self._file and os.fspath(self._file),
            "limits": self._limits,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        file = state["file"] and Path(state["file"])
        World.__init__(self, _core.make_polygon_mesh(*state["parts"]), state["name"], file)
        self._limits = state["limits"]
