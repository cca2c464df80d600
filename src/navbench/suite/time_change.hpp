// How much a case's time changed between two result files, and how sure that is.
#pragma once

#include <optional>

#include "navbench/results/ratio.hpp"

namespace navbench::detail {

/// A run, and the run beside it that its time is divided by, if any.
struct Timed {
  const Run* run;
  const Run* twin = nullptr;
};

/// After over before, from each query's fastest pass. The interval is from the logarithms of the
/// passes' times, and needs two passes each. Passes scatter more than their best times do, so it
/// errs on the wide side. Empty if a run has no time.
std::optional<Ratio> time_change(Timed before, Timed after);

}  // namespace navbench::detail
