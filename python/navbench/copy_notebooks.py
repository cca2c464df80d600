"""Copies the example notebooks into a folder, where you can run and change them."""

import argparse
import shutil
import sys
from pathlib import Path

from navbench._paths import NOTEBOOKS


def main() -> None:
    parser = argparse.ArgumentParser("python -m navbench.copy_notebooks", description=__doc__)
    parser.add_argument("folder", type=Path, help="made if it is missing; no file is replaced")
    folder = parser.parse_args().folder
    notebooks = sorted(NOTEBOOKS.glob("*.ipynb"))
    if not notebooks:
        sys.exit("navbench: this installation has no notebooks; install the package again")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for notebook in notebooks:
            copy = folder / notebook.name
            if copy.exists():
                print(f"kept {copy}, which was already there")
            else:
                shutil.copyfile(notebook, copy)
                print(f"wrote {copy}")
    except OSError as error:
        parser.error(f"cannot write {error.filename or folder}: {error.strerror}")


if __name__ == "__main__":
    main()
