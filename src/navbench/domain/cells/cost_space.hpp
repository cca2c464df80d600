// The space of the fast kernels: a grid or voxels under terrain, a cost array, entry costs,
// obstacles and a turn cost, in narrow costs. Obstacles come with each search, and only the cells
// at their edges are priced step by step.
#pragma once

#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/move_costs.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/search/tiered_buckets.hpp"

namespace navbench::detail {

/// `Ground` is a GridGround or a VoxelGround.
template <class Ground>
class CostSpace : public Ground {
 public:
  using Node = typename Ground::Node;
  using Link = typename Ground::Link;
  using Cost = std::int64_t;
  static constexpr Hooks hooks{
      .look_ahead = Ground::hooks.look_ahead, .begin_search = true, .follow = true};

  /// Backwards, a step costs what the step the other way does, as a search from the goal needs.
  explicit CostSpace(const Ground& ground, bool is_backwards = false)
      : Ground(ground), is_backwards_(is_backwards) {}

  void begin_search(Query /*query*/, const CostModel* prices) {
    obstacles_ = prices->obstacles().empty() ? nullptr : &prices->obstacle_index();
    if (obstacles_ != nullptr) penalty_ = this->moves().costs.of(prices->avoid_cost());
  }

  /// These throw CostsOutOfRange. The first takes no heed of a turn cost.
  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    for_each_step<false>(node, last, visit);
  }
  template <class Visit>
  void for_each_turning_successor(Node node, Link last, Visit visit) const {
    for_each_step<true>(node, last, visit);
  }
  Cost turn_cost(Link last, Link next) const { return this->moves().turns[last][next]; }

  auto make_nodes() const { return this->template make_store<PackedRecord>(); }

 private:
  using Surcharges = MoveCosts::ByMove<Cost>;
  /// Stands for a penalty that differs from step to step.
  static constexpr Cost at_an_edge = -1;

  template <bool has_turns, class Visit>
  void for_each_step(Node node, Link last, Visit visit) const {
    std::uint32_t wanted = this->template wanted_moves<has_turns>(node, last);
    const Cost penalty = obstacles_ == nullptr ? 0 : penalty_round(node);
    const bool differ = penalty == at_an_edge || this->has_entry_costs_round(node);
    if (!has_turns && !differ && wanted == 1U << last) [[likely]]
      return visit(this->after(node, last), this->step(node, last) + penalty, last);

    Surcharges own;  // NOLINT(cppcoreguidelines-pro-type-member-init): set where it is read
    if (differ) [[unlikely]] {
      if (has_counts() && !this->has_entry_costs_round(node)) {
        wanted = fill_from_counts(node, last, wanted, own);
      } else {
        if (penalty == at_an_edge) wanted = this->legal_moves(node);
        CostSpace(*this).fill_surcharges(node, wanted, own);
      }
    }
    for (; wanted != 0; wanted &= wanted - 1) {
      const Link move = std::countr_zero(wanted);
      visit(this->after(node, move),
            this->step(node, move) + (differ ? own[move] : penalty) +
                (has_turns ? turn_cost(last, move) : 0),
            move);
    }
  }

  /// That of every step among the node and its neighbours, or `at_an_edge`.
  Cost penalty_round(Node node) const {
    if constexpr (Ground::dimensions == 2) {
      const std::uint8_t mark = obstacles_->marks().mark(node);
      if (mark == 0) return 0;
      if (has_counts()) return mark >= ObstacleMarks::at_a_rim ? at_an_edge : mark * penalty_;
    } else if (!obstacles_->may_be_near(this->cell(node))) {
      return 0;
    }
    const Cell cell = this->cell(node);
    constexpr double margin = Ground::dimensions == 2 ? 1.42 : 1.74;
    Cost penalty = 0;
    for (const std::uint32_t place : obstacles_->near(cell)) {
      const Obstacle& obstacle = obstacles_->all()[place];
      const Position away = obstacle.at - centre_of(cell);
      const double outer = obstacle.reach() + margin;
      const double inner = obstacle.reach() - margin;
      if (dot(away, away) > outer * outer) continue;
      if (inner < 0 || dot(away, away) > inner * inner) return at_an_edge;
      penalty = with_penalty(penalty);
    }
    return penalty;
  }

  bool has_counts() const {
    return Ground::dimensions == 2 && obstacles_ != nullptr && obstacles_->marks().has_counts();
  }

  /// Returns the moves to try. A detour is no reason to skip one if it pays more penalties than the
  /// node does. Counts are small enough that no sum passes the range.
  std::uint32_t fill_from_counts(Node node, Link last, std::uint32_t wanted,
                                 Surcharges& surcharges) const {
    const ObstacleMarks& marks = obstacles_->marks();
    const std::uint32_t legal = this->legal_moves(node);
    const int own = marks.count(node);
    for (std::uint32_t left = legal; left != 0; left &= left - 1) {
      const Link move = std::countr_zero(left);
      const int count = marks.count(this->after(node, move));
      surcharges[move] = (is_backwards_ ? own : count) * penalty_;
      wanted |= count > own ? this->moves().skipped_through[last][move] : 0;
    }
    return this->moves().count == 8 ? wanted & legal : legal;
  }

  Cost with_penalty(Cost cost) const {
    if (cost > max_narrow_cost - penalty_) throw CostsOutOfRange();
    return cost + penalty_;
  }

  /// It is called on a copy, so that the loop's own space can stay in registers.
  NAVBENCH_NOINLINE void fill_surcharges(Node node, std::uint32_t wanted,
                                         Surcharges& surcharges) const {
    const Cell here = this->cell(node);
    const auto near =
        obstacles_ == nullptr ? std::span<const std::uint32_t>() : obstacles_->near(here);
    const bool has_entry_costs = this->has_entry_costs_round(node);
    for (; wanted != 0; wanted &= wanted - 1) {
      const unsigned move = std::countr_zero(wanted);
      Node from = node;
      Node to = this->after(node, move);
      if (is_backwards_) std::swap(from, to);
      Cost sum = has_entry_costs ? this->entry_cost(from, to) : 0;
      const Cell entered = is_backwards_ ? here : here + this->moves().offsets[move];
      for (const std::uint32_t place : near) {
        if (obstacles_->all()[place].reaches(entered)) sum = with_penalty(sum);
      }
      surcharges[move] = sum;
    }
  }

  bool is_backwards_;
  const ObstacleIndex* obstacles_ = nullptr;
  Cost penalty_ = 0;
};

/// A ground that `is_even`, with nothing left to ask about that at run time.
template <class Ground>
struct EvenGround : Ground {
  using Node = typename Ground::Node;

  explicit EvenGround(const Ground& ground) : Ground(ground) {}

  template <bool has_turns>
  std::uint32_t wanted_moves(Node node, unsigned last) const {
    return this->template wanted_on_even_ground<has_turns>(node, last);
  }
  std::int64_t step(Node /*node*/, unsigned move) const { return this->moves().steps[move]; }
  static bool has_entry_costs_round(Node /*node*/) { return false; }
};

/// One that is not, for an order whose keys are cheap enough to work out in vain (see RingLoop).
template <class Ground>
struct UnevenGround : Ground {
  static constexpr bool is_erratic = Ground::dimensions == 2;

  explicit UnevenGround(const Ground& ground) : Ground(ground) {}
};

}  // namespace navbench::detail
