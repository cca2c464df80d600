"""The page's Plotly figures, as plain data."""

import html
import re
from collections.abc import Callable
from itertools import cycle
from math import log10
from statistics import fmean, geometric_mean

from navbench._core import palette
from navbench._report.answer import Record
from navbench._report.words import duration, excess, memory, rounded, times

# Shapes differ too, and outlast the colours.
COLOURS = palette["series"]
SHAPES = ["circle", "square", "diamond", "triangle-up", "x", "triangle-down", "cross", "star"]
MOST_FAMILIES = 40
MOST_ALGORITHMS = len(COLOURS) * len(SHAPES)


def as_label(text: str) -> str:
    """Plotly reads its labels as a kind of HTML."""
    return html.escape(text, quote=False)


def _log_axis(title: str, values: list[float], label: Callable[[float], str] = rounded) -> Record:
    """Ticks at round values, written as in the tables but with no trailing zeros."""
    low, high = min(values), max(values)
    steps = [1] if high / low > 500 else [1, 2, 5] if high / low > 4 else [1, 1.2, 1.5, 2, 3, 5, 7]
    powers = range(int(log10(low)) - 1, int(log10(high)) + 2)
    ticks = [step * 10.0**power for power in powers for step in steps]
    return {
        "title": {"text": title},
        "type": "log",
        "range": [log10(low) - 0.1, log10(high) + 0.1],
        "tickvals": ticks,
        "ticktext": [re.sub(r"(\.\d*?[1-9])0+\b|\.0+\b", r"\1", label(tick)) for tick in ticks],
    }


class Plots:
    """Each algorithm has one colour and shape throughout."""

    def __init__(self, digest: Record) -> None:
        self.families: list[Record] = digest["families"]["items"]
        self.sample: list[Record] = digest["sample"]["series"]
        algos = dict.fromkeys(
            row["algo"] for family in self.families for row in family["standings"]
        )
        self.markers = {
            algo: {"color": colour, "symbol": shape}
            for algo, colour, shape in zip(
                list(algos)[:MOST_ALGORITHMS], cycle(COLOURS), cycle(SHAPES)
            )
        }
        # Being wrong and giving up are quick, so neither may pass for a win.
        rows = [row for family in self.families for row in family["standings"]]
        self.warnings = {row["algo"]: " (unranked)" for row in rows if row["unranked"]}
        self.warnings |= {row["algo"]: " (wrong)" for row in rows if row["wrong"]}

    def _trace(
        self, algo: str, size: int, hollow: list[bool] | None = None, **fields: object
    ) -> Record:
        marker: Record = self.markers[algo] | {"size": size, "opacity": 0.85 if size > 5 else 0.55}
        if hollow and any(hollow):
            marker["symbol"] = [marker["symbol"] + ("-open" if each else "") for each in hollow]
        return {
            "type": "scatter",
            "mode": "markers",
            "name": as_label(algo + self.warnings.get(algo, "")),
            "marker": marker,
        } | fields

    def _timed(self, families: list[Record]) -> dict[str, list[tuple[int, Record]]]:
        """By algorithm, its standings that have a ratio, with their families' positions."""
        rows: dict[str, list[tuple[int, Record]]] = {algo: [] for algo in self.markers}
        for place, family in enumerate(families):
            for row in family["standings"]:
                if row["relative_time"] and row["algo"] in rows:
                    rows[row["algo"]].append((place, row))
        return {algo: found for algo, found in rows.items() if found}

    def by_family(self) -> Record | None:
        families = self.families[:MOST_FAMILIES]
        timed = self._timed(families)
        if len(timed) < 2:
            return None
        traces = [
            self._trace(
                algo,
                11,
                [bool(row["unranked"]) for _, row in rows],
                x=[row["relative_time"] for _, row in rows],
                # Each has its own height within the family's row, so that a tie hides nothing.
                y=[place + 0.5 * (lane / (len(timed) - 1) - 0.5) for place, _ in rows],
                text=[
                    as_label(f"{algo}: {times(row['relative_time'])}, {duration(row['time_ns'])}")
                    for _, row in rows
                ],
                hoverinfo="text",
            )
            for lane, (algo, rows) in enumerate(timed.items())
        ]
        ratios = [ratio for trace in traces for ratio in trace["x"]]
        bands = [
            {
                "type": "rect",
                "xref": "paper",
                "x0": 0,
                "x1": 1,
                "y0": place - 0.5,
                "y1": place + 0.5,
            }
            | {"fillcolor": "#f3f5f7", "line": {"width": 0}, "layer": "below"}
            for place in range(0, len(families), 2)
        ]
        layout = {
            "height": max(300, 110 + 46 * len(families)),
            "shapes": bands,
            "xaxis": _log_axis("time over the fastest's", ratios, times),
            "yaxis": {
                "tickvals": list(range(len(families))),
                "ticktext": [as_label(family["name"]) for family in families],
                "range": [len(families) - 0.5, -0.5],
                "showgrid": False,
            },
        }
        return {"data": traces, "layout": layout}

    def trade_off(self, price: str) -> Record | None:
        """Time against `"length"` or `"bytes"`, one point an algorithm."""
        timed = self._timed(self.families)
        everyone = [row for found in timed.values() for _, row in found]
        # One axis has one base, so the Euclidean optimum serves only if every row has it.
        is_euclidean = price == "length" and all(row["mean_excess"] is not None for row in everyone)
        traces = []
        for algo, found in timed.items():
            rows = [row for _, row in found if is_euclidean or row[price]]
            if not rows:
                continue
            time = geometric_mean(row["relative_time"] for row in rows)
            if price == "length":
                length = fmean(1 + r["mean_excess"] if is_euclidean else r["length"] for r in rows)
                cost, words = round(100 * (length - 1), 2), excess(length)
            else:
                cost = geometric_mean(row["bytes"] for row in rows)
                words = memory(cost)
            text = [as_label(f"{algo}: {times(time)}, {words}")]
            hollow = [algo in self.warnings]
            traces.append(
                self._trace(algo, 12, hollow, x=[time], y=[cost], text=text, hoverinfo="text")
            )
        costs = [trace["y"][0] for trace in traces]
        if len(set(costs)) < 2:
            return None
        ratios = [trace["x"][0] for trace in traces]
        extra = "excess over the Euclidean optimum" if is_euclidean else "extra path length"
        layout = {
            # Beside so narrow a plot, a long name would leave it no room.
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            "height": 340 + 20 * len(traces),
            "xaxis": _log_axis("time over the fastest's", ratios, times),
            "yaxis": {"title": {"text": extra}, "ticksuffix": "%"}
            if price == "length"
            else _log_axis("memory", costs, memory),
        }
        return {"data": traces, "layout": layout}

    def queries(self) -> Record | None:
        points = {series["algo"]: series["points"] for series in self.sample}
        traces = [
            self._trace(
                algo,
                4,
                x=[round(length, 2) for length, _ in points[algo]],
                y=[time for _, time in points[algo]],
                hoverinfo="name",
                hoverlabel={"namelength": -1},
            )
            for algo in self.markers
            if algo in points
        ]
        if not traces:
            return None
        lengths, times_ns = ([at for trace in traces for at in trace[axis]] for axis in "xy")
        layout = {
            "height": 440,
            "xaxis": _log_axis("path cost", [max(at, 0.01) for at in lengths]),
            "yaxis": _log_axis("time", times_ns, duration),
        }
        return {"data": traces, "layout": layout}
