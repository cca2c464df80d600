"""Games of moving agents, and what their pathfinding cost."""

import json
import os
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd

from navbench import _checks, _core, _notes, _outputs, _rules
from navbench._base import File, World
from navbench._errors import InputError
from navbench._paths import MAPS
from navbench._progress import progress_bar


def _plain(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, World):
        raise TypeError("a world is no setting: give it as world=")
    raise TypeError(f"a setting takes a number, a bool, text or a list, not {value!r}")


def _as_toml(value: object) -> str:
    """TOML writes these kinds of value as JSON does."""
    if value is None or isinstance(value, Mapping):
        _plain(value)
    return json.dumps(value, ensure_ascii=False, default=_plain)


def _named(columns: dict[str, Any], name: str, names: Iterable[str]) -> None:
    columns[name] = pd.Categorical.from_codes(columns[name], pd.Index(list(names)))


def _split(columns: dict[str, Any], pairs: str, first: str, second: str) -> dict[str, Any]:
    """Puts two columns of tuples in the place of an array of pairs of points."""
    split: dict[str, Any] = {}
    for name, column in columns.items():
        if name == pairs:
            split[first], split[second] = ([*map(tuple, column[:, i].tolist())] for i in (0, 1))
        else:
            split[name] = column
    return split


class Simulation:
    """One simulation that `simulate` has played. Printing it gives the command's summary.

    Attributes:
        summary: The figures of the whole run, as in the command's JSON.
        repeats: False if it was limited by time, so that its seed may give another game next time.
            Each frame has the same in its `attrs`.
    """

    def __init__(self, play: _core.Play, sources: Iterable[Path] = ()) -> None:
        self._play = play
        self._sources = [source.absolute() for source in sources]
        self._run = json.loads(play.json())["runs"][0]
        self.summary: dict[str, Any] = self._run["summary"]
        self.repeats: bool = self._run["repeats"]

    def __repr__(self) -> str:
        return self._play.table(False)

    @property
    def details(self) -> str:
        """The tables of every figure, as `navbench sim --details` prints them."""
        return self._play.table(True)

    def _frame(self, columns: dict[str, Any]) -> pd.DataFrame:
        frame = pd.DataFrame(columns)
        frame.attrs["repeats"] = self.repeats
        return frame

    @cached_property
    def ticks(self) -> pd.DataFrame:
        """The load in each tick."""
        return self._frame(self._play.ticks()).rename_axis("tick")

    @cached_property
    def requests(self) -> pd.DataFrame:
        """One row for each path that was asked for."""
        columns = self._play.requests()
        _named(columns, "cause", self.summary["requests_by_cause"])
        return self._frame(_split(columns, "ends", "start", "goal"))

    @cached_property
    def edits(self) -> pd.DataFrame:
        """One row for each box that a tower or an obstacle blocked or freed."""
        return self._frame(_split(self._play.edits(), "box", "low", "high"))

    @cached_property
    def frames(self) -> pd.DataFrame:
        """One row for each agent at the end of each tick in which it is present."""
        columns = self._play.poses()
        _named(columns, "group", (group["name"] for group in self._run["groups"]))
        _named(columns, "state", self.summary["state_s"])
        for name, prefix in (("position", ""), ("facing", "facing_")):
            for axis, values in zip("xyz", columns.pop(name).T, strict=False):
                columns[prefix + axis] = values
        return self._frame(columns)

    @cached_property
    def paths(self) -> pd.DataFrame:
        """One row for each path that an agent took up. An empty one means that it has none."""
        return self._frame(self._play.paths())

    def save(self, file: File) -> None:
        """Saves the replay page (`.html`), or the figures in the format of another extension."""
        _outputs.spare(self._sources, Path(file))
        self._play.save(Path(file))

    def save_requests(self, file: File) -> int:
        """Saves the requests as a scenario, for `compare` or, if the map changed, for `replay`.

        Returns:
            How many were saved.
        """
        outputs = _outputs.of_scenario(Path(file), self._sources, self._play.changes_its_grid())
        _outputs.spare(self._sources, *outputs)
        return self._play.save_requests(Path(file))


def simulate(
    scenario: File,
    algo: str | None = None,
    *,
    world: World | None = None,
    seed: int | None = None,
    settings: Mapping[str, object] | None = None,
    frame_ms: float | None = None,
    frames: bool = True,
    limits: _checks.Limits | None = None,
    progress: bool | None = None,
    **rules: Unpack[_rules.Rules],
) -> Simulation:
    """Plays a scenario file, as `navbench sim` does. A wrong answer gives a warning.

    Args:
        scenario: A TOML file, or a bundled one such as `"stealth.toml"`.
        algo: In place of the file's.
        world: A grid or voxels, in place of the file's `map` and `level`, which it then need
            not have. Its costs and its edits come with it.
        seed: In place of the file's.
        settings: In place of the file's, as in `{"agents.guards.count": 40}`.
        frame_ms: The milliseconds a tick that paths may take, in place of the file's budget in
            expansions. Such a run does not repeat exactly.
        frames: Whether to keep what `frames`, `paths` and the replay page need.
        limits: Allows a larger map, as in `"file=4G"`.
        progress: Whether to show a bar. By default, in terminals and notebooks.
        **rules: Any of `Rules`, in place of those in the file's `[search]`. `costs` and
            `entry_cost` change only the letters that they name.
    """
    if algo is not None and not isinstance(algo, str):
        raise TypeError(f"algo takes the name of one algorithm, not {algo!r}")
    if settings is not None and not isinstance(settings, Mapping):
        raise TypeError(f"settings takes a mapping from keys to values, not {settings!r}")
    if world is not None and not isinstance(world, World):
        raise TypeError(f"world takes a grid or voxels, as `load` gives them, not {world!r}")
    if frame_ms is not None and "search.budget_ms" in (settings or {}):
        raise InputError("give frame_ms or the setting search.budget_ms, but not both")
    with progress_bar(progress, "ticks") as report, _rules.raising(rules) as watched:
        keys, objects = _rules.as_settings(watched)
        if twice := sorted(keys.keys() & (settings or {}).keys()):
            raise InputError(f"{twice[0]} is given twice: by its own name, and as a setting")
        play, sources, notes, oddities, faults = _core.simulate(
            Path(scenario),
            MAPS,
            [(key, _as_toml(value)) for key, value in {**(settings or {}), **keys}.items()],
            None if algo is None else _as_toml(algo),
            None if seed is None else _checks.whole("seed", seed),
            None if frame_ms is None else _checks.amount("frame_ms", frame_ms),
            _checks.switch("frames", frames),
            _checks.limits_text(limits),
            None
            if world is None
            else (world._map, world.name.encode(errors="replace"), world._costs),
            objects,
            report,
        )
    _notes.tell(notes)
    _notes.warn([*oddities, *faults])
    return Simulation(play, sources if world is None else sources + world._sources)
