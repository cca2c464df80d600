// Dynamic scenarios: reading or generating one, and replaying it.
#include "navbench/experiment/replay.hpp"

#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "bindings.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/report/remarks.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using detail::Replay;
using Lines = std::vector<std::string>;

py::tuple load(const fs::path& file, const Rules& rules, std::string_view limits) {
  auto [replay, warnings] = run_task([file, rules, allowed = Limits().with(limits)](Task&) {
    Lines said;
    const auto warn = [&said](const std::string& warning) { said.push_back(warning); };
    Replay loaded =
        detail::load_replay(file, {.terrain = rules.terrain, .warn = warn, .limits = allowed});
    return std::pair(std::move(loaded), said);
  });
  return py::make_tuple(std::move(replay), to_texts(warnings));
}

Replay generate(const World& world, const std::string& name, const Rules& rules,
                std::optional<int> doors, std::optional<int> movers, std::optional<int> mover_size,
                std::optional<int> steps, std::optional<int> queries, std::optional<int> agents,
                std::optional<std::uint64_t> seed, std::string_view limits) {
  const detail::ReplayRecipe recipe{doors, movers, mover_size, steps, queries, agents, seed};
  return run_task([=, allowed = Limits().with(limits)](Task& task) {
    return detail::generate_replay(name, world, rules.terrain, recipe, allowed, task.on_progress());
  });
}

/// The results, the algorithms left out, and the wrong answers.
py::tuple run(Replay replay, const Rules& typed_rules, const Lines& algos, std::string_view modes,
              std::size_t sample, int repeat, bool warm_up, bool keep_paths,
              const py::object& progress) {
  const World world = replay.scenario.start();
  const Rules rules = resolved(typed_rules, world.dimensions());
  replay.sample = sample;
  Lines left_out;
  const auto players =
      detail::choose_players(registry(), algos, detail::parse_update_modes(modes), {world, rules},
                             [&](const std::string& note) { left_out.push_back(note); });
  const detail::RunOptions options{.repeat = repeat, .warm_up = warm_up, .keep_paths = keep_paths};
  const auto [json, faults] = run_task(
      [replay = std::move(replay), rules, players, options](Task& task) {
        const Results results =
            detail::run_replay(replay, rules, players, watched_by(task, options));
        return std::pair(results_to_json(results), detail::describe_faults(results.runs));
      },
      progress);
  return py::make_tuple(py::bytes(json), to_texts(left_out), to_texts(faults));
}

}  // namespace

void bind_replays(py::module_& module) {
  py::class_<Replay>(module, "Replay")
      .def("start", [](const Replay& replay) { return replay.scenario.start(); })
      .def("save",
           [](const Replay& replay, const fs::path& file) {
             detail::save_dynamic_scenario(replay.scenario, file);
           })
      .def("run", run);
  module.def("load_replay", load);
  module.def("generate_replay", generate);
}

}  // namespace navbench::python
