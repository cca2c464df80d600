// The steps of a search in batches, so that a picture need not hold them all at once.
#pragma once

#include <functional>
#include <span>
#include <utility>

#include "navbench/core/trace.hpp"

namespace navbench::detail {

/// A batch that `begins` makes all earlier ones void, as when a search starts again by other means.
using TakeSteps = std::function<void(std::span<const TraceEvent> batch, bool begins)>;
/// Gives all the steps of a search, in order.
using StepSource = std::function<void(const TakeSteps&)>;

class TraceBatches {
 public:
  explicit TraceBatches(TakeSteps take) : take_(std::move(take)) {}

  /// For `Control::trace`.
  Trace* trace() { return &trace_; }

  /// Call it from `Control::cancelled`, and once more after the search.
  void pass_on() {
    const bool goes_on = !trace_.empty() && trace_.front().g == bookmark.g;
    const auto batch = std::span(trace_).subspan(goes_on ? 1 : 0);
    // The trace must be empty when the search begins, as a search that restarts cuts it back.
    if (batch.empty()) return;
    take_(batch, !goes_on);
    trace_.assign(1, bookmark);
  }

 private:
  /// Stands for the steps that were passed on, and is gone if the search has dropped them.
  static constexpr TraceEvent bookmark{.node = {}, .parent = {}, .g = -1e300};

  TakeSteps take_;
  Trace trace_;
};

}  // namespace navbench::detail
