"""The package's modules import in one direction, late imports and those for types included."""

import ast
import graphlib
from pathlib import Path
from typing import get_type_hints

import pytest

import navbench as nb
from navbench import _core

PACKAGE = Path(__file__).parents[2] / "python" / "navbench"


def name_of(file):
    return ".".join(file.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def test_no_module_imports_itself_by_way_of_others():
    files = {name_of(file): file for file in PACKAGE.rglob("*.py")}
    uses = {name: set() for name in files}
    for name, file in files.items():
        for node in ast.walk(ast.parse(file.read_text())):
            if isinstance(node, ast.ImportFrom):
                parts = {f"{node.module}.{alias.name}" for alias in node.names} - {"navbench._core"}
                uses[name] |= {part if part in files else node.module for part in parts}
            elif isinstance(node, ast.Import):
                uses[name] |= {alias.name for alias in node.names}
    assert "navbench._result" in uses["navbench._base"]
    graphlib.TopologicalSorter(uses).prepare()


@pytest.mark.parametrize("name", ["Rules", "LevelOptions"])
def test_the_types_name_the_keywords_of_the_librarys_tables(name):
    assert get_type_hints(getattr(nb, name)).keys() == getattr(_core, name).keywords.keys()
