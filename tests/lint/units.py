"""Checks that no source of a unit uses a name that is private to another. `./dev lint` calls it.

usage: units.py CLANG_QUERY BUILD_FOLDER SOURCE...

Sources that are compiled together (cmake/unity.cmake) share one unnamed namespace. A name there can
hide, or overload, the one that a later source means, and the compiler need not complain.
"""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PRIVATE = 'namedDecl(isInAnonymousNamespace(), isExpansionInFileMatching("[.]cpp$")).bind("name")'
OURS = "unless(isExpansionInSystemHeader())"
QUERIES = [
    "set traversal IgnoreUnlessSpelledInSource",
    f"match declRefExpr({OURS}, to({PRIVATE}))",
    f"match typeLoc({OURS}, loc(qualType(hasDeclaration({PRIVATE}))))",
]
MATCH = re.compile(
    r'(?ms)^(?P<owner>[^\n]+?):\d+:\d+: note: "name" binds here$.*?'
    r'^(?P<user>[^\n]+?):(?P<line>\d+):\d+: note: "root" binds here$'
)


def faults_in(query: str, build: str, unit: Path) -> set[str]:
    command = [query, "-p", build, "--extra-arg=-w", *(f"-c={line}" for line in QUERIES), str(unit)]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    if " error: " in done.stderr:
        return {done.stderr}
    return {
        f"{found['user']}:{found['line']}: uses a name that is private to {found['owner']}"
        for found in MATCH.finditer(done.stdout)
        if found["user"] != found["owner"]
    }


def main(query: str, build: str, *names: str) -> int:
    sources = [f'"{Path(name).resolve()}"' for name in names]
    units = [
        unit
        for unit in Path(build).glob("*/units/*.cxx")
        if any(source in unit.read_text("utf-8") for source in sources)
    ]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        faults = sorted(set().union(*pool.map(lambda unit: faults_in(query, build, unit), units)))
    for fault in faults:
        print(fault)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
