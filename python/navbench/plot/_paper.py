"""Charts for a paper, against the length of the path."""

from collections.abc import Mapping
from os import PathLike

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from navbench._base import File
from navbench._compare import read_results
from navbench._errors import InputError
from navbench._frames import SAME_PROBLEM, SAME_QUERY, check_frame, rows_of, summarize
from navbench.plot._results import series_label
from navbench.plot._sheet import Sheet, Width, series_style

Labels = Mapping[str, str]
MOST_BINS = 10
LEAST_IN_BIN = 5


def frame_of(results: pd.DataFrame | File) -> pd.DataFrame:
    frame = read_results(results) if isinstance(results, str | PathLike) else results
    check_frame(frame)
    return frame


def labelled_series(
    results: pd.DataFrame, labels: Labels | None
) -> dict[str, tuple[str, pd.DataFrame]]:
    """Each algorithm's label and rows. Its place gives it the colour that other charts do."""
    if not isinstance(labels, Mapping | None):
        raise TypeError(f"labels takes a dict from algorithms to their labels, not {labels!r}")
    for algo in labels or {}:
        rows_of(results, algo)
    return {
        str(algo): (series_label(algo, rows, (labels or {}).get(str(algo))), rows)
        for algo, rows in results.groupby("algo", sort=False)
    }


def _solved(rows: pd.DataFrame) -> pd.DataFrame:
    return rows[(rows["status"] == "found") & rows["fault"].isna()]


def _binned(results: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """Each solved query's `bin`, and `x`, its bin's median length; and what to call that.

    The bins hold about as many queries each, and are the same for every algorithm.
    """
    on_graph = results["metric"] == "graph weights" if "metric" in results else pd.Series([False])
    if on_graph.any() and not on_graph.all():
        raise InputError("the costs of graphs and the lengths on other maps cannot share an axis")
    solved = _solved(results)
    # The least that is known puts all the answers to one query at one place.
    lengths = solved[SAME_QUERY].assign(x=solved["optimum"].fillna(solved["cost"]))
    queries = lengths.groupby(SAME_QUERY, sort=False).min().reset_index()
    queries = queries[queries["x"] > 0]
    bins = np.clip(len(queries) // LEAST_IN_BIN, 1, MOST_BINS)
    queries = queries.assign(bin=(queries["x"].rank(method="min") - 1) * bins // len(queries))
    queries["x"] = queries.groupby("bin")["x"].transform("median")
    has_costs = on_graph.any() or results["rules"].str.contains(r"cost|avoid").any()
    return queries, "path cost" if has_costs else "path length"


def _finish_by_length(
    sheet: Sheet, handles: list[Artist], notes: list[str], x: str, y: str
) -> Axes:
    ax = sheet.ax
    lengths = np.unique(np.concatenate([np.asarray(line.get_xdata()) for line in ax.lines]))
    longest = lengths[-1]
    ax.axhline(1, color="0.3", linewidth=0.6, zorder=1.5)
    ax.set_yscale("log")
    low, high = ax.dataLim.intervaly
    ax.set_ylim(low / 1.15, high * 1.15)
    if longest > 3 * np.median(lengths):
        ax.set_xscale("log")
    else:
        ax.set_xlim(0, 1.04 * longest)
        ax.xaxis.set_major_formatter("{x:,.10g}")
        ax.locator_params("x", nbins=5 if longest < 1e5 else 3)
    sheet.label(x, y)
    sheet.legend(handles, notes)
    return sheet.finish()


def _times(rows: pd.DataFrame) -> pd.DataFrame:
    """Of the solved queries. Those of a repeated query are averaged."""
    timed = _solved(rows)
    timed = timed[timed["time_ns"] > 0]
    return timed.groupby(SAME_QUERY, sort=False)[["time_ns"]].mean().reset_index()


def speed_up_by_length(
    results: pd.DataFrame | File,
    baseline: str | None = None,
    *,
    labels: Labels | None = None,
    width: Width = "column",
    out: File | None = None,
    ax: Axes | None = None,
) -> Axes:
    """How many times faster each algorithm is than `baseline`, against the length of the path.

    The queries that both solved are put in bins by length. A point is the median of a bin's
    ratios, and its bar spans their quartiles.

    Args:
        results: A frame, or a JSON file.
        baseline: By default the one that `compare` was given, or else each one's Boost baseline.
        labels: What to call algorithms, as in `{"astar:weight=1.5": "WA*"}`.
        width: `"column"` (3.3 inches), `"page"` (7), or a number of inches.
        out: Also saves it, as .pdf, .svg or .png.
    """
    results = frame_of(results)
    series = labelled_series(results, labels)
    baseline = results.attrs.get("baseline") if baseline is None else baseline
    table = summarize(results, baseline)
    unlike = set(table["algo"][table["caveat"] != ""]) if "caveat" in table else set()
    against = None if baseline is None else _times(rows_of(results, baseline))
    queries, length = _binned(results)
    curves, lacking = [], []
    twins = set(results["twin"].dropna())
    for number, (algo, (label, rows)) in enumerate(series.items()):
        if algo == baseline or (baseline is None and algo in twins and rows["twin"].isna().all()):
            continue
        theirs = against
        if theirs is None:
            keys = rows[[*SAME_PROBLEM, "twin"]].dropna().drop_duplicates()
            theirs = _times(results.merge(keys.rename(columns={"twin": "algo"})))
        both = _times(rows).merge(theirs, on=SAME_QUERY).merge(queries, on=SAME_QUERY)
        if both.empty:
            lacking.append(label)
            continue
        ratios = (both["time_ns_y"] / both["time_ns_x"]).groupby(both["x"])
        label += " ‡" * (algo in unlike) + _share_of(len(both), len(queries))
        curves.append((number, label, ratios.quantile(np.array([0.25, 0.5, 0.75])).unstack()))
    if not curves:
        raise InputError(
            "these results have no Boost baseline: name a baseline among the others"
            if baseline is None
            else f"no other algorithm solved a query that {baseline} did"
        )
    sheet = Sheet(ax, width, out)
    handles: list[Artist] = []
    for number, label, curve in curves:
        style = series_style(number)
        sheet.ax.vlines(curve.index, curve[0.25], curve[0.75], style["color"], lw=0.6, alpha=0.7)
        handles += sheet.ax.plot(curve.index, curve[0.5], label=label, **style)
    notes = [f"No ratio for {', '.join(lacking)}"] if lacking else []
    # Tables have an asterisk for this, which a label such as WA* would swallow.
    notes += ["‡ solves another problem than its baseline"] * any("‡" in c[1] for c in curves)
    name = "Boost" if baseline is None else series[baseline][0]
    apart = "\n" if len(name) > 16 else " "
    return _finish_by_length(sheet, handles, notes, length, f"speed-up over{apart}{name}")


def _share_of(queries: int, of_all: int) -> str:
    return f" ({queries:,} of {of_all:,} queries)" if queries < of_all else ""


def expansions_against_least(
    results: pd.DataFrame | File,
    *,
    labels: Labels | None = None,
    width: Width = "column",
    out: File | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Expansions over the least that any A* with the same heuristic must make, by path length.

    A point is the sum of `expanded` over that of `must_expand`, in a bin of solved queries. A bin
    in which either is 0 has no point. The keywords are those of `speed_up_by_length`.
    """
    results = frame_of(results)
    # Other work changes no count.
    series = labelled_series(results.drop(columns="disturbed", errors="ignore"), labels)
    if "must_expand" not in results:
        raise InputError("these results lack must_expand: run an A* with must_expand switched on")
    queries, length = _binned(results)
    counts = ["expanded", "must_expand"]
    curves, lacking = [], []
    for number, (label, rows) in enumerate(series.values()):
        counted = _solved(rows).dropna(subset=counts).merge(queries, on=SAME_QUERY)
        sums = counted.groupby("x")[counts].sum().astype(float)
        sums = sums[(sums > 0).all(axis=1)]
        if sums.empty:
            lacking.append(label)
            continue
        label += _share_of(len(counted), len(queries))
        curves.append((number, label, sums["expanded"] / sums["must_expand"]))
    if not curves:
        raise InputError("must_expand is 0 for every solved query, so there is no ratio to draw")
    sheet = Sheet(ax, width, out)
    handles: list[Artist] = []
    for number, label, curve in curves:
        handles += sheet.ax.plot(curve.index, curve, label=label, **series_style(number))
    notes = [f"No ratio for {', '.join(lacking)}"] if lacking else []
    return _finish_by_length(sheet, handles, notes, length, "expanded / least for A*")
