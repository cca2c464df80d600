#include "navbench/render/picture.hpp"

#include <gmock/gmock.h>

#include <map>
#include <nlohmann/json.hpp>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/render/posthoc.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using test::voxels_of;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::size_t> dark_tiles(const Panel& panel) {
  std::vector<std::size_t> dark;
  for (std::size_t i = 0; i < panel.tiles().colours.size(); ++i) {
    if (panel.tiles().colours[i] != white) dark.push_back(i);
  }
  return dark;
}

TEST(Panel, ShowsWallsExpansionsInOrderAndTheFrontier) {
  const World world = grid_of(".....@");
  const Query query{{1, 0}, {3, 0}};
  Trace trace;
  const Result result =
      Engine(world, {}, Registry().choose("astar")).search(query, {.trace = &trace});
  Panel panel(world, {}, {}, 64);
  panel.draw_search(query, result, trace);
  EXPECT_EQ(panel.frame().width(), 60);
  EXPECT_THAT(panel.tiles().colours,
              ElementsAre(palette::frontier, palette::order(0), palette::order(1),
                          palette::frontier, white, palette::wall));
  const auto path = std::ranges::find(panel.strokes(), palette::path, &Stroke::colour);
  ASSERT_NE(path, panel.strokes().end());
  EXPECT_EQ(path->spots.front().x, 15);
  EXPECT_EQ(path->spots.back().x, 35);
}

TEST(Panel, ColoursIslandsUnderTheRules) {
  Panel apart(grid_of(".@/@."), {}, {}, 64);
  EXPECT_EQ(apart.draw_islands(), 2U);
  EXPECT_NE(apart.tiles().colours[0], apart.tiles().colours[3]);
  Panel joined(grid_of(".@/@."), {.cut_corners = true}, {}, 64);
  EXPECT_EQ(joined.draw_islands(), 1U);
  EXPECT_EQ(joined.tiles().colours[0], joined.tiles().colours[3]);
}

TEST(Panel, PutsAVoxelInItsPlaceWithZUp) {
  const World world = voxels_of({5, 4, 3}, {{3, 1, 2}});
  const auto dark = [&](View view) { return dark_tiles(Panel(world, {}, view, 64)); };
  EXPECT_THAT(dark(View::slice("2", world.extent())), ElementsAre(1 * 5 + 3));
  EXPECT_THAT(dark(View::slice("z", world.extent())), ElementsAre());
  EXPECT_THAT(dark(View::slice("y=1", world.extent())), ElementsAre(3));
  EXPECT_THAT(dark(View::slice("x=2", world.extent())), ElementsAre());
  EXPECT_THAT(dark(View::projection("x")), ElementsAre(1));
}

TEST(Panel, KeepsALoneWallWhenTheMapIsShrunk) {
  const World world = test::empty_grid(130, 65).edited({{129, 64}, {129, 64}}, true);
  const Panel panel(world, {}, {}, 16);
  EXPECT_LE(panel.frame().width(), 16);
  EXPECT_THAT(dark_tiles(panel), ElementsAre(panel.tiles().colours.size() - 1));
}

TEST(View, RefusesWhatIsNoLayer) {
  for (const char* typed : {"", "w=1", "z=", "z=3", "z=-1", "z=1=1", "xy", "1=1", "z=z"}) {
    EXPECT_THROW(View::slice(typed, {5, 4, 3}), InputError) << typed;
  }
}

TEST(View, CutsAPathAtTheFacesOfItsLayer) {
  EXPECT_THAT((View{2, 1}.parts_held({{0, 0, 0}, {4, 0, 2}, {4, 4, 2}})),
              ElementsAre(ElementsAre(Position{1, 0, 0.5}, Position{3, 0, 1.5})));
}

TEST(Svg, KeepsUsersTextAsText) {
  const Panel panel(grid_of(".@@"), {}, {}, 30);
  const std::string svg = to_svg(lay_out({{panel, {"<b>&\x01"}}}, false));
  EXPECT_THAT(svg, HasSubstr(">&#60;b&#62;&#38;\\x01</text>"));
  EXPECT_THAT(svg, HasSubstr(R"(<path fill="#454a54" d="M1 0h2v1h-2z"/>)"));
}

TEST(Posthoc, HasEveryStepAndParentsThatLeadToTheStart) {
  const World world = grid_of("......../...@..../...@..@./...@..@./......@.");
  const Query query{{0, 2}, {7, 4}};
  const Registry registry;
  for (const char* algo : {"astar", "astar:prune=off", "bfs", "boost-astar"}) {
    SCOPED_TRACE(algo);
    Trace trace;
    const Result result = Engine(world, {}, registry.choose(algo)).search(query, {.trace = &trace});
    const auto json = nlohmann::json::parse(to_posthoc(query, result, trace));
    EXPECT_EQ(json["version"], "1.4.0");
    std::map<std::string, std::uint64_t> counts;
    std::map<std::string, std::string> parents;
    for (const auto& event : json["events"]) {
      ++counts[event["type"]];
      const std::string parent = event.value("pId", "");
      EXPECT_TRUE(parent.empty() || parents.contains(parent)) << event;
      parents[event["id"]] = parent;
    }
    EXPECT_EQ(counts["expanding"], result.expanded);
    EXPECT_EQ(counts["generating"] + counts["updating"], result.generated);
    EXPECT_EQ(json["events"].back()["type"], "end");
    std::string node = json["events"].back()["id"];
    EXPECT_EQ(node, "7,4");
    for (int step = 0; step < 40 && !parents[node].empty(); ++step) node = parents[node];
    EXPECT_EQ(node, "0,2");
  }
}

}  // namespace
}  // namespace navbench::detail
