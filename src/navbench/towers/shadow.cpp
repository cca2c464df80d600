#include "navbench/towers/shadow.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/world/passable.hpp"

namespace navbench::detail {

// What a body is stays with `passable_world`: the shape is read off a map with one wall, whose
// edges are too far off to matter.
Shadow::Shadow(const Rules& rules, Extent map) : map_(map) {
  const auto radius = static_cast<int>(std::ceil(rules.radius));
  const Cell reach{radius + rules.footprint.width, radius + rules.footprint.height};
  const Cell wall = reach + reach;
  const Extent size{2 * wall.x + 1, 2 * wall.y + 1};
  const World open = Grid(size.width, size.height, std::string(size.cells(), Terrain::open_letter));
  const Rules body{.moves = rules.moves, .radius = rules.radius, .footprint = rules.footprint};
  const World passable = passable_world(open.edited({wall, wall}, /*blocked=*/true), body);
  const auto is_taken = [&](int x, int y) {
    return !passable.is_free(wall + Cell{x, y}, body.terrain);
  };

  // The shape is convex, so each of its rows is one run, and belongs to a box of the most height.
  for (int y = -reach.y; y <= reach.y; ++y) {
    if (!is_taken(0, y)) continue;
    Box box{{0, y}, {0, y}};
    while (is_taken(box.low.x - 1, y)) --box.low.x;
    while (is_taken(box.high.x + 1, y)) ++box.high.x;
    const auto holds_run = [&](int row) {
      return is_taken(box.low.x, row) && is_taken(box.high.x, row);
    };
    while (holds_run(box.low.y - 1)) --box.low.y;
    while (holds_run(box.high.y + 1)) ++box.high.y;
    if (std::ranges::count(boxes_, box) == 0) boxes_.push_back(box);
  }
}

Shadow::Boxes Shadow::of(Box tower) const {
  Boxes boxes(boxes_.size());
  std::ranges::transform(boxes_, boxes.data(), [&](Box box) {
    return clipped({tower.low + box.low, tower.high + box.high}, map_);
  });
  return boxes;
}

}  // namespace navbench::detail
