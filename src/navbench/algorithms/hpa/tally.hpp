// The counters, budget and trace that all stages of one query share.
#pragma once

#include <cstdint>
#include <limits>

#include "navbench/core/trace.hpp"

namespace navbench::detail::hpa {

inline constexpr double unreached = std::numeric_limits<double>::infinity();

struct Tally {
  std::uint64_t expanded = 0;
  std::uint64_t generated = 0;
  /// A stage stops once `expanded` has reached this.
  std::uint64_t limit = UINT64_MAX;
  Trace* trace = nullptr;

  bool is_spent() const { return expanded == limit; }
  void record(TraceEvent::Kind kind, Cell node, Cell parent, double g, double f) const {
    trace->push_back({kind, centre_of(node), centre_of(parent), g, f});
  }
};

}  // namespace navbench::detail::hpa
