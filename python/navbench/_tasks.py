"""Searches that do not stall a frame, in a world that changes under them."""

import weakref
from dataclasses import dataclass
from typing import Any, Self, Unpack

from numpy.typing import ArrayLike

from navbench import _checks, _core
from navbench._base import World
from navbench._checks import Point
from navbench._result import Result
from navbench._rules import Rules, obstacle_rows, snapshot, watching
from navbench._world import wrap

# Waiting comes up for air this often, to hear Ctrl-C.
_WAIT_MS = 50.0
_MAX_PRIORITY = 2**31 - 1


@dataclass(frozen=True)
class TickReport:
    """The work that was done since the last tick, and the tasks that have not ended."""

    expanded: int
    ended: int
    pending: int
    search_ns: int
    update_ns: int
    smooth_ns: int = 0


class PathTask:
    """One search, from `PathTasks.submit`. Dropping it cancels the search.

    Attributes:
        latency_ns: From `submit` until the task ended. `None` until its result has been fetched.
        ticks: The same, in calls of `tick`.
    """

    def __init__(
        self,
        tasks: "PathTasks",
        task: _core.PathTask,
        ends: tuple[tuple[int, ...], ...],
        rules: Rules,
    ) -> None:
        self._tasks, self._task, self._ends, self._rules = tasks, task, ends, rules
        self._result: Result | None = None
        self.latency_ns: int | None = None
        self.ticks: int | None = None

    def poll(self) -> Result | None:
        """`None` until the task has ended. The result's `world` is the version that it searched."""
        return self._fetch(0)

    def wait(self) -> Result:
        """Blocks until the task has ended. The caps of a tick do not hold meanwhile."""
        while (result := self._fetch(_WAIT_MS)) is None:
            pass
        return result

    def cancel(self) -> None:
        """Ends the task as `cancelled`, unless it has ended."""
        self._task.cancel()

    @property
    def needs_replanning(self) -> bool:
        """Whether an edit that its search did not see touches its path, whole or partial."""
        return self._task.needs_replanning()

    def _fetch(self, milliseconds: float) -> Result | None:
        tasks, (start, goal) = self._tasks, self._ends
        if self._result is None and (answer := self._task.wait_for(milliseconds, len(start))):
            fields, cells, self.latency_ns, self.ticks = answer
            self._result = Result(tasks._wrap(cells), tasks.algo, start, goal, self._rules, *fields)
        if self._result is not None and self._result.status == "error" and tasks._raised:
            raise tasks._raised[0]
        return self._result


class PathTasks:
    """One algorithm, serving tasks in turn. Use it in a `with` block, or `close` it.

    Args:
        workers: Threads that search and update. With none, `tick` does that.
        max_open: The searches that may be under way at once. Each holds scratch memory.
        slice: The expansions that a task gets before the next has its turn.
        tasks_per_tick: The most tasks that one tick advances.
        expansions_per_tick: The most expansions in one tick.
        frame_ms: With no workers, `tick` begins no slice after this long.
        rules: See `Rules`. Here `timeout_ms` counts from `submit`.
    """

    def __init__(
        self,
        world: World,
        algo: str = "astar",
        *,
        workers: int = 0,
        max_open: int = 8,
        slice: int = 1024,
        tasks_per_tick: int | None = None,
        expansions_per_tick: int | None = None,
        frame_ms: float | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        def cap(name: str, value: int | None) -> int | None:
            return None if value is None else _checks.whole(name, value, 1)

        self.algo, self._first, self._rules = algo, world, snapshot(rules)
        watched, self._raised = watching(rules)
        self._queue = _core.Tasks(
            world._cells,
            world._rules(watched),
            algo,
            _checks.whole("workers", workers, 0, _checks.MAX_THREADS),
            _checks.whole("max_open", max_open, 1),
            _checks.whole("slice", slice, 1),
            cap("tasks_per_tick", tasks_per_tick),
            cap("expansions_per_tick", expansions_per_tick),
            None if frame_ms is None else _checks.amount("frame_ms", frame_ms),
        )
        # At exit too, while workers can still call a user's function.
        self._close = weakref.finalize(self, self._queue.close)

    @property
    def world(self) -> World:
        """The newest version."""
        return self._wrap(self._queue.world())

    def submit(
        self,
        start: Point,
        goal: Point,
        *,
        max_expanded: int | None = None,
        timeout_ms: float | None = None,
        avoid: ArrayLike | None = None,
        priority: int = 0,
    ) -> PathTask:
        """The budget is by default that of the rules.

        Args:
            avoid: Obstacles for this task alone, in place of those of the rules.
            priority: A higher one goes first. A lower one that is under way pauses. If `max_open`
                leaves no room for both, it later starts again.
        """
        rules = self._rules if avoid is None else self._rules | snapshot({"avoid": avoid})
        ends = self._point("start", start), self._point("goal", goal)
        limit = self._rules.get("max_expanded") if max_expanded is None else max_expanded
        timeout = self._rules.get("timeout_ms") if timeout_ms is None else timeout_ms
        task = self._queue.submit(
            _checks.triple(ends[0]),
            _checks.triple(ends[1]),
            None if limit is None else _checks.whole("max_expanded", limit),
            None if timeout is None else _checks.amount("timeout_ms", timeout),
            None if avoid is None else obstacle_rows(rules, self._first.dimensions),
            _checks.whole("priority", priority, -_MAX_PRIORITY, _MAX_PRIORITY),
        )
        return PathTask(self, task, ends, rules)

    def tick(self) -> TickReport:
        """Call it once a frame. It renews the caps, and with no workers it does the work."""
        return TickReport(*self._queue.tick())

    def block(self, low: Point, high: Point | None = None) -> None:
        """Blocks a cell, or the box between two corners, and flags the paths that it touches."""
        self._queue.edit(_checks.box(low, high, self._first.size), True)

    def clear(self, low: Point, high: Point | None = None) -> None:
        """Frees a cell or a box. See `block`."""
        self._queue.edit(_checks.box(low, high, self._first.size), False)

    def close(self) -> None:
        """Cancels the tasks that have not ended, and stops the workers."""
        self._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()

    def _point(self, name: str, point: Point) -> tuple[int, ...]:
        return _checks.point(name, point, self._first.dimensions)

    def _wrap(self, cells: _core.World) -> World:
        return wrap(_core.Map(cells), self._first.name, None, self._first._costs)
