"""Where towers can be built without blocking the path."""

import threading
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from navbench import _checks, _core
from navbench._base import World
from navbench._checks import Point
from navbench._options import Costs
from navbench._progress import busy, progress_bar
from navbench._rules import Rules
from navbench._world import wrap

Size = SupportsIndex | Point


def _size(size: Size) -> tuple[int, ...]:
    return _checks.point("size", size if isinstance(size, Iterable) else (size, size), 2)


class Towers:
    """Towers on a grid, which must leave a path from each waypoint to the next.

    A tower is given by its top left cell and its size: one number, or (width, height).

    Args:
        method: `"incremental"`, `"astar"`, `"flood"` or `"boost"`. All give the same answers.
        radius: The creeps keep this far from walls, towers and the map's edge.
        footprint: Each creep is a box of this many cells, as `"2x3"` or `(2, 3)`.

    Attributes:
        ground: The map without the towers.
    """

    def __init__(
        self,
        world: World,
        waypoints: Iterable[Point],
        *,
        method: str = "incremental",
        moves: int | None = None,
        cut_corners: bool = False,
        costs: Costs | None = None,
        radius: float | None = None,
        footprint: str | Sequence[int] | None = None,
    ) -> None:
        self.ground = world
        self.waypoints = [_checks.point("a waypoint", point, 2) for point in waypoints]
        self._rules: Rules = {
            "moves": moves,
            "cut_corners": cut_corners,
            "costs": costs,
            "radius": radius,
            "footprint": footprint,
        }
        # A progress bar lets other threads run, and none may build until the list is complete.
        self._building = threading.Lock()
        with busy("preparing the check for towers"):
            self._towers = _core.Towers(
                world._cells, self.waypoints, world._rules(self._rules), method
            )

    @property
    def world(self) -> World:
        """The map with the towers so far as blocked cells."""
        return wrap(_core.Map(self._towers.world()), self.ground.name, None, self.ground._costs)

    def refusal(self, at: Point, size: Size = 1) -> str | None:
        """Why `place` would refuse: `outside`, `blocked`, `covers_waypoint` or `parts_route`."""
        answer = self._towers.check(_checks.point("at", at, 2), _size(size))
        return None if answer == "accepted" else answer

    def place(self, at: Point, size: Size = 1) -> bool:
        """Builds the tower if it may stand there. A refusal changes nothing."""
        with self._building:
            return self._towers.place(_checks.point("at", at, 2), _size(size)) == "accepted"

    def remove(self, at: Point) -> tuple[tuple[int, int], tuple[int, int]]:
        """Takes away the tower that covers a cell, as when it is sold, and restores the terrain.

        Returns:
            The position and the size with which it was placed.

        Raises:
            InputError: No tower stands there.
        """
        with self._building:
            return self._towers.remove(_checks.point("at", at, 2))

    def forbidden(self, size: Size = 1, *, progress: bool | None = None) -> NDArray[np.int64]:
        """N x 2: each free position where one tower would cover a waypoint or part the route.

        Args:
            progress: Whether to show a bar. By default, in terminals and notebooks.
        """
        with self._building, progress_bar(progress, "%") as report:
            return self._towers.forbidden(_size(size), report)

    def __repr__(self) -> str:
        return f"<Towers on {self.ground.name!r}, with {len(self.waypoints)} waypoints>"
