// Counts a Boost search's work by the same definitions as ours, and says when it must stop.
#pragma once

#include <cstdint>
#include <functional>
#include <utility>

#include "navbench/core/query.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

template <class Vertex>
class SearchMonitor {
 public:
  /// Gives the number of expansions that may come next, or 0 to stop.
  using NextSlice = std::function<std::uint64_t()>;
  using Record = std::function<void(TraceEvent::Kind, Vertex)>;

  /// `record` may be empty.
  SearchMonitor(Vertex goal, NextSlice next_slice, Record record)
      : goal_(goal), next_slice_(std::move(next_slice)), record_(std::move(record)) {}

  /// Call once for each vertex that comes to the top of the queue.
  bool may_expand(Vertex vertex) {
    if (vertex == goal_ || (expanded_ == allowed_ && !extend())) [[unlikely]] {
      status_ = vertex == goal_ ? Status::found : Status::limit;
      return false;
    }
    ++expanded_;
    if (record_) [[unlikely]]
      record_(TraceEvent::Kind::expand, vertex);
    return true;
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

 private:
  bool extend() {
    allowed_ += next_slice_();
    return allowed_ > expanded_;
  }

  Vertex goal_;
  NextSlice next_slice_;
  Record record_;
  Status status_ = Status::no_path;
  std::uint64_t allowed_ = 0;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
