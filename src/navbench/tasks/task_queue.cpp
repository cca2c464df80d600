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

World cells_of(const Problem& problem) {
  return problem.map->has_cells() ? problem.world() : Grid(1, 1, ".");
}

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
