// The map as the page draws it, and the brushes that paint it.
#include <fmt/format.h>

#include "navbench/core/legend.hpp"
#include "navbench/explore/layers.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/world/graph.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail::explore {
namespace {

struct Offer {
  char letter;
  const char* name;
  double factor;

  std::string added_to(const std::string& costs) const {
    return costs_over(costs, fmt::format("{}={}", letter, factor));
  }
};

constexpr std::array<Offer, 3> offers{{{'S', "swamp", 3}, {'M', "mud", 8}, {'R', "road", 0.5}}};

/// On the map, or in the rules.
bool is_in_use(char letter, const Worktop& worktop) {
  static const Terrain standard;
  const Rules& rules = worktop.problem().rules;
  const Terrain& terrain = rules.terrain;
  return worktop.has_letter(letter) || terrain.factor(letter) != 1 ||
         terrain.has_meaning(letter) != standard.has_meaning(letter) ||
         terrain.is_free(letter) != standard.is_free(letter) ||
         (terrain.has_meaning(letter) && rules.entry_costs.contains(letter));
}

Brush brush_for(char letter, const Rules& rules, const Legend& legend) {
  const bool is_free = rules.terrain.is_free(letter);
  const double factor = rules.terrain.factor(letter);
  std::string name = names_of(letter, legend);
  if (letter == Terrain::open_letter && is_free) name = "free";
  if (letter == Terrain::wall_letter && !is_free) name = "wall";
  const auto offer = std::ranges::find(offers, letter, &Offer::letter);
  if (name.empty() && offer != offers.end() && factor == offer->factor) name = offer->name;
  const std::string title =
      name.empty() ? std::string{letter} : fmt::format("{} ({})", name, letter);
  if (!is_free) return {letter, title, std::nullopt, palette::wall};
  return {letter, factor == 1 ? title : fmt::format("{} ×{}", title, factor), factor,
          palette::shaded(white, dearness_of_letters(rules)[static_cast<unsigned char>(letter)])};
}

std::vector<Brush> brushes_for(const Worktop& worktop) {
  const auto& [map, rules] = worktop.problem();
  if (map->kind() != WorldKind::grid)
    return {brush_for(Terrain::open_letter, rules, {}), brush_for(Terrain::wall_letter, rules, {})};
  const Legend& legend = map->cells().legend();
  // Shades are shares of the dearest terrain. With those on offer counted, using one changes none.
  std::vector<Offer> unused;
  std::string all_costs = rules.terrain.to_string();
  for (const Offer& offer : offers) {
    if (is_in_use(offer.letter, worktop) || !names_of(offer.letter, legend).empty()) continue;
    unused.push_back(offer);
    all_costs = offer.added_to(all_costs);
  }
  const Rules with_offers{.terrain = Terrain::parse(all_costs).bound_to(legend),
                          .entry_costs = rules.entry_costs};

  std::string letters{Terrain::open_letter, Terrain::wall_letter};
  for (char letter = '!'; letter <= '~'; ++letter) {
    if (letters.find(letter) == std::string::npos && is_in_use(letter, worktop)) letters += letter;
  }
  std::vector<Brush> brushes;
  brushes.reserve(letters.size() + unused.size());
  for (const char letter : letters) brushes.push_back(brush_for(letter, with_offers, legend));
  for (const Offer& offer : unused) {
    brushes.push_back(brush_for(offer.letter, with_offers, legend));
    brushes.back().costs = offer.added_to(rules.terrain.to_string());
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
