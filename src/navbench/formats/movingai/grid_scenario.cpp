#include "navbench/formats/movingai/grid_scenario.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <memory>

#include "navbench/core/text.hpp"
#include "navbench/formats/movingai/scenario_rows.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t query_fields = 5;
constexpr std::size_t size_fields = 2;

struct Row {
  std::size_t line;
  std::string_view map;
  std::optional<Extent> size;
  ScenarioQuery entry;
  std::string_view printed_length;
  std::optional<std::int64_t> bucket;
};

struct Table {
  std::string_view version;
  std::vector<Row> rows;
};

bool is_number(std::string_view field) { return parse_number<double>(field).has_value(); }

/// The map's name may hold spaces, so the numbers are counted from the end of the row.
Row read_row(const TextReader& text, bool has_size, WorldKind kind) {
  const auto& fields = text.fields();
  const std::size_t numbers = query_fields + (has_size ? size_fields : 0);
  const std::size_t columns = 2 + numbers;
  if (fields.size() < columns ||
      (fields.size() > columns && is_number(fields[fields.size() - numbers - 1]))) {
    text.fail(
        fmt::format("expected {} columns with white space between them (bucket map {}start_x "
                    "start_y goal_x goal_y length), but found {}",
                    columns, has_size ? "width height " : "", fields.size()));
  }
  const std::size_t first = fields.size() - numbers;
  const std::string_view name_end = fields[first - 1];
  std::optional<Extent> size;
  if (has_size) size = {text.integer(first, "the width"), text.integer(first + 1, "the height")};
  const std::size_t query = fields.size() - query_fields;
  return {text.line_number(),
          {std::to_address(fields[1].begin()), std::to_address(name_end.end())},
          size,
          kind == WorldKind::grid ? read_query(text, query, 2) : read_real_query(text, query),
          fields.back(),
          parse_number<std::int64_t>(fields.front())};
}

/// A slip in the query's numbers must not change the answer, or the error would not name it.
bool row_has_size(const TextReader& text) {
  constexpr std::size_t numbers = size_fields + query_fields;
  const auto& fields = text.fields();
  if (fields.size() < 2 + numbers) return false;
  const auto size = fields.end() - numbers;
  return std::all_of(size, size + size_fields, is_number);
}

/// A scenario that was renamed along with its map is still its own.
void warn_if_for_another_map(const TextReader& text, std::string_view map_name, const Row& row) {
  const std::string key = map_key(map_name);
  if (key.empty() || map_key(row.map) == key ||
      lowercase(base_name(text.name())).starts_with(key + "."))
    return;
  text.warn(row.line, fmt::format("the scenario is for {}, but the map is {}", quote(row.map),
                                  quote(base_name(map_name))));
}

void keep_rows_for(const TextReader& text, std::string_view map_name, std::vector<Row>& rows) {
  const std::string_view first = rows.front().map;
  const auto other = std::ranges::find_if(
      rows, [&](const Row& row) { return base_name(row.map) != base_name(first); });
  if (other == rows.end()) return warn_if_for_another_map(text, map_name, rows.front());
  const std::string examples = quote(first) + " and " + quote(other->map);
  std::erase_if(rows,
                [key = map_key(map_name)](const Row& row) { return map_key(row.map) != key; });
  if (!rows.empty()) return;
  text.fail_file(fmt::format("the rows name several maps, such as {}, and none of them is {}",
                             examples, quote(base_name(map_name))));
}

Table read_table(TextReader& text, const ScenarioOptions& options,
                 WorldKind kind = WorldKind::grid) {
  const bool is_grid = kind == WorldKind::grid;
  text.skip_comments();
  const std::size_t version_line = text.line_number();
  Table table{read_version(text), {}};
  if (extension_of(text.fields_from(0)) == ".3dmap") {
    text.fail(fmt::format("this is a scenario for a voxel map, and the map is a {}",
                          is_grid ? "2D grid" : "polygon mesh"));
  }
  if (table.version.starts_with('2')) {
    text.fail(version_line, fmt::format("version 2 is a dynamic scenario, which is for navbench "
                                        "replay, or one for voxels: a {} needs version 1",
                                        is_grid ? "grid map" : "polygon mesh"));
  }
  const bool has_size = !table.version.empty() || row_has_size(text);
  for (; text.at_number_row(); text.next()) {
    check_room_for_query(text, table.rows.size(), options.limits);
    table.rows.push_back(read_row(text, has_size, kind));
  }
  if (table.rows.empty()) text.fail_file("the scenario has no queries");
  keep_rows_for(text, options.map_name, table.rows);
  return table;
}

/// How the lengths were rounded shows only in all of them together: "1" and "3.41421" share a file.
Tolerance tolerance_of(const Table& table) {
  int decimals = 0;
  int digits = 0;
  for (const Row& row : table.rows) {
    const auto number = row.printed_length.substr(0, row.printed_length.find_first_of("eE"));
    const auto point = number.find('.');
    if (point == std::string_view::npos) continue;
    decimals = std::max(decimals, static_cast<int>(number.size() - point - 1));
    digits = std::max(digits, static_cast<int>(number.size() - 1));
  }
  constexpr int short_digits = 6;
  constexpr Tolerance six_digits{.absolute = 0, .relative = 1e-5};
  if (table.version == "1.0" && decimals <= 2) return {.absolute = 0.006, .relative = 0};
  // Either a fixed few decimals, or six digits of lengths that are all long.
  if (decimals >= 2 && decimals <= 4) {
    return {.absolute = 0.6 * std::pow(10.0, -decimals),
            .relative = digits == short_digits ? six_digits.relative : 0};
  }
  return digits <= short_digits ? six_digits : Tolerance{};
}

void check_size(const TextReader& text, const Row& row, Extent map) {
  if (!row.size || *row.size == map) return;
  const bool swapped = *row.size == Extent{map.height, map.width};
  text.fail(row.line,
            fmt::format("the scenario is for a {} map, but the map is {}. {} If it was made on a "
                        "scaled copy of the map, use --scale-map with run or compare; "
                        "a suite cannot scale maps",
                        to_string(*row.size, 2), to_string(map, 2),
                        swapped ? "Are width and height swapped?" : "Is it for another map?"));
}

void add_row(Scenario& scenario, const Row& row) {
  scenario.queries.push_back({scenario.queries.size(), row.entry.query, row.entry.reference});
  scenario.buckets.push_back(row.bucket);
}

/// `print` writes a row's length.
std::string format_rows(const Scenario& scenario, std::string_view map_name, std::string_view size,
                        std::string (*print)(double)) {
  constexpr int bucket_length = 4;
  // Other programs split rows on any white space.
  std::string name = printable(map_name);
  std::ranges::replace(name, ' ', '_');
  std::string text = "version 1\n";
  for (const ScenarioQuery& entry : scenario.queries) {
    const auto [start, goal] = ends_of(entry.query, {});
    const double length = published_length(entry);
    const auto bucket = static_cast<std::int64_t>(std::min(length / bucket_length, 1e18));
    text += fmt::format("{}\t{}\t{}\t{}\t{}\t{}\t{}\t{}\n", bucket, name, size, start.x, start.y,
                        goal.x, goal.y, print(length));
  }
  return text;
}

}  // namespace

Scenario read_grid_scenario(TextReader& text, Extent map, const ScenarioOptions& options) {
  const Table table = read_table(text, options);
  Scenario scenario{.tolerance = tolerance_of(table)};
  for (const Row& row : table.rows) {
    check_size(text, row, map);
    if (!options.allow_outside) check_inside(text, row.line, row.entry.query, map, 2);
    add_row(scenario, row);
  }
  return scenario;
}

std::optional<Extent> read_declared_size(TextReader& text, const ScenarioOptions& options) {
  const Row row = read_table(text, options).rows.front();
  if (row.size) text.blame(row.line, [&] { check_map_size(*row.size, 2, options.limits); });
  return row.size;
}

std::string format_grid_scenario(const Scenario& scenario, std::string_view map_name, Extent map) {
  return format_rows(scenario, map_name, fmt::format("{}\t{}", map.width, map.height),
                     [](double length) { return fmt::format("{:.8f}", length); });
}

Scenario read_polygon_scenario(TextReader& text, const Map& map, const ScenarioOptions& options) {
  const Table table = read_table(text, options, WorldKind::polygons);
  Scenario scenario{.tolerance = tolerance_of(table), .metric = Metric::euclidean};
  for (const Row& row : table.rows) {
    if (!options.allow_outside &&
        map->endpoint_fault({}, row.entry.query) == Status::out_of_bounds) {
      const auto [start, goal] = ends_of(row.entry.query, {});
      const auto [low, high] = map->polygons()->bounds();
      text.fail(row.line,
                fmt::format("the query from {},{} to {},{} has an end outside the polygon "
                            "mesh, which reaches from {},{} to {},{}",
                            start.x, start.y, goal.x, goal.y, low.x, low.y, high.x, high.y));
    }
    add_row(scenario, row);
  }
  return scenario;
}

std::string format_polygon_scenario(const Scenario& scenario, const Map& map,
                                    std::string_view map_name) {
  const auto [low, high] = map->polygons()->bounds();
  const auto whole = [](double side) { return std::min<double>(std::ceil(side), INT_MAX); };
  // A mesh is in any unit, so no number of decimals is enough for all.
  return format_rows(scenario, map_name,
                     fmt::format("{}\t{}", whole(high.x - low.x), whole(high.y - low.y)),
                     [](double length) { return fmt::format("{:#.17g}", length); });
}

}  // namespace navbench::detail
