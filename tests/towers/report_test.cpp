// The comparison of the methods, as JSON.
#include "navbench/towers/benchmark/report.hpp"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "navbench/towers/benchmark/methods.hpp"
#include "support/worlds.hpp"

namespace navbench {
namespace {

using test::empty_grid;

TEST(Towers, AreReportedAsTheInterfaceSays) {
  const auto record = detail::compare_tower_methods(
      empty_grid(3, 3), "a.map", {}, {{{0, 0}, {2, 2}}, {1, 1}, {{2, 0}, {1, 1}, {0, 2}}, true},
      detail::tower_methods());
  const auto json = nlohmann::json::parse(render(record, detail::Format::json));
  EXPECT_EQ(json["placements"], nlohmann::json::parse(R"([
      {"at": [2, 0], "accepted": true, "reason": null},
      {"at": [1, 1], "accepted": true, "reason": null},
      {"at": [0, 2], "accepted": false, "reason": "parts_route"}])"));
  EXPECT_EQ(json["forbidden"].dump(), "[[0,0],[0,1],[0,2],[1,2],[2,2]]");
  ASSERT_EQ(json["methods"].size(), 4);
  for (const auto& method : json["methods"]) EXPECT_EQ(method["agrees"], true);
}

TEST(Sales, ComeBeforeTheForbiddenPositionsInAReport) {
  const auto record = detail::compare_tower_methods(
      empty_grid(3, 3), "a.map", {}, {{{0, 0}, {2, 2}}, {1, 1}, {{2, 0}, {1, 1}}, true, {{1, 1}}},
      detail::tower_methods());
  const auto json = nlohmann::json::parse(render(record, detail::Format::json));
  EXPECT_EQ(json["removed"].dump(), "[[1,1]]");
  EXPECT_EQ(json["forbidden"].dump(), "[[0,0],[2,2]]");
  for (const auto& method : json["methods"]) EXPECT_EQ(method["agrees"], true);
}

}  // namespace
}  // namespace navbench
