// How closely a navmesh of a level's floors follows their heights. Lengths are in cells.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>
#include <vector>

#include "navbench/world/floors.hpp"

namespace navbench::detail {

/// Detour's trees keep a height in 16 bits.
inline constexpr int max_level_height = 65'000;

/// Floors above each other are at least the head room apart, so this much never confuses them.
inline double height_error(const GroundAgent& agent) { return std::max(agent.headroom / 8, 0.1); }

/// How far along a segment, from 0 to 1, it comes nearest to a point. Heights do not count.
inline double share_along(Position from, Position to, Position point) {
  const Position along{to.x - from.x, to.y - from.y};
  return along == Position{} ? 0
                             : std::clamp(dot(along, point - from) / dot(along, along), 0.0, 1.0);
}

/// A line without the points that it can spare (Douglas and Peucker, 1973). Seen from above, it
/// stays the same.
inline std::vector<Position> thinned(const std::vector<Position>& line, double height_error) {
  // Detour's points are floats.
  constexpr double rounding = 0.01;
  const auto excess = [&](Position from, Position at, Position to) {
    const Position off = at - between(from, to, share_along(from, to, at));
    return std::max(distance({off.x, off.y}, {}) / rounding, std::abs(off.z) / height_error);
  };
  std::vector<Position> kept{line.front()};
  std::size_t from = 0;
  for (std::vector ends{line.size() - 1}; !ends.empty() && from + 1 < line.size();) {
    std::pair<double, std::size_t> worst{1, 0};
    for (std::size_t i = from + 1; i < ends.back(); ++i) {
      worst = std::max(worst, {excess(line[from], line[i], line[ends.back()]), i});
    }
    if (worst.second != 0) {
      ends.push_back(worst.second);
    } else {
      kept.push_back(line[from = ends.back()]);
      ends.pop_back();
    }
  }
  return kept;
}

/// The floor of a cell that the agent steps onto from `from`, which is beside it. Null if none.
inline const Floor* stepped_onto(const Floors& floors, const Floor& from, Cell cell) {
  const auto column = floors.at(cell);
  const Floor* nearest = nullptr;
  const auto is_too_low = [&](Floor floor) { return from.low - floor.high > floors.agent.step; };
  const auto rise = [&](Floor floor) { return std::abs(floor.high - from.high); };
  for (auto floor = std::ranges::partition_point(column, is_too_low);
       floor != column.end() && floor->low - from.high <= floors.agent.step; ++floor) {
    if (floors.joins(from, *floor) && (nearest == nullptr || rise(*floor) < rise(*nearest)))
      nearest = &*floor;
  }
  return nearest;
}

}  // namespace navbench::detail
