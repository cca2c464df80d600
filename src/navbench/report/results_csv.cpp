#include "navbench/report/results_csv.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/names.hpp"

namespace navbench::detail {
namespace {

template <class Number>
std::string or_empty(const std::optional<Number>& value) {
  return value ? fmt::to_string(*value) : "";
}

std::vector<std::string> query_row(const Run& run, const QueryRecord& record) {
  std::vector<std::string> row{run.map, run.algo, fmt::to_string(record.id)};
  for (const Cell cell : {record.query.start, record.query.goal}) {
    row.insert(row.end(), {fmt::to_string(cell.x), fmt::to_string(cell.y),
                           run.dimensions() == 3 ? fmt::to_string(cell.z) : ""});
  }
  const Result& result = record.result;
  row.insert(row.end(),
             {std::string(to_string(result.status)), or_empty(result.cost),
              or_empty(record.reference), or_empty(result.expanded), or_empty(result.generated),
              fmt::to_string(record.time_ns), or_empty(record.optimum),
              std::string(oracle_names.at(static_cast<int>(record.oracle))), record.fault});
  return row;
}

/// It is numbers, so a minus sign at its start is no formula to guard against.
std::string path_cell(const Run& run, const QueryRecord& record) {
  const std::string points = waypoints(record.result.path, run.path_dimensions());
  return points.empty() ? "" : '"' + points + '"';
}

std::vector<std::string> shape_cells(const QueryRecord& record) {
  const auto measure = [&record](auto Quality::* field) {
    return record.quality ? fmt::to_string(*record.quality.*field) : "";
  };
  return {measure(&Quality::length),          measure(&Quality::turns),
          measure(&Quality::turning_degrees), measure(&Quality::clearance),
          or_empty(record.smooth_ns),         or_empty(record.result.through_obstacle)};
}

}  // namespace

std::string results_to_csv(const Results& results) {
  Table table{{{"map"},
               {"algo"},
               {"id", true},
               {"start_x", true},
               {"start_y", true},
               {"start_z", true},
               {"goal_x", true},
               {"goal_y", true},
               {"goal_z", true},
               {"status"},
               {"cost", true},
               {"reference", true},
               {"expanded", true},
               {"generated", true},
               {"time_ns", true},
               {"optimum", true},
               {"oracle"},
               {"fault"}}};
  const bool has_paths = std::ranges::any_of(results.runs, &Run::has_paths);
  if (has_paths) table.columns.push_back({"path", true});
  const bool has_shapes = std::ranges::any_of(results.runs, [](const Run& run) {
    return std::ranges::any_of(
        run.queries, [](const QueryRecord& record) { return record.quality.has_value(); });
  });
  for (const char* name :
       {"length", "turns", "turning_degrees", "clearance", "smooth_ns", "through_obstacle"}) {
    if (has_shapes) table.columns.push_back({name, true});
  }
  const bool is_replay =
      std::ranges::any_of(results.runs, [](const Run& run) { return run.updates.has_value(); });
  if (is_replay)
    table.columns.insert(table.columns.end(), {{"update"}, {"version", true}, {"stale"}});
  const bool has_levels =
      std::ranges::any_of(results.runs, [](const Run& run) { return run.level.has_value(); });
  if (has_levels) table.columns.push_back({"cell_size", true});
  std::string text = to_csv(table);
  for (const Run& run : results.runs) {
    for (const QueryRecord& record : run.queries) {
      auto row = query_row(run, record);
      if (has_paths) row.push_back(path_cell(run, record));
      if (has_shapes) std::ranges::move(shape_cells(record), std::back_inserter(row));
      if (is_replay) {
        row.insert(row.end(), {std::string(to_string(run.rules.update)), or_empty(record.version),
                               std::string(stale_names.at(static_cast<int>(record.stale)))});
      }
      if (has_levels) row.push_back(run.level ? fmt::to_string(run.level->frame.cell_size) : "");
      text += csv_row(table.columns, row);
    }
  }
  return text;
}

}  // namespace navbench::detail
