// Plug-ins, right and wrong, in comparisons and under `check`.
#include <gmock/gmock.h>

#include <cmath>
#include <cstdlib>

#include "io/files.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/experiment/check/check.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/planner/engine.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;

std::string plugin(const std::string& name) {
  return "plugin:path=" NAVBENCH_PLUGINS "/lib" + name + "_entry.so";
}

std::string with_fault(const char* fault) {
  setenv("FAULT", fault, /*overwrite=*/1);
  // Short limits only where they are waited for, so that a busy machine trips none.
  const std::string_view name = fault;
  return plugin("faulty") + (name == "hangs"             ? ":query-limit=1"
                             : name == "hangs-preparing" ? ":prepare-limit=1"
                                                         : "");
}

/// The faulty entry misbehaves on the second query alone.
Results compare_with_astar(const std::string& algo, const Rules& rules = {}, int threads = 1) {
  const Workload workload{"a.map",
                          test::grid_of("..@./...."),
                          {{{0, {{0, 0}, {3, 0}}}, {1, {{0, 0}, {1, 1}}}, {2, {{3, 1}, {0, 0}}}}}};
  const Registry registry;
  return run_experiment(workload, rules,
                        std::vector{registry.choose(algo), registry.choose("astar")},
                        {.repeat = 1, .warm_up = false, .threads = threads});
}

CheckOutcome check(const std::string& algo, std::size_t maps = 300) {
  const Registry registry;
  return check_algorithm(registry, registry.choose(algo), {.maps = maps});
}

TEST(Plugin, TheExampleIsRightAndCountsItsWork) {
  for (const int threads : {1, 2}) {
    const Summary summary = summarize(compare_with_astar(plugin("example"), {}, threads).runs[0]);
    EXPECT_EQ(summary.found, 3U);
    EXPECT_EQ(summary.wrong, 0U);
    EXPECT_GT(summary.expanded, 3U);
  }
  const CheckOutcome outcome = check(plugin("example"), 40);
  EXPECT_FALSE(outcome.counterexample);
  EXPECT_GT(outcome.queries, 1000U);
}

TEST(Plugin, IsToldOfEdits) {
  // The classic entry reads the map again only when it is told.
  for (const std::string& algo : {plugin("example"), plugin("classic"), with_fault("crashes")}) {
    const World open = test::empty_grid(11, 2);
    const Query across{{0, 0}, {10, 0}};
    const Box wall{{9, -1}, {9, 5}};
    Engine engine(open, {}, Registry().choose(algo));
    Engine before = engine.fork();
    engine.update(open.edited(wall, true), {&wall, 1});
    EXPECT_EQ(engine.prepared()->lineage, before.prepared()->lineage);
    EXPECT_EQ(engine.search(across).status, Status::no_path) << algo;
    EXPECT_EQ(engine.fork().search(across).status, Status::no_path);
    EXPECT_EQ(before.search(across).cost, 10);
    // A server that is started again must hear of all that it has missed.
    engine.search({{0, 0}, {1, 1}});
    EXPECT_EQ(engine.search(across).status, Status::no_path);
    engine.update(open, {&wall, 1});
    EXPECT_EQ(engine.search(across).cost, 10);
  }
}

TEST(Plugin, MayReadAPatchAtAnyLaterTime) {
  const World open = test::empty_grid(11, 2);
  Engine engine(open, {}, Registry().choose(with_fault("none")));
  const Box wall{{9, 0}, {9, 1}};
  engine.update(open.edited(wall, true), {&wall, 1});
  engine.update(open, {&wall, 1});
  EXPECT_EQ(engine.search({{0, 0}, {10, 0}}).cost, 10);
}

TEST(Plugin, GoesByItsOwnNameOrByOneThatItIsGiven) {
  const auto run = compare_with_astar(with_fault("none")).runs[0];
  EXPECT_EQ(run.label(), "faulty");
  EXPECT_EQ(run.algo, plugin("faulty"));
  EXPECT_EQ(compare_with_astar(plugin("classic") + ":name=mine:islands=on").runs[0].label(),
            "mine");
  EXPECT_THAT(compare_with_astar(plugin("classic") + ":name=astar").runs[0].label(),
              HasSubstr("astar (plugin:path="));
}

TEST(Plugin, MayBeHeldToABound) {
  EXPECT_FALSE(check(with_fault("too-long") + ":guarantee=1.5", 20).counterexample);
  EXPECT_TRUE(check(with_fault("too-long") + ":guarantee=1.01", 20).counterexample);
  EXPECT_TRUE(test::refuses([] { Registry().choose("plugin:guarantee=0.5"); },
                            "takes optimal, euclidean optimal, valid or a number from 1"));
}

TEST(Plugin, AFalseAnswerInTheWarmUpIsWrong) {
  const Workload workload{"a.map", test::grid_of("..."), {{{0, {{0, 0}, {2, 0}}}}}};
  const std::vector lineup{Registry().choose(with_fault("first-is-false"))};
  EXPECT_THAT(run_experiment(workload, {}, lineup).runs[0].queries[0].fault,
              HasSubstr("in the warm-up, it found no path"));
}

TEST(Plugin, AnswersManyLongQueriesInOrderThoughSomeAreNeverSearched) {
  const World world = test::empty_grid(600, 3).edited({{500, 0}, {500, 2}}, true);
  Workload workload{"a.map", world, random_queries(world, {}, 3000, 1)};
  workload.scenario.queries[5].query.goal = {500, 1};
  const Registry registry;
  const std::vector lineup{registry.choose(plugin("example") + ":islands=on"),
                           registry.choose("astar")};
  const Results results = run_experiment(workload, {}, lineup, {.repeat = 1});
  for (const auto& run : results.runs) EXPECT_EQ(summarize(run).wrong, 0U);
}

TEST(Plugin, PathsMayComeInPiecesAndFromClassicEntries) {
  for (const std::string& algo : {with_fault("piecemeal"), plugin("classic")}) {
    EXPECT_FALSE(check(algo, 0).counterexample) << algo;
    EXPECT_EQ(summarize(compare_with_astar(algo).runs[0]).expanded, std::nullopt);
  }
}

TEST(Plugin, AFailureCostsOneQueryAndIsCalledWhatItIs) {
  for (const auto& [fault, message] : {std::pair{"crashes", "crashed (Segmentation fault)"},
                                       {"exits", "exited with code 3"},
                                       {"throws", "failed: lost\\x1"},
                                       {"hangs", "hung (no answer in 1 s)"}}) {
    const Results results = compare_with_astar(with_fault(fault));
    EXPECT_THAT(results.runs[0].queries[1].fault, HasSubstr(message));
    EXPECT_EQ(summarize(results.runs[0]).found, 2U) << fault;
    EXPECT_EQ(summarize(results.runs[1]).found, 3U) << fault;
  }
}

TEST(Plugin, AFailureToPrepareKeepsTheOtherResults) {
  for (const char* fault : {"aborts-preparing", "hangs-preparing"}) {
    const Results results = compare_with_astar(with_fault(fault));
    EXPECT_THAT(results.runs[0].queries[0].fault, HasSubstr("while preparing"));
    EXPECT_EQ(summarize(results.runs[0]).wrong, 3U);
    EXPECT_EQ(summarize(results.runs[1]).found, 3U);
  }
}

TEST(Plugin, OneThatKeepsHangingIsGivenUp) {
  Engine engine(test::grid_of("..."), {}, Registry().choose(with_fault("hangs")));
  for (int i = 0; i < 3; ++i) EXPECT_EQ(engine.search({{0, 0}, {1, 0}}).status, Status::error);
  EXPECT_THAT(engine.search({{0, 0}, {2, 0}}).message, HasSubstr("too often"));
}

TEST(Plugin, CanBeTimedOutOrCancelled) {
  with_fault("hangs");
  Engine engine(test::grid_of("..."), {}, Registry().choose(plugin("faulty")));
  const Query hang{{0, 0}, {1, 0}};
  EXPECT_EQ(engine.search(hang, {.budget = {.timeout_ms = 1}}).status, Status::timeout);
  EXPECT_EQ(engine.search(hang, {.cancelled = [] { return true; }}).status, Status::cancelled);
  EXPECT_EQ(engine.search({{0, 0}, {2, 0}}).cost, 2);
}

TEST(Plugin, MayTakeBackTheFirstPartsOfAPath) {
  Engine engine(test::grid_of("..@."), {}, Registry().choose(with_fault("takes-back")));
  EXPECT_EQ(engine.search({{0, 0}, {3, 0}}).status, Status::no_path);
}

TEST(Plugin, IsChargedTheMemoryThatItsQueriesTake) {
  with_fault("hoards");
  EXPECT_GT(compare_with_astar(plugin("faulty")).runs[0].scratch_bytes, 60U << 20);
}

TEST(Plugin, ACrashWhileFreeingIsToldOf) {
  testing::internal::CaptureStderr();
  compare_with_astar(with_fault("aborts-freeing"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(), HasSubstr("crashed in gppc_free_data"));
}

TEST(Plugin, APathWithNoEndIsAnError) {
  with_fault("endless");
  Engine engine(test::grid_of("..."), {}, Registry().choose(plugin("faulty") + ":query-limit=100"));
  EXPECT_THAT(engine.search({{0, 0}, {2, 0}}).message, HasSubstr("no end"));
}

TEST(Plugin, WhatIsNoPluginOrCannotBeHonouredIsAnInputError) {
  const auto refuses = [](const std::string& algo, const char* cause, const Rules& rules = {}) {
    return test::refuses([&] { compare_with_astar(algo, rules); }, cause);
  };
  EXPECT_TRUE(refuses("plugin", "needs a shared library"));
  EXPECT_TRUE(refuses("plugin:path=absent.so", "absent.so: there is no such file"));
  EXPECT_TRUE(refuses("plugin:path=" NAVBENCH_SOURCE_DIR "/maps/maze.map", "cannot be loaded"));
  EXPECT_TRUE(refuses(plugin("empty"), "exports no C function gppc_"));
  EXPECT_TRUE(refuses(plugin("classic"), "--moves 4", {.moves = 4}));
  EXPECT_TRUE(refuses(plugin("example"), "--max-expanded", {.budget = {.max_expanded = 1}}));
}

const Rules corners{.endpoints = Endpoints::corners};

std::string any_angle(const char* fault = "none") {
  with_fault(fault);
  return plugin("any_angle");
}

TEST(AnyAnglePlugin, AnswersInOurFrameAndFollowsEdits) {
  const World world = test::grid_of("..@./....");
  Engine engine(world, corners, Registry().choose(any_angle()));
  EXPECT_EQ(engine.claims().metric, Metric::euclidean);
  const Query round{{0, 0}, {3, 0}};
  const Result result = engine.search(round);
  EXPECT_EQ(result.path,
            (Path{PathKind::free_segments, {{-0.5, -0.5}, {1.5, 0.5}, {2.5, 0.5}, {2.5, -0.5}}}));
  EXPECT_DOUBLE_EQ(result.cost.value_or(0), std::sqrt(5) + 2);
  EXPECT_EQ(engine.search({{1, 1}, {1, 1}}).path, (Path{PathKind::free_segments, {{0.5, 0.5}}}));
  const Box door{{2, 1}, {2, 1}};
  engine.update(world.edited(door, true), {&door, 1});
  EXPECT_EQ(engine.search(round).status, Status::no_path);
}

TEST(AnyAnglePlugin, IsHeldToEuclideanLengths) {
  const auto wrong = [](const char* fault, const std::string& guarantee) {
    const Workload workload{"a.map", test::grid_of("..../..../...."), {{{0, {{0, 0}, {3, 1}}}}}};
    const Registry registry;
    const std::vector lineup{registry.choose(any_angle(fault) + ":guarantee=" + guarantee),
                             registry.choose("polyanya")};
    return run_experiment(workload, corners, lineup, {.repeat = 1}).runs[0].queries[0].fault;
  };
  EXPECT_EQ(wrong("none", "euclidean optimal"), "");
  // The straying path is 3.66 long, and the shortest 3.16.
  for (const char* guarantee : {"optimal", "euclidean optimal", "1.15"})
    EXPECT_THAT(wrong("strays", guarantee), HasSubstr("3.66")) << guarantee;
  for (const char* guarantee : {"valid", "1.16"}) EXPECT_EQ(wrong("strays", guarantee), "");
  EXPECT_THAT(wrong("flies", "valid"), HasSubstr("the map"));
  EXPECT_THAT(wrong("not-a-number", "valid"), HasSubstr("not a number"));
}

TEST(AnyAnglePlugin, IsCheckedBetweenCorners) {
  const CheckOutcome outcome = check(any_angle(), 0);
  EXPECT_FALSE(outcome.counterexample);
  EXPECT_GT(outcome.queries, 100U);
  EXPECT_TRUE(check(any_angle("strays"), 0).counterexample);
}

TEST(AnyAnglePlugin, EachKindOfEntryRefusesTheOtherKindOfEndpoints) {
  const auto refusal = [](const std::string& algo, const Rules& rules) {
    return Registry().choose(algo).refusal({test::grid_of(".."), resolved(rules, 2)}).value_or("");
  };
  EXPECT_THAT(refusal(any_angle(), {}), HasSubstr("needs --endpoints corners"));
  for (const char* name : {"classic", "example"}) {
    EXPECT_THAT(refusal(plugin(name), corners), HasSubstr("does not support --endpoints corners"));
    EXPECT_THAT(refusal(plugin(name) + ":guarantee=euclidean optimal", {}),
                HasSubstr("only as an any-angle entry"));
  }
}

TEST(Check, CatchesEachKindOfWrongAnswerOnATinyMap) {
  for (const auto& [fault, message] : {std::pair{"cuts-corners", "corner"},
                                       {"too-long", "more than"},
                                       {"no-path", "found no path"},
                                       {"crashes", "crashed"}}) {
    const auto found = check(with_fault(fault)).counterexample;
    ASSERT_TRUE(found) << fault;
    EXPECT_THAT(found->answer.fault, HasSubstr(message));
    EXPECT_LE(std::max(found->map->cells().extent().width, found->map->cells().extent().height), 6)
        << fault;
    EXPECT_EQ(found->queries.size(), 1U) << fault;
  }
  with_fault("too-long");
  EXPECT_FALSE(check(plugin("faulty") + ":guarantee=valid", 20).counterexample);
}

TEST(Check, KeepsTheEarlierQueriesThatAFaultNeeds) {
  const auto found = check(with_fault("tires")).counterexample;
  ASSERT_TRUE(found);
  EXPECT_EQ(found->queries.size(), 3U);
}

TEST(Check, ShrinksAFaultThatOnlyLargerMapsShow) {
  Registry registry;
  Algorithm overconfident = registry.choose("astar").algorithm;
  overconfident.name = "overconfident";
  overconfident.options.pop_back();
  overconfident.claims = [](const Rules&, const Options&) { return Claims(); };
  registry.add(overconfident);
  const auto found =
      check_algorithm(registry, registry.choose("overconfident:weight=1.1")).counterexample;
  ASSERT_TRUE(found);
  EXPECT_LE(found->map->cells().extent().cells(), 64U) << found->picture;
}

}  // namespace
}  // namespace navbench::detail
