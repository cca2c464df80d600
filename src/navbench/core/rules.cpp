#include "navbench/core/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/core/rule_table.hpp"
#include "navbench/core/text.hpp"

namespace navbench {
namespace {

constexpr std::array<std::string_view, 5> smoothing_names{"none", "collinear", "shortcut", "bezier",
                                                          "catmull-rom"};
constexpr std::array<std::string_view, 3> update_names{"dynamic", "static", "modifiers"};
constexpr std::array<std::string_view, 2> endpoints_names{"centres", "corners"};

void check_amount(std::string_view what, double value) {
  if (value >= 0 && value <= max_surcharge) return;
  throw InputError(fmt::format("{} must be from 0 to {:g}, not {}", what, max_surcharge, value));
}

void resolve_obstacle(Obstacle& obstacle, int dimensions) {
  check_amount("an obstacle's radius", obstacle.radius);
  for (const double at : {obstacle.at.x, obstacle.at.y, obstacle.at.z}) {
    check_amount("an obstacle's distance from 0 along an axis", std::abs(at));
  }
  if ((obstacle.dimensions != 0 && obstacle.dimensions != dimensions) ||
      (dimensions == 2 && obstacle.at.z != 0)) {
    throw InputError(fmt::format("an obstacle on a {}D map is {}", dimensions,
                                 dimensions == 2 ? "X,Y,R" : "X,Y,Z,R"));
  }
  obstacle.dimensions = dimensions;
}

void check_footprint(Extent size, int dimensions) {
  constexpr int longest_side = 1 << 20;
  const auto [shortest, longest] = std::minmax({size.width, size.height, size.depth});
  if (shortest < 1 || longest > longest_side) {
    throw InputError(fmt::format("--footprint takes sides of 1 to {} cells, not {}", longest_side,
                                 to_string(size, size.depth == 1 ? 2 : 3)));
  }
  if (dimensions == 2 && size.depth != 1) {
    throw InputError(fmt::format("--footprint on a 2D map is WxH, not {}", to_string(size, 3)));
  }
}

void resolve_costs_and_shape(Rules& rules, int dimensions) {
  for (const auto& [letter, cost] : rules.entry_costs) check_amount("an entry cost", cost);
  for (Obstacle& obstacle : rules.obstacles) resolve_obstacle(obstacle, dimensions);
  check_footprint(rules.footprint, dimensions);
  if (!rules.cut_corners) return;
  if (rules.radius > 0) {
    throw InputError(
        "--radius cannot go with --cut-corners: an agent with a radius cannot touch a corner");
  }
  if (rules.smoothing != Smoothing::none && rules.smoothing != Smoothing::collinear) {
    throw InputError(
        fmt::format("--smooth {} cannot go with --cut-corners, as a free segment never "
                    "squeezes between blocked cells",
                    to_string(rules.smoothing)));
  }
}

}  // namespace

std::string_view to_string(Smoothing smoothing) {
  return smoothing_names.at(static_cast<int>(smoothing));
}

Smoothing parse_smoothing(std::string_view name) {
  const auto index = std::ranges::find(smoothing_names, name) - smoothing_names.begin();
  if (index < std::ssize(smoothing_names)) return static_cast<Smoothing>(index);
  throw InputError(
      unknown_name("smoothing", name, {smoothing_names.begin(), smoothing_names.end()}));
}

std::string_view to_string(UpdateMode mode) { return update_names.at(static_cast<int>(mode)); }

UpdateMode parse_update_mode(std::string_view name) {
  const auto place = std::ranges::find(update_names, name) - update_names.begin();
  if (place < std::ssize(update_names)) return static_cast<UpdateMode>(place);
  throw InputError(unknown_name("update mode", name, {update_names.begin(), update_names.end()}));
}

std::string_view to_string(Endpoints endpoints) {
  return endpoints_names.at(static_cast<int>(endpoints));
}

Endpoints parse_endpoints(std::string_view name) {
  const auto place = std::ranges::find(endpoints_names, name) - endpoints_names.begin();
  if (place < std::ssize(endpoints_names)) return static_cast<Endpoints>(place);
  throw InputError(
      unknown_name("kind of endpoints", name, {endpoints_names.begin(), endpoints_names.end()}));
}

Ends ends_of(const Query& query, const Rules& rules) {
  if (query.points) return *query.points;
  const Position shift = rules.endpoints == Endpoints::corners ? Position{0.5, 0.5} : Position();
  return {centre_of(query.start) - shift, centre_of(query.goal) - shift};
}

Rules resolved(Rules rules, int dimensions) {
  const int straight = 2 * dimensions;
  const int all = dimensions == 2 ? 8 : 26;
  if (rules.moves == 0) rules.moves = all;
  if (rules.moves != straight && rules.moves != all) {
    throw InputError(fmt::format("a {}D map takes {} or {} moves, not {}", dimensions, straight,
                                 all, rules.moves));
  }
  // Without diagonals there is no corner to cut, and equal problems should have equal rules.
  if (!rules.has_diagonals()) rules.cut_corners = false;
  if (dimensions == 3 && (!rules.terrain.is_free(Terrain::open_letter) ||
                          rules.terrain.is_free(Terrain::wall_letter))) {
    throw InputError("costs: in a voxel map '.' is always free and '@' is always blocked");
  }
  if (dimensions == 3 && rules.endpoints == Endpoints::corners)
    throw InputError("--endpoints corners needs a 2D map: in voxels, an endpoint is a centre");
  detail::check_ranges(rules);
  resolve_costs_and_shape(rules, dimensions);
  return rules;
}

}  // namespace navbench
