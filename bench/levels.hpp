// The parts of the speed tables and of the sweep that are about users' levels.
#pragma once

namespace navbench::bench {

/// Voxelises dungeon.obj, ten copies of it, and a version with ten times the triangles or voxels.
bool print_voxelising_table(int repeat);

/// Loads and searches a building of ten storeys and a million floor cells. Returns whether every
/// answer was right.
bool print_floors_table(int repeat);

/// Searches each mesh and robot's map of the data, and generated levels, in every representation.
/// Returns whether every answer was right.
bool check_levels();

}  // namespace navbench::bench
