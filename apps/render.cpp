// `navbench render`: a map, its islands or searches on it, as PNG or SVG.
#include <algorithm>

#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/render/picture.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "recording.hpp"
#include "tower_flags.hpp"

namespace navbench::cli {
namespace {

using detail::Panel;
using detail::View;
using detail::Workload;

constexpr int max_size = 16384;

bool wants_svg(const Arguments& arguments) {
  const std::string file = *arguments.text("--out");
  if (const auto format = arguments.text("--format")) {
    if (format == "png" || format == "svg") return format == "svg";
    throw InputError(unknown_name("picture format", *format, {"png", "svg"}));
  }
  const std::string extension = detail::extension_of(file);
  if (extension == ".png" || extension == ".svg") return extension == ".svg";
  throw InputError(file, "unknown extension: use .png or .svg, or give --format");
}

View read_view(const Arguments& arguments, const World& world) {
  const auto slice = arguments.text("--slice");
  const auto axis = arguments.text("--project");
  if (world.dimensions() == 2) {
    if (slice || axis) throw InputError("--slice and --project are for voxels, and this is a grid");
    return {};
  }
  if (slice && axis) throw InputError("give --slice or --project, not both");
  if (!slice && !arguments.has("--islands")) return View::projection(axis.value_or("z"));
  if (axis) throw InputError("islands hide each other in a projection: use --slice");
  return View::slice(slice.value_or("z"), world.extent());
}

/// By default every cell gets a pixel, on any map that a screen can hope to show.
int read_size(const Arguments& arguments, Extent extent, std::size_t panels) {
  const int longest = std::max({extent.width, extent.height, extent.depth});
  if (arguments.has("--waypoint") &&
      arguments.text("--size").value_or("").find('x') != std::string::npos) {
    throw InputError("here --size is the picture's, in pixels: give a tower's as --tower-size");
  }
  return arguments.number("--size", 16, max_size)
      .value_or(std::clamp(longest, panels == 1 ? 1024 : 512, 4096));
}

bool asks_for_search(const Arguments& arguments) {
  return arguments.has("--algo") || arguments.has("--id") ||
         std::ranges::any_of(query_flags(), [&](const Flag& flag) {
           return flag.name != "--scale-map" && arguments.has(flag.name);
         });
}

Query pick_query(const Arguments& arguments, const Workload& workload) {
  const auto& queries = workload.scenario.queries;
  if (const auto id = arguments.number<std::size_t>("--id", 0, queries.size() - 1)) {
    return queries[*id].query;
  }
  const ScenarioQuery longest = std::ranges::max(queries, {}, [](const ScenarioQuery& entry) {
    return entry.reference.value_or(
        distance(centre_of(entry.query.start), centre_of(entry.query.goal)));
  });
  if (queries.size() > 1) {
    const int dimensions = workload.world().dimensions();
    tell(fmt::format("drawing the longest query, --id {}, from {} to {}", longest.id,
                     to_string(longest.query.start, dimensions),
                     to_string(longest.query.goal, dimensions)));
  }
  return longest.query;
}

std::string outcome(const Result& result) {
  const bool is_through = result.through_obstacle.value_or(false);
  std::string text = result.cost ? fmt::format("cost {:.{}g}", *result.cost, is_through ? 11 : 6)
                                 : std::string(to_string(result.status));
  if (is_through) text += ", through an obstacle";
  if (result.expanded) text += fmt::format(", {} expanded", detail::grouped(*result.expanded));
  return text;
}

/// Returns the caption's end.
std::string draw_towers(Panel& map, const Arguments& arguments, const World& world,
                        const Rules& rules) {
  const detail::TowerTrial trial = read_towers(arguments, "--tower-size");
  Towers towers(world, trial.waypoints, rules);
  for (const Cell at : trial.places) towers.place(at, trial.size);
  const std::vector<Cell> forbidden = towers.forbidden(trial.size);
  map.draw_towers(towers.world(), rules.terrain, forbidden, trial.waypoints);
  return fmt::format(", {} forbidden position{} for a tower of {}",
                     detail::grouped(forbidden.size()), forbidden.size() == 1 ? "" : "s",
                     to_string(trial.size, 2));
}

Exit render(const Arguments& arguments) {
  const detail::Registry registry;
  auto names = read_algorithms(arguments, registry);
  if (names.empty()) names = {"astar"};
  const bool searches = asks_for_search(arguments);
  const bool as_svg = wants_svg(arguments);
  detail::check_writable(*arguments.text("--out"));
  const Rules typed_rules = read_rules(arguments);

  const auto file = find_input(*arguments.text("--map"));
  Workload workload{file.filename().string(), read_map(arguments, file, typed_rules.terrain), {}};
  const World& world = workload.world();
  const Rules rules = rules_in_cells(arguments, typed_rules, world);
  if (searches || arguments.has("--scale-map")) {
    auto request = read_queries(arguments, world, file);
    request.sample = detail::QueryRequest::all;
    workload = detail::choose_queries(world, file, rules, request, tell);
  }
  std::vector<detail::Choice> lineup;
  if (searches) lineup = detail::choose_algorithms(registry, names, {world, rules}, tell);

  const View view = read_view(arguments, world);
  // With obstacles, each search is drawn twice: plain, and then filtered.
  const std::size_t ways = rules.obstacles.empty() ? 1 : 2;
  const std::size_t count = std::max<std::size_t>(lineup.size() * ways, 1);
  Panel map(world, rules, view, read_size(arguments, world.extent(), count));
  std::string caption = world.dimensions() == 3 ? ", " + view.caption() : "";
  if (arguments.has("--islands")) {
    const std::size_t islands = map.draw_islands();
    caption += fmt::format(", {} island{}", detail::grouped(islands), islands == 1 ? "" : "s");
  }
  if (arguments.has("--waypoint") || arguments.has("--place") || arguments.has("--tower-size")) {
    if (searches) throw InputError("draw towers or a search, not both");
    caption += draw_towers(map, arguments, world, rules);
  }

  std::vector<detail::TitledPanel> panels(count, {map, {workload.map_name + caption}});
  Exit exit = Exit::ok;
  const Query query = searches ? pick_query(arguments, workload) : Query{};
  Rules plain_rules = rules;
  plain_rules.obstacles.clear();
  Path plain_path;
  for (std::size_t i = 0; i < lineup.size() * ways; ++i) {
    const detail::Choice& choice = lineup[i / ways];
    const bool is_filtered = i % ways == 1;
    const auto [result, trace, polygons] =
        record_search(world, is_filtered ? rules : plain_rules, choice, query);
    panels[i].panel.draw_navmesh(polygons);
    if (is_filtered) panels[i].panel.draw_plain_path(plain_path);
    plain_path = result.path;
    panels[i].panel.draw_search(query, result, trace);
    const char* way = ways == 1 ? "" : is_filtered ? ", filtered" : ", plain";
    panels[i].title = {fmt::format("{}{}{}", choice.typed, way, caption), outcome(result)};
    if (result.status != Status::error) continue;
    tell(printable(fmt::format("{} failed: {}", choice.typed, result.message)));
    exit = Exit::check_failed;
  }
  const detail::Drawing drawing = detail::lay_out(panels, /*with_legend=*/searches);
  save(*arguments.text("--out"), as_svg ? to_svg(drawing) : to_png(drawing));
  return exit;
}

}  // namespace

Command render_command() {
  return {"render", "Draw a map, its islands or a search, as PNG or SVG",
          joined({{map_flag(),
                   {"--out", "FILE", "The picture to write: .png or .svg", /*required=*/true},
                   {"--format", "NAME", "png or svg, whatever the extension"},
                   {"--size", "N", "The most pixels along the map's longer side (default: 1024)"},
                   {"--islands", "", "Colour the islands"},
                   {"--slice", "AXIS=N", "Show one layer of voxels, as in z=12"},
                   {"--project", "AXIS", "Look through voxels along x, y or z (default: z)"},
                   {"--algo", "A,B,...", "Draw a search by each, side by side (default: astar)",
                    /*required=*/false, /*repeatable=*/true},
                   {"--id", "N", "Draw this one of the queries (default: the longest)"}},
                  tower_flags("--tower-size"),
                  without(query_flags(), "--sample"),
                  rule_flags(),
                  level_flags(),
                  {world_units_flag(), limits_flag()}}),
          "With no --algo and no query, it draws the map alone.\n\nExamples:\n"
          "  navbench render --map caves.map --islands --out islands.png\n"
          "  navbench render --map rooms.map --algo astar,dijkstra --out searches.png\n"
          "  navbench render --map building.3dmap --slice z=3 --out floor.svg",
          render};
}

}  // namespace navbench::cli
