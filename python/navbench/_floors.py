"""A level with all its floors, joined by its ramps and stairs."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Unpack, cast

import numpy as np
from numpy.typing import NDArray

from navbench import _core, _level
from navbench._base import World, without_cells
from navbench._level import Level
from navbench._rules import Rules

KIND = "a level with all its floors"


@dataclass(frozen=True)
class Floor:
    """The cells within a band of heights, of which none is above another.

    Attributes:
        height: The commonest height of its cells. Lengths are in the level's units.
        lowest: The least, as at the foot of a ramp.
        highest: The greatest.
        cells: How many it has.
        area: Theirs, seen from above.
        islands: How many of the level's islands have a cell here.
        leads_to: The numbers of the floors that one step can lead to.
    """

    height: float
    lowest: float
    highest: float
    cells: int
    area: float
    islands: int
    leads_to: tuple[int, ...]


class Floors(World):
    """Every surface of a level that can be walked on. `load(walk=True, floors="all")` makes one.

    A point is (x, y, z) in cells, where z is the floor's height. `level.cell` finds it for a point
    of the level. Costs and lengths are measured from above.
    """

    _is_measured_from_above = True

    def __init__(self) -> None:
        raise TypeError("load(file, walk=True, floors='all') makes a Floors")

    @property
    def level(self) -> Level:
        """Where the cells lie in the mesh or the voxels."""
        return cast(Level, super().level)

    @property
    def floors(self) -> list[Floor]:
        """From the lowest up, as `navbench info` lists them. Each use makes the list anew."""
        return [Floor(*facts) for _, facts in _core.floor_facts(self._map)]

    def plans(self, **rules: Unpack[Rules]) -> NDArray[np.bool_]:
        """`free[floor, y, x]`: each floor from above. With a `radius`, where the agent fits."""
        return self.islands(**rules) >= 0

    def islands(self, **rules: Unpack[Rules]) -> NDArray[np.int32]:
        """`ids[floor, y, x]`: from 0, the same where a path joins two cells. No floor is -1."""
        return _core.floor_plans(self._map, self._rules(rules))[0]

    def _size_and_version(self) -> tuple[tuple[int, ...], int]:
        return tuple(_core.floors_size(self._map) or ()), 0

    def _rules(self, rules: Rules) -> _core.Rules:
        return super()._rules(without_cells(rules, KIND))

    def _engines(self, algo: str, rules: Rules) -> _core.Engines:
        return super()._engines(algo, without_cells(rules, KIND))

    def __repr__(self) -> str:
        count, (width, height, _) = len(self.floors), self.size
        return (
            f"<Floors {self.name!r}, {count} floor{'' if count == 1 else 's'} of {width}x{height}>"
        )

    def __getstate__(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "level": _level.pickled(self._map),
            "level_options": self._level_options,
            "limits": self._limits,
            "file": self._file and os.fspath(self._file),
            "sources": [*map(os.fspath, self._sources)],
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        file = state["file"] and Path(state["file"])
        World.__init__(self, _level.restored_floors(state["level"]), state["name"], file)
        self._level_options, self._limits = state["level_options"], state["limits"]
        self._sources = [*map(Path, state["sources"])]
