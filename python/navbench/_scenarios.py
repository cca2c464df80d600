"""The scenarios that `scen` names."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path

from navbench import _core, _notes
from navbench._paths import MAPS

Scenarios = str | PathLike[str] | Iterable[str | PathLike[str]]


def share_among(scen: Scenarios | None, maps: list[str], limits: str) -> list[list[Path]]:
    """For each map, by name, its own among the files, folders and globs."""
    if scen is None:
        return [[] for _ in maps]
    typed = [Path(name) for name in ([scen] if isinstance(scen, str | PathLike) else scen)]
    names = [name.encode(errors="replace") for name in maps]
    shares, notes = _core.find_scenarios(typed, names, MAPS, limits)
    _notes.tell(notes)
    return shares
