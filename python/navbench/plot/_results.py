"""Charts of the frames that `compare` and `read_results` give."""

import re
from collections.abc import Iterator

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes

from navbench._errors import InputError
from navbench._frames import MARKS, check_frame, paired, rows_of, summarize
from navbench.plot import _style

# For each column that can be plotted: its label, and what to divide it by.
MEASURES = {
    "time_ns": ("search time (µs)", 1e3),
    "expanded": ("expanded (nodes)", 1),
    "generated": ("generated (nodes)", 1),
    "cost": ("path cost", 1),
}


def _by_algorithm(results: pd.DataFrame) -> Iterator[tuple[int, str, pd.DataFrame]]:
    """Each algorithm's series number, label and rows."""
    check_frame(results)
    for series, (algo, rows) in enumerate(results.groupby("algo", sort=False)):
        yield series, series_label(algo, rows), rows


def series_label(algo: object, rows: pd.DataFrame, label: str | None = None) -> str:
    """Being wrong is quick, so a name never stands without its wrong answers, or its marks."""
    wrong = rows["fault"].notna().sum()
    if label is not None:
        algo = label
    elif "name" in rows and rows["name"].notna().all():
        algo = rows["name"].iloc[0]
    marks = [f"{wrong:,} wrong"] if wrong else []
    marks += [said for mark, said in MARKS.items() if mark in rows and rows[mark].any()]
    return _style.literal(f"{algo} ({', '.join(marks)})" if marks else algo)


def _finish(ax: Axes, handles: list[Artist]) -> Axes:
    for axis in (ax.xaxis, ax.yaxis):
        if axis.get_scale() == "log":
            _style.plain_numbers(axis)
    ax.spines[["top", "right"]].set_visible(False)
    ax.grid(color="0.9")
    ax.set_axisbelow(True)
    _style.legend_below(ax, handles, columns=2 if len(handles) == 4 else 3)
    return ax


def _dots(ax: Axes, x: pd.Series, y: pd.Series, series: int, label: str) -> Artist:
    return ax.scatter(
        x,
        y,
        s=14,
        color=_style.colour(series),
        marker=_style.marker(series),
        alpha=0.7,
        linewidths=0,
        label=label,
        rasterized=len(x) > 5000,
    )


def _by_length(results: pd.DataFrame, column: str, ax: Axes | None) -> Axes:
    label, unit = MEASURES[column]
    algorithms = list(_by_algorithm(results))
    ax = _style.axes(ax)
    handles = []
    for series, name, rows in algorithms:
        values = rows[column].astype(float) / unit
        kept = (rows["status"] == "found") & rows["fault"].isna() & (values > 0)
        # The optimum puts all the answers to one query at one place.
        lengths = rows["optimum"].fillna(rows["cost"])
        handles.append(_dots(ax, lengths[kept], values[kept], series, name))
    has_graphs = "metric" in results and (results["metric"] == "graph weights").any()
    ax.set(xlabel="path cost" if has_graphs else "path length (cells)", ylabel=label)
    if (results[column][results["status"] == "found"] > 0).any():
        ax.set_yscale("log")
    return _finish(ax, handles)


def time_by_length(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each solved query's search time against its length: the optimal one, where that is known."""
    return _by_length(results, "time_ns", ax)


def expansions_by_length(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each solved query's expansions against its length. The scale leaves out those with none."""
    return _by_length(results, "expanded", ax)


def cactus(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """How many queries each algorithm answers correctly within a given time for each."""
    algorithms = list(_by_algorithm(results))
    ax = _style.axes(ax)
    handles: list[Artist] = []
    for series, name, rows in algorithms:
        answered = rows["status"].isin(["found", "no_path"]) & rows["fault"].isna()
        times = np.sort(rows["time_ns"][answered]) / 1e3
        handles += ax.plot(
            np.arange(1, len(times) + 1),
            times,
            color=_style.colour(series),
            linestyle=_style.dashes(series),
            marker="." if len(times) < 30 else "",
            label=name,
        )
    ax.set(xlabel="queries answered", ylabel="time allowed for each (µs)", yscale="log")
    ax.locator_params("x", integer=True)
    return _finish(ax, handles)


def _ways_to_search(results: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """The label and the rows of each algorithm under each set of rules."""
    parts = {rules: re.split(r" (?=\w+=)", rules) for rules in results["rules"].unique()}
    shared = set.intersection(*map(set, parts.values()))
    for (algo, rules), rows in results.groupby(["algo", "rules"], sort=False):
        own = [_style.literal(part) for part in parts[rules] if part not in shared]
        yield ", ".join([series_label(algo, rows), *own]), rows


def time_against_excess(results: pd.DataFrame, *, ax: Axes | None = None) -> Axes:
    """Each algorithm's mean time, against how much longer its paths are than the shortest.

    A dot is the mean excess over `euclidean_optimum`, and a line rises to the worst. Times and
    lengths include any smoothing. Joined frames give a dot for each set of rules.
    """
    check_frame(results)
    if "excess" not in results or results["excess"].isna().all():
        raise InputError("these results lack the true optimum: compare with polyanya among them")
    ax = _style.axes(ax)
    handles = []
    for series, (name, rows) in enumerate(_ways_to_search(results)):
        rows = rows.dropna(subset="excess")
        excess = 100 * rows["excess"]
        time = rows.filter(["time_ns", "smooth_ns"]).sum(axis=1).mean() / 1e3
        name += ": no excess is known" if rows.empty else ""
        dot = _dots(ax, pd.Series([time]), pd.Series([excess.mean()]), series, name)
        dot.set(sizes=[50], alpha=None, zorder=3, clip_on=False)
        span = excess.mean(), excess.max()
        ax.plot([time, time], span, "_-", color=_style.colour(series), linewidth=1, markevery=[1])
        handles.append(dot)
    ax.set(xscale="log", xlabel="mean time (µs)", ylabel="excess length: mean, up to worst")
    # A good search is off by tenths of a percent, and a bad one by tens.
    ax.set_yscale("symlog", linthresh=0.1, linscale=0.5)
    ax.set_ylim(-0.02, max(1.5 * ax.dataLim.y1, 1))
    ax.yaxis.set_major_formatter("{x:g}%")
    return _finish(ax, handles)


def speed_up(results: pd.DataFrame, baseline: str | None = None, *, ax: Axes | None = None) -> Axes:
    """For each map, how many times faster each algorithm is than `baseline`.

    By default each is compared with its Boost baseline. A `*` marks a different problem.
    A line shows the 95% interval. Where `summarize` has no ratio, the map's row says so.
    """
    table = summarize(results, baseline)
    with_twin = results["algo"][results["twin"].isin(results["algo"])]
    table = table[table["algo"] != baseline if baseline else table["algo"].isin(with_twin)]
    if table.empty:
        raise InputError("these results have no Boost baseline: name a baseline among the others")
    places = table["map"] + (", " + table["rules"] if "rules" in table else "")
    places = places.str.removesuffix(", ")
    for mark in ("cold", "random_fallback"):
        if mark in table and not table[mark].all():
            places = places.mask(table[mark], places + ", " + MARKS[mark])
    row_of, names = pd.factorize(places)
    table = table.assign(row=row_of)
    ax = _style.axes(ax, (6.4, min(1.7 + 0.35 * len(names), 40)))
    handles = []
    # The whole frame numbers the series, so that each has the colour that it has in other charts.
    for series, name, answers in _by_algorithm(results):
        rows = table[table["algo"] == answers["algo"].iloc[0]]
        if rows.empty:
            continue
        unlike = "caveat" in rows and (rows["caveat"] != "").any()
        dots = _dots(ax, rows["speed_up"], rows["row"], series, name + (" *" if unlike else ""))
        dots.set(sizes=[45], alpha=None)
        ends = rows[["speed_up_low", "speed_up_high"]].T
        ax.plot(ends, [rows["row"], rows["row"]], color=_style.colour(series), linewidth=1)
        handles.append(dots)
    for row, algos in table[table["speed_up"].isna()].groupby("row")["algo"]:
        text = _style.literal("no ratio for " + ", ".join(algos))
        at = ax.get_yaxis_transform()
        note = ax.annotate(text, (0, row), (4, 6), xycoords=at, textcoords="offset points")
        note.set(size="x-small", bbox={"color": "white", "pad": 0.5})
    ax.axvline(1, color="0.3", linewidth=1)
    against = series_label(baseline, rows_of(results, baseline)) if baseline else "Boost"
    ax.set(xscale="log", xlabel=f"times faster than {against}", ylim=(len(names) - 0.5, -0.5))
    ratios = table["speed_up"].fillna(1)
    ax.set_xlim(min(ratios.min(), 1) / 1.3, max(ratios.max(), 1) * 1.3)
    ax.set_yticks(range(len(names)), [_style.literal(name) for name in names])
    return _finish(ax, handles)


def versus(
    results: pd.DataFrame, x: str, y: str, column: str = "time_ns", *, ax: Axes | None = None
) -> Axes:
    """One algorithm against another, with a dot for each query. Under the line, `y` takes less.

    Args:
        column: `time_ns`, `expanded`, `generated` or `cost`. The scale leaves out zeros.
    """
    if column not in MEASURES:
        raise InputError(f"column takes one of {', '.join(MEASURES)}, not {column!r}")
    label, unit = MEASURES[column]
    both = paired(rows_of(results, x), rows_of(results, y), column)[["ours", "theirs"]] / unit
    both = both[(both > 0).all(axis=1)]
    if both.empty:
        raise InputError(f"{x} and {y} share no query with {column} above 0")
    ax = _style.axes(ax, (5.2, 5.4))
    span = (both.to_numpy().min() / 1.5, both.to_numpy().max() * 1.5)
    dots = _dots(ax, both["ours"], both["theirs"], 1, "a query")
    (line,) = ax.plot(span, span, color="0.3", linewidth=1, label="equal")
    ax.set(xscale="log", yscale="log", xlim=span, ylim=span, aspect="equal")
    x_name, y_name = (series_label(algo, rows_of(results, algo)) for algo in (x, y))
    ax.set(xlabel=f"{x_name}: {label}", ylabel=f"{y_name}: {label}")
    return _finish(ax, [dots, line])
