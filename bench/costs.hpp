// The parts of the speed tables and of the sweep that are about costs and path shape.
#pragma once

namespace navbench::bench {

/// Each function here returns whether every answer was right.
bool print_terrain_table(int repeat);
bool print_obstacle_table(int repeat);
bool print_smoothing_table(int repeat);

/// Validates any-angle paths, and each smoothing of A*'s.
bool check_shapes_on_grids();
bool check_shapes_on_voxels();

}  // namespace navbench::bench
