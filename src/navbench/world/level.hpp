// What a world remembers of the level that it was made from, and points and paths in the level's
// own coordinates.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "navbench/core/level_frame.hpp"
#include "navbench/core/query.hpp"

namespace navbench {

namespace detail {

using Triangle = std::array<Position, 3>;

/// Seen from its front, a triangle's corners run anticlockwise.
struct Mesh {
  std::vector<Position> vertices{};
  std::vector<std::array<std::uint32_t, 3>> triangles{};
};

struct Floors;

}  // namespace detail

struct Level {
  LevelFrame frame{};
  /// How many coordinates a point of the level has: 2 on a robot's floor plan.
  int dimensions = 3;
  /// The time that it took to turn the triangles into cells.
  std::int64_t build_ns = 0;
  /// In the level's coordinates. Null unless the level is a mesh.
  std::shared_ptr<const detail::Mesh> mesh{};
  /// Null unless the world is the walkable grid of a mesh.
  std::shared_ptr<const detail::Floors> floors{};

  /// The cell that holds a point. It may be outside the map. On a grid, the height is not used.
  Cell cell_at(Position point) const;

  /// A path among the cells, as points of the level. On a walkable grid it is laid on the floor,
  /// with a further point wherever the slope changes.
  std::vector<Position> points_of(const Path& path) const;
};

class World;

namespace detail {

/// Whether it is the voxels of a mesh, in which agents fly.
bool is_air_of_mesh(const World& world);

}  // namespace detail

}  // namespace navbench
