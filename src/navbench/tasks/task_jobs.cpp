// The jobs that a TaskQueue runs with its lock released: updates, and slices of searches.
#include <algorithm>
#include <utility>

#include "navbench/tasks/task_queue.hpp"

namespace navbench::detail {
namespace {

constexpr std::array setups{Setup::as_ruled, Setup::for_obstacles};

/// Leaves no engine if it throws, because the edits that the engine missed are then forgotten.
void catch_up(std::optional<Engine>& engine, Engine::Shared version, Changes changes) {
  if (engine && engine->prepared() == version) return;
  std::optional<Engine> old = std::exchange(engine, std::nullopt);
  if (old) {
    old->follow(std::move(version), changes);
    engine = std::move(old);
  } else {
    engine.emplace(std::move(version));
  }
}

/// Releases a lock for its own lifetime.
class Unlocked {
 public:
  explicit Unlocked(std::unique_lock<std::mutex>& lock) : lock_(&lock) { lock.unlock(); }
  Unlocked(const Unlocked&) = delete;
  ~Unlocked() { lock_->lock(); }

 private:
  std::unique_lock<std::mutex>* lock_;
};

}  // namespace

void TaskQueue::update(Lock& lock) {
  const World next = world_;
  updating_.add(std::exchange(unprepared_, {}).boxes());
  BySetup<Engine::Shared> other{};
  for (const Setup setup : setups) other[setup] = setups_[setup].prepared;
  const std::string failure = prepare_unlocked(lock, "the world could not be updated: ", [&] {
    for (Engine::Shared& version : other) {
      if (version) version = Engine::updated(*version, next, updating_.boxes());
    }
  });
  update_ended_ = next.version();
  for (Readiness& setup : setups_) setup.failure = failure;
  if (!failure.empty()) return;
  for (const Setup setup : setups) {
    std::swap(setups_[setup].prepared, other[setup]);
    for (Desk& desk : desks_) desk.seats[setup].missed.add(updating_.boxes());
  }
  updating_ = {};
  work_arrived_.notify_all();
  // The old version may be large, and `submit` should not wait while it is freed.
  const Unlocked unlocked(lock);
  other = {};
}

void TaskQueue::prepare_for_obstacles(Lock& lock) {
  Engine::Shared version = setups_[Setup::as_ruled].prepared;
  const std::string failure =
      prepare_unlocked(lock, "it could not be prepared for obstacles: ", [&] {
        Engine engine(std::move(version));
        engine.avoid(first_obstacles_);
        version = engine.prepared();
      });
  setups_[Setup::for_obstacles].failure = failure;
  if (failure.empty()) setups_[Setup::for_obstacles].prepared = std::move(version);
}

std::string TaskQueue::prepare_unlocked(Lock& lock, std::string_view preface,
                                        const std::function<void()>& prepare) {
  std::string failure;
  const Stopwatch clock;
  try {
    const Unlocked unlocked(lock);
    prepare();
  } catch (const std::exception& error) {
    failure = std::string(preface) + error.what();
  }
  report_.update_ns += clock.elapsed_ns();
  return failure;
}

void TaskQueue::run_slice(Lock& lock, TaskState& task) {
  last_job_was_update_ = false;
  if (settle(task)) return;
  const bool first = task.stage == Stage::waiting;
  Engine::Shared version;
  EditedRegion missed;
  if (first) {
    const Readiness& setup = setups_[task.setup];
    if (!setup.failure.empty()) return end(task, {.message = setup.failure});
    task.desk = take_desk(task);
    version = setup.prepared;
    missed = std::exchange(task.desk->seats[task.setup].missed, {});
    if (version->problem.map->has_cells()) task.outcome.world = version->problem.world();
    task.unseen = updating_;
    task.unseen.add(unprepared_.boxes());
  }
  if (std::exchange(task.last_tick, tick_) != tick_) ++tasks_this_tick_;

  const std::uint64_t before = task.outcome.result.expanded.value_or(0);
  const std::uint64_t most = std::min(task.budget.max_expanded.value_or(plenty), plenty);
  std::uint64_t allowance = std::min(options_.slice, most - before);
  const bool is_charged = has_caps() && options_.expansions_per_tick;
  if (is_charged) {
    allowance = std::min(allowance, static_cast<std::uint64_t>(credit_));
    credit_ -= static_cast<std::int64_t>(allowance);
  }
  const std::uint64_t tick = tick_;
  // The slice ends even if the task is dropped meanwhile.
  const auto keep = task.shared_from_this();
  move_to(task, Stage::running);
  if (!open_.empty() || !waiting_.empty()) work_arrived_.notify_one();

  Result result;
  std::int64_t search_ns = 0;
  std::int64_t update_ns = 0;
  std::int64_t smooth_ns = 0;
  try {
    const Unlocked unlocked(lock);
    const Stopwatch clock;
    if (first) catch_up(task.desk->seats[task.setup].engine, std::move(version), missed.boxes());
    update_ns = clock.elapsed_ns();
    result = advance(task, allowance, first, smooth_ns);
    search_ns = clock.elapsed_ns() - update_ns - smooth_ns;
  } catch (const std::exception& error) {
    result = {.message = error.what()};
  }

  const std::uint64_t spent = std::max(result.expanded.value_or(0), before) - before;
  report_.expanded += spent;
  report_.search_ns += search_ns;
  report_.update_ns += update_ns;
  report_.smooth_ns += smooth_ns;
  if (is_charged) {
    // What an earlier tick left unspent is lost.
    const auto unspent = static_cast<std::int64_t>(allowance) - static_cast<std::int64_t>(spent);
    if (unspent < 0 || tick == tick_) credit_ += unspent;
  }

  // A limit with a message is for lack of memory, and cannot be resumed.
  const bool is_paused = result.status == Status::limit && result.message.empty() &&
                         is_sliced(task) && before + spent < most;
  if (!is_paused && !task.is_cancelled) return end(task, std::move(result));
  task.outcome.result = std::move(result);
  move_to(task, Stage::open, turns_++);
  settle(task);
}

Result TaskQueue::advance(TaskState& task, std::uint64_t allowance, bool first,
                          std::int64_t& smooth_ns) const {
  Control control{.budget = task.budget, .cancelled = [&task] { return task.is_cancelled.load(); }};
  control.reuses_repeats = true;
  if (is_sliced(task)) control.budget.max_expanded = allowance;
  if (task.budget.timeout_ms) control.budget.timeout_ms = std::max(task.ms_left(), 0.0);
  Engine& engine = task.engine();
  const auto& obstacles = task.obstacles ? *task.obstacles : rules_.obstacles;
  if (first && obstacles != engine.obstacles()) engine.avoid(obstacles);
  if (task.search) return task.search(engine, control, first);
  Result result = first ? engine.search(task.query, control) : engine.resume(control);
  if (rules_.smoothing != Smoothing::none) {
    const Stopwatch clock;
    engine.smooth(result);
    smooth_ns = clock.elapsed_ns();
  }
  if (task.on_path && (result.status == Status::found || result.partial))
    task.on_path(result.path, engine.problem().world());
  return result;
}

}  // namespace navbench::detail
