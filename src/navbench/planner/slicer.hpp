// Deals a Control's budget out in slices of expansions, so that no search loop reads a clock.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/planner.hpp"

namespace navbench::detail {

class Slicer {
 public:
  explicit Slicer(const Control& control)
      : control_(&control), left_(control.budget.max_expanded.value_or(UINT64_MAX)) {
    if (control.budget.timeout_ms) clock_.emplace();
  }

  /// The expansions that may come next. 0 means stop, for the reason that `stop_status` gives.
  std::uint64_t next() {
    if (left_ == 0) return 0;
    // Most searches need only one slice, and so never count their memory.
    if (std::exchange(has_begun_, true) && control_->capped != nullptr &&
        control_->capped->scratch_bytes() > control_->max_bytes)
      return stop(Status::limit);
    if (control_->cancelled && control_->cancelled()) return stop(Status::cancelled);
    if (clock_ && static_cast<double>(clock_->elapsed_ns()) >= *control_->budget.timeout_ms * 1e6) {
      return stop(Status::timeout);
    }
    const std::uint64_t slice = std::min(left_, clock_ ? timed_slice : untimed_slice);
    left_ -= slice;
    return slice;
  }

  Status stop_status() const { return stop_status_; }

  /// Calls `advance(slice)` for as long as it gives `limit` and the Control allows.
  template <class Advance>
  Status run(Advance advance) {
    for (;;) {
      const std::uint64_t slice = next();
      // Even with nothing left to spend, the goal may be next.
      if (const Status status = advance(slice); status != Status::limit) return status;
      if (slice == 0) return stop_status_;
    }
  }

 private:
  static constexpr std::uint64_t timed_slice = 512;
  static constexpr std::uint64_t untimed_slice = 16384;

  std::uint64_t stop(Status status) {
    stop_status_ = status;
    return 0;
  }

  const Control* control_;
  std::uint64_t left_;
  std::optional<Stopwatch> clock_;
  Status stop_status_ = Status::limit;
  bool has_begun_ = false;
};

}  // namespace navbench::detail
