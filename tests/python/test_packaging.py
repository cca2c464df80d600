"""The licence, the citation, the notebooks' copies, and the notices that a wheel gets."""

import re
import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pybind11
import pytest

import navbench as nb

ROOT = Path(__file__).parents[2]
needs_dpkg = pytest.mark.skipif(not shutil.which("dpkg-query"), reason="notices come from dpkg")


@pytest.fixture
def notices():
    return SimpleNamespace(**runpy.run_path(str(ROOT / "packaging" / "notices.py")))


def test_the_citation_agrees_with_the_package():
    cited = dict(re.findall(r"(?m)^([\w-]+): (.*)", (ROOT / "CITATION.cff").read_text()))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (cited["version"], cited["license"]) == (nb.__version__, project["license"])


def copy_notebooks(folder):
    line = [sys.executable, "-m", "navbench.copy_notebooks", folder]
    return subprocess.run(line, capture_output=True, text=True)


def test_copying_the_notebooks_keeps_a_users_edits(tmp_path):
    mine = tmp_path / "1_first_comparison.ipynb"
    mine.write_text("edited")
    assert f"kept {mine}" in copy_notebooks(tmp_path).stdout
    assert mine.read_text() == "edited"
    originals = (ROOT / "python" / "notebooks").glob("*.ipynb")
    assert {file.name for file in tmp_path.iterdir()} == {file.name for file in originals}
    refused = copy_notebooks(mine)
    assert refused.returncode == 2
    assert f"cannot write {mine}" in refused.stderr


@pytest.mark.parametrize(
    ("licence", "is_required"),
    [
        ("GPL-2+", True),
        ("AGPL-3", True),
        ("GPL-2 or GPL-3", True),
        ("Expat and GPL-2", True),
        ("Expat or Zlib, and GPL-2", True),
        ("LGPL-2.1+", False),
        ("LGPL-3+ or GPL-2+", False),
        ("BSD-3-clause", False),
    ],
)
def test_only_a_licence_with_no_way_round_the_gpl_is_refused(notices, licence, is_required):
    assert notices.requires_gpl(licence) == is_required


@needs_dpkg
def test_headers_get_their_packages_notices_and_the_c_library_gets_none(notices):
    fmt, libc = Path("/usr/include/fmt/core.h"), Path("/usr/include/stdio.h")
    binding = Path(pybind11.get_include(), "pybind11", "pybind11.h").resolve()
    found = notices.notices_of({fmt, libc, binding})
    assert found.keys() == {fmt, binding}
    assert "Victor Zverovich" in found[fmt].text
    assert "Wenzel Jakob" in found[binding].text


@needs_dpkg
def test_code_with_no_notice_or_under_the_gpl_is_an_error(notices, tmp_path):
    with pytest.raises(notices.NoticeError, match=r"licence notice for .*stray\.h"):
        notices.notices_of({tmp_path / "stray.h"})
    with pytest.raises(notices.NoticeError, match="grep may be under the GPL"):
        notices.notices_of({Path("/usr/bin/grep")})


def test_the_texts_that_a_notice_refers_to_are_found(notices):
    text = "See /usr/share/common-licenses/Apache-2.0. Or `/usr/share/common-licenses/LGPL-3'."
    assert {file.name for file in notices.common_licences(text)} == {
        "Apache-2.0",
        "LGPL-3",
        "GPL-3",
    }
