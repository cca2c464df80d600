"""What one search answers, and the steps that it took."""

from __future__ import annotations

import warnings
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navbench import _display
from navbench._progress import busy
from navbench._rules import Rules


@dataclass(frozen=True, eq=False, repr=False)
class Trace:
    """The steps of a search, in order: one for each node generated and each expanded.

    Attributes:
        is_expansion: Whether the step expands its node, or generates it.
        node: N x 2 or N x 3 positions. On a graph, N x 1 numbers of vertices.
        parent: The node being expanded when this one was generated. Otherwise the node itself.
        g: The cost from the start.
        f: The key that orders the open list.
        half_span: `None` unless the search has intervals, as `polyanya` does. A step whose row is
            not zero is an interval, which reaches that far to each side of `node`. Its `parent` is
            its root, the point that sees all of it, and `g` is the cost to there.
    """

    is_expansion: NDArray[np.bool_]
    node: NDArray[np.float64]
    parent: NDArray[np.float64]
    g: NDArray[np.float64]
    f: NDArray[np.float64]
    half_span: NDArray[np.float64] | None = None

    def __len__(self) -> int:
        return len(self.g)

    def __repr__(self) -> str:
        expanded = int(self.is_expansion.sum())
        return f"<Trace: {expanded:,} expanded, {len(self) - expanded:,} generated>"

    @property
    def expanded(self) -> NDArray[np.float64]:
        """The nodes that were expanded, in order."""
        return self.node[self.is_expansion]

    @property
    def frontier(self) -> NDArray[np.float64]:
        """The nodes that were generated, and not expanded since."""
        return self.node[self._open_steps(len(self))]

    @property
    def is_interval(self) -> NDArray[np.bool_]:
        """Whether each step's node is an interval, and not a point."""
        if self.half_span is None:
            return np.zeros(len(self), bool)
        return np.asarray(self.half_span.any(axis=1))

    @property
    def intervals(self) -> NDArray[np.float64]:
        """N x 3 x 2: the root and the two ends, for each step that `is_interval`."""
        steps = self.is_interval
        middle = self.node[steps]
        reach = 0 if self.half_span is None else self.half_span[steps]
        return np.stack([self.parent[steps], middle - reach, middle + reach], axis=1)

    def _open_steps(self, stop: int) -> NDArray[np.intp]:
        """Those before `stop` that generate a node which is not expanded by then."""
        keys = self.node[:stop]
        if self.half_span is not None:
            roots = self.parent[:stop] * self.is_interval[:stop, None]
            keys = np.hstack([keys, self.half_span[:stop], roots])
        last = last_rows(keys)
        return last[~self.is_expansion[last]]

    @property
    def links(self) -> NDArray[np.float64]:
        """N x 2 x dimensions: each node's last parent, and then the node. Not for intervals."""
        steps = np.flatnonzero((self.node != self.parent).any(axis=1) & ~self.is_interval)
        steps = steps[last_rows(self.node[steps])]
        return np.stack([self.parent[steps], self.node[steps]], axis=1)


def last_rows(points: NDArray[np.float64]) -> NDArray[np.intp]:
    """The last row at which each distinct point stands, in order."""
    order = np.lexsort(points.T)
    is_last = np.ones(len(order), bool)
    is_last[:-1] = (points[order[1:]] != points[order[:-1]]).any(axis=1)
    return np.sort(order[is_last])


@dataclass(eq=False, repr=False)
class Result:
    """The answer of `World.search`.

    Attributes:
        world: The `World` that was searched.
        status: `found`, `no_path`, `start_blocked`, `goal_blocked`, `out_of_bounds`, `limit`,
            `timeout` or `error`.
        cost: `None` unless found.
        expanded: The times that a node's successors were generated. The goal is not counted.
        generated: The times that a node entered the open list, or its cost there improved.
        path: N x 2 or N x 3, from start to goal, and empty unless found or `partial`. Grid moves
            are integers, and leave out the cells inside a straight stretch. Free segments are
            floats.
        snapped: The start and goal that were searched, if `snap` moved either.
        message: The cause, when the status is `error`, or advice, when it is `limit` for lack
            of memory.
        through_obstacle: Whether the search's path comes within an obstacle's reach. `None`
            without obstacles or a path.
        partial: The goal was not reached, and `path` leads to the reached cell nearest to it.
        goals: All the goals, if the search was given `goals`. `goal` is then the one that was
            found, or else the first.
    """

    world: Any
    algo: str
    start: tuple[Any, ...]
    goal: tuple[Any, ...]
    rules: Rules
    status: str
    cost: float | None
    expanded: int | None
    generated: int | None
    path: NDArray[Any]
    snapped: NDArray[np.int64] | None
    message: str | None
    through_obstacle: bool | None = None
    partial: bool = False
    goals: tuple[Any, ...] | None = None

    @property
    def length(self) -> float | None:
        """The length of `path`, after any smoothing. `None` unless found or `partial`."""
        if self.cost is None and not self.partial:
            return None
        points = self.path[:, :2] if self.world._is_measured_from_above else self.path
        return float(np.linalg.norm(np.diff(points, axis=0), axis=1).sum())

    @property
    def cells(self) -> NDArray[np.int64]:
        """Every cell of a path of grid moves, one move apart."""
        if self.path.dtype.kind != "i":
            raise ValueError(f"{self.algo} gives free segments, not grid moves: use `path`")
        stretches = np.diff(self.path, axis=0)
        counted = stretches[:, :2] if self.world._is_measured_from_above else stretches
        counts = np.abs(counted).max(axis=1)
        moves = np.repeat(np.sign(stretches), counts, axis=0)
        if self.world._is_measured_from_above:
            # A path lists each cell at which its height changes, by however much.
            moves[:, 2] = 0
            moves[counts.cumsum() - 1, 2] = stretches[:, 2]
        return np.concatenate([self.path[:1], moves]).cumsum(axis=0)

    @property
    def trace(self) -> Trace:
        """The search's steps. A whole search of a user's has none, which gives a warning."""
        if len(self._steps) == 0 and self.expanded != 0:
            warnings.warn(f"{self.algo} does not record its steps", stacklevel=2)
        return self._steps

    @cached_property
    def _steps(self) -> Trace:
        """The search's steps. They are recorded on first use, by searching again."""
        return Trace(*self.world._trace(self))

    def _for_each_batch(self, take: Callable[[Trace, bool], None]) -> None:
        """Gives the steps without ever holding all. With `True`, the batches so far are void."""
        has_steps = False

        def pass_on(columns: tuple[Any, ...], begins: bool) -> None:
            nonlocal has_steps
            has_steps = True
            take(Trace(*columns), begins)

        with busy(f"drawing the steps of {self.algo}"):
            self.world._trace(self, pass_on)
        if not has_steps:
            warnings.warn(f"{self.algo} does not record its steps", stacklevel=2)

    def _outcome(self) -> str:
        digits = 11 if self.through_obstacle or self.world.dimensions == 1 else 6
        parts = [self.status if self.cost is None else f"cost {self.cost:.{digits}g}"]
        if self.partial:
            parts.append("partial path")
        if self.through_obstacle:
            parts.append("through an obstacle")
        if self.message:
            parts.append(self.message)
        if self.expanded is not None:
            parts.append(f"{self.expanded:,} expanded")
        return ", ".join(parts)

    def __repr__(self) -> str:
        found = "" if self.cost is None else "found, "
        ends = f"{self.start!r} to {self.goal!r}"
        return f"<Result of {self.algo} from {ends}: {found}{self._outcome()}>"

    def _repr_png_(self) -> bytes:
        with warnings.catch_warnings():
            # Showing a result is not asking for its steps.
            warnings.filterwarnings("ignore", ".* does not record its steps")
            return _display.preview(self.world, self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_steps"}
