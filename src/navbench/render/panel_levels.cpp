// The parts of a Panel that show a level: the heights of its floors, and a navmesh.
#include <algorithm>
#include <cmath>

#include "navbench/render/panel.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {

void Panel::draw_heights(const World& world) {
  if (world.level() == nullptr || !world.level()->floors) return;
  const Floors& floors = *world.level()->floors;
  const auto for_each_floor = [&](auto visit) {
    detail::for_each_cell(view_.box(world.extent()), [&](Cell cell) {
      if (free_->is_free(cell) && floors.kept(cell) != nullptr)
        visit(cell, floors.kept(cell)->high);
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
    Colour& colour = tiles_.colours[frame_.tile(centre_of(cell))];
    if (colour == white) colour = mixed(white, palette::high_ground, share);
  });
}

void Panel::draw_navmesh(const std::vector<std::vector<Position>>& polygons) {
  for (std::vector<Position> outline : polygons) {
    outline.push_back(outline.front());
    strokes_.push_back(stroke(outline, palette::navmesh, 0.6));
    marks_.navmesh = true;
  }
}

}  // namespace navbench::detail
