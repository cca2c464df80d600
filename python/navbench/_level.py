"""Users' own levels: how they become cells, and their own coordinates."""

from __future__ import annotations

import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _core, _options, _outputs
from navbench._errors import InputError
from navbench._result import Result


class LevelOptions(TypedDict, total=False):
    """The keywords of `load` for levels. Lengths are in the level's own units.

    Attributes:
        cell_size: By default, a round size for about 256 voxels, or 512 cells, a side.
            Of an image it is a whole number of pixels, 1 by default.
        up: A mesh's up axis, "y" by default.
        fill: Blocks the inside of a closed mesh.
        walk: Searches the ground of a mesh or of voxels, and not the air.
        floors: With `walk`, "one" a cell gives a `Grid`, as by default, and "all" gives `Floors`.
        max_slope: In degrees, 45 by default.
        max_step: 0.9 by default.
        headroom: 2 by default.
        two_sided: Faces that point down are floors too.
        heights: (low, high): of several floors, those that the grid takes.
        threshold: An image's pixel is free if it is this bright, from 0 to 1. 0.5 by default.
        unknown: What a robot's map has not seen, "blocked" by default.
        layer: The layers of a Tiled map whose every tile blocks: a name, or a list of them.
        invert: Swaps free and blocked, in an image or a grid of numbers.
    """

    cell_size: float | None
    up: Literal["y", "z"] | None
    fill: bool
    walk: bool
    floors: Literal["one", "all"] | None
    max_slope: float | None
    max_step: float | None
    headroom: float | None
    two_sided: bool
    heights: tuple[float, float] | None
    threshold: float | None
    unknown: Literal["free", "blocked"] | None
    layer: str | list[str] | tuple[str, ...] | None
    invert: bool


def to_core(options: LevelOptions) -> _core.LevelOptions:
    keywords = _core.LevelOptions.keywords
    # The library refuses a wrong word of any type, and lists the right ones.
    words = {name for name, (kind, _, _) in keywords.items() if kind == _core.ValueKind.word}
    given = {
        name: str(value) if name in words and value is not None else value
        for name, value in options.items()
    }
    return _core.LevelOptions(_options.checked(keywords, given, "the options of a level"))


def _in_3d(points: NDArray[Any]) -> list[list[float]]:
    padded: list[list[float]] = np.pad(points, [(0, 0), (0, 3 - points.shape[1])]).tolist()
    return padded


class Level:
    """Where a world's cells lie in the mesh, the voxels or the robot's map that it was loaded from.

    Attributes:
        origin: The centre of the first cell.
        cell_size: The side of a cell. A length in cells times this is one in the level.
        up: "y" or "z".
    """

    def __init__(self, held: _core.Map, sources: Iterable[Path] = ()) -> None:
        facts = _core.level_facts(held)
        if facts is None:
            raise InputError("this map has only cells")
        origin, self.cell_size, self.up, _, dimensions = facts
        self.origin = tuple(origin[:dimensions])
        self._map = held
        self._sources = list(sources)

    def cell(self, point: ArrayLike) -> tuple[int, ...]:
        """The cell that holds a point of the level. On a grid, the height may be left out.

        With all floors, it is the cell of the floor that the point is on, or just above. A grid
        raises `InputError` if the point is on another floor than the one that it holds there.
        """
        at, dimensions = np.asarray(point, float), self._map.dimensions()
        if at.shape not in [(3,), (dimensions,)]:
            count = "3" if dimensions == 3 else "2 or 3"
            raise InputError(f"a point of this level has {count} coordinates, not {point!r}")
        if not np.isfinite(at).all():
            raise InputError(f"a point's coordinates must be finite, not {point!r}")
        has_height = len(at) == 3
        if not has_height:
            at = np.insert(at, "xyz".index(self.up), 0)
        return tuple(_core.level_cell(self._map, at.tolist(), has_height)[:dimensions])

    def points(self, path: ArrayLike) -> NDArray[np.float64]:
        """A result's `path` in the level's coordinates. A walker's is laid on the floor."""
        cells, dimensions = np.asarray(path, float), self._map.dimensions()
        if cells.shape[1:] != (dimensions,) or not (np.abs(cells) < 2**30).all():
            raise InputError(f"a path is N x {dimensions} finite numbers, in cells")
        return _core.level_points(self._map, _in_3d(cells))

    def save_obj(self, file: str | os.PathLike[str], results: Iterable[Result]) -> None:
        """Writes the results' paths as lines, to lay over the level."""
        _outputs.spare(self._sources, Path(file))
        paths = [(result.algo, _in_3d(self.points(result.path))) for result in results]
        _core.save_paths(Path(file), paths)

    def __repr__(self) -> str:
        return f"<Level: cells of {self.cell_size:g}, with {self.up} up>"


def level_of(held: _core.Map, sources: Iterable[Path] = ()) -> Level | None:
    return Level(held, sources) if _core.level_facts(held) else None


def pickled(held: _core.Map) -> dict[str, Any] | None:
    facts = _core.level_facts(held)
    if facts is None:
        return None
    return {"facts": facts, "mesh": _core.level_mesh(held), "floors": _core.level_floors(held)}


def restored(
    cells: _core.World, state: dict[str, Any], options: LevelOptions, limits: str
) -> _core.World:
    if state["mesh"] is None:
        return _core.with_frame(cells, state["facts"], state.get("floors"))
    sized = to_core(options | {"cell_size": state["facts"][1]})
    return _core.with_mesh(cells, state["mesh"], sized, limits)


def restored_floors(state: dict[str, Any]) -> _core.Map:
    return _core.make_floors(state["facts"], state["mesh"], state["floors"])
