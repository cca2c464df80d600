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
# Each is ranked apart, as their paths are the shortest among different ones.
GUARANTEES = ("optimal", "euclidean optimal")


@dataclass(frozen=True)
class Winner:
    family: Record
    standing: Record
    level_with: list[str]
    # The fastest that is clearly slower, and its time over the winner's.
    runner_up: str | None
    margin: float | None
    # The guarantee among whose searches it is the fastest, if not among all.
    among: str | None


def _winner(family: Record, ranked: list[Record], among: str | None = None) -> Winner:
    best, *others = ranked
    margins = [(other["algo"], other["relative_time"] / best["relative_time"]) for other in others]
    level = [
        algo for algo, margin in margins if margin < LEVEL or algo in best.get("level_with", [])
    ]
    runner_up, margin = next((pair for pair in margins if pair[0] not in level), (None, None))
    return Winner(family, best, level, runner_up, margin, among)


def winners(family: Record) -> list[Winner]:
    """The fastest, and then the fastest of each kind of optimal search, if that is another."""
    ranked = [standing for standing in family["standings"] if not standing["unranked"]]
    found = [_winner(family, ranked)] if ranked else []
    for guarantee in GUARANTEES:
        optimal = [standing for standing in ranked if standing[guarantee]]
        if optimal and optimal[0] is not ranked[0]:
            found.append(_winner(family, optimal, guarantee))
    return found


def _tally(firsts: list[Winner], families: int, baseline: str | None) -> str:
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
        and (not baseline or (leader != baseline and win.standing["has_every_ratio"]))
    ]
    if len(speed_ups) == most and all(speed_ups):
        text += f", at {rounded(geometric_mean(speed_ups))}× the speed of "
        text += baseline or "its Boost baseline"
    rest = [f"{algo} on {count}" for algo, count in others[:MOST_NAMED]]
    if len(others) > MOST_NAMED:
        rest.append(counted(len(others) - MOST_NAMED, "other") + " elsewhere")
    if rest:
        text += f"; {listed(rest)}"
    if len(wins) < len(firsts):
        text += f"; on {len(firsts) - len(wins)} the fastest are level"
    return f"{text}."


def headline(
    families: list[Record], has_graphs: bool = False, baseline: str | None = None
) -> list[str]:
    """A sentence on the fastest, and one on each kind of optimal search if those differ."""
    by_family = [found for family in families if (found := winners(family))]
    if not by_family:
        return ["No algorithm can be ranked."]
    sentences = [_tally([found[0] for found in by_family], len(families), baseline)]
    paths = ("path along a grid or graph" if has_graphs else "grid path", "path at any angle")
    for guarantee, path in zip(GUARANTEES, paths, strict=True):
        optimal = [one for found in by_family for one in found if one.standing[guarantee]]
        if any(one.among for one in optimal):
            sentences.append(
                f"Of those that guarantee the shortest {path}, "
                + _tally(optimal, len(families), baseline)
            )
    return sentences
