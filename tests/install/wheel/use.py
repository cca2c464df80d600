"""Uses an installed wheel as a new user would, and every library that it carries.

usage: use.py STORED_FOLDER

It skips nothing, so a wheel that was built without an optional library fails.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import urllib.request
from importlib import metadata
from pathlib import Path

import nbclient
import nbformat

import navbench as nb

PACKAGE = Path(nb.__file__).resolve().parent
LIBRARIES = PACKAGE.with_name("navbench.libs")
# What every manylinux system must have.
SYSTEM = re.compile(r"(libc|libm|libdl|librt|libpthread|libgcc_s|libstdc\+\+|libz)\.so\.\d+")


def navbench(line):
    return subprocess.check_output(["navbench", *line.split()], text=True)


def the_libraries_come_from_the_wheel():
    for binary in (PACKAGE / "bin" / "navbench", nb._core.__file__):
        linked = re.findall(r"(\S+) => (\S+)", subprocess.check_output(["ldd", binary], text=True))
        others = [Path(file) for name, file in linked if not SYSTEM.fullmatch(name)]
        assert {file.resolve().parent for file in others} == {LIBRARIES}, others


def each_library_has_its_notice():
    package = metadata.distribution("navbench")
    for name in package.metadata.get_all("License-File"):
        assert package.read_text(f"licenses/{name}"), name
    assert "the navbench contributors" in package.read_text("licenses/LICENSE")
    index = package.read_text("licenses/bundled/README.txt")
    compiled_in = ["boost", "cli11", "fmt", "nlohmann", "pybind11", "stb", "tomlplusplus"]
    for name in [*compiled_in, *os.listdir(LIBRARIES)]:
        assert name in index, name


def the_command_runs_a_bundled_map():
    said = navbench("run --map maze.map --algo astar")
    print(said)
    assert "200/200" in said


def the_module_and_the_command_load_each_format():
    def hashes(file, **options):
        flags = "".join(f" --{name.replace('_', '-')} {value}" for name, value in options.items())
        told = json.loads(navbench(f"info {file} --format json{flags}"))
        return {nb.load(file, **options).hash, told["map_hash"]}

    level = nb.load("levels/yard.obj", cell_size=0.5)
    # After our own reader, these need tinygltf, meshoptimizer and Assimp.
    for name in ("yard.obj", "yard.glb", "packed.glb", "yard.fbx"):
        assert hashes(f"levels/{name}", cell_size=0.5) == {level.hash}, name
    cave = nb.load("cave.map")
    # These need pugixml and yaml-cpp.
    for name in ("cave.tmx", "cave.yaml"):
        assert (nb.load(f"levels/{name}").free == cave.free).all(), name
        assert len(hashes(f"levels/{name}")) == 1, name
    assert nb.load("levels/block.bt").free.sum() == 7
    assert len(hashes("levels/block.bt")) == 1
    with tarfile.open("cave.tar.gz", "w:gz") as archive:
        archive.add("cave.map")
    assert hashes("cave.tar.gz") == {cave.hash}


def recast_finds_paths():
    assert nb.load("cave.map").search((12, 10), (18, 18), "navmesh").status == "found"
    assert "200/200" in navbench("run --map rooms.map --algo navmesh --repeat 1")


def the_explorer_serves_its_page():
    line = ["navbench", "explore", "rooms.map", "--no-browser", "--port", "0"]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().strip()
            assert address.startswith("http://127.0.0.1:"), "navbench explore did not start"
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"<script" in direct.open(address, timeout=60).read()
        finally:
            server.kill()


def the_command_makes_a_report_with_the_package():
    navbench("report compared.json --out report.html")
    assert "astar" in Path("report.html").read_text()


def the_first_notebook_runs():
    subprocess.check_call([sys.executable, "-m", "navbench.copy_notebooks", "notebooks"])
    notebook = nbformat.read(min(Path("notebooks").iterdir()), as_version=4)
    nbclient.execute(notebook, cwd="notebooks", timeout=600)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) >= 3


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(sys.argv[1], folder, dirs_exist_ok=True)
        os.chdir(folder)
        for check in (
            the_libraries_come_from_the_wheel,
            each_library_has_its_notice,
            the_command_runs_a_bundled_map,
            the_module_and_the_command_load_each_format,
            recast_finds_paths,
            the_explorer_serves_its_page,
            the_command_makes_a_report_with_the_package,
            the_first_notebook_runs,
        ):
            check()
            print("ok:", check.__name__.replace("_", " "), flush=True)
