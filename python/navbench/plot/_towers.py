"""Towers on a map, and the positions at which one more is forbidden."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch

from navbench._rules import Rules
from navbench._towers import Size, Towers
from navbench.plot import _plane, _style
from navbench.plot._canvas import Canvas


def towers(towers: Towers, size: Size = 1, *, ax: Axes | None = None) -> Axes:
    """The towers so far, the waypoints, and each top left cell where one of `size` is forbidden."""
    if not isinstance(towers, Towers):
        raise TypeError(f"this draws a Towers, not {type(towers).__name__}")
    ground, forbidden = towers.ground, towers.forbidden(size)
    canvas = Canvas(ground, ax, None, None, towers._rules)
    image = np.zeros((*ground.size[::-1], 4), np.uint8)
    terrain: Rules = {"costs": towers._rules["costs"]}
    built = ground._free(terrain) & ~towers.world._free(terrain)
    image[built] = _style.rgba_bytes(_style.TOWER)
    image[forbidden[:, 1], forbidden[:, 0]] = _style.rgba_bytes(_style.FORBIDDEN)
    _plane.show(canvas.ax, canvas.plane, image)
    if built.any():
        canvas.handles.append(Patch(color=_style.TOWER, label="tower"))
    canvas.handles.append(Patch(color=_style.FORBIDDEN, label="forbidden"))
    x, y = np.transpose(towers.waypoints)
    canvas.handles += canvas.ax.plot(x, y, "o", mfc="white", mec="black", label="waypoint")
    count = len(forbidden)
    canvas.title(ground.name, f"{count:,} forbidden position{'' if count == 1 else 's'}")
    canvas.legend()
    return canvas.ax
