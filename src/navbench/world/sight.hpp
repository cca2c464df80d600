// Line of sight on grids and among voxels, for a point or for a body.
#pragma once

#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// It errs on the safe side: a segment that passes exactly through a wall's corner is not clear.
class Sight {
 public:
  /// `passable` is the `passable_world` of these rules.
  Sight(World passable, const Rules& rules)
      : world_(std::move(passable)), terrain_(rules.terrain), has_body_(rules.has_body()) {}

  bool is_clear(Position from, Position to) const;
  /// The same between the centres of two cells on the map, which is quicker.
  bool is_clear(Cell from, Cell to) const;

 private:
  /// All of the box that has these two cells at opposite corners.
  bool is_free(Cell a, Cell b) const;

  World world_;
  Terrain terrain_;
  bool has_body_;
};

}  // namespace navbench::detail
