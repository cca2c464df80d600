"""The Plotly figures of a simulated game: bars, with one row for each run."""

from navbench._report.answer import Record
from navbench._report.plots import COLOURS, as_label
from navbench._report.words import duration

MOST_RUNS = 60
PARTS = {
    "search": "search_ns.mean",
    "smoothing": "smooth_ns.mean",
    "reserving": "booking_ns.mean",
    "updates": "update_ns.mean",
}
WAITS = {"worst": "wait_s.worst", "p99": "wait_s.p99", "mean": "wait_s.mean"}
# The bars of the waits lie over each other, so the shortest is the darkest.
WAIT_COLOURS = ["#cdd5de", "#8795a6", "#2f3d4f"]


def _bars(game: Record, series: dict[str, str], to_ns: float, colours: list[str]) -> Record | None:
    rows = game["rows"][:MOST_RUNS]
    values = {name: [to_ns * row["figures"][key] for row in rows] for name, key in series.items()}
    most = max((max(each) for each in values.values()), default=0)
    if most == 0:
        return None
    size, unit = (1e9, "s") if most >= 1e9 else (1e6, "ms") if most >= 1e6 else (1e3, "µs")
    traces = [
        {
            "type": "bar",
            "orientation": "h",
            "name": name,
            "x": [ns / size for ns in each],
            "y": list(range(len(rows))),
            "hovertext": [f"{name}: {duration(ns)}" for ns in each],
            "hoverinfo": "text",
            "marker": {"color": colour},
        }
        for (name, each), colour in zip(values.items(), colours, strict=False)
    ]
    names = [row["name"] + (" (wrong)" if row["figures"]["wrong"] else "") for row in rows]
    layout = {
        "height": 130 + 24 * max(len(rows), 2),
        "legend": {"orientation": "h", "x": 0, "y": 1, "yanchor": "bottom", "traceorder": "normal"},
        "xaxis": {"ticksuffix": f" {unit}"},
        "yaxis": {
            "tickvals": list(range(len(rows))),
            "ticktext": list(map(as_label, names)),
            "range": [len(rows) - 0.5, -0.5],
            "showgrid": False,
        },
    }
    return {"data": traces, "layout": layout}


def time_on_paths(game: Record) -> Record | None:
    """The parts that the game's table has, each in its own colour whichever those are."""
    shown = {name: key for name, key in PARTS.items() if name in game["columns"]}
    colours = [colour for name, colour in zip(PARTS, COLOURS, strict=False) if name in shown]
    if figure := _bars(game, shown, 1, colours):
        figure["layout"]["barmode"] = "stack"
    return figure


def waits(game: Record) -> Record | None:
    """None if no agent ever waited."""
    if figure := _bars(game, WAITS, 1e9, WAIT_COLOURS):
        figure["layout"]["barmode"] = "overlay"
    return figure
