#include "navbench/explore/atlas.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/render/floor_panels.hpp"
#include "navbench/render/graph_layout.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/polygon_mesh.hpp"

namespace navbench::detail::explore {
namespace {

/// Moves points that share a place, too little to see, so that each can be told by its place.
void set_apart(std::span<Position> points) {
  std::vector<Position*> order;
  order.reserve(points.size());
  for (Position& point : points) order.push_back(&point);
  std::ranges::sort(order, {}, [](const Position* at) { return std::tuple(at->y, at->x, at); });
  for (std::size_t i = 1; i < order.size(); ++i) {
    const Position before = *order[i - 1];
    if (order[i]->y == before.y && order[i]->x <= before.x)
      order[i]->x = before.x + 1e-14 * std::max(1.0, std::abs(before.x));
  }
}

}  // namespace

Raster Raster::cropped() const {
  const auto row = [this](int y) {
    return std::string_view(reinterpret_cast<const char*>(cells.data()) + std::ptrdiff_t{y} * width,
                            width);
  };
  std::optional<Box> used;
  for (int y = 0; y < height; ++y) {
    const auto first = row(y).find_first_not_of('\0');
    if (first == std::string_view::npos) continue;
    const Box run{{static_cast<int>(first), y},
                  {static_cast<int>(row(y).find_last_not_of('\0')), y}};
    used = hull(used.value_or(run), run);
  }
  if (!used) return {};
  const Extent size = extent_of(*used);
  Raster part{left + used->low.x, top + used->low.y, size.width, size.height};
  part.cells.reserve(size.cells());
  for (int y = used->low.y; y <= used->high.y; ++y) {
    const auto kept = row(y).substr(used->low.x, size.width);
    part.cells.insert(part.cells.end(), kept.begin(), kept.end());
  }
  return part;
}

Slice::Slice(Extent extent, View view)
    : view_(view),
      box_(view.box(extent)),
      across_(view.axis == 0 ? &Cell::y : &Cell::x),
      down_(view.axis == 2 ? &Cell::y : &Cell::z),
      width_(box_.high.*across_ + 1) {}

std::uint64_t Slice::cells() const { return extent_of(box_).cells(); }

Raster Slice::blank() const {
  return {0, 0, width_, box_.high.*down_ + 1, std::vector<std::uint8_t>(cells())};
}

std::vector<Position> Slice::outline(Box box) const {
  std::vector<Position> corners;
  corners.reserve(4);
  Cell both;
  both.*across_ = both.*down_ = 1;
  for (const auto& [is_right, is_below] :
       {std::pair(false, false), {true, false}, {true, true}, {false, true}}) {
    Cell cell = box_.low;
    cell.*across_ = is_right ? box.high.*across_ + 1 : box.low.*across_;
    cell.*down_ = is_below ? box.high.*down_ + 1 : box.low.*down_;
    corners.push_back(centre_of(cell) - centre_of(both) * 0.5);
  }
  return corners;
}

Atlas::Atlas(Map map) : map_(std::move(map)), floors_(map_->floors()) {
  if (map_->graph() == nullptr) return;
  const std::vector<Spot> spots = lay_out_graph(*map_->graph());
  vertices_.reserve(spots.size());
  for (const Spot spot : spots) vertices_.push_back({spot.x, 0 - spot.y});
  set_apart(std::span(vertices_).subspan(1));
}

std::optional<Extent> Atlas::extent() const {
  if (map_->has_cells()) return map_->cells().extent();
  if (floors_ == nullptr) return std::nullopt;
  const Floors& floors = floors_->floors();
  return Extent{floors.extent.width, floors.extent.height, static_cast<int>(floors.storeys.size())};
}

std::array<double, 4> Atlas::bounds() const {
  if (const auto size = extent()) return {-0.5, -0.5, size->width - 0.5, size->height - 0.5};
  if (const PolygonMesh* mesh = map_->polygons()) {
    const auto [low, high] = mesh->bounds();
    return {low.x, low.y, high.x, high.y};
  }
  const auto used = std::span(vertices_).subspan(1);
  const auto [left, right] = std::ranges::minmax(used, {}, &Position::x);
  const auto [top, bottom] = std::ranges::minmax(used, {}, &Position::y);
  return {left.x, top.y, right.x, bottom.y};
}

std::optional<Slice> Atlas::slice(const std::string& typed, Position start) const {
  const auto size = extent();
  if (!size) return std::nullopt;
  const auto layer =
      static_cast<int>(std::clamp(std::floor(start.z + 0.5), 0.0, size->depth - 1.0));
  const View view = typed.empty() ? View{2, layer} : View::slice(typed, *size);
  if (view.axis != 2 && map_->kind() != WorldKind::voxels)
    throw InputError("only voxels are sliced along x or y");
  return Slice(*size, view);
}

Position Atlas::shown(Position point) const {
  if (!vertices_.empty()) return vertices_.at(static_cast<std::size_t>(point.x));
  if (floors_ != nullptr) point.z = static_cast<double>(storey_of(floors_->floors(), point));
  // A navmesh from a level's triangles has heights, which its grid has not.
  if (map_->dimensions() == 2) point.z = 0;
  return point;
}

Ends Atlas::shown(const Query& query) const {
  const auto [start, goal] = ends_of(query, {});
  return {shown(start), shown(goal)};
}

std::vector<Position> Atlas::shown(const Path& path) const {
  std::vector<Position> points;
  if (floors_ == nullptr || path.points.empty()) {
    points.reserve(path.points.size());
    for (const Position point : path.points) points.push_back(shown(point));
    return points;
  }
  for (const Leg& leg : legs_of(floors_->level(), path)) {
    for (const Position point : leg.points)
      points.push_back({point.x, point.y, static_cast<double>(leg.storey)});
  }
  return points;
}

Query Atlas::query_at(Ends ends) const {
  if (map_->dimensions() < 3 && (ends.start.z != 0 || ends.goal.z != 0))
    throw InputError("on a flat map, an endpoint's z is 0");
  if (map_->polygons() != nullptr) return {{}, {}, ends};
  return {place_at(ends.start), place_at(ends.goal)};
}

Cell Atlas::place_at(Position point) const {
  if (!vertices_.empty()) {
    const auto nearest =
        std::ranges::min_element(vertices_.begin() + 1, vertices_.end(), {},
                                 [point](Position at) { return dot(at - point, at - point); });
    return endpoint_of(nearest - vertices_.begin());
  }
  constexpr double furthest = 1e8;
  if (std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}) > furthest)
    throw InputError("an endpoint lies too far outside the map");
  Cell cell = cell_at(point);
  if (floors_ == nullptr) return cell;
  const Floors& floors = floors_->floors();
  if (cell.z < 0 || cell.z >= std::ssize(floors.storeys))
    throw InputError("on floors, an endpoint's z is one of the storeys, from 0");
  const Floor* floor = floor_on(floors, cell.z, cell);
  cell.z = floor != nullptr ? floors.z_of(cell, *floor)
                            : static_cast<int>(std::lround(floors.storeys[cell.z].usual));
  return cell;
}

}  // namespace navbench::detail::explore
