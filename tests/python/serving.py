"""Runs `navbench explore` for the length of a `with` block."""

import signal
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass

import pytest

from navbench._paths import COMMAND


@dataclass
class Served:
    address: str
    process: subprocess.Popen


@contextmanager
def serving(*arguments, opens_browser=False, **options):
    """`arguments` follow `navbench explore`, and `options` are those of `Popen`."""
    words = [COMMAND, "explore", *map(str, arguments), *([] if opens_browser else ["--no-browser"])]
    with subprocess.Popen(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        # A shell ignores Ctrl-C in what it runs in the background, and so would the command.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as process:
        try:
            address = process.stdout.readline().strip()
            if not address:
                said = process.stderr.read()
                (pytest.skip if "this build lacks" in said else pytest.fail)(said)
            yield Served(address, process)
        finally:
            process.kill()
