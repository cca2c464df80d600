"""Suites: many maps, algorithms and rules from one TOML file."""

from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from navbench import _checks, _core, _notes, _options
from navbench._base import File
from navbench._frames import results_frame
from navbench._paths import MAPS
from navbench._progress import Report, progress_bar

if TYPE_CHECKING:
    from distributed import Client

MOST_PROBLEMS_SHOWN = 10


def run_suite(
    suite: File,
    *,
    out: File | None = None,
    shard: str | tuple[int, int] = "1/1",
    resume: bool = False,
    threads: int = 1,
    client: "Client | None" = None,
    progress: bool | None = None,
    index_dir: File | None = None,
) -> pd.DataFrame:
    """Runs a suite file and checks every answer, as `navbench suite` does.

    Wrong answers, bad maps and failing algorithms stop nothing. They give one warning, and are
    listed in the frame's `attrs["problems"]`.

    Args:
        out: Also saves the results, and each job as it ends, so that the run can be resumed.
        shard: Runs one part of the suite: `"2/3"` or `(2, 3)`, counting from 1.
        resume: Goes on with the run that was saving to `out`.
        threads: How many threads to use for each job's queries and preprocessing.
        client: A `dask.distributed.Client`, whose workers then run the jobs. They need this
            package, but none of the suite's files. Give each worker one thread, for steady times.
        progress: Whether to show a bar. By default, in terminals and notebooks.
        index_dir: Saves indexes in this folder, and loads them from it next time. With a `client`,
            it is a folder where the workers are.

    Returns:
        One row for each map, algorithm and query.
    """
    threads = _checks.whole("threads", threads, 1, _checks.MAX_THREADS)
    if client is not None and not hasattr(client, "submit"):
        raise TypeError(f"client takes a dask.distributed.Client, not {type(client).__name__}")
    file = None if out is None else Path(out)
    if file is not None:
        _core.check_output(file)
    folder = _options.index_folder(index_dir)
    if index_dir is not None and client is None:
        _core.make_index_folder(Path(index_dir))
    part = "/".join(map(str, shard)) if isinstance(shard, tuple) else str(shard)

    with (
        closing(_core.open_suite(Path(suite), MAPS, file, part, bool(resume))) as opened,
        progress_bar(progress, "jobs") as report,
    ):
        _notes.tell(opened.notes())
        if client is None:
            ended = _run_here(opened, threads, folder, report)
        else:
            from navbench._cluster import run_on_cluster

            ended = run_on_cluster(opened, threads, folder, client)
        total = len(opened.pending())
        for done, (job, oddities) in enumerate(ended, 1):
            _notes.warn(oddities)
            if report:
                report(opened.name(job), done, total)
        results, problems, notes = opened.finish()

    _notes.caution(results.cautions())
    _notes.tell(notes)
    if problems:
        more = len(problems) - MOST_PROBLEMS_SHOWN
        lines = problems[:MOST_PROBLEMS_SHOWN] + ([f"and {more} more"] if more > 0 else [])
        _notes.warn(["\n".join(lines)])
    frame = results_frame(results)
    frame.attrs["problems"] = problems
    return frame


def _run_here(
    suite: _core.OpenSuite, threads: int, index_dir: bytes, report: Report | None
) -> Iterator[tuple[int, list[str]]]:
    """Runs and saves each job that is left, and then yields it with its warnings."""
    pending = suite.pending()
    for done, job in enumerate(pending):

        def show(algo: str, _done: int, _total: int, job: int = job, done: int = done) -> None:
            if report:
                report(f"{algo} on {suite.name(job)}", done, len(pending))

        yield job, suite.run(job, threads, index_dir, show)
