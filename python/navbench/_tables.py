"""Tables for a paper, and paired comparisons."""

import hashlib
import io
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from numbers import Integral
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import pandas as pd

from navbench import _checks, _core, _notes
from navbench._base import File
from navbench._checks import Limits
from navbench._errors import InputError
from navbench._frames import CLAIMS, MARKS, MEASURED, PASSES, SAME_PROBLEM, check_frame, update_ns

By = Literal["map", "family", "all"]
Columns = str | Mapping[str, str | None] | Iterable[str]

# What the library's tables read of a run, and of a query.
OF_RUN = [
    *("map", "map_hash", "family", "name", "job", "caveat", "build_ns", "prepare_ns", "load_ns"),
    *CLAIMS,
    *PASSES,
    *(mark for mark in MARKS if mark not in PASSES),
]
OF_QUERY = [
    *("id", "start", "goal", "expanded", "generated", "oracle", "message", "euclidean_optimum"),
    *("length", "turns", "turning_degrees", "clearance", "first_move_ns", "must_expand"),
    *MEASURED,
]
RULE = re.compile(r"(?:^| )([a-z_]+)=")
TEXT_COLUMNS = ["on", "map", "family", "algo", "baseline", "baseline_caveat", "unranked"]


@dataclass(frozen=True)
class Table:
    """A table of results and its notes, in each form. `print` and a notebook show it.

    Attributes:
        latex: Floats that fit a two-column page, for `\\input`.
        csv: The figures as plain numbers, which `frame` has too.
    """

    text: str
    markdown: str = field(repr=False)
    latex: str = field(repr=False)
    csv: str = field(repr=False)

    @property
    def frame(self) -> pd.DataFrame:
        return pd.read_csv(
            io.StringIO(self.csv),
            dtype=dict.fromkeys(TEXT_COLUMNS, str),
            keep_default_na=False,
            na_values=[""],
        )

    def save(self, file: File) -> None:
        """Writes the form that the extension stands for: .tex, .md, .csv or .txt."""
        forms = {".tex": self.latex, ".md": self.markdown, ".csv": self.csv, ".txt": self.text}
        form = forms.get(Path(file).suffix.lower())
        if form is None:
            raise InputError(f"{file}: unknown extension: use one of {', '.join(forms)}")
        _core.write_file(Path(file), form.encode())

    def __repr__(self) -> str:
        return self.text

    def _repr_markdown_(self) -> str:
        return self.markdown


def table(
    results: pd.DataFrame | File,
    columns: Columns | None = None,
    *,
    baseline: str | None = None,
    labels: Mapping[str, str] | None = None,
    by: By | None = None,
    limits: Limits | None = None,
) -> Table:
    """One table of results, as `navbench report --columns` makes it.

    Args:
        results: A frame from `compare`, `run_suite`, `replay` or `read_results`, or a JSON file.
        columns: Their names in order, as in `"algo,time=Time"`, or a dict of names and labels.
            An unknown name gives an error that lists them all. By default, the usual ones.
        baseline: The algorithm that `speed_up` is against. By default, the one that `compare`
            was given, or else each one's Boost baseline.
        labels: What to call algorithms, as in `{"astar:weight=1.5": "WA*"}`.
        by: Gives each algorithm a row for each map, for each family, or for all maps together.
            By default, as `columns` names `map`, `family` or neither.
    """
    if isinstance(columns, str):
        named = [_name_and_label(part) for part in re.split(r"(?<!\\),", columns)]
    elif isinstance(columns, Mapping):
        named = [(name, label or "") for name, label in columns.items()]
    else:
        named = [_name_and_label(part) for part in columns or []]
    if columns is not None and not named:
        raise InputError("there are no columns to show")
    if baseline is None and isinstance(results, pd.DataFrame):
        baseline = results.attrs.get("baseline")
    options = _core.TableOptions(baseline or "", named, dict(labels or {}), by, [])
    return _tabulate(results, options, limits)


def paired(
    results: pd.DataFrame | File,
    algo: str | Iterable[str] | None = None,
    baseline: str | None = None,
    *,
    of: str | Iterable[str] = "time",
    labels: Mapping[str, str] | None = None,
    by: By | None = None,
    limits: Limits | None = None,
) -> Table:
    """Tests algorithms against a baseline on the same queries, as `--paired` does.

    Each gets the geometric mean of its figure over the baseline's, a 95% interval, and the `p` of
    Wilcoxon's signed-rank test: once over queries, and once over maps. Fewer than 6 pairs give no
    interval and no `p`. Pairs that are wrong, unsolved or zero are dropped, and counted.

    Args:
        algo: One or several. By default, all but the baseline.
        baseline: By default, the one that `compare` was given.
        of: `"time"`, `"expanded"`, `"generated"` or `"cost"`, or several.
        results, labels, by: As for `table`. By default, all maps are weighed together.
    """
    if baseline is None and isinstance(results, pd.DataFrame):
        baseline = results.attrs.get("baseline")
    if not baseline:
        raise InputError("paired needs a baseline, the algorithm to pair the others with")
    measures = _listed(of)
    if not measures:
        raise InputError("there are no measures to pair")
    options = _core.TableOptions(baseline, [], dict(labels or {}), by, measures)
    return _tabulate(results, options, limits, [] if algo is None else _listed(algo))


def _listed(names: str | Iterable[str]) -> list[str]:
    return [name.strip() for name in (names.split(",") if isinstance(names, str) else names)]


def _name_and_label(column: str) -> tuple[str, str]:
    name, _, label = column.partition("=")
    return name.strip(), label.strip().replace("\\,", ",")


def _tabulate(
    results: pd.DataFrame | File,
    options: _core.TableOptions,
    limits: Limits | None,
    algos: list[str] | None = None,
) -> Table:
    if isinstance(results, str | PathLike):
        runs, failures = _core.read_results(Path(results), _checks.limits_text(limits)), []
    else:
        runs = _results_of(results)
        # A frame has the rows of wrong answers, and none of a suite's other problems.
        failures = [
            line for line in results.attrs.get("problems", []) if "wrong answer" not in line
        ]
    forms, problems = _core.tabulate(runs, options, algos or [], failures)
    _notes.warn(problems[:1])
    return Table(*forms)


def _results_of(frame: pd.DataFrame) -> _core.Results:
    check_frame(frame)
    if lacking := [
        name for name in (*SAME_PROBLEM, "id", "status", "time_ns") if name not in frame
    ]:
        raise InputError(f"the frame of results lacks the columns {', '.join(lacking)}")
    results = _core.Results()
    frame = frame.assign(cold="cold" in frame and frame["cold"].eq(True))
    for _, job in frame.groupby([*SAME_PROBLEM, "cold"], sort=False):
        for algo, rows in job.groupby("algo", sort=False):
            if rows["id"].nunique() < job["id"].nunique():
                raise InputError(
                    f"{algo} lacks queries that others have on {rows['map'].iloc[0]}: "
                    "select the same queries for every algorithm, as by `id` or `optimum`"
                )
            if rows["id"].duplicated().any():
                raise InputError(
                    f"{algo} has a query twice in one job on {rows['map'].iloc[0]}: "
                    "give each frame that you join its own numbers in `job`"
                )
            results.add_run(_run_of(rows.sort_values("id")))
    return results


def _run_of(rows: pd.DataFrame) -> _core.Run:
    first = rows.iloc[0]
    heading = json.loads(rows.filter(OF_RUN).iloc[0].to_json(double_precision=15))
    _, *rules = RULE.split(first["rules"])
    asked = repr(rows.filter(["id", "start", "goal"]).to_numpy().tolist())
    heading |= {
        "rules": dict(zip(rules[::2], rules[1::2], strict=True)),
        "queries_hash": hashlib.sha256(asked.encode()).hexdigest(),
        "index_bytes": None if pd.isna(first.get("memory_bytes")) else int(first["memory_bytes"]),
    }
    is_on_graph = heading.get("metric") == "graph weights"
    queries = rows.filter(OF_QUERY).assign(time_ns=rows["time_ns"].round())
    for end in {"start", "goal"} & {*queries} if is_on_graph else ():
        queries[end] = queries[end].map(_vertex)
    listed = queries.to_json(orient="records", double_precision=15)
    return _core.Run(f'{{"run": {json.dumps(heading)}, "rows": {listed}}}', update_ns(rows))


def _vertex(label: Any) -> list[int] | None:
    return [int(label)] if isinstance(label, Integral) and 0 <= int(label) < 2**31 else None
