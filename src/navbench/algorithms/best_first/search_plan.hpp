// The options that A*, Dijkstra, greedy search, BFS and their twins have in common, and what they
// come to: which parts go into the loop, and what may then be claimed.
#pragma once

#include <cstdint>
#include <memory>

#include "navbench/domain/cells/heuristic.hpp"
#include "navbench/domain/cells/moves.hpp"
#include "navbench/domain/cells/narrow_costs.hpp"
#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {

class GraphHeuristic;

enum class Strategy : std::uint8_t { astar, dijkstra, greedy, bfs };
enum class OpenKind : std::uint8_t { buckets, heap, list };

OptionSpec heuristic_option();
OptionSpec weight_option();
OptionSpec open_option();
OptionSpec reopen_option();
OptionSpec prune_option();
OptionSpec greedy_prune_option();
OptionSpec kernel_option();
OptionSpec graph_option();
OptionSpec style_option();

/// For `Algorithm::caveat`, where a search has a heuristic.
std::string lacks_heuristic(const Problem& problem, const Options& options);

/// For `Algorithm::not_by_default`, where a search has no heuristic.
Refusal floods_large_boxes(const Problem& problem);

/// Options that the algorithm does not declare count as "auto", or keep the defaults below.
struct SearchPlan {
  SearchPlan(Strategy chosen, const Problem& problem, const Options& options);

  Strategy strategy;
  StepCosts costs;
  HeuristicKind metric;
  double weight;
  bool on_boost_graph;
  bool stock_style;
  bool reopens = true;
  OpenKind open = OpenKind::buckets;
  Pruning pruning = Pruning::none;
  /// Under costs, those of the fast kernel. Empty if the general one must run.
  std::optional<NarrowCosts> narrow{};
  bool is_general = false;
  /// Names an option that was given and cannot be obeyed.
  Refusal refusal{};

  Heuristic heuristic() const { return {metric, weight, costs.by_axes}; }
  GraphHeuristic heuristic_on(const WeightedGraph& graph) const;

  /// Whether a successor's key is never below its parent's, and the heuristic is linear.
  bool suits_fixed_ring() const;
  /// For the ring that takes any keys.
  std::int64_t bucket_width() const;

 private:
  /// Whether the disorder inside a bucket would break its guarantee, unless it reopens nodes.
  bool buckets_need_reopening() const;
  void choose_reopening(const Rules& rules, const Options& options);
  void choose_kernel(const Problem& problem, const Options& options);
  void choose_open_list(const Problem& problem, const Options& options);
  void choose_pruning(const Problem& problem, const Options& options);
  void check_against(const Problem& problem, const Options& options);
  void refuse(std::string why);

  bool is_admissible_;
};

/// Gives one of our searches, or a twin, all that follows from its plan: its claims, refusals and
/// settings.
Algorithm with_plan(Strategy strategy, Algorithm algorithm);

std::unique_ptr<Planner> plan_our_loop_with_costs(const Problem& problem, const SearchPlan& plan);

std::unique_ptr<Planner> plan_our_loop_on_graph(const Problem& problem, const SearchPlan& plan);

std::unique_ptr<Planner> plan_our_loop_on_floors(const Problem& problem, const SearchPlan& plan);

/// Completes the description of one of our searches.
Algorithm with_our_loop(Strategy strategy, Algorithm algorithm);

}  // namespace navbench::detail
