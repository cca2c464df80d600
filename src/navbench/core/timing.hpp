// How long a piece of work took, on both clocks.
#pragma once

#include <cstdint>

namespace navbench::detail {

struct Timing {
  std::int64_t wall_ns = 0;
  /// That of its own thread.
  std::int64_t cpu_ns = 0;
  /// The part of `wall_ns` in which it was ready to run, and other work had its core.
  std::int64_t lost_ns = 0;

  /// What it is charged.
  std::int64_t own_ns() const { return wall_ns - lost_ns; }

  Timing& operator+=(const Timing& more) {
    wall_ns += more.wall_ns;
    cpu_ns += more.cpu_ns;
    lost_ns += more.lost_ns;
    return *this;
  }
};

}  // namespace navbench::detail
