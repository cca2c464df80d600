"""Where the command, the bundled maps and the notebooks are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
COMMAND = PACKAGE / "bin" / "navbench"
MAPS = PACKAGE / "share" / "navbench" / "maps"
NOTEBOOKS = PACKAGE / "notebooks"
if not NOTEBOOKS.exists():
    # In a build folder, this file is a link into the checkout.
    NOTEBOOKS = Path(__file__).resolve().parents[1] / "notebooks"
