// Worlds made from a game's own array of tiles.
#pragma once

#include <cstddef>
#include <iterator>
#include <string>
#include <utility>

#include "navbench/world/world.hpp"

namespace navbench {
namespace detail {

struct IsNotZero {
  template <class Tile>
  bool operator()(const Tile& tile) const {
    static_assert(
        requires { static_cast<bool>(tile); },
        "give a function that says whether a tile is a wall, as the last argument");
    return static_cast<bool>(tile);
  }
};

/// Throws InputError unless an array that covers the axes from `first` to `last` has this size.
void check_tile_count(Extent extent, int dimensions, int first, int last, std::size_t size);

/// `tiles` covers the axes up to `axis`, flat or as an array of arrays.
template <int axis, class Tiles, class Visit>
void for_each_tile(Extent extent, int dimensions, const Tiles& tiles, const Visit& visit) {
  if constexpr (axis > 0 && requires { std::size(*std::begin(tiles)); }) {
    check_tile_count(extent, dimensions, axis, axis, std::size(tiles));
    for (const auto& part : tiles) for_each_tile<axis - 1>(extent, dimensions, part, visit);
  } else {
    check_tile_count(extent, dimensions, 0, axis, std::size(tiles));
    for (const auto& tile : tiles) visit(tile);
  }
}

}  // namespace detail

/// Copies `tiles[y * width + x]` or `tiles[y][x]`, from a vector, an array or a span. By default a
/// tile is a wall unless it is 0 or false. Throws InputError if the sizes do not agree.
template <class Tiles, class IsWall = detail::IsNotZero>
World grid_from_walls(int width, int height, const Tiles& tiles, IsWall is_wall = {}) {
  Grid::check_size(width, height);
  std::string letters;
  detail::for_each_tile<1>({width, height}, 2, tiles, [&](const auto& tile) {
    letters += is_wall(tile) ? Terrain::wall_letter : Terrain::open_letter;
  });
  return Grid(width, height, letters);
}

/// The same for `tiles[(z * height + y) * width + x]` or `tiles[z][y][x]`.
template <class Tiles, class IsWall = detail::IsNotZero>
World voxels_from_walls(Extent extent, const Tiles& tiles, IsWall is_wall = {}) {
  VoxelsBuilder builder(extent);
  Cell cell;
  detail::for_each_tile<2>(extent, 3, tiles, [&](const auto& tile) {
    if (is_wall(tile)) builder.set(cell, true);
    if (++cell.x < extent.width) return;
    cell = cell.y + 1 < extent.height ? Cell{0, cell.y + 1, cell.z} : Cell{0, 0, cell.z + 1};
  });
  return std::move(builder).build();
}

}  // namespace navbench
