"""Progress bars for terminals and notebooks."""

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TextIO

Report = Callable[[str, int, int], None]
"""Takes a label, the steps done and the total."""

DELAY_SECONDS = 0.5
_is_hushed = ContextVar("is_hushed", default=False)


def _in_notebook() -> bool:
    ipython = sys.modules.get("IPython")
    return ipython is not None and hasattr(ipython.get_ipython(), "kernel")


def is_shown(progress: bool | None) -> bool:
    """With `None`, bars are for terminals and notebooks, and not for logs."""
    if progress is not None:
        return progress
    return _in_notebook() or (sys.stderr is not None and sys.stderr.isatty())


def _stream() -> TextIO:
    # A notebook colours stderr as it does an error.
    return sys.stdout if _in_notebook() else sys.stderr


@contextmanager
def _hushed() -> Iterator[None]:
    token = _is_hushed.set(True)
    try:
        yield
    finally:
        _is_hushed.reset(token)


@contextmanager
def busy(doing: str, progress: bool | None = None) -> Iterator[None]:
    """Shows what is being done and for how long, where the work cannot say how far it has come."""
    if _is_hushed.get() or not is_shown(progress):
        yield
        return
    done = threading.Event()

    def show() -> None:
        if not progress and done.wait(DELAY_SECONDS):
            return
        from tqdm import tqdm

        text = "".join(letter if letter.isprintable() else "?" for letter in doing)
        with tqdm(desc=text, bar_format="{elapsed} {desc}", file=_stream(), leave=False) as line:
            while not done.wait(0.2):
                line.refresh()

    thread = threading.Thread(target=show, daemon=True)
    thread.start()
    try:
        with _hushed():
            yield
    finally:
        done.set()
        thread.join()


@contextmanager
def progress_bar(progress: bool | None, unit: str) -> Iterator[Report | None]:
    """Gives the function that moves the bar, or `None` if there is to be no bar."""
    if not is_shown(progress):
        with _hushed():
            yield None
        return
    # The text bar needs no widget extension, and notebooks redraw it in place too.
    from tqdm import tqdm

    delay = 0 if progress else DELAY_SECONDS
    with tqdm(unit=f" {unit}", file=_stream(), leave=False, delay=delay, miniters=0) as bar:

        def report(label: str, done: int, total: int) -> None:
            bar.total = total
            bar.set_description(label, refresh=False)
            bar.update(done - bar.n)

        yield report
