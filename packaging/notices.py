"""Finds the licence notice of each file of other people's code that goes into a wheel.

The notices are those of the installed packages, so they describe the versions that were used.
"""

import re
import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

DOCS = Path("/usr/share/doc")
COMMON_LICENCES = Path("/usr/share/common-licenses")

# The compiler, the C library and Python. A wheel uses their headers, and carries none of them.
TOOLCHAIN = re.compile(r"gcc-\d+|llvm-toolchain-\d+|glibc|libxcrypt|linux|python3\.\d+")

# The library's licence, for each source package whose copyright file does not give it under
# "Files: *". Read that file before you add a row.
LIBRARY_LICENCES = {
    "acl": "LGPL-2.1+",  # The GPL covers only its tools.
    "xz-utils": "public-domain or 0BSD",  # The GPL covers only its scripts and build files.
}


class NoticeError(Exception):
    """The wheel may not be shipped as it is."""


@dataclass(frozen=True, order=True)
class Notice:
    name: str
    version: str
    origin: str
    licence: str
    text: str


def main_licence(copyright_text: str) -> str | None:
    """The licence of a package as a whole, in Debian's machine-readable copyright format."""
    for stanza in re.split(r"\n\s*\n", copyright_text):
        files = re.search(r"(?m)^Files:(.*(?:\n[ \t].*)*)", stanza)
        licence = re.search(r"(?m)^License: *(\S.*)", stanza)
        if files and licence and "*" in files[1].split():
            return licence[1].strip()
    return None


def requires_gpl(licence: str) -> bool:
    """In Debian's expressions, "and" binds tighter than "or", unless a comma is before it."""
    return any(
        all(re.search(r"(?i)\bA?GPL", choice) for choice in part.split(" or "))
        for part in licence.split(", and ")
    )


def common_licences(text: str) -> set[Path]:
    """The full texts that a Debian copyright file refers to, and does not hold."""
    names = set(re.findall(r"common-licenses/([\w.+-]*\w)", text))
    if names & {"LGPL", "LGPL-3"}:
        names.add("GPL-3")  # Version 3 of the LGPL is a list of changes to it.
    return {COMMON_LICENCES / name for name in names}


def debian_owners(files: Iterable[Path]) -> dict[Path, str]:
    """The binary package of each file that has one."""
    # Where /lib is a link to /usr/lib, dpkg knows a file by only one of its two names.
    names = {name: file for file in files for name in (str(file), str(file).removeprefix("/usr"))}
    # Its exit code says only that some name was unknown.
    listed = subprocess.run(["dpkg-query", "--search", *names], capture_output=True, text=True)
    found = re.findall(r"(?m)^([^\s,]+)(?:, \S+)*: (/.*)", listed.stdout)
    return {names[name]: package for package, name in found}


def debian_notice(package: str) -> Notice | None:
    """A part of the toolchain has none."""
    query = ["dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}", package]
    source, version = subprocess.check_output(query, text=True).split()
    if TOOLCHAIN.fullmatch(source):
        return None
    file = DOCS / package.partition(":")[0] / "copyright"
    if not file.exists():
        raise NoticeError(f"{package} has no licence notice: {file} is missing")
    text = file.read_text("utf-8")
    licence = LIBRARY_LICENCES.get(source) or main_licence(text)
    if licence is None or requires_gpl(licence):
        raise NoticeError(
            f"{package} may be under the GPL (its licence reads as {licence or 'unknown'}), and "
            f"then no wheel may carry it. Read {file}. If the library itself has another licence, "
            f"add {source} to LIBRARY_LICENCES in {__file__}"
        )
    return Notice(source, version, "system source package", licence, text)


def python_notices(files: set[Path]) -> dict[Path, Notice]:
    """For the files that came with a Python package, as pybind11's headers do."""
    notices: dict[Path, Notice] = {}
    for package in metadata.distributions():
        listed = package.files or []
        headers = {Path(file.locate()).resolve() for file in listed if file.suffix == ".h"} & files
        texts = [file.read_text("utf-8") for file in listed if file.name.startswith("LICENSE")]
        if headers and texts:
            licence = package.metadata.get_all("License-Expression", ["see its notice"])[0]
            if requires_gpl(licence):
                raise NoticeError(f"{package.name} is under {licence}, so no wheel may carry it")
            notice = Notice(package.name, package.version, "PyPI", licence, "\n".join(texts))
            notices |= dict.fromkeys(headers, notice)
    return notices


def notices_of(files: set[Path]) -> dict[Path, Notice]:
    """Leaves out the toolchain's files. Any other file with no notice is an error."""
    owners = debian_owners(files)
    others = python_notices(files - owners.keys())
    if unknown := sorted(files - owners.keys() - others.keys()):
        raise NoticeError(
            f"no installed package gives a licence notice for {unknown[0]} (files without one: "
            f"{len(unknown)}). Build against the system's package of that library"
        )
    known = {package: debian_notice(package) for package in set(owners.values())}
    return others | {file: notice for file, owner in owners.items() if (notice := known[owner])}
