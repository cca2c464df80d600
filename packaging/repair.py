"""Makes a freshly built wheel stand alone, and prints the name of the new wheel.

usage: repair.py WHEEL OUTPUT_FOLDER

auditwheel copies the shared libraries in. This adds their licence notices, and those of the code
that was compiled in. `./dev wheel` and cibuildwheel call it, in the environment of the build.
"""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import tomllib
from pathlib import Path

from notices import Notice, NoticeError, common_licences, notices_of

ROOT = Path(__file__).resolve().parents[1]

INTRODUCTION = """\
navbench is under the MIT licence: see ../LICENSE. This wheel also holds the code listed below.

Each entry gives a package's main licence. Its file in this folder is the package's whole notice,
which also covers tools, tests and packaging that are not in this wheel. The texts that a notice
places in /usr/share/common-licenses are in the folder common-licenses.

The shared libraries are in navbench.libs, where you may replace them with your own builds. Only
their names and search paths were changed. They are from {system}, where
`apt-get source NAME=VERSION` fetches the source code of a system source package.
"""


def run(*command: str | Path) -> str:
    # patchelf is beside this Python, whose environment need not be active.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    return subprocess.check_output(command, text=True, env=os.environ | {"PATH": path})


def unpack(wheel: Path, folder: Path) -> Path:
    run(sys.executable, "-m", "wheel", "unpack", "--dest", folder, wheel)
    (tree,) = folder.iterdir()
    return tree


def binaries(tree: Path) -> list[Path]:
    files = (file for file in tree.rglob("*") if file.is_file())
    return [file for file in files if file.read_bytes().startswith(b"\x7fELF")]


def build_folder(wheel: Path) -> Path:
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    pattern: str = settings["tool"]["scikit-build"]["build-dir"]
    return ROOT / pattern.format(wheel_tag="-".join(wheel.stem.split("-")[-3:]))


def compiled_in(build: Path) -> set[Path]:
    """Each header that the compiler read and each static library, except ours and Python's."""
    if not (build / ".ninja_deps").exists():
        raise NoticeError(f"{build} has no record by Ninja of the headers that were compiled in")
    names = set(re.findall(r"(?m)^    (.+)", run("ninja", "-C", build, "-t", "deps")))
    names.update(re.findall(r"(?<!\$) (/\S+\.a)(?!\S)", (build / "build.ninja").read_text("utf-8")))
    ours = [ROOT / "src", ROOT / "apps", ROOT / "python", build]
    ours.append(Path(sysconfig.get_path("include")).resolve())
    return {
        file
        for file in {(build / name).resolve() for name in names}
        if file.is_relative_to(build / "_deps") or not any(map(file.is_relative_to, ours))
    }


def grafted(raw: Path, repaired: Path) -> dict[str, Path]:
    """The system's file for each library that auditwheel copied, and named with a hash."""
    linked = re.findall(r"=> (/.*) \(0x", run("ldd", *binaries(raw)))
    originals = {file.name: file for file in (Path(name).resolve() for name in linked)}
    copies = sorted(file.name for file in repaired.glob("navbench.libs/*"))
    return {copy: originals[re.sub(r"-[0-9a-f]{8}\.", ".", copy, count=1)] for copy in copies}


def check_search_paths(tree: Path) -> None:
    for file in binaries(tree):
        for folder in filter(None, run("patchelf", "--print-rpath", file).strip().split(":")):
            if not folder.startswith("$ORIGIN"):
                sys.exit(f"repair: {file.name} would look for libraries in {folder}")


def write_notices(folder: Path, libraries: dict[str, Path], compiled: set[Path]) -> None:
    found = notices_of({*libraries.values(), *compiled})
    uses: dict[Notice, list[str]] = {notice: [] for notice in sorted(set(found.values()))}
    for copy, original in libraries.items():
        if original not in found:
            raise NoticeError(f"{copy} is a part of the toolchain, which no wheel should carry")
        uses[found[original]].append(copy)
    (folder / "common-licenses").mkdir(parents=True)
    index = [INTRODUCTION.format(system=platform.freedesktop_os_release()["PRETTY_NAME"])]
    for notice, copies in uses.items():
        # The packages of one source nearly always share a notice. If they do not, both are kept.
        with (folder / f"{notice.name}.txt").open("a", encoding="utf-8") as file:
            file.write(notice.text)
        for text in common_licences(notice.text):
            shutil.copyfile(text, folder / "common-licenses" / text.name)
        index.append(
            f"{notice.name} {notice.version} ({notice.origin})\n"
            f"  licence: {notice.licence}\n"
            f"  used as: {', '.join(copies) or 'headers or static code, compiled in'}\n"
        )
    (folder / "README.txt").write_text("\n".join(index), "utf-8")


def list_in_metadata(info: Path, folder: Path) -> None:
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    fields = "".join(f"\nLicense-File: {file.relative_to(info / 'licenses')}" for file in files)
    head, gap, description = (info / "METADATA").read_text("utf-8").partition("\n\n")
    (info / "METADATA").write_text(head + fields + gap + description, "utf-8")


def repair(wheel: Path, output: Path, work: Path) -> Path:
    compiled = compiled_in(build_folder(wheel))
    # It is not compressed here, since it is packed again below.
    run(sys.executable, "-m", "auditwheel", "repair", "-z", "0", "--wheel-dir", work, wheel)
    (audited,) = work.glob("*.whl")
    tree = unpack(audited, work / "repaired")
    check_search_paths(tree)
    (info,) = tree.glob("*.dist-info")
    folder = info / "licenses" / "bundled"
    write_notices(folder, grafted(unpack(wheel, work / "raw"), tree), compiled)
    list_in_metadata(info, folder)
    audited.unlink()
    run(sys.executable, "-m", "wheel", "pack", "--dest-dir", work, tree)
    (packed,) = work.glob("*.whl")
    output.mkdir(parents=True, exist_ok=True)
    return Path(shutil.move(packed, output / packed.name))


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            print(repair(Path(sys.argv[1]), Path(sys.argv[2]), Path(scratch)))
        except (NoticeError, subprocess.CalledProcessError) as error:
            sys.exit(f"repair: {error}")
