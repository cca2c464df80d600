// Every search, under each mix of costs and body that it takes, against a plain Dijkstra, while the
// map is edited and the obstacles move.
#include <gmock/gmock.h>

#include "body/bodies.hpp"
#include "least_costs.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/planner/engine.hpp"
#include "random_costs.hpp"
#include "support/algorithms.hpp"

namespace navbench::detail {
namespace {

/// The costs that the algorithm takes, as a mix.
unsigned costs_taken(const Algorithm& algorithm) {
  const std::map<std::string_view, test::Cost> costs{
      {"costs", test::factors},   {"entry_cost", test::entry}, {"avoid", test::avoid},
      {"turn_cost", test::turns}, {"cost_array", test::array}, {"extra_cost", test::function}};
  unsigned mix = 0;
  for (const std::string_view rule : algorithm.honours) {
    if (costs.contains(rule)) mix |= costs.at(rule);
  }
  return mix;
}

/// With room for a body, and on a grid with terrain.
World open_terrain(bool is_flat, Random& random) {
  World world = test::with_boxes(is_flat ? Extent{17, 14} : Extent{6, 5, 5},
                                 random.between(0, is_flat ? 14 : 3), random);
  for (int n = is_flat ? random.between(0, 10) : 0; n > 0; --n)
    world = world.grid()->edited(test::random_box(world, 6, random), "SG"[random.below(2)]);
  return world;
}

/// Returns how many of the queries had a path.
int check_queries(Engine& engine, Cell goal, Random& random) {
  Problem problem = engine.problem();
  problem.rules.obstacles = engine.obstacles();
  const Rules& rules = problem.rules;
  const World positions = test::positions_in(problem.world(), rules);
  const Cell start = test::random_free_cell(positions, {}, random);
  const auto least = test::least_costs(problem.world(), positions, rules, start);
  const Claims claims = engine.claims();
  int found = 0;
  // A search that keeps its goal is asked for the same one before and after each change.
  for (const Cell end : {goal, test::random_free_cell(positions, {}, random),
                         test::random_free_cell(positions, {}, random), goal}) {
    const Result result = engine.search({start, end});
    EXPECT_EQ(inspect(problem, {start, end}, result).fault, "");
    if (claims.complete || result.cost) {
      EXPECT_EQ(result.status == Status::found, least.contains(end)) << result.message;
    }
    if (!result.cost || !least.contains(end)) continue;
    ++found;
    if (result.path.kind != PathKind::grid_moves) continue;
    const double slack = 1e-5 + 1e-14 * *result.cost;
    EXPECT_GE(*result.cost, least.at(end) - slack);
    if (claims.guarantee == Guarantee::optimal || claims.guarantee == Guarantee::bounded) {
      EXPECT_LE(*result.cost, claims.bound * least.at(end) + slack);
    }
  }
  return found;
}

int check_through_changes(const Problem& problem, const Choice& choice, Random& random) {
  World world = problem.world();
  Engine engine(world, problem.rules, choice);
  const Cell goal = test::random_free_cell(world, problem.rules, random);
  int found = check_queries(engine, goal, random);

  const Box box = test::random_box(world, 3, random);
  world = world.grid() != nullptr ? world.grid()->edited(box, "@.SG"[random.below(4)])
                                  : world.edited(box, random.chance(0.5));
  if (choice.refusal({world, problem.rules})) return found;
  engine.update(world, {&box, 1});
  found += check_queries(engine, goal, random);

  std::vector<Obstacle> obstacles = engine.obstacles();
  if (obstacles.empty()) return found;
  obstacles.front().at = centre_of(test::random_cell(world.extent(), random));
  engine.avoid(obstacles);
  return found + check_queries(engine, goal, random);
}

class EveryMix : public testing::TestWithParam<std::string> {};

TEST_P(EveryMix, MatchesDijkstraAlsoAfterChanges) {
  const Choice choice = Registry().choose(GetParam());
  int found = 0;
  for (unsigned seed = 0; seed < test::cost_mixes && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Random random(seed);
    const bool is_flat =
        choice.algorithm.on_grids && (!choice.algorithm.on_voxels || random.chance(0.8));
    const World world = open_terrain(is_flat, random);
    const auto pose = [&](const Rules& moves) {
      return Problem{world,
                     test::with_costs(moves, world, seed & costs_taken(choice.algorithm), random)};
    };
    Rules moves = test::random_rules(world.dimensions(), random);
    if (choice.refusal({world, moves})) moves = resolved({}, world.dimensions());
    Problem problem = pose(test::with_body(moves, random));
    if (random.chance(0.5) || choice.refusal(problem)) problem = pose(moves);
    if (!choice.refusal(problem)) found += check_through_changes(problem, choice, random);
  }
  EXPECT_GT(found, 150);
}

std::vector<std::string> searches() {
  std::vector<std::string> names = test::runnable_names();
  names.insert(names.end(), {"astar:kernel=general", "boost-astar:kernel=general",
                             "astar:prune=off", "astar:reopen=off", "astar:weight=1.5"});
  return names;
}

INSTANTIATE_TEST_SUITE_P(Searches, EveryMix, testing::ValuesIn(searches()), test::name_for_test);

}  // namespace
}  // namespace navbench::detail
