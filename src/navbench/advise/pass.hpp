// Plays a stream once through path tasks, on the calling thread, and times each frame.
//
// A frame is charged the thread's own time, and gets back what other work takes from it. Frames
// follow one another without a pause, and a wait is counted in the game's time.
#pragma once

#include <functional>

#include "navbench/advise/stream.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/tasks/path_task.hpp"

namespace navbench::detail::advice {

struct Pass {
  /// Each frame's time, including those after the stream in which waiting requests were answered.
  std::vector<std::int64_t> frame_ns{};
  /// The frames of the stream that were played, and the requests in them.
  int frames = 0;
  std::uint64_t requests = 0;
  /// It was stopped with requests still waiting, so the true waits are longer.
  bool left_waiting = false;

  std::int64_t spent_ns = 0;
  /// The mean time a frame that it needs to keep up, and the part of that for edits.
  double work_ns = 0;
  double edit_work_ns = 0;
  std::optional<double> edit_ns{};
  std::uint64_t frames_over_budget = 0;
  std::int64_t frame_p99_ns = 0;
  std::int64_t frame_worst_ns = 0;
  std::int64_t wait_median_ns = 0;
  std::int64_t wait_p99_ns = 0;
  std::size_t scratch_bytes = 0;
};

struct PassOptions {
  /// No more requests come after this many frames, or once the frames have taken this long.
  int frames = INT32_MAX;
  std::int64_t enough_ns = INT64_MAX;
  /// Called between frames. It may throw.
  std::function<void()> between_frames{};
  /// If set, is given each answer between frames, with its trip.
  std::function<void(std::uint32_t, const TaskResult&)> on_answer{};
};

/// From a few searches, which it cuts short if they are slow. 0 if it counts no expansions.
double time_an_expansion(const Stream& stream, const Engine& engine);

/// Slices of about a twenty-fifth of the budget, and one search at a time, or one for each shared
/// goal where the search keeps its goal.
TaskOptions pace(const Stream& stream, const Engine& engine, const Bounds& bounds,
                 double expansion_ns);

Pass play(const Stream& stream, const Engine& engine, const Bounds& bounds,
          const TaskOptions& tasks, const PassOptions& options);

}  // namespace navbench::detail::advice
