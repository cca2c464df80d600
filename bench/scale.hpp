// The parts of the speed tables that show how time and memory grow with the job.
#pragma once

namespace navbench::bench {

/// Loads, searches and reports at the usual size and at ten times that, on generated maps. Returns
/// whether every answer was right.
bool print_scale_table(int repeat);

/// Searches the largest voxel maps. Returns whether every query was solved, and rightly.
bool print_voxel_memory_table();

}  // namespace navbench::bench
