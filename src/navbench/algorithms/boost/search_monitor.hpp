// Counts a Boost search's work by the same definitions as ours, and says when it must stop.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "navbench/core/compiler.hpp"
#include "navbench/core/query.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

template <class Vertex>
class SearchMonitor {
 public:
  /// Gives the number of expansions that may come next, or 0 to stop.
  using NextSlice = std::function<std::uint64_t()>;
  using Record = std::function<void(TraceEvent::Kind, Vertex)>;
  using IsGoal = std::function<bool(Vertex)>;

  /// `record` may be empty. If `is_goal` is not, it takes the place of `goal`.
  SearchMonitor(Vertex goal, NextSlice next_slice, Record record, IsGoal is_goal = {})
      : goal_(goal),
        next_slice_(std::move(next_slice)),
        record_(std::move(record)),
        is_goal_(std::move(is_goal)),
        is_watched_(record_ || is_goal_) {}

  /// Call once for each vertex that comes to the top of the queue.
  bool may_expand(Vertex vertex) {
    if (is_watched_) [[unlikely]]
      return may_expand_watched(vertex);
    return goes_on(vertex == goal_);
  }

  void generated(Vertex vertex) {
    ++generated_;
    if (record_) [[unlikely]]
      record_(TraceEvent::Kind::generate, vertex);
  }

  /// The status and counters. `stop_status` is the status if a slice was refused.
  Result result(Status stop_status) const {
    return {.status = status_ == Status::limit ? stop_status : status_,
            .expanded = expanded_,
            .generated = generated_};
  }

  /// After `found`: the goal that was reached.
  Vertex goal() const { return goal_; }

 private:
  bool goes_on(bool is_at_goal) {
    if (is_at_goal || (expanded_ == allowed_ && !extend())) [[unlikely]] {
      status_ = is_at_goal ? Status::found : Status::limit;
      return false;
    }
    ++expanded_;
    return true;
  }

  NAVBENCH_NOINLINE bool may_expand_watched(Vertex vertex) {
    const bool is_at_goal = is_goal_ ? is_goal_(vertex) : vertex == goal_;
    if (is_at_goal) goal_ = vertex;
    if (!goes_on(is_at_goal)) return false;
    if (record_) record_(TraceEvent::Kind::expand, vertex);
    return true;
  }

  bool extend() {
    allowed_ += next_slice_();
    return allowed_ > expanded_;
  }

  Vertex goal_;
  NextSlice next_slice_;
  Record record_;
  IsGoal is_goal_;
  bool is_watched_;
  Status status_ = Status::no_path;
  std::uint64_t allowed_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
