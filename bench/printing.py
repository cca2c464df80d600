"""Prints the parts that are written in Python as navbench_speed prints its own."""

import platform
import time
from collections.abc import Iterator
from contextlib import contextmanager

import navbench as nb


def print_table(titles: list[str], rows: list[list[str]]) -> None:
    """In Markdown. The first column holds names, and the others figures."""
    first, *widths = (max(map(len, column)) for column in zip(titles, *rows, strict=True))
    rule = ["-" * first, *("-" * (width - 1) + ":" for width in widths)]
    for name, *figures in [titles, rule, *rows]:
        print("|", " | ".join([name.ljust(first), *map(str.rjust, figures, widths)]), "|")
    print(flush=True)


@contextmanager
def part(name: str) -> Iterator[None]:
    """The work inside must exit at a wrong answer."""
    frame = nb.compare(nb.generate("rooms", 64), "astar", sample=1, progress=False)
    machine = "{cpu}, {compiler} {flags}".format(**frame.attrs["context"])
    print(f"\nMachine: {machine}, Python {platform.python_version()}\n\n## {name}\n", flush=True)
    began = time.monotonic()
    yield
    print(f"Finished in {time.monotonic() - began:.0f} s, with no wrong answer.", flush=True)
