#include <fmt/format.h>
#include <gmock/gmock.h>

#include <csignal>

#include "io/files.hpp"
#include "navbench/report/overview.hpp"
#include "navbench/suite/batch.hpp"
#include "navbench/suite/gate_report.hpp"
#include "navbench/suite/job_process.hpp"
#include "navbench/suite/results_file.hpp"

namespace navbench::detail {
namespace {

namespace fs = std::filesystem;
using test::refuses;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view small_map = "type octile\nheight 3\nwidth 4\nmap\n....\n.@@.\n....\n";

class Suites : public test::Files {
 protected:
  void SetUp() override {
    Files::SetUp();
    fs::create_directories(folder / "dao" / "deep");
    for (const char* name : {"a.map", "b.map", "dao/c.map", "dao/deep/d.map", "dao/.hidden.map"}) {
      save(name, small_map);
    }
    save("dao/c.map.scen", "version 1\n0 c.map 4 3 0 0 3 0 3\n");
    save("v.3dmap", "voxel 4 4 4\n2 0 0\n");
  }

  Suite suite_of(const std::string& toml) const {
    return load_suite(save("s.toml", toml), fs::path(NAVBENCH_SOURCE_DIR) / "maps", registry, warn);
  }

  void run_jobs(const Suite& suite, Batch& batch, std::size_t most = 100) const {
    for (const std::size_t id :
         std::span(batch.pending()).first(std::min(most, batch.pending().size()))) {
      const Job& job = suite.jobs[id];
      batch.save(id, run_job(suite.plans[job.plan], job, registry, {.warn = warn}));
    }
  }

  Results results_of(const std::string& toml) const {
    const Suite suite = suite_of("sample = 8\nrepeat = 1\n" + toml);
    Batch batch(suite, {}, warn);
    run_jobs(suite, batch);
    return batch.whole();
  }

  Registry registry;
};

TEST_F(Suites, FindMapsFromTheSuitesFolder) {
  const auto found = [this](const std::string& maps) {
    std::vector<std::string> names;
    for (const Job& job : suite_of("maps = " + maps).jobs) {
      names.push_back(job.family + ":" + fs::path(job.map).filename().string());
    }
    return names;
  };
  EXPECT_THAT(found("['b.map', '*.map', './a.map']"), ElementsAre(":b.map", ":a.map"));
  EXPECT_THAT(found("'dao/*'"), ElementsAre("dao:c.map"));
  EXPECT_THAT(found("'**/[b-d].map'"), ElementsAre(":b.map", "dao:c.map", "deep:d.map"));
  EXPECT_THAT(found(fmt::format("'{}/d?o/*.map'", folder.string())), ElementsAre("dao:c.map"));
  save("dao/Thumbs.db", "");
  EXPECT_THAT(found("'dao/*'"), ElementsAre("dao:c.map"));
  save("[a].map", small_map);
  EXPECT_THAT(found("['[a].map', 'maze.map']"), ElementsAre(":[a].map", ":maze.map"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("bundled")));
}

TEST_F(Suites, MultiplyOutGridsAndGroups) {
  const Suite suite = suite_of(R"(
    maps = ["a.map"]
    algos = ["bfs", {name = "astar", weight = [1, 1.5], islands = [true, false]}]
    moves = [4, 8]
    cut_corners = [false, true]
    random = 9
    [[group]]
    maps = "v.3dmap"
    family = "space"
    moves = 6)");
  EXPECT_THAT(suite.plans[0].algos,
              ElementsAre("bfs", "astar:weight=1:islands=on", "astar:weight=1:islands=off",
                          "astar:weight=1.5:islands=on", "astar:weight=1.5:islands=off"));
  // With no diagonals there is no corner to cut.
  ASSERT_EQ(suite.jobs.size(), 4U);
  EXPECT_EQ(suite.plans[2].rules, (Rules{8, true}));
  EXPECT_EQ(suite.plans[3].rules, Rules{6});
  EXPECT_EQ(suite.plans[3].queries.random, 9U);
  EXPECT_EQ(suite.jobs[3].family, "space");
}

TEST_F(Suites, NameTheLineOfASlip) {
  const struct {
    std::string line, message;
  } cases[] = {
      {"smaple = 3", "unknown key 'smaple': did you mean 'sample'?"},
      {"sample = 0", "sample takes a whole number from 1 up, not 0"},
      {"sample = '3'", "sample takes a whole number or \"all\", not the text '3'"},
      {"repeat = 1.5", "repeat takes a whole number from 1 up, not 1.5"},
      {"snap = nan", "snap takes a number from 0 up, not nan"},
      {"moves = [8, 5]", "moves takes 4 or 8 on grids, and 6 or 26 in voxels, not 5"},
      {"algos = []", "algos takes at least one value, not an empty list"},
      {"algos = ['astra']", "unknown algorithm 'astra'"},
      {"algos = [{name = 'astar', wieght = 2}]", "astar: unknown option 'wieght'"},
      {"algos = [{weight = 2}]", "an algorithm's table needs a name"},
      {"costs = 'S=-1'", ""},
      {"scen = 'no.scen'", "'no.scen' matches no file"},
      {"group = [{maps = 'none/*.map'}]", "'none/*.map' matches no map"},
      {"group = [{maps = 'no.map'}]", "'no.map' matches no map"},
      {"limits = 'fiel=1'", "unknown limit 'fiel'"},
      {"[[group]]", "this group has no maps"},
      {"seed = ", "this is not valid TOML"},
  };
  for (const auto& slip : cases) {
    EXPECT_TRUE(
        refuses([&] { suite_of("maps = 'a.map'\n" + slip.line); }, "s.toml:2: " + slip.message));
  }
  EXPECT_TRUE(refuses([&] { suite_of("sample = 3"); }, "s.toml: the suite has no maps"));
}

TEST_F(Suites, HashTheWorkAndNotItsSpelling) {
  const std::string hash = suite_of("maps = ['a.map', 'b.map']").record.hash;
  EXPECT_EQ(suite_of("\xEF\xBB\xBF# All.\r\nmaps = '*.map'\r\nrepeat = 3\r\n").record.hash, hash);
  for (const std::string line : {"algos = 'bfs'", "moves = 4", "sample = 1", "random = 1",
                                 "seed = 0", "repeat = 1", "paths = true", "scen = 'dao/*.scen'"}) {
    EXPECT_NE(suite_of("maps = '*.map'\n" + line).record.hash, hash) << line;
  }
}

TEST_F(Suites, RecordWhatFailsAndGoOn) {
  Algorithm broken = registry.choose("greedy").algorithm;
  broken.name = "broken";
  broken.options.clear();
  broken.refuses = nullptr;
  broken.prepare = [](const auto&...) -> std::unique_ptr<Planner> { throw std::bad_alloc(); };
  registry.add(broken);
  save("bad.map", "type octile\nheight 1\nwidth 2\nmap\n.?\n");

  const Results results =
      results_of("maps = ['bad.map', 'a.map', 'v.3dmap']\nalgos = ['astar', 'broken', 'octree']");
  EXPECT_EQ(results.runs.size(), 3U);
  EXPECT_EQ(results.jobs[1].skipped.at(0).algo, "octree");
  EXPECT_THAT(Overview(results).problems(),
              ElementsAre(HasSubstr("bad.map:5:"), HasSubstr("a.map: out of memory"),
                          HasSubstr("broken failed on")));
}

TEST_F(Suites, LoseOnlyTheAlgorithmThatCrashes) {
  Algorithm fatal = registry.choose("greedy").algorithm;
  fatal.name = "fatal";
  fatal.options.clear();
  fatal.refuses = nullptr;
  fatal.prepare = [](const auto&...) -> std::unique_ptr<Planner> {
    raise(SIGKILL);
    return nullptr;
  };
  registry.add(fatal);
  save("a.map", std::string(small_map) + "Please cite us\n");
  const Suite suite = suite_of("maps = 'a.map'\nalgos = ['astar', 'fatal', 'bfs']\nsample = 3");

  const Results results = run_job_apart(suite.plans[0], suite.jobs[0], registry, {.warn = warn});
  EXPECT_THAT(results.runs, ElementsAre(testing::Field(&navbench::Run::algo, "astar"),
                                        testing::Field(&navbench::Run::algo, "bfs")));
  ASSERT_EQ(results.jobs.at(0).failures.size(), 1U);
  EXPECT_EQ(results.jobs[0].failures[0].algo, "fatal");
  EXPECT_THAT(results.jobs[0].failures[0].message, HasSubstr("crashed (Killed"));
  EXPECT_THAT(warnings, ElementsAre(HasSubstr("ignoring")));
}

TEST_F(Suites, FailAnAlgorithmOnlyIfItFitsNoMap) {
  const auto problems = [this](const std::string& maps) {
    return Overview(results_of("algos = ['astar', 'octree']\nmaps = " + maps)).problems();
  };
  EXPECT_THAT(problems("['a.map', 'v.3dmap']"), testing::IsEmpty());
  EXPECT_THAT(problems("'a.map'"), ElementsAre(HasSubstr("octree ran on no map")));
}

TEST_F(Suites, ResumeOnlyTheSameWork) {
  const std::string toml = "maps = '**/*.map'\nalgos = 'astar'\nsample = 2\n";
  const Suite suite = suite_of(toml);
  const fs::path out = folder / "r.json";
  const BatchOptions resume{.out = out, .resume = true};
  const auto opening = [this](const Suite& which, const BatchOptions& options) {
    return [=, this] { const Batch batch(which, options, warn); };
  };
  {
    Batch batch(suite, {out}, warn);
    run_jobs(suite, batch, 3);
    EXPECT_TRUE(refuses(opening(suite, resume), "another run is saving here"));
  }
  EXPECT_TRUE(refuses(opening(suite, {out}), "did not finish"));
  EXPECT_TRUE(refuses(opening(suite, {out, {1, 2}, true}), "this is shard 1/1, not 1/2"));
  EXPECT_TRUE(refuses(opening(suite_of(toml + "moves = 4"), resume), "different suite"));
  save("a.map", "....\n....\n....\n");
  EXPECT_TRUE(
      refuses(opening(suite, resume), "a.map: cannot resume: the map or its queries have changed"));
  save("a.map", small_map);

  fs::resize_file(folder / "r.json.parts" / "job-1.json", 100);
  Batch batch(suite, resume, warn);
  EXPECT_THAT(batch.pending(), ElementsAre(1, 3));
  run_jobs(suite, batch);
  batch.write_json([](const Results&) {});
  EXPECT_TRUE(load_results(out) == batch.whole());
  batch.discard();
  EXPECT_FALSE(exists(folder / "r.json.parts"));

  EXPECT_TRUE(refuses(opening(suite_of(toml + "moves = 4"), resume), "r.json: cannot resume"));
  EXPECT_THAT(Batch(suite, resume, warn).pending(), testing::IsEmpty());
}

TEST_F(Suites, FailTheGateWithAZeroedHeuristic) {
  const Results baseline = results_of("maps = 'maze.map'\nalgos = 'astar'");
  Results zeroed = results_of("maps = 'maze.map'\nalgos = 'astar:heuristic=zero'");
  zeroed.runs[0].algo = "astar";
  EXPECT_THAT(describe_regressions(gate(baseline, zeroed)),
              ElementsAre(HasSubstr("failed: astar on maze.map: more work: expanded")));
}

}  // namespace
}  // namespace navbench::detail
