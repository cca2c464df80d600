#include "navbench/algorithms/subgoal_ch/core_landmarks.hpp"

#include <utility>

#include "navbench/core/compiler.hpp"
#include "navbench/search/open_lists.hpp"

namespace navbench::detail {
namespace {

NAVBENCH_CLONED std::int32_t greatest_gap(const std::int32_t* low, const std::int32_t* middle,
                                          const std::int32_t* high) {
  std::int32_t gap = 0;
  for (std::size_t i = 0; i < CoreLandmarks::count; ++i)
    gap = std::max(gap, std::max(high[i] - middle[i], middle[i] - low[i]));
  return gap;
}

}  // namespace

std::int64_t CoreLandmarks::Goal::least_cost_from(Node node) const {
  return greatest_gap(farthest_.data(), landmarks_.of(node).data(), nearest_.data());
}

CoreLandmarks::CoreLandmarks(const Hierarchy& hierarchy, const ProgressCallback& on_progress)
    : first_(hierarchy.first_of_core), distances_(hierarchy.size() - first_) {
  if (distances_.empty()) return;
  // The node with most edges is unlikely to be on a small island.
  Node source = first_;
  for (Node node = first_; node < hierarchy.size(); ++node) {
    if (hierarchy.edges_from(node).size() > hierarchy.edges_from(source).size()) source = node;
  }
  // Each further one is the node of that island that is farthest from those before it.
  std::vector<std::int32_t> to_nearest(distances_.size(), far);
  for (std::size_t landmark = 0; landmark < count; ++landmark) {
    on_progress(static_cast<double>(landmark) / count);
    measure(hierarchy, source, landmark);
    for (std::size_t i = 0; i < distances_.size(); ++i) {
      const std::int32_t distance = distances_[i][landmark];
      to_nearest[i] = std::min(to_nearest[i], distance == far ? 0 : distance);
    }
    source = first_ + static_cast<Node>(std::ranges::max_element(to_nearest) - to_nearest.begin());
  }
}

void CoreLandmarks::measure(const Hierarchy& hierarchy, Node source, std::size_t landmark) {
  for (Distances& distances : distances_) distances[landmark] = far;
  BinaryHeap<std::pair<Node, std::int64_t>, std::int64_t> open;
  const auto offer = [&](Node node, std::int64_t distance) {
    std::int32_t& known = distances_[node - first_][landmark];
    if (distance >= known) return;
    known = static_cast<std::int32_t>(distance);
    open.push({node, distance}, distance, 0);
  };
  offer(source, 0);
  while (!open.empty()) {
    const auto [node, distance] = open.top();
    open.pop();
    if (distance > of(node)[landmark]) continue;
    for (const auto [next, cost] : hierarchy.edges_from(node)) offer(next, distance + cost);
  }
}

}  // namespace navbench::detail
