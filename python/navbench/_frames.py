"""Results as pandas frames, and their summary."""

import math
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from navbench._errors import InputError

# Fixed types, so that a column that happens to be all null is still a number.
QUERY_COLUMNS: dict[str, Any] = {
    "id": "int64",
    "start": object,
    "goal": object,
    "status": None,
    "cost": "float64",
    "reference": "float64",
    "expanded": "Int64",
    "generated": "Int64",
    "time_ns": "int64",
    "optimum": "float64",
    "oracle": None,
    "fault": object,
    "length": "float64",
    "turns": "Int64",
    "turning_degrees": "float64",
    "clearance": "float64",
}
SHAPE_COLUMNS = ["turns", "turning_degrees", "clearance"]
POINT_COLUMNS = {"start", "goal", "snapped_start", "snapped_goal"}

# Rows can be compared where all of these agree.
SAME_PROBLEM = ["map", "map_hash", "rules", "job"]


def _run_fields(run: dict[str, Any]) -> dict[str, Any]:
    """What holds for all of a run's rows. As columns, it survives filtering and `concat`."""
    return {
        "map_hash": run["map_hash"],
        "rules": " ".join(f"{name}={value}" for name, value in run["rules"].items()),
        "job": run.get("job") or 0,
        "family": run.get("family"),
        "guarantee": run["guarantee"],
        "twin": run.get("twin"),
        "twin_caveat": run.get("twin_caveat"),
        "build_ns": run.get("build_ns", 0),
        "prepare_ns": run.get("prepare_ns", 0),
        "memory_bytes": sum(run.get(f"{part}_bytes", 0) for part in ("graph", "index", "scratch"))
        or math.nan,
    } | _replay_fields(run)


def _replay_fields(run: dict[str, Any]) -> dict[str, Any]:
    if not run.get("updates"):
        return {}
    return {"update": run["rules"].get("update", "dynamic"), "update_ns": run["updates"]["time_ns"]}


def _query_column(runs: list[dict[str, Any]], name: str) -> "pd.Series[Any]":
    if name == "path":
        return pd.Series([_path(row) for run in runs for row in run["queries"]], dtype=object)
    values = [row.get(name) for run in runs for row in run["queries"]]
    if name in POINT_COLUMNS:
        values = [point and tuple(point) for point in values]
    column: pd.Series[Any] = pd.Series(values, dtype=QUERY_COLUMNS.get(name))
    return column


def _path(row: dict[str, Any]) -> NDArray[Any] | None:
    if row.get("path") is None:
        return None
    kind = np.int64 if row.get("path_kind") == "grid_moves" else np.float64
    return np.array(row["path"], kind).reshape(-1, len(row["start"]))


def results_frame(results: dict[str, Any]) -> pd.DataFrame:
    """One row for each algorithm and query, from the parsed JSON of results."""
    runs = results["runs"]
    names = dict.fromkeys(QUERY_COLUMNS)
    names.update((name, None) for run in runs for row in run["queries"] for name in row)
    if "version" in names:
        names["stale"] = None
    queries = pd.DataFrame({name: _query_column(runs, name) for name in names})

    headings = [{"map": run["map"], "algo": run["algo"], **_run_fields(run)} for run in runs]
    run_of_row = np.repeat(np.arange(len(runs)), np.array([len(r["queries"]) for r in runs], int))
    shared = pd.DataFrame(headings, columns=None if runs else ["map", "algo"])
    shared = shared.take(run_of_row).reset_index(drop=True)

    frame = pd.concat([shared.iloc[:, :2], queries, shared.iloc[:, 2:]], axis=1)
    frame.attrs["context"] = results.get("context", {})
    return frame


def batch_frame(queries: NDArray[np.int32], columns: dict[str, Any]) -> pd.DataFrame:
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
    keys = [*SAME_PROBLEM, "id", "start", "goal"]
    sides = [
        rows[keys].assign(value=rows[column].astype(float)).groupby(keys, sort=False).mean()
        for rows in (ours, theirs)
    ]
    both = sides[0].reset_index().merge(sides[1].reset_index(), on=keys)
    return both.rename(columns={"value_x": "ours", "value_y": "theirs"})


def _speed_up(rows: pd.DataFrame, baseline: pd.DataFrame | None) -> float:
    if baseline is None:
        return math.nan
    both = paired(rows, baseline, "time_ns")
    total = both["ours"].sum() + _update_ns(rows)
    return float((both["theirs"].sum() + _update_ns(baseline)) / total) if total > 0 else math.nan


def _update_ns(rows: pd.DataFrame) -> float:
    return float(rows["update_ns"].fillna(0).iloc[0]) if "update_ns" in rows else 0


def _replay_summary(rows: pd.DataFrame) -> dict[str, Any]:
    if "update" not in rows:
        return {}
    return {
        "update": rows["update"].iloc[0],
        "update_ms": _update_ns(rows) / 1e6,
        **{kind: (rows["stale"] == kind).sum() for kind in ("hit", "missed")},
    }


def summarize(results: pd.DataFrame, baseline: str | None = None) -> pd.DataFrame:
    """One row for each map and algorithm of a frame from `compare` or `read_results`.

    Args:
        baseline: The algorithm that `speed_up` is against. By default, each one's Boost twin.

    Returns:
        The counts `queries`, `found` and `wrong`. The means `time_us`, `expanded` and `length`
        (cost over the grid optimum). `speed_up`, the baseline's total time over this algorithm's
        on the queries that they share. The means `turns`, `turning_degrees` and `clearance`.
        `prepare_ms` and `memory_mb`. A `rules` column is added if
        there are several, and a `caveat` column if a twin solves another problem. A replay adds
        `update`, `update_ms`, `hit` and `missed`, and its `speed_up` counts the updates.
    """
    check_frame(results)
    if baseline is not None:
        rows_of(results, baseline)
    runs = dict(iter(results.groupby([*SAME_PROBLEM, "algo"], sort=False)))
    summary = []
    namesakes: dict[str, dict[str, int]] = {}
    for (*problem, algo), rows in runs.items():
        first = rows.iloc[0]
        numbers = namesakes.setdefault(first["map"], {})
        number = numbers.setdefault(first["map_hash"], len(numbers) + 1)
        with_optimum = rows[rows["optimum"] > 0]
        summary.append(
            {
                "map": first["map"] if number == 1 else f"{first['map']} #{number}",
                "algo": algo,
                "rules": first["rules"],
                "queries": len(rows),
                "found": (rows["status"] == "found").sum(),
                "wrong": rows["fault"].notna().sum(),
                **_replay_summary(rows),
                "time_us": rows["time_ns"].mean() / 1e3,
                "speed_up": _speed_up(rows, runs.get((*problem, baseline or first["twin"]))),
                "expanded": rows["expanded"].astype(float).mean(),
                "length": (with_optimum["cost"] / with_optimum["optimum"]).mean(),
                **{name: rows[name].astype(float).mean() for name in SHAPE_COLUMNS if name in rows},
                "prepare_ms": first["prepare_ns"] / 1e6,
                "memory_mb": first["memory_bytes"] / 1e6,
                "caveat": None if baseline else first["twin_caveat"],
            }
        )
    table = pd.DataFrame(summary)
    if table["rules"].nunique() == 1:
        del table["rules"]
    if table["caveat"].isna().all():
        del table["caveat"]
    else:
        table["caveat"] = table["caveat"].fillna("")
    return table
