// Voxels as a Space. Nothing is stored for each voxel: a brick near an obstacle keeps its bits with
// a one-voxel halo, so that any voxel's neighbourhood is three loads, and all others share one.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

#include "navbench/domain/cells/bricks.hpp"
#include "navbench/domain/cells/moves.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/search/packed_nodes.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// A voxel's coordinates in one word, so that a move is one addition.
struct PackedVoxel {
  static constexpr int bits = 21;
  static constexpr std::int64_t mask = (std::int64_t{1} << bits) - 1;

  static std::int64_t pack(Cell cell) {
    return (cell.z * (mask + 1) + cell.y) * (mask + 1) + cell.x;
  }
  static Cell unpack(std::int64_t word) {
    return {static_cast<int>(word & mask), static_cast<int>(word >> bits & mask),
            static_cast<int>(word >> 2 * bits)};
  }
};

/// What all searchers of one voxel map share.
class VoxelTables {
 public:
  VoxelTables(const World& world, const Rules& rules, Pruning pruning);

  void update(const World& world, const Rules& rules, Changes changes);

  /// A bit for each move to try from `voxel`, which was reached by the move `last`.
  std::uint32_t successors(Cell voxel, unsigned last) const {
    const std::uint32_t halo = halo_of_brick_[layout_.index(voxel) / BrickLayout::volume];
    if (halo == open_halo) return in_the_open_[last];
    std::uint32_t illegal = 0;
    std::uint32_t wanted = in_the_open_[last];
    for (unsigned layer = 0; layer < 3; ++layer) {
      const unsigned blocked = halos_[halo].square(voxel, layer);
      illegal |= illegal_[layer][blocked];
      wanted |= forced_[last][layer][blocked];
    }
    return wanted & ~illegal;
  }

  Extent extent() const { return extent_; }
  unsigned no_move() const { return no_move_; }
  std::int64_t offset(unsigned move) const { return offsets_[move]; }
  std::int64_t cost(unsigned move) const { return costs_[move]; }
  std::size_t bytes() const;

 private:
  static constexpr int max_moves = 26;
  static constexpr std::uint32_t open_halo = 0;

  /// A brick and the voxels around it, as rows along x in which a set bit is blocked.
  struct Halo {
    static constexpr int side = BrickLayout::side + 2;
    /// One spare, because rows are read four at a time.
    std::array<std::uint16_t, side * side + 1> rows{};

    /// The nine bits around `voxel` in the layer below (0), at (1) or above it (2).
    unsigned square(Cell voxel, unsigned layer) const {
      static_assert(std::endian::native == std::endian::little);
      constexpr std::uint64_t three_of_each_row = 0x0007'0007'0007;
      // Moves the triples at bits 0, 16 and 32 to bits 55, 58 and 61.
      constexpr std::uint64_t gather = 1ULL << 55 | 1ULL << 42 | 1ULL << 29;
      std::uint64_t four_rows = 0;
      std::memcpy(&four_rows,
                  &rows[(BrickLayout::rest(voxel.z) + layer) * side + BrickLayout::rest(voxel.y)],
                  sizeof four_rows);
      return (four_rows >> BrickLayout::rest(voxel.x) & three_of_each_row) * gather >> 55;
    }
  };

  /// Sets of moves, by a layer of the neighbourhood and its nine blocked bits.
  using ByLayer = std::array<std::array<std::uint32_t, 512>, 3>;

  static void add_move(ByLayer& table, unsigned move, Neighbourhood if_any_blocked);
  static Halo read_halo(const Voxels& voxels, Cell corner);
  void fill_halos(const Voxels& voxels);

  Extent extent_;
  BrickLayout layout_;
  unsigned no_move_ = 0;
  std::array<std::int64_t, max_moves> offsets_{};
  std::array<std::int64_t, max_moves> costs_{};
  /// By the last move: the moves that are never skipped, and those that an obstacle forces.
  std::array<std::uint32_t, max_moves + 1> in_the_open_{};
  std::vector<ByLayer> forced_;
  ByLayer illegal_{};
  std::vector<std::uint32_t> halo_of_brick_;
  std::vector<Halo> halos_;
  /// Bricks may share the halos that were read at first. Each later one is one brick's, or vacant.
  std::uint32_t shared_halos_ = 0;
  std::vector<std::uint32_t> vacant_halos_;
};

/// Records for the bricks that a search touches.
class VoxelNodes {
 public:
  VoxelNodes(Extent extent, std::int64_t cost_bound) : pages_(extent), origin_(cost_bound) {}

  std::int64_t reset() {
    pages_.detach_all();
    return origin_.next([this] { pages_.clear(); });
  }
  PackedRecord& operator[](std::int64_t node) { return pages_[PackedVoxel::unpack(node)]; }
  std::size_t bytes() const { return pages_.bytes(); }

 private:
  BrickPages<PackedRecord> pages_;
  FallingOrigin origin_;
};

/// A view of VoxelTables that is cheap to copy.
class VoxelSpace {
 public:
  /// A PackedVoxel.
  using Node = std::int64_t;
  using Link = unsigned;
  using Cost = std::int64_t;
  using Shared = VoxelTables;
  static constexpr Hooks hooks{.follow = true};
  static constexpr int dimensions = 3;

  explicit VoxelSpace(const VoxelTables& tables) : tables_(&tables) {}

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    for_each_move(tables_->successors(cell(node), last), last, [&](Link move) {
      visit(node + tables_->offset(move), tables_->cost(move), move);
    });
  }

  /// Moves on to a later version of its tables.
  void follow(const VoxelTables& tables) { tables_ = &tables; }

  Link start_link(Node /*start*/) const { return tables_->no_move(); }
  Node parent(Node node, Link last) const { return node - tables_->offset(last); }

  static Node node(Cell cell) { return PackedVoxel::pack(cell); }
  static Cell cell(Node node) { return PackedVoxel::unpack(node); }

  /// No route costs more.
  Cost cost_bound() const {
    return static_cast<Cost>(tables_->extent().cells()) * StepCosts::in(dimensions).dearest();
  }
  VoxelNodes make_nodes() const { return {tables_->extent(), cost_bound()}; }

 private:
  const VoxelTables* tables_;
};

}  // namespace navbench::detail
