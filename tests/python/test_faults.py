"""A full disk, a read-only folder, a closed pipe, Ctrl-C and too little memory, by command."""

import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from navbench._paths import COMMAND

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /proc and /dev/full")

QUICK = "--repeat 1 --no-warmup"
# Each reads the file that is named in.*, and writes those that are named out.*.
COMMANDS = {
    "run": f"run --map in.map --algo astar --random 1 {QUICK} --out out.json --trace out.t.json",
    "compare": f"compare --map in.map --random 2 {QUICK} --out out.csv",
    "advise": "advise in.map --agents 1 --frame-ms 1 --algo astar --memory-mb 0 --out out.html",
    "info": "info in.map --out out.json",
    "list": "list --out out.json",
    "gen": "gen rooms --size 20 --queries 2 --out out.map",
    "convert": "convert in.map out.map",
    "render": "render --map in.map --out out.png",
    "towers": "towers --map in.map --waypoint 0,0 --waypoint 7,7 --all --out out.json",
    "check": "check --algo plugin:path=./faulty.so --maps 0 --out out.map",
    "heuristic": "heuristic --map in.map --algo astar --goals 1 --out out.json --picture out.png",
    "suite": "suite in.toml --out out.json",
    "merge": "merge in.json --out out.json",
    "gate": "gate in.json base.json --out out.md --junit out.xml",
    "report": "report in.json --out out.md",
    "report-html": "report in.json --out out.html",
    "figure": "figure in.json --kind memory --out out.pdf",
    "replay": f"replay --map in.map --algo astar --steps 2 {QUICK} --save out.scen --out out.json",
    "sim": "sim in.sim.toml --out out.html --requests out.scen",
    "explore": "explore --map in.map --no-browser",
    "completion": "completion bash",
}
WRITERS = [name for name, words in COMMANDS.items() if " out." in words]
READERS = [name for name, words in COMMANDS.items() if " in." in words]
SILENT = {"gen", "convert", "render", "report", "report-html", "figure"}
ENVIRONMENT = os.environ | {
    "NAVBENCH_PYTHON": sys.executable,
    "FAULT": "no-path",
    # Under a limit on the size of files, Python would leave cut-off bytecode for later imports.
    "PYTHONDONTWRITEBYTECODE": "1",
}


def start(folder, words, limit=None, program=COMMAND, **options):
    def restrict():
        # A shell ignores Ctrl-C in what it runs in the background, and so would the command.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        if limit:
            resource.setrlimit(limit[0], (limit[1], limit[1]))

    options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE} | options
    command = [program, *words.split()]
    return subprocess.Popen(
        command, cwd=folder, env=ENVIRONMENT, text=True, preexec_fn=restrict, **options
    )


def ending(process):
    """The exit code and the last line on stderr."""
    said = process.communicate(timeout=120)[1]
    return process.returncode, ["", *said.splitlines()][-1]


def contents(folder):
    """Of every file but the input, and a suite's saved jobs, which stay so that it can resume."""
    files = [file for file in folder.iterdir() if not file.name.startswith("in.")]
    return {file.name: file.read_bytes() for file in files if file.suffix != ".parts"}


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    folder = tmp_path_factory.mktemp("inputs")
    (folder / "in.map").write_text("........\n" * 8)
    (folder / "in.toml").write_text("maps = 'in.map'\nalgos = 'astar'\nrandom = 2\nrepeat = 1\n")
    (folder / "in.sim.toml").write_text(
        "map = 'in.map'\nticks = 30\n[agents.a]\nrole = 'traveller'\n"
    )
    assert ending(start(folder, "suite in.toml --out in.json"))[0] == 0
    shutil.copy(folder / "in.json", folder / "base.json")
    root = Path(__file__).parents[2]
    source = root / "tests/plugins/entries/faulty.cpp"
    subprocess.run(
        [
            "c++",
            "-std=c++20",
            "-shared",
            "-fPIC",
            f"-I{root}/src",
            source,
            "-o",
            folder / "faulty.so",
        ],
        check=True,
    )
    return folder


@pytest.fixture
def folder(inputs, tmp_path):
    """The inputs, and outputs from an earlier run, which no fault may harm."""
    folder = shutil.copytree(inputs, tmp_path / "work")
    for name in {
        *re.findall(r"\bout\.\S+", " ".join(COMMANDS.values())),
        "out.map.scen",
        "out.patch",
    }:
        (folder / name).write_text("old")
    return folder


def test_every_command_is_tried():
    text = subprocess.run([COMMAND, "--help"], capture_output=True, text=True, check=True).stdout
    listed = re.findall(r"^  ([a-z]+) ", text.lower().split("subcommands:")[1], re.MULTILINE)
    assert set(listed) == {words.split()[0] for words in COMMANDS.values()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_leaves_the_old_files(folder, name):
    before = contents(folder)
    code, said = ending(start(folder, COMMANDS[name], limit=(resource.RLIMIT_FSIZE, 16)))
    assert (code, "cannot write: File too large" in said) == (2, True), said
    assert contents(folder) == before


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_folder_is_refused(folder, name):
    # Root may write anywhere, and another user may not be able to reach the build.
    shutil.copy(COMMAND, folder / "in.program")
    for file in folder.glob("out.*"):
        file.unlink()
    before = contents(folder)
    folder.chmod(0o555)
    user = {"user": 65534, "group": 65534} if os.geteuid() == 0 else {}
    code, said = ending(start(folder, COMMANDS[name], program="./in.program", **user))
    folder.chmod(0o755)
    assert code == 2
    assert re.fullmatch(r"navbench: out\.\S+: cannot write: Permission denied", said)
    assert contents(folder) == before


@pytest.mark.parametrize("cause", ["Broken pipe", "No space left on device"])
@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - SILENT))
def test_losing_stdout_loses_no_file(folder, name, cause):
    if cause == "Broken pipe":
        reader, stdout = os.pipe()
        os.close(reader)
    else:
        stdout = os.open("/dev/full", os.O_WRONLY)
    before = contents(folder)
    outcome = ending(start(folder, COMMANDS[name], stdout=stdout))
    os.close(stdout)
    assert outcome == (2, f"navbench: cannot write to standard output: {cause}")
    after = contents(folder)
    assert not [file for file in after if file not in before and not file.startswith("out.")]
    for output in re.findall(r"\bout\.\S+", COMMANDS[name]):
        assert after[output] != b"old"


def test_a_closed_stderr_puts_nothing_in_a_file(folder):
    subprocess.run(
        ["sh", "-c", '"$0" suite in.toml --out out.json 2>&-', COMMAND], cwd=folder, check=True
    )
    assert ending(start(folder, "gate base.json out.json"))[0] == 0


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


def input_of(folder, name):
    return folder / re.search(r"\bin\.\S+", COMMANDS[name])[0]


@pytest.mark.parametrize("name", READERS)
def test_ctrl_c_while_reading(folder, name):
    before = contents(folder)
    fifo = input_of(folder, name)
    fifo.unlink()
    os.mkfifo(fifo)
    process = start(folder, COMMANDS[name])
    # This opens only once the command has.
    with fifo.open("w"):
        process.send_signal(signal.SIGINT)
        assert ending(process) == (130, "navbench: interrupted")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "words",
    [
        "gen maze --size 2000 --queries 100000 --out out.map",
        "check --algo astar --maps 100000000 --out out.map",
        "compare --map maze.map --threads 3 --repeat 100000 --out out.json",
        "suite in.toml --out out.json",
        "replay --map maze.map --repeat 100000 --out out.json",
        "sim stealth.toml --set ticks=10000000 --out out.json",
    ],
)
def test_ctrl_c_while_working_leaves_no_process(folder, words):
    (folder / "in.toml").write_text("maps = 'maze.map'\nrepeat = 100000\n")
    before = contents(folder)
    process = start(folder, words, start_new_session=True)
    status = Path(f"/proc/{process.pid}/status")
    wait_until(
        lambda: (
            int(re.search(r"SigCgt:\s*(\w+)", status.read_text())[1], 16) & 1 << signal.SIGINT - 1
        )
    )
    time.sleep(0.2)
    os.killpg(process.pid, signal.SIGINT)
    # Stderr closes only when the last process that has it ends.
    assert ending(process) == (130, "navbench: interrupted")
    assert contents(folder) == before


MEMORY = (resource.RLIMIT_AS, 768 << 20)


@pytest.mark.parametrize("name", READERS)
def test_too_little_memory_to_read(folder, name):
    before = contents(folder)
    os.truncate(input_of(folder, name), 1000 << 20)
    assert ending(start(folder, COMMANDS[name], limit=MEMORY)) == (2, "navbench: out of memory")
    assert contents(folder) == before


@pytest.mark.parametrize(
    "words",
    [
        "gen random --size 30000 --out out.map",
        "run --map in.3dmap --algo islands --from 0,0,0 --to 0,1,1 --out out.json",
        f"run --map in.map --algo bfs --random 1024 --threads 1024 {QUICK} --out out.json",
    ],
)
def test_too_little_memory_to_work(folder, words):
    (folder / "in.3dmap").write_text("voxel 1 16000 16000\n")
    before = contents(folder)
    code, said = ending(start(folder, words, limit=MEMORY))
    assert (code, "out of memory" in said) == (2, True), said
    assert contents(folder) == before


def test_a_suite_outlives_a_job_that_is_killed(folder):
    (folder / "in.toml").write_text(
        "algos = 'astar'\n[[group]]\nmaps = 'maze.map'\nrepeat = 100000\n[[group]]\nmaps = 'in.map'"
    )
    process = start(folder, "suite in.toml --out out.json", stdout=subprocess.PIPE)
    jobs = ["pgrep", "-P", str(process.pid)]
    wait_until(lambda: subprocess.run(jobs, capture_output=True).stdout)
    os.kill(int(subprocess.check_output(jobs)), signal.SIGKILL)
    table = process.communicate(timeout=120)[0]
    assert process.returncode == 1
    assert re.search(r"maze.map.*: the job crashed \(Killed", table)
    assert '"map": "in.map"' in (folder / "out.json").read_text()
