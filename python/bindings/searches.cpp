// A prepared algorithm, and its searches: one, one with its steps, or a batch on several threads.
#include <fmt/format.h>
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <limits>

#include "answers.hpp"
#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/algorithms/rule_support.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/indexes/prepare.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/render/trace_batches.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using namespace py::literals;
using detail::Control;
using detail::Engine;

/// Lends an engine to each search, so that any number of Python threads may search at once. A
/// search brings its own obstacles, and has some exactly if the rules had, so no engine prepares
/// again.
class Engines {
 public:
  explicit Engines(std::unique_ptr<Engine> first) : prepared_(first->prepared()) {
    idle_.push_back(std::move(first));
  }

  const detail::Problem& problem() const { return prepared_->problem; }
  const detail::Choice& choice() const { return prepared_->choice; }
  std::string caveat() const { return prepared_->planner->caveat(); }
  bool remembers() const { return prepared_->choice.claims(problem().rules).remembers; }

  template <class Use>
  auto with_engine(Use use) {
    auto engine = take();
    auto outcome = use(*engine);
    static const std::size_t most = std::thread::hardware_concurrency() + 1;
    const std::scoped_lock lock(mutex_);
    if (idle_.size() < most) idle_.push_back(std::move(engine));
    return outcome;
  }

  /// Those of a later version. They take over an engine, since this version is seldom used again.
  std::shared_ptr<Engines> updated(const World& next, detail::Changes changes) {
    const Engine::Shared later = Engine::updated(*prepared_, next, changes);
    auto engine = take();
    engine->follow(later, changes);
    return std::make_shared<Engines>(std::move(engine));
  }

 private:
  std::unique_ptr<Engine> take() {
    std::unique_lock lock(mutex_);
    if (idle_.empty()) {
      lock.unlock();
      return std::make_unique<Engine>(prepared_);
    }
    auto engine = std::move(idle_.back());
    idle_.pop_back();
    return engine;
  }

  Engine::Shared prepared_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Engine>> idle_;
};

std::shared_ptr<Engines> updated(const std::shared_ptr<Engines>& engines, const World& next,
                                 const std::vector<Corners>& changes) {
  std::vector<Box> boxes(changes.size());
  std::ranges::transform(changes, boxes.begin(), to_box);
  return run_task([engines, next, boxes](Task&) { return engines->updated(next, boxes); });
}

std::shared_ptr<Engines> prepare(const detail::Map& map, const Rules& rules,
                                 const std::string& algo) {
  return run_task(
      [map, rules, choice = choose_supported(registry(), algo, map, rules)](Task& task) {
        return std::make_shared<Engines>(
            std::make_unique<Engine>(map, rules, choice, task.on_progress()));
      });
}

/// The engines, and the notes on saved indexes.
py::tuple prepare_as_told(const detail::Map& map, const std::string& name, const Rules& rules,
                          const std::string& algo, const detail::RunOptions& options,
                          const py::object& progress) {
  const auto [engines, notes] = run_task(
      [=, choice = choose_supported(registry(), algo, map, rules)](Task& task) {
        Lines told;
        auto first = std::make_unique<Engine>(
            prepare_engine({map, rules}, name, choice, watched_by(task, options, told)));
        return std::pair(std::make_shared<Engines>(std::move(first)), told);
      },
      progress);
  return py::make_tuple(engines, to_texts(notes));
}

struct Outcome {
  Result result;
  /// The place of the goal that was reached, if there were several.
  std::optional<std::size_t> goal;
};

/// Stays on this thread, because starting another would take longer than a short search.
Outcome search_here(Engines& engines, Endpoint start, std::span<const Endpoint> goals,
                    const ObstacleRows& obstacles, Budget budget, Trace* trace,
                    const std::function<void()>& between_slices = {}) {
  if (goals.empty()) throw InputError("give at least one goal");
  if (goals.size() > 1 && !engines.choice().algorithm.takes_several_goals)
    require_support(registry(), engines.choice(), engines.problem(), detail::GoalCount::several);
  std::vector<Cell> more_goals(goals.size() - 1);
  std::ranges::transform(goals.subspan(1), more_goals.begin(), cell_at);
  struct {
    Stopwatch since_check;
    bool interrupted = false;
  } watch;
  std::exception_ptr failure;
  const auto cancelled = [&] {
    try {
      if (between_slices && !failure) between_slices();
    } catch (...) {
      failure = std::current_exception();
    }
    if (failure) return true;
    if (std::chrono::nanoseconds(watch.since_check.elapsed_ns()) < signal_interval) {
      return watch.interrupted;
    }
    const py::gil_scoped_acquire held;
    watch.since_check = {};
    watch.interrupted = watch.interrupted || PyErr_CheckSignals() != 0;
    return watch.interrupted;
  };
  const Query query = to_query(engines.problem().map, start, goals.front());
  Outcome outcome;
  {
    const py::gil_scoped_release released;
    outcome = engines.with_engine([&](Engine& engine) {
      engine.avoid(to_obstacles(obstacles));
      Result answer = engine.search(
          query,
          {.budget = budget, .cancelled = cancelled, .trace = trace, .more_goals = more_goals});
      const auto goal = engine.goal_reached(answer);
      engine.smooth(answer);
      return Outcome{std::move(answer), goal};
    });
  }
  if (failure) std::rethrow_exception(failure);
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return outcome;
}

py::tuple search(Engines& engines, Endpoint start, Endpoint goal, const ObstacleRows& obstacles) {
  return answer_fields(
      search_here(engines, start, {&goal, 1}, obstacles, engines.problem().rules.budget, nullptr)
          .result,
      engines.problem().map->dimensions());
}

/// The answer, and the place of the goal that was reached, or else 0.
py::tuple search_nearest(Engines& engines, Endpoint start, const std::vector<Endpoint>& goals,
                         const ObstacleRows& obstacles) {
  const auto [result, goal] =
      search_here(engines, start, goals, obstacles, engines.problem().rules.budget, nullptr);
  return py::make_tuple(answer_fields(result, engines.problem().map->dimensions()),
                        goal.value_or(0));
}

py::tuple columns_of(std::span<const TraceEvent> events, int dimensions) {
  const auto is_expansion = [](const TraceEvent& e) { return e.kind == TraceEvent::Kind::expand; };
  py::object half_spans = py::none();
  if (std::ranges::any_of(events, [](const TraceEvent& e) { return e.half_span != Position(); }))
    half_spans = point_array<double>(events, dimensions, std::mem_fn(&TraceEvent::half_span));
  return py::make_tuple(column<bool>(events, is_expansion),
                        point_array<double>(events, dimensions, std::mem_fn(&TraceEvent::node)),
                        point_array<double>(events, dimensions, std::mem_fn(&TraceEvent::parent)),
                        column<double>(events, std::mem_fn(&TraceEvent::g)),
                        column<double>(events, std::mem_fn(&TraceEvent::f)), half_spans);
}

py::tuple trace(Engines& engines, Endpoint start, const std::vector<Endpoint>& goals,
                const ObstacleRows& obstacles, std::optional<std::uint64_t> limit) {
  Trace events;
  search_here(engines, start, goals, obstacles, {.max_expanded = limit}, &events);
  return columns_of(events, engines.problem().map->dimensions());
}

/// Calls `take(columns, begins)` with each batch of steps. See TakeSteps.
void trace_in_batches(Engines& engines, Endpoint start, const std::vector<Endpoint>& goals,
                      const ObstacleRows& obstacles, std::optional<std::uint64_t> limit,
                      const py::object& take) {
  detail::TraceBatches batches([&](std::span<const TraceEvent> batch, bool begins) {
    const py::gil_scoped_acquire held;
    take(columns_of(batch, engines.problem().map->dimensions()), begins);
  });
  search_here(engines, start, goals, obstacles, {.max_expanded = limit}, batches.trace(),
              [&batches] { batches.pass_on(); });
  batches.pass_on();
}

struct Answer {
  Result result;
  std::int64_t time_ns = 0;
};

std::vector<Answer> answer_all(Engines& engines, const std::vector<Query>& queries,
                               const ObstacleRows& obstacles, std::size_t threads, bool keep_paths,
                               Task& task) {
  std::vector<Answer> answers(queries.size());
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> done = 0;
  const Control control{.budget = engines.problem().rules.budget,
                        .cancelled = [&task] { return task.cancelled(); }};
  const auto work = [&](Engine& engine) {
    engine.avoid(to_obstacles(obstacles));
    engine.forget();
    for (std::size_t i = next++; i < queries.size() && !task.cancelled(); i = next++) {
      const Stopwatch clock;
      answers[i].result = engine.search(queries[i], control);
      answers[i].time_ns =
          engine.own_timing().value_or(detail::Timing{clock.elapsed_ns()}).own_ns();
      if (keep_paths) engine.smooth(answers[i].result);
      if (!keep_paths) answers[i].result.path = {};
      task.report(engine.choice().typed, ++done, queries.size());
    }
    return true;
  };
  std::vector<std::future<bool>> workers;
  while (workers.size() < std::min(engines.remembers() ? 1 : threads, queries.size())) {
    workers.push_back(std::async(std::launch::async, [&] { return engines.with_engine(work); }));
  }
  for (auto& worker : workers) worker.get();
  return answers;
}

/// If any answer has one, as when it passes the cap of memory.
void add_messages(py::dict& columns, const std::vector<Answer>& answers) {
  const auto has_one = [](const Answer& answer) { return !answer.result.message.empty(); };
  if (std::ranges::none_of(answers, has_one)) return;
  py::list messages;
  for (const Answer& answer : answers)
    messages.append(has_one(answer) ? py::object(to_text(answer.result.message)) : py::none());
  columns["message"] = messages;
}

/// The columns of a frame. A counter that does not apply is -1.
py::dict search_many(const std::shared_ptr<Engines>& engines, const Reals& asked,
                     const ObstacleRows& obstacles, std::size_t threads, bool keep_paths,
                     const py::object& progress) {
  const auto answers = run_task(
      [engines, queries = to_queries(engines->problem().map, asked), obstacles, threads,
       keep_paths](Task& task) {
        return answer_all(*engines, queries, obstacles, threads, keep_paths, task);
      },
      progress);
  const auto counts = [&answers](std::optional<std::uint64_t> Result::* counter) {
    return column<std::int64_t>(answers, [counter](const Answer& answer) {
      const auto count = answer.result.*counter;
      if (count > std::uint64_t{INT64_MAX})
        throw InputError(fmt::format("a counter of {} is too large for a frame", *count));
      return count ? static_cast<std::int64_t>(*count) : -1;
    });
  };
  const auto cost = [](const Answer& answer) {
    return answer.result.cost.value_or(std::numeric_limits<double>::quiet_NaN());
  };
  py::list statuses;
  py::list paths;
  for (const Answer& answer : answers) {
    statuses.append(to_string(answer.result.status));
    if (keep_paths) {
      paths.append(path_array(answer.result.path, engines->problem().map->dimensions()));
    }
  }
  py::dict columns("status"_a = statuses, "cost"_a = column<double>(answers, cost),
                   "expanded"_a = counts(&Result::expanded),
                   "generated"_a = counts(&Result::generated),
                   "time_ns"_a = column<std::int64_t>(answers, std::mem_fn(&Answer::time_ns)));
  if (!obstacles.empty()) {
    columns["through_obstacle"] = column<bool>(answers, [](const Answer& answer) {
      return answer.result.through_obstacle.value_or(false);
    });
  }
  if (engines->problem().rules.partial) {
    columns["partial"] =
        column<bool>(answers, [](const Answer& answer) { return answer.result.partial; });
  }
  add_messages(columns, answers);
  if (keep_paths) columns["path"] = paths;
  return columns;
}

}  // namespace

void bind_searches(py::module_& module) {
  py::class_<Engines, std::shared_ptr<Engines>>(module, "Engines")
      .def(py::init(&prepare))
      .def("caveat", &Engines::caveat)
      .def("updated", updated)
      .def("search", search)
      .def("search_nearest", search_nearest)
      .def("trace", trace)
      .def("trace_in_batches", trace_in_batches)
      .def("search_many", search_many);
  module.def("prepare", prepare_as_told);
}

}  // namespace navbench::python
