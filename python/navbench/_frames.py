"""Results as pandas frames, and their summary."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from navbench import _core
from navbench._core import FieldType
from navbench._errors import InputError

# Fixed types, so that a column that happens to be all null is still a number.
DTYPES: dict[FieldType, Any] = {
    FieldType.whole: "int64",
    FieldType.counter: "Int64",
    FieldType.number: "float64",
    FieldType.remark: object,
    FieldType.point: object,
    FieldType.path: object,
    FieldType.numbers: object,
}
SHAPE_COLUMNS = ["turns", "turning_degrees", "clearance"]
# What the library's statistics read of a query.
MEASURED = ["status", "cost", "optimum", "time_ns", "fault", "stale"]
PASSES = ["pass_ns", "pass_cpu_ns", "disturbed"]
CLAIMS = ["algo", "metric", "guarantee", "bound", "complete", "twin", "twin_caveat"]
SPEED_UP = ["speed_up", "speed_up_low", "speed_up_high"]
# A summary has these only where some run needs them. Each has its words in a plot.
MARKS = {
    "cold": "cold",
    "random_fallback": "random queries",
    "disturbed": "disturbed",
    "fell_back": "fell back",
}

# Rows can be compared where all of these agree.
SAME_PROBLEM = ["map", "map_hash", "rules", "job"]
SAME_QUERY = [*SAME_PROBLEM, "id", "start", "goal"]


def _column(name: str, kind: FieldType, values: list[Any]) -> "pd.Series[Any]":
    if kind in (FieldType.whole, FieldType.counter):
        largest = max(filter(None, values), default=0)
        if largest > np.iinfo(np.int64).max:
            raise InputError(f"{name} is {largest}, which is too large for a frame")
    if kind == FieldType.nested:
        values = [" ".join(f"{k}={_listed(v)}" for k, v in (each or {}).items()) for each in values]
    elif kind == FieldType.whole and None in values:
        kind = FieldType.number
    elif kind == FieldType.point:
        values = [point[0] if point and len(point) == 1 else point for point in values]
    elif kind == FieldType.path:
        values = [_vertices_listed(path) for path in values]
    column: pd.Series[Any] = pd.Series(values, dtype=DTYPES.get(kind))
    return column


def _vertices_listed(path: NDArray[Any] | None) -> object:
    """A vertex is a point of one coordinate, and frames hold it as a number."""
    return path if path is None or path.shape[1] > 1 else path[:, 0].tolist()


def _listed(value: object) -> object:
    return [_listed(item) for item in value] if isinstance(value, tuple) else value


def results_frame(results: _core.Results, baseline: str = "") -> pd.DataFrame:
    """One row for each algorithm and query. A run's fields stand on each of its rows."""
    counts = results.query_counts()
    columns = {}
    for name, kind, of_run, values in results.columns():
        column = _column(name, kind, values)
        columns[name] = column.repeat(counts).reset_index(drop=True) if of_run else column
    frame = pd.DataFrame(columns)
    frame.attrs["context"] = results.context()
    if baseline:
        frame.attrs["baseline"] = baseline
    return frame


def batch_frame(queries: NDArray[Any], columns: dict[str, Any]) -> pd.DataFrame:
    for counter in ("expanded", "generated"):
        columns[counter] = pd.arrays.IntegerArray(columns[counter], columns[counter] < 0)
    if "path" in columns:
        columns["path"] = pd.Series(columns["path"], dtype=object)
    starts, goals = (list(zip(*queries[:, end].T.tolist(), strict=True)) for end in (0, 1))
    return pd.DataFrame({"start": starts, "goal": goals, **columns})


def check_frame(results: pd.DataFrame) -> None:
    if not isinstance(results, pd.DataFrame) or "algo" not in results:
        raise TypeError("this takes a frame from `compare` or `read_results`")
    if results.empty:
        raise InputError("the frame of results has no rows")


def rows_of(results: pd.DataFrame, algo: str) -> pd.DataFrame:
    check_frame(results)
    rows = results[results["algo"] == algo]
    if rows.empty:
        known = ", ".join(results["algo"].unique())
        raise InputError(f"these results have no algorithm {algo!r}, but: {known}")
    return rows


def paired(ours: pd.DataFrame, theirs: pd.DataFrame, column: str) -> pd.DataFrame:
    """`column` as `ours` and `theirs`, for each query that both were asked.

    Where a frame has a query more than once, the repeats are averaged.
    """
    keys = SAME_QUERY
    sides = [
        rows[keys].assign(value=rows[column].astype(float)).groupby(keys, sort=False).mean()
        for rows in (ours, theirs)
    ]
    both = sides[0].reset_index().merge(sides[1].reset_index(), on=keys)
    return both.rename(columns={"value_x": "ours", "value_y": "theirs"})


def update_ns(rows: pd.DataFrame) -> int:
    return int(rows["update_ns"].fillna(0).iloc[0]) if "update_ns" in rows else 0


def _as_run(rows: pd.DataFrame) -> _core.Run:
    known = rows.filter(MEASURED).assign(status=rows["status"], time_ns=rows["time_ns"].round())
    listed = known.to_json(orient="records", double_precision=15)
    passes = rows.filter(PASSES).iloc[0].to_json()
    return _core.Run(f'{{"run": {passes}, "rows": {listed}}}', update_ns(rows))


def _caveat(rows: pd.DataFrame, baseline: pd.DataFrame | None) -> str | None:
    if baseline is None:
        return "the baseline did not run beside it"
    ours, theirs = (
        _core.Run(f'{{"run": {side.filter(CLAIMS).iloc[0].to_json()}, "rows": []}}', 0)
        for side in (rows, baseline)
    )
    return ours.problem_difference(theirs) or None


def _speed_up(rows: pd.DataFrame, baseline: pd.DataFrame | None) -> dict[str, float | None]:
    """Over the queries that both have. The times of a repeated query are averaged."""
    if baseline is None:
        return dict.fromkeys(SPEED_UP)
    firsts = {name: "first" for name in ("status", "fault", "update_ns", *PASSES) if name in rows}
    ours, theirs = (
        timed.groupby(SAME_QUERY, sort=False).agg(firsts | {"time_ns": "mean"}).reset_index()
        for timed in (side.dropna(subset="time_ns") for side in (rows, baseline))
    )
    ours = ours.merge(theirs[SAME_QUERY])
    theirs = ours[SAME_QUERY].merge(theirs)
    if ours.empty:
        return dict.fromkeys(SPEED_UP)
    return dict(zip(SPEED_UP, _as_run(ours).speed_up(_as_run(theirs)), strict=True))


def _figures(rows: pd.DataFrame, baseline: pd.DataFrame | None) -> dict[str, Any]:
    summary = _as_run(rows).summary()
    figures = {name: summary[name] for name in ("queries", "found", "wrong")}
    if "update" in rows:
        figures |= {"update": rows["update"].iloc[0], "update_ms": update_ns(rows) / 1e6}
        figures |= {name: summary[name] for name in ("hit", "missed")}
    mean_of = rows.filter(["time_ns", "expanded", *SHAPE_COLUMNS]).astype(float).mean()
    # An algorithm that keeps no counters still has 0 for a query that was never searched.
    is_counted = mean_of["expanded"] > 0 or rows["expanded"].notna().all()
    means = {
        "time_us": mean_of["time_ns"] / 1e3,
        **_speed_up(rows, baseline),
        "expanded": mean_of["expanded"] if is_counted else None,
        "length": summary["length"],
    } | {name: mean_of[name] for name in SHAPE_COLUMNS if name in rows}
    if "first_move_ns" in rows:
        means["first_move_us"] = rows["first_move_ns"].astype(float).mean() / 1e3
    if "excess" in rows:
        means |= {"mean_excess": rows["excess"].mean(), "worst_excess": rows["excess"].max()}
    return figures | {name: math.nan if mean is None else mean for name, mean in means.items()}


def _load_ms(row: "pd.Series[Any]") -> float:
    return np.nan if pd.isna(row["load_ns"]) else float(row["load_ns"]) / 1e6


def summarize(results: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """One row for each map and algorithm of a frame from `compare` or `read_results`.

    Args:
        baseline: The algorithm that `speed_up` is against. By default, the one that `compare`
            was given, or else each one's Boost baseline.

    Returns:
        The counts `queries`, `found` and `wrong`. The means `time_us`, `expanded` and `length`
        (cost over `optimum`). `speed_up`, the baseline's total time over this algorithm's
        on the queries that they share, unless either is wrong or they end a query differently.
        `speed_up_low` and `speed_up_high` are its 95% interval: if that holds 1, neither wins.
        The means `turns`, `turning_degrees` and `clearance`. `prepare_ms` and `memory_mb`,
        and `load_ms` if some run loaded a saved index.
        `mean_excess` and `worst_excess`, as shares of the Euclidean optimum, where that is known.
        The mean `first_move_us`, where a plug-in gives paths in parts.
        A `rules` column is added if there are several, a `baseline` column if there is one, and a
        `caveat` column if the baseline solves another problem. A replay adds `update`,
        `update_ms`, `hit` and `missed`, and its `speed_up` counts the updates. `name`, `cold`,
        `random_fallback`, `disturbed` and `fell_back` are added where some run has them.
    """
    check_frame(results)
    if baseline is None:
        baseline = results.attrs.get("baseline")
    if baseline is not None:
        rows_of(results, baseline)
    # Where frames were joined, the rows of one that lacked a mark have nulls.
    results = results.assign(**{name: name in results and results[name].eq(True) for name in MARKS})
    runs = dict(iter(results.groupby([*SAME_PROBLEM, "cold", "algo"], sort=False)))
    summary = []
    namesakes: dict[str, dict[str, int]] = {}
    for (*problem, algo), rows in runs.items():
        first = rows.iloc[0]
        numbers = namesakes.setdefault(first["map"], {})
        number = numbers.setdefault(first["map_hash"], len(numbers) + 1)
        against = runs.get((*problem, baseline or first["twin"]))
        summary.append(
            {
                "map": first["map"] if number == 1 else f"{first['map']} #{number}",
                "algo": algo,
                "rules": first["rules"],
                **_figures(rows, against),
                "prepare_ms": first["prepare_ns"] / 1e6,
                **({"load_ms": _load_ms(first)} if "load_ns" in first else {}),
                "memory_mb": first["memory_bytes"] / 1e6,
                **({"baseline": baseline} if baseline else {}),
                "caveat": _caveat(rows, against) if baseline else first["twin_caveat"],
                **({"name": first["name"]} if "name" in first else {}),
                **{name: rows[name].any() for name in MARKS},
            }
        )
    table = pd.DataFrame(summary)
    table = table.drop(columns=[name for name in MARKS if not table[name].any()])
    if table["rules"].nunique() == 1:
        del table["rules"]
    if table["caveat"].isna().all():
        del table["caveat"]
    else:
        table["caveat"] = table["caveat"].fillna("")
    return table
