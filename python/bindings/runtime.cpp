// What a game runs between frames: towers, and path tasks.
#include <pybind11/stl.h>

#include "answers.hpp"
#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/tasks/task_queue.hpp"
#include "navbench/towers/benchmark/methods.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

using detail::TaskQueue;
using Pair = std::array<int, 2>;
using WithoutGil = py::call_guard<py::gil_scoped_release>;

Towers open_towers(const World& world, const std::vector<Pair>& points, const Rules& rules,
                   const std::string& method) {
  std::vector<Cell> waypoints;
  waypoints.reserve(points.size());
  for (const auto [x, y] : points) waypoints.push_back({x, y});
  return run_task([=](Task&) { return detail::make_towers(world, waypoints, rules, method); });
}

/// Stays on this thread, since work that was left behind would race with the next placement.
py::array_t<std::int64_t> forbidden(const Towers& towers, Pair size, const py::object& progress) {
  constexpr int percent = 100;
  Stopwatch since_check;
  const auto positions = towers.forbidden({size[0], size[1]}, [&](double share) {
    if (std::chrono::nanoseconds(since_check.elapsed_ns()) < signal_interval) return;
    since_check = {};
    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
    if (!progress.is_none()) progress("towers", static_cast<int>(percent * share), percent);
  });
  return point_array<std::int64_t>(positions, 2, std::identity());
}

void bind_towers(py::module_& module) {
  py::class_<Towers>(module, "Towers")
      .def(py::init(&open_towers))
      .def("world", [](const Towers& towers) { return towers.world(); })
      .def("check",
           [](const Towers& towers, Pair at, Pair size) {
             return to_string(towers.check({at[0], at[1]}, {size[0], size[1]}));
           })
      .def("place",
           [](Towers& towers, Pair at, Pair size) {
             return to_string(towers.place({at[0], at[1]}, {size[0], size[1]}));
           })
      .def("remove",
           [](Towers& towers, Pair at) {
             const auto [low, high] = towers.remove({at[0], at[1]});
             return std::pair(std::pair(low.x, low.y),
                              std::pair(high.x - low.x + 1, high.y - low.y + 1));
           })
      .def("forbidden", forbidden);
}

/// The package closes it first, without the GIL, for which workers may be waiting.
std::shared_ptr<TaskQueue> open_tasks(const World& world, const Rules& rules,
                                      const std::string& algo, int workers, std::size_t max_open,
                                      std::uint64_t slice,
                                      std::optional<std::size_t> tasks_per_tick,
                                      std::optional<std::uint64_t> expansions_per_tick,
                                      std::optional<double> frame_ms) {
  auto engine = run_task([world, rules, choice = registry().choose(algo)](Task& task) {
    return detail::Engine(world, rules, choice, task.on_progress());
  });
  const TaskOptions options{workers, max_open, slice, tasks_per_tick, expansions_per_tick,
                            frame_ms};
  return std::make_shared<TaskQueue>(std::move(engine), options);
}

py::object wait_for(const PathTask& task, double milliseconds, int dimensions) {
  const TaskResult* answer = nullptr;
  {
    const py::gil_scoped_release released;
    answer = task.wait_for(milliseconds);
  }
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  if (answer == nullptr) return py::none();
  return py::make_tuple(answer_fields(answer->result, dimensions), answer->world,
                        answer->latency_ns, answer->ticks);
}

py::tuple tick(TaskQueue& tasks) {
  TickReport done;
  {
    const py::gil_scoped_release released;
    done = tasks.tick();
  }
  // Ctrl-C in a user's algorithm is left pending.
  if (PyErr_Occurred() != nullptr) throw py::error_already_set();
  return py::make_tuple(done.expanded, done.ended, done.pending, done.search_ns, done.update_ns,
                        done.smooth_ns);
}

void bind_tasks(py::module_& module) {
  py::class_<PathTask>(module, "PathTask")
      .def("wait_for", wait_for)
      .def("cancel", &PathTask::cancel, WithoutGil())
      .def("needs_replanning", &PathTask::needs_replanning);
  py::class_<TaskQueue, std::shared_ptr<TaskQueue>>(module, "Tasks")
      .def(py::init(&open_tasks))
      .def(
          "submit",
          [](TaskQueue& tasks, Point start, Point goal, std::optional<std::uint64_t> max_expanded,
             std::optional<double> timeout_ms, const std::optional<ObstacleRows>& obstacles,
             int priority) {
            return tasks.submit(
                {.start = to_cell(start),
                 .goal = to_cell(goal),
                 .budget = Budget{max_expanded, timeout_ms},
                 .obstacles = obstacles ? std::optional(to_obstacles(*obstacles)) : std::nullopt,
                 .priority = priority});
          },
          WithoutGil())
      .def("tick", tick)
      .def(
          "edit",
          [](TaskQueue& tasks, Corners box, bool blocked) {
            const Edit edit{to_box(box), blocked};
            tasks.edit({&edit, 1});
          },
          WithoutGil())
      .def("world", &TaskQueue::world, WithoutGil())
      .def("close", &TaskQueue::close, WithoutGil());
}

}  // namespace

void bind_runtime(py::module_& module) {
  bind_towers(module);
  bind_tasks(module);
}

}  // namespace navbench::python
