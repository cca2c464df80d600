"""What a wheel holds, installed from the build that is under test, so that nothing is compiled."""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import navbench as nb

ROOT = Path(__file__).parents[2]
BUILD = Path(nb.__file__).parents[2]


@pytest.mark.skipif(not (BUILD / "CMakeCache.txt").exists(), reason="not imported from a build")
def test_the_wheels_components_make_a_whole_package_and_no_more(tmp_path):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["scikit-build"]
    site = tmp_path / "site"
    for place, folder in settings["wheel"]["packages"].items():
        shutil.copytree(ROOT / folder, site / place)
    for component in settings["install"]["components"]:
        prefix = site / settings["wheel"]["install-dir"]
        subprocess.check_call(
            ["cmake", "--install", BUILD, "--prefix", prefix, "--component", component]
        )
    assert [file for file in site.rglob("*") if file.suffix in (".a", ".hpp", ".cmake")] == []

    def python(*arguments):
        place = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(site)}}
        return subprocess.check_output([sys.executable, *arguments], text=True, **place)

    said = python("-c", "import navbench as nb; print(nb._core.__file__, nb.load('maze.map'))")
    assert said.startswith(str(site))
    assert "256x256" in said
    assert "200/200" in python(
        "-m", "navbench", "compare", "--map", "maze.map", "--algo", "astar,bfs"
    )
    python("-m", "navbench.copy_notebooks", "copies")
    assert (tmp_path / "copies" / "1_first_comparison.ipynb").exists()
