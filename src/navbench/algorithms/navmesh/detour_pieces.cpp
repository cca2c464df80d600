#include "navbench/algorithms/navmesh/detour_pieces.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

using Axis = double Position::*;
constexpr std::array<Axis, 2> axes{&Position::x, &Position::y};

/// The box of a polygon that is not cut.
constexpr Box whole_mesh{{-1, -1}, {2 * Grid::max_side, 2 * Grid::max_side}};

/// The space that cells take up, with its border.
struct Rectangle {
  Position low;
  Position high;
};

Rectangle rectangle_of(Box cells) {
  return {centre_of(cells.low) - Position{0.5, 0.5}, centre_of(cells.high) + Position{0.5, 0.5}};
}

/// It may be a line or a point.
std::optional<Rectangle> shared_by(Box a, Box b) {
  if (!overlap(around(a, 2), b)) return std::nullopt;
  return rectangle_of({{std::max(a.low.x, b.low.x), std::max(a.low.y, b.low.y)},
                       {std::min(a.high.x, b.high.x), std::min(a.high.y, b.high.y)}});
}

/// One division of exact numbers, so all the pieces that meet at the point agree on it to the bit.
Position crossing(Portal line, Axis axis, double value) {
  const Axis other = axis == &Position::x ? &Position::y : &Position::x;
  const Position along = line.right - line.left;
  Position point = line.left;
  point.*axis = value;
  // A line along the axis may have rounded ends, and must stay on its row or column all the same.
  if (along.*other == 0) return point;
  point.*other =
      (line.left.*other * along.*axis + (value - line.left.*axis) * along.*other) / along.*axis;
  return point;
}

/// Empty unless it has some length.
std::optional<Portal> part_in(Rectangle rectangle, Portal whole) {
  Portal part = whole;
  for (const Axis axis : axes) {
    for (Position* end : {&part.left, &part.right}) {
      const double inside = std::clamp(end->*axis, rectangle.low.*axis, rectangle.high.*axis);
      if (inside == end->*axis) continue;
      if (whole.left.*axis == whole.right.*axis) return std::nullopt;
      *end = crossing(whole, axis, inside);
    }
  }
  const Position along = part.right - part.left;
  return dot(along, along) > 1e-12 ? std::optional(part) : std::nullopt;
}

/// A polygon of the mesh, seen from above.
class Shape {
 public:
  Shape(const dtNavMesh& mesh, dtPolyRef polygon) {
    mesh.getTileAndPolyByRefUnsafe(polygon, &tile_, &polygon_);
  }

  int area() const { return polygon_->getArea(); }

  /// As seen from inside.
  Portal edge(int index) const {
    return {corner(index), corner(index + 1 < polygon_->vertCount ? index + 1 : 0)};
  }

  /// Calls `visit(neighbour, portal)`.
  template <class Visit>
  void for_each_link(Visit visit) const {
    constexpr int whole = 255;
    for (unsigned i = polygon_->firstLink; i != DT_NULL_LINK; i = tile_->links[i].next) {
      const dtLink& link = tile_->links[i];
      Portal portal = edge(link.edge);
      if (link.side != inner_side && (link.bmin != 0 || link.bmax != whole)) {
        portal = {between(portal.left, portal.right, 1.0 * link.bmin / whole),
                  between(portal.left, portal.right, 1.0 * link.bmax / whole)};
      }
      visit(link.ref, portal);
    }
  }

  /// The corners of polygons are corners of cells.
  Box cells() const {
    const auto after = [&](int i) {
      return Cell{static_cast<int>(std::floor(corner(i).x + 0.5)),
                  static_cast<int>(std::floor(corner(i).y + 0.5))};
    };
    Box box{after(0), after(0)};
    for (int i = 1; i < polygon_->vertCount; ++i) box = hull(box, {after(i), after(i)});
    return {box.low, box.high - Cell{1, 1}};
  }

  /// Whether it has some area in a box, which is within `cells()`.
  bool enters(Box box) const {
    const auto [low, high] = rectangle_of(box);
    for (int i = 0; i < polygon_->vertCount; ++i) {
      const auto [from, to] = edge(i);
      const Position along = to - from;
      const Position innermost{along.y > 0 ? high.x : low.x, along.x > 0 ? low.y : high.y};
      if (from != to && cross(along, innermost - from) >= 0) return false;
    }
    return true;
  }

  /// Its part of the border between two boxes, on the way from the first to the second.
  std::optional<Portal> portal_between(Box from, Box to) const {
    const auto border = shared_by(from, to);
    if (!border) return std::nullopt;
    const Axis across = border->low.x == border->high.x ? &Position::x : &Position::y;
    const double value = border->low.*across;
    std::optional<Position> rising;
    std::optional<Position> falling;
    for (int i = 0; i < polygon_->vertCount; ++i) {
      const Portal side = edge(i);
      if ((side.left.*across < value) == (side.right.*across < value)) continue;
      (side.left.*across < value ? rising : falling) = crossing(side, across, value);
    }
    if (!rising || !falling) return std::nullopt;
    const bool is_rising = centre_of(to.low).*across > value;
    return part_in(*border, is_rising ? Portal{*rising, *falling} : Portal{*falling, *rising});
  }

 private:
  Position corner(int index) const {
    return in_cells(&tile_->verts[std::size_t{3} * polygon_->verts[index]]);
  }

  const dtMeshTile* tile_ = nullptr;
  const dtPoly* polygon_ = nullptr;
};

}  // namespace

void Pieces::reset(const DetourMesh& mesh, const CostModel& prices) {
  mesh_ = &mesh;
  obstacles_ = prices.obstacles();
  penalty_ = mesh.areas().scaled(prices.avoid_cost());
  ++search_;
  visits_.resize(mesh.mesh().getMaxTiles());
  near_.clear();
  used_slots_ = 0;
  pieces_.clear();
}

const Pieces::Visit& Pieces::visit(dtPolyRef polygon) {
  const dtNavMesh& mesh = mesh_->mesh();
  const auto index = static_cast<int>(mesh.decodePolyIdTile(polygon));
  Visit& visit = visits_[index];
  if (visit.search == search_) return visit;
  const dtMeshHeader& tile = *mesh.getTile(index)->header;
  visit = {search_, used_slots_, {static_cast<std::uint32_t>(near_.size())}};
  used_slots_ += tile.polyCount;
  if (slots_.size() < used_slots_) slots_.resize(used_slots_);
  const Box cells = cells_of_tile({tile.x, tile.y}, mesh_->plan().tile);
  for (const Obstacle& obstacle : obstacles_) {
    if (reaches_part_of(obstacle, cells)) near_.push_back(obstacle);
  }
  visit.obstacles.end = static_cast<std::uint32_t>(near_.size());
  return visit;
}

Pieces::Range Pieces::family_of(dtPolyRef polygon) {
  const Visit& tile = visit(polygon);
  Id& slot = slots_[tile.first_slot + mesh_->mesh().decodePolyIdPoly(polygon)];
  if (slot >= pieces_.size() || pieces_[slot].polygon != polygon) {
    slot = static_cast<Id>(pieces_.size());
    add_family(polygon, {near_.data() + tile.obstacles.first, near_.data() + tile.obstacles.end});
  }
  return pieces_[slot].family;
}

void Pieces::add_family(dtPolyRef polygon, std::span<const Obstacle> obstacles) {
  const Shape shape(mesh_->mesh(), polygon);
  const double cost = mesh_->filter().getAreaCost(shape.area());
  const auto first = static_cast<Id>(pieces_.size());
  const auto reaches = [&](const Obstacle& each) { return reaches_part_of(each, shape.cells()); };
  if (std::ranges::any_of(obstacles, reaches)) {
    for (const auto& [cells, count] : patchwork_.of(shape.cells(), obstacles)) {
      if (shape.enters(cells)) pieces_.push_back({polygon, {}, cells, cost + count * penalty_});
    }
  }
  if (pieces_.size() == first) pieces_.push_back({polygon, {}, whole_mesh, cost});
  const auto family = std::span(pieces_).subspan(first);
  // An obstacle may reach the polygon's box and miss the polygon, or cover all of it.
  if (std::ranges::all_of(family, [&](const Piece& each) { return each.cost == family[0].cost; })) {
    pieces_.resize(first + 1);
    pieces_.back().cells = whole_mesh;
  }
  for (Piece& piece : std::span(pieces_).subspan(first)) {
    piece.family = {first, static_cast<Id>(pieces_.size())};
  }
}

Pieces::Id Pieces::at(dtPolyRef polygon, Position point) {
  const auto [first, end] = family_of(polygon);
  const auto away = [&](const Piece& piece) {
    const auto [low, high] = rectangle_of(piece.cells);
    return std::max({low.x - point.x, point.x - high.x, low.y - point.y, point.y - high.y});
  };
  const auto nearest =
      std::ranges::min_element(pieces_.begin() + first, pieces_.begin() + end, {}, away);
  return static_cast<Id>(nearest - pieces_.begin());
}

Pieces::Range Pieces::beside(Range family, Box cells) const {
  const auto first_not = [&](auto is_before) {
    const auto found = std::partition_point(pieces_.begin() + family.first,
                                            pieces_.begin() + family.end, is_before);
    return static_cast<Id>(found - pieces_.begin());
  };
  return {first_not([&](const Piece& piece) { return piece.cells.high.y + 1 < cells.low.y; }),
          first_not([&](const Piece& piece) { return piece.cells.low.y - 1 <= cells.high.y; })};
}

std::span<const Pieces::Exit> Pieces::exits(Id from) {
  const Piece here = pieces_[from];
  const Shape shape(mesh_->mesh(), here.polygon);
  const auto is_whole = [](Range family) { return family.end == family.first + 1; };
  exits_.clear();
  shape.for_each_link([&](dtPolyRef neighbour, Portal portal) {
    const Range family = family_of(neighbour);
    if (is_whole(here.family) && is_whole(family)) return exits_.push_back({family.first, portal});
    if (!part_in(rectangle_of(here.cells), portal)) return;
    for (auto [to, end] = beside(family, here.cells); to < end; ++to) {
      const auto shared = shared_by(here.cells, pieces_[to].cells);
      if (const auto part = shared ? part_in(*shared, portal) : std::nullopt) {
        exits_.push_back({to, *part});
      }
    }
  });
  if (is_whole(here.family)) return exits_;
  for (auto [to, end] = beside(here.family, here.cells); to < end; ++to) {
    if (to == from) continue;
    if (const auto portal = shape.portal_between(here.cells, pieces_[to].cells)) {
      exits_.push_back({to, *portal});
    }
  }
  return exits_;
}

std::size_t Pieces::bytes() const {
  return (obstacles_.capacity() + near_.capacity()) * sizeof(Obstacle) +
         visits_.capacity() * sizeof(Visit) + slots_.capacity() * sizeof(Id) +
         pieces_.capacity() * sizeof(Piece) + exits_.capacity() * sizeof(Exit);
}

}  // namespace navbench::detail
