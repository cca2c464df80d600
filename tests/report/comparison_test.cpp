#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "navbench/core/random.hpp"
#include "navbench/core/text.hpp"
#include "navbench/report/comparison_report.hpp"
#include "navbench/report/fitting.hpp"
#include "navbench/report/leaderboard.hpp"
#include "support/results.hpp"

namespace navbench::detail {
namespace {

using test::made_up_run;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

std::string verdict_on(const std::vector<Run>& runs) { return Leaderboard(runs).verdict().at(0); }

std::string short_form(const std::vector<Run>& runs,
                       const ComparisonLayout& layout = {.lines = 30}) {
  return render_comparison({.runs = runs}, Format::table, {}, layout);
}

std::ptrdiff_t widest_line(std::string_view text) {
  std::ptrdiff_t widest = 0;
  for (const std::string_view line : split(text, '\n')) {
    widest = std::max(widest,
                      std::ranges::count_if(line, [](char byte) { return (byte & 0xC0) != 0x80; }));
  }
  return widest;
}

TEST(ShortForm, IsOneTableFastestFirstWithTheWinnersPrice) {
  std::vector runs{made_up_run("astar", 3, 4000), made_up_run("boost-astar", 3, 40'000),
                   made_up_run("index", 3, 1000)};
  runs[0].twin = runs[2].twin = "boost-astar";
  runs[2].prepare_ns = 5'000'000;
  runs[2].index_bytes = 2'000'000;
  EXPECT_EQ(short_form(runs), R"(a.map: some queries; 8 moves; best of 2 passes

algorithm    solved  wrong  mean time  vs Boost  expanded   set-up   memory  length  over best  guarantee
index           3/3      0    2.00 µs     40.0×      10.0  5.00 ms  2.00 MB    2.00      0.00%  optimal
astar           3/3      0    8.00 µs     10.0×      10.0        -        -    2.00      0.00%  optimal
boost-astar     3/3      0    80.0 µs         -      10.0        -        -    2.00      0.00%  optimal

index is fastest, at 2.00 µs a query. It needs 5.00 ms of set-up and 2.00 MB. Its paths are the shortest by
grid moves. The fastest without preprocessing is astar (8.00 µs).
No wrong answers: every path is legal, and costs were compared with the published lengths.
--details gives more figures.
)");
}

TEST(ShortForm, SaysWhenItsRatiosAreToDifferentBaselines) {
  std::vector runs{made_up_run("astar", 3, 4000), made_up_run("boost-astar", 3, 40'000),
                   made_up_run("bfs", 3, 4000), made_up_run("boost-bfs", 3, 8000)};
  runs[0].twin = "boost-astar";
  runs[2].twin = "boost-bfs";
  EXPECT_THAT(short_form(runs), HasSubstr("its row's own Boost baseline"));
}

TEST(Winner, IsNeverWrongOrIncompleteOrAnotherSearch) {
  const std::pair<void (*)(navbench::Run&), std::string> flaws[] = {
      {[](auto& run) { run.queries[0].fault = "it cheats"; }, "wrong answers"},
      {[](auto& run) { run.queries[0].result = {.status = Status::limit}; }, "gave up on queries"},
      {[](auto& run) { run.queries[0].result = {.status = Status::no_path}; },
       "solved fewer queries"},
      {[](auto& run) { run.queries[0].stale = Stale::hit; }, "out-of-date answers"},
      {[](auto& run) { run.fell_back = true; }, "fell back to another search"}};
  for (const auto& [spoil, reason] : flaws) {
    std::vector runs{made_up_run("quick", 3, 100), made_up_run("sound", 3, 1000)};
    spoil(runs[0]);
    EXPECT_THAT(verdict_on(runs), StartsWith("sound is fastest"));
    EXPECT_THAT(verdict_on(runs), HasSubstr("Faster, but ruled out: quick (" + reason + ")."));
    runs[1].queries[1].result = {.status = Status::timeout};
    runs[1].queries[2].fault = "it cheats";
    // With no sound run to hold it against, a search may rightly find no path.
    if (reason != "solved fewer queries") {
      EXPECT_THAT(verdict_on(runs), StartsWith("There is no winner"));
    }
  }
}

TEST(Winner, IsATieWithinNoise) {
  std::vector runs{made_up_run("a", 3, 1000), made_up_run("b", 3, 1030), made_up_run("c", 3, 1300)};
  EXPECT_THAT(verdict_on(runs), StartsWith("a and b tie for fastest"));
  runs[2].pass_ns = {900, 2000};
  EXPECT_THAT(verdict_on(runs), StartsWith("a, b and c tie for fastest"));
}

TEST(Winner, WithoutAGuaranteeIsSetBesideTheFastestExactSearch) {
  std::vector runs{made_up_run("exact", 3, 1000), made_up_run("greedy", 3, 100)};
  runs[1].guarantee = Guarantee::valid_only;
  for (QueryRecord& record : runs[1].queries) record.result.cost = 2.5;
  EXPECT_THAT(verdict_on(runs),
              HasSubstr("Its paths are 25.0% longer than the best known, with no guarantee. The "
                        "fastest exact search is exact (2.00 µs)."));
}

TEST(ShortForm, LeavesOutTwinsAndSlowRowsButNoneThatWasNamedOrIsWrong) {
  std::vector<navbench::Run> runs;
  for (int i = 1; i <= 40; ++i) runs.push_back(made_up_run(fmt::format("s{}", i), 3, 1000L * i));
  runs[0].twin = "s3";
  runs[37].queries[1].fault = "it cheats";
  runs[36].caveat = "it is odd";
  const std::string text = short_form(runs, {.lines = 30, .named = {"s40"}});
  EXPECT_EQ(std::ranges::count(text, '\n'), 30);
  for (const char* kept : {"\ns2 ", "\ns38 ", "\ns40 ", "s38 is wrong on query 1", "s37: it is odd",
                           "FAILED", "Not shown: 1 Boost baseline, and the slower s"}) {
    EXPECT_THAT(text, HasSubstr(kept));
  }
  EXPECT_THAT(text, Not(HasSubstr("\ns3 ")));
  EXPECT_THAT(short_form(runs, {.details = true, .lines = 30}), HasSubstr("\ns39 "));
}

TEST(ShortForm, FitsWhateverTheNamesAndFaults) {
  Random random(1);
  for (int trial = 0; trial < 30; ++trial) {
    std::vector<navbench::Run> runs;
    const bool has_long_names = trial % 2 == 0;
    for (int i = 0; i < (has_long_names ? 4 : 25); ++i) {
      const std::string name = std::string(1 + random.below(has_long_names ? 150 : 12), 'x');
      auto& run = runs.emplace_back(made_up_run(fmt::format("{}é{}", name, i), 4, 1000 + 100 * i));
      run.twin = runs.front().algo;
      run.complete = random.below(2) == 0;
      run.build_ns = run.prepare_ns = 1234;
      run.index_bytes = 1234;
      if (random.below(3) == 0) run.queries[0].fault = "it cheats";
      for (auto left = random.below(4); left > 0; --left)
        run.queries[left].result = {.status = Status::limit};
    }
    const std::string text = short_form(runs);
    EXPECT_LE(widest_line(text), 110) << text;
    EXPECT_LE(widest_line(short_form(runs, {.details = true})), 110);
    if (!has_long_names) {
      EXPECT_LE(std::ranges::count(text, '\n'), 30) << text;
    }
  }
}

TEST(Fitting, KeepsEveryCharacterAndANumbersUnit) {
  EXPECT_EQ(wrapped("it takes 12 ms, at most", 12), (Lines{"it takes", "12 ms, at", "most"}));
  EXPECT_EQ(wrapped("ééééé", 2), (Lines{"éé", "éé", "é"}));
  Document document;
  const std::string name(30, 'n');
  add_fitted(document, Table{{{"name"}, {"figure", true}}, {{name, "1"}, {"b", "2"}}}, 32);
  EXPECT_EQ(to_text(document), "name  figure\n" + name + "\n           1\nb          2\n");
}

}  // namespace
}  // namespace navbench::detail
