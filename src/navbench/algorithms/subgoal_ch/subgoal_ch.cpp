// A contraction hierarchy over the subgoal graph (Uras and Koenig, "Understanding Subgoal Graphs by
// Augmenting Contraction Hierarchies", 2018).
//
// Two departures: the top of the hierarchy is left uncontracted and gets a table of distances, and
// the upward searches take nodes in the order of their ranks, so they need no heap.
#include <fmt/format.h>

#include "navbench/algorithms/subgoal_ch/subgoal_searcher.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/octile_only.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

bool has_more_subgoals(const Problem& problem, std::size_t limit) {
  if (problem.world().extent().cells() <= limit) return false;
  const BitRows free(passable_world(problem.world(), problem.rules), problem.rules.terrain);
  std::size_t count = 0;
  for (auto cell = free.first_free_from({}); cell; cell = free.first_free_from(*cell + Cell{1})) {
    if (is_subgoal(free, *cell) && ++count > limit) return true;
  }
  return false;
}

Refusal refusal(const Problem& problem, const Options& options) {
  if (Refusal refusal = refuse_all_but_octile(problem, options)) return refusal;
  if (!has_more_subgoals(problem, SubgoalHierarchy::max_subgoals)) return std::nullopt;
  return fmt::format("takes at most {} subgoals", SubgoalHierarchy::max_subgoals);
}

Refusal slow_to_prepare(const Problem& problem) {
  if (!has_more_subgoals(problem, 100'000)) return std::nullopt;
  return "is slow to prepare, since the map has over 100,000 subgoals";
}

std::unique_ptr<Planner> prepare(const Problem& problem, const Options& options,
                                 const ProgressCallback& on_progress) {
  // On a 512² map these come to about half a minute and 23 MB of edges. Only noise uses them up.
  const std::uint64_t cells = std::max<std::uint64_t>(problem.world().extent().cells(), 1 << 16);
  const ContractionLimits limits{
      .core_size = static_cast<std::size_t>(options.number("table")),
      .max_degree = static_cast<std::size_t>(options.number("max-degree")),
      .max_work = 12'000 * cells,
      .max_edges = cells * 17 / 4};
  return std::make_unique<IndexPlanner<Subgoals, SubgoalHierarchy>>(
      [&] { return Subgoals(BitRows(problem.world(), problem.rules.terrain)); },
      [&](const Subgoals& subgoals) { return SubgoalHierarchy(subgoals, limits, on_progress); },
      make_subgoal_searcher);
}

}  // namespace

Algorithm subgoal_ch_algorithm() {
  return {.name = "subgoal-ch",
          .summary = "a contraction hierarchy over the corners of walls",
          .citation = "Uras and Koenig, 2018; Geisberger and others, 2008",
          .twin = "boost-astar",
          .options = {{.name = "table",
                       .help = "the top subgoals that get a table of distances, at 6 bytes a pair",
                       .default_value = "1024",
                       .kind = OptionKind::whole_number,
                       .most = CoreTable::max_size},
                      {.name = "max-degree",
                       .help = "a subgoal with more neighbours is left in the uncontracted core",
                       .default_value = "200",
                       .kind = OptionKind::whole_number,
                       .most = 10'000}},
          .on_voxels = false,
          .honours = {"radius", "footprint"},
          .refuses = refusal,
          .not_by_default = slow_to_prepare,
          .claims = [](const Rules&, const Options&) { return Claims(); },
          .prepare = prepare};
}

}  // namespace navbench::detail
