"""Timed and checked runs on a world that changes."""

from collections.abc import Iterable
from pathlib import Path
from typing import Unpack

import pandas as pd

from navbench import _checks, _core, _notes, _options, _outputs
from navbench._base import File, Sample, World
from navbench._checks import Limits
from navbench._compare import _algorithm_names, _baseline_name
from navbench._errors import InputError
from navbench._frames import results_frame
from navbench._progress import progress_bar
from navbench._rules import Rules, raising, to_core
from navbench._world import wrap


def replay(
    scenario: File | World,
    algos: str | Iterable[str] | None = None,
    *,
    baseline: str | None = None,
    update: str | Iterable[str] = "dynamic",
    sample: Sample = "all",
    doors: int | None = None,
    door_reach: int | None = None,
    movers: int | None = None,
    mover_size: int | None = None,
    steps: int | None = None,
    queries: int | None = None,
    agents: int | None = None,
    seed: int | None = None,
    save: File | None = None,
    repeat: int | None = None,
    warmup: bool = True,
    cold: bool = False,
    paths: bool = False,
    out: File | None = None,
    details: bool = False,
    progress: bool | None = None,
    limits: Limits | None = None,
    index_dir: File | None = None,
    **rules: Unpack[Rules],
) -> pd.DataFrame:
    """Times updates and searches apart, and checks every answer, as `navbench replay` does.

    Args:
        scenario: A dynamic scenario's file, or a world to generate one on.
        algos: Names with any options, or `"all"`. By default, those with local updates.
        update: `"static"`, `"dynamic"` or `"modifiers"`, several of them, or `"all"`.
        sample: Asks this many queries, evenly spaced. The edits still apply.
        doors, door_reach, movers, mover_size, steps, queries, agents, seed: What to generate on a
            world.
        save: Also writes the scenario to this file.
        baseline, details: As for `compare`.
        repeat, warmup, cold, paths, out, progress, limits, index_dir, rules: As for `compare`.

    Returns:
        The rows of `compare`, with `version`, `stale`, `update` and the run's `update_ns`.
    """
    names, against = _algorithm_names(algos), _baseline_name(baseline)
    modes = update if isinstance(update, str) else ",".join(update)
    asked = _options.of_queries(sample=sample)
    options = _options.of_run(
        repeat=repeat, warmup=warmup, cold=cold, paths=paths, index_dir=index_dir
    )
    if out is not None:
        _core.check_output(Path(out))

    if isinstance(scenario, World):
        start, sources = scenario, scenario._sources
        chosen = _core.generate_replay(
            start._cells,
            start.name.encode(errors="replace"),
            start._rules(rules),
            _count("doors", doors, 0),
            _count("movers", movers, 0),
            _count("mover_size", mover_size, 1),
            _count("steps", steps, 1),
            _count("queries", queries, 0),
            _count("agents", agents, 1),
            None if seed is None else _checks.whole("seed", seed),
            _count("door_reach", door_reach, 0, _core.max_door_reach),
            _checks.limits_text(limits),
        )
    else:
        if any(
            knob is not None
            for knob in (doors, door_reach, movers, mover_size, steps, queries, agents, seed)
        ):
            raise InputError(
                "a scenario's file has its own doors, movers and the like: "
                "to generate one on a map, give nb.load(file)"
            )
        chosen, sources, oddities = _core.load_replay(
            Path(scenario), to_core({"costs": rules.get("costs")}), _checks.limits_text(limits)
        )
        _notes.warn(oddities)
        start = wrap(_core.Map(chosen.start()), "")
    outputs = [] if out is None else [Path(out)]
    if save is not None:
        outputs += _outputs.of_scenario(Path(save), sources, has_patches=start.dimensions == 2)
    _outputs.spare(sources, *outputs)
    if save is not None:
        chosen.save(Path(save))

    with raising(rules) as watched, progress_bar(progress, "searches") as report:
        results, left_out, notes = chosen.run(
            start._rules(watched), names, modes, asked, options, report, against
        )
    _notes.warn(notes)
    _notes.warn_of_faults(results.faults(), left_out + results.cautions())
    if out is not None:
        results.save(Path(out), against, details)
    return results_frame(results, against)


def _count(name: str, value: int | None, least: int, most: int = _core.max_in_recipe) -> int | None:
    return None if value is None else _checks.whole(name, value, least, most)
