"""How a notebook shows a world or a result. The package sets it, as plots import those."""

from collections.abc import Callable
from typing import Any

preview: Callable[[Any, Any], bytes]
"""Gives the PNG of a world, and of a result on it unless that is `None`."""
