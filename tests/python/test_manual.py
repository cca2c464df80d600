"""The commands and the Python that the README and the manual show, run as they stand."""

import functools
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from serving import serving

import navbench as nb

ROOT = Path(__file__).parents[2]
BUILD = Path(nb.__file__).parents[2]
ALL_PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted(ROOT.glob("docs/*.md"))]
# test_tutorials.py follows these step by step, with no props.
TUTORIALS = sorted(ROOT.glob("docs/tutorial-*.md"))
PAGES = [page for page in ALL_PAGES if page not in TUTORIALS]
STORED = ROOT / "tests" / "compatibility" / "stored"
PLUGIN = BUILD / "tests" / "libexample_entry.so"

# The files that a reader is taken to have, and what stands in for each.
PROPS = {
    "baseline.json": STORED / "baseline.json",
    "cave.map": STORED / "cave.map",
    "cave.map.scen": STORED / "cave.map.scen",
    "ci.toml": STORED / "suite.toml",
    "rocks.3dmap": STORED / "rocks.3dmap",
    "rocks.3dmap.3dscen": STORED / "rocks.3dmap.3dscen",
    "dao/arena.map": STORED / "cave.map",
    "space/rocks.3dmap": STORED / "rocks.3dmap",
    "part-1.json": STORED / "baseline.json",
    "libmine.so": PLUGIN,
    "example/libexample.so": PLUGIN,
    "example/libxdp.so": PLUGIN.with_name("libastar_entry.so"),
    "build/run": PLUGIN.with_name("libany_angle_entry.so"),
}

FENCED = re.compile(r"(?ms)^```(\w*)\n(.*?)^```")
COMMAND = re.compile(r"(?m)^(?: {4}|\$ )(navbench .*)|`(navbench [^`]*)`")


def is_synopsis(command):
    """It has a placeholder in capitals, or only names a subcommand."""
    return bool(re.search(r"[ \[$][A-Z]|\.\.\.|\|", command)) or len(command.split()) < 3


@functools.cache
def help_of(subcommand):
    line = [sys.executable, "-m", "navbench", subcommand, "--help"]
    return subprocess.check_output(line, text=True)


def commands_on(page):
    text = FENCED.sub(lambda block: "" if block[1] else block[2], page.read_text())
    return [alone or inline for alone, inline in COMMAND.findall(text)]


def blocks_on(page, language):
    return [code for kind, code in FENCED.findall(page.read_text()) if kind == language]


@pytest.fixture
def folder(page, tmp_path, monkeypatch):
    """Has the props, and each example of a file whose first line names it."""
    if not PLUGIN.exists():
        pytest.skip("the example plug-in is built with the C++ tests")
    for name, source in PROPS.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(source, tmp_path / name)
    for _, example in FENCED.findall(page.read_text()):
        if named := re.match(r"(?:#|<!--) (\S+\.(toml|tmx|csv))", example):
            (tmp_path / named[1]).write_text(example)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("NAVBENCH_PYTHON", sys.executable)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", list(filter(commands_on, PAGES)), ids=lambda page: page.name)
def test_the_commands_run(page):
    for command in commands_on(page):
        if is_synopsis(command):
            for flag in re.findall(r"--[\w-]+", command):
                assert flag in help_of(command.split()[1]), command
        elif command.split()[1] == "explore":
            words = [word for word in shlex.split(command, comments=True) if word != "--no-browser"]
            # The port that a page names may be taken on this machine.
            if "--port" in words:
                words[words.index("--port") + 1] = "0"
            with serving(*words[2:]) as served:
                assert served.address.startswith("http://127.0.0.1:")
        else:
            done = subprocess.run(command, shell=True, capture_output=True, text=True)
            if "this build lacks" in done.stderr:
                pytest.skip(done.stderr)
            assert done.returncode == 0, f"{command}\n{done.stderr}"


@pytest.mark.usefixtures("folder")
@pytest.mark.filterwarnings("ignore:straight")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks_on(page, "python")], ids=lambda page: page.name
)
def test_the_python_runs(page):
    before = set(nb.algorithms().reset_index()["name"])
    names = {"nb": nb, "__name__": "manual"}
    for code in blocks_on(page, "python"):
        # That one downloads, and test_datasets.py gives it a server.
        if "datasets.fetch" not in code:
            try:
                exec(compile(code, page.name, "exec"), names)
            except nb.InputError as error:
                if "this build lacks" not in str(error):
                    raise
                pytest.skip(str(error))
    for name in set(nb.algorithms().reset_index()["name"]) - before:
        nb.unregister(name)


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.name)
def test_no_placeholder_is_left(page):
    assert re.findall(r"(?m)^[A-Z]{4,}$", page.read_text()) == []


def anchor(heading):
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def links_on(page):
    return re.findall(r"\]\((?!http)([^) ]*)[^)]*\)", FENCED.sub("", page.read_text()))


def test_the_contents_list_every_page():
    contents = ROOT / "docs" / "README.md"
    listed = {(contents.parent / target).resolve() for target in links_on(contents)}
    assert {page.resolve() for page in ALL_PAGES} - listed == {contents.resolve()}


@pytest.mark.parametrize("page", ALL_PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    for target in links_on(page):
        file, _, fragment = target.partition("#")
        linked = page.parent / file if file else page
        assert linked.exists(), target
        if fragment:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text())
            assert fragment in map(anchor, headings), target
