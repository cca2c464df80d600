"""The picture that a notebook shows for a world or a result."""

import io

from matplotlib.figure import Figure

from navbench._base import World
from navbench._floors import Floors
from navbench._map import Voxels
from navbench._result import Result
from navbench.plot import _maps
from navbench.plot._floors_canvas import Sheet

# Merely showing a result must not take many seconds for its steps.
MAX_TRACED_STEPS = 3_000_000


def preview(world: World, result: Result | None = None) -> bytes:
    inches = Sheet(world).inches if isinstance(world, Floors) else (5.6, 5.2)
    # Not through pyplot, which would keep the figure and show it a second time.
    figure = Figure(figsize=inches, layout="compressed")
    ax = figure.add_subplot(projection="3d" if isinstance(world, Voxels) else None)
    if result is None:
        _maps.world(world, ax=ax)
    elif (result.expanded or 0) + (result.generated or 0) > MAX_TRACED_STEPS:
        _maps.paths(world, [result], ax=ax)
    else:
        _maps.search(world, result, ax=ax)
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=100, bbox_inches="tight")
    return png.getvalue()
