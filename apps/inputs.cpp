#include "inputs.hpp"

#include "console.hpp"
#include "levels.hpp"
#include "navbench/experiment/bundled.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/load.hpp"
#include "output.hpp"

namespace navbench::cli {

using detail::QueryRequest;

Flag map_flag() {
  return {"--map", "FILE",
          "A grid, voxels, a mesh, an image or a robot's map, or a bundled one's name",
          /*required=*/true};
}

std::vector<Flag> move_flags() {
  return {{"--moves", "N", "4 or 8 on a grid, 6 or 26 in voxels (default: 8, 26)"},
          {"--cut-corners", "", "A diagonal move needs only its two ends free"},
          {"--costs", "LIST", "Terrain factors by letter, as in \"S=3,W=0.5,T=blocked\""},
          {"--radius", "R", "The agent's body keeps R from walls and the map's edge"}};
}

Rules read_moves(const Arguments& arguments) {
  return {.moves = arguments.number<int>("--moves", 1).value_or(0),
          .cut_corners = arguments.has("--cut-corners"),
          .terrain = Terrain::parse(arguments.text("--costs").value_or("")),
          .radius = arguments.number<double>("--radius").value_or(0)};
}

std::vector<Flag> rule_flags() {
  return joined(
      {move_flags(),
       {{"--entry-cost", "LIST", "Added on stepping into a terrain from another, as in \"S=5\""},
        {"--avoid", "X,Y[,Z],R", "A step that ends within 1.5 R of this point costs more",
         /*required=*/false, /*repeatable=*/true},
        {"--avoid-cost", "C", "... by this much (default: 9999999)"},
        {"--turn-cost", "C", "Added for each 90 degrees of turning"},
        {"--smooth",
         "NAME",
         "Smooth each path: collinear, shortcut, bezier or catmull-rom",
         /*required=*/false,
         /*repeatable=*/false,
         {"collinear", "shortcut", "bezier", "catmull-rom"}},
        {"--snap", "R", "Move a blocked or outside endpoint to the nearest free cell within R"},
        {"--max-expanded", "N", "Give up a search after N expansions"},
        {"--timeout-ms", "N", "Give up a search after N milliseconds"}}});
}

Rules read_rules(const Arguments& arguments) {
  Rules rules = read_moves(arguments);
  rules.budget = {arguments.number<std::uint64_t>("--max-expanded"),
                  arguments.number<double>("--timeout-ms")};
  rules.snap_radius = arguments.number<double>("--snap").value_or(0);
  rules.entry_costs = parse_entry_costs(arguments.text("--entry-cost").value_or(""));
  for (const std::string& typed : arguments.all("--avoid"))
    rules.obstacles.push_back(parse_obstacle(typed));
  rules.avoid_cost = arguments.number<double>("--avoid-cost").value_or(rules.avoid_cost);
  rules.turn_cost = arguments.number<double>("--turn-cost").value_or(0);
  rules.smoothing = parse_smoothing(arguments.text("--smooth").value_or("none"));
  return rules;
}

std::vector<Flag> query_flags() {
  return {{"--scen", "FILE", "Take the queries from a scenario (default: the one beside the map)"},
          {"--from", "X,Y[,Z]", "Ask one query, from here"},
          {"--to", "X,Y[,Z]", "... to here"},
          {"--random", "N", "Ask N queries between random free cells"},
          {"--seed", "K", "The seed for random queries (default: 1)"},
          {"--scale-map", "", "Scale the map to the size that its scenario declares"}};
}

QueryRequest read_queries(const Arguments& arguments, const World& world,
                          const std::filesystem::path& map_file) {
  QueryRequest request{.random = arguments.number<std::size_t>("--random", 1),
                       .seed = arguments.number<std::uint64_t>("--seed"),
                       .sample = arguments.text("--sample") == "all"
                                     ? QueryRequest::all
                                     : arguments.number<std::size_t>("--sample", 1),
                       .scale_map = arguments.has("--scale-map"),
                       .limits = read_limits(arguments)};
  if (const auto file = arguments.text("--scen")) request.scenario = find_input(*file);
  if (const auto file = request.scenario ? request.scenario : find_scenario(map_file)) {
    spare_input(arguments, *file);
  }
  const auto from = arguments.text("--from");
  const auto to = arguments.text("--to");
  if (from.has_value() != to.has_value()) throw InputError("give both --from and --to");
  if (from)
    request.queries = {{read_cell(arguments, *from, world), read_cell(arguments, *to, world)}};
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
          .warn = [](const std::string& warning) { tell("warning: " + warning); },
          .limits = read_limits(arguments),
          .on_named_file = [&arguments](const auto& file) { spare_input(arguments, file); }};
}

}  // namespace navbench::cli
