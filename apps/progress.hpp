// Shows on stderr how far a long run has come: a bar on a terminal, and a rare line in a log.
#pragma once

#include <cstdint>
#include <optional>

#include "activity.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/runner.hpp"

namespace navbench::cli {

class ProgressDisplay {
 public:
  ProgressDisplay();
  /// Erases the bar.
  ~ProgressDisplay();
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;

  void update(const detail::Progress& progress);
  /// Makes way for a line of text, until the next update.
  void erase();
  /// Has a run show its progress here, and tell its notes.
  void watch(detail::RunOptions& options);

 private:
  /// Counts the seconds where a preparation or a warm-up reports nothing for long. Timed searches
  /// are left in peace.
  std::optional<Activity> stalled_;
  detail::Progress::Stage stage_ = detail::Progress::Stage::searching;
  bool on_terminal_;
  bool has_drawn_ = false;
  std::string drawn_algo_;
  Stopwatch clock_;
  std::int64_t due_ns_;
};

}  // namespace navbench::cli
