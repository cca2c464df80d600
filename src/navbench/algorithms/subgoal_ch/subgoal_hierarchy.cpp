#include "navbench/algorithms/subgoal_ch/subgoal_hierarchy.hpp"

#include <algorithm>

namespace navbench::detail {
namespace {

/// Z-order, which keeps near cells near in the list, and so in the table's rows.
bool is_before_on_curve(Cell a, Cell b) {
  const int x = a.x ^ b.x;
  const int y = a.y ^ b.y;
  return y < x && y < (x ^ y) ? a.x < b.x : a.y < b.y;
}

}  // namespace

SubgoalHierarchy::SubgoalHierarchy(const Subgoals& subgoals, ContractionLimits limits,
                                   const ProgressCallback& on_progress)
    : width_(subgoals.extent().width), cells_(subgoals.list()), nodes_(subgoals.extent().cells()) {
  std::ranges::sort(cells_, is_before_on_curve);
  number_cells();
  std::vector<std::vector<Hierarchy::Edge>> graph(cells_.size());
  for (Node from = 0; from < cells_.size(); ++from) {
    if (from % 1024 == 0) on_progress(0);
    subgoals.for_each_direct(cells_[from], /*is_passing=*/true, [&](Cell to) {
      const auto cost = static_cast<Hierarchy::Cost>(Route(to - cells_[from]).cost());
      graph[from].push_back({node(to), cost});
    });
  }

  constexpr double contraction_share = 0.9;
  hierarchy_ = contract(graph, limits, [&](double done) { on_progress(contraction_share * done); });
  const std::vector<Cell> listed = cells_;
  for (Node node = 0; node < cells_.size(); ++node)
    cells_[node] = listed[hierarchy_.original[node]];
  number_cells();

  if (hierarchy_.size() - hierarchy_.first_of_core > limits.core_size) return;
  table_ = CoreTable::of(hierarchy_, [&](double done) {
    on_progress(contraction_share + (1 - contraction_share) * done);
  });
}

void SubgoalHierarchy::number_cells() {
  for (Node node = 0; node < cells_.size(); ++node) nodes_[place(cells_[node])] = node;
}

std::size_t SubgoalHierarchy::bytes() const {
  return cells_.size() * sizeof(Cell) + nodes_.size() * sizeof(Node) + hierarchy_.bytes() +
         (table_ ? table_->bytes() : 0);
}

}  // namespace navbench::detail
