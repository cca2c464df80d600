// Dynamic scenarios: reading or generating one, and replaying it.
#include "navbench/experiment/replay.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "navbench/experiment/baseline.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using detail::Replay;

/// The replay, the files that were read, and the warnings.
py::tuple load_replay(const fs::path& file, const Rules& rules, std::string_view limits) {
  auto [replay, files, warnings] = run_task([file, rules, allowed = Limits().with(limits)](Task&) {
    Lines said;
    std::vector read{file};
    Replay loaded = detail::load_replay(
        file, {.terrain = rules.terrain,
               .warn = collect_in(said),
               .limits = allowed,
               .on_named_file = [&read](const fs::path& named) { read.push_back(named); }});
    return std::tuple(std::move(loaded), read, said);
  });
  return py::make_tuple(std::move(replay), files, to_texts(warnings));
}

Replay generate_replay(const World& world, const std::string& name, const Rules& rules,
                       std::optional<int> doors, std::optional<int> movers,
                       std::optional<int> mover_size, std::optional<int> steps,
                       std::optional<int> queries, std::optional<int> agents,
                       std::optional<std::uint64_t> seed, std::optional<int> door_reach,
                       std::string_view limits) {
  const detail::ReplayRecipe recipe{doors,   movers, mover_size, steps,
                                    queries, agents, seed,       door_reach};
  return run_task([=, allowed = Limits().with(limits)](Task& task) {
    return detail::generate_replay(name, world, rules, recipe, allowed, task.on_progress());
  });
}

/// The results, the algorithms left out, and the notes on saved indexes.
py::tuple run_replay(Replay replay, const Rules& rules, const Lines& algos, std::string_view modes,
                     const detail::QueryRequest& request, const detail::RunOptions& options,
                     const py::object& progress, const std::string& baseline) {
  replay.sample = request.sample.value_or(replay.sample);
  Lines left_out;
  const auto updates = detail::parse_update_modes(modes);
  const detail::Problem problem{replay.scenario.start(), rules};
  auto players = detail::choose_players(registry(), algos, updates, problem, collect_in(left_out));
  add_baseline(players, registry(), baseline, updates, problem, collect_in(left_out));
  auto [results, notes] = run_task(
      [replay = std::move(replay), rules, players, options](Task& task) {
        Lines told;
        Results made = detail::run_replay(replay, rules, players, watched_by(task, options, told));
        return std::pair(std::move(made), told);
      },
      progress);
  return py::make_tuple(std::move(results), to_texts(left_out), to_texts(notes));
}

}  // namespace

void bind_replays(py::module_& module) {
  py::class_<Replay>(module, "Replay")
      .def("start", [](const Replay& replay) { return replay.scenario.start(); })
      .def("save",
           [](const Replay& replay, const fs::path& file) {
             detail::save_dynamic_scenario(replay.scenario, file);
           })
      .def("run", run_replay);
  module.attr("max_in_recipe") = detail::ReplayRecipe::max_count;
  module.attr("max_door_reach") = detail::ReplayRecipe::max_door_reach;
  module.def("load_replay", load_replay);
  module.def("generate_replay", generate_replay);
}

}  // namespace navbench::python
