#include "navbench/algorithms/best_first/search_plan.hpp"

#include <algorithm>
#include <bit>

#include "navbench/domain/graph/graph_space.hpp"

namespace navbench::detail {
namespace {

/// The place of the option's word among its choices, which are listed in the order of `Enum`.
template <class Enum>
Enum chosen_from(const OptionSpec& spec, const Options& options) {
  return static_cast<Enum>(std::ranges::find(spec.choices, options.word(spec.name)) -
                           spec.choices.begin());
}

bool is_set(const Options& options, std::string_view name, std::string_view word) {
  return options.has(name) && options.word(name) == word;
}

std::int64_t power_of_two_below(double value) {
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(std::max(value, 1.0))));
}

}  // namespace

OptionSpec heuristic_option() {
  return {.name = "heuristic",
          .help =
              "the distance estimate; auto is octile, manhattan without diagonal moves, and "
              "euclidean on a graph",
          .default_value = "auto",
          .choices = {"octile", "euclidean", "manhattan", "chebyshev", "zero", "auto"},
          .changes_problem = true};
}

OptionSpec weight_option() {
  return {.name = "weight",
          .help = "multiplies the heuristic; above 1, a path may cost that many times the optimum",
          .default_value = "1",
          .least = 0,
          .most = 1000,
          .changes_problem = true};
}

OptionSpec open_option() {
  return {.name = "open",
          .help = "the open list: a ring of buckets, a binary heap, or a list that is scanned",
          .default_value = "buckets",
          .choices = {"buckets", "heap", "list"}};
}

OptionSpec prune_option() {
  return {.name = "prune",
          .help = "skip neighbours that the parent reaches as cheaply another way",
          .default_value = "on",
          .choices = {"on", "off"}};
}

OptionSpec graph_option() {
  return {
      .name = "graph",
      .help = "our own move tables, or the graph that the Boost twin gets, which has no pruning",
      .default_value = "grid",
      .choices = {"grid", "boost"}};
}

OptionSpec style_option() {
  return {
      .name = "style",
      .help = "Boost tuned by an expert, or in everyday use: adjacency_list, doubles, stock calls",
      .default_value = "expert",
      .choices = {"expert", "stock"}};
}

Refusal refusal_on_graph(const Problem& problem, const Options& options) {
  const WeightedGraph* graph = problem.map->graph();
  if (graph == nullptr) return std::nullopt;
  if (is_set(options, "prune", "on") && options.was_given("prune"))
    return "cannot prune on a graph: leave out prune=on";
  if (!options.has("heuristic") || is_set(options, "heuristic", "auto") ||
      is_set(options, "heuristic", "zero"))
    return std::nullopt;
  if (!is_set(options, "heuristic", "euclidean"))
    return "takes heuristic=euclidean or zero on a graph";
  return graph->has_coordinates() ? Refusal() : "needs coordinates, and this graph has none";
}

std::string lacks_heuristic(const Problem& problem, const Options& options) {
  const WeightedGraph* graph = problem.map->graph();
  if (graph == nullptr || graph->weight_per_distance() > 0 || is_set(options, "heuristic", "zero"))
    return "";
  return graph->has_coordinates() ? "the heuristic is zero, as an arc between two places is free"
                                  : "the heuristic is zero, as the graph has no coordinates";
}

Refusal floods_large_boxes(const Problem& problem) {
  constexpr std::uint64_t large = 10'000'000;
  if (problem.map->kind() != WorldKind::voxels || problem.world().extent().cells() <= large)
    return std::nullopt;
  return "floods the box, which has over 10 million voxels";
}

SearchPlan::SearchPlan(Strategy chosen, const Rules& rules, const Options& options)
    : strategy(chosen),
      costs(StepCosts::in(rules.dimensions())),
      diagonals(rules.has_diagonals()),
      prune(!is_set(options, "prune", "off")),
      on_boost_graph(is_set(options, "graph", "boost")),
      stock_style(is_set(options, "style", "stock")) {
  if (is_set(options, "heuristic", "auto")) {
    metric = default_heuristic(rules);
  } else if (options.has("heuristic")) {
    metric = chosen_from<HeuristicKind>(heuristic_option(), options);
  }
  if (options.has("weight") && metric != HeuristicKind::zero) weight = options.number("weight");
  if (options.has("open")) open = chosen_from<OpenKind>(open_option(), options);
}

GraphHeuristic SearchPlan::heuristic_on(const WeightedGraph& graph) const {
  return {graph, metric == HeuristicKind::zero ? 0 : weight};
}

Claims SearchPlan::claims() const {
  if (strategy == Strategy::bfs) return {.guarantee = Guarantee::fewest_steps};
  if (strategy == Strategy::greedy) return {.guarantee = Guarantee::valid_only};
  if (!is_admissible()) {
    return {.guarantee = Guarantee::valid_only,
            .caveat = "manhattan is inadmissible with diagonal moves"};
  }
  if (weight > 1) return {.guarantee = Guarantee::bounded, .bound = weight};
  return {};
}

bool SearchPlan::has_rising_keys() const {
  return strategy != Strategy::greedy && is_admissible() && weight <= 1;
}

std::int64_t SearchPlan::bucket_width() const {
  // A weight spreads the keys, so the buckets widen with it.
  return power_of_two_below(static_cast<double>(costs.straight()) *
                            std::max(1.0 / 16, (weight - 1) / 4));
}

bool SearchPlan::reopens() const {
  if (strategy == Strategy::greedy || !is_admissible()) return false;
  // Weighted A* keeps its bound without reopening (Likhachev, Gordon and Thrun, 2003). The proof
  // has (weight - 1) steps to spare, which must cover the disorder inside a bucket.
  return (weight - 1) * static_cast<double>(costs.straight()) <
         2.0 * static_cast<double>(bucket_width());
}

Refusal SearchPlan::refusal_of_costs(const Rules& rules) const {
  if (!rules.has_costs()) return std::nullopt;
  const std::string refusal =
      "cannot honour --costs, --entry-cost, --avoid, --turn-cost or other costs with ";
  if (on_boost_graph) return refusal + "graph=boost";
  if (stock_style) return refusal + "style=stock";
  if (open == OpenKind::list) return refusal + "open=list";
  return std::nullopt;
}

Pruning SearchPlan::pruning() const {
  if (!prune) return Pruning::none;
  return reopens() ? Pruning::canonical : Pruning::parent;
}

}  // namespace navbench::detail
