"""The keywords that say how to move, what it costs and when to give up."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _checks, _core, _options
from navbench._errors import InputError
from navbench._options import Costs, costs_text


class Rules(TypedDict, total=False):
    """Keywords that every search takes. Most are the command's flags of the same name."""

    moves: int | None
    """8 (the default) or 4 on a grid; 26 (the default) or 6 in voxels."""
    cut_corners: bool
    """A diagonal move needs only its two ends free."""
    costs: Costs | None
    """Terrain factors by letter, as `"S=3,T=blocked"` or `{"S": 3, "T": "blocked"}`. A number, a
    tile or a colour, as in `{12: 2.5}`, must have been named when the map was loaded too."""
    cost_array: ArrayLike | None
    """A factor for each cell, shaped like `free`. It multiplies that of the cell's letter.
    `inf` makes a wall, and the values on blocked cells do not matter."""
    entry_cost: Costs | None
    """Added on stepping into a terrain letter from another, as `{"S": 5}`."""
    avoid: ArrayLike | None
    """Obstacles, each (x, y, r) or (x, y, z, r). A step that ends within 1.5 r costs more."""
    avoid_cost: float | None
    """How much more. The default is 9999999."""
    extra_cost: Callable[[Any, Any], float] | None
    """Takes the two cells of a step, and gives 0 or more to add to its cost."""
    turn_cost: float | None
    """Added for each 90 degrees of turning."""
    radius: float | None
    """The agent's radius: it keeps this far from walls and the map's edge."""
    footprint: str | Sequence[int] | None
    """A box-shaped agent, as `"2x3"` or `(2, 3)`. Its position is its lowest cell."""
    partial: bool
    """If the goal is not reached, give the path to the nearest cell that was."""
    endpoints: Literal["centres", "corners"] | None
    """On a grid, an endpoint is its cell's centre (the default), or its top left corner."""
    smooth: str | None
    """`"collinear"`, `"shortcut"`, `"bezier"` or `"catmull-rom"`."""
    snap: float | None
    """Move a blocked or outside endpoint to the nearest free cell within this distance."""
    max_expanded: int | None
    """End with the status `limit` after this many expansions."""
    timeout_ms: float | None
    """End with the status `timeout` after this time."""
    max_memory_mb: float | None
    """End with the status `limit` on holding this much. The default is half of the machine's."""


def _numbers(name: str, value: ArrayLike) -> NDArray[np.float64]:
    try:
        array = np.asarray(value)
    except ValueError:
        raise InputError(f"the rows of {name} differ in length") from None
    if array.dtype.kind not in "iuf":
        raise TypeError(f"{name} takes numbers, not {array.dtype}")
    return np.array(array, np.float64, order="C")


def obstacle_rows(rules: Rules, dimensions: int) -> list[list[float]]:
    """Each is x, y, z and the radius."""
    if (typed := rules.get("avoid")) is None or not (rows := _numbers("avoid", typed)).size:
        return []
    if rows.ndim not in (1, 2) or rows.shape[-1] != dimensions + 1:
        form = "(x, y, r)" if dimensions == 2 else "(x, y, z, r)"
        raise InputError(f"avoid takes obstacles as {form} on this map, not the shape {rows.shape}")
    return [[*[*row[:-1], 0][:3], row[-1]] for row in np.atleast_2d(rows).tolist()]


def cost_array(rules: Rules, size: tuple[int, ...]) -> NDArray[np.float64] | None:
    """`factors[z, y, x]`, even for a grid."""
    if (typed := rules.get("cost_array")) is None:
        return None
    factors = _numbers("cost_array", typed)
    if factors.shape != size[::-1]:
        raise InputError(f"cost_array must have the shape {size[::-1]}, not {factors.shape}")
    return factors.reshape(-1, size[1], size[0])


def _footprint_text(footprint: object) -> str | None:
    if footprint is None or isinstance(footprint, str):
        return footprint
    if not isinstance(footprint, Sequence | np.ndarray) or np.ndim(footprint) != 1:
        raise TypeError(f"footprint takes '2x3' or (2, 3), not {footprint!r}")
    return "x".join(str(_checks.whole("footprint", side, 1)) for side in footprint)


def snapshot(rules: Rules) -> Rules:
    """With copies of the arrays, so that moving an obstacle changes no earlier result."""
    copy = rules.copy()
    if (obstacles := rules.get("avoid")) is not None:
        copy["avoid"] = _numbers("avoid", obstacles)
    if (factors := rules.get("cost_array")) is not None:
        copy["cost_array"] = _numbers("cost_array", factors)
    if (footprint := rules.get("footprint")) is not None:
        copy["footprint"] = _footprint_text(footprint)
    return copy


def preparation_key(rules: Rules, size: tuple[int, ...]) -> str:
    """Equal where one preparation serves. Obstacles may move, since each search brings its own."""
    parts: dict[str, object] = dict(rules)
    if (obstacles := rules.get("avoid")) is not None:
        parts["avoid"] = _numbers("avoid", obstacles).size > 0
    if (factors := cost_array(rules, size)) is not None:
        parts["cost_array"] = hashlib.sha256(factors.data).hexdigest()
    return str(sorted(parts.items()))


def _name_of(function: object) -> str:
    return str(getattr(function, "__name__", type(function).__name__))


def watching(rules: Rules) -> tuple[Rules, list[BaseException]]:
    """The rules to search with, and a list that gets whatever their cost function raises."""
    raised: list[BaseException] = []
    function = rules.get("extra_cost")
    if function is None:
        return rules, raised
    if not callable(function):
        raise TypeError(f"extra_cost takes a function of two cells, not {function!r}")

    def watched(here: Any, there: Any) -> float:
        if raised:
            raise RuntimeError("the cost function has failed")
        try:
            return float(function(here, there))
        except BaseException as error:
            raised.append(error)
            raise

    watched.__name__ = _name_of(function)
    return rules | {"extra_cost": watched}, raised


@contextmanager
def raising(rules: Rules) -> Iterator[Rules]:
    """Gives the rules to search with, and then raises whatever their cost function raised."""
    watched, raised = watching(rules)
    try:
        yield watched
    except RuntimeError:
        # Outside a search, the function's failure ends the work.
        if not raised:
            raise
    if raised:
        raise raised[0]


def to_core(rules: Rules, size: tuple[int, ...] = (), world_costs: str = "") -> _core.Rules:
    """For a world of that size, which was loaded with `world_costs`. `rules` may override those."""
    given = rules | {
        "costs": _core.costs_over(world_costs, costs_text(rules.get("costs"))),
        "avoid": obstacle_rows(rules, len(size)),
        "footprint": _footprint_text(rules.get("footprint")),
        "smooth": rules.get("smooth") or None,
    }
    made = _core.Rules(_options.checked(_core.Rules.keywords, given, "the rules"))
    if (factors := cost_array(rules, size)) is not None:
        made = _core.with_cost_array(made, factors)
    if (function := rules.get("extra_cost")) is not None:
        made = _core.with_extra_cost(made, function, _name_of(function), len(size))
    return made


def as_settings(rules: Rules) -> tuple[dict[str, object], list[_core.Rules]]:
    """The keys of a simulation's `[search]`, and the rules that no file can give: in 2D, in 3D."""
    given = rules | {"footprint": _footprint_text(rules.get("footprint"))}
    values = _options.checked(_core.Rules.keywords, given, "the rules")
    if (obstacles := rules.get("avoid")) is not None:
        dimensions = 3 if _numbers("avoid", obstacles).shape[-1:] == (4,) else 2
        rows = obstacle_rows(rules, dimensions)
        values["avoid"] = "; ".join(",".join(map(str, [*at[:dimensions], r])) for *at, r in rows)
    size: tuple[int, ...] = ()
    if (factors := rules.get("cost_array")) is not None:
        size = _numbers("cost_array", factors).shape[::-1]
        if len(size) not in (2, 3):
            raise InputError(f"cost_array must have the shape of the map, not {size[::-1]}")
    objects = [to_core({"cost_array": factors}, size)] * 2
    if (function := rules.get("extra_cost")) is not None:
        objects = [
            _core.with_extra_cost(objects[0], function, _name_of(function), n) for n in (2, 3)
        ]
    lists = {name for name, (kind, *_) in _core.Rules.keywords.items() if kind == kind.letters}
    return {f"search.{name}{'+' * (name in lists)}": each for name, each in values.items()}, objects
