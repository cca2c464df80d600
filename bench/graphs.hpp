// Searches on a generated road graph of a million vertices, beside their Boost twins.
#pragma once

namespace navbench::bench {

/// Returns whether every answer was right.
bool print_graph_table(int repeat);

}  // namespace navbench::bench
