// A limit on a thread's own time, which leaves out what other work takes of its core.
#pragma once

#include "navbench/process/timer.hpp"

namespace navbench::detail {

class OwnDeadline {
 public:
  explicit OwnDeadline(double ms) : limit_ns_(ms * 1e6) {}

  /// The thread's clock is slow to read, so it is asked only once the wall's says yes.
  bool has_passed() {
    if (is_over()) lost_ns_ = timer_.stop().lost_ns;
    return is_over();
  }

  /// Both count from its making.
  std::int64_t wall_ns() const { return wall_.elapsed_ns(); }
  Timing timing() const { return timer_.stop(); }

 private:
  bool is_over() const { return static_cast<double>(wall_ns() - lost_ns_) >= limit_ns_; }

  double limit_ns_;
  std::int64_t lost_ns_ = 0;
  Timer timer_;
  Stopwatch wall_;
};

}  // namespace navbench::detail
