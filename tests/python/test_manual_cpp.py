"""The C++ that the manual shows, built against an install and run. See also test_tutorials.py.

Every `cpp` block must be one of these:

- An excerpt starts with `// From PATH`, and must stand in that file. A line `// ...` skips lines.
- A program has a `main`, whose closing brace ends the block.
- A plug-in starts with `// NAME.cpp`. It is built as libNAME.so, and run by each `navbench` line
  of the page's `sh` blocks that names that library.
- A header starts with `// NAME.h`, and a later block includes it.
- An algorithm for the tree starts with `// src/FOLDER/NAME.cpp`, and defines `NAME_algorithm`.
- A continuation is any other block after a program. It goes at the end of that program's `main`,
  in a scope within that of the block before it.

An `output` block is what the `cpp` block above it prints. There, `...` stands for any text.
A page whose `cmake` or `sh` blocks name the core library is linked against that alone.
"""

import re
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path

import pytest
from test_manual import BUILD, FENCED, PAGES, ROOT, folder  # noqa: F401 (a fixture)

INCLUDE = re.compile(r"(?m)^#include .*$")
# A program prints this between its blocks.
SEPARATOR = "\x1e"

TREE_MAIN = """
#include "navbench/algorithms/registry.hpp"
#include "navbench/load.hpp"
#include "navbench/planner/engine.hpp"
int main() {
  using namespace navbench;
  detail::Registry registry;
  registry.add(detail::NAME_algorithm());
  detail::Engine engine(load_world("maps/maze.map"), {}, registry.choose("NAME"));
  return engine.search({{1, 1}, {253, 253}}, {}).status == Status::found ? 0 : 1;
}
"""


@dataclass
class Block:
    page: Path
    line: int
    code: str
    output: str | None = None

    def __str__(self):
        return f"{self.page.name}:{self.line}"

    def located(self, code):
        """The compiler then names the page's own lines."""
        return f'#line {self.line} "{self.page}"\n{code}'


def blocks_of(page):
    text = page.read_text()
    blocks = []
    for fence in FENCED.finditer(text):
        line = text.count("\n", 0, fence.start(2)) + 1
        if fence[1] == "cpp":
            blocks.append(Block(page, line, fence[2]))
        elif fence[1] == "output":
            assert blocks, f"{page.name}:{line}: no C++ gives this output"
            assert blocks[-1].output is None, f"{blocks[-1]} has two outputs"
            blocks[-1].output = fence[2]
    fences = re.findall(r"(?mi)^[ >]*(?:```|~~~)+ *(?:cpp|c\+\+|cxx|cc|c)\s*$", text)
    assert len(fences) == len(blocks), f"{page.name}: C++ needs ```cpp at the start of a line"
    return blocks


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    said = f"{done.stdout}{done.stderr}"
    assert done.returncode == 0, f"{command[0]} exited with {done.returncode}:\n{said}"
    return done.stdout


@pytest.fixture(scope="module")
def build(tmp_path_factory):
    """Builds a source in the current folder, and leaves the product beside it."""
    if not (BUILD / "CMakeCache.txt").exists():
        pytest.skip("not imported from a build")
    work = tmp_path_factory.mktemp("manual")
    # Unlike `cmake --install`, this writes nothing into the build that other tests install too.
    script = BUILD / "src" / "cmake_install.cmake"
    run("cmake", f"-DCMAKE_INSTALL_PREFIX={work}", "-DCOMPONENT=development", "-P", script)
    cache = (BUILD / "CMakeCache.txt").read_text()
    settings = dict(
        re.findall(r"(?m)^(CMAKE_(?:CXX_COMPILER|CXX_FLAGS|PREFIX_PATH)):\w+=(.*)", cache)
    )
    settings["CMAKE_PREFIX_PATH"] = f"{work};{settings.get('CMAKE_PREFIX_PATH', '')}"

    # The internal headers must be those that the library was compiled with.
    tree = Path(re.search(r"CMAKE_HOME_DIRECTORY:\w+=(.*)", cache)[1]) / "src"

    def build(name, code, library, *, in_tree=False):
        source = Path.cwd() / f"{name}.cpp"
        source.write_text(code)
        given = settings | {
            "SOURCE": source,
            "LIBRARY": library,
            "INCLUDE": tree if in_tree else "",
        }
        options = [f"-D{key}={value}" for key, value in given.items()]
        run("cmake", "-S", ROOT / "tests" / "install" / "manual", "-B", work / "build", *options)
        run("cmake", "--build", work / "build")
        return source.with_suffix("")

    return build


def check_excerpt(block, path):
    def unindented(text):
        return "".join(f"{line.strip()}\n" for line in text.splitlines())

    parts = unindented(block.code.partition("\n")[2]).split("// ...\n")
    assert any(parts), f"{block} is empty"
    pattern = "(?sm)^" + ".*^".join(map(re.escape, parts))
    assert re.search(pattern, unindented((ROOT / path).read_text())), f"{block} is not in {path}"


def check_plugin(block, name, shell, build):
    commands = re.findall(rf"(?m)^(?:\$ )?(navbench .*\blib{name}\.so\b.*)", shell)
    assert commands, f"{block}: no navbench command in an sh block runs lib{name}.so"
    # A prop may have this name.
    Path(f"lib{name}.so").unlink(missing_ok=True)
    build(name, block.located(block.code), "navbench::plugin")
    for command in commands:
        run(command, shell=True)


def joined(program, *continuations):
    assert program.code.endswith("\n}\n"), f"{program} must end with the closing brace of main"
    lines = [program.located(program.code.removesuffix("}\n"))]
    for block in continuations:
        lines += ["end_block(); {", block.located(INCLUDE.sub("", block.code))]
    includes = [line for block in continuations for line in INCLUDE.findall(block.code)]
    ending = [
        "}" * len(continuations) + "end_block(); }",
        "#include <cstdio>",
        f"void end_block() {{ std::putchar({ord(SEPARATOR)}); }}\n",
    ]
    return "\n".join(["void end_block();", *includes, *lines, *ending])


def check_program(blocks, library, build):
    program = build(f"line_{blocks[0].line}", joined(*blocks), library)
    *printed, _ = run(program).split(SEPARATOR)
    assert len(printed) == len(blocks), f"{blocks[len(printed)]} ends the program early"
    for block, text in zip(blocks, printed, strict=True):
        if block.output is not None:
            pattern = ".*".join(map(re.escape, block.output.split("...")))
            assert re.fullmatch(pattern, text, re.DOTALL), f"{block} prints:\n{text}"


def check(page, build):
    fenced = FENCED.findall(page.read_text())
    shell = "".join(code for kind, code in fenced if kind == "sh")
    project = shell + "".join(code for kind, code in fenced if kind == "cmake")
    core_only = re.search("navbench(::|-)core", project)
    blocks = blocks_of(page)
    programs = []
    for index, block in enumerate(blocks):
        if named := re.match(r"// From (\S+)\n", block.code):
            check_excerpt(block, named[1])
        elif "int main(" in block.code:
            programs.append([block])
            continue
        elif named := re.match(r"// (\w+)\.cpp\b", block.code):
            check_plugin(block, named[1], shell, build)
        elif named := re.match(r"// (\w+\.h(?:pp)?)\b", block.code):
            used = any(f'#include "{named[1]}"' in later.code for later in blocks[index + 1 :])
            assert used, f"{block}: no later block includes {named[1]}"
            Path(named[1]).write_text(block.located(block.code))
        elif named := re.match(r"// src/\S+/(\w+)\.cpp\b", block.code):
            code = block.located(block.code) + TREE_MAIN.replace("NAME", named[1])
            run(build(named[1], code, "navbench::navbench", in_tree=True))
        else:
            assert programs, f"{block} is no program, plug-in or excerpt, and follows no program"
            programs[-1].append(block)
            continue
        assert block.output is None, f"{block} is no program, so it has no output"
    for program in programs:
        check_program(program, "navbench::core" if core_only else "navbench::navbench", build)


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_cpp_runs(page, build):
    shutil.copytree(ROOT / "maps", "maps", dirs_exist_ok=True)
    check(page, build)


def fence(code, kind="cpp"):
    return f"```{kind}\n{code}\n```\n"


HELLO = fence('#include <cstdio>\nint main() {\n  std::puts("hello");\n}')
FAULTS = {
    "follows no program": fence("int cost = 1;"),
    "at the start of a line": "1. Write:\n\n   ```cpp\n   int cost = 1;\n   ```\n",
    r"wrong\.md:8:.*follow": HELLO + fence("follow(1);"),
    "exited with 3": HELLO + fence("return 3;"),
    "ends the program early": HELLO + fence("return 0;"),
    r"prints:\s+bye": HELLO + fence('std::puts("bye");') + fence("hello", "output"),
    "undefined.*load_world": fence("target_link_libraries(game PRIVATE navbench::core)", "cmake")
    + fence('#include <navbench/load.hpp>\nint main() {\n  navbench::load_world("cave.map");\n}'),
    "is not in": fence("// From src/navbench/search.hpp\nclass Wayfinder {"),
    "no later block includes": fence("// Entry.h\nstruct xyLoc;"),
    "no navbench command": fence("// mine.cpp\nint cost = 1;"),
    "exited with 2": fence("// mine.cpp\nint cost = 1;")
    + fence("navbench run maze.map --algo plugin:path=./libmine.so", "sh"),
}


@pytest.fixture
def page(tmp_path, complaint):
    (tmp_path / "wrong.md").write_text(FAULTS[complaint])
    return tmp_path / "wrong.md"


@pytest.mark.usefixtures("folder")
@pytest.mark.parametrize("complaint", FAULTS)
def test_a_wrong_snippet_fails(page, build, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check(page, build)
