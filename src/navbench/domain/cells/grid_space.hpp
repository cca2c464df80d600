// A grid as a Space. Each cell stores which of its eight neighbours are free, and one table
// look-up turns that and the move that led there into the moves worth trying.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "navbench/core/compiler.hpp"
#include "navbench/core/prefetch.hpp"
#include "navbench/domain/cells/moves.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/search/packed_nodes.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// The neighbour that each bit of a cell's byte stands for.
inline constexpr std::array<Cell, 8> neighbours_by_bit{
    {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}};

/// By the last move and a cell's free neighbours: a bit for each move to try.
using SuccessorTable = std::array<std::array<std::uint8_t, 256>, neighbours_by_bit.size() + 1>;
SuccessorTable successor_table(const Moves& moves, Pruning pruning);

/// What all searchers of one grid share.
class GridTables {
 public:
  GridTables(const World& world, const Rules& rules, Pruning pruning);

  void update(const World& world, const Rules& rules, Changes changes);

  /// A bit for each move to try from `cell`, which was reached by the move `last`.
  unsigned successors(Cell cell, unsigned last) const {
    return successors_[last][free_neighbours_[std::size_t{stride_} * cell.y + cell.x]];
  }

  std::size_t bytes() const { return sizeof(*this) + free_neighbours_.size(); }

 private:
  friend class GridSpace;
  static constexpr int max_moves = 8;

  void fill_neighbours(const Grid& grid, const Terrain& terrain, Box box);

  /// Cells a row, with padding.
  std::uint32_t stride_;
  unsigned no_move_ = 0;
  std::array<std::int32_t, max_moves> offsets_{};
  std::array<std::int32_t, max_moves> costs_{};
  SuccessorTable successors_{};
  std::vector<std::uint8_t> free_neighbours_;
};

/// A view of GridTables that is cheap to copy.
class GridSpace {
 public:
  /// y * stride + x. No move leads off the map, so there is no border.
  using Node = std::uint32_t;
  using Link = unsigned;
  using Cost = std::int64_t;
  using Shared = GridTables;
  static constexpr Hooks hooks{.look_ahead = true, .follow = true};
  static constexpr int dimensions = 2;

  explicit GridSpace(const GridTables& tables)
      : tables_(&tables),
        free_neighbours_(tables.free_neighbours_.data()),
        stride_(tables.stride_),
        reciprocal_(UINT64_MAX / stride_ + 1) {}

  /// A bit for each move to try.
  unsigned moves_after(Node node, Link last) const {
    return tables_->successors_[last][free_neighbours_[node]];
  }

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    for_each_move(moves_after(node, last), last, [&](Link move) {
      visit(node + tables_->offsets_[move], tables_->costs_[move], move);
    });
  }

  /// Canonical routes run straight, so the cell two moves further on is likely to come up.
  NAVBENCH_ALWAYS_INLINE void look_ahead(Node node, Link move, const PackedNodes& nodes) const {
    const Node ahead = node + 2 * tables_->offsets_[move];
    prefetch_moves(ahead);
    nodes.prefetch(ahead);
  }
  NAVBENCH_ALWAYS_INLINE void prefetch_moves(Node node) const { prefetch(free_neighbours_, node); }

  /// Moves on to a later version of its tables.
  void follow(const GridTables& tables) { *this = GridSpace(tables); }

  Link start_link(Node /*start*/) const { return tables_->no_move_; }
  Node parent(Node node, Link last) const { return node - tables_->offsets_[last]; }

  Node node(Cell cell) const { return cell.y * stride_ + cell.x; }
  Cell cell(Node node) const {
    const auto y = static_cast<Node>(high_product(node, reciprocal_));
    return {static_cast<int>(node - y * stride_), static_cast<int>(y)};
  }

  std::size_t node_count() const { return tables_->free_neighbours_.size(); }
  /// No route costs more.
  Cost cost_bound() const {
    return static_cast<Cost>(node_count()) * StepCosts::in(dimensions).dearest();
  }
  PackedNodes make_nodes() const { return {node_count(), cost_bound()}; }

 private:
  const GridTables* tables_;
  const std::uint8_t* free_neighbours_;
  std::uint32_t stride_;
  /// Multiplying by it divides exactly by a stride above 1 (Lemire, Kaser and Kurz, 2019).
  std::uint64_t reciprocal_;
};

}  // namespace navbench::detail
