"""Fills the page's template from the digests of results and simulations."""

from importlib.resources import files
from inspect import getmembers, isfunction

from jinja2 import Environment, PackageLoader, StrictUndefined
from plotly.offline import get_plotlyjs

from navbench._report import answer, game_plots, plots, words

# The figures that only some runs have.
EXTRAS = ["over_least", "first_move_ns", "load_ns"]


def _results(digest: answer.Record, name: str) -> answer.Record:
    """What the template needs for a benchmark's results."""
    families = digest["families"]["items"]
    figures = plots.Plots(digest)
    rows = [row for on_map in digest["maps"]["items"] for row in on_map["standings"]]
    # Where every path has its excess, its length against the grid's optimum adds little.
    lacks_excess = any(row["length"] and row["mean_excess"] is None for row in rows)
    return digest | {
        "title": digest["suite"]["name"] if digest["suite"] else name,
        "headline": answer.headline(families, digest["has_graphs"], digest["baseline"]),
        "versus": f"vs {digest['baseline'] or 'Boost'}",
        "extras": [name for name in EXTRAS if any(row[name] is not None for row in rows)],
        "answers": [(family, answer.winners(family)) for family in families],
        "shows_length": lacks_excess or not digest["has_excess"],
        "level": round(100 * (answer.LEVEL - 1)),
        "most_plotted": plots.MOST_FAMILIES,
        "figures": {
            "by_family": figures.by_family(),
            "memory": figures.trade_off("bytes"),
            "length": figures.trade_off("length"),
            "queries": figures.queries(),
        },
    }


def render(digest: answer.Record | None, name: str, games: list[answer.Record]) -> bytes:
    """`name` is the title where the results are of no suite. With no results there are games."""
    environment = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(getmembers(words, isfunction))
    fields: answer.Record = (
        _results(digest, name)
        if digest
        else {"title": words.listed([game["title"] for game in games]), "figures": {}}
    )
    for number, game in enumerate(games, 1):
        fields["figures"][f"game{number}_time"] = game_plots.time_on_paths(game)
        fields["figures"][f"game{number}_wait"] = game_plots.waits(game)
    here = files(__package__)
    page = environment.get_template("page.html").render(
        fields,
        has_results=digest is not None,
        games=games,
        most_runs_plotted=game_plots.MOST_RUNS,
        style=(here / "page.css").read_text("utf-8"),
        script=(here / "page.js").read_text("utf-8"),
        plotly=get_plotlyjs(),
    )
    return page.encode(errors="backslashreplace")
