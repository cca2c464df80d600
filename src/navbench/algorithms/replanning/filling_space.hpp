// A grid for Dijkstra's search in which plain straight runs skip the open list (Sturtevant and
// Rabin, "Canonical Orderings on Grids", 2016).
//
// A cell from which the only move worth trying is straight on gets its record at once. A run may
// get ahead of the front, and be written over later, so it is cut short after a few cells.
#pragma once

#include "navbench/domain/cells/grid_space.hpp"

namespace navbench::detail {

class FillingSpace : public GridSpace {
 public:
  /// In moves. Longer runs write more cells twice, and shorter ones queue more.
  static constexpr int longest_run = 32;

  using GridSpace::GridSpace;

  /// These must be the records of the loop that searches it.
  void fill(PackedNodes& nodes) { records_ = &nodes[0]; }

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    constexpr Cost straight = StepCosts::in(dimensions).straight();
    const Cost g = records_[node].cost();
    GridSpace::for_each_successor(node, last, [&](Node next, Cost cost, Link move) {
      const Node step = next - node;
      const Cost end = cost == straight ? longest_run * straight : 0;
      for (; cost < end; next += step, cost += straight) {
        const unsigned moves = moves_after(next, move);
        if ((moves & ~(1U << move)) != 0) break;
        if (!(g + cost < records_[next].cost())) return;
        records_[next].open(g + cost, move);
        records_[next].close();
        if (moves == 0) return;
      }
      visit(next, cost, move);
    });
  }

 private:
  PackedRecord* records_ = nullptr;
};

}  // namespace navbench::detail
