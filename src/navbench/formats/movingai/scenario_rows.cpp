#include "navbench/formats/movingai/scenario_rows.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "navbench/core/rules.hpp"
#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/grid_map.hpp"
#include "navbench/formats/movingai/voxel_map.hpp"

namespace navbench::detail {
namespace {

ScenarioQuery with_length(const TextReader& text, std::size_t field, const Query& query) {
  const double length = text.real(field, "the length");
  if (length < 0 && length != ScenarioQuery::unreachable) {
    text.fail(fmt::format("the length is {}, which is negative", length));
  }
  const auto [start, goal] = ends_of(query, {});
  const bool has_no_path = length == 0 && start != goal;
  return {.query = query, .reference = has_no_path ? ScenarioQuery::unreachable : length};
}

}  // namespace

std::string_view read_version(TextReader& text) {
  text.skip_comments();
  if (has_grid_header(text) || has_voxel_header(text) || text.keyword() == "mesh")
    text.fail("this is a map, not a scenario");
  if (text.keyword() != "version") return {};
  const std::string_view version = text.fields().back();
  const auto number = parse_number<double>(version);
  if (text.fields().size() != 2 || (number != 1.0 && number != 2.0)) {
    text.fail(fmt::format("{} is not a scenario version that navbench reads", quote(text.line())));
  }
  text.next();
  text.skip_comments();
  return version;
}

void check_room_for_query(const TextReader& text, std::size_t count, const Limits& limits) {
  if (count < limits.queries) return;
  text.fail("the scenario is longer than " +
            limit_and_remedy(limits, &Limits::queries, 2 * count + 1));
}

ScenarioQuery read_query(const TextReader& text, std::size_t first, int dimensions) {
  std::size_t field = first;
  const auto read_cell = [&](std::string_view what) {
    return Cell{text.integer(field++, what), text.integer(field++, what),
                dimensions == 3 ? text.integer(field++, what) : 0};
  };
  const Query query{read_cell("a start coordinate"), read_cell("a goal coordinate")};
  return with_length(text, field, query);
}

ScenarioQuery read_real_query(const TextReader& text, std::size_t first) {
  const auto read_point = [&](std::size_t field, std::string_view what) {
    return Position{text.real(field, what), text.real(field + 1, what)};
  };
  const Ends ends{read_point(first, "a start coordinate"),
                  read_point(first + 2, "a goal coordinate")};
  return with_length(text, first + 4, {{}, {}, ends});
}

void check_inside(const TextReader& text, std::size_t line, Query query, Extent map,
                  int dimensions) {
  if (map.contains(query.start) && map.contains(query.goal)) return;
  const bool is_start = !map.contains(query.start);
  const Cell outside = is_start ? query.start : query.goal;
  const bool fits_swapped = dimensions == 2 && map.contains({outside.y, outside.x});
  text.fail(line,
            fmt::format("the {} {} is outside the {} map: {}", is_start ? "start" : "goal",
                        to_string(outside, dimensions), to_string(map, dimensions),
                        fits_swapped ? "are x and y swapped? x is the column and y the row"
                                     : "coordinates count from 0, and --snap R moves it inside"));
}

double published_length(const ScenarioQuery& entry) {
  return std::max(entry.reference.value(), 0.0);
}

}  // namespace navbench::detail
