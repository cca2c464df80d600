// Island IDs from Boost's connected_components.
#include <boost/graph/connected_components.hpp>

#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/stored_graph.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {

IslandCheck label_boost_components(const Problem& problem, const Planner& search) {
  Preparation preparation;
  const Stopwatch building;
  const auto* searched = dynamic_cast<const IndexPlanner<StoredGraph>*>(&search);
  std::optional<StoredGraph> own;
  const StoredGraph& stored =
      searched ? searched->graph() : own.emplace(problem.world(), problem.rules);
  preparation.build_ns = building.elapsed_ns();

  const Stopwatch labelling;
  std::vector<std::uint32_t> components(num_vertices(stored.graph()));
  // The graph is directed in type only: each edge has its reverse, which this overload relies on.
  boost::connected_components(stored.graph(), components.data());
  preparation.prepare_ns = labelling.elapsed_ns();

  // Only the labels are kept, so that the twin is not charged for a second graph.
  CellNumbers labels = stored.vertices();
  for (StoredGraph::Vertex vertex = 0; vertex < components.size(); ++vertex) {
    labels[stored.cell(vertex)] = components[vertex];
  }
  preparation.index_bytes = labels.bytes();
  return {[labels = std::move(labels)](Query query) {
            return labels[query.start] == labels[query.goal];
          },
          preparation};
}

}  // namespace navbench::detail
