// Runs algorithms on one workload, times them fairly and checks every answer.
//
// All are prepared and warmed up first. Each pass then gives every algorithm its turn at all the
// queries, so that a slow spell of the machine falls on all alike. Only the search is timed.
#pragma once

#include <functional>
#include <span>
#include <stdexcept>
#include <string_view>

#include "navbench/experiment/queries/workload.hpp"
#include "navbench/planner/algorithm.hpp"
#include "navbench/results.hpp"

namespace navbench::detail {

struct Progress {
  enum class Stage : std::uint8_t { preparing, warming_up, searching };

  Stage stage;
  std::string_view algo;
  /// Timed searches, over all algorithms and passes.
  std::size_t done;
  std::size_t total;
  /// The share of a slow preparation that is done.
  double prepared = 0;
};

struct RunOptions {
  static constexpr int max_threads = 1024;

  /// The number of timed passes.
  int repeat = 3;
  bool warm_up = true;
  /// They share out the queries of one algorithm, which changes no answer and no counter.
  int threads = 1;
  bool keep_paths = false;

  /// Both are called often, and only on the thread that called `run_experiment`. `cancelled` is
  /// also asked during timed searches, so it must be quick, and must not throw.
  std::function<void(const Progress&)> progress{};
  std::function<bool()> cancelled{};

  /// No further pass begins once the passes have taken this long.
  std::int64_t enough_ns = INT64_MAX;
};

class Cancelled : public std::runtime_error {
 public:
  Cancelled() : std::runtime_error("cancelled") {}
};

/// One Run for each of `lineup`, in order. Throws InputError, or Cancelled.
Results run_experiment(const Workload& workload, const Rules& rules, std::span<const Choice> lineup,
                       const RunOptions& options = {});

}  // namespace navbench::detail
