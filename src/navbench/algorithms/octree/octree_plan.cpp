#include "navbench/algorithms/octree/octree_plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

#include "navbench/algorithms/best_first/search_plan.hpp"

namespace navbench::detail {

std::vector<OptionSpec> shared_octree_options() {
  OptionSpec weight = weight_option();
  weight.help = "multiplies the heuristic; above 1, fewer leaves are expanded and paths are longer";
  return {weight,
          {.name = "shortcut",
           .help = "straighten the path by line of sight; auto is on for portals, off for centres",
           .default_value = "auto",
           .choices = {"on", "off", "auto"},
           .changes_problem = true},
          {.name = "min-leaf",
           .help = "the side of the smallest leaf; above 1 it is faster, but misses narrow gaps",
           .default_value = "1",
           .choices = {"1", "2", "4", "8", "16", "32", "64", "128", "256"},
           .changes_problem = true}};
}

Refusal octree_refusal(const Problem& problem, const Options& options) {
  if (!problem.rules.has_diagonals()) {
    return "does not support --moves 6: its segments run in any direction";
  }
  if (problem.rules.cut_corners) {
    return "does not support --cut-corners: its segments never squeeze between blocked voxels";
  }
  const OctreePlan plan(options);
  if (plan.ordering.greedy && plan.ordering.weight != 1) {
    return "cannot take a weight with order=greedy, which sorts by the heuristic alone";
  }
  if (!problem.rules.has_costs()) return std::nullopt;
  const auto needs = [&](std::string_view option, std::string_view given) {
    return fmt::format("does not support {0} with {1}={2}: leave {1} at its default",
                       problem.rules.obstacles.empty() ? "--turn-cost" : "--avoid", option, given);
  };
  if (!plan.portals) return needs("route", "centres");
  if (plan.ordering.greedy) return needs("order", "greedy");
  if (!plan.shortcut) return needs("shortcut", "off");
  return std::nullopt;
}

Settings octree_settings(const Problem& /*problem*/, const Options& options) {
  return {{"shortcut", OctreePlan(options).shortcut ? "on" : "off"}};
}

OctreePlan::OctreePlan(const Options& options)
    : portals(options.has("route") && options.word("route") == "portals"),
      shortcut(options.word("shortcut") == "auto" ? portals : options.is_on("shortcut")),
      is_lazy(options.has("edits") && options.word("edits") == "lazy"),
      min_leaf(std::stoi(options.word("min-leaf"))),
      ordering{.weight = options.number("weight"),
               .greedy = options.has("order") && options.word("order") == "greedy"} {}

Claims OctreePlan::claims(const Rules& rules) const {
  Claims claims{
      .guarantee = Guarantee::valid_only, .complete = min_leaf == 1, .remembers = is_lazy};
  std::vector<std::string> caveats;
  if (!claims.complete) {
    caveats.push_back(fmt::format("incomplete: min-leaf={} closes narrow gaps", min_leaf));
  }
  if (rules.turn_cost > 0) {
    caveats.emplace_back("approximate turns: it keeps one heading for each leaf");
  }
  if (!rules.obstacles.empty()) {
    caveats.emplace_back(
        "approximate avoidance: it may miss a gap that only diagonal moves pass, and the shortest "
        "way through an obstacle");
  }
  claims.caveat = fmt::format("{}", fmt::join(caveats, "; "));
  // Shortcuts rule this out, because they shorten two routes of equal cost by different amounts.
  if (!portals && !shortcut && !is_lazy && !ordering.greedy && ordering.weight <= 1) {
    claims.exact_on = "the graph of leaf centres";
    if (min_leaf > 1) claims.exact_on += fmt::format(" with min-leaf={}", min_leaf);
  }
  return claims;
}

}  // namespace navbench::detail
