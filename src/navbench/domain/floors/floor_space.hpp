// A level's floors as a Space. A node's legal moves stand in for a grid cell's free neighbours, so
// the grid's table prunes here too: a detour through two such neighbours follows links of its own.
#pragma once

#include <span>

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/domain.hpp"
#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {

/// Gives `result` the path through these cells, listed from the goal back to the start, and its
/// length from above. Only level stretches leave out the cells inside them.
void set_path_on_floors(Result& result, std::span<const Cell> from_goal);

/// What all searchers of one level share.
class FloorTables {
 public:
  FloorTables(Map map, const Rules& rules, Pruning pruning);

  std::size_t bytes() const {
    return sizeof(*this) + legal_moves_.size() * (1 + sizeof(FloorGraph::Place));
  }

 private:
  friend class FloorSpace;
  static constexpr unsigned straight_moves = 4;

  struct Move {
    /// The sides to leave by. A straight move has only the first.
    std::array<std::uint8_t, 2> sides;
    std::int32_t cost;
  };

  Map map_;
  unsigned no_move_ = 0;
  std::array<Move, neighbours_by_bit.size()> moves_{};
  SuccessorTable successors_{};
  /// By node, with the bits of `neighbours_by_bit`.
  std::vector<std::uint8_t> legal_moves_;
};

/// A view of FloorTables that is cheap to copy.
class FloorSpace {
 public:
  using Node = FloorGraph::Node;
  using Link = unsigned;
  using Cost = std::int64_t;
  using Shared = FloorTables;
  static constexpr Hooks hooks{.look_ahead = true, .set_path = true};
  /// Costs and estimates are measured from above.
  static constexpr int dimensions = 2;

  explicit FloorSpace(const FloorTables& tables)
      : tables_(&tables),
        places_(graph().places().data()),
        legal_moves_(tables.legal_moves_.data()) {}

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    for_each_move(tables_->successors_[last][legal_moves_[node]], last, [&](Link move) {
      visit(after(node, move, 0), tables_->moves_[move].cost, move);
    });
  }

  /// Canonical routes run straight, so the node one move further on is likely to come up.
  NAVBENCH_ALWAYS_INLINE void look_ahead(Node node, Link move, const PackedNodes& nodes) const {
    const Node ahead = places_[node].next[tables_->moves_[move].sides[0]];
    prefetch(places_, ahead);
    prefetch(legal_moves_, ahead);
    nodes.prefetch(ahead);
  }

  Link start_link(Node /*start*/) const { return tables_->no_move_; }
  Node parent(Node node, Link last) const { return after(node, last, 1); }

  Node node(Cell cell) const { return graph().node_at(cell); }
  Cell cell(Node node) const { return places_[node].cell; }

  static void set_path(Result& result, std::span<const Cell> from_goal) {
    set_path_on_floors(result, from_goal);
  }
  /// No route costs more.
  Cost cost_bound() const { return Cost{graph().size()} * StepCosts::in(dimensions).dearest(); }
  PackedNodes make_nodes() const { return {graph().size(), cost_bound()}; }

 private:
  const FloorGraph& graph() const { return *tables_->map_->floors(); }

  /// The move is legal. With `back` 1, it is taken the other way.
  Node after(Node node, Link move, unsigned back) const {
    const auto [first, second] = tables_->moves_[move].sides;
    const Node beside = places_[node].next[first ^ back];
    return move < FloorTables::straight_moves ? beside : places_[beside].next[second ^ back];
  }

  const FloorTables* tables_;
  const FloorGraph::Place* places_;
  const std::uint8_t* legal_moves_;
};

}  // namespace navbench::detail
