#include "navbench/world/passable.hpp"

#include <fmt/format.h>

#include <cmath>

#include "navbench/core/boxes.hpp"
#include "navbench/core/error.hpp"
#include "navbench/world/body.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

void check_factors(const World& world, const Rules& rules, Box box) {
  const CostArray& array = rules.cost_array;
  if (!array.has_walls()) return;
  for_each_cell(box, [&](Cell cell) {
    if (!array.blocks(cell) || array.at(cell) == INFINITY || !world.is_free(cell, rules.terrain))
      return;
    throw InputError(fmt::format(
        "on the free cell {}, the cost array takes a factor from {:g} to {:g} or inf, not {}",
        to_string(cell, world.dimensions()), Terrain::min_factor, Terrain::max_factor,
        array.at(cell)));
  });
}

void find_closed(const World& world, const Rules& rules, Box region, const Body::Close& close) {
  Body(rules, world.dimensions())
      .find_closed(Walls(world, rules.terrain, &rules.cost_array), region, close);
}

/// The part of the passable grid that lies in `region`.
Grid passable_letters(const World& world, const Rules& rules, Box region) {
  // Rules may free any letter that can be typed, but not this one.
  constexpr char never_free = ' ';
  const Extent size = extent_of(region);
  std::string letters;
  letters.reserve(size.cells());
  for (int y = region.low.y; y <= region.high.y; ++y) {
    letters += world.grid()->row(y).substr(region.low.x, size.width);
  }
  find_closed(world, rules, region, [&](Box box) {
    const Cell low = box.low - region.low;
    for (int y = low.y; y <= box.high.y - region.low.y; ++y) {
      std::fill_n(letters.begin() + std::ptrdiff_t{y} * size.width + low.x, extent_of(box).width,
                  never_free);
    }
  });
  return {size.width, size.height, letters};
}

/// `voxels`, with the closed positions in `regions` blocked.
Voxels passable_voxels(const World& world, const Rules& rules, Voxels voxels, Changes regions) {
  VoxelsBuilder builder(std::move(voxels));
  for (const Box region : regions) {
    find_closed(world, rules, region, [&](Box box) { builder.fill(box, /*blocked=*/true); });
  }
  return std::move(builder).build();
}

}  // namespace

void check_cost_array(const World& world, const Rules& rules) {
  const CostArray& array = rules.cost_array;
  if (array.is_set() && array.extent() != world.extent()) {
    throw InputError(fmt::format("the cost array is {}, but the map is {}",
                                 to_string(array.extent(), world.dimensions()),
                                 to_string(world.extent(), world.dimensions())));
  }
  check_factors(world, rules, box_of(world.extent()));
}

bool closes_free_cells(const Rules& rules) {
  return rules.cost_array.has_walls() || !Body(rules, rules.dimensions()).is_one_cell();
}

World passable_world(const World& world, const Rules& rules) {
  if (!closes_free_cells(rules)) return world;
  const Box all = box_of(world.extent());
  if (const Voxels* voxels = world.voxels())
    return World(passable_voxels(world, rules, *voxels, {&all, 1})).with_legend(world.legend());
  World passable = World(passable_letters(world, rules, all)).with_legend(world.legend());
  if (world.level() == nullptr) return passable;
  return passable.with_level(std::make_shared<const Level>(*world.level()));
}

std::vector<Box> passable_changes(const World& world, const Rules& rules, Changes changes) {
  const Body body(rules, world.dimensions());
  std::vector<Box> boxes;
  for_each_change(changes, world.extent(), 0, [&](Box box) {
    boxes.push_back(clipped(body.affected_by(box), world.extent()));
  });
  return boxes;
}

World passable_after(const World& world, const Rules& rules, const World& earlier,
                     Changes changes) {
  if (!closes_free_cells(rules)) return world;
  for_each_change(changes, world.extent(), 0, [&](Box box) { check_factors(world, rules, box); });
  const std::vector<Box> regions = passable_changes(world, rules, changes);
  double cells = 0;
  for (const Box region : regions) cells += static_cast<double>(extent_of(region).cells());
  // Regions may overlap, so many of them can be more work than the whole.
  if (cells > static_cast<double>(world.extent().cells())) return passable_world(world, rules);

  if (const Voxels* before = earlier.voxels()) {
    Voxels cleared = *before;
    for (const Box region : regions) cleared = cleared.edited(region, /*blocked=*/false);
    return World(passable_voxels(world, rules, std::move(cleared), regions))
        .with_legend(world.legend());
  }
  World next = earlier;
  for (const Box region : regions) {
    next = next.patched(region.low, passable_letters(world, rules, region));
  }
  return next;
}

}  // namespace navbench::detail
