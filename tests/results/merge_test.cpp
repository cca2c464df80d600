#include "navbench/suite/merge.hpp"

#include <gtest/gtest.h>

#include "io/files.hpp"
#include "navbench/results/shards.hpp"
#include "navbench/results/standings.hpp"
#include "navbench/results/statistics.hpp"
#include "support/results.hpp"

namespace navbench::detail {
namespace {

using test::made_up_run;
using test::refuses;

/// Of a suite of five jobs.
NamedResults shard_of(Shard shard, std::int64_t unit_ns = 1) {
  Results results{.suite = SuiteRecord{.hash = "h", .shards = {shard}}};
  for (std::size_t job = 0; job < 5; ++job) {
    if (!shard.holds(job)) continue;
    results.jobs.push_back({.id = job});
    results.runs.emplace_back(made_up_run("astar", 2, unit_ns)).job = job;
  }
  return {"part" + std::to_string(shard.index), results};
}

TEST(Shards, NameWhatIsMissing) {
  const auto missing = [](const std::vector<Shard>& held) {
    return to_string(missing_shards(held));
  };
  EXPECT_EQ(missing({{2, 3}}), "1/3, 3/3");
  EXPECT_EQ(missing({{1, 2}, {2, 4}}), "4/4");
  EXPECT_EQ(missing({{1, 2}, {2, 2}, {1, 3}}), "");
  for (const char* text : {"0/3", "4/3", "1", "1/0", "-1/2", "a/b", "1/2/3"}) {
    EXPECT_FALSE(parse_shard(text)) << text;
  }
}

TEST(Merge, PutsShardsBackInOrderInAnyNumberOfSteps) {
  const Results some = merge({shard_of({3, 3}), shard_of({1, 3})});
  EXPECT_EQ(to_string(missing_shards(some.suite->shards)), "2/3");
  EXPECT_TRUE(merge({{"some", some}, shard_of({2, 3}), shard_of({3, 3}, 99)}) ==
              shard_of({}).results);
}

TEST(Merge, PrefersTheTryThatDidNotFail) {
  NamedResults failed = shard_of({});
  failed.results.runs.pop_back();
  failed.results.jobs.back().failures = {{"", "why"}};
  EXPECT_TRUE(merge({failed, shard_of({5, 5})}) == shard_of({}).results);
}

TEST(Merge, RefusesOverlapsThatDisagree) {
  for (const bool of_a_suite : {true, false}) {
    NamedResults a = shard_of({1, 5});
    if (!of_a_suite) a.results.suite.reset();
    const auto changed = [&a](auto change) {
      return [&a, change] {
        NamedResults b{"other", a.results};
        change(b.results.runs[0]);
        merge({a, b});
      };
    };
    EXPECT_TRUE(refuses(changed([](auto& run) { run.queries[1].result.expanded = 11; }),
                        "part1 and other disagree about astar on a.map: query 1"));
    EXPECT_TRUE(refuses(changed([](auto& run) { run.queries[0].result.cost = 3; }), "cost 2 to 3"));
    EXPECT_TRUE(refuses(changed([](auto& run) { run.map_hash = "x"; }), "differ in the map"));
  }
}

TEST(Merge, RefusesAShardOfAnotherSuite) {
  NamedResults other = shard_of({2, 2});
  other.results.suite->hash = "x";
  EXPECT_TRUE(refuses([&] { merge({shard_of({1, 2}), other}); }, "different suite"));
}

TEST(Merge, KeepsRunsOfDifferentFilesApart) {
  const Results a{{.cpu = "a"}, {made_up_run("astar", 1, 1)}};
  const Results b{{.cpu = "b"}, {made_up_run("astar", 1, 2), made_up_run("boost-astar", 1, 9)}};
  const Results both = merge({{"a", a}, {"b", b}});
  ASSERT_EQ(both.runs.size(), 2U);
  EXPECT_EQ(side_by_side(both.runs).size(), 2U);
  EXPECT_EQ(both.jobs.at(*both.runs[1].job).context.cpu, "b");
}

TEST(Standings, AverageRatiosAndNotTimes) {
  // The second machine is a thousand times slower, and would decide a sum of times.
  Standings standings;
  standings.add(std::vector{made_up_run("b", 1, 8), made_up_run("a", 1, 1)}, "f");
  standings.add(std::vector{made_up_run("b", 1, 1000), made_up_run("a", 1, 2000)}, "f");
  const Family family = standings.families().at(0);
  EXPECT_EQ(family.standings.at(0).algo, "a");
  EXPECT_DOUBLE_EQ(family.standings.at(1).relative_time->value, 2);
}

TEST(Standings, GiveNoPrizeForBeingWrongGivingUpOrSittingOut) {
  std::vector runs{made_up_run("wrong", 1, 1), made_up_run("gives up", 1, 1),
                   made_up_run("slow", 1, 10), made_up_run("sits out", 1, 1)};
  runs[0].queries[0].fault = "why";
  runs[1].queries[0].result = {.status = Status::limit};
  Standings standings;
  standings.add(runs, "f");
  standings.add(std::span(runs).first(3), "f");
  const Family family = standings.families().at(0);
  for (const Standing& standing : family.standings) {
    EXPECT_EQ(standing.unranked.empty(), standing.algo == "slow") << standing.algo;
  }
  EXPECT_EQ(family.standings[0].algo, "slow");
}

TEST(Standings, TakeAFamilyFromTheNameWhereThereIsNone) {
  EXPECT_EQ(family_of({.map = "maze512-4-0.map"}), "maze");
  EXPECT_EQ(family_of({.map = "16room_000.map"}), "room");
  EXPECT_EQ(family_of({.map = "007.map"}), "maps");
  EXPECT_EQ(family_of({.map = "arena.map", .family = "dao"}), "dao");
}

}  // namespace
}  // namespace navbench::detail
