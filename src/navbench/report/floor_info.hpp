// What a level with all its floors holds: its islands, and each floor's height and cells.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "navbench/domain/domain.hpp"
#include "navbench/report/format.hpp"

namespace navbench::detail {

/// One of `Floors::storeys`, which users know as a floor. Lengths are in the level's units.
struct FloorInfo {
  /// The commonest, the least and the greatest.
  double height = 0;
  double lowest = 0;
  double highest = 0;
  std::uint64_t cells = 0;
  double area = 0;
  /// Those of the whole level that have a cell here.
  std::size_t islands = 0;
  /// The floors that one step can lead to.
  std::set<std::size_t> leads_to{};
};

/// From the lowest up.
std::vector<FloorInfo> survey_floors(const FloorGraph& graph);

/// As in "floor 1, height 4".
std::string floor_title(std::size_t number, const FloorInfo& floor);

/// It counts only the cells where the agent fits. The rules are resolved.
std::string render_floor_info(const Map& map, const std::string& name, const Rules& rules,
                              Format format);

}  // namespace navbench::detail
