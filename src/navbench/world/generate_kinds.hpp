// The kinds of generated map. A new one is a function here and an entry in `generators()`.
#pragma once

#include "navbench/world/generate.hpp"

namespace navbench::detail {

Generator maze_generator();
Generator rooms_generator();
Generator random_generator();
Generator caves_generator();
Generator asteroids_generator();
Generator building_generator();
Generator roads_generator();

/// Square rooms from 0,0 on, with walls one cell thick. Doors join them all in a tree, and each
/// other wall has a door with the chance `loops`.
Grid draw_floor_plan(Extent size, int room, int door, double loops, Random& random);

}  // namespace navbench::detail
