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
  /// Null unless the world is the ground of a mesh or of voxels.
  std::shared_ptr<const detail::Floors> floors{};
  /// Set for voxels with z up, whose only coordinates are their own. `frame` then says nothing.
  bool is_in_cells = false;

  Position to_cells(Position point) const { return is_in_cells ? point : frame.to_cells(point); }
  Position to_level(Position point) const { return is_in_cells ? point : frame.to_level(point); }

  /// The cell that holds a point. It may be outside the map. On a grid, the height is not used.
  /// Where all floors are kept, it is the cell of the floor that the point is on, or just above.
  Cell cell_at(Position point) const;
  /// The same, for a point whose height is meant. Throws InputError if the grid stands for another
  /// floor there.
  Cell endpoint_at(Position point) const;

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
