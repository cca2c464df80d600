#include "navbench/towers/wall_lines.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// By coordinate + 1, a number that changes on each side of a waypoint.
std::vector<int> zones_of(const std::vector<Cell>& waypoints, int Cell::* axis, int length) {
  std::vector<int> zones(length + 2);
  for (const Cell waypoint : waypoints) zones[waypoint.*axis + 1] = zones[waypoint.*axis + 2] = 1;
  std::partial_sum(zones.begin(), zones.end(), zones.begin());
  return zones;
}

}  // namespace

WallLines::WallLines(const WallLoops& walls)
    : walls_(&walls), rows_(walls.extent_.height + 2), columns_(walls.extent_.width + 2) {
  const std::vector<bool> matters = trees_that_matter();
  const auto x_zones = zones_of(walls.waypoints_, &Cell::x, walls.extent_.width);
  const auto y_zones = zones_of(walls.waypoints_, &Cell::y, walls.extent_.height);
  // Until the end, `next_other` only says whether a run is unlike the one before it.
  const auto add = [](Line& line, int at, WallLoops::Ancestor tree, int zone) {
    const bool is_alike = tree == line.last_tree && zone == line.last_zone;
    if (is_alike && line.runs.back().last == at - 1) {
      line.runs.back().last = at;
      return;
    }
    line.runs.push_back({at, at, is_alike ? 0U : 1U});
    line.last_tree = tree;
    line.last_zone = zone;
  };
  for_each_cell(around(box_of(walls.extent_), 2), [&](Cell cell) {
    if (!walls.is_wall(cell)) return;
    const WallLoops::Ancestor tree = walls.root(cell);
    if (!matters[tree.wall]) return;
    add(rows_[cell.y + 1], cell.x, tree, x_zones[cell.x + 1]);
    add(columns_[cell.x + 1], cell.y, tree, y_zones[cell.y + 1]);
  });
  for (auto* lines : {&rows_, &columns_}) {
    for (Line& line : *lines) {
      auto next = static_cast<std::uint32_t>(line.runs.size());
      for (std::uint32_t place = next; place-- > 0;) {
        if (std::exchange(line.runs[place].next_other, next) != 0) next = place;
      }
    }
  }
}

// The bounds of a tree are found by walking it, which takes no memory for those that are done.
std::vector<bool> WallLines::trees_that_matter() const {
  const WallLoops& walls = *walls_;
  const Box all = around(box_of(walls.extent_), 2);
  std::vector<bool> matters(walls.parents_.size());
  std::vector<bool> seen(walls.parents_.size());
  std::vector<Cell> front;
  const auto reach = [&](Cell cell) {
    if (!all.contains(cell) || !walls.is_wall(cell) || seen[walls.index(cell)]) return;
    seen[walls.index(cell)] = true;
    front.push_back(cell);
  };
  for_each_cell(all, [&](Cell first) {
    reach(first);
    if (front.empty()) return;
    Box bounds{first, first};
    while (!front.empty()) {
      const Cell cell = front.back();
      front.pop_back();
      bounds = hull(bounds, {cell, cell});
      for (const Cell step : {Cell{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) reach(cell + step);
      if (!walls.corners_join_) continue;
      for (const Cell step : {Cell{1, 1}, {-1, 1}, {1, -1}, {-1, -1}}) reach(cell + step);
    }
    const Box near = around(bounds, 2);
    if (std::ranges::any_of(walls.waypoints_,
                            [near](Cell waypoint) { return near.contains(waypoint); }))
      matters[walls.root(first).wall] = true;
  });
  return matters;
}

template <class Visit>
void WallLines::for_each_other(const Line& line, int first, int last, Visit visit) {
  const auto& runs = line.runs;
  for (std::size_t place = std::ranges::lower_bound(runs, first, {}, &Run::last) - runs.begin();
       place < runs.size() && runs[place].first <= last; place = runs[place].next_other) {
    visit(std::max(runs[place].first, first));
  }
}

WallLoops::Legs WallLines::parted_by(std::span<const Box> boxes, Cell shared) {
  met_.clear();
  for (const Box box : boxes) {
    const auto meet = [&](Cell outer) {
      const Cell inner{std::clamp(outer.x, box.low.x, box.high.x),
                       std::clamp(outer.y, box.low.y, box.high.y)};
      WallLoops::Ancestor tree = walls_->root(outer);
      tree.parity ^= walls_->crossings(inner, outer);
      // The way there runs along the row of `shared`.
      const auto [left, right] = std::minmax(inner.x, shared.x);
      tree.parity ^= walls_->crossings_between(left, right, shared.y);
      met_.push_back(tree);
    };
    const int beyond = walls_->corners_join_ ? 1 : 0;
    for (const int y : {box.low.y - 1, box.high.y + 1})
      for_each_other(rows_[y + 1], box.low.x, box.high.x, [&](int x) { meet({x, y}); });
    for (const int x : {box.low.x - 1, box.high.x + 1}) {
      for_each_other(columns_[x + 1], box.low.y - beyond, box.high.y + beyond,
                     [&](int y) { meet({x, y}); });
    }
  }
  return WallLoops::parted_among(met_);
}

}  // namespace navbench::detail
