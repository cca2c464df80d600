"""Worlds of any kind, from files and from seeds.

Stored pickles look here for `load`, `generate`, `World`, `Grid` and `Voxels`.
"""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

import numpy as np

from navbench import _checks, _core, _level, _notes, _paths
from navbench._base import File, World
from navbench._checks import Limits
from navbench._errors import InputError
from navbench._floors import Floors
from navbench._graph import Graph
from navbench._level import LevelOptions
from navbench._map import Grid, Voxels
from navbench._options import Costs, costs_text
from navbench._polygons import PolygonMesh
from navbench._progress import busy
from navbench._rules import to_core

AnyWorld = Grid | Voxels | Graph | PolygonMesh | Floors


def wrap(held: _core.Map, name: str, file: Path | None = None, costs: str = "") -> AnyWorld:
    flat: type[AnyWorld] = Grid if _core.polygon_count(held) is None else PolygonMesh
    deep: type[AnyWorld] = Voxels if _core.floors_size(held) is None else Floors
    kinds: list[type[AnyWorld]] = [Graph, flat, deep]
    world = object.__new__(kinds[held.dimensions() - 1])
    World.__init__(world, held, name, file, costs)
    return world


def load(
    file: File,
    *,
    costs: Costs | None = None,
    limits: Limits | None = None,
    progress: bool | None = None,
    **level: Unpack[LevelOptions],
) -> AnyWorld:
    """Reads a map in any format that the command reads.

    Args:
        file: A bare name that is not in the current folder stands for the bundled map.
        costs: Gives letters, numbers, tiles or colours a meaning, for all searches on this world.
        limits: Allows larger input, as in `"file=4G"`, for the map and for its scenarios.
        progress: Whether to show that it is at work. By default, in terminals and notebooks.
        level: How a mesh, an image or a robot's map becomes cells. See `LevelOptions`.
    """
    text, allowed = costs_text(costs), _checks.limits_text(limits)
    with busy(f"loading {Path(file).name}", progress):
        held, files, notes, oddities = _core.load(
            Path(file), _paths.MAPS, to_core({"costs": text}), allowed, _level.to_core(level)
        )
    held.resolved(to_core({"costs": text}))
    _notes.tell(notes)
    _notes.warn(oddities)
    found = files[0]
    world = wrap(held, os.fsencode(found.name).decode(errors="replace"), found.absolute(), text)
    world._limits, world._level_options = allowed, level
    world._sources = [each.absolute() for each in files]
    return world


def generate(
    kind: str,
    size: int | Sequence[int] | None = None,
    *,
    seed: int = 1,
    progress: bool | None = None,
    **knobs: float,
) -> AnyWorld:
    """Makes the map that `navbench gen` would, as in `generate("maze", 512, corridor=8)`.

    Args:
        size: One number for every side, or (width, height), or (width, height, depth).
        progress: As for `load`.
    """
    usual = _core.default_size(kind)
    typed = usual if size is None else np.atleast_1d(size).tolist()
    sides = [_checks.whole("size", side, 1, _checks.MAX_INT) for side in typed]
    if len(sides) not in (1, len(usual)):
        raise InputError(f"size takes one number or {len(usual)} for {kind}, not {size!r}")
    sides *= len(usual) // len(sides)
    values = {name: _checks.amount(name, value) for name, value in knobs.items()}
    with busy(f"generating {kind}", progress):
        return wrap(
            _core.generate(kind, [*sides, 1][:3], _checks.whole("seed", seed), values), kind
        )
