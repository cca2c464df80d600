"""The part of a map that a picture of some paths shows."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navbench import _core
from navbench._result import Result

Focus = Sequence[Result]
"""The results that a picture is cropped to. With none, it shows the whole map."""

Part = NDArray[np.float64]
"""The low corner and the high one. Among cells, they are those of the outermost cells' edges."""


def focus_on(results: Sequence[Result], whole_map: bool) -> Focus:
    """Where a search has no path, all that it tried matters, and so the whole map is shown."""
    return [] if whole_map or any(len(result.path) == 0 for result in results) else results


def places_of(result: Result) -> list[Any]:
    """The points of its path, and its endpoints."""
    ends = (result.start, result.goal) if result.snapped is None else result.snapped
    return [*result.path, *ends, *(result.goals or ())]


def among_cells(focus: Focus, size: Sequence[int], axes: Sequence[int]) -> Part | None:
    """Along those axes of a map of that size."""
    if not focus:
        return None
    points = np.array([place for result in focus for place in places_of(result)], float)
    cells = _core.cells_around(points[:, axes], [*(size[axis] for axis in axes), 1][:3])
    return None if cells is None else cells[:, : len(axes)] + [[-0.5], [0.5]]


def among_places(points: NDArray[Any], bounds: NDArray[Any], places: int) -> Part | None:
    """On a graph or a mesh with so many vertices or faces."""
    return _core.window_among(points.reshape(-1, 2), bounds, places)


def holds(part: Part | None, points: NDArray[Any]) -> NDArray[np.bool_]:
    if part is None:
        return np.ones(points.shape[:-1], bool)
    return np.asarray(((points >= part[0]) & (points < part[1])).all(axis=-1))


def slices_of(part: Part) -> tuple[slice, ...]:
    """Its cells in an array whose last axis is x."""
    return tuple(slice(low, high) for low, high in np.ceil(part).astype(int).T[::-1])


def aspect_of(part: Part) -> float:
    """Its height over its width."""
    width, height = part[1] - part[0]
    return float(height / width)
