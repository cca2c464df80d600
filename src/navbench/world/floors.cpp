#include "navbench/world/floors.hpp"

#include <fmt/format.h>

#include <climits>

#include "navbench/world/floor_graph.hpp"

namespace navbench::detail {
namespace {

/// The z of a floor, given that of the one below it.
int z_above(int below, const Floor& floor) {
  // A floor on the boundary of two voxels is in the upper, however it was rounded.
  constexpr double half = 0.5 + 1e-3;
  return std::max(below + 1, static_cast<int>(std::floor(floor.high + half)));
}

}  // namespace

const Floor* Floors::kept(Cell cell) const {
  if (!keeps_all())
    return extent.contains(cell) && chosen[index(cell)] != none ? &all[chosen[index(cell)]]
                                                                : nullptr;
  int z = INT_MIN;
  for (const Floor& floor : at(cell)) {
    if (z = z_above(z, floor); z == cell.z) return &floor;
  }
  return nullptr;
}

int Floors::z_of(Cell cell, const Floor& floor) const {
  int z = INT_MIN;
  for (const Floor* below = at(cell).data(); below <= &floor; ++below) z = z_above(z, *below);
  return z;
}

const Floor* Floors::under(Cell cell, double height) const {
  // A height that was typed may be a little low, or be that of the agent's head.
  const double most_below = std::max(std::min(agent.step, agent.headroom / 2), 0.5);
  const double most_above = agent.headroom + 1;
  const Floor* nearest = nullptr;
  double least = INFINITY;
  for (const Floor& floor : at(cell)) {
    const double below = floor.low - height;
    const double above = height - floor.high;
    const double apart = std::max(below, above);
    if (below > most_below || above > most_above || height > floor.ceiling || apart >= least)
      continue;
    nearest = &floor;
    least = apart;
  }
  return nearest;
}

bool Floors::is_free_on_grid(Cell cell) const {
  const Floor* floor = kept(cell);
  // A grid cannot bar the way between two free cells. The higher is the one that holds the wall.
  return floor != nullptr && std::ranges::none_of(FloorGraph::sides, [&](Cell step) {
           const Floor* other = kept(cell + step);
           return other != nullptr && floor->low > other->low && !joins(*floor, *other);
         });
}

std::size_t Floors::storey_at(double height) const {
  return std::ranges::upper_bound(storeys, height, {}, &Storey::from) - storeys.begin() - 1;
}

std::string format_height(const Level& level, double height) {
  const Position point = level.to_level({0, 0, height});
  return fmt::format("{:.6g}",
                     std::round((level.frame.up == Up::y ? point.y : point.z) * 1e3) / 1e3 + 0.0);
}

Path seen_from_above(Path path) {
  for (Position& point : path.points) point.z = 0;
  return path;
}

}  // namespace navbench::detail
