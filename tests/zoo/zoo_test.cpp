// `check` and the judge, against searches that each have one realistic bug.
#include <gmock/gmock.h>

#include <numbers>

#include "navbench/experiment/check/check.hpp"
#include "navbench/experiment/check/trial_maps.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/polygon_mesh.hpp"
#include "support/worlds.hpp"
#include "zoo/buggy_search.hpp"

namespace navbench::detail {
namespace {

using test::AngleBug;
using test::Bug;
using testing::HasSubstr;

Registry registry_with(auto bug) {
  Registry registry;
  registry.add(test::buggy_search(bug));
  return registry;
}

/// No clock decides what is tried.
CheckOutcome check(auto bug, CheckOptions options = {}) {
  const Registry registry = registry_with(bug);
  options.large_maps_s = 1e9;
  options.shrinking_s = 0;
  return check_algorithm(registry, registry.choose("buggy"), options);
}

class Zoo : public testing::TestWithParam<int> {};

TEST_P(Zoo, CheckCatchesTheBug) { EXPECT_TRUE(check(static_cast<Bug>(GetParam())).counterexample); }

INSTANTIATE_TEST_SUITE_P(Each, Zoo,
                         testing::Range(1, static_cast<int>(Bug::fails_its_first_query) + 1));

class AnyAngleZoo : public testing::TestWithParam<int> {};

TEST_P(AnyAngleZoo, CheckCatchesTheBug) {
  EXPECT_TRUE(check(static_cast<AngleBug>(GetParam())).counterexample);
}

INSTANTIATE_TEST_SUITE_P(
    Each, AnyAngleZoo,
    testing::Range(1, static_cast<int>(AngleBug::turns_at_the_centres_of_cells) + 1));

TEST(Check, PassesTheAnyAngleSearchWithNoBugAtBothKindsOfEndpoints) {
  const CheckOutcome outcome = check(AngleBug::none, {.maps = 16});
  EXPECT_FALSE(outcome.counterexample);
  ASSERT_EQ(outcome.rules.size(), 2U);
  EXPECT_EQ(outcome.rules[1].endpoints, Endpoints::corners);
}

TEST(Check, ShrinksAFaultAtATouchingCornerToFourCells) {
  const Registry registry = registry_with(AngleBug::leaves_a_touching_corner_on_the_wrong_side);
  const auto found =
      check_algorithm(registry, registry.choose("buggy"), {.shrinking_s = 1e9}).counterexample;
  ASSERT_TRUE(found);
  EXPECT_EQ(found->map->size(), "2x2");
  EXPECT_EQ(found->rules.endpoints, Endpoints::corners);
  EXPECT_THAT(found->answer.fault, HasSubstr("squeezes between blocked cells at 0.5,0.5"));
}

TEST(Check, TriesPolygonMeshesAndShrinksThem) {
  Registry registry;
  Algorithm algorithm = registry.choose("polyanya").algorithm;
  algorithm.name = "forgets-a-face";
  algorithm.options.pop_back();
  algorithm.prepare = [right = algorithm.prepare](Problem problem, const Options& options,
                                                  const ProgressCallback& on_progress) {
    if (const PolygonMesh* whole = problem.map->polygons()) {
      PolygonMesh mesh = *whole;
      for (PolygonMesh::Index edge = 0; edge < mesh.edges.size(); ++edge) {
        // Face 0 is taken for no face.
        if (edge < mesh.first_edge[1] || mesh.edges[edge].neighbour == 0)
          mesh.edges[edge].neighbour = PolygonMesh::wall;
      }
      problem.map = std::move(mesh);
    }
    return right(problem, options, on_progress);
  };
  registry.add(algorithm);
  const auto found =
      check_algorithm(registry, registry.choose(algorithm.name), {.maps = 12, .shrinking_s = 1e9})
          .counterexample;
  ASSERT_TRUE(found);
  EXPECT_LE(found->map->polygons()->faces(), 4U);
  EXPECT_TRUE(found->queries.back().points);
  EXPECT_THAT(found->answer.fault, HasSubstr("it found no path, but brute force did"));
}

TEST(Check, PassesTheSearchWithNoBugUpToTheLargestMap) {
  const CheckOutcome outcome = check(Bug::none);
  EXPECT_FALSE(outcome.counterexample);
  EXPECT_GT(outcome.largest.width, 1024);
  EXPECT_EQ(outcome.left_out, 0U);
}

TEST(Check, FindsAHeuristicThatIsNearlyRightFromAnySeed) {
  for (std::uint64_t seed = 2; seed < 6; ++seed) {
    EXPECT_TRUE(check(Bug::heuristic_one_percent_high, {.seed = seed}).counterexample) << seed;
  }
}

TEST(Check, HasRoutesThatEachRoundedDiagonalRanksWrongly) {
  for (const double diagonal : {1.5, 1.4, 1.41, 1.42, 1.414, 1.415}) {
    const auto is_misled = [&](const Trial& trial) {
      const int side = trial.extent.width - 1;
      if (trial.extent.height == 1) return false;
      const auto best =
          Engine(trial.world(), {}, Registry().choose("astar")).search(trial.queries[0]);
      const double straights = 6 + 2 * (trial.extent.height - 1 - side);
      const double by_diagonals = straights + (side - 3) * std::numbers::sqrt2;
      EXPECT_NEAR(*best.cost, std::min(by_diagonals, 2.0 * side), 1e-9);
      return (straights + (side - 3) * diagonal < 2 * side) != (by_diagonals < 2 * side);
    };
    EXPECT_TRUE(std::ranges::any_of(traps(resolved({}, 2)), is_misled)) << diagonal;
  }
}

TEST(Check, SaysHowManyLargeMapsItHadNoTimeFor) {
  const Registry registry;
  EXPECT_GT(check_algorithm(registry, registry.choose("jps"), {.large_maps_s = 0}).left_out, 10U);
}

TEST(Check, CanKeepToQueriesThatHaveAPathOfSomeLength) {
  const CheckOptions solvable{.maps = 60, .solvable = true};
  EXPECT_FALSE(check(Bug::fails_from_a_cell_to_itself, solvable).counterexample);
  EXPECT_FALSE(check(Bug::goes_to_the_nearest_cell_if_cut_off, solvable).counterexample);
  EXPECT_TRUE(check(Bug::cuts_corners, solvable).counterexample);
}

TEST(Check, ShrinksALimitOnColumnsToOneRow) {
  const Registry registry = registry_with(Bug::has_256_columns);
  const auto found =
      check_algorithm(registry, registry.choose("buggy"), {.maps = 30, .shrinking_s = 1e9})
          .counterexample;
  ASSERT_TRUE(found);
  EXPECT_EQ(found->map->size(), "257x1");
}

TEST(Judge, HoldsAnAnswerInTheWarmUpToTheSameClaims) {
  const Workload workload{"open", test::empty_grid(3, 3), {{{0, {{0, 0}, {2, 2}}}}}};
  const std::vector lineup{registry_with(Bug::fails_its_first_query).choose("buggy")};
  const QueryRecord record = run_experiment(workload, {}, lineup).runs[0].queries[0];
  EXPECT_EQ(record.result.status, Status::found);
  EXPECT_THAT(record.fault, HasSubstr("in the warm-up, it found no path"));
}

}  // namespace
}  // namespace navbench::detail
