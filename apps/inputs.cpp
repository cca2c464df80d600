#include "inputs.hpp"

#include "console.hpp"
#include "levels.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/load.hpp"
#include "output.hpp"

namespace navbench::cli {

using detail::QueryRequest;

Flag map_flag() {
  return {"--map", "FILE",
          "A grid, voxels, a graph, a polygon .mesh, a level's mesh, a Tiled map, a grid of "
          "numbers, an image or a robot's map, or a bundled one's name",
          /*required=*/true};
}

std::vector<Flag> move_flags() { return flags_of(detail::rule_table(), detail::shapes_map); }

std::vector<Flag> rule_flags() { return flags_of(detail::rule_table()); }

Rules read_rules(const Arguments& arguments) {
  return read_options(detail::rule_table(), arguments);
}

std::vector<Flag> query_flags() {
  const auto flags = joined(
      {{{"--scen", "FILE",
         "Take the queries from a scenario, or from the map's in a folder or a quoted glob "
         "(default: the map's own)",
         /*required=*/false, /*repeatable=*/true},
        {"--from", "X,Y[,Z]",
         "Ask one query, from here: a cell, a graph's vertex, or any point of a polygon mesh"},
        {"--to", "X,Y[,Z]", "The goal. Repeat it to find the cheapest of several goals",
         /*required=*/false, /*repeatable=*/true}},
       flags_of(detail::query_option_table())});
  return in_group(group_of<QueryRequest>, flags);
}

QueryRequest read_queries(const Arguments& arguments, const detail::Map& map,
                          const std::filesystem::path& map_file) {
  QueryRequest request = read_options(detail::query_option_table(), arguments);
  request.limits = read_limits(arguments);
  request.warn = warn;
  if (const auto typed = arguments.all("--scen"); !typed.empty()) {
    request.scenarios = detail::find_scenarios(
                            {typed.begin(), typed.end()}, std::array{map_file.filename().string()},
                            detail::bundled_folder(program_folder()), request.limits, tell)
                            .front();
    for (const auto& file : request.scenarios) spare_input(arguments, file);
  } else if (const auto file = find_scenario(map_file)) {
    spare_input(arguments, *file);
  }
  const auto from = arguments.text("--from");
  const auto to = arguments.all("--to");
  if (from.has_value() == to.empty()) throw InputError("give both --from and --to");
  if (!from) return request;
  if (map->polygons() != nullptr) {
    if (to.size() > 1)
      throw InputError("several goals need cells or a graph: on a polygon mesh, give --to once");
    request.queries = {map->parse_query(*from, to.front())};
    return request;
  }
  request.queries = {{read_cell(arguments, *from, map), read_cell(arguments, to.front(), map)}};
  for (const std::string& goal : std::span(to).subspan(1))
    request.more_goals.push_back(read_cell(arguments, goal, map));
  return request;
}

std::vector<std::string> read_algorithms(const Arguments& arguments,
                                         const detail::Registry& registry) {
  std::vector<std::string> names;
  for (const std::string& list : arguments.all("--algo")) {
    for (const std::string_view part : split(list, ',')) {
      const std::string& name = names.emplace_back(trimmed(part));
      if (name != detail::all_algorithms) registry.choose(name);
    }
  }
  return names;
}

std::filesystem::path find_input(const std::string& typed) {
  return detail::find_file(typed, detail::bundled_folder(program_folder()), tell);
}

LoadOptions read_load_options(const Arguments& arguments, const Terrain& terrain) {
  return {.terrain = terrain,
          .warn = warn,
          .limits = read_limits(arguments),
          .on_named_file = [&arguments](const auto& file) { spare_input(arguments, file); }};
}

void tell_costs_of_letters(const World& saved, const Rules& rules) {
  if (saved.grid() == nullptr) return;
  const std::string costs = detail::costs_of_letters(rules.terrain, saved.legend());
  if (!costs.empty()) tell(fmt::format("its letters need --costs \"{}\"", costs));
}

}  // namespace navbench::cli
