"""Follows each tutorial from top to bottom, in one shell that starts with none of its files.

| Block | What the reader, and so this test, does |
|---|---|
| `sh` | Runs it. |
| `console` | Runs each `$` command, and sees the lines under it. `...` stands for more. |
| one whose first line is a comment with a file's name | Saves it. |
| `diff` | Edits the file that it names. |
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from test_manual import BUILD, FENCED, ROOT, TUTORIALS

FILE = re.compile(r"(?:#|//) (\S+\.\w+)\n")
PROMPT = re.compile(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)")
# Times, sizes and ratios of times differ between machines. Counters do not.
MEASURED = re.compile(r"[\d,.]+ (?:[nµm]?s|[kM]B)\b|[\d.]+× \([\d.]+ to [\d.]+\)")
END = "--- end of a step, with status "


def steps_of(page):
    """Each is shell code, and the output that the page shows for it."""
    files = {}

    def save(name, text):
        files[name] = text
        return f"printf %s {shlex.quote(text)} > {name}", ""

    for kind, block in FENCED.findall(page.read_text()):
        if kind == "sh":
            # The clone is built already.
            lines = block.replace("\\\n", "").splitlines()
            yield from ((line, "") for line in lines if not line.startswith("./dev "))
        elif kind == "console":
            yield from PROMPT.findall(block)
        elif kind == "diff":
            head, *lines = block.splitlines(keepends=True)
            name = head.split()[1]
            old, new = ("".join(line[1:] for line in lines if line[0] != sign) for sign in "+-")
            assert old in files[name]
            yield save(name, files[name].replace(old, new))
        elif named := FILE.match(block):
            yield save(named[1], block)
        else:
            assert kind in ("text", "latex", "yaml") or "datasets.fetch" in block, block


def plain(text):
    return " ".join(MEASURED.sub("#", text).split())


def missing_from(output, shown):
    """Rows may come in any order, since tables are sorted by time."""
    parts = [plain(part) for line in shown.splitlines() for part in line.split("...")]
    return [part for part in parts if part and f" {part} " not in f" {plain(output)} "]


def test_a_wrong_counter_is_noticed_and_another_time_is_not():
    output = "jps  29.3  4.72 µs\nastar  9,950  1.02 ms\n"
    assert missing_from(output, "...\nastar 9,950 59.7 µs\njps 29.3 ...") == []
    assert missing_from(output, "astar 9,951 59.7 µs\njps 29") == ["astar 9,951 #", "jps 29"]


@pytest.fixture
def clone(tmp_path):
    folder = tmp_path / "navbench"
    folder.mkdir()
    for name, target in {"src": ROOT / "src", "build": BUILD, ".venv": Path(sys.prefix)}.items():
        (folder / name).symlink_to(target)
    return folder


@pytest.mark.parametrize("page", TUTORIALS, ids=lambda page: page.name)
def test_a_tutorial_can_be_followed(page, clone):
    steps = list(steps_of(page))
    # Each step leaves its status as it was, for a following `echo $?`.
    script = "".join(f'{code}\ns=$?; echo "{END}$s"; (exit $s)\n' for code, _ in steps)
    # The reader has no navbench until the page puts one on the PATH.
    path = [folder for folder in os.get_exec_path() if not Path(folder, "navbench").exists()]
    environment = os.environ | {"PATH": os.pathsep.join(path)}
    done = subprocess.run(
        ["bash", "-c", script], cwd=clone, env=environment, capture_output=True, text=True
    )
    if "this build lacks" in done.stderr:
        pytest.skip(done.stderr)
    outcomes = re.findall(rf"(?s)(.*?){END}(\d+)\n", done.stdout)
    following = [code for code, _ in steps[1:]] + [""]
    for (code, shown), (output, status), then in zip(steps, outcomes, following, strict=True):
        assert status == "0" or then == "echo $?", f"{code}\n{output}\n{done.stderr}"
        assert missing_from(output, shown) == [], f"{code}\n{output}"
