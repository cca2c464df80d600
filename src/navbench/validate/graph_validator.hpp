// The Validator of a graph. It asks the graph only for each vertex's arcs.
#pragma once

#include "navbench/validate/validator.hpp"
#include "navbench/world/graph.hpp"

namespace navbench::detail {

class GraphValidator final : public Validator {
 public:
  /// The graph must outlive it, and all that it gives out.
  explicit GraphValidator(const WeightedGraph& graph) : graph_(&graph) {}

  std::optional<Status> status_of_endpoints(const Rules& rules, Query query) const override;
  /// Of parallel arcs, a path takes the cheapest.
  PathCheck check(const Rules& rules, Query query, const Path& path,
                  bool is_over_mesh) const override;
  Reachability reachability(const Rules& rules) const override;
  Tolerance rounding() const override { return {0, graph_->rounding()}; }

 private:
  const WeightedGraph* graph_;
};

}  // namespace navbench::detail
