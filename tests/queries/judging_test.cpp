// The judge catches wrong partial paths and wrong goals, and refusals name searches that work.
#include <gmock/gmock.h>

#include "navbench/algorithms/rule_support.hpp"
#include "navbench/experiment/goal_checks.hpp"
#include "navbench/planner/goals.hpp"
#include "navbench/search.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using testing::HasSubstr;
using testing::ThrowsMessage;

/// Of answers from 0,0, by searches with one guarantee. It gives the first one's fault.
std::string fault_of(std::string_view picture, const Rules& rules, const std::vector<Cell>& goals,
                     const std::vector<Result>& results, const Claims& claims = {}) {
  const Problem problem{grid_of(picture), resolved(rules, 2)};
  const std::string algo = "other";
  std::vector<QueryRecord> records(results.size());
  std::vector<Inspection> seen(results.size());
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < results.size(); ++i) {
    records[i] = {.query = {{0, 0}, goals.front()}, .result = results[i]};
    seen[i] = inspect(problem, records[i].query, results[i], {}, goals);
    entries.push_back({&algo, &claims, &seen[i], &records[i]});
  }
  Judge(problem, {}, Lengths::octile).judge(entries);
  return records.front().fault;
}

Result partial(Status status, std::vector<Position> points) {
  return {.status = status, .path = {.points = std::move(points)}, .partial = true};
}

Result found(std::vector<Position> points) {
  const Path path{.points = std::move(points)};
  return {.status = Status::found, .cost = path.length(), .path = path};
}

TEST(JudgingPartial, CatchesEachFault) {
  const auto fault = [](const Result& result, const Rules& rules = {.partial = true}) {
    return fault_of("...@./...@.", rules, {{4, 0}}, {result});
  };
  const Result right = partial(Status::no_path, {{0, 0}, {2, 0}});
  const Result short_one = partial(Status::limit, {{0, 0}, {1, 0}});
  EXPECT_EQ(fault(right), "");
  EXPECT_THAT(fault(right, {}), HasSubstr("a partial path, which nothing called for"));
  EXPECT_THAT(fault({.status = Status::no_path}), HasSubstr("no partial path"));
  EXPECT_THAT(fault(partial(Status::no_path, {{0, 0}, {1, 0}})), HasSubstr("2,0 is nearer"));
  EXPECT_THAT(fault(partial(Status::no_path, {{0, 0}, {4, 0}})), HasSubstr("the partial path"));
  EXPECT_THAT(fault(partial(Status::no_path, {{0, 0}, {NAN, 0}})), HasSubstr("outside the map"));
  EXPECT_THAT(fault(partial(Status::goal_blocked, {{0, 0}, {2, 0}})), HasSubstr("are free"));
  EXPECT_THAT(fault(short_one), HasSubstr("gave up as limit"));
  EXPECT_EQ(fault(short_one, {.budget = {.max_expanded = 1}, .partial = true}), "");
  EXPECT_THAT(fault_of("...@./...@.", {.partial = true}, {{4, 0}},
                       {partial(Status::no_path, {{0, 0}, {1, 1}, {2, 0}}), right}),
              HasSubstr("but that of other only 2"));
}

TEST(JudgingPartial, FindsANearerCellWheneverThereIsOne) {
  int nearer = 0;
  for (int seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const int dimensions = 2 + seed % 2;
    const World world = test::random_world(dimensions, dimensions == 2 ? 20 : 7, random);
    const Problem problem{world, test::random_rules(dimensions, random)};
    const Cell start = test::random_cell(world.extent(), random);
    const Cell goal = test::random_cell(world.extent(), random);
    const auto reached = test::distances_from(world, problem.rules, start);
    const auto reaches = problem.map->validator().reachability(problem.rules);
    std::int64_t least = INT64_MAX;
    for (const auto& [cell, cost] : reached) least = std::min(least, squared_distance(cell, goal));
    for (const auto& [end, cost] : reached) {
      const bool is_nearest = squared_distance(end, goal) == least;
      if (!is_nearest && !random.chance(0.2)) continue;
      ASSERT_EQ(nearness_fault(problem, reaches, start, {&goal, 1}, end).empty(), is_nearest)
          << seed;
      nearer += is_nearest ? 0 : 1;
    }
  }
  EXPECT_GT(nearer, 100);
}

TEST(JudgingSeveralGoals, CatchesEachFaultWithNoPeer) {
  const auto fault = [](const Result& result, const Claims& claims = {}) {
    return fault_of("....../.@@@@@/.@....", {}, {{1, 1}, {5, 2}, {5, 0}, {0, 2}}, {result}, claims);
  };
  const Result farther = found({{0, 0}, {5, 0}});
  EXPECT_EQ(fault(found({{0, 0}, {0, 2}})), "");
  EXPECT_EQ(fault(farther), "its cost 5 is more than the 2 of a search for 0,2 alone");
  EXPECT_THAT(fault(farther, {.guarantee = Guarantee::fewest_steps}), HasSubstr("takes 2"));
  EXPECT_EQ(fault(farther, {.guarantee = Guarantee::bounded, .bound = 3}), "");
  EXPECT_THAT(fault(found({{0, 0}, {1, 0}})), HasSubstr("the path"));
  EXPECT_THAT(fault({.status = Status::no_path}), HasSubstr("on one island"));
  EXPECT_THAT(fault({.status = Status::goal_blocked}), HasSubstr("are free"));
}

/// astar, and three that each lack something.
Registry small_registry() {
  Registry registry;
  Algorithm algorithm = registry.choose("astar").algorithm;
  for (const std::string& name : registry.names()) {
    if (name != "astar" && name != "boost-astar") registry.remove(name);
  }
  algorithm.options.pop_back();
  algorithm.name = "single";
  algorithm.takes_several_goals = false;
  registry.add(algorithm);
  algorithm.name = "plain";
  algorithm.honours = {};
  registry.add(algorithm);
  algorithm.name = "fussy";
  algorithm.on_voxels = false;
  algorithm.refuses = [](const Problem& problem, const Options&) {
    return problem.rules.cut_corners ? Refusal("goes round corners") : std::nullopt;
  };
  registry.add(algorithm);
  return registry;
}

TEST(Refusals, NameTheSearchesThatTakeTheWholeProblem) {
  const Registry registry = small_registry();
  const auto refusal = [&](const char* algo, const Rules& rules, GoalCount goals = GoalCount::one,
                           const Map& map = grid_of("..")) {
    return explained_refusal(registry, registry.choose(algo), {map, map->resolved(rules)}, goals)
        .value_or("");
  };
  EXPECT_EQ(refusal("single", {.turn_cost = 1}), "");
  EXPECT_EQ(refusal("plain", {.turn_cost = 1}),
            "does not support --turn-cost; astar and single do");
  EXPECT_EQ(refusal("plain", {.turn_cost = 1}, GoalCount::several),
            "does not support --turn-cost; astar does");
  EXPECT_EQ(refusal("single", {}, GoalCount::several),
            "does not support several goals; astar does");
  EXPECT_EQ(refusal("fussy", {.cut_corners = true}),
            "goes round corners; astar, single and plain can run with these rules");
  EXPECT_EQ(refusal("fussy", {}, GoalCount::one, test::voxels_of({2, 2, 2})),
            "needs a 2D map: use one that takes voxels, such as astar or octree");
}

TEST(Refusals, ReachThePathfinder) {
  const World world = grid_of("...");
  EXPECT_THAT([&] { Pathfinder(world, "jps", {.partial = true}); },
              ThrowsMessage<InputError>(HasSubstr("jps does not support --partial; astar, ")));
  EXPECT_THAT([&] { Pathfinder(world, "bfs").avoid({{{1, 0}, 1}}); },
              ThrowsMessage<InputError>(HasSubstr("bfs does not support --avoid; astar, ")));
  const std::vector<Cell> goals{{1, 0}, {2, 0}};
  EXPECT_THAT([&] { Pathfinder(world, "jps").search({}, goals); },
              ThrowsMessage<InputError>(HasSubstr("jps does not support several goals; astar, ")));
}

TEST(RuleSupport, FollowsTheRegistry) {
  std::map<std::string, std::vector<bool>> columns;
  for (const RuleSupport& rule : rule_support(small_registry()))
    columns[rule.name] = rule.is_supported;
  EXPECT_EQ(columns["four_moves"], (std::vector{true, true, true, true, true}));
  EXPECT_EQ(columns["cut_corners"], (std::vector{true, true, true, true, false}));
  EXPECT_EQ(columns["partial"], (std::vector{true, true, true, false, false}));
  EXPECT_EQ(columns["several_goals"], (std::vector{true, true, false, false, false}));
}

}  // namespace
}  // namespace navbench::detail
