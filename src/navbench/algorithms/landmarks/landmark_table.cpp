#include "navbench/algorithms/landmarks/landmark_table.hpp"

#include <limits>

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

  void on_expand(Node node, std::int64_t g) const {
    constexpr std::int64_t largest = std::numeric_limits<Distance>::max();
    (*distances)[node] = static_cast<Distance>(std::min(g, largest));
  }
};

Node farthest(const std::vector<Distance>& distances) {
  return static_cast<Node>(std::ranges::max_element(distances) - distances.begin());
}

}  // namespace

LandmarkTable::LandmarkTable(const World& world, const Rules& rules, const GridSpace& space,
                             std::size_t count, const ProgressCallback& on_progress)
    : count_(count), distances_(space.node_count() * count) {
  const auto seed = Islands(BitRows(world, rules.terrain), rules.cut_corners).cell_of_largest();
  if (!seed) return;

  constexpr StepCosts costs = StepCosts::in(2);
  using Open = Buckets<Arrival<GridSpace>, FixedRing<costs.dijkstra_bucket(), costs.dearest()>>;
  BestFirst flood(space, CostOrder(), Open(), space.make_nodes());
  const auto distances_from = [&](Node source) {
    std::vector<Distance> distances(space.node_count());
    flood.start(source, /*goal=*/std::numeric_limits<Node>::max());
    flood.advance(UINT64_MAX, DistanceRecorder{{}, &distances});
    return distances;
  };

  // From the nearest landmark. The seed stands in until there is one.
  std::vector<Distance> nearest = distances_from(space.node(*seed));
  for (std::size_t i = 0; i < count && nearest[farthest(nearest)] > 0; ++i) {
    on_progress(static_cast<double>(i) / static_cast<double>(count));
    const std::vector<Distance> column = distances_from(farthest(nearest));
    for (std::size_t node = 0; node < column.size(); ++node) {
      distances_[node * count + i] = column[node];
      nearest[node] = i == 0 ? column[node] : std::min(nearest[node], column[node]);
    }
  }
}

}  // namespace navbench::detail
