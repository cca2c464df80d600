// Results as the columns of a frame, and the library's statistics for rows that come back from one.
#include <fmt/ranges.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include "answers.hpp"
#include "frames.hpp"
#include "navbench/experiment/comparison.hpp"
#include "navbench/report/cautions.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/remarks.hpp"
#include "navbench/results/baseline.hpp"
#include "navbench/results/fields.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/suite/results_file.hpp"
#include "navbench/support/output_file.hpp"
#include "tables.hpp"
#include "task.hpp"

namespace navbench::python {
namespace {

namespace fs = std::filesystem;
using namespace py::literals;
using detail::FieldType;
using detail::Json;
using detail::ResultField;
using detail::Use;

/// A list becomes a tuple.
py::object to_python(const Json& json) {
  if (json.is_null()) return py::none();
  if (json.is_boolean()) return py::bool_(json.get<bool>());
  if (json.is_number_float()) return py::float_(json.get<double>());
  if (json.is_number_unsigned()) return py::int_(json.get<std::uint64_t>());
  if (json.is_number()) return py::int_(json.get<std::int64_t>());
  if (json.is_string())
    return py::bytes(json.get_ref<const std::string&>()).attr("decode")("utf-8", "replace");
  if (json.is_array()) {
    py::list items;
    for (const Json& item : json) items.append(to_python(item));
    return py::tuple(items);
  }
  py::dict fields;
  for (const auto& field : json.items()) fields[py::str(field.key())] = to_python(field.value());
  return {std::move(fields)};
}

py::object value_of(const ResultField& field, const Run& run, const QueryRecord& record) {
  if (field.type != FieldType::path || !run.has_paths) return to_python(field.write(run, record));
  Path path = record.result.path;
  if (run.level && run.level->path_coordinates > 0) path.kind = PathKind::free_segments;
  return path_array(path, run.path_dimensions());
}

/// What every frame has of a query, what only some have, and then the same for a run.
std::vector<ResultField> in_frame_order(const std::vector<ResultField>& fields) {
  std::vector<ResultField> ordered;
  for (const bool is_late : {false, true}) {
    for (const bool is_usual : {true, false}) {
      std::ranges::copy_if(fields, std::back_inserter(ordered), [=](const ResultField& field) {
        const bool leads = field.has(Use::frame) && field.has(Use::csv);
        return (field.has(Use::of_run) && !leads) == is_late && field.has(Use::frame) == is_usual;
      });
    }
  }
  return ordered;
}

/// For each column: its name, its type, whether it has a value for each run and not for each query,
/// and the values.
py::list columns(const Results& results) {
  py::list found;
  for (const ResultField& field : in_frame_order(detail::result_fields())) {
    if (!field.has(Use::frame | Use::frame_if_set | Use::frame_by_group)) continue;
    bool is_shown = field.has(Use::frame) || (field.has(Use::frame_by_group) &&
                                              std::ranges::any_of(results.runs, field.group));
    py::list values;
    const auto add = [&](const Run& run, const QueryRecord& record) {
      const py::object value = value_of(field, run, record);
      is_shown |= field.has(Use::frame_if_set) && !value.is_none();
      values.append(value);
    };
    for (const Run& run : results.runs) {
      if (field.has(Use::of_run)) {
        add(run, {});
      } else {
        for (const QueryRecord& record : run.queries) add(run, record);
      }
    }
    if (is_shown)
      found.append(py::make_tuple(field.name, field.type, field.has(Use::of_run), values));
  }
  return found;
}

std::vector<std::size_t> query_counts(const Results& results) {
  std::vector<std::size_t> counts(results.runs.size());
  std::ranges::transform(results.runs, counts.begin(),
                         [](const Run& run) { return run.queries.size(); });
  return counts;
}

py::list failures(const Results& results) {
  py::list messages;
  for (const JobRecord& job : results.jobs) {
    for (const Omission& failure : job.failures) messages.append(to_text(failure.message));
  }
  return messages;
}

py::list shards(const Results& results) {
  py::list parts;
  for (const Shard shard : results.suite.value_or(SuiteRecord()).shards)
    parts.append(detail::to_string(shard));
  return parts;
}

detail::Format output_format(const fs::path& path) {
  detail::check_writable(path);
  return detail::required_format_of(path);
}

/// The ratio, and the ends of its interval.
std::array<std::optional<double>, 3> speed_up(const Run& run, const Run& baseline) {
  const auto ratio = detail::speed_up(run, baseline);
  if (!ratio) return {};
  if (!ratio->interval) return {ratio->value};
  return {ratio->value, ratio->interval->low, ratio->interval->high};
}

py::dict summary_of(const Run& run) {
  const Summary summary = summarize(run);
  return py::dict("queries"_a = summary.queries, "found"_a = summary.found,
                  "wrong"_a = summary.wrong, "hit"_a = summary.hit, "missed"_a = summary.missed,
                  "length"_a = summary.length_ratio);
}

}  // namespace

void bind_results(py::module_& module) {
  py::enum_<FieldType>(module, "FieldType")
      .value("whole", FieldType::whole)
      .value("counter", FieldType::counter)
      .value("number", FieldType::number)
      .value("toggle", FieldType::toggle)
      .value("text", FieldType::text)
      .value("remark", FieldType::remark)
      .value("point", FieldType::point)
      .value("path", FieldType::path)
      .value("numbers", FieldType::numbers)
      .value("nested", FieldType::nested);
  py::class_<Results>(module, "Results")
      .def(py::init())
      .def("columns", columns)
      .def("query_counts", query_counts)
      .def("context",
           [](const Results& results) { return to_python(detail::context_json(results.context)); })
      .def("faults",
           [](const Results& results) { return to_texts(detail::describe_faults(results.runs)); })
      .def("cautions",
           [](const Results& results) { return to_texts(detail::Cautions(results.runs).lines()); })
      .def("failures", failures)
      .def("shards", shards)
      .def("add_job",
           [](Results& results, const Results& part, const detail::Comparison& comparison) {
             detail::add_job(results, part, comparison.job);
           })
      .def("add_run", [](Results& results, const Run& run) { results.runs.push_back(run); })
      .def("save", [](const Results& results, const fs::path& path, const std::string& baseline,
                      bool details) {
        detail::write_file(path, detail::render_comparison(results, output_format(path), {baseline},
                                                           {.details = details}));
      });
  py::class_<Run>(module, "Run")
      .def(py::init(&run_of_rows))
      .def("summary", summary_of)
      .def("problem_difference", detail::problem_difference)
      .def("speed_up", speed_up);
  module.def("read_results", [](const fs::path& path, const std::string& limits) {
    return run_task(
        [path, limits](Task&) { return detail::load_results(path, Limits().with(limits)); });
  });
  module.def("check_output", [](const fs::path& path) { output_format(path); });
  bind_tables(module);
}

}  // namespace navbench::python
