"""The keywords that say how to move, what it costs and when to give up."""

import hashlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _checks, _core
from navbench._errors import InputError

Costs = str | Mapping[str, float | str]


class Rules(TypedDict, total=False):
    """Keywords that every search takes. Most are the command's flags of the same name."""

    moves: int | None
    """8 (the default) or 4 on a grid; 26 (the default) or 6 in voxels."""
    cut_corners: bool
    """A diagonal move needs only its two ends free."""
    costs: Costs | None
    """Terrain factors by letter, as `"S=3,T=blocked"` or `{"S": 3, "T": "blocked"}`."""
    cost_array: ArrayLike | None
    """A factor for each cell, shaped like `free`. It multiplies that of the cell's letter."""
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
    """The agent's body keeps this far from walls and the map's edge."""
    smooth: str | None
    """`"collinear"`, `"shortcut"`, `"bezier"` or `"catmull-rom"`."""
    snap: float | None
    """Move a blocked or outside endpoint to the nearest free cell within this distance."""
    max_expanded: int | None
    """End with the status `limit` after this many expansions."""
    timeout_ms: float | None
    """End with the status `timeout` after this time."""


def costs_text(costs: Costs | None, name: str = "costs") -> str:
    if isinstance(costs, Mapping):
        return ",".join(f"{letter}={meaning}" for letter, meaning in costs.items())
    if costs is None or isinstance(costs, str):
        return costs or ""
    raise TypeError(f"{name} takes a string or a dict, not {costs!r}")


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


def snapshot(rules: Rules) -> Rules:
    """With copies of the arrays, so that moving an obstacle changes no earlier result."""
    copy = rules.copy()
    if (obstacles := rules.get("avoid")) is not None:
        copy["avoid"] = _numbers("avoid", obstacles)
    if (factors := rules.get("cost_array")) is not None:
        copy["cost_array"] = _numbers("cost_array", factors)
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
    yield watched
    if raised:
        raise raised[0]


def with_costs(moves: _core.Rules, rules: Rules, size: tuple[int, ...]) -> _core.Rules:
    """Adds the rules that `to_core` leaves out, which depend on the world's size."""
    penalty, turn, radius = rules.get("avoid_cost"), rules.get("turn_cost"), rules.get("radius")
    smoothing = rules.get("smooth")
    if smoothing is not None and not isinstance(smoothing, str):
        raise TypeError(f"smooth takes a name such as 'shortcut', not {smoothing!r}")
    return _core.with_costs(
        moves,
        len(size),
        cost_array(rules, size),
        costs_text(rules.get("entry_cost"), "entry_cost"),
        obstacle_rows(rules, len(size)),
        None if penalty is None else _checks.amount("avoid_cost", penalty),
        rules.get("extra_cost"),
        _name_of(rules.get("extra_cost")),
        0 if turn is None else _checks.amount("turn_cost", turn),
        0 if radius is None else _checks.amount("radius", radius),
        smoothing or "none",
    )


def to_core(rules: Rules, world_costs: str = "") -> _core.Rules:
    """`world_costs` are those that the map was loaded with. `rules` may override them."""
    if unknown := sorted(rules.keys() - Rules.__optional_keys__):
        known = ", ".join(Rules.__annotations__)
        raise TypeError(f"unknown keyword {unknown[0]!r}: the rules are {known}")
    moves, snap = rules.get("moves"), rules.get("snap")
    limit, timeout = rules.get("max_expanded"), rules.get("timeout_ms")
    return _core.Rules(
        0 if moves is None else _checks.whole("moves", moves, 1, _checks.MAX_INT),
        _checks.switch("cut_corners", rules.get("cut_corners")),
        ",".join(filter(None, [world_costs, costs_text(rules.get("costs"))])),
        0 if snap is None else _checks.amount("snap", snap),
        None if limit is None else _checks.whole("max_expanded", limit),
        None if timeout is None else _checks.amount("timeout_ms", timeout),
    )
