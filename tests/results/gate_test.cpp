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
  EXPECT_TRUE(test::refuses([&] { gate({}, results); }, "no runs"));
}

TEST_F(Gate, HoldsATimeOutOnlyToTheWorkThatItProves) {
  baseline.runs[0].rules.budget.timeout_ms = results.runs[0].rules.budget.timeout_ms = 5;
  answer(0) = {.status = Status::timeout, .expanded = 1, .generated = 1};
  EXPECT_EQ(judged(), "passed: 1 answer not compared, for a time-out");
  answer(0).expanded = 500;
  EXPECT_THAT(judged(), HasSubstr("more work"));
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
  EXPECT_NEAR(change->ratio, 2, 1e-12);
  EXPECT_THAT((std::vector{change->interval->low, change->interval->high}),
              ElementsAre(testing::DoubleNear(1.6114, 1e-3), testing::DoubleNear(2.4823, 1e-3)));
  after.pass_ns.resize(1);
  EXPECT_FALSE(time_change({&before}, {&after})->interval);
}

}  // namespace
}  // namespace navbench::detail
