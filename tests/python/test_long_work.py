"""Long work shows on a terminal that it is going on, and stops at Ctrl-C."""

import os
import pty
import select
import signal
import subprocess
import sys

import pytest
from worlds import open_grid

import navbench as nb
from navbench._paths import COMMAND

TOWERS = "--map a.map --waypoint 0,0 --waypoint 699,699"
COMMANDS = {
    "gen maze --size 1500 --queries 9999999": "solving the queries",
    "gen asteroids --size 1024 --density 0.5": "generating asteroids.3dmap",
    f"towers {TOWERS} --all --method flood": "% after",
    f"towers {TOWERS} --random 999999 --method flood": "checking towers",
    "render --map a.map --algo jps+bb --from 0,0 --to 9,9 --out a.png": "preparing jps+bb",
}
CALLS = {
    "nb.Towers(nb.load('a.map'), [(0, 0), (699, 699)], method='flood').forbidden()": "towers",
    "nb.generate('asteroids', 1024, density=0.5)": "generating asteroids",
    "nb.load('a.map').search((0, 0), (9, 9), 'jps+bb')": "preparing jps+bb",
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    made = tmp_path_factory.mktemp("long")
    free = nb.generate("random", 700, density=0.1).free.copy()
    free[:10, :10] = free[-10:, -10:] = True
    nb.Grid(free).save(made / "a.map")
    return made


def interrupt_on_seeing(text, command, folder):
    """Each of these would run for minutes. Returns the exit code."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        command,
        cwd=folder,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm", "TQDM_NCOLS": "80", "TQDM_NROWS": "24"},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(theirs)
    try:
        shown = b""
        while text.encode() not in shown:
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 4096)
        process.send_signal(signal.SIGINT)
        return process.wait(60)
    finally:
        process.kill()
        process.wait()
        os.close(ours)


@pytest.mark.parametrize("line", COMMANDS)
def test_a_command_says_what_it_is_doing(folder, line):
    assert interrupt_on_seeing(COMMANDS[line], [COMMAND, *line.split()], folder) == 130
    assert [file.name for file in folder.iterdir()] == ["a.map"]


@pytest.mark.parametrize("call", CALLS)
def test_a_call_says_what_it_is_doing(folder, call):
    script = f"import os, navbench as nb\ntry: {call}\nexcept KeyboardInterrupt: os._exit(130)"
    assert interrupt_on_seeing(CALLS[call], [sys.executable, "-c", script], folder) == 130


def test_a_line_shows_when_asked_for_and_not_in_a_log(capsys):
    nb.Towers(open_grid(9, 9), [(0, 0), (8, 8)]).forbidden()
    nb.load("maze.map")
    assert capsys.readouterr().err == ""
    nb.load("maze.map", progress=True)
    assert "loading maze.map" in capsys.readouterr().err
