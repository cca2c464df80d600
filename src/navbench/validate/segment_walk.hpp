// Follows straight segments through a world, in integer arithmetic.
//
// A path passes through a series of places: the insides of cells, and the faces, edges and corners
// between them. One, two, four or eight cells meet at each. The walk keeps those of them that the
// path can be said to be in, and the path is legal while one is left. So it may touch a wall, but
// never gets from one side of two touching blocked cells to the other, not even by bending there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// Coordinates are taken to the nearest multiple of 2^-30, and nothing else is rounded. All points
/// must lie on the map, whose outer walls are included.
class SegmentWalk {
 public:
  struct Obstacle {
    /// The centre of a blocked cell, or of the face, edge or corner where blocked cells touch.
    Position at;
    bool is_squeeze;
  };

  /// `start` must lie in the free `cell`, or on its rim. The walk refers to `world` and `rules`.
  SegmentWalk(const World& world, const Rules& rules, Position start, Cell cell);

  /// Goes straight on to `target`. After an obstacle, the walk is of no further use.
  std::optional<Obstacle> go_to(Position target);
  /// Whether the path can be said to be in `cell`, which must hold or touch its last point.
  bool is_in(Cell cell) const;

 private:
  /// Updates `inside_` for the present place, and says whether any cell is left.
  bool enter_place();
  /// What stopped the path as it went from the place `left` to the present one.
  Obstacle obstacle(const std::array<int, 3>& left) const;

  const World* world_;
  const Rules* rules_;
  std::array<std::int64_t, 3> point_;
  /// In half cells: 2n is the inside of cell n, and 2n + 1 the boundary between n and n + 1.
  std::array<int, 3> place_{};
  /// One bit for each cell at this place that the path can be in. A cell's bit is given by the
  /// parities of its coordinates, so it keeps that bit from one place to the next.
  unsigned inside_;
};

}  // namespace navbench::detail
