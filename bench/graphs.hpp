// Searches on a generated road graph of a million vertices, beside their Boost twins.
#pragma once

#include "navbench/report/document.hpp"
#include "navbench/results.hpp"

namespace navbench::bench {

/// A row for each run on a map of that size, with its ratio to its twin.
detail::Table twin_table(const std::string& size, const Results& results);

/// Returns whether every answer was right.
bool print_graph_table(int repeat);

}  // namespace navbench::bench
