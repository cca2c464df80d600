"""The completion scripts, each in its own shell."""

import os
import pty
import select
import shutil
import subprocess

import pytest

from navbench._paths import COMMAND

# What is typed, and what one Tab makes of its last word.
CASES = [
    ("sui", "suite"),
    ("compare --cut", "--cut-corners"),
    ("run --algo boost-di", "boost-dijkstra"),
    ("compare --algo astar,subg", "astar,subgoal-ch"),
    ("compare --map cav", "caves.map"),
    ("compare cav", "caves.map"),
    ("render --islands min", "mine.map"),
    ("compare --cut-corners --map min", "mine.map"),
    ("info --format=mark", "--format=markdown"),
    ("report min", "mine.map"),
    ("report mine.map --by fa", "family"),
    ("report mine.map --format ht", "html"),
    ("gen aste", "asteroids"),
    ("completion z", "zsh"),
]
# Each has Tab complete, and then prints the line in place of running it.
SHELLS = {
    "bash": (["--norc", "--noprofile", "-i"], "source ./script"),
    "zsh": (["-f", "-i"], "autoload -U compinit; compinit -u -D; source ./script"),
}


@pytest.fixture
def folder(tmp_path, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    (tmp_path / "mine.map").touch()
    (tmp_path / "script").write_bytes(subprocess.check_output([COMMAND, "completion", shell]))
    return tmp_path


def read_until(terminal, mark):
    seen = b""
    while mark not in seen:
        assert select.select([terminal], [], [], 60)[0], seen
        seen += os.read(terminal, 4096)
    return seen.decode()


@pytest.mark.parametrize("shell", SHELLS)
def test_tab_completes(folder, shell):
    options, setup = SHELLS[shell]
    terminal, other_end = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), other_end)
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder), "TERM": "vt100"}
    process = subprocess.Popen(
        [shell, *options], cwd=folder, env=environment, start_new_session=True, **streams
    )
    try:
        show = 'navbench() { echo "<<"; printf "%s|" "$@"; }'
        os.write(terminal, f"{setup}; {show}; PS1='ready''> '\n".encode())
        read_until(terminal, b"ready> ")
        for typed, completed in CASES:
            os.write(terminal, f"navbench {typed}\t\n".encode())
            seen = read_until(terminal, b"<<")
            while "ready> " not in seen.split("<<")[1]:
                seen += read_until(terminal, b" ")
            assert seen.split("<<")[1].strip().split("|")[-2] == completed, seen
    finally:
        process.kill()
        process.wait()
        os.close(terminal)
        os.close(other_end)


@pytest.mark.parametrize("shell", ["fish"])
def test_fish_offers_the_one_match(folder, shell):
    # Fish completes only a command that exists.
    lines = ["function navbench; end", "source ./script"]
    lines += [f"complete -C 'navbench {typed}' | head -n 1" for typed, _ in CASES]
    environment = {"PATH": os.environ["PATH"], "HOME": str(folder)}
    offered = subprocess.check_output(
        [shell, "--no-config", "-c", "; ".join(lines)], cwd=folder, env=environment, text=True
    )
    assert [line.split("\t")[0] for line in offered.splitlines()] == [word for _, word in CASES]


def test_an_unknown_shell_is_refused(navbench):
    assert "did you mean 'bash'" in navbench("completion", "bsh", code=2).stderr
