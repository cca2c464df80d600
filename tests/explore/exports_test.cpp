// Saves what the page would save, and gives its command to a shell.
#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <fstream>
#include <sstream>

#include "explore/page.hpp"
#include "navbench/results.hpp"
#include "navbench/support/shell_word.hpp"
#include "navbench/world/grid_mesh.hpp"
#include "support/worlds.hpp"

namespace navbench::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

class ExploreExports : public testing::Test {
 protected:
  void SetUp() override {
    std::string name = (fs::temp_directory_path() / "navbench-XXXXXX").string();
    ASSERT_NE(mkdtemp(name.data()), nullptr);
    folder_ = name;
  }
  void TearDown() override { fs::remove_all(folder_); }

  Opening written(const std::string& name, const std::string& text, const char* costs = "") const {
    std::ofstream(folder_ / name) << text;
    const Terrain terrain = Terrain::parse(costs);
    return {.map = detail::load_map(folder_ / name, {.terrain = terrain}),
            .name = name,
            .file = name,
            .rules = {.terrain = terrain}};
  }

  /// Returns the command.
  std::string expect_same_answers(const Opening& opening,
                                  const json& state = json::object()) const {
    Page page(opening);
    const json reply = page.ask("command", state);
    const std::string command = reply.at("command");
    SCOPED_TRACE(command);
    if (!reply["notes"].empty()) {
      const json saved = page.ask("save", state);
      const std::vector<char> bytes = saved.at("bytes");
      std::ofstream(folder_ / saved["file"].get<std::string>())
          .write(bytes.data(), std::ssize(bytes));
    }
    const std::string script = fmt::format(
        "cd {} && navbench() {{ {} \"$@\"; }} && {} --repeat 1 --format json >out",
        detail::shell_word(folder_.string()), detail::shell_word(NAVBENCH_COMMAND), command);
    // NOLINTNEXTLINE(bugprone-command-processor): how a shell reads it is what is tested
    EXPECT_EQ(std::system(script.c_str()), 0);
    std::ostringstream text;
    text << std::ifstream(folder_ / "out").rdbuf();
    const Results results = results_from_json(text.str());
    const json searches = page.ask("search", state)["searches"];
    for (const json& found : searches) {
      const auto run =
          std::ranges::find(results.runs, found["algo"].get<std::string>(), &navbench::Run::algo);
      if (run == results.runs.end()) throw std::runtime_error("the command left a search out");
      EXPECT_EQ(found["cost"], run->queries.at(0).result.cost.value());
      EXPECT_EQ(found["expanded"], run->queries.at(0).result.expanded.value());
    }
    return command;
  }

  fs::path folder_;
};

TEST_F(ExploreExports, RepeatsEveryRuleOnAMapWithAnyName) {
  const Opening opening = written("-it's $(a) `b`.map", "......\n..SS..\n..SS$.\n......\n", "$=2");
  EXPECT_EQ(expect_same_answers(opening, R"({"start": [0, 0], "goal": [5, 3]})"_j),
            R"(navbench run '--map=-it'\''s $(a) `b`.map' --algo astar --from 0,0 --to 5,3 )"
            R"(--costs '$=2')");
  expect_same_answers(opening, R"({"start": [-1, 1], "goal": [4, 2],
      "algos": ["astar:weight=1.5", "dijkstra"], "obstacles": [[-0.5, 3, 0, 1], [3, 0.25, 0, 0.7]],
      "rules": {"costs": "S=3,$=1.5", "entry_cost": "S=0.1", "moves": "4", "snap": "1.5",
                "avoid_cost": "7", "turn_cost": "0.3", "footprint": "2x1", "partial": "on",
                "smooth": "collinear", "max_expanded": "999", "timeout_ms": "1e5"}})"_j);
}

TEST_F(ExploreExports, NamesTheSavedMapOnceItIsPainted) {
  const Opening tiles = written("tiles.csv", "0,12,0\n0,12,0\n0,12,0\n", "12=2.5");
  EXPECT_THAT(expect_same_answers(tiles, R"({"start": [0, 0], "goal": [2, 0]})"_j),
              HasSubstr("--map tiles.csv"));
  EXPECT_THAT(expect_same_answers(tiles, R"({"start": [0, 0], "goal": [2, 0],
                  "paint": [[2, 0, 0, 1, "M"]], "rules": {"costs": "12=2.5,M=8"}})"_j),
              testing::ContainsRegex("--map tiles-edited-[0-9a-f]{8}.map "));
}

TEST_F(ExploreExports, RepeatsLevelsAndGraphs) {
  const json paint = R"({"paint": [[1, 1, 0, 5, "@"]]})"_j;
  const Opening air = bundled("level.obj", {.cell_size = 2});
  EXPECT_THAT(expect_same_answers(air, R"({"obstacles": [[1, 2, 3, 1]]})"_j),
              HasSubstr("--cell-size 2"));
  EXPECT_THAT(expect_same_answers(air, paint), HasSubstr(".3dmap --algo"));
  expect_same_answers(bundled("level.obj", {.cell_size = 1, .walk = true}), paint);
  expect_same_answers(
      bundled("building.obj", {.cell_size = 0.5, .walk = true, .all_floors = true}));
  expect_same_answers(bundled("roads.gr"));
}

TEST_F(ExploreExports, SaysWhatCameFromAProgram) {
  const World world = grid_of("..@./....");
  expect_same_answers({.map = detail::mesh_of_grid(world, {})});
  EXPECT_THAT(Page({.map = world}).ask("command")["notes"].dump(), HasSubstr("came from no file"));
  Page priced({.map = world, .rules = {.cost_array = {world.extent(), std::vector(8, 2.0)}}});
  EXPECT_EQ(priced.search(R"({"start": [0, 0], "goal": [1, 0], "rules": {}})"_j)["cost"], 2);
  EXPECT_THAT(priced.error("command"), HasSubstr("no command can give a cost array"));
}

}  // namespace
}  // namespace navbench::test
