// The parts of a Panel that show a level: the heights of its floors, climbs and a navmesh.
#include <algorithm>
#include <cmath>

#include "navbench/render/panel.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {

std::vector<Stroke> climb_mark(Spot spot, Climb climb) {
  if (climb == Climb::arrives) return {{{spot}, white, 13}, {{spot}, palette::mark, 9}};
  const double rise = climb == Climb::up ? 1 : -1;
  const Spot tip{spot.x, spot.y - 6 * rise};
  const double base = spot.y + 3.5 * rise;
  // It ends in the middle, which fills it.
  const std::vector<Spot> outline{tip, {spot.x + 5.5, base}, {spot.x - 5.5, base}, tip, spot};
  return {{outline, white, 8}, {outline, palette::mark, 4}};
}

void Panel::draw_heights(const World& world) {
  if (world.level() == nullptr || !world.level()->floors) return;
  draw_heights([&floors = *world.level()->floors](Cell cell) { return floors.kept(cell); },
               -INFINITY);
}

void Panel::draw_heights(const std::function<const Floor*(Cell)>& floor_at, float plain) {
  const auto for_each_floor = [&](auto visit) {
    detail::for_each_cell(seen(), [&](Cell cell) {
      const Floor* floor = free_->is_free(cell) ? floor_at(cell) : nullptr;
      if (floor != nullptr) visit(cell, std::max(floor->high, plain));
    });
  };
  float lowest = INFINITY;
  float highest = -INFINITY;
  for_each_floor([&](Cell, float height) {
    lowest = std::min(lowest, height);
    highest = std::max(highest, height);
  });
  marks_.heights = highest - lowest > 0.5;
  if (!marks_.heights) return;
  for_each_floor([&](Cell cell, float height) {
    // Few shades keep the runs of an SVG long.
    constexpr double shades = 32;
    const double share =
        std::round(shades * std::sqrt((height - lowest) / (highest - lowest))) / shades;
    const std::size_t tile = frame_.tile(centre_of(cell));
    if (tiles_.colours[tile] != white) return;
    tiles_.colours[tile] = mixed(white, palette::high_ground, share);
    ground_[tile].rise = Ground::of(share);
  });
}

void Panel::draw_navmesh(const std::vector<std::vector<Position>>& polygons) {
  const std::size_t in_view = std::ranges::count_if(
      polygons, [this](const auto& outline) { return frame_.shows(outline.front()); });
  for (std::vector<Position> outline : polygons) {
    outline.push_back(outline.front());
    draw_navmesh_edges(outline, in_view);
  }
}

void Panel::draw_navmesh_edges(const std::vector<Position>& line, std::size_t count) {
  draw_edges(line, palette::navmesh, count);
  marks_.navmesh = true;
}

}  // namespace navbench::detail
