// One version of a map, 2D or 3D. It never changes, so any thread may search it at any time.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <variant>

#include "navbench/core/geometry.hpp"
#include "navbench/core/terrain.hpp"
#include "navbench/world/grid.hpp"
#include "navbench/world/voxels.hpp"

namespace navbench {

struct Level;

/// Copies share their cells.
class World {
 public:
  World(Grid grid);      // NOLINT(google-explicit-constructor): a grid is a world
  World(Voxels voxels);  // NOLINT(google-explicit-constructor): and so are voxels

  /// Exactly one of these two is not null.
  const Grid* grid() const { return std::get_if<Grid>(cells_.get()); }
  const Voxels* voxels() const { return std::get_if<Voxels>(cells_.get()); }

  int dimensions() const { return grid() != nullptr ? 2 : 3; }
  Extent extent() const { return extent_; }

  /// The terrain letter of a cell inside the map. A voxel is '.' or '@'.
  char letter(Cell cell) const {
    if (const Grid* flat = grid()) return flat->letter(cell);
    return voxels()->is_free(cell) ? Terrain::open_letter : Terrain::wall_letter;
  }
  /// False outside the map.
  bool is_free(Cell cell, const Terrain& terrain) const {
    return extent_.contains(cell) && terrain.is_free(letter(cell));
  }

  /// Sixteen hex digits that identify the size and the cells, however they were stored.
  std::string hash() const;

  /// The next version, in which all of `box` is blocked or free. This one stays as it is.
  World edited(Box box, bool blocked) const;
  /// The next version of a grid, with the letters of `patch` from `corner` on.
  World patched(Cell corner, const Grid& patch) const;
  /// The number of edits since loading.
  std::uint64_t version() const { return version_; }

  /// Where the cells lie in the level that they were made from. Null if there is none.
  const Level* level() const { return level_.get(); }
  World with_level(std::shared_ptr<const Level> level) const;

  /// Empty unless some of its letters stand for longer names.
  const Legend& legend() const;
  World with_legend(Legend legend) const;

 private:
  World followed_by(World next) const;

  Extent extent_;
  std::shared_ptr<const std::variant<Grid, Voxels>> cells_;
  std::uint64_t version_ = 0;
  std::shared_ptr<const Level> level_;
  std::shared_ptr<const Legend> legend_;
};

}  // namespace navbench
