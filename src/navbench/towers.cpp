#include "navbench/towers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/core/legend.hpp"
#include "navbench/towers/route_check.hpp"
#include "navbench/towers/shadow.hpp"
#include "navbench/towers/wall_lines.hpp"
#include "navbench/world/passable.hpp"

namespace navbench {
namespace {

using detail::Site;
using detail::WallLines;
using detail::WallLoops;

class IncrementalCheck final : public detail::RouteCheck {
 public:
  IncrementalCheck(const Grid& grid, const Rules& rules, std::span<const Cell> waypoints) {
    for (std::size_t first = 0; first + 1 < waypoints.size(); first += WallLoops::max_legs) {
      const auto part =
          waypoints.subspan(first, std::min(WallLoops::max_legs + 1, waypoints.size() - first));
      if (const auto parted = parts_.emplace_back(grid, rules, part).parted(); parted != 0) {
        const int leg = std::countr_zero(parted);
        throw InputError(fmt::format("there is no path from waypoint {} to waypoint {}{}",
                                     to_string(part[leg], 2), to_string(part[leg + 1], 2),
                                     rules.has_body() ? " that the agent fits through" : ""));
      }
    }
  }

  bool stays_open(const Site& site) override {
    return std::ranges::all_of(parts_, [&](const WallLoops& part) {
      return part.parted_by(site.shadow, site.tower.low) == 0;
    });
  }
  void block(const Site& site) override {
    for (WallLoops& part : parts_) {
      for (const Box box : site.shadow) part.block(box);
    }
  }
  std::function<bool(const Site&)> for_all_sites() const override {
    return [parts =
                std::vector<WallLines>(parts_.begin(), parts_.end())](const Site& site) mutable {
      return std::ranges::all_of(
          parts, [&](WallLines& part) { return part.parted_by(site.shadow, site.tower.low) == 0; });
    };
  }

 private:
  std::vector<WallLoops> parts_;
};

bool covers_any(const Site& site, const std::vector<Cell>& waypoints) {
  return std::ranges::any_of(site.shadow, [&](Box part) {
    return std::ranges::any_of(waypoints,
                               [part](Cell waypoint) { return part.contains(waypoint); });
  });
}

void check_size(Extent size) {
  if (size.width < 1 || size.height < 1 || size.depth != 1) {
    throw InputError(fmt::format("a tower is flat and at least 1x1, not {}",
                                 to_string(size, size.depth == 1 ? 2 : 3)));
  }
}

void check_waypoint(Cell waypoint, const World& world, const World& passable, const Rules& rules) {
  if (passable.is_free(waypoint, rules.terrain)) return;
  std::string fault = "too near a wall or the map's edge for the agent to fit";
  if (!world.extent().contains(waypoint)) {
    fault = "outside the map, which is " + to_string(world.extent(), 2);
  } else if (!world.is_free(waypoint, rules.terrain) || rules.cost_array.blocks(waypoint)) {
    fault = "on a blocked cell";
  }
  throw InputError(
      fmt::format("waypoint {} is {}", to_string(waypoint, waypoint.z == 0 ? 2 : 3), fault));
}

Grid part_of(const Grid& grid, Box box) {
  const Extent size = detail::extent_of(box);
  std::string letters;
  for (int y = box.low.y; y <= box.high.y; ++y)
    letters += grid.row(y).substr(box.low.x, size.width);
  return {size.width, size.height, letters};
}

}  // namespace

std::string_view to_string(Placement placement) {
  constexpr std::array names{"accepted", "outside", "blocked", "covers_waypoint", "parts_route"};
  return names.at(static_cast<std::size_t>(placement));
}

Towers::Towers(World world, std::vector<Cell> waypoints, const Rules& rules)
    : world_(std::move(world)), waypoints_(std::move(waypoints)), ground_(world_) {
  if (world_.grid() == nullptr) throw InputError("towers stand on a grid, and this map is 3D");
  rules_ = resolved(detail::bound_to(world_.legend(), rules), 2);
  detail::check_cost_array(world_, rules_);
  if (rules_.terrain.is_free(Terrain::wall_letter)) {
    throw InputError("a tower has the letter @, which these costs do not block");
  }
  if (waypoints_.size() < 2) throw InputError("a route needs at least two waypoints");
  const World passable = detail::passable_world(world_, rules_);
  for (const Cell waypoint : waypoints_) check_waypoint(waypoint, world_, passable, rules_);
  make_check_ = [rules = rules_, route = waypoints_](const World& /*world*/, const World& open) {
    return std::make_unique<IncrementalCheck>(*open.grid(), rules, route);
  };
  check_ = make_check_(world_, passable);
  shadow_ = std::make_unique<const detail::Shadow>(rules_, world_.extent());
}

Towers::Towers(Towers&& other) noexcept = default;
Towers& Towers::operator=(Towers&& other) noexcept = default;
Towers::~Towers() = default;

void detail::check_with(Towers& towers, MakeRouteCheck make_check) {
  towers.check_ = make_check(towers.world_, passable_world(towers.world_, towers.rules_));
  towers.make_check_ = std::move(make_check);
}

Placement Towers::check(Cell at, Extent size) const {
  check_size(size);
  const Extent map = world_.extent();
  if (!map.contains(at) || size.width > map.width - at.x || size.height > map.height - at.y) {
    return Placement::outside;
  }
  const Box box = detail::box_of(size, at);
  for (int y = box.low.y; y <= box.high.y; ++y) {
    for (const char letter : world_.grid()->row(y).substr(at.x, size.width)) {
      if (!rules_.terrain.is_free(letter)) return Placement::blocked;
    }
  }
  const auto shadow = shadow_->of(box);
  const Site site{box, {shadow.data(), shadow.size()}};
  if (covers_any(site, waypoints_)) return Placement::covers_waypoint;
  return check_->stays_open(site) ? Placement::accepted : Placement::parts_route;
}

Placement Towers::place(Cell at, Extent size) {
  const Placement placement = check(at, size);
  if (placement == Placement::accepted) {
    const Box box = built_.emplace_back(detail::box_of(size, at));
    const auto shadow = shadow_->of(box);
    world_ = world_.edited(box, /*blocked=*/true);
    check_->block({box, {shadow.data(), shadow.size()}});
  }
  return placement;
}

Box Towers::remove(Cell at) {
  const auto tower = std::ranges::find_if(built_, [at](Box box) { return box.contains(at); });
  if (tower == built_.end()) {
    const char* cause = "that cell is free";
    if (!world_.is_free(at, rules_.terrain)) {
      cause =
          world_.extent().contains(at) ? "that is a wall of the map" : "that is outside the map";
    }
    throw InputError(fmt::format("there is no tower to remove at {}: {}",
                                 to_string(at, at.z == 0 ? 2 : 3), cause));
  }
  const Box box = *tower;
  World without = world_.patched(box.low, part_of(*ground_.grid(), box));
  // Walls that have been joined cannot be told apart again, so the check starts afresh.
  check_ = make_check_(without, detail::passable_world(without, rules_));
  world_ = std::move(without);
  built_.erase(tower);
  return box;
}

std::vector<Cell> Towers::forbidden(Extent size) const {
  return forbidden(size, [](double /*share*/) {});
}

std::vector<Cell> Towers::forbidden(Extent size,
                                    const std::function<void(double)>& progress) const {
  check_size(size);
  const Extent map = world_.extent();
  const auto quick_check = check_->for_all_sites();
  std::vector<Cell> positions;
  // The free cells in each column, from the tower's bottom row upwards.
  std::vector<int> free_above(map.width);
  for (int y = 0; y < map.height; ++y) {
    const double share =
        std::max(y + 1.0 - size.height, 0.0) / std::max(map.height - size.height + 1, 1);
    progress(share);
    const std::string_view letters = world_.grid()->row(y);
    for (int x = 0, free_columns = 0; x < map.width; ++x) {
      free_above[x] = rules_.terrain.is_free(letters[x]) ? free_above[x] + 1 : 0;
      free_columns = free_above[x] >= size.height ? free_columns + 1 : 0;
      if (free_columns < size.width) continue;
      const Box box{{x + 1 - size.width, y + 1 - size.height}, {x, y}};
      const auto shadow = shadow_->of(box);
      const Site site{box, {shadow.data(), shadow.size()}};
      if (!quick_check) progress(share);
      if (covers_any(site, waypoints_) ||
          !(quick_check ? quick_check(site) : check_->stays_open(site)))
        positions.push_back(box.low);
    }
  }
  return positions;
}

}  // namespace navbench
