"""Grids and voxel maps.

Stored pickles look here for `World` too.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from navbench import _checks, _core
from navbench._base import World
from navbench._errors import InputError
from navbench._options import Costs
from navbench._polygons import PolygonMesh
from navbench._progress import busy


class Grid(World):
    """A 2D map, copied from a bool array `free[y, x]`."""

    def __init__(self, free: ArrayLike, name: str = "grid") -> None:
        array = _checks.cell_array(free, 2)
        letters = np.where(array, np.uint8(ord(".")), np.uint8(ord("@"))).tobytes()
        cells = _core.grid_from_letters(array.shape[1], array.shape[0], letters)
        super().__init__(_core.Map(cells), name)

    def polygon_mesh(self, *, costs: Costs | None = None) -> PolygonMesh:
        """The free cells as the convex polygons that `polyanya` searches, in the same coordinates.

        Args:
            costs: Says which terrain letters are blocked. A mesh has no prices.
        """
        return PolygonMesh._of_grid(self, {"costs": costs})


class Voxels(World):
    """A 3D map, copied from a bool array `free[z, y, x]`."""

    def __init__(self, free: ArrayLike, name: str = "voxels") -> None:
        array = _checks.cell_array(free, 3)
        blocked = np.ascontiguousarray(~np.packbits(array, axis=-1, bitorder="little"))
        super().__init__(_core.Map(_core.voxels_from_bits(array.shape[::-1], blocked)), name)

    def octree_leaves(self, min_leaf: int = 1) -> NDArray[np.int64]:
        """N x 2 x 3: the lowest and the highest voxel of each free leaf of the octree."""
        side = _checks.whole("min_leaf", min_leaf, 1, 256)
        if side.bit_count() != 1:
            raise InputError(f"min_leaf takes a power of two, not {side}")
        with busy("building the octree"):
            return self._cells.octree_leaves(side)
