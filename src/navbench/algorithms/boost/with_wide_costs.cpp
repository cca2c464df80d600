// Boost's searches on the space of the general kernel, for the costs that 64 bits cannot hold.
#include "navbench/algorithms/boost/expert_search.hpp"
#include "navbench/algorithms/boost/planners.hpp"
#include "navbench/algorithms/boost/priced_graph.hpp"
#include "navbench/algorithms/boost/searcher.hpp"
#include "navbench/planner/index_planner.hpp"

namespace navbench::detail {

/// It keeps h in whole steps, up to 4,095, in the bits that no cost reaches.
template <>
struct DeepestFirst<WideCost> {
  using Key = WideCost;
  static Key key(WideCost g, WideCost h) {
    constexpr int tie_bits = 12;
    constexpr auto step = static_cast<std::uint64_t>(wide_unit);
    const auto steps = static_cast<std::uint64_t>(h >> std::countr_zero(step));
    return (g + h) << tie_bits | std::min(steps, (std::uint64_t{1} << tie_bits) - 1);
  }
};

std::unique_ptr<Planner> plan_wide_boost(const Problem& problem, const SearchPlan& plan) {
  using Search = ExpertSearch<PricedGraphView, WideCost>;
  return std::make_unique<IndexPlanner<PricedTables>>(
      [plan](const PricedTables& tables) {
        return std::make_unique<BoostSearcher<Search, CellEstimate<WideHeuristic, 3>>>(
            Search(PricedGraphView(tables)), plan, tables.heuristic(plan.metric, plan.weight),
            wide_unit);
      },
      problem.world(), problem.rules, Pruning::none);
}

}  // namespace navbench::detail
