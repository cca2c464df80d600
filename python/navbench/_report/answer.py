"""Who wins where, and by how much."""

from collections import Counter
from dataclasses import dataclass
from statistics import geometric_mean
from typing import Any

from navbench._report.words import counted, listed, rounded

Record = dict[str, Any]

# On a shared machine, times that are closer than this often change places from run to run.
LEVEL = 1.1
MOST_NAMED = 4


@dataclass(frozen=True)
class Winner:
    family: Record
    standing: Record
    level_with: list[str]
    # The fastest that is clearly slower, and its time over the winner's.
    runner_up: str | None
    margin: float | None


def _winner(family: Record, ranked: list[Record]) -> Winner:
    best, *others = ranked
    margins = [(other["algo"], other["relative_time"] / best["relative_time"]) for other in others]
    level = [
        algo for algo, margin in margins if margin < LEVEL or algo in best.get("level_with", [])
    ]
    runner_up, margin = next((pair for pair in margins if pair[0] not in level), (None, None))
    return Winner(family, best, level, runner_up, margin)


def winners(family: Record) -> list[Winner]:
    """The fastest, and then the fastest optimal one if that is another."""
    ranked = [standing for standing in family["standings"] if not standing["unranked"]]
    optimal = [standing for standing in ranked if standing["optimal"]]
    found = [_winner(family, ranked)] if ranked else []
    if optimal and optimal[0] is not ranked[0]:
        found.append(_winner(family, optimal))
    return found


def _tally(firsts: list[Winner], families: int) -> str:
    """A family whose fastest is level with another has no winner."""
    wins = [first for first in firsts if not first.level_with]
    if not wins and families == 1:
        (first,) = firsts
        level = [first.standing["algo"], *first.level_with]
        named = level if len(level) <= MOST_NAMED else [*level[: MOST_NAMED - 1], "others"]
        return f"{listed(named)} are level on {first.family['name']}."
    if not wins:
        return f"{families} families have no clear winner."
    counts = Counter(win.standing["algo"] for win in wins).most_common()
    (leader, most), *others = counts
    where = f"{most} of {families} families" if most < families else f"all {families} families"
    text = f"{leader} is fastest on {wins[0].family['name'] if families == 1 else where}"
    speed_ups = [
        win.standing["speed_up"]
        for win in wins
        if win.standing["algo"] == leader
        and not win.standing["twin_differs"]
        and not win.standing.get("is_level_with_twin")
    ]
    if len(speed_ups) == most and all(speed_ups):
        text += f", at {rounded(geometric_mean(speed_ups))}× the speed of its Boost twin"
    rest = [f"{algo} on {count}" for algo, count in others[:MOST_NAMED]]
    if len(others) > MOST_NAMED:
        rest.append(counted(len(others) - MOST_NAMED, "other") + " elsewhere")
    if rest:
        text += f"; {listed(rest)}"
    if len(wins) < len(firsts):
        text += f"; on {len(firsts) - len(wins)} the fastest are level"
    return f"{text}."


def headline(families: list[Record], has_graphs: bool = False) -> list[str]:
    """A sentence on the fastest, and one on the fastest optimal ones if they differ."""
    by_family = [found for family in families if (found := winners(family))]
    if not by_family:
        return ["No algorithm can be ranked."]
    sentences = [_tally([found[0] for found in by_family], len(families))]
    if any(len(found) > 1 for found in by_family):
        optimal = [found[-1] for found in by_family if found[-1].standing["optimal"]]
        path = "path along a grid or graph" if has_graphs else "grid path"
        sentences.append(
            f"Of those that guarantee the shortest {path}, " + _tally(optimal, len(families))
        )
    return sentences
