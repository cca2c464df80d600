"""Keywords, checked as the library's tables of options declare them."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from navbench import _checks, _core
from navbench._core import ValueKind
from navbench._errors import InputError

Costs = str | Mapping[Any, float | str]


def costs_text(costs: Costs | None, name: str = "costs") -> str:
    if isinstance(costs, Mapping):
        return ",".join(f"{letter}={meaning}" for letter, meaning in costs.items())
    if costs is None or isinstance(costs, str):
        return costs or ""
    raise TypeError(f"{name} takes a string or a dict, not {costs!r}")


def _value(name: str, value: Any, kind: ValueKind, least: int, most: int) -> object:
    if kind == ValueKind.toggle:
        return _checks.switch(name, value)
    if kind == ValueKind.count and isinstance(value, str) and value == "all":
        return most
    if kind in (ValueKind.whole, ValueKind.count):
        return _checks.whole(name, value, least, most)
    if kind == ValueKind.number:
        return _checks.amount(name, value)
    if kind == ValueKind.letters:
        return costs_text(value, name)
    if kind == ValueKind.span:
        if np.shape(value) != (2,):
            raise InputError(f"{name} takes (low, high), not {value!r}")
        return [float(end) for end in value]
    if kind == ValueKind.words:
        names = [value] if isinstance(value, str) else value
        if not isinstance(names, list | tuple) or not all(isinstance(each, str) for each in names):
            raise TypeError(f"{name} takes a name or a list of names, not {value!r}")
        return list(names)
    if kind == ValueKind.word and not isinstance(value, str):
        raise TypeError(f"{name} takes a name, not {value!r}")
    return value


def checked(
    keywords: Mapping[str, tuple[ValueKind, int, int]], given: Mapping[str, Any], what: str
) -> dict[str, object]:
    """What the library takes for `given`. It leaves out `None`, and objects such as functions."""
    if unknown := sorted(given.keys() - keywords.keys()):
        raise TypeError(f"unknown keyword {unknown[0]!r}: {what} are {', '.join(keywords)}")
    return {
        name: _value(name, value, *keywords[name])
        for name, value in given.items()
        if value is not None and keywords[name][0] != ValueKind.object
    }


def of_run(**given: object) -> _core.RunOptions:
    return _core.RunOptions(checked(_core.RunOptions.keywords, given, "a run's options"))


def of_queries(**given: object) -> _core.QueryOptions:
    return _core.QueryOptions(checked(_core.QueryOptions.keywords, given, "the queries' options"))
