// Replays: the three modes, the judging of each version, and generated scenarios.
#include "navbench/experiment/replay.hpp"

#include <gmock/gmock.h>

#include "navbench/core/error.hpp"
#include "navbench/experiment/queries/generated_replay.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/statistics.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Results play(const Replay& replay, const std::vector<std::string>& names, std::string_view modes,
             const Registry& registry = {}, int repeat = 2) {
  const World& world = replay.scenario.start();
  const Rules rules = resolved({}, world.dimensions());
  const auto players = choose_players(registry, names, parse_update_modes(modes), {world, rules},
                                      [](const std::string& /*note*/) {});
  return run_replay(replay, rules, players, {.repeat = repeat});
}

template <class Field>
auto column(const Run& run, Field field) {
  std::vector<std::decay_t<std::invoke_result_t<Field, QueryRecord>>> values;
  values.reserve(run.queries.size());
  for (const QueryRecord& record : run.queries) values.push_back(std::invoke(field, record));
  return values;
}

/// The short way shuts, and then the only way is one that was shut at first.
Replay doors() {
  DynamicScenario scenario(test::grid_of(".../.@./.../.@./.@."));
  const Query across{{0, 0}, {2, 0}};
  scenario.add_query(across, 2);
  scenario.add_change({{{{1, 0}, {1, 0}}, true}});
  scenario.add_query(across, 6);
  scenario.add_change({{{{1, 2}, {1, 2}}, true}});
  scenario.add_change({{{{1, 4}, {1, 4}}, false}});
  scenario.add_query(across, 10);
  scenario.add_query({{0, 4}, {1, 4}}, 1);
  return {"doors", scenario};
}

TEST(Replay, EachModeFailsInItsOwnWay) {
  const Results results = play(doors(), {"astar"}, "all");
  using enum Stale;
  EXPECT_THAT(column(results.runs[0], &QueryRecord::stale), ElementsAre(no, hit, hit, missed));
  EXPECT_THAT(column(results.runs[1], &QueryRecord::stale), ElementsAre(no, no, no, no));
  EXPECT_THAT(column(results.runs[2], &QueryRecord::stale), ElementsAre(no, no, hit, missed));
  EXPECT_THAT(column(results.runs[1], &QueryRecord::version), ElementsAre(0, 1, 3, 3));
  EXPECT_EQ(results.runs[2].queries[1].result.cost, 6);
  EXPECT_EQ(count_wrong(results), 0U);
  EXPECT_EQ(summarize(results.runs[0]).update_ns, 0);
  EXPECT_GT(summarize(results.runs[1]).update_ns, 0);
  EXPECT_EQ(results.runs[1].updates->count, 2U);
  EXPECT_FALSE(are_comparable(results.runs[0], results.runs[1]));
  EXPECT_EQ(results_from_json(results_to_json(results)), results);
  EXPECT_THAT(render(results, Format::table), HasSubstr("3 edits in 2 updates"));
  EXPECT_THROW(play(doors(), {"jps"}, "modifiers"), InputError);
}

TEST(Replay, ASampleStillMeetsEveryEdit) {
  Replay replay = doors();
  replay.sample = 2;
  const auto run = play(replay, {"islands"}, "dynamic").runs[0];
  EXPECT_THAT(column(run, &QueryRecord::id), ElementsAre(0, 2));
  EXPECT_EQ(run.queries[1].result.cost, 10);
  EXPECT_EQ(run.updates->edits, 3U);
  EXPECT_EQ(run.updates->count, 1U);
}

TEST(Replay, AnAlgorithmThatIgnoresEditsIsWrong) {
  Registry registry;
  // It prepares afresh for each version, and here is always given the first.
  Algorithm deaf = registry.choose("jps+").algorithm;
  deaf.name = "deaf";
  deaf.options.pop_back();
  deaf.prepare = [prepare = deaf.prepare](const Problem& problem, const Options& options,
                                          const ProgressCallback& on_progress) {
    return prepare({doors().scenario.start(), problem.rules}, options, on_progress);
  };
  registry.add(deaf);
  const auto run = play(doors(), {"deaf"}, "dynamic", registry).runs[0];
  EXPECT_EQ(run.queries[0].fault, "");
  EXPECT_THAT(run.queries[1].fault, HasSubstr("the path"));
}

TEST(Replay, GeneratedScenariosAreSeededAndAnsweredRightly) {
  for (const World& world : {test::empty_grid(30, 30).edited({{15, 2}, {15, 29}}, true),
                             test::voxels_of({12, 12, 12})}) {
    const ReplayRecipe recipe{.doors = 2, .movers = 4, .mover_size = 3, .steps = 12, .agents = 1};
    const auto results = play(generate_replay("made", world, {}, recipe),
                              {"islands", "dstar-lite", "flow-field"}, "dynamic");
    EXPECT_EQ(count_wrong(results), 0U);
    EXPECT_GT(results.runs[0].updates->edits, 20U);
    EXPECT_GT(summarize(results.runs[0]).found, 6U);
    EXPECT_THAT(column(results.runs[1], &QueryRecord::unstable), testing::Each(false));
    EXPECT_EQ(
        play(generate_replay("again", world, {}, recipe), {"astar"}, "static").runs[0].map_hash,
        results.runs[0].map_hash);
  }
}

TEST(Replay, ADoorShutsTheWholeWidthOfAPassage) {
  const Replay replay = generate_replay("passage", test::empty_grid(40, 3), {},
                                        {.doors = 1, .movers = 0, .steps = 30, .door_reach = 8});
  const Results results = play(replay, {"astar"}, "dynamic");
  EXPECT_GT(summarize(results.runs[0]).no_path, 0U);
}

TEST(Replay, AnAgentWithNoWayToItsGoalTakesAnother) {
  const World halves = test::empty_grid(41, 40).edited({{20, 0}, {20, 39}}, true);
  const Replay replay =
      generate_replay("halves", halves, {}, {.doors = 0, .movers = 0, .steps = 30, .agents = 8});
  std::map<std::pair<Cell, Cell>, int> failures;
  for (const ScenarioQuery& entry : replay.scenario.steps().front().queries) {
    if (entry.reference == ScenarioQuery::unreachable)
      ++failures[{entry.query.start, entry.query.goal}];
  }
  ASSERT_FALSE(failures.empty());
  EXPECT_THAT(failures, testing::Each(testing::Pair(testing::_, testing::Le(5))));
}

TEST(Replay, SearchesThatKeepTheirGoalsRunInTurn) {
  const Replay replay = generate_replay("agents", test::empty_grid(120, 120), {},
                                        {.steps = 12, .queries = 8, .agents = 8});
  const Results results = play(replay, {"dstar-lite", "flow-field"}, "dynamic");
  for (const auto& run : results.runs) {
    EXPECT_EQ(summarize(run).wrong, 0U) << run.algo;
    EXPECT_EQ(std::ranges::count(run.queries, true, &QueryRecord::unstable), 0) << run.algo;
  }
}

TEST(Replay, EachGoalThatComesAgainKeepsItsSearch) {
  DynamicScenario scenario(test::empty_grid(20, 20));
  const std::vector<Cell> goals{{0, 0}, {19, 0}, {0, 19}};
  for (const Cell start : {Cell{19, 19}, Cell{15, 15}}) {
    for (const Cell goal : goals) scenario.add_query({start, goal});
  }
  // This lies across the way to the first goal alone.
  scenario.add_change({{{{7, 7}, {8, 8}}, true}});
  for (const Cell goal : goals) scenario.add_query({{14, 14}, goal});
  const Results results =
      play({"agents", scenario}, {"flow-field", "dstar-lite", "astar"}, "dynamic");
  EXPECT_EQ(count_wrong(results), 0U);
  const auto expanded = [&](std::size_t run, std::size_t query) {
    return results.runs[run].queries[query].result.expanded.value();
  };
  for (std::size_t query = 3; query < 6; ++query) EXPECT_EQ(expanded(0, query), 0U);
  EXPECT_EQ(expanded(1, 3), 0U);
  EXPECT_GT(expanded(1, 6), 0U);
}

TEST(Remembering, NothingIsKeptBetweenPassesOrChangedByThreads) {
  Workload workload{"open", test::empty_grid(40, 40), {}};
  for (std::size_t id = 0; id < 30; ++id) {
    workload.scenario.queries.push_back({id, {{static_cast<int>(id) + 5, 30}, {0, 0}}});
  }
  const std::vector lineup{Registry().choose("flow-field"), Registry().choose("dstar-lite")};
  const Results plain = run_experiment(workload, {}, lineup, {.repeat = 1, .warm_up = false});
  const Results busy = run_experiment(workload, {}, lineup, {.repeat = 3, .threads = 4});
  for (std::size_t i = 0; i < lineup.size(); ++i) {
    EXPECT_EQ(column(busy.runs[i], &QueryRecord::result),
              column(plain.runs[i], &QueryRecord::result));
    EXPECT_THAT(column(busy.runs[i], &QueryRecord::unstable), testing::Each(false));
  }
  EXPECT_LE(summarize(plain.runs[0]).expanded, 1600U);
}

}  // namespace
}  // namespace navbench::detail
