// The graph that joins each subgoal to its direct neighbours, contracted.
#pragma once

#include <optional>
#include <vector>

#include "navbench/algorithms/subgoal_ch/contraction_hierarchy.hpp"
#include "navbench/algorithms/subgoal_ch/core_table.hpp"
#include "navbench/algorithms/subgoal_ch/subgoals.hpp"

namespace navbench::detail {

class SubgoalHierarchy {
 public:
  using Node = Hierarchy::Node;
  /// A search packs a node's number in these bits, with a cost in the rest of a word.
  static constexpr int node_bits = 21;
  static constexpr std::size_t max_subgoals = (std::size_t{1} << node_bits) - 1;

  /// A core of at most `limits.core_size` nodes gets a table.
  SubgoalHierarchy(const Subgoals& subgoals, ContractionLimits limits,
                   const ProgressCallback& on_progress);

  const Hierarchy& hierarchy() const { return hierarchy_; }
  const std::optional<CoreTable>& table() const { return table_; }

  Node node(Cell subgoal) const { return nodes_[place(subgoal)]; }
  Cell cell(Node node) const { return cells_[node]; }
  std::size_t bytes() const;

 private:
  std::size_t place(Cell cell) const { return cell.y * width_ + cell.x; }
  void number_cells();

  std::size_t width_;
  std::vector<Cell> cells_;
  std::vector<Node> nodes_;
  Hierarchy hierarchy_;
  std::optional<CoreTable> table_;
};

}  // namespace navbench::detail
