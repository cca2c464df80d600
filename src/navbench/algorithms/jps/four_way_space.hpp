// Jump points under four moves.
//
// Of the shortest paths, it takes the one that makes its vertical moves first, so a vertical move
// plays the part that a diagonal one has under eight. A path may turn from it at any cell, and
// turns back to one only where a wall beside it has just ended. Those are the jump points of
// JumpGrid.
#pragma once

#include "navbench/algorithms/jps/jump_space.hpp"

namespace navbench::detail {

class FourWayJumpSpace : public JumpSpace {
 public:
  using JumpSpace::JumpSpace;

  /// A successor is some vertical moves away, and then some horizontal ones.
  static void set_path(Result& result, std::span<const Cell> from_goal) {
    std::vector<Cell> bends{from_goal.front()};
    bends.reserve(2 * from_goal.size());
    for (const Cell from : from_goal.subspan(1)) {
      bends.push_back({from.x, bends.back().y});
      bends.push_back(from);
    }
    set_path_of_jumps(result, bends);
  }

  template <class Visit>
  void for_each_successor(Node from, Link link, Visit visit) const {
    const Cell here = cell(from);
    const auto run_along = [&](int y, bool right, auto sight) {
      const bool faces_goal = y == goal().y && (goal().x > here.x) == right;
      if (!faces_goal && !sight.leads_to_a_stop()) [[likely]] {
        return;
      }
      const Ray ray = sight.ray();
      const auto jump_to = [&](Node next) {
        visit(next, (std::abs(next.x - here.x) + std::abs(y - here.y)) * Route::straight_cost,
              Link{from.number, Compass::horizontal(right)});
      };
      if (faces_goal && std::abs(goal().x - here.x) <= ray.steps) return jump_to(node(goal()));
      if (!ray.ends_on_stop) return;
      const int x = right ? here.x + ray.steps : here.x - ray.steps;
      jump_to({x, y, grid().number({x, y})});
    };

    const Rays& rays = grid().rays();
    for (const bool right : {false, true}) {
      if (link.last_move != Compass::horizontal(!right))
        run_along(here.y, right, rays.along_row(here, right));
    }
    const unsigned turns = grid().quadrants(from.number, link.last_move);
    for (const bool down : {false, true}) {
      if (((turns >> Compass::diagonal(false, down) | turns >> Compass::diagonal(true, down)) &
           1U) == 0)
        continue;
      rays.walk_column(here, down, [&](int y, auto to_left, auto to_right) {
        run_along(y, /*right=*/false, to_left);
        run_along(y, /*right=*/true, to_right);
      });
    }
  }
};

}  // namespace navbench::detail
