"""Costs on a map: shades for terrain, and rings for obstacles."""

from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from mpl_toolkits.mplot3d.art3d import Line3DCollection
from numpy.typing import NDArray

from navbench import _core
from navbench._base import World
from navbench._rules import Rules, cost_array, obstacle_rows
from navbench.plot import _part, _plane, _style
from navbench.plot._part import Part
from navbench.plot._plane import Plane

REACH = 1.5
_ANGLES = np.linspace(0, 2 * np.pi, 65)
_CIRCLE = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], axis=1)
_RINGS: list[tuple[float, str, dict[str, Any]]] = [
    (1, "obstacle", {"color": _style.OBSTACLE, "linewidth": 1.6}),
    (REACH, "obstacle range", {"color": _style.OBSTACLE, "linewidth": 0.9, "linestyle": "--"}),
]


def _dearness(plane: Plane, rules: Rules) -> NDArray[np.float64] | None:
    """From -1 for the cheapest terrain in view to 1 for the costliest, on a log scale."""
    world = plane.world
    array = cost_array(rules, world.size)
    logs = np.zeros(plane.size[::-1])
    if array is not None:
        factors = np.where(world._free(rules), array, 1)
        layers = np.log(
            factors if plane.layer is None else factors.take([plane.layer], 2 - plane.along)
        )
        logs += layers.mean(2 - plane.along)
    has_entry = np.zeros(logs.shape, bool)
    if world.dimensions == 2:
        letters = np.frombuffer(world._cells.letters(), np.uint8).reshape(logs.shape)
        factors, entries = _core.letter_costs(world._rules(rules))[:, letters]
        free = world._free(rules)
        logs, has_entry = (logs + np.log(factors)) * free, (entries > 0) & free
    if not logs.any() and not has_entry.any():
        return None
    shares = logs / (np.abs(logs).max() or 1)
    return np.where(has_entry & (logs == 0), 0.4, shares)


def shade(ax: Axes, plane: Plane, rules: Rules) -> list[Artist]:
    """Lays the shades over whatever else is drawn as cells. Returns the legend's entries."""
    image = np.zeros((*plane.size[::-1], 4), np.uint8)
    handles: list[Artist] = []
    if (dearness := _dearness(plane, rules)) is not None:
        for sign, colour, label in [
            (1, _style.DEAR, "more expensive"),
            (-1, _style.CHEAP, "cheaper"),
        ]:
            if (cells := sign * dearness > 0).any():
                image[cells] = _style.rgba_bytes(colour)
                image[cells, 3] = 30 + 90 * np.abs(dearness[cells])
                handles.append(Patch(color=colour, alpha=0.45, linewidth=0, label=label))
    has_body = rules.get("radius") or rules.get("footprint") is not None
    if has_body and (plane.world.dimensions == 2 or plane.layer is not None):
        walls = plane.darkness(rules)
        tight = plane.darkness(rules, with_body=True) > walls
        image[tight] = _style.rgba_bytes(_style.TIGHT)
        handles.append(Patch(color=_style.TIGHT, label="too narrow"))
    if handles:
        _plane.show(ax, plane, image).set_zorder(0.5)
    return handles


def mark_obstacles(
    ax: Any, world: World, plane: Plane | None, rules: Rules, part: Part | None
) -> list[Artist]:
    """In 3D, where `plane` is None, a sphere is three rings. Returns the legend's entries."""
    rows = np.array(obstacle_rows(rules, world.dimensions)).reshape(-1, 4)
    if not len(rows):
        return []
    for scale, _, look in _RINGS:
        centres, radii = rows[:, :3], scale * rows[:, 3]
        if plane is None:
            units = np.array([np.insert(_CIRCLE, axis, 0, axis=1) for axis in range(3)])
            rings = centres[:, None, None] + radii[:, None, None, None] * units
            # Nothing is cut off at the edges of a 3D Axes.
            rings[~_part.holds(part, rings)] = np.nan
            lines = Line3DCollection(rings.reshape(-1, len(_CIRCLE), 3), zorder=1.8, **look)
            ax.add_collection(lines, False)
            continue
        away = 0 if plane.layer is None else centres[:, plane.along] - plane.layer
        squares = radii**2 - away**2
        cut = squares >= 0
        rings = centres[cut][:, None, plane.shown] + np.sqrt(squares[cut])[:, None, None] * _CIRCLE
        ax.add_collection(LineCollection(list(rings), zorder=1.8, **look), False)
    return [Line2D([], [], label=label, **look) for _, label, look in _RINGS]
