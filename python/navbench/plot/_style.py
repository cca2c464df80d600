"""Colours, figures and legends that the plots share.

The colours are the library's. Series also differ in marker or dashes.
"""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.cm import ScalarMappable
from matplotlib.colorbar import Colorbar
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator, NullFormatter
from matplotlib.transforms import ScaledTranslation
from numpy.typing import NDArray

from navbench._core import palette
from navbench._errors import InputError

(WALL,) = palette["wall"]
(PATH,) = palette["path"]
(FRONTIER,) = palette["frontier"]
(LINK,) = palette["link"]
(NAVMESH,) = palette["navmesh"]
(OBSTACLE,) = palette["obstacle"]
(DEAR,) = palette["dear"]
(CHEAP,) = palette["cheap"]
(TIGHT,) = palette["tight"]
(TOWER,) = palette["tower"]
(FORBIDDEN,) = palette["forbidden"]
(ARC,) = palette["arc"]
(MESH_LINK,) = palette["mesh_link"]
(INTERVAL,) = palette["interval"]
(LEAF_EDGE,) = palette["leaf_edge"]
(HIGH_GROUND,) = palette["high_ground"]
HEIGHTS = LinearSegmentedColormap.from_list("heights", ["white", HIGH_GROUND])
GROUND = LinearSegmentedColormap.from_list("ground", ["white", WALL])
ORDER = LinearSegmentedColormap.from_list("order", palette["expansions"])
LEAVES = LinearSegmentedColormap.from_list("leaves", palette["leaves"])
FLAWS = LinearSegmentedColormap.from_list("flaws", palette["flaws"])
ISLANDS = palette["islands"]

_COLOURS = palette["series"]
_MARKERS = "os^Dv"
_DASHES = ["-", "--", "-.", ":"]

Panels = Sequence[Axes] | NDArray[np.object_]


def colour(series: int) -> str:
    return _COLOURS[series % len(_COLOURS)]


def marker(series: int) -> str:
    return _MARKERS[series % len(_MARKERS)]


def dashes(series: int) -> str:
    return _DASHES[series % len(_DASHES)]


def literal(text: object) -> str:
    """A user's text, which matplotlib must not read as a formula."""
    return str(text).replace("$", r"\$")


def axes(ax: Axes | None, size: tuple[float, float] = (6.4, 4.4), *, in_3d: bool = False) -> Axes:
    if ax is not None:
        return ax
    # Only here: a caller with its own Axes may not want pyplot's global state.
    import matplotlib.pyplot as plt

    figure = plt.figure(figsize=size, layout="compressed")
    return figure.add_subplot(projection="3d" if in_3d else None)


def panels(
    given: Panels | Axes | None,
    count: int,
    aspect: float,
    *,
    in_3d: bool = False,
    row_inches: tuple[float, float] | None = None,
) -> NDArray[np.object_]:
    """`count` Axes in a flat array. `aspect` is the height over the width of what each shows.

    With `row_inches`, each has a row of that size to itself.
    """
    if count == 0:
        raise InputError("there is nothing to draw")
    if given is not None:
        flat = np.array(given, object).ravel()
        if len(flat) < count:
            raise InputError(f"ax must hold {count} Axes, one for each panel, not {len(flat)}")
        return flat[:count]
    import matplotlib.pyplot as plt

    columns = 1 if row_inches else 2 if count == 4 else min(count, 3)
    rows = math.ceil(count / columns)
    width, height = row_inches or (
        3.8 * columns + 0.9,
        3.3 * float(np.clip(aspect, 0.3, 1.5)) + 0.8,
    )
    figure = plt.figure(figsize=(width, height * rows + 0.4), layout="compressed")
    kind = "3d" if in_3d else None
    return np.array(
        [figure.add_subplot(rows, columns, i + 1, projection=kind) for i in range(count)], object
    )


def plain_numbers(axis: Axis) -> None:
    """Labels a logarithmic axis 1, 10, 100, and over a short range 1, 2, 5, 10."""
    low, high = sorted(axis.get_view_interval())
    axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 300 * low else (1,)))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    axis.set_minor_formatter(NullFormatter())


def legend_below(ax: Axes, handles: Sequence[Artist], columns: int = 5) -> None:
    """Under the axis label, where it hides none of the map."""
    drop = ScaledTranslation(0, -0.3 if ax.name == "3d" else -0.5, ax.figure.dpi_scale_trans)
    ax.legend(
        handles,
        [str(handle.get_label()) for handle in handles],
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        ncols=columns,
        frameon=False,
        fontsize="small",
        handletextpad=0.4,
        columnspacing=1.1,
        borderaxespad=0,
    )


def colour_bar(ax: Axes, colours: ScalarMappable, label: str, **options: Any) -> Colorbar:
    """Beside the Axes, without taking room from it."""
    # It is no thicker beside a long row of floors.
    share = min(0.03, 0.2 * ax.figure.dpi / ax.bbox.width)
    place = (1.14, 0.2, 0.025, 0.6) if ax.name == "3d" else (1 + share, 0, share, 1)
    return ax.figure.colorbar(colours, cax=ax.inset_axes(place), label=label, **options)


def order_bar(ax: Axes, expanded: int) -> None:
    colours = ScalarMappable(Normalize(1, max(expanded, 2)), ORDER)
    ticks = MaxNLocator(5, integer=True)
    colour_bar(ax, colours, "order of expansion", ticks=ticks, format="{x:,.0f}")


def island_colours(ranks: NDArray[Any]) -> NDArray[np.uint8]:
    """By rank in size. The largest keeps its colour to itself, so no pocket inside it can hide."""
    shades = np.where(ranks == 0, 0, 1 + (ranks - 1) % (len(ISLANDS) - 1))
    return np.array([rgba_bytes(colour) for colour in ISLANDS])[shades]


def rgba_bytes(name: str) -> NDArray[np.uint8]:
    return np.array([round(255 * part) for part in to_rgba(name)], np.uint8)
