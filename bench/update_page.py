"""Puts the tables in saved output of `./dev bench` into docs/benchmarks.md.

Run it with `./dev bench --page FILE...`. Only the parts in those files change, and where a part is
there twice, the later run counts.

The page marks the place of a part's Nth table with `<!-- PART N -->` and `<!-- end: MACHINE -->`.
A headline figure, there or in the README, is a link such as `[16.3×](#grids "astar vs Boost")`. It
takes the geometric mean of the column that has its title, in the section that it leads to.
"""

import argparse
import re
import sys
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
PLACE = re.compile(r"(?ms)^<!-- ([\w-]+) (\d+) -->\n.*?^<!-- end: (.*?) -->$")
MACHINES = re.compile(r"(?ms)^(<!-- machines -->\n).*?^(<!-- end -->)$")
HEADLINE = re.compile(r'\[[^\[\]]*\](\((?:docs/benchmarks\.md)?#([\w-]+) "([^"]+)"\))')
TABLE = re.compile(r"(?m)((?:^\|.*\n)+)")
DISTURBED = "Other work disturbed some of these runs, so the times are less reliable."


class PageError(Exception):
    """The output and the page do not fit together."""


@dataclass(frozen=True)
class Part:
    machine: str
    tables: list[str]
    """Each is followed by the notes that were printed while it was measured."""


def tables_with_notes(text: str) -> list[str]:
    pieces = TABLE.split(re.sub(r"(?m)^Other work disturbed .*", DISTURBED, text))
    return [
        "\n\n".join([table.strip(), *dict.fromkeys(filter(None, notes.splitlines()))])
        for notes, table in zip(pieces[::2], pieces[1::2], strict=False)
    ]


def read_parts(output: str) -> dict[str, Part | None]:
    """A part is None if it was cut short or had a wrong answer."""
    parts: dict[str, Part | None] = {}
    for run in re.split(r"(?m)^Machine: ", output)[1:]:
        machine = run.partition("\n")[0]
        for section in re.split(r"(?m)^## ", run)[1:]:
            name, _, text = section.partition("\n")
            end = re.search(r"(?m)^Finished in \d+ s, with no wrong answer\.$", text)
            parts[name] = Part(machine, tables_with_notes(text[: end.start()])) if end else None
    return parts


def with_part(page: str, name: str, part: Part) -> str:
    numbers = sorted(int(place[2]) for place in PLACE.finditer(page) if place[1] == name)
    if numbers != list(range(1, len(part.tables) + 1)):
        raise PageError(f"{name} has {len(part.tables)} tables, but {len(numbers)} places")

    def fill(place: re.Match[str]) -> str:
        if place[1] != name:
            return place[0]
        table = part.tables[int(place[2]) - 1]
        return f"<!-- {name} {place[2]} -->\n\n{table}\n\n<!-- end: {part.machine} -->"

    return PLACE.sub(fill, page)


def with_machines(page: str) -> str:
    """Lists where the tables were measured, so that a mixture of machines shows."""
    names: dict[str, set[str]] = {}
    for name, _, machine in PLACE.findall(page):
        names.setdefault(machine, set()).add(f"`{name}`")
    usual, *others = sorted(names, key=lambda machine: -len(names[machine]))
    lines = [f"- {usual}: all parts{' but the following' if others else ''}."]
    lines += [f"- {machine}: {', '.join(sorted(names[machine]))}." for machine in others]
    return MACHINES.sub(lambda old: "\n".join([old[1], *lines, "", old[2]]), page)


def rows_of(table: str) -> list[list[str]]:
    return [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()]


def mean_in(page: str, anchor: str, title: str) -> str:
    means = []
    for section in re.split(r"(?m)^## ", page):
        heading = section.partition("\n")[0]
        if re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") == anchor:
            for titles, *_, last in map(rows_of, TABLE.findall(section)):
                if title in titles and last[0] == "geometric mean":
                    means.append(last[titles.index(title)])
    if len(means) != 1:
        raise PageError(f'#{anchor} has {len(means)} means titled "{title}", and a link needs one')
    return means[0]


def with_headlines(text: str, page: str) -> str:
    return HEADLINE.sub(lambda link: f"[{mean_in(page, link[2], link[3])}]{link[1]}", text)


def update(root: Path, output: str) -> bool:
    """Returns whether every part could be used."""
    parts = read_parts(output)
    if not parts:
        raise PageError("these files hold no output of ./dev bench")
    page_file, readme_file = root / "docs" / "benchmarks.md", root / "README.md"
    page = page_file.read_text("utf-8")
    for name, part in parts.items():
        if part is None:
            print(f"{name}: left out, as it did not finish or had a wrong answer", file=sys.stderr)
            continue
        page = with_part(page, name, part)
        if any(DISTURBED in table for table in part.tables):
            print(f"{name}: other work disturbed it, as the page now says", file=sys.stderr)
    page = with_headlines(with_machines(page), page)
    readme = with_headlines(readme_file.read_text("utf-8"), page)
    page_file.write_text(page, "utf-8")
    readme_file.write_text(readme, "utf-8")
    if kept := sorted({place[1] for place in PLACE.finditer(page)} - set(parts)):
        print("not in these files, and so unchanged:", *kept, file=sys.stderr)
    return None not in parts.values()


def main() -> int:
    parser = argparse.ArgumentParser("./dev bench --page", description=__doc__.partition("\n")[0])
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    files = parser.parse_args().files
    try:
        return 0 if update(ROOT, "\n".join(file.read_text("utf-8") for file in files)) else 1
    except (OSError, UnicodeDecodeError, PageError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
