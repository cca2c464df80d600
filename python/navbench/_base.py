"""What every kind of map has: searches, queries and the algorithms that it has prepared."""

from __future__ import annotations

import os
import zlib
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _checks, _core, _display, _level, _notes, _options, _register
from navbench._checks import Limits, Point
from navbench._errors import InputError
from navbench._level import Level, LevelOptions
from navbench._progress import busy, progress_bar
from navbench._result import Result
from navbench._rules import (
    Rules,
    obstacle_rows,
    preparation_key,
    raising,
    snapshot,
    to_core,
)
from navbench._scenarios import Scenarios, share_among

if TYPE_CHECKING:
    import pandas as pd

File = str | os.PathLike[str]
Sample = int | Literal["all"]

# An index can be large, so a world keeps only the algorithms that were prepared last.
MAX_PREPARED = 8
# An algorithm that has not been used for this many edits is prepared afresh.
MAX_PENDING = 1024

Key = tuple[str, object]
Boxes = tuple[tuple[int, ...], ...]


def listed_goals(goal: object, goals: Iterable[Any] | None) -> list[Any]:
    """For a search that was not given just a `goal`."""
    if goal is not None or goals is None:
        raise TypeError("search takes either a goal or goals")
    if isinstance(goals, str) or not isinstance(goals, Iterable):
        raise TypeError(f"goals takes a list, not {goals!r}")
    return list(goals)


def without_cells(rules: Rules, kind: str) -> Rules:
    """The library refuses the other rules of cells, but could not be handed these without any."""
    for name in ("avoid", "cost_array"):
        if rules.get(name) is not None:
            raise InputError(f"{name} has no meaning on {kind}")
    return rules


class World:
    """A map, which never changes. `load`, `generate` and its subclasses make one.

    A point is (x, y) or (x, y, z). Arrays are indexed the other way round: `free[y, x]`.

    Attributes:
        name: What results call the map.
        dimensions: 2 or 3.
        size: (width, height) or (width, height, depth).
        version: The number of edits since it was made.
    """

    _usual_algo = "astar"
    _is_measured_from_above = False

    def __init__(
        self, held: _core.Map, name: str, file: Path | None = None, costs: str = ""
    ) -> None:
        self.name = name
        self.dimensions = held.dimensions()
        self._map = held
        self.size, self.version = self._size_and_version()
        self._file = file
        # The files that it, or an earlier version, was read from, which results must not replace.
        self._sources: list[Path] = [file] if file else []
        self._costs = costs
        self._level_options: LevelOptions = {}
        self._limits = ""
        self._prepared: dict[Key, _core.Engines] = {}
        # What earlier versions prepared, and where this one differs from each.
        self._inherited: dict[Key, tuple[_core.Engines, Boxes]] = {}

    @property
    def free(self) -> NDArray[np.bool_]:
        """A read-only array: `free[y, x]` or `free[z, y, x]`. Each use makes it anew."""
        free = self._free({})
        # Writing to it would look like an edit of the world, and silently do nothing.
        free.flags.writeable = False
        return free

    @property
    def level(self) -> Level | None:
        """Where the cells lie in a mesh or a robot's map. `None` for any other map."""
        return _level.level_of(self._map, self._sources)

    @property
    def hash(self) -> str:
        """The `map_hash` of results."""
        return self._map.hash()

    def block(self, low: Point, high: Point | None = None) -> Self:
        """The next version, with a cell blocked, or the box between two corners, both included.

        This world stays as it is. What it has prepared is updated when the new one first needs it.
        """
        return self._edited(low, high, blocked=True)

    def clear(self, low: Point, high: Point | None = None) -> Self:
        """The next version, with a cell or a box free. See `block`."""
        return self._edited(low, high, blocked=False)

    def prepare(
        self,
        algo: str,
        *,
        index_dir: File | None = None,
        threads: int = 1,
        progress: bool | None = None,
        **rules: Unpack[Rules],
    ) -> None:
        """Prepares an algorithm now, for this world's later searches with it under these rules.

        Args:
            index_dir: Saves the index in this folder, and loads it from there next time.
            threads: How many threads to use for preprocessing. The index is the same.
            progress: Whether to show a bar. By default, in terminals and notebooks.
        """
        if rules.get("extra_cost") is not None:
            raise InputError("nothing is kept under extra_cost, so each search prepares for itself")
        key = self._key(algo, rules)
        options = _options.of_run(index_dir=index_dir, threads=threads)
        name = self.name.encode(errors="replace")
        with progress_bar(progress, "indexes") as report:
            engines, notes = _core.prepare(
                self._map, name, self._rules(rules), algo, options, report
            )
        _notes.warn(notes)
        self._keep(key, algo, engines)

    def search(
        self,
        start: Point,
        goal: Point | None = None,
        algo: str = "astar",
        *,
        goals: Iterable[Point] | NDArray[Any] | None = None,
        **rules: Unpack[Rules],
    ) -> Result:
        """Finds one path. Other threads run meanwhile, and may search the same world.

        The first search with an algorithm and rules prepares it, and later ones reuse that.

        Args:
            algo: A name from `algorithms()`, with any options, as in `"astar:weight=1.5"`.
            goals: In place of `goal`. One search finds the cheapest of them.
            rules: See `Rules`.
        """
        first = _checks.point("start", start, self.dimensions)
        if goal is None or goals is not None:
            points = [
                _checks.point("a goal", each, self.dimensions) for each in listed_goals(goal, goals)
            ]
            answer, reached = self._search_nearest(first, points, algo, rules)
            return Result(
                self, algo, first, points[reached], snapshot(rules), *answer, tuple(points)
            )
        last = _checks.point("goal", goal, self.dimensions)
        ends = _checks.triple(first), _checks.triple(last)
        if not rules:
            return Result(
                self, algo, first, last, rules, *self._engines(algo, rules).search(*ends, ())
            )
        with raising(rules) as watched:
            obstacles = obstacle_rows(rules, self.dimensions)
            answer = self._engines(algo, watched).search(*ends, obstacles)
        return Result(self, algo, first, last, snapshot(rules), *answer)

    def search_many(
        self,
        queries: ArrayLike,
        algo: str | None = None,
        *,
        threads: int = 1,
        paths: bool = False,
        progress: bool | None = None,
        **rules: Unpack[Rules],
    ) -> pd.DataFrame:
        """Answers each query once, without the GIL. Unlike `compare`, it checks no answer.

        Args:
            queries: N x 2 x dimensions, or N rows of start and goal side by side.
            algo: By default `"astar"`, or `"polyanya"` on a polygon mesh.
            threads: They share out the queries, which changes no answer and no counter.
            paths: Adds a `path` column.
            progress: Whether to show a bar. By default, in terminals and notebooks.

        Returns:
            A row a query, in order: start, goal, status, cost, expanded, generated and time_ns.
        """
        from navbench._frames import batch_frame

        asked = self._query_array(queries)
        threads = _checks.whole("threads", threads, 1, _checks.MAX_THREADS)
        paths = _checks.switch("paths", paths)
        with raising(rules) as watched, progress_bar(progress, "searches") as report:
            engines = self._engines(self._usual_algo if algo is None else algo, watched)
            obstacles = obstacle_rows(rules, self.dimensions)
            columns = engines.search_many(asked, obstacles, threads, paths, report)
        return self._in_own_terms(batch_frame(asked, columns))

    def queries(
        self,
        *,
        scen: Scenarios | None = None,
        random: int | None = None,
        seed: int | None = None,
        sample: Sample | None = None,
        **rules: Unpack[Rules],
    ) -> NDArray[Any]:
        """The N x 2 x dimensions queries that `compare` would ask, given the same keywords."""
        options = _options.of_queries(random=random, seed=seed, sample=sample)
        (files,) = share_among(scen, [self.name], self._limits)
        with busy("choosing the queries"):
            return self._workload(self._rules(rules), options, None, files).endpoints()

    def islands(self, **rules: Unpack[Rules]) -> NDArray[np.int32]:
        """An ID from 0 for each free cell, the same where a path joins two. Blocked is -1."""
        with busy("finding the islands"):
            ids = self._cells.island_ids(self._rules(rules), (0, 0, 0), self._cells.size())
        return ids.reshape(self.size[::-1])

    def save(self, file: File, **rules: Unpack[Rules]) -> None:
        """Writes what `navbench convert` would, with any edits. The extension picks the format.

        A grid is saved as `.map`, `.gr` or `.mesh`, voxels as `.3dmap` or `.gr`, a graph as `.gr`,
        and a polygon mesh as `.mesh`. Like `convert`, it may replace the world's own file.

        Args:
            rules: `costs`; for cells as a graph, `moves`, `cut_corners`, `radius` and
                `footprint`; for a grid as a polygon mesh, `endpoints`.
        """
        given = [name for name, value in rules.items() if value is not None]
        with busy(f"saving {Path(file).name}"):
            notes, cautions = _core.save_map(
                self._map, Path(file), self._rules(rules), given, self._limits
            )
        _notes.tell(notes)
        _notes.caution(f"{file}: {caution}" for caution in cautions)

    @property
    def _cells(self) -> _core.World:
        """Raises InputError but for a grid or voxels, so whatever needs those refuses the rest."""
        return self._map.cells()

    def _size_and_version(self) -> tuple[tuple[int, ...], int]:
        return tuple(self._cells.size()[: self.dimensions]), self._cells.version()

    def _endpoint(self, name: str, point: Any) -> tuple[float, ...]:
        """As the library takes it."""
        return _checks.triple(_checks.point(name, point, self.dimensions))

    def _query_array(self, queries: Any) -> NDArray[Any]:
        return _checks.query_array(queries, self.dimensions)

    def _in_own_terms(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Rows of results on this world, with their points as its user knows them."""
        return frame

    def _search_nearest(
        self, start: Any, goals: list[Any], algo: str, rules: Rules
    ) -> tuple[_core._Answer, int]:
        """The answer, and the place of the goal that was found, or else 0."""
        ends = self._endpoint("start", start), [self._endpoint("goal", goal) for goal in goals]
        with raising(rules) as watched:
            engines = self._engines(algo, watched)
            return engines.search_nearest(*ends, obstacle_rows(rules, self.dimensions))

    def _trace(
        self, result: Result, take: Callable[[tuple[Any, ...], bool], None] | None = None
    ) -> tuple[Any, ...]:
        """The steps of one of its results, found by searching again. `take` gets batches."""
        limit = result.expanded if result.status in ("limit", "timeout") else None
        goals = [self._endpoint("goal", goal) for goal in result.goals or [result.goal]]
        ends = self._endpoint("start", result.start), goals
        with raising(result.rules) as watched:
            obstacles = obstacle_rows(result.rules, self.dimensions)
            engines = self._engines(result.algo, watched)
            if take is None:
                return engines.trace(*ends, obstacles, limit)
            engines.trace_in_batches(*ends, obstacles, limit, take)
            return ()

    def _edited(self, low: Point, high: Point | None, blocked: bool) -> Self:
        cells = self._cells
        box = _checks.box(low, high, self.size)
        earlier = self._inherited | {key: (own, ()) for key, own in self._prepared.items()}

        later = self._later(_core.Map(cells.edited(box, blocked)))
        later._inherited = {
            key: (engines, (*boxes, box))
            for key, (engines, boxes) in list(earlier.items())[-MAX_PREPARED:]
            if len(boxes) < MAX_PENDING
        }
        return later

    def _later(self, edited: _core.Map) -> Self:
        """The next version, with nothing prepared."""
        later = object.__new__(type(self))
        vars(later).update(vars(self))
        later._map = edited
        later.version += 1
        # The lengths in a scenario beside the file no longer hold.
        later._file = None
        later._prepared, later._inherited = {}, {}
        return later

    def _rules(self, rules: Rules) -> _core.Rules:
        return self._map.resolved(to_core(rules, self.size, self._costs))

    def _free_bytes(self, rules: Rules) -> NDArray[np.uint8]:
        """`free` with its last axis packed, lowest bit first."""
        words = self._cells.free_bits(self._rules(rules)).astype("<u8", copy=False)
        return words.view(np.uint8).reshape(*self.size[:0:-1], -1)

    def _free(self, rules: Rules, with_body: bool = False) -> NDArray[np.bool_]:
        as_point = rules | {"radius": None, "footprint": None}
        packed = self._free_bytes(rules if with_body else as_point)
        return np.unpackbits(packed, axis=-1, count=self.size[0], bitorder="little").view(bool)

    def _key(self, algo: str, rules: Rules) -> Key:
        if not isinstance(algo, str):
            raise TypeError(f"algo takes a name such as 'astar', not {algo!r}")
        settings = f"{algo} {preparation_key(rules, self.size)}" if rules else algo
        return settings, _register.tokens.get(algo.partition(":")[0].strip())

    def _engines(self, algo: str, rules: Rules) -> _core.Engines:
        if isinstance(algo, str) and rules.get("extra_cost") is not None:
            return _core.Engines(self._map, self._rules(rules), algo)
        key = self._key(algo, rules)
        engines = self._prepared.get(key)
        if engines is None:
            if inherited := self._inherited.get(key):
                engines = inherited[0].updated(self._cells, inherited[1])
            else:
                with busy(f"preparing {algo}"):
                    engines = _core.Engines(self._map, self._rules(rules), algo)
            self._keep(key, algo, engines)
        return engines

    def _keep(self, key: Key, algo: str, engines: _core.Engines) -> None:
        if caveat := engines.caveat():
            _notes.caution([f"{algo}: {caveat}"])
        # Replaced whole, so that other threads need no lock.
        self._inherited = {k: v for k, v in self._inherited.items() if k != key}
        self._prepared = dict([*self._prepared.items(), (key, engines)][-MAX_PREPARED:])

    def _workload(
        self,
        rules: _core.Rules,
        options: _core.QueryOptions,
        queries: ArrayLike | None,
        scenarios: list[Path],
        limits: Limits | None = None,
    ) -> _core.Workload:
        given = None if queries is None else self._query_array(queries)
        if given is not None and len(given) == 0:
            raise InputError("ask for at least one query")
        workload, notes, oddities = _core.choose_queries(
            self._map,
            self.name.encode(errors="replace"),
            self._file,
            rules,
            options,
            given,
            scenarios,
            f"{self._limits},{_checks.limits_text(limits)}",
        )
        _notes.tell(notes)
        _notes.warn(oddities, depth=2)
        return workload

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.name!r}, {'x'.join(map(str, self.size))}>"

    def _repr_png_(self) -> bytes:
        return _display.preview(self, None)

    def __getstate__(self) -> dict[str, Any]:
        packed = self._cells.letters() if self.dimensions == 2 else self._free_bytes({}).tobytes()
        return {
            "name": self.name,
            "size": self.size,
            "level": _level.pickled(self._map),
            "level_options": self._level_options,
            "limits": self._limits,
            "cells": zlib.compress(packed, 1),
            "file": self._file and os.fspath(self._file),
            "sources": [*map(os.fspath, self._sources)],
            "costs": self._costs,
            "legend": self._cells.legend(),
            "version": self.version,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        size, packed = state["size"], zlib.decompress(state["cells"])
        if len(size) == 2:
            cells = _core.grid_from_letters(size[0], size[1], packed)
        else:
            free = np.frombuffer(packed, np.uint8).reshape(size[2], size[1], -1)
            cells = _core.voxels_from_bits(size, ~free)
        options, limits = state.get("level_options", {}), state.get("limits", "")
        if level := state.get("level"):
            cells = _level.restored(cells, level, options, limits)
        cells = cells.with_legend(state.get("legend", {}))
        file = state["file"] and Path(state["file"])
        World.__init__(self, _core.Map(cells), state["name"], file, state["costs"])
        self._sources += map(Path, state.get("sources", []))
        self.version = state.get("version", 0)
        self._level_options, self._limits = options, limits
