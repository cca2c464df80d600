"""Timed and checked comparisons, and the files that hold them."""

from collections.abc import Iterable
from os import PathLike
from pathlib import Path
from typing import Literal, Unpack

import pandas as pd
from numpy.typing import ArrayLike

from navbench import _checks, _core, _level, _notes, _options, _outputs
from navbench._base import File, Sample, World
from navbench._checks import Limits
from navbench._errors import InputError
from navbench._frames import results_frame
from navbench._paths import MAPS
from navbench._progress import busy, progress_bar
from navbench._rules import Rules, raising
from navbench._scenarios import Scenarios, share_among
from navbench._world import load


def algorithms() -> pd.DataFrame:
    """Every algorithm by name, with its guarantee, Boost baseline, options and citation."""
    return pd.DataFrame(_core.algorithms()).set_index("name")


def rule_support() -> pd.DataFrame:
    """Whether each algorithm, with its default options, supports each rule that some do not.

    The columns are the rules' keywords, with `four_moves` (six in voxels) and `several_goals`.
    """
    return pd.DataFrame(_core.rule_support()).set_index("name")


def compare(
    world: World | File | Iterable[World | File],
    algos: str | Iterable[str] | None = None,
    *,
    baseline: str | None = None,
    queries: ArrayLike | None = None,
    scen: Scenarios | None = None,
    random: int | None = None,
    seed: int | None = None,
    sample: Sample | None = None,
    scale_map: bool = False,
    lengths: Literal["octile", "four", "euclidean", "ignore"] | None = None,
    repeat: int | None = None,
    warmup: bool = True,
    cold: bool = False,
    threads: int = 1,
    paths: bool = False,
    must_expand: bool = False,
    out: File | None = None,
    details: bool = False,
    progress: bool | None = None,
    limits: Limits | None = None,
    index_dir: File | None = None,
    **rules: Unpack[Rules],
) -> pd.DataFrame:
    """Times algorithms on the same queries and checks every answer, as `navbench compare` does.

    With none of `queries`, `scen` and `random`, it samples the map's own scenario file, or
    else asks random queries. A wrong answer gives a warning, and has its reason in `fault`.

    Args:
        world: A world or a map file, or several.
        algos: Names with any options, or `"all"`. By default, those that suit the map.
        baseline: The algorithm that ratios are against, in `out`, `summarize`, `table` and
            `paired`. It joins `algos` if it is not among them.
        queries: N x 2 x dimensions, or N rows of start and goal side by side. On a graph,
            pairs of labels. On a polygon mesh, real numbers.
        scen: A scenario file, a folder, a glob, or a list of those. Each map takes its own.
        random: The number of queries between random free cells, drawn from `seed`.
        sample: Takes this many queries, evenly spaced, or `"all"`.
        scale_map: Scales the map to the size that its scenario declares.
        lengths: What the scenario's lengths measure. The default is `"octile"`.
        repeat: Timed passes, by default 3. Each query keeps its fastest.
        cold: Asks each query once, in a shuffled order, after emptying the caches.
        threads: How many threads to use for the queries and for preprocessing.
        paths: Adds a `path` column.
        must_expand: Adds the nodes that any A* with each search's heuristic must expand.
        out: Also saves the results, in the format of its extension, such as .json.
        details: A .txt or .md file gets every table, in place of the one that names the winner.
        progress: Whether to show a bar. By default, in terminals and notebooks.
        limits: Allows larger input, as in `"file=4G"`.
        index_dir: Saves indexes in this folder, and loads them from it next time.
        rules: See `Rules`.

    Returns:
        One row for each map, algorithm and query.
    """
    maps = [world] if isinstance(world, World | str | PathLike) else list(world)
    if not maps:
        raise InputError("there are no maps to run on")
    if not all(isinstance(entry, World | str | PathLike) for entry in maps):
        raise TypeError(
            "compare takes worlds or map files; `Grid`, `Voxels`, `Graph` and `PolygonMesh` "
            "make worlds"
        )
    names, against = _algorithm_names(algos), _baseline_name(baseline)
    options = _options.of_run(
        repeat=repeat,
        warmup=warmup,
        cold=cold,
        threads=threads,
        paths=paths,
        must_expand=must_expand,
        index_dir=index_dir,
    )
    asked = _options.of_queries(
        random=random, seed=seed, sample=sample, scale_map=scale_map, lengths=lengths
    )
    if out is not None:
        _core.check_output(Path(out))

    results = _core.Results()
    worlds = []
    map_names = [entry.name if isinstance(entry, World) else Path(entry).name for entry in maps]
    shares = share_among(scen, map_names, _checks.limits_text(limits))
    if out is not None:
        for entry, scenarios in zip(maps, shares, strict=True):
            files = entry._sources if isinstance(entry, World) else [Path(entry)]
            beside = [found for file in files[:1] if (found := _core.find_scenario(file))]
            _outputs.spare([*files, *scenarios, *beside], Path(out))
    for entry, scenarios in zip(maps, shares, strict=True):
        loaded = (
            entry
            if isinstance(entry, World)
            else load(entry, costs=rules.get("costs"), limits=limits)
        )
        if out is not None:
            _outputs.spare(loaded._sources, Path(out))
        workload = loaded._workload(loaded._rules(rules), asked, queries, scenarios, limits)
        level = _level.to_core(loaded._level_options)
        with raising(rules) as watched, progress_bar(progress, "searches") as report:
            comparison, left_out = workload.set_up(
                loaded._rules(watched), names, _map_file(loaded), level, against
            )
            part, notes = comparison.run(options, report)
        _notes.warn(notes)
        _notes.warn_of_faults(part.faults(), left_out + part.cautions())
        results.add_job(part, comparison)
        worlds.append(loaded if loaded is entry else None)

    if out is not None:
        results.save(Path(out), against, details)
    return _in_own_terms(results_frame(results, against), worlds)


def _in_own_terms(frame: pd.DataFrame, worlds: list[World | None]) -> pd.DataFrame:
    """`worlds` has the one that the user gave for each job, and `None` for a file."""
    parts = [
        rows if world is None else world._in_own_terms(rows)
        for world, (_, rows) in zip(worlds, frame.groupby("job"), strict=True)
    ]
    return pd.concat(parts)


def _map_file(world: World) -> str:
    """What would name the world on a command line. Empty if no file holds it."""
    file = world._file
    if file is None:
        return ""
    if file.parent == MAPS and not Path(file.name).exists():
        return file.name
    shortest = file.relative_to(Path.cwd()) if file.is_relative_to(Path.cwd()) else file
    return bytes(shortest).decode(errors="replace")


def _algorithm_names(algos: str | Iterable[str] | None) -> list[str]:
    if algos is None:
        return []
    names = algos.split(",") if isinstance(algos, str) else list(algos)
    if not all(isinstance(name, str) for name in names):
        raise TypeError(f"algos takes names such as 'astar', not {names!r}")
    if not names:
        raise InputError("there are no algorithms to run")
    return [name.strip() for name in names]


def _baseline_name(baseline: str | None) -> str:
    if baseline is not None and (not isinstance(baseline, str) or not baseline.strip()):
        raise TypeError(f"baseline takes a name such as 'astar', not {baseline!r}")
    return (baseline or "").strip()


def read_results(file: File, *, limits: Limits | None = None) -> pd.DataFrame:
    """Reads a JSON file of results, as the frame that `compare` gives.

    A suite's failed runs and missing shards have no rows, so each gives a warning.
    """
    with busy(f"reading {Path(file).name}"):
        results = _core.read_results(Path(file), _checks.limits_text(limits))
    if failures := results.failures():
        _notes.warn([f"{file} lacks runs that failed ({len(failures)}), such as: {failures[0]}"])
    # A merge that has every shard records them as 1/1.
    shards = results.shards()
    if shards and shards != ["1/1"]:
        _notes.warn([f"{file} is a part of its suite: it has only shard {', '.join(shards)}"])
    _notes.caution(results.cautions())
    return results_frame(results)
