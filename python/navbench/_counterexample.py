"""Hunting for an algorithm's wrong answers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from navbench import _checks, _core, _notes
from navbench._base import World
from navbench._rules import Rules
from navbench._world import wrap


@dataclass(frozen=True, repr=False)
class Counterexample:
    """A tiny map on which an algorithm is wrong. `compare` on these three repeats the fault.

    Attributes:
        queries: The wrong answer is to the last. Any before it are needed to bring it about.
    """

    world: World
    queries: NDArray[np.int64 | np.float64]
    rules: Rules
    fault: str
    picture: str

    def __repr__(self) -> str:
        start, goal = map(tuple, self.queries[-1].tolist())
        return f"Wrong from {start} to {goal}, with {self.rules}: {self.fault}.\n\n{self.picture}"


def check(
    algo: str, *, maps: int = 300, seed: int = 1, solvable: bool = False
) -> Counterexample | None:
    """Tries an algorithm on hard cases and on random maps, as `navbench check` does.

    Args:
        solvable: Leaves out queries with no path, and those from a place to itself.

    Returns:
        The first wrong answer, shrunk, or None if there was none.
    """
    left_out, found = _core.check(
        algo,
        _checks.whole("maps", maps),
        _checks.whole("seed", seed),
        _checks.switch("solvable", solvable),
    )
    if left_out:
        _notes.caution(
            [f"left out {left_out} large maps that {algo} refused, or would take long on"]
        )
    if found is None:
        return None
    cells, moves, cut_corners, endpoints, queries, fault, picture = found
    rules: Rules = {"moves": moves, "cut_corners": cut_corners} if moves else {}
    if endpoints == "corners":
        rules["endpoints"] = "corners"
    return Counterexample(wrap(cells, "counterexample"), queries, rules, fault, picture)
