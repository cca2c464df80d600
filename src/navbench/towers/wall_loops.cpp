#include "navbench/towers/wall_loops.hpp"

#include <algorithm>
#include <utility>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {

WallLoops::WallLoops(const Grid& grid, const Rules& rules, std::span<const Cell> waypoints)
    : waypoints_(waypoints.begin(), waypoints.end()),
      extent_(grid.extent()),
      stride_(grid.width() + 2),
      corners_join_(!rules.cut_corners || !rules.has_diagonals()),
      rays_(stride_),
      parents_(std::size_t{stride_} * (grid.height() + 2), no_wall),
      parities_(parents_.size()),
      ranks_(parents_.size()) {
  for (std::size_t leg = 0; leg + 1 < waypoints.size(); ++leg) {
    for (const Cell end : waypoints.subspan(leg, 2)) {
      rays_[end.x + 1].push_back({end.y, Legs{1} << leg});
    }
  }
  for_each_cell(around(box_of(extent_), 2), [&](Cell cell) {
    if (!extent_.contains(cell) || !rules.terrain.is_free(grid.letter(cell))) add_wall(cell);
  });
}

WallLoops::Ancestor WallLoops::root(Cell wall) const {
  // Union by rank keeps this short without compressing paths, so a check writes nothing.
  Ancestor ancestor{index(wall)};
  while (parents_[ancestor.wall] != ancestor.wall) {
    ancestor = {parents_[ancestor.wall], ancestor.parity ^ parities_[ancestor.wall]};
  }
  return ancestor;
}

WallLoops::Legs WallLoops::crossings(Cell a, Cell b) const {
  if (a.x == b.x) return 0;
  const Cell left = std::min(a, b);
  Legs legs = 0;
  for (const Ray& ray : rays_[left.x + 1]) legs ^= left.y < ray.y ? ray.legs : 0;
  return legs;
}

WallLoops::Legs WallLoops::crossings_between(int left, int right, int y) const {
  const auto is_crossed = [=](Cell end) { return left <= end.x && end.x < right && y < end.y; };
  Legs legs = 0;
  for (std::size_t leg = 0; leg + 1 < waypoints_.size(); ++leg) {
    if (is_crossed(waypoints_[leg]) != is_crossed(waypoints_[leg + 1])) legs |= Legs{1} << leg;
  }
  return legs;
}

void WallLoops::add_wall(Cell cell) {
  parents_[index(cell)] = index(cell);
  for_each_cell(around(cell, 2), [&](Cell other) {
    const bool is_inside =
        other.x >= -1 && other.y >= -1 && other.x <= extent_.width && other.y <= extent_.height;
    const bool is_corner = other.x != cell.x && other.y != cell.y;
    if (!is_inside || (is_corner && !corners_join_) || !is_wall(other)) return;
    Ancestor a = root(cell);
    Ancestor b = root(other);
    const Legs parity = a.parity ^ crossings(cell, other) ^ b.parity;
    if (a.wall == b.wall) {
      parted_ |= parity;
      return;
    }
    if (ranks_[a.wall] > ranks_[b.wall]) std::swap(a, b);
    if (ranks_[a.wall] == ranks_[b.wall]) ++ranks_[b.wall];
    parents_[a.wall] = b.wall;
    parities_[a.wall] = parity;
  });
}

void WallLoops::block(Box box) {
  for_each_cell(box, [&](Cell cell) {
    if (!is_wall(cell)) add_wall(cell);
  });
}

void WallLoops::meet_trees(Box box, Cell inside, std::vector<Ancestor>& met) const {
  const auto [low, high] = box;
  // With no waypoint in the box, all ways between two of its cells have one parity.
  Legs along_top = 0;
  for (int x = inside.x; x > low.x; --x) along_top ^= crossings({x - 1, low.y}, {x, low.y});
  const auto meet = [&](Cell inner, Cell outer) {
    if (!is_wall(outer)) return;
    Ancestor tree = root(outer);
    tree.parity ^= along_top ^ crossings(inner, outer);
    if (met.empty() || met.back() != tree) met.push_back(tree);
  };
  const auto meet_side = [&](int x, int outer_x) {
    const int beyond = corners_join_ ? 1 : 0;
    for (int y = low.y - beyond; y <= high.y + beyond; ++y) {
      meet({x, std::clamp(y, low.y, high.y)}, {outer_x, y});
    }
  };
  meet_side(low.x, low.x - 1);
  for (int x = low.x; x <= high.x; ++x) {
    if (x > low.x) along_top ^= crossings({x - 1, low.y}, {x, low.y});
    meet({x, low.y}, {x, low.y - 1});
    meet({x, high.y}, {x, high.y + 1});
  }
  meet_side(high.x, high.x + 1);
}

WallLoops::Legs WallLoops::parted_by(std::span<const Box> boxes, Cell shared) const {
  std::vector<Ancestor> met;
  for (const Box box : boxes) meet_trees(box, shared, met);
  return parted_among(met);
}

WallLoops::Legs WallLoops::parted_among(std::vector<Ancestor>& met) {
  std::ranges::sort(met);
  Legs legs = 0;
  for (std::size_t i = 1; i < met.size(); ++i) {
    if (met[i].wall == met[i - 1].wall) legs |= met[i].parity ^ met[i - 1].parity;
  }
  return legs;
}

}  // namespace navbench::detail
