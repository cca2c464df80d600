// Line of sight between the points of an octree's route, for a point or for a body.
#pragma once

#include "navbench/world/sight.hpp"
#include "navbench/world/voxel_sight.hpp"

namespace navbench::detail {

class AgentSight {
 public:
  /// `passable` is the `passable_world` of these rules.
  AgentSight(const World& passable, const Rules& rules)
      : world_(passable), body_sight_(passable, rules), has_body_(rules.has_body()) {}

  const Voxels& voxels() const { return *world_.voxels(); }
  bool has_body() const { return has_body_; }

  bool is_clear(FinePoint from, FinePoint to) const {
    return has_body_ ? is_clear_for_body(position_of(from), position_of(to))
                     : detail::is_clear(voxels(), from, to);
  }
  bool is_clear(Cell from, Cell to) const {
    return is_clear(fine_centre_of(from), fine_centre_of(to));
  }

 private:
  bool is_clear_for_body(Position from, Position to) const;
  bool is_piece_clear(Position from, Position to) const;

  World world_;
  Sight body_sight_;
  bool has_body_;
};

}  // namespace navbench::detail
