// The part of the speed tables that shows how time and memory grow with the job.
#pragma once

namespace navbench::bench {

/// Loads, searches and reports at the usual size and at ten times that, on generated maps. Returns
/// whether every answer was right.
bool print_scale_table(int repeat);

}  // namespace navbench::bench
