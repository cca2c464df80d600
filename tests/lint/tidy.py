"""Runs clang-tidy on every core. `./dev lint` calls it.

usage: tidy.py CLANG_TIDY BUILD_FOLDER SOURCE...

clang-tidy cannot read the headers that g++ has precompiled (cmake/precompile.cmake), and would
parse them again for each source. So the clang of its own version precompiles them first.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# How CMake has g++ read a precompiled header, whose path may be in quotes.
INCLUDE = re.compile(r'-Winvalid-pch -include ("[^"]+"|\S+)')
# Precompiling takes about as long as it saves on this many sources.
FEW_SOURCES = 3

Entry = dict[str, str]


def header_of(entry: Entry) -> str | None:
    found = INCLUDE.search(entry["command"])
    return found and found[1].strip('"')


def levels_of(entry: Entry) -> list[str]:
    return re.findall(r"\s-O\w*", entry["command"])


def precompile(clang: str, header: str, entries: list[Entry], output: Path) -> None:
    """Also makes the entries that read `header` read `output` in its place."""
    maker = next(entry for entry in entries if entry["file"] == f"{header}.cxx")
    words = shlex.split(maker["command"])
    # Once the project is built, clang finds g++'s own precompiled header beside this one.
    flags = [*words[1 : words.index("-o")], "-Wno-unknown-warning-option", "-Wno-ignored-gch"]
    command = [clang, *flags, "-fpch-instantiate-templates", "-o", str(output), maker["file"]]
    subprocess.run(command, cwd=maker["directory"], check=True)
    for entry in entries:
        # clang refuses a header that was compiled at another level of optimisation.
        if header_of(entry) == header and levels_of(entry) == levels_of(maker):
            entry["command"] = INCLUDE.sub(f'-include-pch "{output}"', entry["command"])


def is_clean(tidy: str, database: str, source: Path) -> bool:
    done = subprocess.run(
        [tidy, "-p", database, "--quiet", source], stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )
    sys.stdout.buffer.write(done.stdout)
    sys.stdout.flush()
    return done.returncode == 0


def main(tidy: str, build: str, *names: str) -> int:
    # The largest go first, so that no core waits long for the last.
    sources = sorted((Path(name).resolve() for name in names), key=os.path.getsize, reverse=True)
    entries = json.loads(Path(build, "compile_commands.json").read_text("utf-8"))
    readers = Counter(
        header_of(entry) for entry in entries if Path(entry["file"]).resolve() in sources
    )
    headers = [header for header, count in readers.items() if header and count > FEW_SOURCES]
    clang = shutil.which(tidy.replace("clang-tidy", "clang++"))
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        if clang:
            outputs = {header: Path(folder, f"{n}.pch") for n, header in enumerate(headers)}
            list(
                pool.map(
                    lambda header: precompile(clang, header, entries, outputs[header]), headers
                )
            )
        Path(folder, "compile_commands.json").write_text(json.dumps(entries))
        clean = list(pool.map(lambda source: is_clean(tidy, folder, source), sources))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
