// The wide space: a grid or voxels under any mix of costs. With a turn cost, a node is a cell and
// the heading in which it was reached. Where no cost varies around a node, it prunes as
// the plain spaces do.
#pragma once

#include <numbers>

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/cell_pages.hpp"
#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/world/cost_model.hpp"

namespace navbench::detail {

/// A cost in fixed point. Sums are exact, so no number of penalties blurs the steps beside them.
using WideCost = Int128;
inline constexpr double wide_unit = 0x1p44;

inline WideCost to_wide(double cost) {
  const double scaled = cost * wide_unit;
  // Only the first of these conversions is one instruction.
  if (scaled < 0x1p63) [[likely]]
    return static_cast<std::int64_t>(scaled);
  return static_cast<WideCost>(scaled);
}

using WideHeuristic = BasicHeuristic<WideCost>;

/// What all searchers of one problem share. Obstacles are no part of it.
class PricedTables : public LegalMoves {
 public:
  PricedTables(const World& world, const Rules& rules, Pruning pruning)
      : LegalMoves(world, rules, pruning),
        least_factor_(least_factor(world, rules)),
        headings_(rules.turn_cost > 0 ? moves().count() + 1 : 1),
        turn_costs_(headings_) {
    for (unsigned heading = 1; heading < headings_; ++heading) {
      for (unsigned move = 0; move < moves().count(); ++move) {
        const double degrees = degrees_between(centre_of(moves().offset(heading - 1)),
                                               centre_of(moves().offset(move)));
        turn_costs_[heading][move] = to_wide(rules.turn_cost * degrees / 90);
      }
    }
  }

  /// Cheaper terrain would make the heuristic inadmissible.
  bool can_update(const World& world, const Rules& rules, Changes changes) const {
    return !has_factor_below(least_factor_, world, rules, changes);
  }
  void update(const World& world, const Rules& rules, Changes changes) {
    LegalMoves::update(world, rules, changes);
  }

  WideHeuristic heuristic(HeuristicKind metric, double weight) const {
    return {metric,
            weight,
            {to_wide(least_factor_), to_wide(least_factor_ * std::numbers::sqrt2),
             to_wide(least_factor_ * std::numbers::sqrt3)}};
  }

  /// Heading 0 is none, from which any turn is free. The others are move numbers plus one.
  unsigned headings() const { return headings_; }
  WideCost turn_cost(unsigned heading, unsigned move) const { return turn_costs_[heading][move]; }

 private:
  double least_factor_;
  unsigned headings_;
  std::vector<std::array<WideCost, CostModel::max_steps>> turn_costs_;
};

struct HeadedCell {
  Cell cell;
  unsigned heading = 0;

  friend bool operator==(const HeadedCell&, const HeadedCell&) = default;
};

class PricedNodes {
 public:
  class Record {
   public:
    WideCost cost() const { return bits_ >> cost_shift; }
    unsigned link() const { return static_cast<unsigned>(bits_) & link_mask; }
    bool is_open_by(unsigned by) const { return (bits_ & open_flag) != 0 && link() == by; }
    void open(WideCost at, unsigned by) { bits_ = at << cost_shift | open_flag | by; }
    void close() { bits_ &= ~WideCost{open_flag}; }
    void close(WideCost at) { bits_ = at << cost_shift | link(); }

   private:
    static constexpr int cost_shift = 11;
    static constexpr unsigned open_flag = 1U << (cost_shift - 1);
    static constexpr unsigned link_mask = open_flag - 1;

    WideCost bits_ = WideCost{1} << 126;
  };

  explicit PricedNodes(const PricedTables& tables) : pages_(tables.extent(), tables.headings()) {}

  WideCost reset() {
    pages_.clear();
    return 0;
  }
  Record& operator[](HeadedCell node) { return pages_.at(node.cell, node.heading); }
  std::size_t bytes() const { return pages_.bytes(); }

 private:
  CellPages<Record> pages_;
};

class PricedSpace {
 public:
  using Node = HeadedCell;
  /// The move, plus `move_span` times the parent's heading.
  using Link = unsigned;
  using Cost = WideCost;
  using Shared = PricedTables;
  static constexpr Hooks hooks{.begin_search = true, .follow = true};

  explicit PricedSpace(const PricedTables& tables) : tables_(&tables) {}

  void follow(const PricedTables& tables) { tables_ = &tables; }

  void begin_search(Query query, const CostModel* prices) {
    goal_ = query.goal;
    prices_ = prices;
    penalty_ = to_wide(prices->avoid_cost());
  }

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    const std::uint32_t legal = prices_->is_even_around(node.cell) ? tables_->after(node.cell, last)
                                                                   : tables_->from(node.cell);
    auto& [cells, prices] = *scratch_;
    std::size_t count = 0;
    for (auto moves = legal; moves != 0; moves &= moves - 1) {
      cells[count++] = node.cell + tables_->moves().offset(std::countr_zero(moves));
    }
    prices_->of_steps(node.cell, {cells.data(), count}, prices.data());
    std::size_t i = 0;
    for (auto moves = legal; moves != 0; moves &= moves - 1, ++i) {
      const unsigned move = std::countr_zero(moves);
      // All ways into the goal meet in one node, since no turn follows.
      const bool has_heading = tables_->headings() > 1 && cells[i] != goal_;
      visit(Node{cells[i], has_heading ? move + 1 : 0},
            to_wide(prices[i].plain) + penalty_ * static_cast<std::int64_t>(prices[i].exposure) +
                tables_->turn_cost(node.heading, move),
            move + move_span * node.heading);
    }
  }

  Link start_link(Node /*start*/) const { return tables_->moves().count(); }
  Node parent(Node node, Link link) const {
    return {node.cell - tables_->moves().offset(link % move_span), link / move_span};
  }

  static Node node(Cell cell) { return {cell}; }
  static Cell cell(Node node) { return node.cell; }
  PricedNodes make_nodes() const { return PricedNodes(*tables_); }

 private:
  static constexpr unsigned move_span = 32;

  /// Clearing these on the stack would take a good part of each expansion.
  struct Scratch {
    std::array<Cell, CostModel::max_steps> cells;
    std::array<Price, CostModel::max_steps> prices;
  };

  const PricedTables* tables_;
  const CostModel* prices_ = nullptr;
  WideCost penalty_ = 0;
  Cell goal_;
  std::shared_ptr<Scratch> scratch_ = std::make_shared<Scratch>();
};

struct PricedOrder {
  static constexpr Hooks hooks{.aim_at = true};
  WideHeuristic heuristic;
  bool may_reopen = true;
  Cell goal{};

  void aim_at(Query query) { goal = query.goal; }
  /// The formula for three dimensions serves grids too, where z is 0.
  WideCost key(HeadedCell node, WideCost g) const {
    return g + heuristic.estimate<3>(node.cell - goal);
  }
  bool reopens() const { return may_reopen; }
};

}  // namespace navbench::detail
