"""Which search a game should ship."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Unpack

import pandas as pd

from navbench import _core, _notes, _options, _outputs
from navbench._base import File, World
from navbench._compare import _algorithm_names
from navbench._errors import InputError
from navbench._progress import progress_bar
from navbench._rules import Rules, raising
from navbench._simulate import Simulation
from navbench._world import load


def _with_keywords(text: str) -> str:
    """Turns the advice "--frame-ms 4" into "frame_ms=4"."""

    def keyword(flag: re.Match[str]) -> str:
        return flag[1].replace("-", "_") + ("=" if flag[2] else "")

    return re.sub(r"(?<=[ (])--([a-z][a-z-]*)( (?=\d))?", keyword, text)


class Advice:
    """What `advise` found. Printing it gives the command's table and verdict.

    Attributes:
        choice: The search to ship, or None if nothing fits. `runner_up` is the next.
        tied: The searches that another run may choose instead, as they are within noise.
        max_agents: About how many agents the budget has room for, with the choice.
        would_fit: If nothing fits: searches, each with the keywords under which it would.
        verdict: All that in plain sentences.
        candidates: One row for each search, with the fields of the command's JSON.
        left_out: The searches that do not support the rules, each with the reason.
    """

    def __init__(self, found: _core.Advice, sources: Iterable[Path] = ()) -> None:
        self._found = found
        self._sources = list(sources)
        fields = self.to_dict()
        self.choice: str | None = fields["choice"]
        self.runner_up: str | None = fields["runner_up"]
        self.tied: list[str] = fields["tied"]
        self.max_agents: int | None = fields["max_agents"]
        self.would_fit: list[dict[str, Any]] = fields["would_fit"]
        self.verdict = _with_keywords("\n".join(fields["verdict"]))
        self.candidates = pd.DataFrame(fields["candidates"])
        self.left_out: dict[str, str] = {row["algo"]: row["reason"] for row in fields["left_out"]}

    def __repr__(self) -> str:
        return _with_keywords(self._found.table().rstrip())

    def to_dict(self) -> dict[str, Any]:
        """As the command's JSON."""
        return dict(json.loads(self._found.json()))

    def save(self, file: File) -> None:
        """Saves the page (`.html`), or the figures in the format of another extension."""
        _outputs.spare(self._sources, Path(file))
        self._found.save(Path(file))


def advise(
    world: World | File | Simulation,
    agents: int | None = None,
    frame_ms: float | None = None,
    *,
    algos: str | Iterable[str] | None = None,
    fps: float | None = None,
    ask_every: float | None = None,
    edit_every: float | None = None,
    goals: int | None = None,
    range: float | None = None,
    seconds: float | None = None,
    seed: int | None = None,
    wait_ms: float | None = None,
    memory_mb: float | None = None,
    load_ms: float | None = None,
    max_excess: float | None = None,
    progress: bool | None = None,
    **rules: Unpack[Rules],
) -> Advice:
    """Plays one game with each search, and says which to ship, as `navbench advise` does.

    Args:
        world: A world or a map file, or a simulation whose requests and edits are the game.
        agents: The number that ask for paths.
        frame_ms: The time that pathfinding may take in each frame.
        algos: The candidates. By default, all that support the rules.
        fps: Frames a second, by default 60.
        ask_every: The seconds between an agent's requests, by default 1.
        edit_every: The seconds between doors opening or shutting. By default the map never changes.
        goals: All agents share this many goals.
        range: The farthest that a goal is, in cells.
        seconds: How much of the game to play, however long that takes.
        wait_ms: The longest wait for 99% of the paths, by default 100.
        memory_mb: The most memory that the pathfinder may hold.
        load_ms: The longest that it may take to set up, by default 3,000.
        max_excess: How much more than the best its paths may cost, by default 5 percent.
        progress: Whether to show a bar. By default, in terminals and notebooks.
        rules: See `Rules`.
    """
    keywords = _core.Game.keywords
    given = {name: value for name, value in locals().items() if name in keywords}
    game = _core.Game(_options.checked(keywords, given, "a game's options"))
    names = _algorithm_names(algos)
    if isinstance(world, Simulation):
        if unwanted := [*rules, *(["seed"] if seed is not None else [])]:
            raise InputError(f"a simulation has its own {unwanted[0]}: give it to `simulate`")
        with progress_bar(progress, "steps") as report:
            found = _core.advise_on_play(world._play, game, names, report)
    else:
        if not isinstance(world, World):
            world = load(world, costs=rules.get("costs"))
        with raising(rules) as watched, progress_bar(progress, "steps") as report:
            name = world.name.encode(errors="replace")
            found = _core.advise_on_map(
                world._map, name, world._rules(watched), game, names, report
            )
    _notes.warn(found.faults())
    return Advice(found, world._sources)
