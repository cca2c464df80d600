// Every place in a level where a ground agent can stand, by grid cell. Lengths are in cells.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "navbench/world/level.hpp"

namespace navbench::detail {

/// The heights of a floor within one cell, which differ on a slope or on stairs.
struct Floor {
  float low = 0;
  float high = 0;
  /// The underside of whatever is above it.
  float ceiling = INFINITY;
};

/// The floors within a band of heights, of which no two are in one cell. It can be drawn as a grid.
struct Storey {
  /// A floor is in the last storey whose `from` its top reaches.
  float from = -INFINITY;
  /// Of its floors' tops: the least, the greatest and the commonest.
  float lowest = 0;
  float highest = 0;
  float usual = 0;
  std::uint64_t cells = 0;
};

/// The height of the step from one to the other. It is 0 or less along a slope.
inline double gap(Floor a, Floor b) { return std::max(a.low - b.high, b.low - a.high); }

struct GroundAgent {
  double slope_cosine = 1;
  double step = 0;
  double headroom = 0;
  /// Set for a mesh whose winding cannot be trusted to tell floors from ceilings.
  bool stands_on_backs = false;

  bool can_stand_on(const Triangle& triangle) const;
};

/// Twice the area of a triangle in cells, along the normal of its front.
inline Position normal_of(const Triangle& triangle) {
  const Position a = triangle[1] - triangle[0];
  const Position b = triangle[2] - triangle[0];
  // The cells' axes are left-handed.
  return {a.z * b.y - a.y * b.z, a.x * b.z - a.z * b.x, a.y * b.x - a.x * b.y};
}

inline bool GroundAgent::can_stand_on(const Triangle& triangle) const {
  const Position normal = normal_of(triangle);
  const double upward = stands_on_backs ? std::abs(normal.z) : normal.z;
  // A ramp of exactly the steepest slope is in, however its corners were rounded.
  return upward > 0 && upward >= (slope_cosine - 1e-5) * std::sqrt(dot(normal, normal));
}

struct Floors {
  static constexpr std::uint32_t none = UINT32_MAX;

  Extent extent{};
  GroundAgent agent{};
  /// Cell by cell, with x running fastest, and in each from the lowest up.
  std::vector<Floor> all{};
  /// For each cell, and one more: where its floors begin in `all`.
  std::vector<std::uint32_t> first{};
  /// For each cell: the floor that the grid stands for, or `none`. Empty if all are kept.
  std::vector<std::uint32_t> chosen{};
  /// From the lowest up. Empty unless all floors are kept.
  std::vector<Storey> storeys{};

  /// The floors that were left out because they face down.
  std::uint64_t facing_down = 0;

  bool keeps_all() const { return chosen.empty(); }

  std::size_t index(Cell cell) const {
    return static_cast<std::size_t>(cell.y) * extent.width + cell.x;
  }
  /// Empty outside the map. The cell's z is not used.
  std::span<const Floor> at(Cell cell) const {
    if (!extent.contains({cell.x, cell.y})) return {};
    return {all.data() + first[index(cell)], all.data() + first[index(cell) + 1]};
  }
  /// The floor that a cell of the map stands for, or null. If all are kept, its z says which.
  const Floor* kept(Cell cell) const;
  /// The z of one of a cell's floors, if all are kept: that of the voxel which holds the agent's
  /// feet, or the next one up if a lower floor has it.
  int z_of(Cell cell, const Floor& floor) const;
  /// The floor of a cell that someone at this height is on, or just above. Null if there is none.
  const Floor* under(Cell cell, double height) const;
  /// Whether the grid leaves a cell free: it has a floor, no more than a step above its
  /// neighbours'.
  bool is_free_on_grid(Cell cell) const;

  /// Whether the agent can step between these floors of cells side by side.
  bool joins(Floor a, Floor b) const {
    return gap(a, b) <= agent.step &&
           std::min(a.ceiling, b.ceiling) - std::max(a.low, b.low) >= agent.headroom;
  }
  /// The index in `storeys` for a floor's top, or for the z of a point of a path.
  std::size_t storey_at(double height) const;
};

/// A height in cells as users read it, in the level's own units.
std::string format_height(const Level& level, double height);

/// The path with every z at 0. A walker's lengths are measured on that.
Path seen_from_above(Path path);

}  // namespace navbench::detail
