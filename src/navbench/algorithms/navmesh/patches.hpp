// The cells that obstacles reach, as a few boxes by which a polygon can be cut.
#pragma once

#include <span>
#include <utility>
#include <vector>

#include "navbench/core/costs.hpp"

namespace navbench::detail {

struct Patch {
  Box cells;
  /// How many obstacles reach a part of each of them.
  int obstacles = 0;
};

bool reaches_part_of(const Obstacle& obstacle, Box cells);

/// It keeps its memory from one box to the next.
class Patchwork {
 public:
  /// Parts `cells` into bands of rows that are alike, from the top, and each band from the left.
  /// The answer holds until the next call.
  std::span<const Patch> of(Box cells, std::span<const Obstacle> obstacles);

 private:
  /// From this column on, this many more obstacles reach a row.
  using Step = std::pair<int, int>;

  void list_steps(Box row, std::span<const Obstacle> obstacles);
  void add_band(Box band);

  std::vector<Step> row_steps_;
  std::vector<Step> band_steps_;
  std::vector<Patch> patches_;
};

}  // namespace navbench::detail
