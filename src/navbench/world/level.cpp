#include "navbench/world/level.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/world/crossings.hpp"
#include "navbench/world/floors.hpp"
#include "navbench/world/world.hpp"

namespace navbench {
namespace {

using detail::Floor;
using detail::Floors;

/// Where someone who stood on `last` stands in `cell`. A path may touch a wall or a drop, so a
/// neighbour's floor will do.
Floor next_floor(const Floors& floors, Floor last, Cell cell) {
  for (const int reach : {0, 1}) {
    const Floor* best = nullptr;
    const Cell around{reach, reach};
    detail::for_each_cell({cell - around, cell + around}, [&](Cell near) {
      for (const Floor& floor : floors.at(near)) {
        if (best == nullptr || gap(floor, last) < gap(*best, last)) best = &floor;
      }
    });
    if (best != nullptr && gap(*best, last) <= (1 + reach) * floors.agent.step) return *best;
  }
  const Floor* kept = floors.kept(cell);
  return kept != nullptr ? *kept : last;
}

std::vector<Position> laid_on(const Floors& floors, const std::vector<Position>& points) {
  // In cells. A point whose neighbours put it this near its height is not needed.
  constexpr double evenness = 0.01;
  const Floor* first = floors.kept(detail::cell_at(points.front()));
  Floor floor = first != nullptr ? *first : Floor{};
  std::vector<Position> laid{{points.front().x, points.front().y, floor.high}};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const std::size_t corner = laid.size();
    const double length = std::min<double>(distance(points[i - 1], points[i]),
                                           floors.extent.width + floors.extent.height);
    const int steps = length >= 1 ? static_cast<int>(std::ceil(length)) : 1;
    for (int step = 1; step <= steps; ++step) {
      Position at = detail::between(points[i - 1], points[i], static_cast<double>(step) / steps);
      floor = next_floor(floors, floor, detail::cell_at(at));
      at.z = floor.high;
      if (laid.size() > corner) {
        const Position before = laid[laid.size() - 2];
        const auto across = [&](Position to) {
          return std::hypot(to.x - before.x, to.y - before.y);
        };
        const double even = std::lerp(before.z, at.z, across(laid.back()) / across(at));
        if (std::abs(even - laid.back().z) < evenness) laid.pop_back();
      }
      laid.push_back(at);
    }
  }
  return laid;
}

}  // namespace

bool detail::is_air_of_mesh(const World& world) {
  return world.dimensions() == 3 && world.level() != nullptr && world.level()->mesh;
}

Cell Level::cell_at(Position point) const {
  static constexpr double far_outside = 1 << 30;
  const auto bounded = [](double at) {
    return std::isnan(at) ? far_outside : std::clamp(at, -far_outside, far_outside);
  };
  const auto [x, y, z] = frame.to_cells(point);
  return detail::cell_at({bounded(x), bounded(y), floors || dimensions == 2 ? 0 : bounded(z)});
}

std::vector<Position> Level::points_of(const Path& path) const {
  auto points = floors && !path.points.empty() ? laid_on(*floors, path.points) : path.points;
  for (Position& point : points) point = frame.to_level(point);
  return points;
}

}  // namespace navbench
