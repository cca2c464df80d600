#include "navbench/formats/convert.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "navbench/core/legend.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"
#include "navbench/domain/cells/cells_as_graph.hpp"
#include "navbench/formats/dimacs/dimacs.hpp"
#include "navbench/formats/formats.hpp"
#include "navbench/support/file_names.hpp"
#include "navbench/world/bit_rows.hpp"
#include "navbench/world/grid_mesh.hpp"

namespace navbench::detail {
namespace {

/// The graph, and what to say of its weights.
std::pair<Map, std::string> as_graph(const World& world, const Rules& rules, const Limits& limits) {
  std::uint64_t cells = 0;
  const BitRows free(world, rules.terrain);
  for (const auto word : free.words()) cells += std::popcount(word);
  check_graph_size(std::max<std::uint64_t>(cells, 1), cells * rules.moves, limits);
  auto [graph, scale] = cells_as_graph(world, rules);
  return {std::move(graph),
          scale == 1 ? "a weight is a move's cost"
                     : fmt::format("a weight is a move's cost times {}, rounded", scale)};
}

/// The polygon mesh, and what to say of its coordinates.
std::pair<Map, std::string> as_polygons(const Map& map, const Rules& rules) {
  if (map->kind() != WorldKind::grid) {
    throw InputError(fmt::format("a polygon mesh is made of a 2D map, and this is {}{}",
                                 describe(map->kind()), map->has_cells() ? ": add --walk" : ""));
  }
  if (rules.terrain.has_factors())
    throw InputError("a polygon mesh cannot keep the factors in --costs: make each 1 or blocked");
  PolygonMesh mesh = mesh_of_grid(map->cells(), rules.terrain);
  if (mesh.faces() == 0) throw InputError("the map has no free cell to make a polygon mesh of");
  if (rules.endpoints == Endpoints::centres)
    return {std::move(mesh), "whole coordinates are the cells' centres"};
  for (Position& vertex : mesh.vertices) vertex = vertex + Position{0.5, 0.5};
  return {std::move(mesh), "whole coordinates are the cells' corners"};
}

/// `made` is the kind of map that the cells were turned into, if any.
void check_given(const std::vector<std::string>& given, std::optional<WorldKind> made) {
  for (const Option<Rules>& rule : rule_table()) {
    if (rule.name == "costs" || std::ranges::count(given, rule.name) == 0) continue;
    if (rule.name == "endpoints") {
      if (made == WorldKind::polygons) continue;
      throw InputError("--endpoints is only for writing a grid as a polygon mesh, in a .mesh file");
    }
    if (!rule.has(shapes_map))
      throw InputError(rule.name + " is a rule of a search, which no saved map holds");
    if (made != WorldKind::graph)
      throw InputError(rule.flag() + " is only for writing cells as a graph, in a .gr file");
  }
}

std::vector<std::string> cautions_for(const Map& map, const Rules& rules,
                                      const std::filesystem::path& out) {
  if (map->kind() == WorldKind::grid) {
    const std::string costs = costs_of_letters(rules.terrain, map->cells().legend());
    if (!costs.empty()) return {fmt::format("its letters need --costs \"{}\"", costs)};
  }
  const auto scenario = scenario_path(out, map->kind());
  if (std::error_code ignored; map->has_cells() || !exists(scenario, ignored)) return {};
  return {fmt::format("{} is left as it was, and may not fit the new {}",
                      printable(scenario.string()), map->graph() ? "graph" : "polygon mesh")};
}

}  // namespace

Conversion convert_map(const Map& map, const std::filesystem::path& out, const Rules& typed_rules,
                       const std::vector<std::string>& given, const Limits& limits) {
  if (map->floors() != nullptr) {
    throw InputError(
        "no map file holds a level with all its floors: use --floors one, and pick the "
        "floor with --heights");
  }
  const Rules rules = map->resolved(typed_rules);
  const std::string extension = extension_of(out.string());
  std::optional<WorldKind> made;
  if (map->has_cells() && extension == map_extension(WorldKind::graph)) made = WorldKind::graph;
  if (map->polygons() == nullptr && extension == map_extension(WorldKind::polygons))
    made = WorldKind::polygons;
  check_given(given, made);
  Conversion result{map};
  if (made) {
    std::tie(result.map, result.remark) =
        made == WorldKind::graph ? as_graph(map->cells(), rules, limits) : as_polygons(map, rules);
  }
  check_map_extension(out, result.map->kind());
  result.files = format_map_files(result.map, out);
  if (made == WorldKind::graph)
    result.files.front().bytes.insert(0, "c Made from cells: " + result.remark + "\n");
  result.cautions = cautions_for(result.map, rules, out);
  return result;
}

}  // namespace navbench::detail
