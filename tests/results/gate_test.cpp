#include "navbench/suite/gate.hpp"

#include <gmock/gmock.h>

#include "io/files.hpp"
#include "support/results.hpp"

namespace navbench::detail {
namespace {

using test::made_up_run;
using testing::ElementsAre;
using testing::HasSubstr;

/// A baseline of astar and its twin, and results that are the same until a test changes them.
class Gate : public testing::Test {
 protected:
  Gate() {
    baseline.runs = {made_up_run("astar", 100, 10), made_up_run("boost-astar", 100, 100)};
    baseline.runs[0].twin = "boost-astar";
    results = baseline;
  }

  Result& answer(std::size_t query) { return results.runs[0].queries[query].result; }

  /// The verdict on astar, and its findings.
  std::string judged(const GateOptions& options = {}) const {
    const GateOutcome outcome = gate(baseline, results, options);
    std::string text(to_string(outcome.cases[0].verdict));
    for (const std::string& finding : outcome.cases[0].findings) text += ": " + finding;
    EXPECT_EQ(outcome.passed(), !fails(outcome.cases[0].verdict));
    return text;
  }

  static void slow_down(navbench::Run& run, int factor) {
    for (QueryRecord& record : run.queries) record.time_ns *= factor;
    for (std::int64_t& pass : run.pass_ns) pass *= factor;
  }

  Results baseline;
  Results results;
};

TEST_F(Gate, AllowsWorkUpToTheTolerance) {
  answer(0).expanded = 20;
  EXPECT_EQ(judged(), "passed");
  EXPECT_EQ(judged({.tolerance = 0}), "failed: more work: expanded 1000 to 1010 (+1.00%)");
  answer(0).expanded = 21;
  EXPECT_EQ(judged(), "failed: more work: expanded 1000 to 1011 (+1.10%)");
  answer(0).expanded = 0;
  EXPECT_EQ(judged(), "improved: less work: expanded 1000 to 990 (-1.00%)");
  answer(0).generated = 330;
  EXPECT_THAT(judged(), testing::StartsWith("failed"));
}

TEST_F(Gate, FailsWorkWhereThereWasNoneAndACounterThatIsGone) {
  for (QueryRecord& record : baseline.runs[0].queries) record.result.expanded = 0;
  EXPECT_EQ(judged(), "failed: more work: expanded 0 to 1000");
  answer(7).expanded.reset();
  EXPECT_EQ(judged(), "failed: expanded nodes are no longer counted");
}

TEST_F(Gate, FailsAChangedCostOrStatus) {
  answer(3).cost = 2 + 1e-9;
  EXPECT_EQ(judged(), "passed");
  answer(3).cost = 1.5;
  EXPECT_EQ(judged(), "failed: 1 changed answer, first on query 3 (0,3 to 2,3): cost 2 to 1.5");
  answer(2).status = Status::timeout;
  EXPECT_THAT(
      judged(),
      HasSubstr("2 changed answers, first on query 2 (0,2 to 2,2): status found to timeout"));
}

TEST_F(Gate, FailsAWrongAnswerThatTheBaselineHasToo) {
  results.runs[0].queries[1].fault = "why";
  baseline = results;
  EXPECT_EQ(judged(), "failed: 1 wrong answer, first on query 1 (0,1 to 2,1): why");
  results.runs[0].queries[1].fault = "";
  answer(1).cost = 3;
  EXPECT_EQ(judged(), "improved: 1 wrong answer put right");
}

TEST_F(Gate, PassesANewCaseUnlessItIsWrong) {
  results.runs.push_back(made_up_run("greedy", 1, 1));
  EXPECT_EQ(gate(baseline, results).cases[2].verdict, Verdict::added);
  EXPECT_TRUE(gate(baseline, results).passed());
  results.runs.back().unmarked_wrong = 1;
  EXPECT_FALSE(gate(baseline, results).passed());
}

TEST_F(Gate, FailsAFailedJob) {
  results.jobs = {{.map_file = "new.map", .failures = {{"", "why"}}}};
  EXPECT_FALSE(gate(baseline, results).passed());
}

TEST_F(Gate, FollowsARenamedMapButLetsNoCopyStandIn) {
  results.runs[0].map = "b.map";
  EXPECT_EQ(judged(), "passed");
  baseline.runs.push_back(results.runs[0]);
  EXPECT_THAT(judged(), testing::StartsWith("missing"));
}

TEST_F(Gate, SaysWhatIsNotComparable) {
  results.runs[0].rules.cut_corners = true;
  EXPECT_EQ(judged(), "not comparable: the two runs differ in the rules");
  results = baseline;
  results.runs[0].map_hash = "other";
  results.runs[0].queries.pop_back();
  EXPECT_EQ(judged(), "not comparable: the two runs differ in the map and queries");
  results.runs[0].queries_source = "others";
  EXPECT_THAT(judged(), HasSubstr("the baseline has some queries, and the results others"));
  EXPECT_TRUE(test::refuses([&] { gate({}, results); }, "no runs"));
}

TEST_F(Gate, HoldsATimeOutOnlyToTheWorkThatItProves) {
  baseline.runs[0].rules.budget.timeout_ms = results.runs[0].rules.budget.timeout_ms = 5;
  baseline.runs[0].queries[0].time_ns = 4'000'000;
  answer(0) = {.status = Status::timeout, .expanded = 1, .generated = 1};
  EXPECT_EQ(judged(), "passed: 1 answer not compared, for a time-out");
  answer(0) = {.status = Status::timeout};
  EXPECT_EQ(judged(), "passed: 1 answer not compared, for a time-out");
  answer(0).expanded = 500;
  EXPECT_THAT(judged(), HasSubstr("more work"));
}

TEST_F(Gate, FailsATimeOutFarFromTheBaselineUnlessItWasStarved) {
  baseline.runs[0].rules.budget.timeout_ms = results.runs[0].rules.budget.timeout_ms = 5;
  answer(0) = {.status = Status::timeout};
  EXPECT_THAT(
      judged(),
      HasSubstr(
          "failed: 1 changed answer, first on query 0 (0,0 to 2,0): status found to timeout"));
  answer(0).expanded = answer(0).generated = 1;
  results.runs[0].pass_ns = {6'000'000};
  results.runs[0].pass_cpu_ns = {1000};
  EXPECT_EQ(judged(), "passed: 1 answer not compared, for a time-out");
}

TEST_F(Gate, FailsACaseWithNothingToCompare) {
  results.runs[0].rules.budget.timeout_ms = 5;
  for (QueryRecord& record : results.runs[0].queries) record.result = {.status = Status::timeout};
  baseline = results;
  EXPECT_THAT(judged(), testing::StartsWith("not comparable: 100 answers not compared"));
}

TEST_F(Gate, FailsACaseThatHasLostMostOfItsAnswersToTimeOuts) {
  baseline.runs[0].rules.budget.timeout_ms = results.runs[0].rules.budget.timeout_ms = 5;
  for (QueryRecord& record : baseline.runs[0].queries) record.time_ns = 4'000'000;
  for (int i = 0; i < 60; ++i) answer(i) = {.status = Status::timeout};
  EXPECT_EQ(judged(),
            "not comparable: 60 answers not compared, for a time-out, which leaves only 40");
  baseline = results;
  EXPECT_THAT(judged(), testing::StartsWith("passed"));
}

TEST_F(Gate, FailsCountersThatFallToNothing) {
  for (QueryRecord& record : results.runs[0].queries) record.result.generated = 0;
  EXPECT_THAT(judged(),
              testing::StartsWith("failed: a counter fell to nothing: generated 3000 to 0"));
}

TEST_F(Gate, WatchesTheShapeOfPaths) {
  baseline.runs[0].queries[0].quality = Quality{100, 4};
  EXPECT_EQ(judged(), "failed: 1 path no longer measured");
  results.runs[0].queries[0].quality = Quality{105, 5};
  EXPECT_EQ(judged(), "passed: other paths: length 100 to 105: other paths: turns 4 to 5");
  baseline.runs[0].rules.smoothing = results.runs[0].rules.smoothing = Smoothing::shortcut;
  EXPECT_THAT(judged(), testing::StartsWith("failed: longer paths: length 100 to 105"));
}

TEST_F(Gate, WatchesTheGuarantee) {
  results.runs[0].guarantee = Guarantee::bounded;
  results.runs[0].bound = 2;
  EXPECT_EQ(judged(), "failed: a weaker guarantee: optimal to bounded (2×)");
  std::swap(baseline, results);
  EXPECT_EQ(judged(), "improved: a stronger guarantee: bounded (2×) to optimal");
  results.runs[0].complete = false;
  EXPECT_THAT(judged(), HasSubstr("failed: a weaker guarantee"));
}

TEST_F(Gate, HoldsARevisedSearchToItsAnswersAlone) {
  results.runs[0].revision = 1;
  answer(0).generated = 5000;
  EXPECT_THAT(judged(), testing::StartsWith("passed: navbench has revised this search"));
  answer(0).cost = 3;
  EXPECT_THAT(judged(), testing::StartsWith("failed: 1 changed answer"));
  answer(0).cost = 2;
  baseline.runs[0].revision = 1;
  EXPECT_THAT(judged(), testing::StartsWith("failed: more work"));
}

TEST_F(Gate, WatchesMemory) {
  baseline.runs[0].index_bytes = 1'000'000;
  results.runs[0].index_bytes = 1'500'000;
  EXPECT_EQ(judged(), "passed: more memory: 1.00 MB to 1.50 MB");
  results.runs[0].index_bytes = 10'000'000;
  EXPECT_EQ(judged(), "failed: more memory: 1.00 MB to 10.0 MB");
}

TEST_F(Gate, FailsATimeThatItWasAskedToGateAndCannot) {
  for (Results* side : {&baseline, &results}) {
    side->runs.push_back(side->runs[0]);
    side->runs.back().algo = "jps";
  }
  results.runs[0].pass_ns.resize(1);
  EXPECT_EQ(judged(), "passed");
  EXPECT_THAT(judged({.time_tolerance = 0.2}),
              testing::StartsWith("not comparable: time not gated"));
}

TEST_F(Gate, GatesTimeOnlyOnRequestAndOnlyAgainstTheTwin) {
  const GateOptions timed{.time_tolerance = 0.2};
  slow_down(results.runs[0], 3);
  EXPECT_EQ(judged(), "passed");
  EXPECT_THAT(judged(timed),
              HasSubstr("failed: slower: its time over that of boost-astar grew 3.00×"));
  // The whole machine was slow.
  slow_down(results.runs[1], 3);
  EXPECT_EQ(judged(timed), "passed");
  // The passes are too far apart to tell.
  slow_down(results.runs[0], 2);
  results.runs[0].pass_ns[0] *= 2;
  EXPECT_EQ(judged(timed), "passed");
  // The twin ran elsewhere.
  results.runs[1].job = 1;
  EXPECT_TRUE(test::refuses([&] { gate(baseline, results, timed); }, "time cannot be gated"));
}

TEST(TimeChange, HasWelchsInterval) {
  auto before = made_up_run("a", 1, 100);
  auto after = made_up_run("a", 1, 200);
  before.pass_ns = {1000, 1100, 1210};
  after.pass_ns = {2000, 2200, 2420};
  // The logarithms have a standard deviation of ln 1.1 on each side, and t is 2.776 at 4 degrees.
  const auto change = time_change({&before}, {&after});
  EXPECT_NEAR(change->value, 2, 1e-12);
  EXPECT_THAT((std::vector{change->interval->low, change->interval->high}),
              ElementsAre(testing::DoubleNear(1.6114, 1e-3), testing::DoubleNear(2.4823, 1e-3)));
  after.pass_ns.resize(1);
  EXPECT_FALSE(time_change({&before}, {&after})->interval);
}

}  // namespace
}  // namespace navbench::detail
