#include "navbench/algorithms/hpa/gate_search.hpp"

#include "navbench/core/compiler.hpp"

namespace navbench::detail::hpa {

GateSearch::GateSearch(const Ground& ground, const Hierarchy& hierarchy)
    : ground_(&ground), hierarchy_(&hierarchy), first_records_(hierarchy.size(), none) {}

void GateSearch::follow(const Ground& ground, const Hierarchy& hierarchy) {
  ground_ = &ground;
  hierarchy_ = &hierarchy;
}

void GateSearch::begin(Query query, const Ends& ends, Tally& tally) {
  for (const std::uint32_t cluster : entered_) first_records_[cluster] = none;
  entered_.clear();
  costs_.clear();
  parents_.clear();
  batch_.clear();
  done_ = 0;
  query_ = query;
  ends_ = &ends;
  goal_cluster_ = hierarchy_->number_at(query.goal);
  best_ = ends.within;
  last_exit_ = nowhere;
  // A bucket is narrow beside the crossing of a cluster, so few gates are expanded twice.
  open_.reset(estimate(query.start), hierarchy_->least_factor() * hierarchy_->side() / 4);
  const std::uint32_t cluster = hierarchy_->number_at(query.start);
  add_records(cluster);
  spread(cluster, 0, ends.from_start, nowhere, tally);
}

NAVBENCH_FLATTEN bool GateSearch::advance(Tally& tally) {
  do {
    for (; done_ < batch_.size(); ++done_) {
      const Entry& entry = batch_[done_];
      if (entry.cost != costs_[record_of(entry.place)] || entry.key >= best_) continue;
      if (tally.is_spent()) return false;
      expand(entry, tally);
    }
    done_ = 0;
  } while (open_.take_lowest(best_, batch_));
  return true;
}

GateSearch::Place GateSearch::twin_of(Place exit) const {
  const Hierarchy& clusters = *hierarchy_;
  const std::uint32_t next = clusters.number_beyond(exit.cluster, gate_at(exit));
  return {next, clusters[exit.cluster].twin(exit.gate, clusters[next])};
}

void GateSearch::add_records(std::uint32_t cluster) {
  entered_.push_back(cluster);
  first_records_[cluster] = costs_.size();
  costs_.resize(costs_.size() + (*hierarchy_)[cluster].gates().size(), unreached);
  parents_.resize(costs_.size());
}

void GateSearch::expand(const Entry& entry, Tally& tally) {
  const Gate& gate = gate_at(entry.place);
  ++tally.expanded;
  if (tally.trace != nullptr) [[unlikely]]
    tally.record(TraceEvent::Kind::expand, gate.cell, gate.cell, entry.cost, entry.key);

  const Place twin = twin_of(entry.place);
  if (first_records_[twin.cluster] == none) add_records(twin.cluster);
  const double cost = entry.cost + gate.price;
  // Whatever reached the twin as cheaply has gone on to the rest of its cluster as cheaply too.
  if (cost >= costs_[record_of(twin)]) return;
  costs_[record_of(twin)] = cost;
  if (twin.cluster == goal_cluster_ && cost + ends_->to_goal[twin.gate] < best_) {
    best_ = cost + ends_->to_goal[twin.gate];
    last_exit_ = entry.place;
  }
  spread(twin.cluster, cost, (*hierarchy_)[twin.cluster].costs_from(twin.gate), entry.place, tally);
}

void GateSearch::spread(std::uint32_t cluster, double cost, std::span<const double> onward,
                        Place parent, Tally& tally) {
  const std::size_t first = first_records_[cluster];
  for (std::uint32_t gate = 0; gate < onward.size(); ++gate) {
    const double sum = cost + onward[gate];
    if (sum >= costs_[first + gate]) continue;
    costs_[first + gate] = sum;
    parents_[first + gate] = parent;
    const Cell cell = gate_at({cluster, gate}).cell;
    const double key = sum + estimate(cell);
    open_.push({key, sum, {cluster, gate}});
    ++tally.generated;
    if (tally.trace != nullptr) [[unlikely]] {
      const Cell from = known(parent) ? gate_at(parent).cell : query_.start;
      tally.record(TraceEvent::Kind::generate, cell, from, sum, key);
    }
  }
}

std::size_t GateSearch::bytes() const {
  return (first_records_.size() + entered_.capacity()) * sizeof(std::uint32_t) +
         costs_.capacity() * sizeof(double) + parents_.capacity() * sizeof(Place) + open_.bytes() +
         batch_.capacity() * sizeof(Entry);
}

}  // namespace navbench::detail::hpa
