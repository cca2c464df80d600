// `navbench render`: a map, its islands or searches on it, as PNG or SVG.
#include <algorithm>

#include "activity.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"
#include "output.hpp"
#include "preparing.hpp"
#include "render_panels.hpp"
#include "tower_flags.hpp"

namespace navbench::cli {
namespace {

using detail::Workload;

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
  if (queries.size() == 1) return queries.front().query;
  // These have no published lengths, and neither the numbers of a graph's vertices nor the line
  // between two floors say how far the way is.
  const bool needs_ruler = workload.map->graph() || workload.map->floors();
  std::optional<detail::Engine> ruler;
  if (needs_ruler) ruler.emplace(workload.map, Rules(), detail::Registry().choose("bidirectional"));
  const auto length_of = [&](const ScenarioQuery& entry) {
    if (ruler) return ruler->search(entry.query).cost.value_or(-1);
    const auto [start, goal] = ends_of(entry.query, {});
    return entry.reference.value_or(distance(start, goal));
  };
  const auto among =
      needs_ruler ? detail::evenly_spaced(queries, workload.map->usual_query_count()) : queries;
  std::vector<double> lengths(among.size());
  std::ranges::transform(among, lengths.begin(), length_of);
  const ScenarioQuery& longest = among[std::ranges::max_element(lengths) - lengths.begin()];
  const auto [start, goal] = detail::name_ends(longest.query, workload.map->dimensions());
  tell(fmt::format("drawing the longest {}, --id {}, from {} to {}",
                   among.size() < queries.size()
                       ? fmt::format("of {} evenly spaced queries", among.size())
                       : "query",
                   longest.id, start, goal));
  return longest.query;
}

Exit render(const Arguments& arguments) {
  const detail::Registry registry;
  auto names = read_algorithms(arguments, registry);
  const bool searches = asks_for_search(arguments);
  const bool as_svg = wants_svg(arguments);
  detail::check_writable(*arguments.text("--out"));
  const Rules typed_rules = read_rules(arguments);

  const auto file = find_input(*arguments.text("--map"));
  const detail::Map map = read_map(arguments, file, typed_rules.terrain);
  if (names.empty()) names = {map->polygons() ? "polyanya" : "astar"};
  PictureSubject subject{{file.filename().string(), map, {}},
                         rules_in_cells(arguments, typed_rules, map)};
  const Activity working("drawing " + file.filename().string());
  if (searches || arguments.has("--scale-map")) {
    auto request = read_queries(arguments, map, file);
    request.sample = detail::QueryRequest::all;
    subject.workload = detail::choose_queries(map, file, subject.rules, request, tell);
  }
  if (searches) {
    subject.lineup =
        detail::choose_algorithms(registry, names, {subject.workload.map, subject.rules}, tell,
                                  subject.workload.goal_count());
    subject.query = pick_query(arguments, subject.workload);
    subject.preparing = read_options(detail::run_option_table(), arguments);
  }
  const auto [panels, caption, exit] = draw_panels(arguments, subject);
  const detail::Drawing drawing = detail::lay_out(panels, /*with_legend=*/searches, caption);
  save(*arguments.text("--out"), as_svg ? to_svg(drawing) : to_png(drawing));
  return exit;
}

}  // namespace

Command render_command() {
  return {
      "render", "Draw a map, its islands or a search, as PNG or SVG",
      joined(
          {{map_flag(),
            {"--out", "FILE", "The picture to write: .png or .svg", /*required=*/true},
            {"--format", "NAME", "png or svg, whatever the extension"},
            {"--size", "N", "The most pixels along the map's longer side (default: 1024)"},
            {"--whole-map", "", "Show all of the map, even if the paths take up little of it"},
            {"--islands", "", "Colour the islands"},
            {"--slice", "AXIS=N", "Show one layer of voxels, as in z=12"},
            {"--project", "AXIS", "Look through voxels along x, y or z (default: z)"},
            {"--algo", "A,B,...", "Draw a search by each (default: astar, or polyanya on polygons)",
             /*required=*/false, /*repeatable=*/true},
            {"--id", "N", "Draw this one of the queries (default: the longest)"}},
           tower_flags("--tower-size"),
           without(without(query_flags(), "--sample"), "--lengths"),
           rule_flags(),
           level_flags(),
           {world_units_flag(), limits_flag(), threads_flag("Use N threads for preprocessing"),
            index_dir_flag()}}),
      "With no --algo and no query, it draws the map alone. A picture of short paths is\ncropped "
      "to them.\n\nExamples:\n"
      "  navbench render --map caves.map --islands --out islands.png\n"
      "  navbench render --map rooms.map --algo astar,dijkstra --out searches.png\n"
      "  navbench render --map caves.map --algo polyanya --out intervals.png\n"
      "  navbench render --map building.obj --walk --floors all --algo astar --out floors.png\n"
      "  navbench render --map building.3dmap --slice z=3 --out floor.svg",
      render};
}

}  // namespace navbench::cli
