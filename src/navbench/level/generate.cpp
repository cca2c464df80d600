#include "navbench/level/generate.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <optional>
#include <span>

#include "navbench/core/error.hpp"
#include "navbench/core/random.hpp"

namespace navbench::detail {
namespace {

constexpr int yard = 12;
constexpr int max_side = 100 * yard;
constexpr double half_wall = 0.1875;
constexpr double deck = 3;
constexpr double storey_height = 4;
constexpr double slab = 0.25;
constexpr double parapet = 1.25;

/// A corner of a solid's outline, with the height of its top there.
struct Corner {
  double x;
  double z;
  double top;
};

class Builder {
 public:
  explicit Builder(std::uint64_t seed) : random_(seed) {}

  Mesh mesh;

  void add_ground(double width, double depth) { box(0, 0, width, depth, -0.5, 0); }

  /// Along x from a corner of a yard, or with `along_z` along z. An inner wall has a door.
  void add_wall(double x, double z, bool along_z, bool is_inner) {
    add_wall(x, z, along_z, is_inner, is_inner && random_.chance(0.5) ? 5 : 8);
  }

  void add_wall(double x, double z, bool along_z, bool is_inner, double height) {
    const auto part = [&](double from, double to, double bottom) {
      along_z ? box(x - half_wall, z + from, x + half_wall, z + to, bottom, height)
              : box(x + from, z - half_wall, x + to, z + half_wall, bottom, height);
    };
    if (!is_inner) return part(-half_wall, yard + half_wall, 0);
    const double width = std::array{0.875, 1.5, 3.0}[random_.below(3)];
    const double door = 1 + random_.between(0, 56) / 8.0;
    part(-half_wall, door, 0);
    part(door + width, yard + half_wall, 0);
    if (random_.chance(0.5) && height > deck) part(door, door + width, deck);
  }

  void furnish(double x, double z) {
    switch (random_.below(4)) {
      case 0:
        for (const double across : {4, 8}) {
          for (const double down : {4, 8}) pillar(x + across, z + down);
        }
        return;
      case 1:
        for (int count = random_.between(3, 5); count > 0; --count) {
          const double across = random_.between(12, 36) / 4.0;
          crate(x + across, z + random_.between(12, 36) / 4.0);
        }
        return;
      case 2:
        box(x + 6, z + 3, x + 10, z + 9, 0, 1.5);
        return ramp(x + 2, z + 4.5, x + 6, z + 7.5, 1.5);
      default:
        ramp(x + 2, z + 2, x + 7.5, z + 4.5, deck);
        box(x + 7.5, z + 2, x + 10, z + 4.5, 0, deck);
        box(x + 7.5, z + 4.5, x + 10, z + 8, deck - 0.25, deck);
        box(x + 7.5, z + 8, x + 10, z + 10, 0, deck);
    }
  }

  /// The floor of a room, with an opening for any stairs that come up to it.
  void add_slab(double x, double z, std::optional<double> stairs_z) {
    if (!stairs_z) return box(x, z, x + yard, z + yard, -slab, 0);
    box(x, z, x + yard, *stairs_z, -slab, 0);
    box(x, *stairs_z + stairs_width, x + yard, z + yard, -slab, 0);
    for (const double end : {x, x + yard - aisle})
      box(end, *stairs_z, end + aisle, *stairs_z + stairs_width, -slab, 0);
  }

  /// They rise along x. Those of the next storey are on the room's other side.
  static double stairs_z(double z, int storey) {
    return z + (storey % 2 == 0 ? aisle : yard - aisle - stairs_width);
  }
  void add_stairs(double x, double z) {
    constexpr int steps = 16;
    constexpr double tread = (yard - 2 * aisle) / steps;
    for (int step = 0; step < steps; ++step) {
      const double top = (step + 1) * storey_height / steps;
      const double from = x + aisle + step * tread;
      box(from, z, from + tread, z + stairs_width, top - slab, top);
    }
  }

  void add_crates(double x, double z) {
    for (int count = random_.between(0, 3); count > 0; --count) {
      const double across = random_.between(14, 34) / 4.0;
      crate(x + across, z + random_.between(14, 34) / 4.0);
    }
  }

  /// What comes next is this far up.
  void move_up_to(double height) { base_ = height; }

 private:
  static constexpr double aisle = 2;
  static constexpr double stairs_width = 2.5;

  /// A closed prism. The outline is convex, and runs anticlockwise from above.
  void solid(std::span<const Corner> outline, double bottom) {
    const auto first = static_cast<std::uint32_t>(mesh.vertices.size());
    const auto count = static_cast<std::uint32_t>(outline.size());
    for (const auto [x, z, top] : outline) {
      mesh.vertices.insert(mesh.vertices.end(), {{x, base_ + bottom, z}, {x, base_ + top, z}});
    }
    for (std::uint32_t i = 0; i < count; ++i) {
      const std::uint32_t here = first + 2 * i;
      const std::uint32_t next = first + 2 * ((i + 1) % count);
      mesh.triangles.push_back({here, next, next + 1});
      mesh.triangles.push_back({here, next + 1, here + 1});
      if (i == 0 || i + 1 == count) continue;
      mesh.triangles.push_back({first + 1, here + 1, next + 1});
      mesh.triangles.push_back({first, next, here});
    }
  }

  void box(double x0, double z0, double x1, double z1, double bottom, double top) {
    solid({{{x0, z0, top}, {x0, z1, top}, {x1, z1, top}, {x1, z0, top}}}, bottom);
  }

  /// It rises along x.
  void ramp(double x0, double z0, double x1, double z1, double top) {
    solid({{{x0, z0, 0}, {x0, z1, 0}, {x1, z1, top}, {x1, z0, top}}}, -0.25);
  }

  /// The corners are `arm` from the centre, and a quarter turn apart.
  static Corner turned(double x, double z, std::array<double, 2> arm, int quarters, double top) {
    for (; quarters > 0; --quarters) arm = {arm[1], -arm[0]};
    return {x + arm[0], z + arm[1], top};
  }

  void pillar(double x, double z) {
    std::array<Corner, 8> outline{};
    for (int i = 0; i < 8; ++i)
      outline[i] = turned(x, z, {0.75, i % 2 == 0 ? 0.3125 : -0.3125}, i / 2, 8);
    solid(outline, 0);
  }

  void crate(double x, double z) {
    const std::array arm{random_.between(6, 10) / 8.0, random_.between(0, 6) / 8.0};
    std::array<Corner, 4> outline{};
    for (int i = 0; i < 4; ++i) outline[i] = turned(x, z, arm, i, 1.5);
    solid(outline, 0);
  }

  Random random_;
  double base_ = 0;
};

bool has_fit_sides(Extent size) {
  return std::min(size.width, size.height) >= yard && std::max(size.width, size.height) <= max_side;
}

/// Marks the rooms that have stairs going up: one, and a further one for each dozen.
std::vector<bool> rooms_with_stairs(std::size_t rooms, Random& random) {
  std::vector<bool> has_stairs(rooms);
  for (std::size_t count = 0; count <= rooms / 12; ++count) has_stairs[random.below(rooms)] = true;
  return has_stairs;
}

}  // namespace

Mesh generate_level(Extent size, std::uint64_t seed) {
  if (!has_fit_sides(size) || size.depth != 1) {
    throw InputError(
        fmt::format("a level has two sides, each from {} to {} metres", yard, max_side));
  }
  const int columns = size.width / yard;
  const int rows = size.height / yard;
  Builder builder(seed);
  builder.add_ground(columns * yard, rows * yard);
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      const double x = column * yard;
      const double z = row * yard;
      if (column < columns) builder.add_wall(x, z, /*along_z=*/false, row % rows != 0);
      if (row < rows) builder.add_wall(x, z, /*along_z=*/true, column % columns != 0);
      if (column < columns && row < rows) builder.furnish(x, z);
    }
  }
  return std::move(builder.mesh);
}

Mesh generate_storeys(Extent size, std::uint64_t seed) {
  constexpr int most_rooms = 100'000;
  const Extent rooms{size.width / yard, size.height / yard};
  if (!has_fit_sides(size) || size.depth < 1 || rooms.cells() * size.depth > most_rooms) {
    throw InputError(fmt::format(
        "a building has two sides, each from {0} to {1} metres, and then its number of storeys, "
        "with at most {2} rooms of {0} by {0} metres in all",
        yard, max_side, most_rooms));
  }
  Builder builder(seed);
  Random random(~seed);
  std::vector<bool> from_below(rooms.cells());
  for (int storey = 0; storey < size.depth; ++storey) {
    builder.move_up_to(storey * storey_height);
    const std::vector<bool> going_up = storey + 1 < size.depth
                                           ? rooms_with_stairs(rooms.cells(), random)
                                           : std::vector<bool>(rooms.cells());
    const double walls = storey + 1 < size.depth ? storey_height - slab : parapet;
    for_each_cell({{}, {rooms.width, rooms.height}}, [&](Cell corner) {
      const double x = corner.x * yard;
      const double z = corner.y * yard;
      if (corner.x < rooms.width)
        builder.add_wall(x, z, /*along_z=*/false, corner.y % rooms.height != 0, walls);
      if (corner.y < rooms.height)
        builder.add_wall(x, z, /*along_z=*/true, corner.x % rooms.width != 0, walls);
      if (!rooms.contains(corner)) return;
      const int room = corner.y * rooms.width + corner.x;
      builder.add_slab(
          x, z, from_below[room] ? std::optional(Builder::stairs_z(z, storey - 1)) : std::nullopt);
      if (going_up[room]) builder.add_stairs(x, Builder::stairs_z(z, storey));
      if (!going_up[room] && !from_below[room]) builder.add_crates(x, z);
    });
    from_below = going_up;
  }
  return std::move(builder.mesh);
}

}  // namespace navbench::detail
