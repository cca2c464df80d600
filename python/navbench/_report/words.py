"""Figures and commands as people read them, in the style of the command's own tables."""

import shlex
from pathlib import PurePath
from typing import Any

from navbench import _core

NO_FIGURE = "\N{EN DASH}"


def rounded(value: float | None) -> str:
    """Three significant digits, or all the whole ones."""
    if value is None:
        return NO_FIGURE
    digits = 0 if value >= 99.95 or value == 0 else 1 if value >= 9.995 else 2 + (value < 0.9995)
    return f"{value:,.{digits}f}"


def _with_unit(value: float, units: list[str]) -> str:
    while value >= 999.5 and len(units) > 1:
        value, units = value / 1000, units[1:]
    return f"{rounded(value)}\N{NO-BREAK SPACE}{units[0]}"


def duration(ns: float) -> str:
    return _with_unit(ns, ["ns", "µs", "ms", "s"])


def memory(size: float) -> str:
    return _with_unit(size, ["B", "kB", "MB", "GB"]) if size else NO_FIGURE


def times(ratio: float | None) -> str:
    return NO_FIGURE if ratio is None else f"{rounded(ratio)}×"


def excess(length: float | None) -> str:
    """A path's cost over an optimum, as a difference."""
    if length is None:
        return NO_FIGURE
    return "0%" if abs(length - 1) < 0.0005 else f"{length - 1:+.1%}"


def percent(share: float | None) -> str:
    return NO_FIGURE if share is None else f"{share:.2%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str]) -> str:
    return " and ".join([", ".join(items[:-1]), items[-1]] if len(items) > 2 else items)


def _from_working_folder(algo: str, suite: dict[str, Any] | None) -> str | None:
    """`algo` as the command takes it, if it can. A suite names files from its own folder."""
    name, *pairs = (part.strip() for part in algo.split(":"))
    known = {row["name"]: row["options"] for row in _core.algorithms()}
    if name not in known:
        return None
    parts = [name]
    for pair in pairs:
        key, _, value = (part.strip() for part in pair.partition("="))
        if key not in known[name]:
            return None
        if suite and "file" in known[name][key]:
            value = str(PurePath(suite["name"]).parent / value)
        if {":", ","} & set(value):
            return None
        parts.append(f"{key}={value}")
    return ":".join(parts)


def obstacle(query: dict[str, Any], suite: dict[str, Any] | None) -> str | None:
    """Why no shell command can ask a query again, if none can."""
    if query["is_replayed"]:
        return "it was asked of a map that changes, which only a whole replay brings back"
    if {"cost_array", "extra_cost"} & query["rules"].keys():
        return "the command cannot take a cost array or a cost function"
    if not query["map_file"]:
        return "no file holds this map"
    if _from_working_folder(query["algo"], suite) is None:
        return "the command cannot name this algorithm, as with a Python function"
    return None


def command(query: dict[str, Any], suite: dict[str, Any] | None = None) -> str:
    """The shell command that asks a query again. A rule's flag has its name in the results."""
    algo = _from_working_folder(query["algo"], suite)
    # One query has no published length, so a wrong answer needs an optimal peer to show it up.
    is_any_angle = query["is_euclidean"] or query["rules"].get("endpoints") == "corners"
    usual, other = ("polyanya", "visibility-ch") if is_any_angle else ("astar", "dijkstra")
    peer = other if query["algo"] == usual else usual
    flags = {
        "map": query["map_file"],
        "algo": [algo, peer] if query["fault"] else algo,
        "from": query["start"],
        "to": query["goal"],
    }
    flags |= query["level"] | query["rules"]
    if "heights" in flags:
        flags["heights"] = [flags["heights"]]
    if flags.get("moves") in (8, 26):
        del flags["moves"]
    words = ["navbench", "compare" if query["fault"] else "run"]
    for name, values in flags.items():
        flag = "--" + name.replace("_", "-")
        for value in values if isinstance(values, list) else [values]:
            if isinstance(value, bool):
                words += [flag] if value else []
                continue
            text = ",".join(map(str, value)) if isinstance(value, list) else str(value)
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return shlex.join(words)
