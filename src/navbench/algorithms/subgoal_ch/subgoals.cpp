#include "navbench/algorithms/subgoal_ch/subgoals.hpp"

namespace navbench::detail {
namespace {

/// Whether a corner lies to the left or right of a path that runs along `step`, a diagonal.
bool has_corner_beside(const BitRows& free, Cell cell, Cell step) {
  const auto is_corner = [&](int x, int y) {
    return !free.is_free(cell + Cell{x, y}) && free.is_free(cell + Cell{x, 0}) &&
           free.is_free(cell + Cell{0, y});
  };
  return is_corner(step.x, -step.y) || is_corner(-step.x, step.y);
}

Rays rays_for(const BitRows& free, Cell step) {
  std::vector<std::uint8_t> marks(free.extent().cells(), Rays::wall);
  for (auto cell = free.first_free_from({}); cell; cell = free.first_free_from(*cell + Cell{1})) {
    marks[static_cast<std::size_t>(cell->y) * free.extent().width + cell->x] =
        has_corner_beside(free, *cell, step) ? Rays::stop_for_all : 0;
  }
  return {free.extent(), marks};
}

}  // namespace

bool is_subgoal(const BitRows& free, Cell cell) {
  return free.is_free(cell) &&
         (has_corner_beside(free, cell, {1, 1}) || has_corner_beside(free, cell, {1, -1}));
}

Subgoals::Subgoals(const BitRows& free)
    : extent_(free.extent()), rays_{rays_for(free, {1, 1}), rays_for(free, {1, -1})} {}

std::vector<Cell> Subgoals::list() const {
  std::vector<Cell> cells;
  for (int y = 0; y < extent_.height; ++y) {
    for (int x = 0; x < extent_.width; ++x) {
      if (contains({x, y})) cells.push_back({x, y});
    }
  }
  return cells;
}

bool Subgoals::is_open_route(Cell from, Cell to) const {
  const Route route(to - from);
  const Rays& rays = rays_[slant(route.diagonal_move)];
  // One scan back from the far end settles most queries.
  return rays.straight(to, Compass::opposite(route.straight_move)).steps >= route.straight_steps &&
         rays.is_open(from, route);
}

}  // namespace navbench::detail
