// What can be laid over the map: islands, the places closed to towers, jump points and meshes.
#include <fmt/format.h>

#include "navbench/algorithms/jps/jump_grid.hpp"
#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/algorithms/octree/octree_plan.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/core/text.hpp"
#include "navbench/domain/polygons/polygon_measures.hpp"
#include "navbench/explore/layers.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/towers.hpp"
#include "navbench/world/components.hpp"
#include "navbench/world/grid_mesh.hpp"

namespace navbench::detail::explore {
namespace {

std::string counted(std::uint64_t count, std::string_view one, std::string_view many = "") {
  if (count != 1 && !many.empty()) return fmt::format("{} {}", grouped(count), many);
  return number_of(count, one);
}

void check_shapes(std::size_t count, std::string_view what, const Worktop& worktop) {
  if (count <= worktop.limits().shapes) return;
  throw InputError(fmt::format("an overlay shows at most {} {}, and this has {}",
                               grouped(worktop.limits().shapes), what, grouped(count)));
}

/// The first of the request's algorithms that has one of these names.
std::optional<std::string> algo_named(const Request& request,
                                      std::initializer_list<std::string_view> names) {
  for (const std::string& algo : request.algos) {
    if (std::ranges::count(names, trimmed(split(algo, ':').front())) > 0) return algo;
  }
  return std::nullopt;
}

/// Gives the value that each island is drawn with.
template <class Size>
std::vector<std::uint8_t> colour_islands(Overlay& overlay, const std::vector<Size>& sizes) {
  overlay.caption = counted(sizes.size(), "island");
  overlay.colours.assign(palette::islands.begin(), palette::islands.end());
  std::vector<std::uint8_t> values;
  values.reserve(sizes.size());
  for (const Colour colour : Panel::island_colours({sizes.begin(), sizes.end()}))
    values.push_back(1 + std::ranges::find(palette::islands, colour) - palette::islands.begin());
  return values;
}

Overlay islands_of_floors(const Slice& slice, const FloorGraph& graph) {
  const std::vector<std::uint32_t> ids = graph.island_ids();
  std::vector<double> sizes(ids.empty() ? 0 : std::ranges::max(ids) + 1);
  for (const std::uint32_t id : ids) ++sizes[id];
  Overlay overlay{.picture = slice.blank()};
  const auto values = colour_islands(overlay, sizes);
  for (FloorGraph::Node node = 0; node < graph.size(); ++node) {
    const Cell cell = graph.places()[node].cell;
    if (static_cast<int>(storey_of(graph.floors(), centre_of(cell))) == slice.box().low.z)
      overlay.picture->cells[slice.index(cell)] = values[ids[node]];
  }
  return overlay;
}

Overlay islands(const Request& request, Worktop& worktop) {
  const Map& map = worktop.passable();
  if (const FloorGraph* floors = map->floors())
    return islands_of_floors(worktop.slice_for(request).value(), *floors);
  Overlay overlay;
  if (const PolygonMesh* mesh = map->polygons()) {
    const FaceIslands found(*mesh);
    const auto values = colour_islands(overlay, found.areas);
    overlay.polygons = faces_of(*mesh);
    overlay.fills.emplace();
    for (const auto id : found.ids) overlay.fills->push_back(values[id]);
  } else if (const WeightedGraph* graph = map->graph()) {
    const Components found(*graph);
    const auto values = colour_islands(overlay, found.sizes);
    overlay.points.emplace();
    overlay.fills.emplace();
    for (VertexId vertex = 1; vertex <= graph->vertices(); ++vertex) {
      overlay.points->push_back(worktop.atlas().shown(centre_of(endpoint_of(vertex))));
      overlay.fills->push_back(values[found.ids[vertex]]);
    }
  } else {
    const Islands& found = worktop.islands();
    const auto values = colour_islands(overlay, found.sizes());
    overlay.picture = worktop.slice_for(request).value().filled([&](Cell cell) {
      const auto id = found.id(cell);
      return id ? values[*id] : 0;
    });
  }
  return overlay;
}

Overlay towers(const Request& request, Worktop& worktop) {
  const auto& [map, rules] = worktop.problem();
  Query route = worktop.atlas().query_at(request.ends);
  if (rules.snap_radius > 0) route = worktop.passable()->snapped(rules, route);
  const auto forbidden =
      Towers(map->cells(), {route.start, route.goal}, rules).forbidden(request.tower);
  const Slice slice = worktop.slice_for(request).value();
  Raster picture = slice.blank();
  for (const Cell cell : forbidden) picture.cells[slice.index(cell)] = 1;
  return {fmt::format("{} for a tower of {}", counted(forbidden.size(), "forbidden position"),
                      to_string(request.tower, 2)),
          {palette::forbidden},
          picture.cropped()};
}

Overlay jump_points(const Request& request, Worktop& worktop) {
  const Rules& rules = worktop.problem().rules;
  if (!rules.has_diagonals() || rules.cut_corners)
    throw InputError("jump points are shown for 8 moves that cut no corners");
  const JumpGrid grid(worktop.passable()->cells(), rules.terrain);
  const Raster picture = worktop.slice_for(request).value().filled(
      [&](Cell cell) { return grid.is_jump_point(cell); });
  return {counted(std::ranges::count(picture.cells, 1), "jump point"),
          {palette::dear},
          picture.cropped()};
}

Overlay outlined(Outlines outlines, Colour colour) {
  std::string caption = counted(outlines.ends.size(), "polygon");
  return {.caption = std::move(caption), .colours = {colour}, .polygons = std::move(outlines)};
}

Overlay mesh(const Request& /*request*/, Worktop& worktop) {
  const auto& [map, rules] = worktop.problem();
  if (const PolygonMesh* own = map->polygons()) return outlined(faces_of(*own), palette::mesh_link);
  check_shapes(count_wall_corners(map->cells(), rules.terrain), "corners", worktop);
  return outlined(faces_of(mesh_of_grid(map->cells(), rules.terrain)), palette::mesh_link);
}

Overlay navmesh(const Request& request, Worktop& worktop) {
  const bool has_storeys = worktop.problem().map->floors() != nullptr;
  const std::string algo =
      algo_named(request, {"navmesh"}).value_or(has_storeys ? "navmesh:source=mesh" : "navmesh");
  const double layer = worktop.slice_for(request).value().box().low.z;
  std::vector<Polygon> polygons = polygons_of(*worktop.ready(algo).engine);
  check_shapes(polygons.size(), "polygons", worktop);
  Outlines outlines;
  for (Polygon& polygon : polygons) {
    const auto is_in_view = [&](Position at) { return worktop.atlas().shown(at).z == layer; };
    if (std::ranges::none_of(polygon, is_in_view)) continue;
    for (Position& corner : polygon) corner.z = layer;
    outlines.add(polygon);
  }
  return outlined(std::move(outlines), palette::navmesh);
}

Overlay octree(const Request& request, Worktop& worktop) {
  const auto algo = algo_named(request, {"octree", "boost-octree"});
  const Octree& tree =
      worktop.octree(algo ? OctreePlan(worktop.choose(*algo).options).min_leaf : 1);
  const Slice slice = worktop.slice_for(request).value();
  const auto is_cut = [&](const Octree::Leaf& leaf) { return overlap(leaf.box(), slice.box()); };
  const auto count = static_cast<std::size_t>(std::ranges::count_if(tree.leaves(), is_cut));
  check_shapes(count, "leaves", worktop);
  Outlines outlines;
  for (const Octree::Leaf& leaf : tree.leaves()) {
    if (is_cut(leaf)) outlines.add(slice.outline(leaf.box()));
  }
  return {.caption = fmt::format("{} of {} in this slice", grouped(count),
                                 counted(tree.leaves().size(), "free leaf", "free leaves")),
          .colours = {palette::navmesh},
          .polygons = std::move(outlines)};
}

}  // namespace

std::vector<OverlayKind> overlays_on(WorldKind kind) {
  using enum WorldKind;
  std::vector<OverlayKind> kinds{
      {"islands", "Islands", {grid, voxels, graph, polygons, floors}, islands},
      {"towers", "Forbidden tower cells", {grid}, towers},
      {"jump_points", "Jump points", {grid}, jump_points},
      {"mesh", "Polygon mesh", {grid, polygons}, mesh},
      {"navmesh", "Navmesh", {grid, floors}, navmesh},
      {"octree", "Octree leaves", {voxels}, octree}};
  std::erase_if(
      kinds, [kind](const OverlayKind& one) { return std::ranges::count(one.worlds, kind) == 0; });
  return kinds;
}

Overlay overlay_of(const Request& request, Worktop& worktop) {
  const WorldKind world = worktop.problem().map->kind();
  std::vector<std::string> names;
  for (const OverlayKind& kind : overlays_on(world)) {
    if (kind.name == request.name.value_or("")) return kind.make(request, worktop);
    names.push_back(kind.name);
  }
  throw InputError(fmt::format("{} has no overlay {}, only {}", describe(world),
                               quote(request.name.value_or("")), listed(names)));
}

}  // namespace navbench::detail::explore
