#include <gmock/gmock.h>

#include "explore/page.hpp"
#include "navbench/core/error.hpp"

namespace navbench::test {
namespace {

using testing::HasSubstr;

TEST(ExploreGuards, RefuseBadRequestsAndGoOn) {
  Page page(in_rooms());
  for (const auto& [request, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "a JSON object"},
           {"{}", "says what it asks"},
           {std::string(100'000, '['), "nested"},
           {std::string(5'000'000, ' '), "bytes in a request"},
           {R"({"ask": "serch"})", "search"},
           {R"({"ask": "view", "map": "other.map"})", "unknown key"},
           {R"({"ask": "search", "goal": [1e30, 0]})", "too far"},
           {R"({"ask": "search", "goal": ["1", 0]})", "goal is [x, y]"},
           {R"({"ask": "search", "algos": []})", "one or two"},
           {R"({"ask": "trace", "side": 1})", "two algorithms"},
           {R"({"ask": "view", "paint": [[7, 0, 0, 2, "@"]]})", "leaves the map"},
           {R"({"ask": "view", "paint": [[0, 0, 0, 1, "\n"]]})", "has no meaning"},
           {R"({"ask": "view", "obstacles": [[0, 0, 0, -1]]})", "radius"},
           {R"({"ask": "view", "rules": {"moves": "5"}})", "4 or 8"},
           {R"({"ask": "view", "rules": {"radius": "nan"}})", "--radius takes a number"},
           {R"({"ask": "view", "rules": {"cost_array": "a.npy"}})", "cannot be set"},
           {R"({"ask": "view", "rules": {"index_dir": "here"}})", "unknown rule"},
           {R"({"ask": "trace", "algos": [" plugin :path=a.so"]})", "reads a file"},
           {R"({"ask": "command", "algos": ["plugin:path=a.so"]})", "reads a file"},
           {R"({"ask": "trace", "algos": ["visibility-ch:max-mb=60000"]})", "explore allows 2000"},
           {R"({"ask": "overlay", "name": "towers", "tower": [999, 1]})", "from 1 to 64"}}) {
    EXPECT_THAT(decoded(page.session.answer(request)).value("error", ""), HasSubstr(cause));
    EXPECT_EQ(page.search()["status"], "found");
  }
}

TEST(ExploreGuards, RefuseAnOpeningThatCannotBeShown) {
  EXPECT_THROW(Page({.map = rooms, .algos = {"octree"}}), InputError);
  EXPECT_THROW(Page({.map = rooms, .algos = {"astar", "jps", "bfs"}}), InputError);
  EXPECT_THROW(Page({.map = rooms, .limits = {.cells = 47}}), InputError);
}

TEST(ExploreGuards, TellOfEachLimitThatIsHit) {
  Opening opening = in_rooms();
  opening.limits = {.runs = 1, .obstacles = 0, .events = 10, .shapes = 1};
  Page page(opening);
  EXPECT_THAT(page.error("view", R"({"paint": [[], []]})"_j), HasSubstr("at most 1 runs"));
  EXPECT_THAT(page.error("view", R"({"obstacles": [[]]})"_j), HasSubstr("at most 0 obstacles"));
  EXPECT_THAT(page.error("overlay", {{"name", "mesh"}}), HasSubstr("at most 1 corners"));
  const json trace = page.ask("trace");
  EXPECT_EQ(trace["node"].size(), 10U);
  EXPECT_EQ(trace["complete"], false);
  EXPECT_THAT(trace["notes"].dump(), HasSubstr("only the first"));

  opening.limits = {.search_ms = 0};
  const json late = Page(opening).search();
  EXPECT_EQ(late["status"], "timeout");
  EXPECT_EQ(late["fault"], json());
  EXPECT_THAT(late["notes"].dump(), HasSubstr("stops a search after"));

  const json full = Page({.map = empty_grid(200, 200),
                          .algos = {"dijkstra"},
                          .query = Query{{0, 0}, {199, 199}},
                          .limits = {.search_mb = 0.01}})
                        .search();
  EXPECT_EQ(full["status"], "limit");
  EXPECT_THAT(full["notes"].dump(), HasSubstr("stops a search that holds"));
}

TEST(ExploreGuards, GiveUpSlowPreparingOnce) {
  int prepared = 0;
  Opening opening = with_counted([&](auto& shop) {
    ++prepared;
    shop.on_progress(0.25);
  });
  opening.limits.prepare_ms = 0;
  Page page(opening);
  for (int i = 0; i < 2; ++i) EXPECT_THAT(page.error("search"), HasSubstr("25% prepared"));
  EXPECT_EQ(prepared, 1);
}

TEST(ExploreGuards, StopTheWorkUnderWay) {
  std::function<void()> meanwhile;
  Page page(with_counted([&](auto& shop) {
    meanwhile();
    shop.on_progress(0.5);
  }));
  meanwhile = [&] { page.ask("stop"); };
  EXPECT_EQ(page.ask("search")["stopped"], true);
  meanwhile = [] {};
  EXPECT_EQ(page.search()["status"], "found");
  page.session.close();
  EXPECT_EQ(page.ask("search")["stopped"], true);
}

TEST(ExploreGuards, RunOnlyThePlugInThatTheyWereOpenedWith) {
  const std::string plugin = "plugin:path=" NAVBENCH_PLUGINS "/libexample_entry.so";
  Opening opening = in_rooms();
  opening.algos = {plugin};
  Page page(opening);
  const json found = page.search({{"algos", {plugin}}});
  EXPECT_EQ(found["status"], "found");
  EXPECT_EQ(found["fault"], json());
  EXPECT_EQ(found["steps"], "none");
  EXPECT_THAT(found["notes"].dump(), HasSubstr("does not record its steps"));
  EXPECT_EQ(page.search(R"({"paint": [[3, 2, 0, 1, "@"]]})"_j)["status"], "no_path");
  EXPECT_THAT(Page(in_rooms()).error("search", {{"algos", {plugin}}}), HasSubstr("reads a file"));
}

}  // namespace
}  // namespace navbench::test
