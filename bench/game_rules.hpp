// The speed of each search under a game's rules. Each returns whether every answer was right.
#pragma once

namespace navbench::bench {

bool print_kernels_rules(int repeat);
bool print_replanning_rules(int repeat);
bool print_octree_rules(int repeat);
bool print_hpa_rules(int repeat);
bool print_navmesh_rules(int repeat);
bool print_body_rules(int repeat);

}  // namespace navbench::bench
