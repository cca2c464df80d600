"""Searches with too many steps to hold. They are recorded in batches, and drawn as those come."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

from navbench._result import Result, Trace
from navbench.plot import _plane, _style
from navbench.plot._plane import Plane

MOST_HELD_STEPS = 200_000
NEVER = np.iinfo(np.uint32).max

Points = NDArray[Any]


def is_long(result: Result) -> bool:
    return (result.expanded or 0) + (result.generated or 0) > MOST_HELD_STEPS


class Cells:
    """For each cell of a plane: when it was first reached and expanded, and its colour."""

    def __init__(
        self,
        ax: Axes,
        plane: Plane,
        result: Result,
        veil: _plane.Veil,
        placed: Callable[[Points], Points],
        is_shown: Callable[[Points], NDArray[np.bool_]],
    ) -> None:
        self._plane, self._veil, self._placed, self._is_shown = plane, veil, placed, is_shown
        self._total = result.expanded or 0
        self._restart()
        result._for_each_batch(self._take)
        self.has_steps = self._count > 0
        self._image = _plane.show(ax, plane, self._pixels(self._count))

    def _restart(self) -> None:
        shape = self._plane.size[::-1]
        self._reached, self._expanded = (np.full(shape, NEVER, np.uint32) for _ in range(2))
        self._shades = np.zeros(shape, np.uint8)
        self._count = self.outside = 0

    def _take(self, batch: Trace, begins: bool) -> None:
        if begins and self._count:
            self._restart()
        counts = (self._count + np.cumsum(batch.is_expansion)).astype(np.uint32)
        self._count = int(counts[-1])
        self.outside += int((~self._is_shown(batch.expanded)).sum())
        nodes = self._placed(batch.node)
        held = self._plane.holds(nodes)
        np.minimum.at(self._reached, self._plane.pixels(nodes[held]), counts[held])
        held &= batch.is_expansion
        pixels = self._plane.pixels(nodes[held])
        np.minimum.at(self._expanded, pixels, counts[held])
        self._shades[pixels] = np.minimum((counts[held] - 1) / max(self._total - 1, 1), 1) * 255

    def _pixels(self, expanded: int) -> NDArray[np.uint8]:
        image: NDArray[np.uint8] = _style.ORDER(np.linspace(0, 1, 256), bytes=True)[self._shades]
        image[self._expanded > expanded] = _style.rgba_bytes(_style.FRONTIER)
        image[self._reached > expanded] = 0
        return self._veil(image)

    def show_after(self, expanded: int) -> None:
        self._image.set_data(self._pixels(expanded))


def sample(
    result: Result, most: int, is_shown: Callable[[Points], NDArray[np.bool_]]
) -> tuple[Trace, int, int]:
    """Evenly spaced expansions, how many each stands for, and how many of all are not shown."""
    stride = math.ceil((result.expanded or 1) / most)
    parts: list[list[Any]] = []
    count = outside = 0

    def take(batch: Trace, begins: bool) -> None:
        nonlocal count, outside
        if begins:
            parts.clear()
            count = outside = 0
        steps = np.flatnonzero(batch.is_expansion)
        kept = steps[-count % stride :: stride]
        count += len(steps)
        outside += int((~is_shown(batch.node[steps])).sum())
        *columns, half_span = vars(batch).values()
        columns.append(np.zeros_like(batch.node) if half_span is None else half_span)
        parts.append([column[kept] for column in columns])

    result._for_each_batch(take)
    if not parts:
        return result._steps, 1, 0
    return Trace(*(np.concatenate(each) for each in zip(*parts, strict=True))), stride, outside
