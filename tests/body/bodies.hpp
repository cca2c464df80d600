// Seeded agents and worlds, and where an agent fits by the plainest reading of the manual.
#pragma once

#include <algorithm>
#include <cmath>

#include "navbench/core/boxes.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::test {

inline bool is_wall(const World& world, const Rules& rules, Cell cell) {
  return !world.is_free(cell, rules.terrain) || std::isinf(rules.cost_array.at(cell));
}

inline bool fits(const World& world, const Rules& rules, Cell position) {
  const int reach = static_cast<int>(std::lround(rules.radius));
  const Cell around{reach, reach, world.dimensions() == 3 ? reach : 0};
  const auto gap = [](int cells) { return std::max(std::abs(cells) - 0.5, 0.0); };
  bool has_room = true;
  detail::for_each_cell(detail::box_of(rules.footprint, position), [&](Cell covered) {
    has_room = has_room && !is_wall(world, rules, covered);
    if (!has_room) return;
    detail::for_each_cell({Cell{} - around, around}, [&](Cell off) {
      if (!has_room || !is_wall(world, rules, covered + off)) return;
      has_room = std::hypot(gap(off.x), gap(off.y), gap(off.z)) >= rules.radius - 1e-10;
    });
  });
  return has_room;
}

/// A world of the same kind, whose free cells are the positions where the agent fits.
inline World positions_in(const World& world, const Rules& rules) {
  const Extent extent = world.extent();
  VoxelsBuilder builder(extent);
  std::string letters;
  detail::for_each_cell(detail::box_of(extent), [&](Cell cell) {
    letters += fits(world, rules, cell) ? '.' : '@';
    builder.set(cell, letters.back() == '@');
  });
  if (world.dimensions() == 3) return std::move(builder).build();
  return Grid(extent.width, extent.height, letters);
}

/// A box of up to `side` cells a side, which may reach off the map.
inline Box random_box(const World& world, int side, Random& random) {
  const Cell low = random_cell(world.extent(), random);
  return {low, low + random_cell({side, side, world.dimensions() == 3 ? side : 1}, random)};
}

/// Open enough for a body to move in.
inline World with_boxes(Extent extent, int boxes, Random& random) {
  World world = extent.depth == 1 ? empty_grid(extent.width, extent.height) : voxels_of(extent);
  for (int n = 0; n < boxes; ++n) {
    world = world.edited(random_box(world, random.chance(0.7) ? 1 : 5, random), true);
  }
  return world;
}

/// A radius, a footprint, both or neither.
inline Rules with_body(Rules rules, Random& random) {
  constexpr std::array radii{0.3, 0.5, 0.7071067811865476, 1.0, 1.5, 2.0, 2.6};
  if (!rules.cut_corners && random.chance(0.5)) rules.radius = radii[random.below(radii.size())];
  if (random.chance(0.6)) {
    rules.footprint = {random.between(1, 4), random.between(1, 3),
                       rules.dimensions() == 3 ? random.between(1, 3) : 1};
  }
  return rules;
}

/// Factors of 1, with infinity on a few cells.
inline CostArray random_walls(Extent extent, Random& random) {
  std::vector<double> factors(extent.cells(), 1);
  for (int n = random.between(1, 8); n > 0; --n) factors[random.below(factors.size())] = INFINITY;
  return {extent, factors};
}

}  // namespace navbench::test
