"""Passes on what the library has to say: faults as warnings, and its choices to the log."""

import logging
import warnings
from collections.abc import Iterable

log = logging.getLogger("navbench")


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """`depth` counts the package's own functions between this one and the user's code."""
    for message in messages:
        warnings.warn(message, stacklevel=depth + 2)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        log.info(note)


def caution(notes: Iterable[str]) -> None:
    """These reach stderr, unless logging has been set up otherwise."""
    for note in notes:
        log.warning(note)


def warn_of_faults(faults: list[str], cautions: Iterable[str]) -> None:
    caution(cautions)
    warn(["\n".join(faults)] if faults else [], depth=2)
