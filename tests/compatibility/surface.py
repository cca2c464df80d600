"""Lists all that a user's program can name.

Run it to add today's names to surface.txt and pickled_names.txt.
"""

import inspect
import re
import subprocess
import sys
from pathlib import Path

import navbench as nb

FILE = Path(__file__).with_name("surface.txt")
PICKLED = FILE.with_name("pickled_names.txt")


def help_of(*command):
    line = [sys.executable, "-m", "navbench", *command, "--help"]
    return subprocess.check_output(line, text=True)


def commands():
    listed = re.split(r"(?i)commands:\n", help_of())[1].split("\n\n")[0]
    for command in re.findall(r"(?m)^  (\w+)", listed):
        flags = re.findall(r"(?m)^\s+(--[\w-]+)", help_of(command))
        yield f"navbench {command}", set(flags) - {"--help"}


def algorithms():
    for name, row in nb.algorithms().reset_index().set_index("name").iterrows():
        options = set(row["options"])
        for option, facts in row["options"].items():
            options |= {f"{option}={word}".replace(" ", "_") for word in facts.get("choices", [])}
        yield f"algorithm {name}", options


def parameters(function):
    """One that may be given by position has its place, as in `0:file`."""
    listed = [p for p in inspect.signature(function).parameters.values() if p.name != "self"]
    return {
        f"{place}:{p.name}" if p.kind is p.POSITIONAL_OR_KEYWORD else p.name
        for place, p in enumerate(listed)
    }


def python_names():
    for module in (nb, nb.plot, nb.datasets):
        yield module.__name__, set(module.__all__)
        for name in module.__all__:
            value, full_name = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(value):
                yield full_name, parameters(value)
            elif inspect.isclass(value):
                inherited = {*dir(dict), *dir(ValueError), *dir(tuple)}
                members = {*dir(value), *inspect.get_annotations(value)} - inherited
                yield full_name, {member for member in members if member[0] != "_"}
                for member, method in inspect.getmembers(value, inspect.isfunction):
                    # A class that takes a part of the private module is not for users to make.
                    is_ours = "_core." in str(inspect.signature(method))
                    if (member[0] != "_" or member == "__init__") and not is_ours:
                        yield f"{full_name}.{member}", parameters(method)


def pickled_names():
    for module in (nb, nb.plot, nb.datasets):
        for name in module.__all__:
            if inspect.isfunction(value := getattr(module, name)) or inspect.isclass(value):
                yield f"{module.__name__}.{name} {value.__module__}".removeprefix("navbench.")


def today():
    return dict([*commands(), *algorithms(), *python_names()])


def released():
    rows = (line.split("\t") for line in FILE.read_text().splitlines())
    return {owner: set(" ".join(names).split()) for owner, *names in rows}


if __name__ == "__main__":
    surface = released()
    for owner, names in today().items():
        surface[owner] = surface.get(owner, set()) | names
    lines = (f"{owner}\t{' '.join(sorted(surface[owner]))}".strip() for owner in sorted(surface))
    FILE.write_text("".join(f"{line}\n" for line in lines))
    pickled = sorted({*PICKLED.read_text().splitlines(), *pickled_names()})
    PICKLED.write_text("".join(f"{line}\n" for line in pickled))
