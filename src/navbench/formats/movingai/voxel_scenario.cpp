#include "navbench/formats/movingai/voxel_scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/scenario_rows.hpp"
#include "navbench/support/file_names.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t least_columns = 7;
constexpr std::size_t most_columns = 9;

/// Rows hold no size, so the name is the only sign that they were made for another map.
void read_map_name(TextReader& text, std::string_view map_name) {
  if (text.at_end()) return;
  const auto& fields = text.fields();
  if (fields.size() > 1 && parse_number<double>(fields.back())) {
    if (parse_number<double>(fields[1])) return;  // No name: the rows have begun.
    if (fields.size() >= least_columns) {
      text.fail("this is a scenario for a 2D grid, and the map is made of voxels");
    }
  }
  if (!map_name.empty() && map_key(text.fields_from(0)) != map_key(map_name)) {
    text.warn(text.line_number(), fmt::format("the scenario is for {}, but the map is {}",
                                              quote(text.line()), quote(base_name(map_name))));
  }
  text.next();
}

/// The length of the shortest path if nothing is in the way.
double unobstructed_length(Query query) {
  const Cell offset = query.goal - query.start;
  std::array spans{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)};
  std::ranges::sort(spans);
  return std::numbers::sqrt3 * spans[0] + std::numbers::sqrt2 * (spans[1] - spans[0]) +
         (spans[2] - spans[1]);
}

}  // namespace

Scenario read_voxel_scenario(TextReader& text, Extent map, const ScenarioOptions& options) {
  read_version(text);
  read_map_name(text, options.map_name);
  Scenario scenario;
  std::size_t columns = 0;
  for (; text.at_number_row(); text.next()) {
    check_room_for_query(text, scenario.queries.size(), options.limits);
    const std::size_t found = text.fields().size();
    if (found < least_columns || found > most_columns) {
      text.fail("expected 'sx sy sz gx gy gz length ratio', not " + quote(text.line()));
    }
    if (columns == 0) columns = found;
    if (found != columns) {
      text.fail(fmt::format("this row has {} columns, but the first has {}", found, columns));
    }
    ScenarioQuery entry = read_query(text, 0, 3);
    entry.id = scenario.queries.size();
    if (!options.allow_outside) check_inside(text, text.line_number(), entry.query, map, 3);
    scenario.queries.push_back(entry);
  }
  if (scenario.queries.empty()) text.fail_file("the scenario has no queries");
  return scenario;
}

std::string format_voxel_scenario(const Scenario& scenario, std::string_view map_name) {
  std::string text = fmt::format("version 1\n{}\n", printable(map_name));
  for (const ScenarioQuery& entry : scenario.queries) {
    const auto [start, goal] = entry.query;
    const double length = published_length(entry);
    const double ratio = start == goal ? 1 : length / unobstructed_length(entry.query);
    text += fmt::format("{} {} {} {} {} {} {:.8f} {:.3f}\n", start.x, start.y, start.z, goal.x,
                        goal.y, goal.z, length, ratio);
  }
  return text;
}

}  // namespace navbench::detail
