"""Small worlds for tests."""

import numpy as np

import navbench as nb


def grid_of(picture):
    """Rows from top to bottom, split by '/': ".@/.."."""
    return nb.Grid([[letter == "." for letter in row] for row in picture.split("/")])


def open_grid(width, height):
    return nb.Grid(np.ones((height, width), bool))


def voxels_of(size, *blocked):
    free = np.ones(size[::-1], bool)
    for x, y, z in blocked:
        free[z, y, x] = False
    return nb.Voxels(free)


# Three squares of side 1 around the origin, which leave out the one where x and y are positive.
ELL_VERTICES = [[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1]]
ELL_FACES = [[0, 1, 4, 3], [1, 2, 5, 4], [3, 4, 7, 6]]
ELL_START, ELL_GOAL = (0.1 + 0.7, -1 / 3), (-0.123456789012345, 0.9)


def ell():
    return nb.PolygonMesh(ELL_VERTICES, ELL_FACES, "ell")
