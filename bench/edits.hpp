// The parts of the speed tables and of the sweep that are about changing worlds.
#pragma once

namespace navbench::bench {

/// Each function here returns whether every answer was right.
bool print_replay_table(int repeat);
bool print_octree_edit_table(int repeat);
bool print_flow_field_table(int repeat);

/// Replays every dynamic scenario, and a generated one in voxels.
bool check_dynamic();

}  // namespace navbench::bench
