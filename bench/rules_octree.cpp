#include "game_rules.hpp"

namespace navbench::bench {

bool print_octree_rules(int /*repeat*/) { return false; }

}  // namespace navbench::bench
