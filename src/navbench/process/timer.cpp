#include "navbench/process/timer.hpp"

#include <sys/resource.h>

#include <ctime>

namespace navbench::detail {
namespace {

std::int64_t thread_cpu_ns() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * std::int64_t{1'000'000'000} + now.tv_nsec;
}

/// The times that this thread has given up its core.
std::int64_t voluntary_waits() {
  rusage usage{};
#ifdef RUSAGE_THREAD
  getrusage(RUSAGE_THREAD, &usage);
#else
  getrusage(RUSAGE_SELF, &usage);
#endif
  return usage.ru_nvcsw;
}

}  // namespace

Timer::Timer() : waits_(voluntary_waits()), cpu_ns_(thread_cpu_ns()) {}

Timing Timer::stop() const {
  const std::int64_t wall_ns = wall_.elapsed_ns();
  const std::int64_t cpu_ns = thread_cpu_ns() - cpu_ns_;
  if (cpu_ns >= wall_ns) return {wall_ns, wall_ns};
  // A CPU clock that ticks seldom may not have moved, which says nothing.
  const bool was_kept_waiting = cpu_ns > 0 && voluntary_waits() == waits_;
  return {wall_ns, cpu_ns, was_kept_waiting ? wall_ns - cpu_ns : 0};
}

}  // namespace navbench::detail
