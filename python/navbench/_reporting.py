"""The HTML report, from Python."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path

from navbench import _checks, _outputs, _report
from navbench._base import File
from navbench._errors import InputError
from navbench._simulate import Simulation


def report(
    inputs: File | Simulation | Iterable[File | Simulation],
    out: File,
    *,
    baseline: str | None = None,
    labels: Mapping[str, str] | None = None,
    limits: _checks.Limits | None = None,
) -> None:
    """Saves one offline HTML page, as `navbench report` does.

    Args:
        inputs: At most one JSON file of benchmark results, and any number of simulations, each as
            `simulate` gave it or as a saved JSON file. The runs of one game share a table.
        out: The page, which ends in `.html`.
        baseline: The algorithm that the ratios of benchmark results are against.
        labels: What to call algorithms, as in `{"astar:weight=1.5": "WA*"}`.
        limits: Allows a larger file, as in `"results=32G"`.
    """
    if isinstance(inputs, str | os.PathLike | Simulation):
        inputs = [inputs]
    elif hasattr(inputs, "columns"):
        raise TypeError("a report takes saved results, and no frame: give `compare` out='r.json'")
    sources: list[tuple[Path, bytes | None]] = []
    read: list[Path] = []
    for each in inputs:
        if isinstance(each, Simulation):
            sources.append((Path("a simulation"), each._play.json()))
            read += each._sources
        else:
            sources.append((Path(each), None))
            read.append(Path(each))
    if not sources:
        raise InputError("a report needs results or a simulation")
    page = Path(out)
    if page.suffix.lower() != ".html":
        raise InputError(f"a report is an HTML page, so its name ends in .html: {str(page)!r}")
    _outputs.spare(read, page)
    _report.write(sources, page, _checks.limits_text(limits), baseline or "", dict(labels or {}))
