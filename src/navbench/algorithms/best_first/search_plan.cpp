#include "navbench/algorithms/best_first/search_plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "navbench/algorithms/best_first/estimates.hpp"
#include "navbench/domain/graph/graph_space.hpp"
#include "navbench/world/cost_model.hpp"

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

bool is_auto(const Options& options, std::string_view name) {
  return !options.has(name) || options.word(name) == "auto";
}

HeuristicKind metric_of(const Rules& rules, const Options& options) {
  if (!options.has("heuristic")) return HeuristicKind::zero;
  return is_auto(options, "heuristic") ? default_heuristic(rules)
                                       : chosen_from<HeuristicKind>(heuristic_option(), options);
}

double weight_of(const Rules& rules, const Options& options) {
  return options.has("weight") && metric_of(rules, options) != HeuristicKind::zero
             ? options.number("weight")
             : 1;
}

bool is_admissible(const Rules& rules, const Options& options) {
  return metric_of(rules, options) != HeuristicKind::manhattan || !rules.has_diagonals();
}

Claims claims_of(Strategy strategy, const Rules& rules, const Options& options) {
  if (strategy == Strategy::bfs) return {.guarantee = Guarantee::fewest_steps};
  if (strategy == Strategy::greedy) return {.guarantee = Guarantee::valid_only};
  if (!is_admissible(rules, options)) {
    return {.guarantee = Guarantee::valid_only,
            .caveat = "manhattan is inadmissible with diagonal moves"};
  }
  const double weight = weight_of(rules, options);
  return weight > 1 ? Claims{.guarantee = Guarantee::bounded, .bound = weight} : Claims();
}

Settings settings_of(const SearchPlan& plan) {
  const bool is_partial = plan.pruning == Pruning::parent && plan.strategy != Strategy::greedy;
  return {{"heuristic", heuristic_option().choices.at(static_cast<int>(plan.metric))},
          {"kernel", plan.is_general ? "general" : "fast"},
          {"reopen", plan.reopens ? "on" : "off"},
          {"open", open_option().choices.at(static_cast<int>(plan.open))},
          {"prune", plan.pruning == Pruning::none ? "off"
                    : is_partial                  ? "parent"
                                                  : "on"}};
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

OptionSpec reopen_option() {
  return {.name = "reopen",
          .help =
              "whether a cheaper route opens a closed node again; auto is on up to a weight of "
              "1.1, and with a turn cost",
          .default_value = "auto",
          .choices = {"on", "off", "auto"},
          .changes_problem = true};
}

OptionSpec open_option() {
  return {.name = "open",
          .help =
              "the open list: a ring of buckets, a heap, or a list that is scanned; auto is "
              "buckets where they can serve",
          .default_value = "auto",
          .choices = {"buckets", "heap", "list", "auto"}};
}

OptionSpec prune_option() {
  return {.name = "prune",
          .help =
              "skip neighbours that the parent reaches as cheaply in two moves (on) or one "
              "(parent); auto is the most that is safe",
          .default_value = "auto",
          .choices = {"on", "parent", "off", "auto"}};
}

OptionSpec greedy_prune_option() {
  return {.name = "prune",
          .help = "skip neighbours that the parent reaches in one move; auto is on where it can be",
          .default_value = "auto",
          .choices = {"on", "off", "auto"}};
}

OptionSpec kernel_option() {
  return {
      .name = "kernel",
      .help = "under costs: fast, in 64 bits, or general, in 128; auto is fast where it is exact",
      .default_value = "auto",
      .choices = {"fast", "general", "auto"}};
}

OptionSpec graph_option() {
  return {.name = "graph",
          .help = "search navbench's move tables, or the unpruned graph that Boost searches",
          .default_value = "grid",
          .choices = {"grid", "boost"}};
}

OptionSpec style_option() {
  return {
      .name = "style",
      .help = "Boost tuned by an expert, or in everyday use: adjacency_list, doubles, stock calls",
      .default_value = "expert",
      .choices = {"expert", "stock"},
      .changes_problem = true};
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

SearchPlan::SearchPlan(Strategy chosen, const Problem& problem, const Options& options)
    : strategy(chosen),
      costs(StepCosts::in(problem.rules.dimensions())),
      metric(metric_of(problem.rules, options)),
      weight(weight_of(problem.rules, options)),
      on_boost_graph(is_set(options, "graph", "boost")),
      stock_style(is_set(options, "style", "stock")),
      is_admissible_(is_admissible(problem.rules, options)) {
  check_against(problem, options);
  choose_reopening(problem.rules, options);
  choose_kernel(problem, options);
  if (options.has("open")) choose_open_list(problem, options);
  if (options.has("prune")) choose_pruning(problem, options);
}

void SearchPlan::refuse(std::string why) {
  if (!refusal) refusal = std::move(why);
}

void SearchPlan::check_against(const Problem& problem, const Options& options) {
  if (problem.rules.has_costs()) {
    const std::string cannot =
        "does not support --costs, --entry-cost, --avoid, --turn-cost or other costs: leave out ";
    if (on_boost_graph) refuse(cannot + "graph=boost");
    if (stock_style) refuse(cannot + "style=stock");
    if (is_set(options, "open", "list")) refuse(cannot + "open=list");
  }
  if (stock_style && problem.map->floors())
    refuse("has no style=stock on all floors: leave it out, or use --floors one");
  const WeightedGraph* graph = problem.map->graph();
  if (graph == nullptr || is_auto(options, "heuristic") || metric == HeuristicKind::zero) return;
  if (metric != HeuristicKind::euclidean) refuse("takes heuristic=euclidean or zero on a graph");
  if (!graph->has_coordinates()) refuse("needs coordinates, and this graph has none");
}

void SearchPlan::choose_reopening(const Rules& rules, const Options& options) {
  if (is_auto(options, "reopen")) {
    reopens =
        strategy != Strategy::greedy && (buckets_need_reopening() || stock_style ||
                                         is_set(options, "prune", "on") || rules.turn_cost > 0);
    return;
  }
  reopens = options.is_on("reopen");
  if (stock_style && !reopens)
    refuse("does not support reopen=off with style=stock, as astar_search always reopens");
}

void SearchPlan::choose_kernel(const Problem& problem, const Options& options) {
  const Rules& rules = problem.rules;
  is_general = is_set(options, "kernel", "general");
  if (!rules.has_costs()) {
    if (is_general) refuse("has a general kernel only under costs: leave out kernel=general");
    return;
  }
  if (is_general) return;
  // Only our loop has an open list to choose, and its kernel for turns always reopens.
  const bool must_close = rules.turn_cost > 0 && !reopens && options.has("open");
  if (!must_close) narrow = NarrowCosts::find(problem.world(), rules);
  is_general = !narrow;
  if (narrow || is_auto(options, "kernel")) return;
  refuse(fmt::format("does not support kernel=fast with {}: use kernel=general or auto",
                     must_close                  ? "a turn cost and reopen=off"
                     : rules.extra_cost.is_set() ? "a cost function"
                                                 : "costs that differ so widely"));
}

void SearchPlan::choose_open_list(const Problem& problem, const Options& options) {
  const char* objection = nullptr;
  // A graph's buckets are sorted.
  if (!problem.map->graph() && !reopens && buckets_need_reopening())
    objection = "reopen=off at a weight up to 1.1, as a bucket is not sorted";
  if (problem.rules.has_costs() && (is_general || !suits_fixed_ring()))
    objection = "these costs and options";
  if (is_auto(options, "open")) {
    if (objection != nullptr) open = OpenKind::heap;
    return;
  }
  open = chosen_from<OpenKind>(open_option(), options);
  if (open == OpenKind::buckets && objection != nullptr)
    refuse(fmt::format("does not support open=buckets with {}: use open=heap or auto", objection));
}

void SearchPlan::choose_pruning(const Problem& problem, const Options& options) {
  const std::string& asked = options.word("prune");
  if (asked == "off") return;
  const char* objection = problem.map->graph() ? "on a graph"
                          : on_boost_graph     ? "with graph=boost"
                          : is_general && CostModel::is_never_even(problem.rules)
                              ? "under these costs, which differ from step to step"
                              : nullptr;
  if (objection != nullptr) {
    if (asked != "auto")
      refuse(fmt::format("cannot prune {}: leave out prune={}", objection, asked));
    return;
  }
  pruning = reopens && asked != "parent" ? Pruning::canonical : Pruning::parent;
  if (asked == "on" && !reopens && strategy != Strategy::greedy)
    refuse("does not support prune=on with reopen=off, as it would lose paths: use prune=parent");
}

GraphHeuristic SearchPlan::heuristic_on(const WeightedGraph& graph) const {
  return {graph, metric == HeuristicKind::zero ? 0 : weight};
}

bool SearchPlan::suits_fixed_ring() const {
  return strategy != Strategy::greedy && is_admissible_ && weight <= 1 &&
         metric != HeuristicKind::euclidean;
}

std::int64_t SearchPlan::bucket_width() const {
  // A weight spreads the keys, so the buckets widen with it.
  return power_of_two_below(static_cast<double>(costs.straight()) *
                            std::max(1.0 / 16, (weight - 1) / 4));
}

bool SearchPlan::buckets_need_reopening() const {
  if (strategy == Strategy::greedy || !is_admissible_) return false;
  // Weighted A* keeps its bound without reopening (Likhachev, Gordon and Thrun, 2003). The proof
  // has (weight - 1) steps to spare, which must cover the disorder inside a bucket.
  return (weight - 1) * static_cast<double>(costs.straight()) <
         2.0 * static_cast<double>(bucket_width());
}

Algorithm with_plan(Strategy strategy, Algorithm algorithm) {
  algorithm.on_graphs = algorithm.on_floors = true;
  if (strategy == Strategy::astar || strategy == Strategy::greedy)
    algorithm.caveat = lacks_heuristic;
  algorithm.honours = {"radius", "footprint"};
  // Greedy search and BFS take no heed of what a step costs.
  if (strategy == Strategy::astar || strategy == Strategy::dijkstra) {
    algorithm.honours = {"costs",      "cost_array", "entry_cost", "avoid",
                         "extra_cost", "turn_cost",  "radius",     "footprint"};
    algorithm.options.push_back(kernel_option());
    algorithm.revision_under_costs = 1;
  }
  algorithm.claims = [strategy](const Rules& rules, const Options& options) {
    return claims_of(strategy, rules, options);
  };
  algorithm.refuses = [strategy](const Problem& problem, const Options& options) {
    return SearchPlan(strategy, problem, options).refusal;
  };
  algorithm.settle = [strategy](const Problem& problem, const Options& options) {
    return settings_of(SearchPlan(strategy, problem, options));
  };
  if (strategy == Strategy::bfs) return algorithm;
  algorithm.heuristic = [](const Problem& problem, const Options& options) {
    return DistanceEstimate(problem, metric_of(problem.rules, options));
  };
  return algorithm;
}

}  // namespace navbench::detail
