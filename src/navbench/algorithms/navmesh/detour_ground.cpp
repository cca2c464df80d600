#include "navbench/algorithms/navmesh/detour_ground.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "navbench/algorithms/navmesh/heights.hpp"
#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

/// Where someone stands. The cell's z is 0.
struct Footing {
  Cell cell;
  const Floor* floor = nullptr;
};
using Walk = std::vector<Footing>;

Position from_above(Position at) { return {at.x, at.y}; }

Footing footing_at(const Floors& floors, Cell cell) {
  return {{cell.x, cell.y}, floors.kept(cell)};
}

/// To the same cell, or to one beside it. It has no floor if the agent cannot go there.
Footing stepped(const Floors& floors, Footing from, Cell cell) {
  if (from.floor == nullptr || cell == from.cell) return from;
  return {cell, stepped_onto(floors, *from.floor, cell)};
}

/// Goes on with a walk along a straight line. False if something is in the way.
bool walk_straight(const Floors& floors, Position from, Position to, Walk& walk) {
  return for_each_crossed_cell(from, to, [&](Cell cell, double, double) {
    const Footing last = walk.back();
    Footing next = stepped(floors, stepped(floors, last, {cell.x, last.cell.y}), cell);
    if (next.floor == nullptr)
      next = stepped(floors, stepped(floors, last, {last.cell.x, cell.y}), cell);
    if (next.floor != nullptr) walk.push_back(next);
    return next.floor != nullptr;
  });
}

/// Whether a point of the mesh touches this floor, and not another of its cell.
bool is_at(const Floors& floors, Footing footing, Position point) {
  const GroundAgent& agent = floors.agent;
  const Position off = point - centre_of(footing.cell);
  const auto height = static_cast<float>(point.z);
  const auto away = [&](Floor floor) { return gap(floor, {height, height}); };
  return std::max(std::abs(off.x), std::abs(off.y)) < 0.75 &&
         away(*footing.floor) <= std::max({agent.step, agent.headroom / 2, 1.0}) &&
         &*std::ranges::min_element(floors.at(footing.cell), {}, away) == footing.floor;
}

/// A simplified outline may run along the edge of a ramp, or a little over it. This finds the walk
/// beside such a line. It is empty if there is none.
Walk walk_beside(const Floors& floors, Footing start, Position from, Position to) {
  constexpr double margin = 1.8;
  const Position end = from_above(to);
  Walk reached{start};
  std::unordered_map<const Floor*, std::size_t> came_from{{start.floor, 0}};
  for (std::size_t i = 0; i < reached.size(); ++i) {
    if (is_at(floors, reached[i], to)) {
      Walk walk{reached[i]};
      while (walk.back().floor != start.floor)
        walk.push_back(reached[came_from[walk.back().floor]]);
      std::ranges::reverse(walk);
      return walk;
    }
    for (const Cell side : tile_steps) {
      const Footing next = stepped(floors, reached[i], reached[i].cell + side);
      const Position centre = centre_of(next.cell);
      if (next.floor != nullptr &&
          distance(centre, between(from, end, share_along(from, end, centre))) <= margin &&
          came_from.emplace(next.floor, i).second)
        reached.push_back(next);
    }
  }
  return {};
}

/// Adds points of the segment where a walk along it changes its height, and then its end.
void add_heights(const Walk& walk, Position from, Position to, std::vector<Position>& line) {
  double done = 0;
  for (std::size_t i = 1; i + 1 < walk.size(); ++i) {
    const float height = walk[i].floor->high;
    if (height == walk[i - 1].floor->high && height == walk[i + 1].floor->high) continue;
    done = std::max(done, share_along(from, to, centre_of(walk[i].cell)));
    line.push_back(between(from, to, done) + Position{0, 0, height});
  }
  line.push_back({to.x, to.y, walk.back().floor->high});
}

/// A point up to a cell further into the polygon.
Position inwards(const dtNavMesh& mesh, Landing landing) {
  const dtMeshTile* tile = nullptr;
  const dtPoly* polygon = nullptr;
  mesh.getTileAndPolyByRefUnsafe(landing.polygon, &tile, &polygon);
  Position middle;
  for (const std::size_t vertex : std::span(polygon->verts, polygon->vertCount)) {
    middle = middle + in_cells(&tile->verts[3 * vertex]) * (1.0 / polygon->vertCount);
  }
  const Position at = in_cells(landing.point.data());
  return between(at, middle, 1 / std::max(distance(at, middle), 1.0));
}

}  // namespace

Landing land_on_floor(const DetourMesh& mesh, const dtNavMeshQuery& detour, Cell cell,
                      std::span<dtPolyRef> nearby) {
  const Floors& floors = *mesh.problem().map->level()->floors;
  if (floors.kept(cell) == nullptr) return {};
  const Position from = centre_of({cell.x, cell.y});
  const DetourPoint feet = in_detour({from.x, from.y, floors.kept(cell)->high});
  const double across = erosion_for(mesh.problem().rules.radius) + 2;
  const double up = across + std::max(floors.agent.step, floors.agent.headroom / 2);
  const DetourPoint reach{static_cast<float>(across),
                          static_cast<float>(std::min<double>(up, max_level_height)),
                          static_cast<float>(across)};
  int count = 0;
  detour.queryPolygons(feet.data(), reach.data(), &mesh.filter(), nearby.data(), &count,
                       static_cast<int>(nearby.size()));
  Walk walk;
  Landing best;
  double least = across * std::sqrt(2.0);
  for (const dtPolyRef polygon : nearby.first(count)) {
    Landing landing{polygon};
    detour.closestPointOnPoly(polygon, feet.data(), landing.point.data(), nullptr);
    const Position at = in_cells(landing.point.data());
    if (distance(from, at) >= least) continue;
    // A polygon may be behind a wall or on another floor, and its outline may reach into this one.
    walk.assign(1, footing_at(floors, cell));
    if (walk_straight(floors, from, at, walk) &&
        is_at(floors, walk.back(), with_height(landing.point.data())) &&
        walk_straight(floors, at, inwards(mesh.mesh(), landing), walk)) {
      best = landing;
      least = distance(from, at);
    }
  }
  return best;
}

std::vector<Position> laid_on_floors(const Floors& floors, Query query,
                                     std::span<const Position> corners) {
  Walk walk{footing_at(floors, query.start)};
  std::vector<Position> line{centre_of(walk.back().cell) + Position{0, 0, walk.back().floor->high}};
  const auto go_to = [&](Position corner) {
    const Position from = from_above(line.back());
    const Position to = from_above(corner);
    if (!walk.empty()) {
      walk.erase(walk.begin(), walk.end() - 1);
      if (!walk_straight(floors, from, to, walk) || !is_at(floors, walk.back(), corner))
        walk = walk_beside(floors, walk.front(), from, corner);
    }
    // From where no walk follows it, the path is left as Detour gave it, for the check to judge.
    if (walk.empty()) return line.push_back(corner);
    add_heights(walk, from, to, line);
  };
  std::ranges::for_each(corners, go_to);
  go_to(from_above(centre_of(query.goal)) + Position{0, 0, floors.kept(query.goal)->high});
  line = thinned(line, height_error(floors.agent));
  line.front() = centre_of(query.start);
  line.back() = centre_of(query.goal);
  return line;
}

}  // namespace navbench::detail
