#include "navbench/algorithms/landmarks/landmark_table.hpp"

#include <limits>

#include "navbench/algorithms/best_first/cost_searcher.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/uninformed.hpp"
#include "navbench/world/islands.hpp"

namespace navbench::detail {
namespace {

using Distance = LandmarkTable::Distance;
using Node = GridSpace::Node;

struct DistanceRecorder : Unobserved {
  std::vector<Distance>* distances;
  int dropped_bits;

  void on_expand(Node node, std::int64_t g) const {
    constexpr std::int64_t largest = std::numeric_limits<Distance>::max();
    (*distances)[node] = static_cast<Distance>(std::min(g >> dropped_bits, largest));
  }
};

/// With no step above a limit, no distance passes the range of narrow costs. It must not prune.
struct CappedSteps : CostSpace<GridGround> {
  Cost most;

  template <class Visit>
  void for_each_successor(Node node, Link last, Visit visit) const {
    CostSpace::for_each_successor(node, last, [&](Node next, Cost step, Link via) {
      visit(next, std::min(step, most), via);
    });
  }
};

Node farthest(const std::vector<Distance>& distances) {
  return static_cast<Node>(std::ranges::max_element(distances) - distances.begin());
}

}  // namespace

template <class Flood>
void LandmarkTable::fill(const World& world, const Rules& rules, Flood flood,
                         const ProgressCallback& on_progress) {
  const GridSpace& space = flood.space();
  distances_.resize(space.node_count() * count_);
  const auto seed = Islands(BitRows(world, rules.terrain), rules.cut_corners).cell_of_largest();
  if (!seed) return;

  const auto distances_from = [&](Node source) {
    std::vector<Distance> distances(space.node_count());
    flood.start(source, /*goal=*/std::numeric_limits<Node>::max());
    flood.advance(UINT64_MAX, DistanceRecorder{{}, &distances, dropped_bits_});
    return distances;
  };

  // From the nearest landmark. The seed stands in until there is one.
  std::vector<Distance> nearest = distances_from(space.node(*seed));
  for (std::size_t i = 0; i < count_ && nearest[farthest(nearest)] > 0; ++i) {
    on_progress(static_cast<double>(i) / static_cast<double>(count_));
    const std::vector<Distance> column = distances_from(farthest(nearest));
    for (std::size_t node = 0; node < column.size(); ++node) {
      distances_[node * count_ + i] = column[node];
      nearest[node] = i == 0 ? column[node] : std::min(nearest[node], column[node]);
    }
  }
}

LandmarkTable::LandmarkTable(const World& world, const Rules& rules, const GridSpace& space,
                             std::size_t count, const ProgressCallback& on_progress)
    : count_(count) {
  constexpr StepCosts costs = StepCosts::in(2);
  using Open = Buckets<Arrival<GridSpace>, FixedRing<costs.dijkstra_bucket(), costs.dearest()>>;
  fill(world, rules, BestFirst(space, CostOrder(), Open(), space.make_nodes()), on_progress);
}

LandmarkTable::LandmarkTable(const World& world, const Rules& rules, const NarrowCosts& costs,
                             std::size_t count, const ProgressCallback& on_progress)
    : count_(count) {
  constexpr std::int64_t parts_of_a_step = 256;
  constexpr std::int64_t most_steps = 1024;
  const std::int64_t step = costs.cheapest().straight();
  dropped_bits_ =
      std::countr_zero(std::bit_floor(static_cast<std::uint64_t>(step / parts_of_a_step)));
  Rules both_ways = rules;
  both_ways.entry_costs.clear();
  const GridGroundTables tables(world, both_ways, costs, Pruning::none);
  const CappedSteps space{CostSpace(GridGround(tables)), most_steps * step};
  TieredBuckets<Arrival<CappedSteps>> open(tiers_for(costs, /*has_heuristic=*/false));
  fill(world, rules, BestFirst(space, CostOrder(), std::move(open), space.make_nodes()),
       on_progress);
}

}  // namespace navbench::detail
