#include "navbench/algorithms/octree/octree_steering.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <utility>

#include "navbench/algorithms/octree/ease_bends.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

/// No key is above the one, or below the other.
constexpr double unseen = std::numeric_limits<double>::infinity();
constexpr double closed = -1;

struct Doorway {
  Cell entry;
  Cell step;
};

/// The voxel of `to`, next to `from`, that is nearest the shortest way from `bend` to `goal` by
/// that voxel's layer. A goal on the near side of the layer is reached by reflection.
Doorway doorway(Box from, Box to, Cell bend, Cell goal) {
  Box door = meeting_of(from, to);
  const auto across =
      *std::ranges::find_if(cell_axes, [&](auto axis) { return door.low.*axis > door.high.*axis; });
  Cell step;
  step.*across = to.low.*across > from.high.*across ? 1 : -1;
  const int layer = step.*across > 0 ? to.low.*across : to.high.*across;
  door.low.*across = door.high.*across = layer;
  const double before = std::abs(layer - bend.*across);
  const double share = before / std::max(before + std::abs(goal.*across - layer), 1.0);
  return {nearest_in(door, cell_at(between(centre_of(bend), centre_of(goal), share))), step};
}

}  // namespace

void SteeringSearch::start(const Octree& tree, const AgentSight& sight, const Trip& trip,
                           RoutePrices prices, std::vector<FinePoint> to_beat, Trace* trace) {
  tree_ = &tree;
  sight_ = &sight;
  trip_ = trip;
  prices_ = std::move(prices);
  way_ = std::move(to_beat);
  way_cost_ = prices_.of_route(way_);
  expanded_ = generated_ = 0;
  begin_pass(LeafParts::Grain::coarse, trace);
}

void SteeringSearch::begin_pass(LeafParts::Grain grain, Trace* trace) {
  parts_.reset(*tree_, prices_, grain);
  goal_part_ = parts_.holding(trip_.goal);
  open_.clear();
  best_keys_.clear();
  stops_.assign(1, {.cell = trip_.start.cell});
  propose({.entry = trip_.start.cell, .part = parts_.holding(trip_.start)}, trace);
}

/// Large parts lead round a large obstacle in few steps. Only a narrow way needs small ones.
Status SteeringSearch::advance(std::uint64_t max_expanded, Trace* trace) {
  const std::uint64_t most = expanded_ + max_expanded;
  while (advance_pass(most, trace) != Status::limit) {
    const auto pays = [this](FinePoint from, FinePoint to) {
      return prices_.penalty(position_of(from), position_of(to)) > 0;
    };
    if (!parts_.could_be_finer() || std::ranges::adjacent_find(way_, pays) == way_.end()) {
      ease_bends(*sight_, prices_, way_);
      return Status::found;
    }
    begin_pass(LeafParts::Grain::fine, trace);
  }
  return Status::limit;
}

Status SteeringSearch::advance_pass(std::uint64_t most_expanded, Trace* trace) {
  while (!open_.empty()) {
    const Offer next = open_.front();
    if (next.key > best_key(next.part)) {
      pop();
    } else if (!next.is_checked) {
      check(pop());
    } else if (next.part == arrival) {
      keep_if_cheaper(next.stop);
      return Status::found;
    } else if (expanded_ == most_expanded) {
      return Status::limit;
    } else {
      expand(pop(), trace);
    }
  }
  return Status::no_path;
}

void SteeringSearch::expand(const Offer& taken, Trace* trace) {
  best_key(taken.part) = closed;
  ++expanded_;
  const Stop stop = stops_[taken.stop];
  if (trace != nullptr) {
    const Position at = centre_of(stop.cell);
    trace->push_back({TraceEvent::Kind::expand, at, at, stop.cost, taken.key});
  }
  if (taken.part == goal_part_) propose({.entry = trip_.goal.cell, .stop = taken.stop}, trace);
  parts_.find_neighbours(taken.part, neighbours_);
  for (const Part next : neighbours_) {
    if (best_key(next) == closed) continue;
    const auto [entry, step] =
        doorway(parts_.box(taken.part), parts_.box(next), stops_[stop.bend].cell, trip_.goal.cell);
    const auto narrow = [](int along) { return static_cast<std::int8_t>(along); };
    propose({.entry = entry,
             .step = {narrow(step.x), narrow(step.y), narrow(step.z)},
             .part = next,
             .stop = taken.stop},
            trace);
  }
}

/// An offer that is not checked may prove dear, so it never displaces another.
void SteeringSearch::propose(Offer offer, Trace* trace) {
  const Stop& last = stops_[offer.stop];
  const Stop& bend = stops_[last.bend];
  const Position leg = centre_of(offer.entry - bend.cell);
  const double cost =
      bend.cost + prices_.of_turn(heading_at(bend), leg) + std::sqrt(dot(leg, leg)) + last.penalty;
  const auto key = key_of({offer.entry, last.bend, cost});
  if (!key || *key >= best_key(offer.part)) return;
  offer.key = *key;
  push(offer);
  ++generated_;
  if (trace == nullptr) return;
  trace->push_back(
      {TraceEvent::Kind::generate, centre_of(offer.entry), centre_of(last.cell), cost, *key});
}

void SteeringSearch::check(Offer offer) {
  const std::size_t stops_before = stops_.size();
  offer.stop = cheapest_way_in(offer);
  const auto key = key_of(stops_[offer.stop]);
  if (!key || *key >= best_key(offer.part)) return stops_.resize(stops_before);
  offer.key = best_key(offer.part) = *key;
  offer.is_checked = true;
  push(offer);
}

/// From the last bend or from the last entry, and straight there or by the voxel before it. The way
/// from the last entry by that voxel stays in the last part, and so is always legal.
SteeringSearch::StopId SteeringSearch::cheapest_way_in(const Offer& offer) {
  const StopId last = offer.stop;
  const StopId bend = stops_[last].bend;
  const Cell exit = offer.entry - Cell{offer.step[0], offer.step[1], offer.step[2]};
  const auto sees = [this](StopId from, Cell to) {
    // What hides a new voxel is most often near it.
    return sight_->is_clear(to, stops_[from].cell);
  };
  const Stop straight = extended(bend, offer.entry);
  if (straight.penalty == 0 && sees(bend, offer.entry)) return add(straight);

  Stop best = extended(add(extended(last, exit)), offer.entry);
  const auto consider = [&](const Stop& way, StopId from, Cell to) {
    if (cost_facing_goal(way) < cost_facing_goal(best) && sees(from, to)) best = way;
  };
  if (straight.penalty > 0) consider(straight, bend, offer.entry);
  consider(extended(last, offer.entry), last, offer.entry);
  consider(extended(add(extended(bend, exit)), offer.entry), bend, exit);
  return add(best);
}

void SteeringSearch::keep_if_cheaper(StopId last) {
  std::vector<FinePoint> via;
  for (StopId id = last; id != first_stop; id = stops_[id].bend) {
    via.push_back(fine_centre_of(stops_[id].cell));
  }
  std::ranges::reverse(via);
  std::vector<FinePoint> way = way_of(*sight_, trip_, via, /*shortcut=*/false);
  if (const double cost = prices_.of_route(way); cost < way_cost_) {
    way_ = std::move(way);
    way_cost_ = cost;
  }
}

SteeringSearch::Stop SteeringSearch::extended(StopId from, Cell to) const {
  const Stop& bend = stops_[from];
  if (bend.cell == to) return bend;
  const Position leg = centre_of(to - bend.cell);
  const double penalty = prices_.penalty(centre_of(bend.cell), centre_of(to));
  const double turn = prices_.of_turn(heading_at(bend), leg);
  return {to, from, bend.cost + turn + std::sqrt(dot(leg, leg)) + penalty, penalty};
}

Position SteeringSearch::heading_at(const Stop& stop) const {
  return centre_of(stop.cell - stops_[stop.bend].cell);
}

/// No path from a stop turns less than it takes to face the goal.
double SteeringSearch::cost_facing_goal(const Stop& stop) const {
  return stop.cost + prices_.of_turn(heading_at(stop), centre_of(trip_.goal.cell - stop.cell));
}

/// Empty if the stop promises nothing cheaper than the way that is known.
std::optional<double> SteeringSearch::key_of(const Stop& stop) const {
  const Position ahead = centre_of(trip_.goal.cell - stop.cell);
  const double length = std::sqrt(dot(ahead, ahead));
  const double rest = cost_facing_goal(stop) + prices_.penalty_ahead(centre_of(stop.cell));
  if (rest + length >= way_cost_) return std::nullopt;
  return rest + weight_ * length;
}

SteeringSearch::StopId SteeringSearch::add(const Stop& stop) {
  stops_.push_back(stop);
  return static_cast<StopId>(stops_.size() - 1);
}

void SteeringSearch::push(const Offer& offer) {
  open_.push_back(offer);
  std::ranges::push_heap(open_, std::greater(), &Offer::key);
}

SteeringSearch::Offer SteeringSearch::pop() {
  std::ranges::pop_heap(open_, std::greater(), &Offer::key);
  const Offer least = open_.back();
  open_.pop_back();
  return least;
}

double& SteeringSearch::best_key(Part part) {
  const std::size_t place = part == arrival ? 0 : part + 1;
  if (place >= best_keys_.size()) best_keys_.resize(parts_.size() + 1, unseen);
  return best_keys_[place];
}

std::size_t SteeringSearch::bytes() const {
  return parts_.bytes() + stops_.capacity() * sizeof(Stop) + open_.capacity() * sizeof(Offer) +
         best_keys_.capacity() * sizeof(double);
}

}  // namespace navbench::detail
