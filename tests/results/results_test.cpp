#include "navbench/results.hpp"

#include <gtest/gtest.h>

#include "io/files.hpp"
#include "navbench/core/error.hpp"
#include "navbench/results/context.hpp"
#include "navbench/results/statistics.hpp"
#include "navbench/suite/results_file.hpp"
#include "support/results.hpp"

namespace navbench::detail {
namespace {

using test::made_up_run;

/// The fields that every file of schema 1 has. Later releases must still read this.
constexpr std::string_view first_schema = R"({"schema": 1,
 "context": {"version": "0.1.0", "compiler": "c", "flags": "f", "cpu": "p", "date": "d"},
 "runs": [{"map": "maze.map", "map_hash": "a", "queries_hash": "b", "unheard_of": [1],
   "rules": {"moves": 8, "cut_corners": false}, "algo": "astar", "guarantee": "optimal",
   "build_ns": 0, "prepare_ns": 0, "index_bytes": 0, "summary": {"wrong": 0},
   "queries": [{"id": 0, "start": [0, 0], "goal": [2, 1], "status": "found", "cost": 2.41421356,
     "reference": 2.41421356, "expanded": 3, "generated": 9, "time_ns": 410,
     "path": [[0, 0], [1, 1], [2, 1]]}]}]})";

TEST(Summary, SumsCountersAndRanksTimes) {
  auto run = made_up_run("a", 200, 10);
  run.queries[0].result = {.status = Status::no_path, .expanded = 5, .generated = 5};
  run.queries[0].fault = "why";
  run.queries[1].result.cost = 4;
  const Summary summary = summarize(run);
  EXPECT_EQ(summary.found, 199U);
  EXPECT_EQ(summary.no_path, 1U);
  EXPECT_EQ(summary.wrong, 1U);
  EXPECT_EQ(summary.expanded, 1995U);
  EXPECT_EQ(summary.time_ns, 201'000);
  EXPECT_EQ(summary.median_ns, 1000);
  EXPECT_EQ(summary.p99_ns, 1980);
  EXPECT_EQ(summary.length_ratio, 200.0 / 199);
  EXPECT_EQ(summary.worst_length_ratio, 2);
  EXPECT_EQ(spread(run), 0.1);

  run.queries[5].result.expanded.reset();
  EXPECT_FALSE(summarize(run).expanded);
}

TEST(Statistics, PreparationPaysOffOnlyWhereWorkIsSaved) {
  const auto plain = made_up_run("astar", 1, 1000);
  auto indexed = made_up_run("indexed", 1, 250);
  indexed.prepare_ns = 7600;
  EXPECT_FALSE(queries_to_pay_off(indexed, plain));
  indexed.queries[0].result.expanded = 1;
  EXPECT_EQ(queries_to_pay_off(indexed, plain), 11U);
  EXPECT_FALSE(queries_to_pay_off(plain, indexed));
  EXPECT_DOUBLE_EQ(speed_up(indexed, plain)->value, 4);

  // Giving up, or being wrong, is no gain.
  auto quitter = indexed;
  quitter.queries[0].result.status = Status::no_path;
  indexed.queries[0].fault = "it is wrong";
  for (const auto& run : {quitter, indexed}) {
    EXPECT_FALSE(speed_up(run, plain));
    EXPECT_FALSE(queries_to_pay_off(run, plain));
  }
}

TEST(ResultsJson, KeepsEveryField) {
  auto run = made_up_run("octree:weight=2", 2, 10);
  run.rules = {26, true, Terrain::parse("E=1"), {7, 2.5}, 1.5};
  run.guarantee = Guarantee::bounded;
  run.bound = 2;
  run.complete = false;
  run.caveat = "\"coarse\"\n";
  run.twin = "b";
  run.twin_caveat = "c";
  run.build_ns = 1;
  run.prepare_ns = 2;
  run.graph_bytes = 3;
  run.index_bytes = 4;
  run.scratch_bytes = 5;
  run.has_paths = true;
  run.queries[0].result.path = {PathKind::free_segments, {{0, 0, 1}, {0.1, -0.5, 1.0 / 3}}};
  run.queries[0].result.snapped = Query{{1, 2, 3}, {4, 5, 6}};
  run.queries[1] = {
      .id = 9, .result = {.message = "m"}, .reference = -1, .fault = "f", .unstable = true};
  run.job = 4;
  run.family = "dao";
  run.unmarked_wrong = 2;
  const Results results{current_context(3),
                        {run, made_up_run("astar", 3, 7)},
                        SuiteRecord{"s.toml", "maps = []", "h", {{2, 3}}},
                        {{4, "dao/a.map", current_context(2), {{"", "bad"}}, {{"octree", "2D"}}}}};
  EXPECT_TRUE(results_from_json(results_to_json(results)) == results);
}

TEST(ResultsJson, ReplacesBytesThatAreNotUtf8) {
  Results results{.runs = {made_up_run("a", 1, 1)}};
  results.runs[0].map = "caf\xE9.map";
  EXPECT_EQ(results_from_json(results_to_json(results)).runs[0].map, "caf\xEF\xBF\xBD.map");
}

TEST(ResultsJson, ReadsTheFirstSchema) {
  const Results results = results_from_json(first_schema);
  const QueryRecord& record = results.runs.at(0).queries.at(0);
  EXPECT_EQ(record.query, (Query{{0, 0}, {2, 1}}));
  EXPECT_EQ(record.result.cost, 2.41421356);
  EXPECT_EQ(record.result.path.points.size(), 3U);
}

TEST(ResultsJson, ReadsAFileOfTheFirstRelease) {
  const Results results = load_results(NAVBENCH_SOURCE_DIR "/tests/results/version1.json");
  ASSERT_EQ(results.runs.size(), 3U);
  EXPECT_EQ(results.runs[0].algo, "astar");
  EXPECT_EQ(results.runs[0].queries.at(0).result.cost, 5);
  EXPECT_EQ(results.runs[2].queries.at(0).result.path.kind, PathKind::free_segments);
  EXPECT_EQ(results.jobs.at(0).skipped.at(0).algo, "octree");
  EXPECT_EQ(results.jobs.at(1).failures.size(), 1U);
  EXPECT_EQ(results.suite->shards, std::vector{Shard()});
}

TEST(ResultsJson, BlamesANewerSchemaWhereverItStands) {
  EXPECT_TRUE(test::refuses([] { results_from_json(R"({"runs": [{"new": 1}], "schema": 2})"); },
                            "upgrade"));
}

TEST(ResultsJson, TakesWholeNumbersWithAPoint) {
  std::string json(first_schema);
  json.replace(json.find("410"), 3, "4.1e2");
  EXPECT_TRUE(results_from_json(json) == results_from_json(first_schema));
}

TEST(ResultsJson, RefusesEndlessNestingAndOtherFormats) {
  EXPECT_TRUE(
      test::refuses([] { results_from_json(std::string(100'000, '[')); }, "nested over 64"));
  EXPECT_TRUE(test::refuses([] { results_from_json("map,algo\n"); }, "begins with 'map,algo'"));
}

TEST(ResultsJson, NamesWhatIsWrongWithAFile) {
  const struct {
    std::string_view from, to, message;
  } cases[] = {
      {"\"schema\": 1", "\"schema\": 2",
       "r.json: these results have schema 2, but this navbench reads 1: upgrade it"},
      {"\"algo\":", "algo:", "r.json:4: this is not valid JSON, at 'algo:'"},
      {"]]}]}]}", "]]}]}],}", "r.json:8: this is not valid JSON: a comma comes before '}'"},
      {"]]}]}]}", "]]", "r.json:8: the JSON is cut short"},
      {"\"algo\"", "\"name\"", "r.json: runs[0] has no \"algo\""},
      {"\"found\"", "\"lost\"", "r.json: runs[0].queries[0].status has the unknown value 'lost'"},
      {"\"expanded\": 3", "\"expanded\": -3",
       "r.json: runs[0].queries[0].expanded is not a whole number in range"},
      {"[2, 1]", "[2]", "r.json: runs[0].queries[0].goal is not a 2D point"},
      {"410", "1e999", "r.json: a number is too large"},
      {"\"moves\": 8", "\"moves\": 6", "r.json: runs[0].queries has points that are not 3D"},
      {"[{\"id", "[7, {\"id", "r.json: runs[0].queries has an item that is not an object"},
      {first_schema, "[]", "r.json: the file is not an object"},
  };
  for (const auto& [from, to, message] : cases) {
    std::string json(first_schema);
    try {
      results_from_json(json.replace(json.find(from), from.size(), to), "r.json");
      ADD_FAILURE() << "no error: " << message;
    } catch (const InputError& error) {
      EXPECT_EQ(error.what(), message);
    }
  }
}

}  // namespace
}  // namespace navbench::detail
