#include <gmock/gmock.h>

#include "navbench/core/random.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/report/results_report.hpp"
#include "navbench/results/statistics.hpp"
#include "support/results.hpp"

namespace navbench::detail {
namespace {

using testing::HasSubstr;

/// Each query's time is anywhere from a half to one and a half of its true one.
navbench::Run noisy_run(const std::string& algo, std::int64_t unit_ns, Random& random) {
  auto run = test::made_up_run(algo, 50, unit_ns);
  for (QueryRecord& record : run.queries)
    record.time_ns += record.time_ns * random.between(-50, 50) / 100;
  return run;
}

TEST(Ratio, ItsIntervalHoldsTheTruthNineteenTimesInTwenty) {
  Random random(1);
  int held = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const auto ours = noisy_run("a", 1000, random);
    const auto [low, high] = *speed_up(ours, noisy_run("b", 3000, random))->interval;
    held += low <= 3 && 3 <= high ? 1 : 0;
  }
  EXPECT_NEAR(held, 950, 20);
}

TEST(Ratio, CoversTheScatterOfPassesByTheClockThatHeld) {
  auto ours = test::made_up_run("a", 1, 100);
  auto twin = test::made_up_run("b", 1, 200);
  ours.pass_ns = ours.pass_cpu_ns = twin.pass_cpu_ns = {1000, 1000, 1000};
  twin.pass_ns = {2000, 2200, 2420};
  EXPECT_NEAR(speed_up(ours, twin)->interval->high, 2, 1e-9);
  // A twin that mostly sleeps goes by the wall clock. The logarithms have a standard deviation of
  // ln 1.1, and t is 4.303 at 2 degrees.
  twin.pass_cpu_ns = {10, 10, 10};
  EXPECT_NEAR(speed_up(ours, twin)->interval->high, 2.5343, 1e-3);
  ours.disturbed = twin.disturbed = true;
  EXPECT_NEAR(speed_up(ours, twin)->interval->high, 2, 1e-9);
  ours.pass_cpu_ns.resize(1);
  EXPECT_FALSE(speed_up(ours, twin)->interval);
}

TEST(Ratio, ADifferenceWithinItsIntervalIsNoWin) {
  Random random(2);
  Results results{
      .runs = {noisy_run("astar", 1000, random), noisy_run("boost-astar", 1010, random)}};
  results.runs[0].twin = "boost-astar";
  EXPECT_THAT(render(results, Format::table), HasSubstr(", level"));
  EXPECT_THAT(Overview(results).render(Format::table), HasSubstr("neither wins"));
  results.runs[1] = noisy_run("boost-astar", 2000, random);
  EXPECT_THAT(render(results, Format::table), testing::ContainsRegex("×  +[0-9.]+ to [0-9.]+  "));
  EXPECT_THAT(Overview(results).render(Format::table), testing::Not(HasSubstr("level")));
}

}  // namespace
}  // namespace navbench::detail
