// A table of ratios, with a row for each map of a speed set and their geometric means.
#pragma once

#include "data_sets.hpp"

namespace navbench::bench {

/// What was measured on one map.
struct Ratios {
  /// One for each column.
  std::vector<double> values;
  std::size_t wrong_answers = 0;
};

/// Returns whether every answer was right.
bool print_ratios(const std::vector<std::string>& columns, const MapSet& set,
                  const std::function<Ratios(detail::Workload)>& measure);

/// The same maps, with this many queries each.
inline MapSet sampled(MapSet set, std::size_t sample) {
  set.sample = sample;
  return set;
}

/// Lays discs of the letters 1 to 5 on the free cells, with enough area to cover the map twice.
World with_patches(const Grid& grid);

}  // namespace navbench::bench
