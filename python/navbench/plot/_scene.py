"""Drawing voxels in three dimensions."""

import math
from typing import Any

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patheffects import withStroke
from mpl_toolkits.mplot3d.art3d import Poly3DCollection
from numpy.typing import NDArray

from navbench._base import World
from navbench._result import Trace
from navbench._rules import Rules
from navbench.plot import _part, _style
from navbench.plot._part import Part

# matplotlib sorts and draws each face in turn, which bounds the detail that is worth showing.
MAX_BLOCKS_A_SIDE = 96
MAX_DOTS = 5000
FACE_COLOURS = ("#8d939e", "#a9aeb8", "#d3d6dc")


def _blocks(free: NDArray[np.bool_], side: int) -> NDArray[np.bool_]:
    """`blocked[x, y, z]` for cubes of that side. One blocked voxel blocks its cube."""
    blocked = ~free
    for axis in range(3):
        blocked = np.logical_or.reduceat(blocked, np.arange(0, blocked.shape[axis], side), axis)
    return blocked.T


def _faces(blocked: NDArray[np.bool_], axis: int) -> NDArray[np.intp]:
    """N x 4 x 3: the corners of the faces across `axis` that part a blocked cube from open air."""
    lows = np.argwhere(np.diff(blocked, axis=axis, prepend=False, append=False))
    u, v = np.delete(np.eye(3, dtype=np.intp), axis, 0)
    corners: NDArray[np.intp] = lows[:, None] + np.array([0 * u, u, u + v, v])
    return corners


def draw_map(ax: Any, world: World, rules: Rules, see_through: bool, part: Part | None) -> None:
    box = np.array([(0, 0, 0), world.size]) - 0.5 if part is None else part
    size = box[1] - box[0]
    side = math.ceil(max(size) / MAX_BLOCKS_A_SIDE)
    blocked = _blocks(world._free(rules)[_part.slices_of(box)], side)
    faces = [_faces(blocked, axis) for axis in range(3)]
    opacity = 0.4 if see_through else 1.0
    tints = np.array([to_rgba(colour, opacity) for colour in FACE_COLOURS])
    corners = np.minimum(np.concatenate(faces) * side, size) + box[0]
    if len(corners):
        colours = np.repeat(tints, [len(some) for some in faces], axis=0)
        ax.add_collection3d(
            Poly3DCollection(corners, facecolors=colours, linewidths=0, antialiased=False, zorder=1)
        )
    # matplotlib orders whole artists by depth, which would hide all of a path behind the scene.
    ax.computed_zorder = False
    for name, limits in zip("xyz", box.T, strict=True):
        ax.set(**{f"{name}lim": tuple(limits), f"{name}label": f"{name} (voxels)"})
    ax.set_box_aspect(np.maximum(size, max(size) / 10), zoom=0.92)
    ax.locator_params(nbins=4, integer=True)
    ax.tick_params(labelsize="small", pad=1)
    ax.xaxis.labelpad = 12


def draw_steps(ax: Any, trace: Trace, part: Part | None) -> None:
    nodes = trace.expanded
    kept = np.linspace(0, len(nodes) - 1, min(len(nodes), MAX_DOTS)).astype(int)
    kept = kept[_part.holds(part, nodes[kept])]
    colours = _style.ORDER(kept / max(len(nodes) - 1, 1))
    size = 16 if len(kept) < 500 else 5
    edges = {"edgecolors": _style.LINK, "linewidths": 0.3 if len(kept) < 500 else 0}
    # A cloud of dots would hide the walls, and walls in many layers would hide the cloud. So it is
    # drawn behind them, and again faintly in front.
    for zorder, alpha in [(1.5, 1)] if len(kept) < 500 else [(0.9, 1), (1.5, 0.4)]:
        ax.scatter(
            *nodes[kept].T, c=colours, s=size, depthshade=False, zorder=zorder, alpha=alpha, **edges
        )


def draw_path(ax: Any, path: NDArray[Any], series: int = 0) -> Line2D:
    line: Line2D = ax.plot(
        *path.T,
        color=_style.colour(series),
        linewidth=2,
        linestyle=_style.dashes(series),
        path_effects=[withStroke(linewidth=3.4, foreground="white")] if series == 0 else [],
    )[0]
    return line
