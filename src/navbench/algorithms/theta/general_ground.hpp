// What Theta*'s loop runs on in any world and under any rules: one thread's records and open list,
// over a `Field` that threads share. Its comments hold for PlainGround too.
#pragma once

#include <bit>
#include <cmath>
#include <optional>

#include "navbench/domain/cells/cell_pages.hpp"
#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/search/open_lists.hpp"
#include "navbench/world/cost_model.hpp"
#include "navbench/world/sight.hpp"

namespace navbench::detail {

class GeneralGround {
 public:
  struct Field : LegalMoves {
    Field(const World& world, const Rules& rules)
        : LegalMoves(world, rules), sight(world, rules), cheapest(least_factor(world, rules)) {}

    bool can_update(const World& world, const Rules& rules, Changes changes) const {
      return !has_factor_below(cheapest, world, rules, changes);
    }
    void update(const World& world, const Rules& rules, Changes changes) {
      LegalMoves::update(world, rules, changes);
      sight = Sight(world, rules);
    }

    Sight sight;
    double cheapest;
  };

  static constexpr bool takes_costs = true;
  using Node = Cell;
  struct Way {
    double g = INFINITY;
    Node parent;
  };
  /// What a look from a parent tells the next look from there.
  struct View {};
  struct Opened {
    Node node;
    Way way;
    View view;
    /// Its last segment has been neither looked along nor priced. Only a lazy search asks.
    bool is_hoped;
  };

  GeneralGround(const Field& field, double /*weight*/) : field_(&field), records_(field.extent()) {}

  const Field& field() const { return *field_; }
  void follow(const Field& field) { field_ = &field; }
  std::size_t bytes() const { return records_.bytes() + open_.bytes(); }

  static Node node(Cell cell) { return cell; }
  static Cell cell(Node node) { return node; }
  /// No segment between the two costs less.
  double at_least(Cell from, Cell to) const {
    const Position span = centre_of(to - from);
    return field_->cheapest * std::sqrt(dot(span, span));
  }
  /// `view` is from `from` to a neighbour of `to`. If this is true, it has moved on to `to`.
  bool is_clear(Cell from, Cell to, View& /*view*/) const {
    return field_->sight.is_clear(from, to);
  }
  static View first_view(Cell /*from*/, Cell /*neighbour*/) { return {}; }

  void clear_records() { records_.clear(); }
  void clear_open(double first_key) { open_.reset(first_key); }

  /// Infinite if it is unseen.
  double g(Node node) { return records_.at(node).way.g; }
  Way closed_way(Node node) { return records_.at(node).way; }

  void open(const Opened& opened, Cell /*cell*/, double key) {
    records_.at(opened.node) = {opened.way, opened.is_hoped ? State::hoped : State::open};
    open_.push({opened.node, opened.way.g}, key, opened.way.g);
  }
  /// The node to expand next, which `pop` takes off the list.
  std::optional<Opened> best() {
    for (; !open_.empty(); open_.pop()) {
      const auto [node, g] = open_.top();
      const auto [way, state] = records_.at(node);
      if (state != State::closed && way.g == g) return Opened{node, way, {}, state == State::hoped};
    }
    return std::nullopt;
  }
  void pop() { open_.pop(); }
  void close(Node node, Way way) { records_.at(node) = {way, State::closed}; }

  /// Calls `visit(node, cell)` for each neighbour that a way through `parent` might improve.
  template <class Visit>
  void for_each_successor(Node node, Cell /*cell*/, Node /*parent*/, Visit visit) {
    for_each_neighbour(node, /*is_closed=*/false, visit);
  }
  template <class Visit>
  void for_each_closed_neighbour(Node node, Cell /*cell*/, Visit visit) {
    for_each_neighbour(node, /*is_closed=*/true, visit);
  }

 private:
  enum class State : std::uint8_t { unseen, hoped, open, closed };
  struct Record {
    Way way;
    State state = State::unseen;
  };
  struct Entry {
    Node node;
    double g;
  };

  template <class Visit>
  void for_each_neighbour(Cell cell, bool is_closed, Visit visit) {
    for (auto moves = field_->from(cell); moves != 0; moves &= moves - 1) {
      const Cell next = cell + field_->moves().offset(std::countr_zero(moves));
      if ((records_.at(next).state == State::closed) == is_closed) visit(next, next);
    }
  }

  const Field* field_;
  CellPages<Record> records_;
  BinaryHeap<Entry, double> open_;
};

}  // namespace navbench::detail
