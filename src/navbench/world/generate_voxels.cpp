// Asteroid fields and buildings. In both, z is up.
#include <algorithm>

#include "navbench/world/generate_kinds.hpp"

namespace navbench::detail {
namespace {

/// Returns the number of voxels that were free before.
std::uint64_t add_ball(VoxelsBuilder& space, Cell centre, int radius) {
  const Cell reach{radius, radius, radius};
  const auto [low, high] = clipped({centre - reach, centre + reach}, space.view().extent());
  std::uint64_t added = 0;
  for (int z = low.z; z <= high.z; ++z) {
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) {
        const Cell d = Cell{x, y, z} - centre;
        if (d.x * d.x + d.y * d.y + d.z * d.z > radius * (radius + 1)) continue;
        if (space.view().is_free({x, y, z})) ++added;
        space.set({x, y, z}, true);
      }
    }
  }
  return added;
}

/// An asteroid is a ball with smaller ones set into it. Small asteroids are the more common.
World draw_asteroids(const Recipe& recipe, Random& random) {
  constexpr int lumps = 4;
  const Extent size = recipe.size;
  const double wanted = recipe.share("density") * static_cast<double>(size.cells());
  // A rock wider than the box would fill it, whatever the density.
  const int largest =
      std::clamp(std::max({size.width, size.height, size.depth}) / 4, 1, recipe.length("radius"));
  VoxelsBuilder space(size);
  for (std::uint64_t blocked = 0; static_cast<double>(blocked) < wanted;) {
    const Cell centre{random.between(0, size.width - 1), random.between(0, size.height - 1),
                      random.between(0, size.depth - 1)};
    const int radius = random.between(1, random.between(1, largest));
    blocked += add_ball(space, centre, radius);
    const auto shift = [&] { return random.between(-radius, radius) * 2 / 3; };
    for (int lump = 0; lump < lumps; ++lump) {
      blocked += add_ball(space, centre + Cell{shift(), shift(), shift()}, radius * 2 / 3);
    }
  }
  return std::move(space).build();
}

/// Raises a plan's walls from `floor` to `top`, with a lintel over each door if there is room.
void raise_walls(VoxelsBuilder& building, const Grid& plan, int room, int floor, int top) {
  const int door_top = floor + std::max(1, (top - floor) * 3 / 4);
  for (int y = 0; y < plan.height(); ++y) {
    for (int x = 0; x < plan.width(); ++x) {
      if (x % (room + 1) != room && y % (room + 1) != room) continue;
      const bool is_door = plan.letter({x, y}) == Terrain::open_letter;
      building.fill({{x, y, is_door ? door_top + 1 : floor + 1}, {x, y, top}}, true);
    }
  }
}

/// Lays a floor with a few stairwells, each in the corner of a room.
void lay_floor(VoxelsBuilder& building, int z, int room, Random& random) {
  constexpr int rooms_per_stairwell = 8;
  const Extent size = building.view().extent();
  const int pitch = room + 1;
  const Extent rooms{(size.width + room) / pitch, (size.height + room) / pitch};
  const int side = std::max(1, room / 3);
  building.fill({{0, 0, z}, {size.width - 1, size.height - 1, z}}, true);
  for (auto n = std::max<std::uint64_t>(1, rooms.cells() / rooms_per_stairwell); n > 0; --n) {
    const Cell corner{random.between(0, rooms.width - 1) * pitch,
                      random.between(0, rooms.height - 1) * pitch, z};
    building.fill({corner, corner + Cell{side - 1, side - 1, 0}}, false);
  }
}

/// The box's own faces are the ground, the roof and the outer walls.
World draw_building(const Recipe& recipe, Random& random) {
  const Extent size = recipe.size;
  const int room = recipe.length("room");
  const int storey = recipe.length("storey");
  VoxelsBuilder building(size);
  for (int floor = -1; floor < size.depth; floor += storey + 1) {
    if (floor >= 0) lay_floor(building, floor, room, random);
    const Grid plan = draw_floor_plan({size.width, size.height}, room, recipe.length("door"),
                                      recipe.share("loops"), random);
    raise_walls(building, plan, room, floor, floor + storey);
  }
  return std::move(building).build();
}

}  // namespace

Generator asteroids_generator() {
  return {"asteroids",
          "lumpy rocks in open space",
          WorldKind::voxels,
          {64, 64, 64},
          {{"density", "the share of cells that start blocked", 0.05},
           {"radius", "the radius of the largest rock", 8, true}},
          draw_asteroids};
}

Generator building_generator() {
  return {"building",
          "storeys of rooms, joined by stairwells",
          WorldKind::voxels,
          {47, 47, 27},
          {{"room", "the side of a room", 11, true},
           {"door", "the width of a door", 3, true},
           {"storey", "the height from floor to ceiling", 6, true},
           {"loops", "the chance of each further opening, which makes a loop", 0.25}},
          draw_building};
}

}  // namespace navbench::detail
