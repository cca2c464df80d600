#include "navbench/towers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

#include "navbench/core/boxes.hpp"
#include "navbench/towers/route_check.hpp"
#include "navbench/towers/wall_loops.hpp"

namespace navbench {
namespace {

using detail::WallLoops;

class IncrementalCheck final : public detail::RouteCheck {
 public:
  IncrementalCheck(const Grid& grid, const Rules& rules, std::span<const Cell> waypoints) {
    for (std::size_t first = 0; first + 1 < waypoints.size(); first += WallLoops::max_legs) {
      const auto part =
          waypoints.subspan(first, std::min(WallLoops::max_legs + 1, waypoints.size() - first));
      if (const auto parted = parts_.emplace_back(grid, rules, part).parted(); parted != 0) {
        const int leg = std::countr_zero(parted);
        throw InputError(fmt::format("there is no path from waypoint {} to waypoint {}",
                                     to_string(part[leg], 2), to_string(part[leg + 1], 2)));
      }
    }
  }

  bool stays_open(Box box) override {
    return std::ranges::all_of(parts_, [&](const auto& part) { return part.parted_by(box) == 0; });
  }
  void block(Box box) override {
    for (WallLoops& part : parts_) part.block(box);
  }

 private:
  std::vector<WallLoops> parts_;
};

void check_size(Extent size) {
  if (size.width < 1 || size.height < 1 || size.depth != 1) {
    throw InputError(fmt::format("a tower is flat and at least 1x1, not {}",
                                 to_string(size, size.depth == 1 ? 2 : 3)));
  }
}

}  // namespace

std::string_view to_string(Placement placement) {
  constexpr std::array names{"accepted", "outside", "blocked", "covers_waypoint", "parts_route"};
  return names.at(static_cast<std::size_t>(placement));
}

Towers::Towers(World world, std::vector<Cell> waypoints, const Rules& rules)
    : world_(std::move(world)), waypoints_(std::move(waypoints)), terrain_(rules.terrain) {
  if (world_.grid() == nullptr) throw InputError("towers stand on a grid, and this map is 3D");
  if (rules.radius > 0) throw InputError("the check for towers does not honour a radius");
  if (terrain_.is_free(Terrain::wall_letter)) {
    throw InputError("a tower has the letter @, which these costs do not block");
  }
  if (waypoints_.size() < 2) throw InputError("a route needs at least two waypoints");
  for (const Cell waypoint : waypoints_) {
    if (world_.is_free(waypoint, terrain_)) continue;
    throw InputError(
        fmt::format("waypoint {} is {}", to_string(waypoint, waypoint.z == 0 ? 2 : 3),
                    world_.extent().contains(waypoint)
                        ? "on a blocked cell"
                        : "outside the map, which is " + to_string(world_.extent(), 2)));
  }
  check_ = std::make_unique<IncrementalCheck>(*world_.grid(), resolved(rules, 2), waypoints_);
}

Towers::Towers(Towers&& other) noexcept = default;
Towers& Towers::operator=(Towers&& other) noexcept = default;
Towers::~Towers() = default;

void detail::check_with(Towers& towers, std::unique_ptr<RouteCheck> check) {
  towers.check_ = std::move(check);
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
      if (!terrain_.is_free(letter)) return Placement::blocked;
    }
  }
  if (std::ranges::any_of(waypoints_, [&](Cell waypoint) { return box.contains(waypoint); })) {
    return Placement::covers_waypoint;
  }
  return check_->stays_open(box) ? Placement::accepted : Placement::parts_route;
}

Placement Towers::place(Cell at, Extent size) {
  const Placement placement = check(at, size);
  if (placement == Placement::accepted) {
    world_ = world_.edited(detail::box_of(size, at), /*blocked=*/true);
    check_->block(detail::box_of(size, at));
  }
  return placement;
}

std::vector<Cell> Towers::forbidden(Extent size) const {
  check_size(size);
  const Extent map = world_.extent();
  std::vector<Cell> positions;
  detail::for_each_cell({{}, {map.width - size.width, map.height - size.height}}, [&](Cell at) {
    const Placement placement = check(at, size);
    if (placement == Placement::covers_waypoint || placement == Placement::parts_route) {
      positions.push_back(at);
    }
  });
  return positions;
}

}  // namespace navbench
