"""Passes on what the library has to say: faults as warnings, and its choices to the log."""

import logging
import warnings
from collections.abc import Iterable

from navbench import _core

log = logging.getLogger("navbench")


def _for_python(message: str) -> str:
    """The library names options by their flags."""
    keywords = _core.keywords_for(message.encode(errors="replace"))
    return f"{message} ({keywords})" if keywords else message


def warn(messages: Iterable[str], depth: int = 1) -> None:
    """`depth` counts the package's own functions between this one and the user's code."""
    for message in messages:
        warnings.warn(_for_python(message), stacklevel=depth + 2)


def tell(notes: Iterable[str]) -> None:
    for note in notes:
        log.info(_for_python(note))


def caution(notes: Iterable[str]) -> None:
    """These reach stderr, unless logging has been set up otherwise."""
    for note in notes:
        log.warning(_for_python(note))


def warn_of_faults(faults: list[str], cautions: Iterable[str]) -> None:
    caution(cautions)
    warn(["\n".join(faults)] if faults else [], depth=2)
