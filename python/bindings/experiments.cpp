// Timed and checked comparisons. Results cross to Python as their JSON, so that a frame has every
// field that a file has.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "arrays.hpp"
#include "bindings.hpp"
#include "navbench/core/error.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/output_file.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using detail::Workload;
using Lines = std::vector<std::string>;

detail::Notify collect_in(Lines& lines) {
  return [&lines](const std::string& line) { lines.push_back(line); };
}

py::tuple choose_queries(const World& world, const std::string& name,
                         const std::optional<fs::path>& map_file, const fs::path& bundled,
                         const Rules& rules, const std::optional<QueryArray>& given,
                         const std::optional<fs::path>& scenario, std::optional<std::size_t> random,
                         std::optional<std::uint64_t> seed, std::optional<std::size_t> sample,
                         bool scale_map, std::string_view limits) {
  detail::QueryRequest request{.random = random,
                               .seed = seed,
                               .sample = sample,
                               .scale_map = scale_map,
                               .limits = Limits().with(limits)};
  Lines notes;
  if (given) request.queries = to_queries(*given);
  if (scenario) request.scenario = detail::find_file(*scenario, bundled, collect_in(notes));
  auto [workload, said] = run_task([world, map_file, rules, request, notes](Task&) mutable {
    Workload chosen =
        detail::choose_queries(world, map_file.value_or(""), resolved(rules, world.dimensions()),
                               request, collect_in(notes));
    return std::pair(std::move(chosen), notes);
  });
  workload.map_name = name;
  return py::make_tuple(std::move(workload), to_texts(said));
}

py::array_t<std::int64_t> endpoints(const Workload& workload) {
  return pair_array(workload.scenario.queries, workload.world().dimensions(),
                    std::mem_fn(&ScenarioQuery::query));
}

/// The results, the algorithms left out, and the wrong answers.
py::tuple compare(const Workload& workload, const Rules& typed_rules, const Lines& algos,
                  int repeat, bool warm_up, int threads, bool keep_paths,
                  const py::object& progress) {
  const Rules rules = resolved(typed_rules, workload.world().dimensions());
  Lines left_out;
  const auto lineup =
      detail::choose_algorithms(registry(), algos, {workload.world(), rules}, collect_in(left_out));
  const detail::RunOptions options{
      .repeat = repeat, .warm_up = warm_up, .threads = threads, .keep_paths = keep_paths};
  const auto [json, faults] = run_task(
      [workload, rules, lineup, options](Task& task) {
        const Results results =
            detail::run_experiment(workload, rules, lineup, watched_by(task, options));
        return std::pair(results_to_json(results), detail::describe_faults(results.runs));
      },
      progress);
  return py::make_tuple(py::bytes(json), to_texts(left_out), to_texts(faults));
}

/// A file's JSON, once the command's reader has accepted it.
py::bytes read_results(const fs::path& path, const std::string& limits) {
  return run_task([path, limits](Task&) {
    detail::InputFile file = detail::read_results_text(path, Limits().with(limits));
    results_from_json(file.bytes, file.name);
    return std::move(file.bytes);
  });
}

detail::Format output_format(const fs::path& path) {
  detail::check_writable(path);
  if (const auto format = detail::format_of(path)) return *format;
  throw InputError(path.string(), fmt::format("unknown extension: use one of {}",
                                              fmt::join(detail::format_extensions(), ", ")));
}

void save_results(std::string_view json, const fs::path& path) {
  detail::write_file(path, detail::render(results_from_json(json), output_format(path)));
}

}  // namespace

void bind_experiments(py::module_& module) {
  py::class_<Workload>(module, "Workload").def("endpoints", endpoints).def("compare", compare);
  module.def("choose_queries", choose_queries);
  module.def("read_results", read_results);
  module.def("check_output", [](const fs::path& path) { output_format(path); });
  module.def("save_results", save_results);
}

}  // namespace navbench::python
