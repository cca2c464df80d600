#include <gmock/gmock.h>

#include "navbench/report/document.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/report/map_info.hpp"
#include "navbench/report/results_report.hpp"
#include "support/results.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::made_up_run;
using testing::HasSubstr;
using testing::Not;

TEST(Figures, HaveThreeDigitsAndAUnit) {
  EXPECT_EQ(grouped(1'234'567), "1,234,567");
  EXPECT_EQ(grouped(123), "123");
  EXPECT_EQ(duration(850), "850 ns");
  EXPECT_EQ(duration(999.7), "1.00 µs");
  EXPECT_EQ(duration(12'340'000), "12.3 ms");
  EXPECT_EQ(duration(5e12), "5,000 s");
  EXPECT_EQ(memory(1'048'576), "1.05 MB");
}

TEST(Document, KeepsUsersTextAsText) {
  const Table table{{{"name"}, {"n", true}}, {{"<b>&_|\x1b", "-1"}, {"=1,\"é\"", "22"}}};
  EXPECT_EQ(to_text({table}), "name         n\n<b>&_|\\x1b  -1\n=1,\"é\"      22\n");
  EXPECT_THAT(to_markdown({table}), HasSubstr("| &lt;b&gt;&amp;\\_\\|\\\\x1b |  -1 |"));
  EXPECT_EQ(to_csv(table), "name,n\n<b>&_|\\x1b,-1\n\"'=1,\"\"é\"\"\",22\n");
}

TEST(Document, KeepsUsersTextAsTextInLatex) {
  const Table table{{{"name"}, {"n", true}}, {{"[<b>&_%=1", "2×"}, {"*\\input{a}--$#^~", "1 µs"}}};
  EXPECT_THAT(to_latex({Lines{"caf\uFFFD"}}), HasSubstr(" caf?\\par}"));
  const std::string latex = to_latex({table, Lines{"a\nb"}});
  EXPECT_THAT(latex, HasSubstr("\\begin{tabular}{lr}"));
  EXPECT_THAT(latex, HasSubstr(R"({[}\textless{}b\textgreater{}\&\_\%=1 )"));
  EXPECT_THAT(
      latex,
      HasSubstr(
          R"({*}\textbackslash{}input\{a\}-{}-{}\$\#\textasciicircum{}\textasciitilde{} & 1 \textmu{}s \\)"));
  EXPECT_THAT(latex, HasSubstr(R"({\navbenchnote a\textbackslash{}x0ab\par})"));
}

TEST(Comparison, TakesNoRatioBetweenJobs) {
  Results results{.runs = {made_up_run("astar", 3, 1000), made_up_run("boost-astar", 3, 12'500)}};
  results.runs[0].twin = "boost-astar";
  EXPECT_THAT(render(results, Format::latex), HasSubstr("12.5$\\times$"));
  results.runs[1].job = 1;
  for (const Format format : {Format::table, Format::latex}) {
    EXPECT_THAT(render(results, format), Not(HasSubstr("vs Boost")));
  }
}

TEST(Comparison, ShowsEachAlgorithmBesideItsTwin) {
  Results results{.runs = {made_up_run("astar", 3, 1000), made_up_run("boost-astar", 3, 12'500)}};
  results.runs[0].twin = "boost-astar";
  results.runs[0].graph_bytes = 1000;
  results.runs[0].scratch_bytes = 500;
  EXPECT_EQ(render(results, Format::table), R"(a.map: some queries; 8 moves; best of 2 passes

algorithm    solved  wrong  mean time  vs Boost  95% interval  cost ratio   memory  guarantee
astar           3/3      0    2.00 µs     12.5×  12.5 to 12.5       1.000  1.50 kB  optimal
boost-astar     3/3      0    25.0 µs         -             -       1.000        -  optimal

per query    expanded  generated   median      p99  an expansion  spread
astar            10.0       30.0  2.00 µs  3.00 µs        200 ns   10.0%
boost-astar      10.0       30.0  25.0 µs  37.5 µs       2.50 µs   10.0%

No wrong answers: every path is legal, and costs were compared with the published lengths.
)");

  results.runs[0].twin_caveat = "weight=2 against 1";
  EXPECT_THAT(render(results, Format::table), HasSubstr("*12.5×"));
  EXPECT_THAT(render(results, Format::table), HasSubstr("differs: weight=2 against 1"));

  results.runs[1].queries_hash = "other";
  EXPECT_THAT(render(results, Format::table), Not(HasSubstr("12.5×")));
}

TEST(Comparison, SuspectsACacheOnlyIfTheFirstPassUsedTheProcessor) {
  Results results{.runs = {made_up_run("mine", 3, 1000)}};
  const auto note = HasSubstr("later passes were over");
  results.runs[0].pass_ns = {5'000'000, 6000};
  results.runs[0].pass_cpu_ns = {7000, 6000};
  EXPECT_THAT(render(results, Format::table), Not(note));
  results.runs[0].pass_cpu_ns = {4'000'000, 6000};
  EXPECT_THAT(render(results, Format::table), note);
  results.runs[0].pass_cpu_ns.clear();  // As in the files of earlier releases.
  EXPECT_THAT(render(results, Format::table), note);
}

TEST(Comparison, SaysWhatWasWrongAndWhatWasNotChecked) {
  Results results{.runs = {made_up_run("mine", 5, 1)}};
  for (QueryRecord& record : results.runs[0].queries) record.oracle = Oracle::none;
  EXPECT_THAT(render(results, Format::table), HasSubstr("mine: cost not checked"));
  EXPECT_THAT(render(results, Format::table), Not(HasSubstr("costs were compared")));

  for (QueryRecord& record : results.runs[0].queries) record.fault = "it cheats";
  const std::string table = render(results, Format::table);
  EXPECT_THAT(table, HasSubstr("mine is wrong on query 1, from 0,1 to 2,1: it cheats"));
  EXPECT_THAT(table, HasSubstr("mine is wrong on 2 more"));
  EXPECT_THAT(table, HasSubstr("FAILED: 5 wrong answers."));
}

TEST(Comparison, HasOneCsvRowAQuery) {
  Results results{.runs = {made_up_run("a", 1, 7)}};
  results.runs[0].has_paths = true;
  results.runs[0].queries[0].result.path.points = {{0, 0}, {2, 0}};
  EXPECT_EQ(render(results, Format::csv),
            "map,algo,id,start_x,start_y,start_z,goal_x,goal_y,goal_z,status,cost,reference,"
            "expanded,generated,time_ns,optimum,oracle,fault,path,rules,bucket\n"
            "a.map,a,0,0,0,,2,0,,found,2,2,10,30,7,2,reference,,\"0,0 2,0\",moves=8 "
            "cut_corners=false,\n");
}

TEST(MapInfo, CountsIslandsTerrainAndLeaves) {
  const World world = test::grid_of(".T./@S.");
  const MapInfo info = survey(world, "m", {});
  EXPECT_EQ(info.free_cells, 4U);
  EXPECT_EQ(info.islands, 2U);
  EXPECT_EQ(info.largest_island, 3U);
  EXPECT_EQ(info.terrain.at('.').cells, 3U);
  EXPECT_FALSE(info.terrain.at('T').is_free);
  EXPECT_EQ(survey(world, "m", {.cut_corners = true}).islands, 1U);
  EXPECT_THAT(render(survey(test::voxels_of({4, 4, 4}, {{2, 0, 0}}), "m", {}), Format::table),
              HasSubstr("14 free leaves"));
}

}  // namespace
}  // namespace navbench::detail
