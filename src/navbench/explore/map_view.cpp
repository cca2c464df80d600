// The map as the page draws it, and the brushes that paint it.
#include <fmt/format.h>

#include "navbench/core/legend.hpp"
#include "navbench/explore/layers.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail::explore {
namespace {

Brush brush_for(char letter, const Rules& rules, const std::string& name) {
  const std::string title =
      name.empty() ? std::string{letter} : fmt::format("{} ({})", name, letter);
  if (!rules.terrain.is_free(letter)) return {letter, title, std::nullopt, palette::wall};
  const double factor = rules.terrain.factor(letter);
  return {letter, factor == 1 ? title : fmt::format("{} ×{}", title, factor), factor,
          palette::shaded(white, dearness_of_letters(rules)[letter])};
}

std::vector<Brush> brushes_for(const Worktop& worktop) {
  const auto& [map, rules] = worktop.problem();
  const Terrain& terrain = rules.terrain;
  const auto usual = [&rules = rules](char letter, bool is_free, const char* name) {
    return brush_for(letter, rules, rules.terrain.is_free(letter) == is_free ? name : "");
  };
  std::vector brushes{usual(Terrain::open_letter, true, "free"),
                      usual(Terrain::wall_letter, false, "wall")};
  if (map->kind() != WorldKind::grid) return brushes;

  struct Offer {
    char letter;
    const char* name;
    double factor;
  };
  constexpr std::array<Offer, 3> offers{{{'S', "swamp", 3}, {'M', "mud", 8}, {'R', "road", 0.5}}};
  const Legend& legend = map->cells().legend();
  const Terrain standard;
  const auto is_in_use = [&, &entry_costs = rules.entry_costs](char letter) {
    return worktop.has_letter(letter) || terrain.factor(letter) != 1 ||
           terrain.has_meaning(letter) != standard.has_meaning(letter) ||
           terrain.is_free(letter) != standard.is_free(letter) ||
           (terrain.has_meaning(letter) && entry_costs.contains(letter));
  };
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (letter == Terrain::open_letter || letter == Terrain::wall_letter || !is_in_use(letter))
      continue;
    std::string name = names_of(letter, legend);
    const auto offer = std::ranges::find(offers, letter, &Offer::letter);
    if (name.empty() && offer != offers.end() && terrain.factor(letter) == offer->factor)
      name = offer->name;
    brushes.push_back(brush_for(letter, rules, name));
  }
  for (const auto& [letter, name, factor] : offers) {
    if (is_in_use(letter) || !names_of(letter, legend).empty()) continue;
    const std::string costs = costs_over(terrain.to_string(), fmt::format("{}={}", letter, factor));
    brushes.push_back(brush_for(letter, {.terrain = Terrain::parse(costs)}, name));
    brushes.back().costs = costs;
  }
  return brushes;
}

/// Nothing where the ground is level.
template <class FloorAt>
std::optional<Raster> heights_in(const Slice& slice, FloorAt floor_at) {
  float lowest = INFINITY;
  float highest = -INFINITY;
  for_each_cell(slice.box(), [&](Cell cell) {
    if (const Floor* floor = floor_at(cell)) {
      lowest = std::min(lowest, floor->high);
      highest = std::max(highest, floor->high);
    }
  });
  if (!(highest - lowest > 0.5)) return std::nullopt;
  return slice.filled([&](Cell cell) {
    const Floor* floor = floor_at(cell);
    return floor ? std::lround(255 * std::sqrt((floor->high - lowest) / (highest - lowest))) : 0;
  });
}

MapView view_of_cells(const Slice& slice, Worktop& worktop) {
  const World& world = worktop.problem().world();
  const Rules& rules = worktop.problem().rules;
  MapView view{slice.filled([&](Cell cell) { return world.letter(cell); }), brushes_for(worktop)};
  if (rules.has_body() || rules.cost_array.has_walls()) {
    const World& passable = worktop.passable()->cells();
    view.tight = slice.filled([&](Cell cell) {
      return world.is_free(cell, rules.terrain) && !passable.is_free(cell, rules.terrain);
    });
  }
  if (const Level* level = world.level(); level != nullptr && level->floors && world.grid())
    view.heights = heights_in(slice, [&](Cell cell) { return level->floors->kept(cell); });
  return view;
}

MapView view_of_floors(const Slice& slice, Worktop& worktop) {
  const FloorGraph& graph = *worktop.problem().map->floors();
  const Floors& floors = graph.floors();
  const std::size_t storey = slice.box().low.z;
  const Grid plan = graph.plan_of(storey);
  MapView view{slice.filled([&](Cell cell) { return plan.letter(cell); }), brushes_for(worktop)};
  view.heights = heights_in(slice, [&](Cell cell) { return floor_on(floors, storey, cell); });
  if (worktop.problem().rules.has_body()) {
    const FloorGraph& passable = *worktop.passable()->floors();
    view.tight = slice.blank();
    for (const auto& [cell, next] : graph.places()) {
      if (passable.node_at(cell) == FloorGraph::none &&
          storey_of(floors, centre_of(cell)) == storey)
        view.tight->cells[slice.index(cell)] = 1;
    }
  }
  view.lines.emplace();
  for (const Leg& ledge : ledges_of(graph)) {
    if (ledge.storey != storey) continue;
    for (const Position end : ledge.points)
      view.lines->push_back({end.x, end.y, static_cast<double>(storey)});
  }
  return view;
}

std::vector<Position> arcs_of(const WeightedGraph& graph, const Atlas& atlas) {
  std::vector<Position> ends;
  ends.reserve(2 * graph.arc_count());
  for (const Arc& arc : graph.arcs()) {
    for (const VertexId vertex : {arc.from, arc.to})
      ends.push_back(atlas.shown(centre_of(endpoint_of(vertex))));
  }
  return ends;
}

}  // namespace

void Outlines::add(const std::vector<Position>& outline) {
  points.insert(points.end(), outline.begin(), outline.end());
  ends.push_back(static_cast<std::uint32_t>(points.size()));
}

Outlines faces_of(const PolygonMesh& mesh) {
  Outlines faces;
  for (PolygonMesh::Index face = 0; face < mesh.faces(); ++face) faces.add(outline_of(mesh, face));
  return faces;
}

MapView view_of(const Request& request, Worktop& worktop) {
  const Map& map = worktop.problem().map;
  if (const PolygonMesh* mesh = map->polygons()) return {.faces = faces_of(*mesh)};
  if (const WeightedGraph* graph = map->graph()) return {.lines = arcs_of(*graph, worktop.atlas())};
  const Slice slice = worktop.slice_for(request).value();
  return map->has_cells() ? view_of_cells(slice, worktop) : view_of_floors(slice, worktop);
}

}  // namespace navbench::detail::explore
