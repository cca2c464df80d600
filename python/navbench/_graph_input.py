"""A NetworkX graph or a SciPy sparse matrix as arrays. Neither package is imported."""

import math
from collections.abc import Callable, Hashable, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from navbench import _core, _notes
from navbench._errors import InputError

Weight = str | Callable[[Any, Any, Any], float | None] | None
Arcs = tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.float64]]
"""Tails and heads, as places among the labels, and weights."""


def _check_attribute(name: object, edges: list[Mapping[Any, Any]]) -> None:
    lacking = sum(name not in data for data in edges)
    if 0 < lacking < len(edges):
        _notes.warn([f"{lacking} of {len(edges)} edges have no {name!r}, so they cost 1"], 3)
    elif lacking and name != "weight":
        raise InputError(f"no edge has the attribute {name!r}; weight=None makes each cost 1")
    elif lacking and (others := [key for key, v in edges[0].items() if isinstance(v, Real)]):
        _notes.warn([f"no edge has a 'weight', so each costs 1: is it weight={others[0]!r}?"], 3)


def _as_float(cost: Any) -> float:
    try:
        return float(cost)
    except OverflowError:
        return math.inf


def arcs_of_networkx(graph: Any, weight: Weight) -> Arcs:
    place = {label: i for i, label in enumerate(graph)}
    edges = list(graph.edges(data=True))
    if weight is not None and not callable(weight):
        _check_attribute(weight, [data for _, _, data in edges])
    if not graph.is_directed():
        edges += [(head, tail, data) for tail, head, data in edges if tail != head]

    tails, heads, weights = [], [], []
    for tail, head, data in edges:
        cost = weight(tail, head, data) if callable(weight) else data.get(weight, 1)
        if cost is None and callable(weight):
            continue
        if not hasattr(cost, "__float__") or isinstance(cost, str | complex | np.ndarray):
            raise TypeError(f"the weight from {tail!r} to {head!r} is {cost!r}, which is no number")
        tails.append(place[tail])
        heads.append(place[head])
        weights.append(_as_float(cost))
    return np.array(tails, np.int64), np.array(heads, np.int64), np.array(weights, np.float64)


def arcs_of_matrix(matrix: Any, weight: Weight) -> Arcs:
    """As in `scipy.sparse.csgraph`: a stored 0 is a free arc, and repeated entries add up."""
    if len(matrix.shape) != 2 or matrix.shape[0] != matrix.shape[1]:
        raise InputError(f"a graph's matrix must be square, and this has the shape {matrix.shape}")
    if matrix.dtype.kind not in "biuf":
        raise TypeError(f"a graph's matrix must hold real numbers, not {matrix.dtype}")
    if weight not in ("weight", None):
        raise InputError("a matrix has its entries as weights; weight=None makes each arc cost 1")
    rows = matrix.tocsr(copy=True)
    rows.sum_duplicates()
    entries = rows.tocoo()
    weights = np.ones(entries.nnz) if weight is None else entries.data.astype(np.float64)
    return entries.row.astype(np.int64), entries.col.astype(np.int64), weights


def check_weights(arcs: Arcs, labels: Sequence[Hashable]) -> None:
    tails, heads, weights = arcs
    for bad in np.flatnonzero(~((weights >= 0) & (weights <= _core.max_weight)))[:1]:
        ends = f"from {labels[tails[bad]]!r} to {labels[heads[bad]]!r}"
        raise InputError(
            f"the weight {ends} is {weights[bad]}, but must be from 0 to {_core.max_weight}"
        )


def _attributes(graph: Any, names: tuple[str, ...]) -> dict[Hashable, Any]:
    nodes = graph.nodes(data=True) if hasattr(graph, "nodes") else ()
    return {
        label: data[names[0]] if len(names) == 1 else [data[name] for name in names]
        for label, data in nodes
        if all(name in data for name in names)
    }


def positions_of(
    graph: Any, position: Any, labels: Sequence[Hashable]
) -> NDArray[np.float64] | None:
    names = (position,) if isinstance(position, str) else position
    if isinstance(names, tuple | list) and all(isinstance(name, str) for name in names):
        position = _attributes(graph, tuple(names))
        if not position and names == ("pos",):
            return None
        if not position:
            raise InputError(f"no node has the attribute {' and '.join(map(repr, names))}")
    if position is None:
        return None
    if hasattr(position, "loc"):
        # The rows of a pandas frame or series go by their labels.
        position = dict(zip(position.index, position.to_numpy(), strict=True))
    if isinstance(position, Mapping):
        for label in labels:
            if label not in position:
                raise InputError(f"the node {label!r} has no position; position=None needs none")
        position = [position[label] for label in labels]
    try:
        points = np.array(position, np.float64)
    except (TypeError, ValueError):
        points = np.empty(0)
    if points.shape not in [(len(labels), 2), (len(labels), 3)]:
        raise InputError(
            f"each of the {len(labels)} nodes needs a position of 2 numbers, or each of 3"
        )
    for bad in np.flatnonzero(~np.isfinite(points).all(axis=1))[:1]:
        raise InputError(f"the position of {labels[bad]!r} is not finite")
    return points
