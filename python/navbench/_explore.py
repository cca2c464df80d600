"""The explorer in a notebook. Only a call imports anywidget, which is an extra."""

from __future__ import annotations

import os
from collections.abc import Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, Unpack

from navbench import _core, _level
from navbench._base import World
from navbench._errors import InputError
from navbench._rules import Rules, snapshot

if TYPE_CHECKING:
    from navbench._explorer import Explorer


def _names(algo: object) -> list[str]:
    names = [algo] if isinstance(algo, str) else [] if algo is None else algo
    if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
        raise TypeError(f"algo takes a name such as 'astar', or a list of two, not {algo!r}")
    return list(names)


def explore(
    world: World,
    start: Any = None,
    goal: Any = None,
    algo: str | Sequence[str] | None = None,
    **rules: Unpack[Rules],
) -> Explorer:
    """A notebook widget in which to drag the endpoints, paint walls and step through searches.

    It shows the page of `navbench explore`, and opens no port. Its `world`, `start`, `goal`,
    `algos` and `rules` give back what is on screen. It needs the extra `explore`.

    Args:
        start: With `goal`, where the endpoints are at first. By default they are far apart.
        algo: A name, or two to set side by side. By default `"astar"`, or `"polyanya"` on a
            polygon mesh.
        rules: See `Rules`.
    """
    if not isinstance(world, World):
        raise TypeError(f"explore takes a world, such as nb.load gives, not {world!r}")
    if (start is None) != (goal is None):
        raise InputError("give both start and goal")
    if find_spec("anywidget") is None:
        raise ModuleNotFoundError(
            "nb.explore needs anywidget, which is navbench's extra 'explore'. Run "
            "`pip install anywidget`, or `pip install '.[explore]'` in navbench's source folder, "
            "and then restart Jupyter",
            name="anywidget",
        )
    from navbench._explorer import Explorer

    ends = None
    if start is not None:
        ends = world._endpoint("start", start), world._endpoint("goal", goal)
    session = _core.ExploreSession(
        world._map,
        world.name.encode(errors="replace"),
        os.fsencode(world._file or ""),
        _level.to_core(world._level_options),
        ["--limits", world._limits] if world._limits else [],
        world._rules(rules),
        _names(algo),
        ends,
    )
    return Explorer(session, world, snapshot(rules))
