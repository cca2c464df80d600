// How much a case's time changed between two result files, and how sure that is.
#pragma once

#include <optional>

#include "navbench/results.hpp"

namespace navbench::detail {

/// A run, and the run beside it that its time is divided by, if any.
struct Timed {
  const Run* run;
  const Run* twin = nullptr;
};

struct TimeChange {
  struct Interval {
    double low;
    double high;
  };

  /// After over before, from each query's fastest pass.
  double ratio;
  /// At 95%: Welch's t interval on the logarithms of the passes' times, put around `ratio`. Passes
  /// scatter more than their best times do, so it errs on the wide side. It needs two passes each.
  std::optional<Interval> interval{};
};

/// Empty if a run has no time.
std::optional<TimeChange> time_change(Timed before, Timed after);

}  // namespace navbench::detail
