#include "navbench/world/components.hpp"

namespace navbench::detail {

Components::Components(const WeightedGraph& graph) : ids(graph.vertices() + 1) {
  DisjointSets sets(ids.size());
  for (VertexId vertex = 1; vertex < ids.size(); ++vertex) {
    for (const auto step : graph.steps_from(vertex)) sets.join(vertex, step.to());
  }
  // For now, a root's place holds the size of its component.
  std::vector<VertexId> roots;
  for (VertexId vertex = 1; vertex < ids.size(); ++vertex) {
    if (ids[sets.root(vertex)]++ == 0) roots.push_back(vertex);
  }
  std::ranges::sort(
      roots, [this](VertexId a, VertexId b) { return ids[a] != ids[b] ? ids[a] > ids[b] : a < b; });
  for (const VertexId root : roots) {
    sizes.push_back(ids[root]);
    ids[root] = sizes.size() - 1;
  }
  for (VertexId vertex = 1; vertex < ids.size(); ++vertex) ids[vertex] = ids[sets.root(vertex)];
}

}  // namespace navbench::detail
