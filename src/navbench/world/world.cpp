#include "navbench/world/world.hpp"

#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"

namespace navbench {
namespace {

/// Adds each group of 32 voxels along x that differs from the group before it, with its place.
void add_voxels(Hash& hash, const Voxels& voxels) {
  const Extent extent = voxels.extent();
  for (int x = 0; x < voxels.chunk_extent().width; ++x) {
    std::uint32_t previous = 0;
    for (int z = 0; z < extent.depth; ++z) {
      for (int y = 0; y < extent.height; ++y) {
        const std::uint32_t bits = voxels.free_bits(x, y, z);
        if (bits == previous) continue;
        previous = bits;
        for (const int number : {x, y, z, static_cast<int>(bits)}) hash.add(number);
      }
    }
  }
}

World with_box(const World& world, Box box, bool blocked) {
  if (const Grid* grid = world.grid()) {
    return grid->edited(box, blocked ? Terrain::wall_letter : Terrain::open_letter);
  }
  return world.voxels()->edited(box, blocked);
}

}  // namespace

World::World(Grid grid)
    : extent_(grid.extent()),
      cells_(std::make_shared<const std::variant<Grid, Voxels>>(std::move(grid))) {}

World::World(Voxels voxels)
    : extent_(voxels.extent()),
      cells_(std::make_shared<const std::variant<Grid, Voxels>>(std::move(voxels))) {}

std::string World::hash() const {
  Hash hash;
  for (const int number : {dimensions(), extent_.width, extent_.height, extent_.depth}) {
    hash.add(number);
  }
  if (const Grid* flat = grid()) {
    for (int y = 0; y < flat->height(); ++y) hash.add(flat->row(y));
  } else {
    add_voxels(hash, *voxels());
  }
  return hash.hex();
}

World World::edited(Box box, bool blocked) const {
  return followed_by(with_box(*this, box, blocked));
}

World World::patched(Cell corner, const Grid& patch) const {
  if (grid() == nullptr) throw InputError("only a grid takes a patch of letters");
  return followed_by(grid()->patched(corner, patch));
}

World World::with_level(std::shared_ptr<const Level> level) const {
  World placed = *this;
  placed.level_ = std::move(level);
  return placed;
}

const Legend& World::legend() const {
  static const Legend none;
  return legend_ ? *legend_ : none;
}

World World::with_legend(Legend legend) const {
  World named = *this;
  named.legend_ = std::make_shared<const Legend>(std::move(legend));
  return named;
}

World World::followed_by(World next) const {
  next.version_ = version_ + 1;
  next.level_ = level_;
  next.legend_ = legend_;
  return next;
}

}  // namespace navbench
