#include "navbench/domain/cells/voxel_space.hpp"

#include <algorithm>

namespace navbench::detail {
namespace {

/// Whether the box is inside the map, and in chunks that have no obstacle.
bool is_surely_open(const Voxels& voxels, Box box) {
  if (clipped(box, voxels.extent()) != box) return false;
  constexpr int side = Voxels::chunk_side;
  for (int z = box.low.z / side; z <= box.high.z / side; ++z) {
    for (int y = box.low.y / side; y <= box.high.y / side; ++y) {
      for (int x = box.low.x / side; x <= box.high.x / side; ++x) {
        if (!voxels.is_chunk_open({x, y, z})) return false;
      }
    }
  }
  return true;
}

}  // namespace

VoxelTables::VoxelTables(const World& world, const Rules& rules, Pruning pruning)
    : extent_(world.extent()), layout_(extent_) {
  const Moves moves(3, rules);
  no_move_ = moves.count();
  forced_.resize(moves.count() + 1);
  for (unsigned move = 0; move < moves.count(); ++move) {
    offsets_[move] = PackedVoxel::pack(moves.offset(move));
    costs_[move] = moves.cost(move);
    add_move(illegal_, move, moves.needs(move));
    for (unsigned last = 0; last <= moves.count(); ++last) {
      if (const auto detour = moves.detour(last, move, pruning)) {
        add_move(forced_[last], move, *detour);
      } else {
        in_the_open_[last] |= 1U << move;
      }
    }
  }
  fill_halos(*world.voxels());
}

void VoxelTables::add_move(ByLayer& table, unsigned move, Neighbourhood if_any_blocked) {
  for (auto& layer : table) {
    for (unsigned blocked = 0; blocked < layer.size(); ++blocked) {
      if ((blocked & if_any_blocked) != 0) layer[blocked] |= 1U << move;
    }
    if_any_blocked >>= 9;
  }
}

VoxelTables::Halo VoxelTables::read_halo(const Voxels& voxels, Cell corner) {
  constexpr int chunk_side = Voxels::chunk_side;
  constexpr unsigned row_mask = (1U << Halo::side) - 1;
  const int chunk_x = (corner.x + chunk_side) / chunk_side - 1;  // Rounds -1 down.
  const int shift = corner.x - chunk_x * chunk_side;
  Halo halo;
  for (int z = 0; z < Halo::side; ++z) {
    for (int y = 0; y < Halo::side; ++y) {
      std::uint64_t free = voxels.free_bits(chunk_x, corner.y + y, corner.z + z);
      if (shift + Halo::side > chunk_side) {
        free |= std::uint64_t{voxels.free_bits(chunk_x + 1, corner.y + y, corner.z + z)}
                << chunk_side;
      }
      halo.rows[z * Halo::side + y] = ~(free >> shift) & row_mask;
    }
  }
  return halo;
}

void VoxelTables::fill_halos(const Voxels& voxels) {
  constexpr int side = BrickLayout::side;
  const Extent bricks = layout_.bricks();
  halos_.emplace_back();
  halo_of_brick_.reserve(bricks.cells());
  for (int z = 0; z < bricks.depth; ++z) {
    for (int y = 0; y < bricks.height; ++y) {
      for (int x = 0; x < bricks.width; ++x) {
        const Cell corner{x * side - 1, y * side - 1, z * side - 1};
        halo_of_brick_.push_back(open_halo);
        if (is_surely_open(voxels, {corner, corner + Cell{side + 1, side + 1, side + 1}})) continue;
        const Halo halo = read_halo(voxels, corner);
        if (halo.rows == halos_[open_halo].rows) continue;
        // Bricks in a row are often alike: along a wall, or inside solid rock.
        if (halo.rows != halos_.back().rows) halos_.push_back(halo);
        halo_of_brick_.back() = static_cast<std::uint32_t>(halos_.size() - 1);
      }
    }
  }
  halos_.shrink_to_fit();
  shared_halos_ = static_cast<std::uint32_t>(halos_.size());
}

void VoxelTables::update(const World& world, const Rules& /*rules*/, Changes changes) {
  constexpr int side = BrickLayout::side;
  const auto read_again = [&](Cell brick) {
    const Cell first{brick.x * side, brick.y * side, brick.z * side};
    const Halo halo = read_halo(*world.voxels(), first - Cell{1, 1, 1});
    std::uint32_t& place = halo_of_brick_[layout_.index(first) / BrickLayout::volume];
    if (halo.rows == halos_[place].rows) return;
    if (place >= shared_halos_) vacant_halos_.push_back(place);
    place = open_halo;
    if (halo.rows == halos_[open_halo].rows) return;
    if (vacant_halos_.empty()) {
      place = static_cast<std::uint32_t>(halos_.size());
      halos_.push_back(halo);
    } else {
      place = vacant_halos_.back();
      vacant_halos_.pop_back();
      halos_[place] = halo;
    }
  };
  for_each_change(changes, extent_, 1,
                  [&](Box box) { for_each_cell(in_cubes(box, side), read_again); });
}

std::size_t VoxelTables::bytes() const {
  return sizeof(*this) + forced_.size() * sizeof(ByLayer) +
         halo_of_brick_.size() * sizeof(std::uint32_t) + halos_.size() * sizeof(Halo);
}

}  // namespace navbench::detail
