// The options that A*, Dijkstra, greedy search, BFS and their twins have in common, and what they
// come to: which parts go into the loop, and what may then be claimed.
#pragma once

#include <cstdint>
#include <memory>

#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/domain/cells/moves.hpp"
#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

class GraphHeuristic;

enum class Strategy : std::uint8_t { astar, dijkstra, greedy, bfs };
enum class OpenKind : std::uint8_t { buckets, heap, list };

OptionSpec heuristic_option();
OptionSpec weight_option();
OptionSpec open_option();
OptionSpec prune_option();
OptionSpec graph_option();
OptionSpec style_option();

/// Names an option that is only for cells, if the problem's map is a graph.
Refusal refusal_on_graph(const Problem& problem, const Options& options);
/// For `Algorithm::caveat`, where a search has a heuristic.
std::string lacks_heuristic(const Problem& problem, const Options& options);

/// For `Algorithm::not_by_default`, where a search has no heuristic.
Refusal floods_large_boxes(const Problem& problem);

struct SearchPlan {
  /// Options that the algorithm does not declare keep the defaults below.
  SearchPlan(Strategy chosen, const Rules& rules, const Options& options);

  Strategy strategy;
  StepCosts costs;
  bool diagonals;
  HeuristicKind metric = HeuristicKind::zero;
  double weight = 1;
  OpenKind open = OpenKind::buckets;
  bool prune = true;
  bool on_boost_graph = false;
  bool stock_style = false;

  Heuristic heuristic() const { return {metric, weight, costs.by_axes}; }
  GraphHeuristic heuristic_on(const WeightedGraph& graph) const;
  Claims claims() const;

  /// Whether a successor's key is never below its parent's.
  bool has_rising_keys() const;
  /// For the ring that takes any keys.
  std::int64_t bucket_width() const;
  bool reopens() const;
  Pruning pruning() const;
  /// Names an option that is only for searches without costs, if the rules have some.
  Refusal refusal_of_costs(const Rules& rules) const;

 private:
  bool is_admissible() const { return metric != HeuristicKind::manhattan || !diagonals; }
};

/// Greedy search and BFS take no heed of what a step costs, so they honour no costs.
inline Honours honours_of(Strategy strategy) {
  if (strategy == Strategy::greedy || strategy == Strategy::bfs) return {"radius"};
  return {"costs", "cost_array", "entry_cost", "avoid", "extra_cost", "turn_cost", "radius"};
}

std::unique_ptr<Planner> plan_our_loop_with_costs(const Problem& problem, const SearchPlan& plan);

std::unique_ptr<Planner> plan_our_loop_on_graph(const Problem& problem, const SearchPlan& plan);

/// Completes the description of one of our searches: its claims, refusals and preparation.
Algorithm with_our_loop(Strategy strategy, Algorithm algorithm);

}  // namespace navbench::detail
