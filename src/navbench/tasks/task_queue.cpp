#include "navbench/tasks/task_queue.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"

namespace navbench::detail {
namespace {

/// More than any search takes, and small enough that sums of such numbers do not overflow.
constexpr std::uint64_t plenty = std::uint64_t{1} << 56;

constexpr std::array setups{Setup::as_ruled, Setup::for_obstacles};

double ms_since(const Stopwatch& clock) { return static_cast<double>(clock.elapsed_ns()) / 1e6; }

TaskOptions checked(const TaskOptions& options) {
  constexpr int max_workers = 1024;
  if (options.workers < 0 || options.workers > max_workers) {
    throw InputError("workers must be from 0 to " + std::to_string(max_workers));
  }
  const auto at_least_one = [](const std::string& name, std::optional<std::uint64_t> value) {
    if (value == 0U) throw InputError(name + " must be at least 1");
  };
  at_least_one("max_open", options.max_open);
  at_least_one("slice", options.slice);
  at_least_one("tasks_per_tick", options.tasks_per_tick);
  at_least_one("expansions_per_tick", options.expansions_per_tick);
  if (options.frame_ms && !(*options.frame_ms >= 0)) throw InputError("frame_ms must be 0 or more");
  return options;
}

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

World cells_of(const Problem& problem) {
  return problem.map->has_cells() ? problem.world() : Grid(1, 1, ".");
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

double TaskState::ms_left() const {
  return budget.timeout_ms ? *budget.timeout_ms - ms_since(age) : INFINITY;
}

TaskQueue::TaskQueue(Engine engine, const TaskOptions& options)
    : options_(checked(options)),
      rules_(engine.problem().rules),
      choice_(engine.choice()),
      world_(cells_of(engine.problem())),
      update_ended_(world_.version()) {
  setups_[Setup::as_ruled] = {engine.claims(), engine.prepared()};
  free_desks_.push_back(&desks_.emplace_back());
  desks_.front().seats[Setup::as_ruled].engine = std::move(engine);
  try {
    for (int i = 0; i < options.workers; ++i) workers_.emplace_back([this] { work(); });
  } catch (...) {
    close();
    throw;
  }
}

void TaskQueue::set_expansions_per_tick(std::uint64_t expansions) {
  const Lock lock(mutex_);
  options_.expansions_per_tick = expansions;
}

void TaskQueue::close() {
  Lock lock(mutex_);
  is_closed_ = true;
  for (TaskState* task : running_) task->is_cancelled = true;
  for (auto* line : {&parked_, &waiting_, &open_}) {
    while (!line->empty()) end(**line->begin(), {.status = Status::cancelled});
  }
  job_ended_.wait(lock, [&] { return running_.empty() && !is_updating_; });
  // Tasks may outlive their queue's owner, and should not keep its indexes.
  const std::list<Desk> desks = std::move(desks_);
  const std::array prepared{std::move(setups_[Setup::as_ruled].prepared),
                            std::move(setups_[Setup::for_obstacles].prepared)};
  lock.unlock();
  work_arrived_.notify_all();
  for (std::thread& worker : std::exchange(workers_, {})) worker.join();
}

PathTask TaskQueue::submit(Query query, const Budget& budget, OwnSearch search, OnPath on_path) {
  auto task = std::make_shared<TaskState>(world());
  task->query = query;
  task->budget = budget;
  task->search = std::move(search);
  task->on_path = std::move(on_path);
  return enqueue(std::move(task));
}

PathTask TaskQueue::submit(TaskRequest request) {
  auto task = std::make_shared<TaskState>(world());
  task->query = {request.start, request.goal};
  task->budget = request.budget.value_or(rules_.budget);
  task->priority = request.priority;
  if (request.obstacles) {
    task->obstacles =
        resolved({.obstacles = std::move(*request.obstacles)}, rules_.dimensions()).obstacles;
    if (rules_.obstacles.empty() && !task->obstacles->empty()) {
      admit_obstacles(*task->obstacles);
      task->setup = Setup::for_obstacles;
    }
  }
  return enqueue(std::move(task));
}

void TaskQueue::admit_obstacles(const std::vector<Obstacle>& obstacles) {
  const Lock lock(mutex_);
  Readiness& setup = setups_[Setup::for_obstacles];
  if (setup.claims) return;
  Problem problem{world_, rules_};
  problem.rules.obstacles = obstacles;
  require_support(Registry(), choice_, problem);
  first_obstacles_ = obstacles;
  setup.claims = choice_.claims_on(problem);
}

PathTask TaskQueue::enqueue(std::shared_ptr<TaskState> task) {
  const Lock lock(mutex_);
  task->submitted_tick = tick_;
  task->arrival = task->turn = turns_++;
  waiting_.insert(task.get());
  if (is_closed_) end(*task, {.status = Status::cancelled});
  work_arrived_.notify_one();
  return {shared_from_this(), std::move(task)};
}

TickReport TaskQueue::tick() {
  const Stopwatch frame;
  return tick([&] { return ms_since(frame) < options_.frame_ms.value_or(INFINITY); });
}

TickReport TaskQueue::tick(const std::function<bool()>& has_time) {
  Lock lock(mutex_);
  ++tick_;
  tasks_this_tick_ = 0;
  credit_ = std::min<std::int64_t>(credit_, 0) +
            static_cast<std::int64_t>(std::min(options_.expansions_per_tick.value_or(0), plenty));
  if (options_.workers == 0) {
    while (run_next(lock) && has_time()) {
    }
  }
  report_.pending = waiting_.size() + parked_.size() + open_.size() + running_.size();
  if (report_.pending > 0) work_arrived_.notify_all();
  return std::exchange(report_, {});
}

void TaskQueue::edit(std::span<const Edit> edits) {
  const Lock lock(mutex_);
  World next = world_;
  std::vector<Box> boxes;
  for (const auto [box, blocked] : edits) {
    next = next.edited(box, blocked);
    boxes.push_back(clipped(box, next.extent()));
  }
  take_version(std::move(next), boxes);
}

void TaskQueue::edit(World next, std::span<const Box> boxes) {
  const Lock lock(mutex_);
  take_version(std::move(next), boxes);
}

void TaskQueue::take_version(World next, std::span<const Box> boxes) {
  world_ = std::move(next);
  unprepared_.add(boxes);
  for (auto* line : {&open_, &running_}) {
    for (TaskState* task : *line) task->unseen.add(boxes);
  }
  std::erase_if(watched_, [&](TaskState* task) {
    task->is_stale = touches_agent(task->outcome.result.path, boxes, rules_);
    return task->is_stale.load();
  });
  work_arrived_.notify_one();
}

World TaskQueue::world() const {
  const Lock lock(mutex_);
  return world_;
}

std::size_t TaskQueue::scratch_bytes() const {
  const Lock lock(mutex_);
  std::size_t bytes = 0;
  for (const Desk& desk : desks_) {
    for (const Desk::Seat& seat : desk.seats)
      bytes += seat.engine ? seat.engine->scratch_bytes() : 0;
  }
  return bytes;
}

const TaskResult* TaskQueue::poll(TaskState& task) {
  const Lock lock(mutex_);
  return settle(task) ? &task.outcome : nullptr;
}

const TaskResult* TaskQueue::wait(TaskState& task, double milliseconds) {
  const Stopwatch clock;
  Lock lock(mutex_);
  ++waiters_;
  work_arrived_.notify_all();
  while (!settle(task) && ms_since(clock) < milliseconds) {
    if (options_.workers == 0 && run_next(lock)) continue;
    // A running task that is out of time is ended by the thread that has it.
    const double due = task.stage == Stage::running ? INFINITY : task.ms_left();
    constexpr double longest_ms = 1000;
    job_ended_.wait_for(lock, std::chrono::duration<double, std::milli>(
                                  std::min({milliseconds - ms_since(clock), due, longest_ms})));
  }
  --waiters_;
  return task.stage == Stage::ended ? &task.outcome : nullptr;
}

void TaskQueue::cancel(TaskState& task) {
  const Lock lock(mutex_);
  task.is_cancelled = true;
  settle(task);
}

void TaskQueue::drop(TaskState& task) {
  const Lock lock(mutex_);
  task.is_cancelled = true;
  if (settle(task)) watched_.erase(&task);
}

void TaskQueue::work() {
  Lock lock(mutex_);
  while (!is_closed_) {
    if (!run_next(lock)) work_arrived_.wait(lock);
  }
}

bool TaskQueue::run_next(Lock& lock) {
  if (is_closed_) return false;
  const bool is_behind = update_ended_ != world_.version();
  const bool may_update = !is_updating_ && (is_behind || setups_[Setup::for_obstacles].is_due());
  TaskState* task = next_in_line();
  if (may_update && (task == nullptr || !last_job_was_update_)) {
    is_updating_ = last_job_was_update_ = true;
    is_behind ? update(lock) : prepare_for_obstacles(lock);
    is_updating_ = false;
    work_arrived_.notify_all();
  } else if (task != nullptr) {
    run_slice(lock, *task);
  } else {
    return false;
  }
  job_ended_.notify_all();
  return true;
}

TaskState* TaskQueue::next_in_line() {
  if (has_caps() && options_.expansions_per_tick && credit_ <= 0) return nullptr;
  const bool is_full = has_caps() && tasks_this_tick_ >= options_.tasks_per_tick.value_or(SIZE_MAX);
  const auto open = std::ranges::find_if(
      open_, [&](const TaskState* task) { return !is_full || task->last_tick == tick_; });
  TaskState* next = open == open_.end() ? nullptr : *open;

  while (!waiting_.empty() && is_goal_in_use(**waiting_.begin())) {
    move_to(**waiting_.begin(), Stage::parked);
  }
  if (is_full || waiting_.empty()) return next;
  TaskState* newcomer = *waiting_.begin();
  const bool is_first = next == nullptr || TaskState::GoesBefore()(newcomer, next);
  return is_first && may_begin(*newcomer) ? newcomer : next;
}

bool TaskQueue::may_begin(const TaskState& task) const {
  const bool outranks = !open_.empty() && (*open_.rbegin())->priority < task.priority;
  return (has_free_desk() || outranks) && task.outcome.world.version() <= update_ended_ &&
         !setups_[task.setup].is_due();
}

std::optional<Cell> TaskQueue::goal_to_keep(const TaskState& task) const {
  return claims_for(task).keeps_goal && !task.search ? std::optional(task.query.goal)
                                                     : std::nullopt;
}

/// A task does not wait for one of lower priority.
bool TaskQueue::is_goal_in_use(const TaskState& task) const {
  const auto goal = goal_to_keep(task);
  const auto holds = [&](const TaskState* other) {
    return other->desk->goal == goal && other->priority >= task.priority;
  };
  return goal && (std::ranges::any_of(open_, holds) || std::ranges::any_of(running_, holds));
}

/// Its turn is still that with which it reached the head of the line.
void TaskQueue::unpark_next(Cell goal) {
  const auto next =
      std::ranges::find(parked_, goal, [](TaskState* task) { return task->query.goal; });
  if (next != parked_.end()) move_to(**next, Stage::waiting);
}

/// The one that keeps the task's goal, or else one that keeps none, a new one, or the stalest.
Desk* TaskQueue::take_desk(const TaskState& task) {
  if (!has_free_desk()) send_back(**open_.rbegin());
  const auto goal = goal_to_keep(task);
  const auto latest_with = [this](std::optional<Cell> kept) {
    const auto found =
        std::ranges::find(free_desks_.rbegin(), free_desks_.rend(), kept, &Desk::goal);
    return found == free_desks_.rend() ? nullptr : *found;
  };
  Desk* desk = latest_with(goal);
  if (desk == nullptr) desk = latest_with(std::nullopt);
  if (desk == nullptr) {
    desk = desks_.size() < options_.max_open ? &desks_.emplace_back() : free_desks_.front();
  }
  std::erase(free_desks_, desk);
  desk->goal = goal;
  return desk;
}

/// Takes an open task's desk. It will start again, ahead of those of its equals that came later.
void TaskQueue::send_back(TaskState& task) {
  move_to(task, Stage::waiting, task.arrival);
  task.outcome.result = {};
  free_desks_.push_back(std::exchange(task.desk, nullptr));
}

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
  try {
    const Unlocked unlocked(lock);
    const Stopwatch clock;
    if (first) catch_up(task.desk->seats[task.setup].engine, std::move(version), missed.boxes());
    update_ns = clock.elapsed_ns();
    result = advance(task, allowance, first);
    search_ns = clock.elapsed_ns() - update_ns;
  } catch (const std::exception& error) {
    result = {.message = error.what()};
  }

  const std::uint64_t spent = std::max(result.expanded.value_or(0), before) - before;
  report_.expanded += spent;
  report_.search_ns += search_ns;
  report_.update_ns += update_ns;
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

Result TaskQueue::advance(TaskState& task, std::uint64_t allowance, bool first) const {
  Control control{.budget = task.budget, .cancelled = [&task] { return task.is_cancelled.load(); }};
  control.reuses_repeats = true;
  if (is_sliced(task)) control.budget.max_expanded = allowance;
  if (task.budget.timeout_ms) control.budget.timeout_ms = std::max(task.ms_left(), 0.0);
  Engine& engine = task.engine();
  const auto& obstacles = task.obstacles ? *task.obstacles : rules_.obstacles;
  if (first && obstacles != engine.obstacles()) engine.avoid(obstacles);
  if (task.search) return task.search(engine, control, first);
  Result result = first ? engine.search(task.query, control) : engine.resume(control);
  engine.smooth(result);
  if (task.on_path && (result.status == Status::found || result.partial))
    task.on_path(result.path, engine.problem().world());
  return result;
}

TaskState::Line& TaskQueue::line_of(Stage stage) {
  if (stage == Stage::waiting) return waiting_;
  if (stage == Stage::parked) return parked_;
  if (stage == Stage::open) return open_;
  return stage == Stage::running ? running_ : watched_;
}

void TaskQueue::move_to(TaskState& task, Stage stage, std::optional<std::uint64_t> turn) {
  auto place = line_of(task.stage).extract(&task);
  task.stage = stage;
  task.turn = turn.value_or(task.turn);
  line_of(stage).insert(std::move(place));
}

void TaskQueue::end(TaskState& task, Result result) {
  const bool was_parked = task.stage == Stage::parked;
  move_to(task, Stage::ended);
  if (const auto goal = goal_to_keep(task); goal && !was_parked) unpark_next(*goal);
  const bool has_path = result.status == Status::found || result.partial;
  task.is_stale = has_path && touches_agent(result.path, task.unseen.boxes(), rules_);
  if (!has_path || task.is_stale) watched_.erase(&task);
  task.unseen = {};
  task.outcome.result = std::move(result);
  task.outcome.latency_ns = task.age.elapsed_ns();
  task.outcome.ticks = tick_ - task.submitted_tick;
  ++report_.ended;
  job_ended_.notify_all();
  if (task.desk != nullptr) free_desks_.push_back(std::exchange(task.desk, nullptr));
  if (!waiting_.empty()) work_arrived_.notify_one();
}

bool TaskQueue::settle(TaskState& task) {
  const bool is_idle = task.stage != Stage::running && task.stage != Stage::ended;
  if (is_idle && (task.is_cancelled || task.ms_left() <= 0)) {
    // Out of time, it keeps the partial path of its last slice.
    const Result& so_far = task.outcome.result;
    Result result = task.is_cancelled ? Result() : so_far;
    result.status = task.is_cancelled ? Status::cancelled : Status::timeout;
    result.expanded = so_far.expanded.value_or(0);
    result.generated = so_far.generated.value_or(0);
    end(task, std::move(result));
  }
  return task.stage == Stage::ended;
}

}  // namespace navbench::detail
