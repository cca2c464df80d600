"""Checks on arguments, with messages that say what was wanted."""

import math
import numbers
import operator
from collections.abc import Iterable, Mapping
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench._errors import InputError

Point = Iterable[SupportsIndex]
"""(x, y) or (x, y, z), in whole numbers."""

Limits = str | Mapping[str, int | float | str]
"""As `--limits` takes them, such as "file=4G,cells=1G", or the same as a mapping."""

MAX_INT = 2**31 - 1
MAX_COUNT = 2**64 - 1
MAX_THREADS = 1024


def whole(name: str, value: Any, least: int = 0, most: int = MAX_COUNT) -> int:
    if isinstance(value, bool) or not isinstance(value, numbers.Integral):
        raise TypeError(f"{name} takes a whole number, not {value!r}")
    if not least <= int(value) <= most:
        span = "up" if int(value) < least and most >= MAX_INT else f"to {most}"
        raise InputError(f"{name} takes a whole number from {least} {span}, not {value}")
    return int(value)


def amount(name: str, value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} takes a number, not {value!r}")
    if not 0 <= float(value) < math.inf:
        raise InputError(f"{name} takes a number from 0 up, not {value}")
    return float(value)


def switch(name: str, value: Any) -> bool:
    # Any word would count as true, "off" too.
    if isinstance(value, str):
        raise TypeError(f"{name} takes True or False, not {value!r}")
    return bool(value)


def limits_text(limits: Limits | None) -> str:
    if isinstance(limits, Mapping):
        return ",".join(f"{name}={amount}" for name, amount in limits.items())
    if limits is not None and not isinstance(limits, str):
        raise TypeError(f"limits takes text such as 'file=4G', or a mapping, not {limits!r}")
    return limits or ""


def point_form(dimensions: int) -> str:
    return "(x, y)" if dimensions == 2 else "(x, y, z)"


def point(name: str, value: Point, dimensions: int) -> tuple[int, ...]:
    try:
        cell = tuple(map(operator.index, value))
    except TypeError:
        raise TypeError(
            f"{name} must be {point_form(dimensions)} in whole numbers, not {value!r}"
        ) from None
    if len(cell) != dimensions:
        raise InputError(f"{name} must be {point_form(dimensions)} on this map, not {value!r}")
    for coordinate in cell:
        if not -MAX_INT <= coordinate <= MAX_INT:
            raise InputError(f"{name} has a coordinate beyond 32 bits: {value!r}")
    return cell


def triple(cell: tuple[int, ...]) -> tuple[int, ...]:
    """On a grid, z is 0."""
    return (*cell, 0)[:3]


def box(low: Point, high: Point | None, size: tuple[int, ...]) -> tuple[int, ...]:
    """The six coordinates of a cell, or of the box between two corners. Some is on the map."""
    one = point("low", low, len(size))
    other = one if high is None else point("high", high, len(size))
    first, last = tuple(map(min, one, other)), tuple(map(max, one, other))
    if min(last) < 0 or any(at >= side for at, side in zip(first, size, strict=True)):
        raise InputError(f"the edit at {one} is outside the map, whose size is {size}")
    return (*triple(first), *triple(last))


def paired_points(queries: ArrayLike, dimensions: int) -> NDArray[Any]:
    """N x 2 x dimensions, from that shape or from rows of start and goal side by side."""
    array = np.asarray(queries)
    if array.shape == (0,):
        return np.empty((0, 2, dimensions), np.int32)
    if array.shape[1:] not in [(2, dimensions), (2 * dimensions,)]:
        raise InputError(
            f"queries must have the shape (N, 2, {dimensions}) or (N, {2 * dimensions}): "
            f"a start and a goal, each {point_form(dimensions)}. This has {array.shape}"
        )
    return array.reshape(-1, 2, dimensions)


def query_array(queries: ArrayLike, dimensions: int) -> NDArray[np.int32]:
    array = paired_points(queries, dimensions)
    if array.dtype.kind not in "iu":
        raise TypeError(f"queries must hold whole numbers, not {array.dtype}")
    if array.size and (int(array.min()) < -MAX_INT or int(array.max()) > MAX_INT):
        raise InputError("a query has a coordinate beyond 32 bits")
    return np.ascontiguousarray(array, np.int32)


def cell_array(free: ArrayLike, dimensions: int) -> NDArray[np.bool_]:
    array = np.asarray(free)
    if array.ndim != dimensions or array.size == 0:
        form = "2D array, free[y, x]," if dimensions == 2 else "3D array, free[z, y, x],"
        raise InputError(f"free must be a {form} with at least one cell. This has {array.shape}")
    if array.dtype != bool:
        # Libraries disagree on whether 1 is a wall, so a guess would often invert the map.
        raise TypeError(
            f"free must hold bools, not {array.dtype}: say which cells are free, as in `array == 0`"
        )
    return array
