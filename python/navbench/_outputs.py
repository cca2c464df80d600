"""Keeps a file that is written from taking the place of one that was read."""

from collections.abc import Iterable
from pathlib import Path

from navbench import _core


def spare(inputs: Iterable[Path], *outputs: Path) -> None:
    """Raises InputError if an output is one of the inputs, or another of the outputs."""
    taken = list(inputs)
    for output in outputs:
        _core.spare(taken, output)
        taken.append(output)


def of_scenario(file: Path, inputs: Iterable[Path], has_patches: bool) -> list[Path]:
    """The files of a scenario that is to be saved. Raises InputError if it is an input's own."""
    for source in inputs:
        _core.spare_scenario_of(source, file)
    return [file, file.with_suffix(".patch")] if has_patches and file.name else [file]
