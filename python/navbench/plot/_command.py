"""`navbench figure`, which calls `main`."""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import matplotlib as mpl

from navbench._compare import read_results
from navbench._errors import InputError
from navbench.plot._paper import expansions_against_least, speed_up_by_length
from navbench.plot._pareto import time_against_memory

KINDS: dict[str, Callable[..., object]] = {
    "speed-up": speed_up_by_length,
    "memory": time_against_memory,
    "expansions": expansions_against_least,
}


def main(arguments: list[str]) -> int:
    """Takes the values of the flags, then each algorithm and its label, and gives the exit code."""
    mpl.use("agg")
    try:
        with warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: _tell(f"warning: {message}")
            _draw(*arguments)
    except InputError as error:
        _tell(str(error))
        return 2
    except MemoryError:
        _tell("out of memory")
        return 2
    except KeyboardInterrupt:
        _tell("interrupted")
        return 130
    _tell(f"saved {arguments[1]}")
    return 0


def _draw(
    file: str, out: str, kind: str, width: str, baseline: str, limits: str, *pairs: str
) -> None:
    if kind not in KINDS:
        raise InputError(f"--kind takes {', '.join(KINDS)}, not {kind!r}")
    if baseline and kind != "speed-up":
        raise InputError("--baseline goes with --kind speed-up")
    draw = partial(KINDS[kind], baseline=baseline) if baseline else KINDS[kind]
    results = read_results(file, limits=limits)
    algos = list(results["algo"].unique()) if len(results) else []
    labels = dict(zip(pairs[::2], pairs[1::2], strict=True))
    if unknown := [algo for algo in labels if algo not in algos]:
        raise InputError(
            f"--label takes ALGO=LABEL, for one of {', '.join(algos)}, not {unknown[0]!r}"
        )
    draw(results, labels=labels, width=_width(width), out=out)


def _width(typed: str) -> Any:
    try:
        return float(typed)
    except ValueError:
        return typed


def _tell(message: str) -> None:
    print(f"navbench: {message if message.isprintable() else ascii(message)}", file=sys.stderr)
