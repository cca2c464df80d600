"""A search as an animation."""

import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from navbench import _checks
from navbench._base import World
from navbench._result import Result
from navbench.plot._canvas import check, outcome_of, wants_3d
from navbench.plot._kinds import canvas_of


class SearchAnimation(FuncAnimation):
    """Plays in a notebook with no set-up, and needs no video encoder there."""

    def _repr_html_(self) -> str:
        return self.to_jshtml(default_mode="once")


def animate(
    world: World,
    result: Result,
    *,
    ax: Axes | None = None,
    slice: str | int | None = None,
    project: str | None = None,
    frames: int = 40,
    fps: int = 10,
) -> FuncAnimation:
    """A search as it unfolds. Show it in a notebook, or call `.save("search.gif")` on it.

    Voxels are seen along z, unless `slice` or `project` is given.
    """
    check(world, result)
    _checks.whole("frames", frames, 1)
    _checks.whole("fps", fps, 1)
    canvas = canvas_of(
        world, ax, slice, "z" if wants_3d(world, slice, project) else project, result.rules
    )
    show_after = canvas.steps(result, links=False)
    lines_before = len(canvas.ax.lines)
    if len(result.path):
        canvas.path(result)
    path_lines = canvas.ax.lines[lines_before:]
    canvas.endpoints([result])
    canvas.legend()

    total = (result.expanded or 0) if canvas.has_steps else 0
    counts = np.unique(np.linspace(total, 0, frames).round().astype(int)).tolist()

    def show(expanded: int) -> list[Artist]:
        if show_after is not None:
            show_after(expanded)
        for line in path_lines:
            line.set_visible(expanded == total)
        canvas.title(
            result.algo, outcome_of(result) if expanded == total else f"{expanded:,} expanded"
        )
        return []

    show(total)
    figure = canvas.ax.get_figure(root=True)
    assert figure is not None
    if ax is None:
        # Laying the figure out for each frame is slow, and makes it twitch.
        figure.draw_without_rendering()
        figure.set_layout_engine("none")
    animation = SearchAnimation(figure, show, counts, interval=1000 / fps, repeat=False)
    if ax is None:
        _hide_still(figure)
    return animation


def _hide_still(figure: Figure) -> None:
    """A notebook would show every open figure, as a still under the animation."""
    import matplotlib.pyplot as plt

    if "inline" in plt.get_backend():
        plt.close(figure)
