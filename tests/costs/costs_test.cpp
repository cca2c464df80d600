// Costs against a plain Dijkstra, small cases with known answers, and what is refused.
#include <gmock/gmock.h>

#include <numbers>

#include "least_costs.hpp"
#include "navbench/boost.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/search.hpp"
#include "random_costs.hpp"
#include "support/algorithms.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using testing::HasSubstr;
using testing::ThrowsMessage;

void check_against_dijkstra(int seed, int dimensions, unsigned mix) {
  static const Registry registry;
  Random random(seed);
  const World world = test::random_terrain(dimensions, random);
  const Rules rules = test::with_costs(test::random_rules(dimensions, random), world, mix, random);
  const Cell start = test::random_free_cell(world, rules, random);
  const auto least = test::least_costs(world, rules, start);
  for (const char* name : {"astar", "dijkstra", "boost-astar", "boost-dijkstra", "astar:open=heap",
                           "astar:heuristic=euclidean", "astar:weight=1.5", "islands"}) {
    SCOPED_TRACE(fmt::format("seed {}, {}D, mix {}, {}", seed, dimensions, mix, name));
    Engine engine(world, rules, registry.choose(name));
    for (int i = 0; i < 6; ++i) {
      const Query query{start, test::random_free_cell(world, rules, random)};
      const Result result = engine.search(query);
      EXPECT_EQ(inspect(engine.problem(), query, result).fault, "");
      ASSERT_EQ(result.status == Status::found, least.contains(query.goal)) << result.message;
      if (!result.cost) continue;
      const double slack = 1e-6 + 1e-14 * *result.cost;
      EXPECT_GE(*result.cost, least.at(query.goal) - slack);
      EXPECT_LE(*result.cost, engine.claims().bound * least.at(query.goal) + slack);
      if (!engine.claims().resumable) continue;
      const Control slice{.budget = {.max_expanded = 7}};
      Result sliced = engine.search(query, slice);
      while (sliced.status == Status::limit) sliced = engine.resume(slice);
      EXPECT_EQ(sliced, result);
    }
  }
}

TEST(Costs, EveryMixMatchesDijkstraOnGrids) {
  for (unsigned seed = 0; seed < 3 * test::cost_mixes && !HasFailure(); ++seed) {
    check_against_dijkstra(seed, 2, seed % test::cost_mixes);
  }
}

TEST(Costs, EveryMixMatchesDijkstraAmongVoxels) {
  for (unsigned mix = 0; mix < test::cost_mixes && !HasFailure(); ++mix) {
    check_against_dijkstra(mix, 3, mix);
  }
}

TEST(Costs, PruningOnTerrainLosesNoPath) {
  for (int seed = 0; seed < 300 && !HasFailure(); ++seed)
    check_against_dijkstra(seed, 2, test::factors);
}

double cost_of(const char* picture, Cell goal, const Rules& rules) {
  return Pathfinder(grid_of(picture), "astar", rules).search({}, goal).cost.value();
}

TEST(Costs, HaveTheKnownAnswers) {
  EXPECT_EQ(cost_of("...../SSSSS", {4, 0}, {.moves = 4, .terrain = Terrain::parse("S=0.25")}),
            2.25);
  EXPECT_NEAR(cost_of(".S./...", {2, 0}, {.terrain = Terrain::parse("S=10")}), 2.82843, 1e-5);
  EXPECT_EQ(cost_of(".SS.", {3, 0}, {.entry_costs = {{'S', 5}}}), 8);
  EXPECT_EQ(cost_of(".../.../@@.", {2, 2}, {.moves = 4, .turn_cost = 10}), 14);
  EXPECT_EQ(cost_of("..@/..@/...", {2, 2}, {.moves = 4, .turn_cost = 10}), 14);
}

TEST(Costs, BadNumbersAreInputErrors) {
  for (const char* text : {"S=-1", "S=0", "S=nan", "S=inf", "S=1e300", "S=", "S", ".=3,.=4",
                           "12=2,12.0=2", "#00FF00=2,#00ff00=3"}) {
    EXPECT_THROW(Terrain::parse(text), InputError) << text;
  }
  for (const char* text : {"S=-1", "S=nan", "S=blocked", "S=1,S=2", "12=5"})
    EXPECT_THROW(parse_entry_costs(text), InputError) << text;
  for (const char* text : {"1,2", "1,2,-1", "1,2,nan", "1,2,3,4,5", ""})
    EXPECT_THROW(parse_obstacle(text), InputError) << text;
  EXPECT_THROW(CostArray({2, 1}, {1}), InputError);
  for (const Rules& rules :
       {Rules{.turn_cost = NAN}, Rules{.avoid_cost = -1}, Rules{.radius = -1},
        Rules{.obstacles = {parse_obstacle("1,2,0,3")}},
        Rules{.cost_array = CostArray({1, 2}, {1, 1})}, Rules{.cut_corners = true, .radius = 1},
        Rules{.cut_corners = true, .smoothing = Smoothing::bezier}}) {
    EXPECT_THROW(Pathfinder(grid_of(".."), "astar", rules), InputError);
  }
}

TEST(Costs, EachAlgorithmHonoursARuleOrNamesIt) {
  const std::vector<std::pair<const char*, Rules>> cases{
      {"--costs", {.terrain = Terrain::parse(".=2")}},
      {"--entry-cost", {.entry_costs = {{'S', 5}}}},
      {"--avoid", {.obstacles = {{{2, 0}, 0.5}}}},
      {"cost function", {.extra_cost = [](Cell, Cell) { return 1; }}},
      {"--turn-cost", {.turn_cost = 3}},
      {"--radius", {.radius = 0.6}}};
  const Registry registry;
  for (const std::string& name : test::runnable_names()) {
    const Choice choice = registry.choose(name);
    const World world =
        choice.algorithm.on_grids ? grid_of("..S../..S../..S..") : test::voxels_of({5, 3, 3});
    for (const auto& [rule, rules] : cases) {
      SCOPED_TRACE(name + " " + rule);
      const Problem problem{world, resolved(rules, world.dimensions())};
      if (const auto refusal = choice.refusal(problem)) {
        EXPECT_THAT(*refusal, HasSubstr(rule));
        continue;
      }
      const Query query{{0, 0}, {4, 1}};
      EXPECT_EQ(inspect(problem, query, Engine(world, rules, choice).search(query)).fault, "");
    }
  }
  EXPECT_THAT([&] { Pathfinder(grid_of(".."), "astar:graph=boost", cases[0].second); },
              ThrowsMessage<InputError>(HasSubstr("graph=boost")));
  EXPECT_THROW(MapGraph(grid_of(".."), cases[0].second), InputError);
}

TEST(Obstacles, MoveBetweenQueriesAndArePassedWhenTheyMustBe) {
  Pathfinder finder(grid_of("...../....."));
  EXPECT_EQ(finder.search({}, {4, 0}).through_obstacle, std::nullopt);
  finder.avoid({{{2, 0}, 0.5}});
  EXPECT_EQ(finder.search({}, {4, 0}).through_obstacle, false);
  EXPECT_NEAR(*finder.search({}, {4, 0}).cost, 2 + 2 * std::numbers::sqrt2, 1e-9);
  finder.avoid({{{2, 0}, 0.5}, {{2, 1}, 0.5}, {{2, 1}, 0.1}});
  const Result through = finder.fork().search({}, {4, 0});
  EXPECT_EQ(through.through_obstacle, true);
  EXPECT_EQ(through.cost, 9'999'999 + 4);
  finder.avoid({});
  EXPECT_EQ(finder.search({}, {4, 0}).cost, 4);
  EXPECT_THROW(Pathfinder(grid_of(".."), "jps").avoid({{{}, 1}}), InputError);
}

TEST(Obstacles, DoNotHideAWrongStepFromTheJudge) {
  const Problem problem{grid_of("....."), resolved({.obstacles = {{{2, 0}, 2}}}, 2)};
  const Query query{{}, {4, 0}};
  Result result =
      Pathfinder(problem.world(), "astar", problem.rules).search(query.start, query.goal);
  *result.cost += 0.5;
  EXPECT_THAT(inspect(problem, query, result).fault, HasSubstr("but its path costs"));
}

TEST(ExtraCost, AFailureIsAnErrorAndNeverNoPath) {
  const std::vector<ExtraCost> failing{
      [](Cell, Cell) { return -1; }, [](Cell, Cell) { return NAN; },
      [](Cell, Cell) -> double { throw std::runtime_error("broken"); },
      [](Cell, Cell) -> double { throw 7; }};
  for (const char* name : {"astar", "boost-astar", "theta", "lazy-theta"}) {
    for (const ExtraCost& function : failing) {
      const Result result =
          Pathfinder(grid_of("..@."), name, {.extra_cost = function}).search({}, {3, 0});
      EXPECT_EQ(result.status, Status::error) << name;
      EXPECT_NE(result.message, "");
    }
  }
}

TEST(Costs, SurviveAResultsFile) {
  Random random(3);
  Rules rules = test::with_costs({.radius = 1.5, .smoothing = Smoothing::catmull_rom},
                                 grid_of("../.."), test::cost_mixes - 1, random);
  const QueryRecord record{
      .result = {.through_obstacle = true}, .quality = Quality{1.5, 2, 90, 0.5}, .smooth_ns = 7};
  const Results results{.runs = {{.rules = rules, .queries = {record}}}};
  EXPECT_TRUE(results_from_json(results_to_json(results)) == results);
}

}  // namespace
}  // namespace navbench::detail
