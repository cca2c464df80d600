// The steps of one search, in order, for pictures and trace viewers.
#pragma once

#include <cstdint>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench {

struct TraceEvent {
  enum class Kind : std::uint8_t { generate, expand };

  Kind kind = Kind::generate;
  Position node;
  /// The node being expanded when this one was generated. Otherwise `node` itself.
  Position parent;
  /// The cost from the start, and the key that orders the open list, in cells.
  double g = 0;
  double f = 0;
  /// Not zero for an interval of `polyanya`, which reaches this far to each side of `node`. Its
  /// `parent` is then its root, the point that sees all of it, and `g` is the cost to there.
  Position half_span{};
};

/// Holds one event for each count in a Result's `generated` and `expanded`.
using Trace = std::vector<TraceEvent>;

}  // namespace navbench
