#include "navbench/algorithms/hpa/cluster.hpp"

#include "navbench/core/boxes.hpp"

namespace navbench::detail::hpa {

Cluster::Cluster(const World& world, const Rules& rules, Box box, int reach,
                 const ProgressCallback& on_progress)
    : box_(box) {
  const Ground ground(world, rules, clipped(around(box, 2), world.extent()));
  factors_ = ground.factors_in(box);
  gates_ = find_gates(ground, box, reach);
  gates_.shrink_to_fit();
  for (unsigned side = 0; side < Gate::sides; ++side) {
    first_gates_[side] = std::ranges::lower_bound(gates_, side, {}, &Gate::side) - gates_.begin();
  }
  join_gates(ground, on_progress);
  on_progress(1);
}

void Cluster::join_gates(const Ground& ground, const ProgressCallback& on_progress) {
  const std::size_t count = gates_.size();
  costs_.resize(count * count);
  CellSearch search(ground);
  Tally tally;
  for (std::size_t from = 1; from < count; ++from) {
    on_progress(static_cast<double>(from) / static_cast<double>(count));
    search.flood(box_, gates_[from].cell, factors_.typical, tally);
    search.advance(tally);
    for (std::size_t to = 0; to < from; ++to) {
      costs_[from * count + to] = costs_[to * count + from] = routes_.add(search, gates_[to].cell);
    }
  }
  routes_.shrink_to_fit();
}

void Cluster::walk(std::size_t from, std::size_t to, std::vector<Cell>& cells) const {
  const auto route = [](std::size_t later, std::size_t earlier) {
    return later * (later - 1) / 2 + earlier;
  };
  if (from > to) routes_.walk_out(route(from, to), cells);
  if (from < to) routes_.walk_back(route(to, from), cells);
}

std::size_t Cluster::bytes() const {
  return sizeof(*this) + gates_.size() * sizeof(Gate) + costs_.size() * sizeof(double) +
         routes_.bytes();
}

}  // namespace navbench::detail::hpa
