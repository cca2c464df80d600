"""A message never advises a flag that its command lacks, unless it says whose flag that is."""

import functools
import re
import subprocess

import pytest

import navbench as nb
from navbench._paths import COMMAND

QUICK = "--repeat 1 --no-warmup --algo astar"
# What each needs besides a map, which takes the place of {}.
COMMANDS = {
    "compare": f"{{}} {QUICK}",
    "advise": "{} --agents 1 --frame-ms 1e4 --algo astar --seconds 1 --ask-every 3600",
    "info": "{}",
    "convert": "{} out.map",
    "render": "{} --algo astar --out out.png",
    "heuristic": "{} --algo astar --goals 1",
    "replay": f"{{}} --steps 1 {QUICK}",
    "towers": "{} --waypoint 0,0 --waypoint 1,1 --all",
}
STOREYS = "".join(f"v 0 {y} 0\nv 0 {y} 6\nv 6 {y} 6\nv 6 {y} 0\nf -4 -3 -2 -1\n" for y in (0, 4))
# Each draws a hint from the loader, or from the choice of queries.
MAPS = {
    "letters.map": ("type octile\nheight 2\nwidth 2\nmap\n.q\n..\n", ""),
    "numbers.csv": ("0,7\n0,0\n", ""),
    "bits.csv": ("0,1\n0,0\n", ""),
    "dark.pgm": ("P2 2 2 255 9 9 9 9\n", ""),
    "queries.p2p": ("p aux sp p2p 1\nq 1 2\n", ""),
    "storeys.obj": (STOREYS, "--walk --cell-size 1"),
    "outside.map": ("...\n...\n", ""),
    "scaled.map": ("...\n...\n", ""),
    "other.map": ("...\n...\n", ""),
}
SCENARIOS = {
    "outside.map": "3 2 0 0 9 9 3",
    "scaled.map": "6 4 0 0 1 1 3",
    "other.map": "3 2 0 0 2 1 3.00000000",
}
FLAG = re.compile(r"(?<![\w'-])--[a-z][a-z-]*")


@functools.cache
def flags_of(command):
    text = subprocess.check_output([COMMAND, command, "--help"], text=True)
    return {"--help", *re.findall(r"(?m)^  (--[a-z-]+)", text)}


@pytest.fixture
def folder(tmp_path):
    for name, (text, _) in MAPS.items():
        (tmp_path / name).write_text(text)
    for name, row in SCENARIOS.items():
        (tmp_path / f"{name}.scen").write_text(f"version 1\n0 {name} {row}\n")
    return tmp_path


def hints_of(folder, words):
    """All that it says, once each flag there has been checked."""
    command = words.split()[0]
    done = subprocess.run([COMMAND, *words.split()], cwd=folder, capture_output=True, text=True)
    if "this build lacks" in done.stderr:
        pytest.skip(done.stderr)
    for message in [*done.stderr.splitlines(), " ".join(done.stdout.split())]:
        others = re.findall(r"(?:navbench|with) (run|compare)\b", message)
        assert set(FLAG.findall(message)) <= flags_of(command).union(*map(flags_of, others)), (
            message
        )
    return " ".join((done.stderr + done.stdout).split())


@pytest.mark.parametrize("command", COMMANDS)
def test_each_flag_that_a_command_names_is_its_own_or_attributed(folder, command):
    said = {
        name: hints_of(folder, f"{command} {COMMANDS[command].format(name)} {flags}")
        for name, (_, flags) in MAPS.items()
    }
    assert sum(bool(FLAG.search(text)) for text in said.values()) >= 6
    assert "--heights" in said["storeys.obj"]
    # It is advised only where it works.
    again = f"{command} {COMMANDS[command].format('storeys.obj')} --walk --cell-size 1 --floors all"
    works = subprocess.run([COMMAND, *again.split()], cwd=folder, capture_output=True).returncode
    assert ("--floors all" in said["storeys.obj"]) == (works == 0)


def test_a_suite_is_told_of_its_keys(folder):
    (folder / "s.toml").write_text(
        f"maps = {[name for name in MAPS if name != 'storeys.obj']}\nalgos = 'astar'\nrepeat = 1\n"
        "[[group]]\nmaps = 'storeys.obj'\nlevel = {walk = true, cell_size = 1}\n"
    )
    said = hints_of(folder, "suite s.toml --out r.json")
    for key in '`costs = "q=1"`', '`level.floors = "all"`', "`snap = R`", '`lengths = "four"`':
        assert key in said
    hints_of(folder, "suite s.toml --dry-run")
    for words in "report r.json", "merge r.json", "gate r.json r.json":
        assert "--costs" in hints_of(folder, words)
    said = hints_of(folder, "report r.json --columns must_expand")
    assert re.search("--must-expand[^;.]* for navbench run", said)
    (folder / "s.toml").write_text(
        "maps = 'storeys.obj'\nalgos = 'astar'\nlevel.walk = true\nlevel.floors = \"all\"\n"
    )
    assert "--" not in hints_of(folder, "suite s.toml --dry-run")


def test_a_simulation_and_a_check_advise_only_what_they_take(folder):
    for name in "letters.map", "numbers.csv", "queries.p2p":
        (folder / "s.toml").write_text(f"map = '{name}'\n[agents.a]\nrole = 'traveller'\n")
        assert name in hints_of(folder, "sim s.toml")
    assert "--walk is for navbench run" in hints_of(folder, "check --algo navmesh:source=mesh")


def test_a_users_text_is_no_hint(folder):
    assert "is for" not in hints_of(folder, "info a--scen.map")


def test_python_is_told_of_its_keywords(folder):
    with pytest.raises(nb.InputError) as raised:
        nb.load(folder / "letters.map")
    assert raised.value.__notes__ == ['In Python: costs="q=1", costs="q=blocked"']
    with pytest.warns(UserWarning, match=r'In Python: nb.load\(..., floors="all"\)'):
        nb.load(folder / "storeys.obj", walk=True, cell_size=1)
    nb.load(folder / "storeys.obj", walk=True, cell_size=1, floors="all")
    nb.load(folder / "letters.map", costs="q=1")
