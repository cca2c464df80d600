// navbench convert: any map that can be read, as a plain .map or .3dmap, a DIMACS graph or a
// polygon mesh.
#include <bit>

#include "command.hpp"
#include "console.hpp"
#include "inputs.hpp"
#include "levels.hpp"
#include "limits.hpp"
#include "navbench/domain/cells/cells_as_graph.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/support/output_file.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "navbench/world/level.hpp"

namespace navbench::cli {
namespace {

using detail::Map;
using detail::WorldKind;

/// The graph, and what to say of its weights.
std::pair<Map, std::string> as_graph(const World& world, const Rules& rules, const Limits& limits) {
  std::uint64_t cells = 0;
  const detail::BitRows free(world, rules.terrain);
  for (const auto word : free.words()) cells += std::popcount(word);
  detail::check_graph_size(std::max<std::uint64_t>(cells, 1), cells * rules.moves, limits);
  auto [graph, scale] = detail::cells_as_graph(world, rules);
  return {std::move(graph),
          scale == 1 ? "a weight is a move's cost"
                     : fmt::format("a weight is a move's cost times {}, rounded", scale)};
}

/// The polygon mesh, and what to say of its coordinates.
std::pair<Map, std::string> as_polygons(const Map& map, const Rules& rules) {
  if (map->kind() != WorldKind::grid) {
    throw InputError(fmt::format("a polygon mesh is made of a 2D map, and this is {}{}",
                                 describe(map->kind()),
                                 map->floors()      ? ": use --floors one"
                                 : map->has_cells() ? ": add --walk"
                                                    : ""));
  }
  if (rules.terrain.has_factors())
    throw InputError("a polygon mesh cannot keep the factors in --costs: make each 1 or blocked");
  detail::PolygonMesh mesh = detail::mesh_of_grid(map->cells(), rules.terrain);
  if (mesh.faces() == 0) throw InputError("the map has no free cell to make a polygon mesh of");
  if (rules.endpoints == Endpoints::centres)
    return {std::move(mesh), "whole coordinates are the cells' centres"};
  for (Position& vertex : mesh.vertices) vertex = vertex + Position{0.5, 0.5};
  return {std::move(mesh), "whole coordinates are the cells' corners"};
}

Flag endpoints_flag() {
  const std::vector<Flag> flags = rule_flags();
  Flag flag = *std::ranges::find(flags, "--endpoints", &Flag::name);
  flag.help = "A .mesh has whole coordinates at cells' centres (the default), or at their corners";
  return flag;
}

Exit convert(const Arguments& arguments) {
  const std::string out = *arguments.text("OUT");
  detail::check_writable(out);
  const Rules typed_rules = read_rules(arguments);
  Map map = read_map(arguments, find_input(*arguments.text("IN")), typed_rules.terrain);
  const Rules rules = map->resolved(typed_rules);
  std::string weights;
  std::string frame;
  const std::string extension = detail::extension_of(out);
  if (map->has_cells() && extension == map_extension(WorldKind::graph)) {
    std::tie(map, weights) = as_graph(map->cells(), rules, read_limits(arguments));
  } else if (map->polygons() == nullptr && extension == map_extension(WorldKind::polygons)) {
    std::tie(map, frame) = as_polygons(map, rules);
  }
  if (arguments.has("--endpoints") && frame.empty())
    throw InputError("--endpoints is only for writing a grid as a polygon mesh, in a .mesh file");
  for (const Flag& flag : without(move_flags(), "--costs")) {
    if (arguments.has(flag.name) && weights.empty())
      throw InputError(flag.name + " is only for writing cells as a graph, in a .gr file");
  }
  detail::check_map_extension(out, map->kind());
  auto files = detail::format_map_files(map, out);
  if (!weights.empty()) files.front().bytes.insert(0, "c Made from cells: " + weights + "\n");
  detail::write_files(files);
  const auto scenario = detail::scenario_path(out, map->kind());
  if (std::error_code ignored; !map->has_cells() && exists(scenario, ignored)) {
    tell(fmt::format("{} is left as it was, and may not fit the new {}",
                     printable(scenario.string()), map->graph() ? "graph" : "polygon mesh"));
  }
  const std::string remark = weights + frame;
  tell(fmt::format("wrote {}{} ({}{})", printable(out),
                   files.size() > 1 ? " and " + printable(files[1].name) : "", map->size(),
                   remark.empty() ? "" : "; " + remark));
  if (map->has_cells()) tell_costs_of_letters(map->cells(), rules);
  return Exit::ok;
}

}  // namespace

Command convert_command() {
  return {
      "convert", "Write any map or level as a clean .3dmap or .map, or as a graph or polygons",
      joined({{{"IN", "", "whatever --map takes, plain or as .gz or .zip", true},
               {"OUT", "", "the .3dmap, .map, .gr or .mesh to write", true},
               limits_flag(),
               endpoints_flag()},
              move_flags(),
              level_flags()}),
      "A .map keeps a grid's letters, and --costs only gives them a meaning. A .gr gets a vertex "
      "for\n"
      "each free cell and an arc for each legal move, with the cells in a .co beside it. A .mesh\n"
      "gets convex polygons that cover a grid's free cells.\n\n"
      "Examples:\n  navbench convert castle.vox castle.3dmap\n  navbench convert maze.map maze.gr\n"
      "  navbench convert maze.map maze.mesh",
      convert};
}

}  // namespace navbench::cli
