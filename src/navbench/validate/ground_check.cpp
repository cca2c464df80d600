#include "navbench/validate/ground_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "navbench/validate/path_price.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {
namespace {

Cell cell_under(Position at) {
  return {static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y))};
}

bool is_within_margin(Cell a, Cell b) {
  return std::abs(a.x - b.x) <= ground_margin && std::abs(a.y - b.y) <= ground_margin;
}

/// Everywhere that an agent may be who has kept up with a point as it moves along a path.
class Escort {
 public:
  /// `leeway` is how far the point may be above or below the agent's floor.
  Escort(const Floors& floors, Cell start, double leeway) : floors_(floors), leeway_(leeway) {
    if (const Floor* floor = floors.kept(start)) places_.push_back({{start.x, start.y}, floor});
    last_ = start;
  }

  /// The point has moved by at most a cell. False if the agent cannot follow.
  bool follow(Position point) {
    const Cell cell = cell_under(point);
    spread(cell);
    const auto height = static_cast<float>(point.z);
    std::erase_if(places_, [&](Place place) {
      return !is_within_margin(place.cell, cell) || gap(*place.floor, {height, height}) > leeway_;
    });
    last_ = cell;
    return !places_.empty();
  }

  bool can_reach(Cell goal) {
    spread(last_);
    return std::ranges::count(places_, floors_.kept(goal), &Place::floor) > 0;
  }

 private:
  struct Place {
    Cell cell;
    const Floor* floor;
  };

  /// To all that can be walked to within the margin of the last cell, or of `next`.
  void spread(Cell next) {
    ++round_;
    for (const Place place : places_) seen_[place.floor] = round_;
    for (std::size_t i = 0; i < places_.size(); ++i) {
      for (const Cell step : {Cell{1, 0}, Cell{-1, 0}, Cell{0, 1}, Cell{0, -1}}) {
        const Cell cell = places_[i].cell + step;
        if (!is_within_margin(cell, last_) && !is_within_margin(cell, next)) continue;
        for (const Floor& floor : floors_.at(cell)) {
          if (floors_.joins(*places_[i].floor, floor) &&
              std::exchange(seen_[&floor], round_) != round_)
            places_.push_back({cell, &floor});
        }
      }
    }
  }

  const Floors& floors_;
  double leeway_;
  Cell last_;
  std::vector<Place> places_;
  /// The last round of spreading that reached each floor.
  std::unordered_map<const Floor*, std::uint64_t> seen_;
  std::uint64_t round_ = 0;
};

/// Empty if the path can be walked. On a grid it has no heights, so any floor will do on the way.
std::string walking_fault(const Floors& floors, Query query, const Path& path) {
  // A navmesh runs straight from tread to tread, and the z of an endpoint is a whole number.
  const double leeway =
      floors.keeps_all() ? std::max({floors.agent.headroom / 2, floors.agent.step, 1.0}) : INFINITY;
  Escort escort(floors, query.start, leeway);
  for (std::size_t i = 1; i < path.points.size(); ++i) {
    const Position from = path.points[i - 1];
    const Position to = path.points[i];
    if (!std::isfinite(distance(from, to))) return "leaves the map";
    const double steps = std::ceil(
        std::max(std::hypot(to.x - from.x, to.y - from.y), std::abs(to.z - from.z) / leeway));
    for (std::uint64_t step = 1; static_cast<double>(step) <= steps; ++step) {
      const Position at = between(from, to, static_cast<double>(step) / steps);
      if (escort.follow(at)) continue;
      const Cell cell = cell_under(at);
      return "cannot be walked as far as " +
             (floors.keeps_all() ? fmt::format("{},{:.0f}", to_string(cell, 2), at.z)
                                 : to_string(cell, 2));
    }
  }
  return escort.can_reach(query.goal) ? "" : "cannot be walked to the goal's floor";
}

}  // namespace

PathCheck check_on_ground(const World& world, const Rules& rules, Query query, const Path& path) {
  std::string fault = point_fault(world, ends_of(query, rules), path);
  if (fault.empty()) fault = walking_fault(*world.level()->floors, query, path);
  if (!fault.empty()) return {std::move(fault)};
  const PathPrice price = price_path(world, rules, path);
  return {.cost = price.plain + price.exposure * rules.avoid_cost, .exposure = price.exposure};
}

PathCheck check_on_ground(const Level& level, const Rules& /*rules*/, Query query,
                          const Path& path) {
  if (auto fault = walking_fault(*level.floors, query, path); !fault.empty())
    return {std::move(fault)};
  return {.cost = seen_from_above(path).length()};
}

}  // namespace navbench::detail
