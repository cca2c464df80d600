// Times work on one thread, and tells its own time from what other work took of it.
#pragma once

#include "navbench/core/stopwatch.hpp"
#include "navbench/core/timing.hpp"

namespace navbench::detail {

/// Work that waits of its own accord, for a file or for other threads, is charged all its wall
/// time, since that wait cannot be told from a wait for the core.
class Timer {
 public:
  Timer();
  Timing stop() const;

 private:
  // The wall clock starts last and stops first, so reading the others is no part of its time.
  std::int64_t waits_;
  std::int64_t cpu_ns_;
  Stopwatch wall_;
};

}  // namespace navbench::detail
