// The two searches over the subgoal graph, as the registry lists them.
//
// `subgoal-ch` is a contraction hierarchy (Uras and Koenig, "Understanding Subgoal Graphs by
// Augmenting Contraction Hierarchies", 2018), with two departures: the top of the hierarchy is left
// uncontracted and gets a table of distances, and the upward searches take nodes in the order of
// their ranks, so they need no heap. `hub-labels` stores what such searches would find.
#include <fmt/format.h>

#include "navbench/algorithms/subgoal_ch/label_searcher.hpp"
#include "navbench/algorithms/subgoal_ch/subgoal_searcher.hpp"
#include "navbench/planner/kept_planner.hpp"
#include "navbench/planner/octile_only.hpp"
#include "navbench/world/passable.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t usual_table = 1024;
constexpr std::size_t usual_max_degree = 200;

bool has_more_subgoals(const Problem& problem, std::size_t limit) {
  if (problem.world().extent().cells() <= limit) return false;
  const BitRows free(passable_world(problem.world(), problem.rules), problem.rules.terrain);
  std::size_t count = 0;
  for (auto cell = free.first_free_from({}); cell; cell = free.first_free_from(*cell + Cell{1})) {
    if (is_subgoal(free, *cell) && ++count > limit) return true;
  }
  return false;
}

Refusal subgoal_refusal(const Problem& problem, const Options& options) {
  if (Refusal refusal = refuse_all_but_octile(problem, options)) return refusal;
  if (!has_more_subgoals(problem, SubgoalHierarchy::max_subgoals)) return std::nullopt;
  return fmt::format("takes at most {} subgoals", SubgoalHierarchy::max_subgoals);
}

/// Fills in what both share.
Algorithm over_subgoals(Algorithm algorithm, std::size_t thousands_by_default) {
  algorithm.twin = "boost-astar";
  algorithm.options.push_back(
      {.name = "joins",
       .help = "store the subgoals that each cell sees, or scan for them in every query",
       .default_value = "stored",
       .choices = {"stored", "scanned"}});
  algorithm.on_voxels = false;
  algorithm.honours = {"radius", "footprint"};
  algorithm.refuses = subgoal_refusal;
  algorithm.not_by_default = [thousands_by_default](const Problem& problem) -> Refusal {
    if (!has_more_subgoals(problem, 1000 * thousands_by_default)) return std::nullopt;
    return fmt::format("is slow to prepare, since the map has over {},000 subgoals",
                       thousands_by_default);
  };
  algorithm.claims = [](const Rules&, const Options&) { return Claims(); };
  return algorithm;
}

Subgoals subgoals_of(const Problem& problem) {
  return Subgoals(BitRows(problem.world(), problem.rules.terrain));
}

bool stores_joins(const Options& options) { return options.word("joins") == "stored"; }

ContractionLimits limits_for(Extent extent, std::size_t table, std::size_t max_degree) {
  // On a 512² map these come to about half a minute and 23 MB of edges. Only noise uses them up.
  const std::uint64_t cells = std::max<std::uint64_t>(extent.cells(), 1 << 16);
  return {.core_size = table,
          .max_degree = max_degree,
          .max_work = 12'000 * cells,
          .max_edges = cells * 17 / 4};
}

std::unique_ptr<Planner> plan_hierarchy(const Problem& problem, const Options& options,
                                        const Workshop& workshop) {
  const ContractionLimits limits =
      limits_for(problem.world().extent(), static_cast<std::size_t>(options.number("table")),
                 static_cast<std::size_t>(options.number("max-degree")));
  return std::make_unique<KeptPlanner<Subgoals, SubgoalHierarchy>>(
      workshop, IndexFormat{.version = 1}, [&] { return subgoals_of(problem); },
      [&](const Subgoals& subgoals) {
        return SubgoalHierarchy(subgoals, limits, stores_joins(options), workshop);
      },
      make_subgoal_searcher);
}

/// It has the labels, or else a hierarchy.
class LabelPlanner final : public Planner {
 public:
  LabelPlanner(const Problem& problem, const Options& options, const Workshop& workshop)
      : max_mb_(options.number("max-mb")),
        subgoals_(subgoals_of(problem)),
        kept_(load_or_make(workshop, {.version = 1},
                           [&] { return make_index(stores_joins(options), workshop); })) {}

  std::unique_ptr<Searcher> make_searcher() const override {
    const Index& index = kept_.index;
    return index.hierarchy ? make_subgoal_searcher(subgoals_, *index.hierarchy)
                           : make_label_searcher(subgoals_, index.labelled);
  }

  Preparation preparation() const override {
    const Index& index = kept_.index;
    const std::size_t bytes = index.hierarchy ? index.hierarchy->bytes() : index.labelled.bytes();
    return kept_.making.added_to({build_ns_, subgoals_.bytes(), 0, bytes});
  }

  std::string caveat() const override {
    if (kept_.index.outcome == Outcome::made) return "";
    return fmt::format("{}, so subgoal-ch searched, which is as exact",
                       kept_.index.outcome == Outcome::too_long
                           ? "the map's distances are too long for its labels"
                           : fmt::format("preparing stopped at the limit of max-mb={}", max_mb_));
  }

 private:
  using Outcome = SubgoalLabels::Outcome;

  struct Index {
    Outcome outcome = Outcome::made;
    LabelIndex labelled;
    std::optional<SubgoalHierarchy> hierarchy;

    void keep(auto& archive) { archive(outcome, labelled, hierarchy); }
  };

  Index make_index(bool with_joins, const Workshop& workshop) const {
    constexpr double share = 0.9;
    Index made;
    auto& [spots, joins, labels] = made.labelled;
    SubgoalGraph graph(subgoals_, workshop);
    made.outcome = labels.make(subgoals_, graph, static_cast<std::size_t>(max_mb_ * 1e6),
                               stage_of(workshop, 0, share));
    const Workshop last_stage = stage_of(workshop, share, 1);
    if (made.outcome == Outcome::made) {
      spots = std::move(graph.spots);
      joins = Joins(subgoals_, spots, with_joins, last_stage);
    } else {
      made.hierarchy.emplace(subgoals_,
                             limits_for(subgoals_.extent(), usual_table, usual_max_degree),
                             with_joins, last_stage);
    }
    return made;
  }

  double max_mb_;
  // Members are made in this order, so the time is read when the subgoals are done.
  Stopwatch clock_;
  Subgoals subgoals_;
  std::int64_t build_ns_ = clock_.elapsed_ns();
  Kept<Index> kept_;
};

}  // namespace

Algorithm subgoal_ch_algorithm() {
  return over_subgoals(
      {.name = "subgoal-ch",
       .summary = "a contraction hierarchy over the corners of walls",
       .citation = "Uras and Koenig, 2018; Geisberger and others, 2008",
       .options = {{.name = "table",
                    .help = "the top subgoals that get a table of distances, at 6 bytes a pair",
                    .default_value = std::to_string(usual_table),
                    .kind = OptionKind::whole_number,
                    .most = CoreTable::max_size},
                   {.name = "max-degree",
                    .help = "a subgoal with more neighbours is left in the uncontracted core",
                    .default_value = std::to_string(usual_max_degree),
                    .kind = OptionKind::whole_number,
                    .most = 10'000}},
       .prepare = plan_hierarchy,
       .revision = 1},
      /*thousands_by_default=*/100);
}

Algorithm hub_labels_algorithm() {
  return over_subgoals(
      {.name = "hub-labels",
       .summary = "stored paths from the corners of walls to hubs, so that a query needs no search",
       .citation = "Abraham and others, 2012; Akiba, Iwata and Yoshida, 2013",
       // Entries and steps are numbered in 32 bits.
       .options = {{.name = "max-mb",
                    .help = "the most that the labels may take; past it, subgoal-ch searches",
                    .default_value = "400",
                    .most = 8'000}},
       .prepare =
           [](const Problem& problem, const Options& options, const Workshop& workshop) {
             return std::make_unique<LabelPlanner>(problem, options, workshop);
           }},
      /*thousands_by_default=*/20);
}

}  // namespace navbench::detail
