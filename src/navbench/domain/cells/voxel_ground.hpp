// The cost array of a voxel map, as the fast kernels read it. They prune as in plain voxels
// wherever a voxel's factor is that of all its neighbours.
#pragma once

#include "navbench/domain/cells/move_costs.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {

/// What all searchers of one voxel map share. Obstacles are no part of it.
class VoxelGroundTables {
 public:
  VoxelGroundTables(const World& world, const Rules& rules, const NarrowCosts& costs,
                    Pruning pruning);

  bool can_update(const World& world, const Rules& rules, Changes changes) const {
    return moves_.costs.holds_after(world, rules, changes);
  }
  void update(const World& world, const Rules& rules, Changes changes) {
    plain_.update(world, rules, changes);
  }

  std::size_t bytes() const {
    return sizeof(*this) + plain_.bytes() + (is_even_ ? is_even_->size() / 8 : 0);
  }

 private:
  friend class VoxelGround;

  VoxelTables plain_;
  MoveCosts moves_;
  CostArray array_;
  /// Of the letter of free voxels.
  double factor_;
  /// By a voxel's place in the array. Null if all the ground costs the same.
  std::shared_ptr<const std::vector<bool>> is_even_;
};

/// Records for the voxels that a search touches.
template <class Record>
class VoxelStore {
 public:
  explicit VoxelStore(Extent extent) : pages_(extent) {}

  std::int64_t reset() {
    pages_.detach_all();
    return 0;
  }
  Record& operator[](std::int64_t node) { return pages_[PackedVoxel::unpack(node)]; }
  std::size_t bytes() const { return pages_.bytes(); }

 private:
  BrickPages<Record, /*starts_blank=*/true> pages_;
};

/// A view of VoxelGroundTables that is cheap to copy. See GridGround.
class VoxelGround : public VoxelSpace {
 public:
  using Shared = VoxelGroundTables;
  template <class Record>
  using Store = VoxelStore<Record>;

  explicit VoxelGround(const Shared& tables)
      : VoxelSpace(tables.plain_), tables_(&tables), is_even_(tables.is_even_.get()) {}

  void follow(const Shared& tables) { *this = VoxelGround(tables); }

  const MoveCosts& moves() const { return tables_->moves_; }
  Node after(Node node, unsigned move) const { return node + tables_->plain_.offset(move); }

  bool is_even() const { return is_even_ == nullptr; }

  std::uint32_t legal_moves(Node node) const {
    return tables_->plain_.successors(cell(node), start_link(node));
  }
  template <bool has_turns>
  std::uint32_t wanted_moves(Node node, Link last) const {
    if (is_even_ != nullptr && !(*is_even_)[place_in(tables_->plain_.extent(), cell(node))])
      return legal_moves(node);
    return wanted_on_even_ground<has_turns>(node, last);
  }
  template <bool has_turns>
  std::uint32_t wanted_on_even_ground(Node node, Link last) const {
    return tables_->plain_.successors(cell(node), last) |
           (has_turns ? legal_moves(node) & moves().kept_for_turns[last] : 0);
  }

  Cost step(Node node, unsigned move) const {
    if (is_even_ == nullptr) return moves().steps[move];
    return NarrowCosts::step(moves().weights[move],
                             tables_->array_.at(cell(node)) * tables_->factor_,
                             tables_->array_.at(cell(after(node, move))) * tables_->factor_);
  }
  /// Free voxels all have one letter.
  static bool has_entry_costs_round(Node /*node*/) { return false; }
  static Cost entry_cost(Node /*from*/, Node /*to*/) { return 0; }

  template <class Record>
  Store<Record> make_store() const {
    return Store<Record>(tables_->plain_.extent());
  }

  static std::size_t place_in(Extent extent, Cell voxel) {
    return (static_cast<std::size_t>(voxel.z) * extent.height + voxel.y) * extent.width + voxel.x;
  }

 private:
  const Shared* tables_;
  const std::vector<bool>* is_even_;
};

}  // namespace navbench::detail
