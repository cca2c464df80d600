#include "navbench/world/clearance.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

/// Visits the blocked cells of a box inside the map, as runs along x, until `visit` gives false.
template <class Visit>
bool for_each_wall(const World& world, const Terrain& terrain, Box box, Visit visit) {
  const auto [low, high] = box;
  if (const Grid* grid = world.grid()) {
    for (int y = low.y; y <= high.y; ++y) {
      const std::string_view row = grid->row(y);
      for (int x = low.x; x <= high.x; ++x) {
        const int first = x;
        while (x <= high.x && !terrain.is_free(row[x])) ++x;
        if (x > first && !visit(Box{{first, y}, {x - 1, y}})) return false;
      }
    }
    return true;
  }
  constexpr int side = Voxels::chunk_side;
  const Voxels& voxels = *world.voxels();
  for (int chunk = low.x / side; chunk <= high.x / side; ++chunk) {
    const std::uint32_t wanted = (~0U << std::max(low.x - chunk * side, 0)) &
                                 (~0U >> (side - 1 - std::min(high.x - chunk * side, side - 1)));
    for (int z = low.z; z <= high.z; ++z) {
      for (int y = low.y; y <= high.y; ++y) {
        if (voxels.is_chunk_open({chunk, y / side, z / side})) y |= side - 1;
        if (y > high.y) break;
        // Adding its lowest bit to a word clears its lowest run of ones.
        for (auto bits = ~voxels.free_bits(chunk, y, z) & wanted; bits != 0;
             bits &= bits + (bits & -bits)) {
          const int first = std::countr_zero(bits);
          const int x = chunk * side + first;
          if (!visit(Box{{x, y, z}, {x + std::countr_one(bits >> first) - 1, y, z}})) return false;
        }
      }
    }
  }
  return true;
}

/// Calls `block` with boxes that together hold each cell whose clearance is under `radius`.
template <class Block>
void for_each_tight_box(const World& world, const Terrain& terrain, double radius, Block block) {
  radius -= radius_slack;
  const Extent extent = world.extent();
  const bool flat = world.dimensions() == 2;
  const Box all = box_of(extent);
  if (2 * radius > std::min({extent.width, extent.height, flat ? extent.width : extent.depth})) {
    return block(all);
  }
  // Along an axis, the centre that is n cells from a wall is n - 0.5 from its face.
  const auto cells_within = [](double gap) { return static_cast<int>(std::ceil(gap + 0.5)) - 1; };
  const auto squared_gap = [](int cells) {
    return std::pow(std::max(std::abs(cells) - 0.5, 0.0), 2);
  };
  const int reach = cells_within(radius);
  for (const auto axis : cell_axes) {
    if (flat && axis == &Cell::z) continue;
    Box near = all;
    Box far = all;
    near.high.*axis = reach - 1;
    far.low.*axis = all.high.*axis - reach + 1;
    block(near);
    block(far);
  }
  // For each row near a wall's: how far along x the wall matters there, and where the row is.
  std::vector<Cell> rows;
  for (int z = flat ? 0 : -reach; z <= (flat ? 0 : reach); ++z) {
    for (int y = -reach; y <= reach; ++y) {
      const double left = radius * radius - squared_gap(y) - squared_gap(z);
      if (left > 0) rows.push_back({cells_within(std::sqrt(left)), y, z});
    }
  }
  for_each_wall(world, terrain, all, [&](Box wall) {
    for (const Cell row : rows) block(Box{wall.low + Cell{-row.x, row.y, row.z}, wall.high + row});
    return true;
  });
}

/// Along one axis: a segment's beginning and change, and the faces of a box.
struct Span {
  double from;
  double change;
  double low;
  double high;

  /// How far the point at `t` is beyond the nearer face, with a sign.
  double gap(double t) const {
    const double at = from + t * change;
    return at - std::clamp(at, low, high);
  }
};

/// The distance from a segment to a box of cells, or `limit` if that is less.
double distance_to(Box box, Position a, Position b, double limit) {
  const std::array<Span, 3> spans{{{a.x, b.x - a.x, box.low.x - 0.5, box.high.x + 0.5},
                                   {a.y, b.y - a.y, box.low.y - 0.5, box.high.y + 0.5},
                                   {a.z, b.z - a.z, box.low.z - 0.5, box.high.z + 0.5}}};
  double least = limit * limit;
  double bound = 0;
  for (const Span& span : spans) {
    const auto [first, last] = std::minmax({span.gap(0), span.gap(1)});
    const double gap = std::clamp(0.0, first, last);
    bound += gap * gap;
  }
  if (bound >= least) return limit;

  // Between the places where the segment passes a face, the squared distance is a parabola.
  for (double begin = 0, end = 1; begin < 1; begin = end, end = 1) {
    for (const Span& span : spans) {
      if (span.change == 0) continue;
      for (const double face : {span.low, span.high}) {
        if (const double t = (face - span.from) / span.change; t > begin) end = std::min(end, t);
      }
    }
    const double middle = (begin + end) / 2;
    double slope = 0;
    double curvature = 0;
    for (const Span& span : spans) {
      slope += span.gap(middle) * span.change;
      if (span.gap(middle) != 0) curvature += span.change * span.change;
    }
    const double t = curvature == 0 ? middle : std::clamp(middle - slope / curvature, begin, end);
    double squared = 0;
    for (const Span& span : spans) squared += span.gap(t) * span.gap(t);
    least = std::min(least, squared);
  }
  return std::min(limit, std::sqrt(least));
}

double distance_to_edge(const World& world, Position at) {
  const auto along = [](double x, int size) { return std::min(x + 0.5, size - 0.5 - x); };
  const double flat =
      std::min(along(at.x, world.extent().width), along(at.y, world.extent().height));
  return world.dimensions() == 2 ? flat : std::min(flat, along(at.z, world.extent().depth));
}

/// Every cell that comes nearer than `reach` to the segment, and some more.
Box cells_near(Position a, Position b, double reach) {
  const auto low = [=](double x, double y) {
    return static_cast<int>(std::ceil(std::min(x, y) - reach - 0.5));
  };
  const auto high = [=](double x, double y) {
    return static_cast<int>(std::floor(std::max(x, y) + reach + 0.5));
  };
  return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)},
          {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}};
}

double clearance_within(const World& world, const Terrain& terrain,
                        std::span<const Position> points, double reach, double floor) {
  const double piece_length = std::max(4.0, 2 * reach);
  for (std::size_t i = 0; i < points.size() && reach > floor; ++i) {
    const Position a = points[i == 0 ? 0 : i - 1];
    const Position b = points[i];
    const int pieces = static_cast<int>(distance(a, b) / piece_length) + 1;
    for (int piece = 0; piece < pieces && reach > floor; ++piece) {
      const Position from = between(a, b, static_cast<double>(piece) / pieces);
      const Position to = between(a, b, (piece + 1.0) / pieces);
      const Box near = clipped(cells_near(from, to, reach), world.extent());
      for_each_wall(world, terrain, near, [&](Box wall) {
        reach = distance_to(wall, a, b, reach);
        return reach > floor;
      });
    }
  }
  return reach;
}

}  // namespace

World passable_world(const World& world, const Rules& rules) {
  // Every free cell's centre has this much room.
  if (rules.radius <= 0.5) return world;
  if (const Voxels* voxels = world.voxels()) {
    VoxelsBuilder builder(*voxels);
    for_each_tight_box(world, rules.terrain, rules.radius,
                       [&](Box box) { builder.fill(box, /*blocked=*/true); });
    return std::move(builder).build();
  }
  const Grid& grid = *world.grid();
  std::string letters;
  for (int y = 0; y < grid.height(); ++y) letters += grid.row(y);
  // Rules may free any letter that can be typed, but not this one.
  constexpr char never_free = ' ';
  for_each_tight_box(world, rules.terrain, rules.radius, [&](Box box) {
    const auto [low, high] = clipped(box, grid.extent());
    for (int y = low.y; y <= high.y; ++y) {
      std::fill_n(letters.begin() + std::ptrdiff_t{y} * grid.width() + low.x, high.x - low.x + 1,
                  never_free);
    }
  });
  World passable = Grid(grid.width(), grid.height(), letters);
  if (world.level() == nullptr) return passable;
  return passable.with_level(std::make_shared<const Level>(*world.level()));
}

double least_clearance(const World& world, const Terrain& terrain, std::span<const Position> points,
                       double limit, double floor) {
  if (points.empty()) return limit;
  for (const Position point : points) limit = std::min(limit, distance_to_edge(world, point));
  // Doubling the reach keeps the work in proportion to the answer.
  for (double reach = std::min(1.0, limit);; reach = std::min(2 * reach, limit)) {
    const double least = clearance_within(world, terrain, points, reach, floor);
    if (least < reach || reach == limit) return least;
  }
}

}  // namespace navbench::detail
