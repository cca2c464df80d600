#include "navbench/report/results_csv.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/fields.hpp"

namespace navbench::detail {
namespace {

constexpr std::array axes{"_x", "_y", "_z"};

std::string plain(const Json& value) {
  if (value.is_string()) return value.get<std::string>();
  if (value.is_object()) {
    std::string pairs;
    for (const auto& field : value.items())
      pairs += fmt::format("{}{}={}", pairs.empty() ? "" : " ", field.key(), plain(field.value()));
    return pairs;
  }
  return value.is_number_float() ? fmt::to_string(value.get<double>()) : value.dump();
}

void add_cells(std::vector<std::string>& row, const ResultField& field, const Run& run,
               const QueryRecord& record) {
  if (field.type == FieldType::path) {
    // It is numbers, so a minus sign at its start is no formula to guard against.
    const std::string points = waypoints(record.result.path, run.path_dimensions());
    row.push_back(points.empty() ? "" : '"' + points + '"');
    return;
  }
  const Json value = field.write(run, record);
  if (field.type != FieldType::point) {
    row.push_back(value.is_null() ? field.blank : plain(value));
    return;
  }
  for (std::size_t axis = 0; axis < axes.size(); ++axis)
    row.push_back(axis < value.size() ? plain(value[axis]) : "");
}

}  // namespace

std::string results_to_csv(const Results& results) {
  std::vector<const ResultField*> fields;
  Table table;
  for (const ResultField& field : result_fields()) {
    if (!field.has(Use::csv) || (field.group && std::ranges::none_of(results.runs, field.group)))
      continue;
    fields.push_back(&field);
    if (field.type == FieldType::point) {
      for (const char* axis : axes) table.columns.push_back({std::string(field.name) + axis, true});
    } else {
      table.columns.push_back(
          {field.name, field.type != FieldType::text && field.type != FieldType::remark &&
                           field.type != FieldType::numbers && field.type != FieldType::nested});
    }
  }
  std::string text = to_csv(table);
  for (const Run& run : results.runs) {
    for (const QueryRecord& record : run.queries) {
      std::vector<std::string> row;
      for (const ResultField* field : fields) add_cells(row, *field, run, record);
      text += csv_row(table.columns, row);
    }
  }
  return text;
}

}  // namespace navbench::detail
