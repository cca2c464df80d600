// A grid's terrain, cost array and entry costs, as the fast kernels read them.
//
// Pruning is worked out for each cell from the true costs round it, as in weighted jump point
// search (Carlson and others, 2023): a move is skipped if the parent reaches its end more cheaply
// by another way, or as cheaply with a straighter last move. Of the optimal ways into a cell, the
// one with the straightest last move is then never skipped.
#pragma once

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/move_costs.hpp"
#include "navbench/search/cleared_nodes.hpp"

namespace navbench::detail {

/// What all searchers of one grid share. Obstacles are no part of it.
class GridGroundTables {
 public:
  GridGroundTables(const World& world, const Rules& rules, const NarrowCosts& costs,
                   Pruning pruning);

  bool can_update(const World& world, const Rules& rules, Changes changes) const {
    return moves_.costs.holds_after(world, rules, changes);
  }
  void update(const World& world, const Rules& rules, Changes changes);

  std::size_t bytes() const {
    return sizeof(*this) + plain_.bytes() + grounds_.size() * sizeof(Ground) +
           letters_.size() * sizeof(Letter);
  }

 private:
  friend class GridGround;
  static constexpr unsigned max_moves = 8;

  struct Ground {
    double factor = 0;
    /// By the last move: a bit for each move to try.
    std::array<std::uint8_t, max_moves> successors{};
  };
  struct Letter {
    unsigned char code = 0;
    bool borders_another = false;
  };
  /// Another way from the parent to where `next` leads, by one move or two.
  struct Detour {
    unsigned next;
    unsigned first;
    std::optional<unsigned> second;
    /// It wins if it costs less than the way through the cell and this much more.
    std::int64_t allowance;
  };

  void list_detours(const Moves& moves, Pruning pruning);
  void fill_factors(const World& world, const Rules& rules, Box box);
  void fill_successors(GridSpace::Node node);
  std::int64_t step(GridSpace::Node from, unsigned move) const;
  std::int64_t entry_cost(GridSpace::Node from, GridSpace::Node to) const {
    return letters_[from].code == letters_[to].code ? 0 : entry_costs_[letters_[to].code];
  }

  GridTables plain_;
  MoveCosts moves_;
  std::array<GridSpace::Node, max_moves> offsets_{};
  /// By the last move.
  std::array<std::vector<Detour>, max_moves> detours_;
  bool skips_way_back_;
  std::array<std::int64_t, 256> entry_costs_{};
  /// Empty if all the ground costs the same.
  std::vector<Ground> grounds_;
  /// Empty without entry costs.
  std::vector<Letter> letters_;
};

/// A view of GridGroundTables that is cheap to copy. VoxelGround has the same members.
class GridGround : public GridSpace {
 public:
  using Shared = GridGroundTables;
  template <class Record>
  using Store = ClearedNodes<Record>;

  explicit GridGround(const Shared& tables)
      : GridSpace(tables.plain_),
        tables_(&tables),
        grounds_(tables.grounds_.empty() ? nullptr : tables.grounds_.data()),
        letters_(tables.letters_.empty() ? nullptr : tables.letters_.data()) {}

  void follow(const Shared& tables) { *this = GridGround(tables); }

  const MoveCosts& moves() const { return tables_->moves_; }
  Node after(Node node, unsigned move) const { return node + tables_->offsets_[move]; }

  /// Whether all of it costs the same. No edit that the tables follow changes that.
  bool is_even() const { return grounds_ == nullptr; }

  std::uint32_t legal_moves(Node node) const { return moves_after(node, start_link(node)); }
  template <bool has_turns>
  std::uint32_t wanted_moves(Node node, Link last) const {
    if (is_even()) return wanted_on_even_ground<has_turns>(node, last);
    return last == start_link(node) ? legal_moves(node) : grounds_[node].successors[last];
  }
  template <bool has_turns>
  std::uint32_t wanted_on_even_ground(Node node, Link last) const {
    return moves_after(node, last) |
           (has_turns ? legal_moves(node) & moves().kept_for_turns[last] : 0);
  }

  /// Without any entry cost.
  Cost step(Node node, unsigned move) const {
    if (grounds_ == nullptr) return moves().steps[move];
    return NarrowCosts::step(moves().weights[move], grounds_[node].factor,
                             grounds_[after(node, move)].factor);
  }
  bool has_entry_costs_round(Node node) const {
    return letters_ != nullptr && letters_[node].borders_another;
  }
  Cost entry_cost(Node from, Node to) const { return tables_->entry_cost(from, to); }

  Cost step_and_entry(Node node, unsigned move) const {
    return grounds_ == nullptr ? step(node, move) : tables_->step(node, move);
  }

  /// Routes mostly run straight, so the cell two moves further on is likely to come up.
  NAVBENCH_ALWAYS_INLINE void look_ahead(Node node, Link move,
                                         const Store<PackedRecord>& nodes) const {
    const Node ahead = node + 2 * tables_->offsets_[move];
    is_even() ? prefetch_moves(ahead) : prefetch(grounds_, ahead);
    nodes.prefetch(ahead);
  }

  template <class Record>
  Store<Record> make_store() const {
    return Store<Record>(node_count());
  }

 private:
  const Shared* tables_;
  const Shared::Ground* grounds_;
  const Shared::Letter* letters_;
};

}  // namespace navbench::detail
