// An agent's radius and footprint, as the positions that each wall closes to it.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "navbench/core/rules.hpp"
#include "navbench/world/walls.hpp"

namespace navbench::detail {

/// It fits at a position if the centre of each cell of its footprint is at least its radius from
/// every wall and from the map's edge.
class Body {
 public:
  /// Takes boxes that may overlap.
  using Close = std::function<void(Box)>;

  Body(const Rules& rules, int dimensions);

  /// Whether it fits on every cell that is no wall.
  bool is_one_cell() const { return margin() == Cell{}; }

  /// The positions that a wall in `box` may close.
  Box affected_by(Box box) const { return {box.low - reach_ - span_, box.high + reach_}; }

  /// Covers exactly the positions in `region`, a box inside the map, where it does not fit.
  void find_closed(const Walls& walls, Box region, const Close& close) const;

 private:
  /// A wall that is `y` and `z` rows away from a cell matters up to `x` cells along its row.
  using Row = Cell;

  Cell margin() const { return reach_ + reach_ + span_; }
  /// The cells that bear on the positions in `box`.
  Box seen_from(Box box) const { return {box.low - reach_, box.high + reach_ + span_}; }
  /// The shortest first.
  std::vector<Row> rows() const;

  void stamp(std::span<const Box> runs, std::span<const Row> rows, Box tile,
             const Close& close) const;
  void dilate(std::span<const Box> runs, std::span<const Row> rows, Box tile,
              const Close& close) const;

  double radius_;
  /// How many cells away a wall can be too near a centre, along each axis.
  Cell reach_;
  /// From the lowest cell of the footprint to its highest.
  Cell span_;
};

}  // namespace navbench::detail
