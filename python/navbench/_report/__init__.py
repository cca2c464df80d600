"""The HTML report: one file that needs no network. `navbench report` calls `main`."""

import json
import sys
from pathlib import Path

from navbench import _core
from navbench._errors import InputError
from navbench._report.page import render


def write(
    sources: list[tuple[Path, bytes | None]],
    out: Path,
    limits: str,
    baseline: str,
    labels: dict[str, str],
) -> None:
    """A source is a file, or a name and the JSON of a simulation."""
    options = _core.TableOptions(baseline, [], labels, None, [])
    file, results, games = _core.digest_report(sources, limits, options)
    digest = json.loads(results) if results else None
    _core.write_file(out, render(digest, file.name, json.loads(games)))


def main(arguments: list[str]) -> int:
    """Takes the output file, the limits, the baseline, the number of input files, those files, and
    then algorithms and their labels in turn. Gives the exit code."""
    typed, limits, baseline, count, *rest = arguments
    out, files, pairs = Path(typed), rest[: int(count)], rest[int(count) :]
    labels = dict(zip(pairs[::2], pairs[1::2], strict=True))
    try:
        write([(Path(file), None) for file in files], out, limits, baseline, labels)
    except InputError as error:
        return _end(2, str(error))
    except MemoryError:
        return _end(2, "out of memory")
    except KeyboardInterrupt:
        return _end(130, "interrupted")
    if out == Path("/dev/stdout"):
        return 0
    return _end(0, f"saved {out if str(out).isprintable() else ascii(str(out))}")


def _end(code: int, message: str) -> int:
    print(f"navbench: {message}", file=sys.stderr)
    return code
