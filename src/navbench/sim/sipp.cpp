#include "navbench/sim/sipp.hpp"

#include "navbench/core/boxes.hpp"
#include "navbench/sim/vectors.hpp"

namespace navbench::detail::sim {
namespace {

/// Above 1, so that one wait does not reopen all that lies behind it.
constexpr double estimate_weight = 1.25;
/// A cell away from the route counts for more than one along it, which keeps the search on it.
constexpr double off_route_weight = 1.4;
constexpr std::size_t guides_in_view = 4;
constexpr std::uint64_t spare_expansions = 64;
constexpr std::uint64_t expansions_a_guide = 12;
constexpr int span_bits = 16;

}  // namespace

/// The cells round one, looked up once for all its moves.
struct Sipp::Surroundings {
  struct Entry {
    bool is_free = false;
    std::span<const Booking> held{};
  };
  Cell centre;
  std::array<Entry, 27> entries{};

  std::size_t place(Cell cell) const {
    const Cell offset = cell - centre + Cell{1, 1, 1};
    return (offset.z * 3 + offset.y) * 3 + offset.x;
  }
  const Entry& operator[](Cell cell) const { return entries[place(cell)]; }
};

Sipp::Sipp(const Order& order, const Arena& arena, const ReservationTable& bookings)
    : arena_(&arena),
      bookings_(&bookings),
      agent_(order.agent),
      ticks_a_cell_(order.ticks_a_cell),
      turn_cost_(arena.rules().turn_cost),
      tolerance_(bookings.is_vacant(cell_at(order.route.back()), order.start.arrive, order.agent)
                     ? 0
                     : order.tolerance),
      stands_aside_(order.stands_aside) {
  lay_guide(order.route);
  most_expanded_ = std::min(spare_expansions + expansions_a_guide * guide_.size(),
                            arena.rules().budget.max_expanded.value_or(UINT64_MAX));
  const double now = order.start.arrive;
  Node start{order.start.cell, now, now, forever, 0, 0};
  for (const Booking& held : bookings.of(start.cell, agent_)) {
    if (held.agent == agent_ || held.begin <= now) continue;
    start.deadline = std::min(start.deadline, held.begin);
  }
  // The agent has moved on since the route was asked for, but the nearest guide may be behind a
  // wall.
  std::size_t nearest = 0;
  const auto away = [&](std::size_t i) { return distance(centre_of(start.cell), guide_[i].at); };
  while (nearest + 1 < guide_.size() && away(nearest + 1) < away(nearest)) ++nearest;
  estimate(start, nearest, guides_in_view);
  open(start, (1U << span_bits) - 1);
}

double Sipp::turn_price(Position before, Position after) const {
  if (turn_cost_ == 0 || before == Position{} || after == Position{}) return 0;
  return turn_cost_ * degrees_between(before, after) / 90;
}

/// What a step costs beyond its time, in cells of the cheapest ground.
double Sipp::surcharge(Cell from, Cell to) const {
  const CostModel* prices = arena_->prices();
  if (prices == nullptr || on_route_.contains(index_of(to, arena_->world().extent()))) return 0;
  Price price;
  prices->of_steps(from, {&to, 1}, &price);
  return std::max(0.0,
                  prices->total(price) / arena_->least_factor() - length(centre_of(to - from)));
}

void Sipp::lay_guide(const std::vector<Position>& route) {
  guide_.push_back({centre_of(cell_at(route.back())), 0, 0});
  for (std::size_t i = route.size() - 1; i > 0; --i) {
    const Position leg = route[i] - route[i - 1];
    const double longest = std::max({std::abs(leg.x), std::abs(leg.y), std::abs(leg.z)});
    const int parts = static_cast<int>(std::ceil(longest));
    double turn = i + 1 < route.size() ? turn_price(leg, route[i + 1] - route[i]) : 0;
    for (int part = parts - 1; part >= 0; --part, turn = 0) {
      const double step = length(leg) / parts;
      guide_.push_back({route[i - 1] + leg * (static_cast<double>(part) / parts),
                        guide_.back().length_left + step, guide_.back().cost_left + step + turn});
    }
  }
  std::ranges::reverse(guide_);
  for (std::size_t i = 1; i < route.size() && arena_->prices() != nullptr; ++i) {
    for_each_crossed_cell(route[i - 1], route[i], [this](Cell cell, double, double) {
      on_route_.insert(index_of(cell, arena_->world().extent()));
      return true;
    });
  }
}

void Sipp::estimate(Node& node, std::size_t first, std::size_t count) const {
  node.estimate = forever;
  for (std::size_t i = first; i < std::min(first + count, guide_.size()); ++i) {
    const double by_way_of =
        off_route_weight * length(guide_[i].at - centre_of(node.cell)) + guide_[i].cost_left;
    if (by_way_of >= node.estimate) continue;
    node.estimate = by_way_of;
    node.guide = i;
  }
}

void Sipp::open(Node node, std::size_t span) {
  const std::uint64_t key = index_of(node.cell, arena_->world().extent()) << span_bits | span;
  const auto [place, is_new] = cheapest_.try_emplace(key, nodes_.size());
  if (!is_new && nodes_[place->second].cost <= node.cost + 1e-9) return;
  place->second = nodes_.size();
  open_.push({nodes_.size(), key}, node.cost + estimate_weight * node.estimate, node.cost);
  const auto beats = [&](std::optional<std::size_t> other) {
    return node.deadline == forever && (!other || node.estimate < nodes_[*other].estimate);
  };
  if (beats(best_)) best_ = nodes_.size();
  if (stands_aside_ && beats(best_roomy_) && is_roomy(node.cell)) best_roomy_ = nodes_.size();
  nodes_.push_back(node);
}

/// Whether the cells round this one stay open, so that to hold it for ever bars nobody's way.
bool Sipp::is_roomy(Cell cell) const {
  const auto is_for_good = [this](const Booking& held) {
    return held.agent != agent_ && held.end == forever;
  };
  bool roomy = true;
  for_each_cell(around(cell, arena_->dimensions()), [&](Cell other) {
    roomy = roomy && arena_->is_free(other) &&
            std::ranges::none_of(bookings_->of(other, agent_), is_for_good);
  });
  return roomy;
}

Status Sipp::advance(std::uint64_t budget) {
  while (!open_.empty() && expanded_ < most_expanded_) {
    const auto [index, key] = open_.top();
    const Node& node = nodes_[index];
    if (cheapest_.at(key) != index) {
      open_.pop();
      continue;
    }
    if (node.deadline == forever && length(centre_of(node.cell) - guide_.back().at) <= tolerance_) {
      best_ = index;
      return Status::found;
    }
    if (budget-- == 0) return Status::limit;
    open_.pop();
    expand(index);
    ++expanded_;
  }
  if (best_roomy_) best_ = best_roomy_;
  return best_ ? Status::found : Status::no_path;
}

void Sipp::expand(std::size_t from) {
  const Rules& rules = arena_->rules();
  Surroundings near{nodes_[from].cell};
  const Box box = around(near.centre, arena_->dimensions());
  for_each_cell(box, [&](Cell cell) {
    // The agent is in this cell, whoever has booked it and whatever has been built on it.
    if (cell == near.centre) {
      near.entries[near.place(cell)].is_free = true;
    } else if (const bool is_free = arena_->is_free(cell); is_free || rules.cut_corners) {
      near.entries[near.place(cell)] = {is_free, bookings_->of(cell, agent_)};
    }
  });
  for_each_cell(box, [&](Cell cell) {
    const bool is_straight = length(centre_of(cell - near.centre)) == 1;
    if (cell != near.centre && (is_straight || rules.has_diagonals())) try_move(from, cell, near);
  });
}

void Sipp::try_move(std::size_t from, Cell to, const Surroundings& near) {
  const Node parent = nodes_[from];
  const Box box = spanned(parent.cell, to);
  bool is_legal = near[to].is_free;
  if (!arena_->rules().cut_corners)
    for_each_cell(box, [&](Cell cell) { is_legal = is_legal && near[cell].is_free; });
  if (!is_legal) return;
  const Position step = centre_of(to - parent.cell);
  const double duration = length(step) * ticks_a_cell_;
  const double extra = turn_price(centre_of(parent.cell - nodes_[parent.parent].cell), step) +
                       surcharge(parent.cell, to);

  // Each round finds the next time at which the whole box is free for the move, and so enters a
  // later span of the cell than the round before.
  for (double depart = parent.arrive; depart < forever;) {
    for (double before = -1; before != depart;) {
      before = depart;
      for_each_cell(box, [&](Cell cell) {
        for (const Booking& held : near[cell].held) {
          if (held.agent == agent_ || held.begin >= depart + duration) continue;
          depart = std::max(depart, held.end);
        }
      });
    }
    const double arrive = depart + duration;
    if (depart == forever || arrive > parent.deadline) return;
    const auto held = near[to].held;
    const auto next = std::ranges::find_if(
        held, [&](const Booking& other) { return other.agent != agent_ && other.begin >= arrive; });
    const double cost = parent.cost + (arrive - parent.arrive) / ticks_a_cell_ + extra;
    Node node{to, depart, arrive, next == held.end() ? forever : next->begin, cost, from};
    estimate(node, parent.guide - std::min<std::size_t>(parent.guide, 1), guides_in_view + 1);
    open(node, next - held.begin());
    depart = next == held.end() ? forever : next->end;
  }
}

Timetable Sipp::timetable() const {
  Timetable stops;
  double depart = forever;
  for (std::size_t index = *best_;; index = nodes_[index].parent) {
    stops.push_back({nodes_[index].cell, nodes_[index].arrive, depart});
    depart = nodes_[index].depart;
    if (index == 0) break;
  }
  std::ranges::reverse(stops);
  return stops;
}

double Sipp::delay() const {
  const auto length_left = [this](const Node& node) {
    return length(guide_[node.guide].at - centre_of(node.cell)) + guide_[node.guide].length_left;
  };
  const Node& first = nodes_.front();
  const Node& last = nodes_[*best_];
  const double gained = length_left(first) - length_left(last);
  return std::max(0.0, last.arrive - first.arrive - gained * ticks_a_cell_);
}

}  // namespace navbench::detail::sim
