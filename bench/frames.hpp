// The speed tables of what a game does between frames: placing towers, and running path tasks.
#pragma once

namespace navbench::bench {

/// Each returns whether every answer was right.
bool print_tower_table();
bool print_task_table();

}  // namespace navbench::bench
