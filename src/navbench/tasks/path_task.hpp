// A search that runs while the game goes on, as its caller sees it.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "navbench/core/query.hpp"
#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench {

namespace detail {
class TaskQueue;
struct TaskState;
}  // namespace detail

struct TaskOptions {
  /// Threads that search and update. With none, `tick` does that on the caller's thread.
  int workers = 0;
  /// The searches that may be under way at once. Each holds a searcher's scratch memory.
  std::size_t max_open = 8;
  /// The expansions that a task gets before the next has its turn.
  std::uint64_t slice = 1024;
  /// The most tasks that one tick advances.
  std::optional<std::size_t> tasks_per_tick{};
  /// The most expansions in one tick. A search that cannot be resumed runs whole, and later ticks
  /// repay what it overdrew.
  std::optional<std::uint64_t> expansions_per_tick{};
  /// With no workers, `tick` begins no slice after this long, but always runs one.
  std::optional<double> frame_ms{};
};

struct TaskRequest {
  Cell start;
  Cell goal;
  /// By default that of the rules.
  std::optional<Budget> budget{};
  /// In place of the rules' obstacles, for this task alone.
  std::optional<std::vector<Obstacle>> obstacles{};
  /// A higher one goes first. A lower one that is under way pauses at the end of its slice. If
  /// `max_open` leaves no room for both, it gives up its memory, and later starts again.
  int priority = 0;
};

struct TaskResult {
  Result result{};
  /// The version that was searched, which has every edit that was made before `submit`.
  World world;
  /// From `submit` until the task ended, in time and in calls of `tick`.
  std::int64_t latency_ns = 0;
  std::uint64_t ticks = 0;
};

/// The work that was done since the last tick returned.
struct TickReport {
  std::uint64_t expanded = 0;
  std::size_t ended = 0;
  /// The tasks that have not ended.
  std::size_t pending = 0;
  std::int64_t search_ns = 0;
  /// Bringing the algorithm's indexes up to date with edits.
  std::int64_t update_ns = 0;
  /// The rules' smoothing, which is no part of `search_ns`.
  std::int64_t smooth_ns = 0;
};

/// Any thread may call these. Destroying a task cancels it.
class PathTask {
 public:
  PathTask(PathTask&& other) noexcept = default;
  PathTask& operator=(PathTask&& other) noexcept;
  ~PathTask();

  /// Null until the task has ended. The result then lives as long as the task.
  const TaskResult* poll() const;
  /// Blocks until the task has ended. The caps of a tick do not hold meanwhile.
  const TaskResult& wait() const;
  /// The same for at most that long, after which it gives null.
  const TaskResult* wait_for(double milliseconds) const;
  /// Ends the task as `cancelled`, unless it has ended. A worker that has it ends it soon after.
  void cancel() const;

  /// Whether it has a path, whole or partial, that an edit touches which its search did not see.
  bool needs_replanning() const;

 private:
  friend class detail::TaskQueue;
  PathTask(std::shared_ptr<detail::TaskQueue> queue, std::shared_ptr<detail::TaskState> state)
      : queue_(std::move(queue)), state_(std::move(state)) {}

  std::shared_ptr<detail::TaskQueue> queue_;
  std::shared_ptr<detail::TaskState> state_;
};

}  // namespace navbench
