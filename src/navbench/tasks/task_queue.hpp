// Deals out turns to path tasks, on worker threads or on the caller's, while the world is edited.
//
// Tasks stand in one line by priority, and go behind their equals after each slice. One that may
// not run yet keeps its place, so only a higher priority can starve it. Bringing the indexes up to
// date is a job too, which alternates with the slices. With no workers and no limits in time, the
// same calls always give the same results.
#pragma once

#include <array>
#include <atomic>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <set>
#include <span>
#include <thread>
#include <vector>

#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/tasks/edited_region.hpp"
#include "navbench/tasks/path_task.hpp"

namespace navbench::detail {

/// One slice of a task's own search, in place of the engine's. It answers `limit` when the
/// Control's expansions are spent, and is then called again with the same engine, which stays on
/// one version. Its counters are totals.
using OwnSearch = std::function<Result(Engine& engine, const Control& control, bool first)>;

/// A task's own work on its path, whole or partial, and the version that was searched. It is part
/// of the search's last slice, so it counts towards the tick's time.
using OnPath = std::function<void(const Path& path, const World& world)>;

/// An algorithm prepared without obstacles may be a quicker one, which cannot take any. So if the
/// rules have none, it is prepared a second time for the tasks that bring their own.
enum class Setup : std::uint8_t { as_ruled, for_obstacles };

template <class T>
struct BySetup : std::array<T, 2> {
  T& operator[](Setup setup) { return this->at(static_cast<std::size_t>(setup)); }
  const T& operator[](Setup setup) const { return this->at(static_cast<std::size_t>(setup)); }
};

/// Scratch memory, which a task holds from its first slice until it ends.
struct Desk {
  struct Seat {
    std::optional<Engine> engine{};
    /// From the engine's version to the newest that is prepared.
    EditedRegion missed{};
  };

  BySetup<Seat> seats{};
  /// That which an engine keeps, if its algorithm does.
  std::optional<Cell> goal{};
};

/// The queue's mutex guards all but the atomics. While a slice runs, its thread alone uses `search`
/// and the desk's engine.
struct TaskState : std::enable_shared_from_this<TaskState> {
  struct GoesBefore {
    bool operator()(const TaskState* a, const TaskState* b) const {
      return a->priority != b->priority ? a->priority > b->priority : a->turn < b->turn;
    }
  };
  using Line = std::set<TaskState*, GoesBefore>;
  /// A task is parked, outside the line, while another has the desk that keeps its goal.
  enum class Stage : std::uint8_t { waiting, parked, open, running, ended };

  explicit TaskState(World world) : outcome{.world = std::move(world)} {}

  Query query;
  Budget budget;
  OwnSearch search;
  OnPath on_path;
  /// Resolved. Without them it has those of the rules.
  std::optional<std::vector<Obstacle>> obstacles{};
  Setup setup = Setup::as_ruled;
  int priority = 0;
  /// Its first turn.
  std::uint64_t arrival = 0;
  std::uint64_t submitted_tick = 0;
  Stopwatch age{};

  /// It is in the queue's line for its stage. An ended task is so only while its path is watched.
  Stage stage = Stage::waiting;
  /// No two tasks have the same. It changes only between lines.
  std::uint64_t turn = 0;
  std::optional<std::uint64_t> last_tick{};
  Desk* desk = nullptr;
  /// From the version that it searches to the newest.
  EditedRegion unseen{};
  /// Until it begins, its world is the newest when it was submitted.
  TaskResult outcome;
  std::atomic<bool> is_cancelled = false;
  std::atomic<bool> is_stale = false;

  double ms_left() const;
  Engine& engine() const { return desk->seats[setup].engine.value(); }
};

/// Make it with `make_shared`: tasks keep it alive. Any thread may call anything but `close`.
class TaskQueue : public std::enable_shared_from_this<TaskQueue> {
 public:
  /// Throws InputError if an option is out of range. A map without cells cannot be edited, and its
  /// tasks' worlds mean nothing.
  TaskQueue(Engine engine, const TaskOptions& options);
  ~TaskQueue() { close(); }

  /// The time-out counts from now.
  PathTask submit(Query query, const Budget& budget, OwnSearch search = {}, OnPath on_path = {});
  /// Throws InputError for obstacles that are out of range, or that the algorithm refuses.
  PathTask submit(TaskRequest request);
  TickReport tick();
  /// With a clock of the caller's in place of `frame_ms`.
  TickReport tick(const std::function<bool()>& has_time);
  /// Each edit gives a new version.
  void edit(std::span<const Edit> edits);
  /// `next` is a later version of `world()`, and differs from it only within `boxes`.
  void edit(World next, std::span<const Box> boxes);
  World world() const;
  /// That of all its searchers. No slice may be running.
  std::size_t scratch_bytes() const;
  const Rules& rules() const { return rules_; }

  /// From the next tick on. It may be 0.
  void set_expansions_per_tick(std::uint64_t expansions);

  /// Cancels every task, and stops the workers.
  void close();

 private:
  friend class navbench::PathTask;
  using Lock = std::unique_lock<std::mutex>;
  using Stage = TaskState::Stage;
  /// More expansions than any search takes, and few enough that sums of them do not overflow.
  static constexpr std::uint64_t plenty = std::uint64_t{1} << 56;

  /// What is known of a Setup.
  struct Readiness {
    /// Empty until a task asks for it.
    std::optional<Claims> claims{};
    /// All that are prepared are of one version.
    Engine::Shared prepared{};
    /// Why it could not be prepared for the last version that was tried, if it could not.
    std::string failure{};

    bool is_due() const { return claims && !prepared && failure.empty(); }
  };

  PathTask enqueue(std::shared_ptr<TaskState> task);
  void take_version(World next, std::span<const Box> boxes);
  void admit_obstacles(const std::vector<Obstacle>& obstacles);

  const TaskResult* poll(TaskState& task);
  const TaskResult* wait(TaskState& task, double milliseconds);
  void cancel(TaskState& task);
  void drop(TaskState& task);

  void work();
  /// Runs one update or one slice, with the lock released meanwhile. False if there is none to run.
  bool run_next(Lock& lock);
  TaskState* next_in_line();
  std::optional<Cell> goal_to_keep(const TaskState& task) const;
  bool is_goal_in_use(const TaskState& task) const;
  void unpark_next(Cell goal);
  bool has_free_desk() const { return !free_desks_.empty() || desks_.size() < options_.max_open; }
  bool may_begin(const TaskState& task) const;
  Desk* take_desk(const TaskState& task);
  void send_back(TaskState& task);
  void update(Lock& lock);
  void prepare_for_obstacles(Lock& lock);
  /// Times `prepare`, with the lock released. If it throws, gives the cause after `preface`.
  std::string prepare_unlocked(Lock& lock, std::string_view preface,
                               const std::function<void()>& prepare);
  void run_slice(Lock& lock, TaskState& task);
  Result advance(TaskState& task, std::uint64_t allowance, bool first,
                 std::int64_t& smooth_ns) const;

  const Claims& claims_for(const TaskState& task) const {
    return setups_[task.setup].claims.value();
  }
  bool is_sliced(const TaskState& task) const { return claims_for(task).resumable || task.search; }
  bool has_caps() const { return waiters_ == 0; }
  TaskState::Line& line_of(Stage stage);
  void move_to(TaskState& task, Stage stage, std::optional<std::uint64_t> turn = {});
  void end(TaskState& task, Result result);
  /// Ends a task that is cancelled or out of time, unless a thread has it. True if it has ended.
  bool settle(TaskState& task);

  TaskOptions options_;
  const Rules rules_;
  const Choice choice_;

  mutable std::mutex mutex_;
  std::condition_variable work_arrived_;
  std::condition_variable job_ended_;

  World world_;
  BySetup<Readiness> setups_{};
  /// The first that a task brought. Any would serve to prepare with.
  std::vector<Obstacle> first_obstacles_;
  /// From what is prepared to `world_`, in two parts: what the update in progress covers, and
  /// the rest.
  EditedRegion updating_;
  EditedRegion unprepared_;
  /// The newest version for which an update has ended.
  std::uint64_t update_ended_;
  /// One thread at a time updates or prepares.
  bool is_updating_ = false;
  bool last_job_was_update_ = false;

  std::list<Desk> desks_;
  /// The one that has been idle longest is first.
  std::vector<Desk*> free_desks_;
  TaskState::Line waiting_;
  TaskState::Line parked_;
  TaskState::Line open_;
  TaskState::Line running_;
  TaskState::Line watched_;
  std::uint64_t turns_ = 0;

  std::uint64_t tick_ = 0;
  std::size_t tasks_this_tick_ = 0;
  /// The expansions left in this tick. Below 0 it is a debt.
  std::int64_t credit_ = 0;
  int waiters_ = 0;
  TickReport report_;

  bool is_closed_ = false;
  std::vector<std::thread> workers_;
};

}  // namespace navbench::detail
