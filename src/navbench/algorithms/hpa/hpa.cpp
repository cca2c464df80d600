// HPA* (Botea, Müller and Schaeffer, "Near Optimal Hierarchical Path-Finding", 2004), with one
// level of clusters.
//
// Two departures: gates are placed by the terrain, and a search of the cells near the path takes
// the place of smoothing by straight lines, which would take no heed of costs.
#include "navbench/algorithms/hpa/hpa_searcher.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/planner/algorithm.hpp"

namespace navbench::detail {
namespace hpa {

HpaPlanner::HpaPlanner(const Problem& problem, int cluster_side, bool improves,
                       const Workshop& workshop)
    : ground_(std::make_unique<Ground>(problem.world(), problem.rules,
                                       box_of(problem.world().extent()))),
      hierarchy_(load_or_make(
          workshop, {.version = 1},
          [&] { return Hierarchy(problem.world(), problem.rules, cluster_side, workshop); })),
      improves_(improves) {}

HpaPlanner::HpaPlanner(const HpaPlanner& earlier, const Problem& next, Changes changes)
    : ground_(
          earlier.ground_, changes,
          [&](Ground& ground, Changes boxes) { ground.update(next.world(), next.rules, boxes); }),
      hierarchy_{Hierarchy(earlier.hierarchy(), next.world(), next.rules, changes),
                 {.ns = clock_.elapsed_ns() - build_ns_}},
      improves_(earlier.improves_) {}

std::unique_ptr<Searcher> HpaPlanner::make_searcher() const { return make_hpa_searcher(*this); }

Preparation HpaPlanner::preparation() const {
  return hierarchy_.making.added_to({build_ns_, ground_->bytes(), 0, hierarchy().bytes()});
}

std::unique_ptr<Planner> HpaPlanner::update(const Problem& next, Changes changes) const {
  return std::make_unique<HpaPlanner>(*this, next, changes);
}

}  // namespace hpa

namespace {

Refusal slow_to_cluster(const Problem& problem) {
  if (problem.world().extent().cells() <= 5'000'000) return std::nullopt;
  return "is slow to prepare, since the map has over 5 million cells";
}

std::unique_ptr<Planner> prepare_hpa(const Problem& problem, const Options& options,
                                     const Workshop& workshop) {
  return std::make_unique<hpa::HpaPlanner>(problem, static_cast<int>(options.number("cluster")),
                                           options.is_on("improve"), workshop);
}

}  // namespace

Algorithm hpa_algorithm() {
  return {.name = "hpa",
          .summary = "hierarchical A* (HPA*), over the gates between square clusters",
          .citation = "Botea, Müller and Schaeffer, 2004",
          .twin = "boost-astar",
          .options = {{.name = "cluster",
                       .help = "the side of a cluster, in cells",
                       .default_value = "32",
                       .kind = OptionKind::whole_number,
                       .least = 1,
                       .most = 4096},
                      {.name = "improve",
                       .help = "search the cells near the path, or between near endpoints",
                       .default_value = "on",
                       .choices = {"on", "off"}}},
          .on_voxels = false,
          .honours = {"costs", "cost_array", "entry_cost", "radius", "footprint"},
          .not_by_default = slow_to_cluster,
          .claims =
              [](const Rules&, const Options&) {
                return Claims{.guarantee = Guarantee::valid_only, .resumable = true};
              },
          .prepare = prepare_hpa};
}

}  // namespace navbench::detail
