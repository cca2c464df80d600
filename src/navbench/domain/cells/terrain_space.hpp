// A grid with terrain factors as a Space: the fast one, with narrow costs.
//
// It prunes as the plain grid does, except that a detour counts only if it keeps to cells of the
// node's own factor. Such a detour is as cheap as it is on a plain grid, so the same proof holds.
#pragma once

#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/whole_factors.hpp"

namespace navbench::detail {

class TerrainTables {
 public:
  TerrainTables(const World& world, const Rules& rules, const WholeFactors& factors,
                Pruning pruning);

  /// False if the changes bring in a letter that has no number.
  bool can_update(const World& world, const Rules& rules, Changes changes) const;
  void update(const World& world, const Rules& rules, Changes changes);

  std::size_t bytes() const {
    return sizeof(*this) + plain_.bytes() + ground_.size() * sizeof(Ground);
  }

 private:
  friend class TerrainSpace;
  static constexpr int max_moves = 8;

  struct Ground {
    std::uint16_t factor = 0;
    /// A bit for each legal move.
    std::uint8_t moves = 0;
    /// A bit for each neighbour that is free and has the same factor.
    std::uint8_t alike = 0;
  };

  void fill_ground(const Grid& letters, Box box);

  GridTables plain_;
  WholeFactors factors_;
  std::int64_t dearest_step_;
  std::array<std::uint32_t, max_moves> offsets_{};
  std::array<std::int32_t, max_moves> costs_{};
  /// By the last move and a cell's `alike`: a bit for each move that is not skipped.
  std::array<std::array<std::uint8_t, 256>, max_moves + 1> wanted_{};
  std::vector<Ground> ground_;
};

class TerrainSpace : public GridSpace {
 public:
  using Shared = TerrainTables;

  explicit TerrainSpace(const TerrainTables& tables)
      : GridSpace(tables.plain_), terrain_(&tables), ground_(tables.ground_.data()) {}

  void follow(const TerrainTables& tables) { *this = TerrainSpace(tables); }

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    const TerrainTables::Ground here = ground_[node];
    for (unsigned moves = here.moves & terrain_->wanted_[last][here.alike]; moves != 0;
         moves &= moves - 1) {
      const Link move = std::countr_zero(moves);
      const Node next = node + terrain_->offsets_[move];
      visit(next, Cost{terrain_->costs_[move]} * (here.factor + ground_[next].factor), move);
    }
  }

  [[gnu::always_inline]] void look_ahead(Node node, Link move, const PackedNodes& nodes) const {
    const Node ahead = node + 2 * terrain_->offsets_[move];
    prefetch(ground_, ahead);
    nodes.prefetch(ahead);
  }

  PackedNodes make_nodes() const {
    return {node_count(), static_cast<Cost>(node_count()) * terrain_->dearest_step_};
  }

 private:
  const TerrainTables* terrain_;
  const TerrainTables::Ground* ground_;
};

}  // namespace navbench::detail
