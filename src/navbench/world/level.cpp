#include "navbench/world/level.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/error.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/floors.hpp"
#include "navbench/world/world.hpp"

namespace navbench {
namespace {

using detail::Floor;
using detail::Floors;

/// Where someone who stood on `last` stands in `cell`. A path may touch a wall or a drop, so a
/// neighbour's floor will do.
Floor next_floor(const Floors& floors, Floor last, Cell cell) {
  if (const Floor* named = floors.kept(cell);
      named && floors.keeps_all() && floors.joins(last, *named))
    return *named;
  for (const int reach : {0, 1}) {
    const Floor* best = nullptr;
    const Cell around{reach, reach};
    detail::for_each_cell({cell - around, cell + around}, [&](Cell near) {
      for (const Floor& floor : floors.at(near)) {
        if (best == nullptr || gap(floor, last) < gap(*best, last)) best = &floor;
      }
    });
    if (best != nullptr && gap(*best, last) <= (1 + reach) * floors.agent.step) return *best;
  }
  const Floor* kept = floors.kept(cell);
  return kept != nullptr ? *kept : last;
}

std::vector<Position> laid_on(const Floors& floors, const std::vector<Position>& points) {
  // In cells. A point whose neighbours put it this near its height is not needed.
  constexpr double evenness = 0.01;
  const Floor* first = floors.kept(detail::cell_at(points.front()));
  Floor floor = first != nullptr ? *first : Floor{};
  std::vector<Position> laid{{points.front().x, points.front().y, floor.high}};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const std::size_t corner = laid.size();
    const Position span = points[i] - points[i - 1];
    // Among several floors the samples are the path's own cells, whose z says which it is on.
    const double cells = floors.keeps_all() ? std::max(std::abs(span.x), std::abs(span.y))
                                            : distance(points[i - 1], points[i]);
    const double length = std::min<double>(cells, floors.extent.width + floors.extent.height);
    const int steps = length >= 1 ? static_cast<int>(std::ceil(length)) : 1;
    for (int step = 1; step <= steps; ++step) {
      Position at = detail::between(points[i - 1], points[i], static_cast<double>(step) / steps);
      floor = next_floor(floors, floor, detail::cell_at(at));
      at.z = floor.high;
      if (laid.size() > corner) {
        const Position before = laid[laid.size() - 2];
        const auto across = [&](Position to) {
          return std::hypot(to.x - before.x, to.y - before.y);
        };
        const double even = std::lerp(before.z, at.z, across(laid.back()) / across(at));
        if (std::abs(even - laid.back().z) < evenness) laid.pop_back();
      }
      laid.push_back(at);
    }
  }
  return laid;
}

/// For a point that is on no floor, as in a wall or off an edge: whether the floor at its height
/// close by, or else the nearest in its own cell, is one that the grid does not keep.
bool is_by_another_floor(const Floors& floors, Cell cell, double height) {
  constexpr Cell around{8, 8};
  const Cell centre{std::clamp(cell.x, 0, floors.extent.width - 1),
                    std::clamp(cell.y, 0, floors.extent.height - 1)};
  bool has_kept = false;
  bool has_other = false;
  detail::for_each_cell({centre - around, centre + around}, [&](Cell near) {
    if (const Floor* floor = floors.under(near, height))
      (floor == floors.kept(near) ? has_kept : has_other) = true;
  });
  const auto column = floors.at(cell);
  if (has_kept || has_other || column.size() < 2) return has_other && !has_kept;
  const auto apart = [height](Floor floor) { return std::abs(floor.high - height); };
  return &*std::ranges::min_element(column, {}, apart) != floors.kept(cell);
}

}  // namespace

bool detail::is_air_of_mesh(const World& world) {
  return world.dimensions() == 3 && world.level() != nullptr && world.level()->mesh;
}

Cell Level::cell_at(Position point) const {
  static constexpr double far_outside = 1 << 30;
  const auto bounded = [](double at) {
    return std::isnan(at) ? far_outside : std::clamp(at, -far_outside, far_outside);
  };
  const auto [x, y, z] = to_cells(point);
  const bool is_flat = floors ? !floors->keeps_all() : dimensions == 2;
  Cell cell = detail::cell_at({bounded(x), bounded(y), is_flat ? 0 : bounded(z)});
  if (const Floor* floor = floors && !is_flat ? floors->under(cell, z) : nullptr)
    cell.z = floors->z_of(cell, *floor);
  return cell;
}

Cell Level::endpoint_at(Position point) const {
  const Cell cell = cell_at(point);
  if (!floors || floors->keeps_all()) return cell;
  const double height = to_cells(point).z;
  const Floor* meant = floors->under(cell, height);
  const Floor* kept = floors->kept(cell);
  if (meant != nullptr ? meant == kept : !is_by_another_floor(*floors, cell, height)) return cell;
  throw InputError(fmt::format(
      "the point {},{},{} is on another floor than the grid, which keeps {} there: --floors all "
      "keeps every floor, and --heights LOW,HIGH picks one",
      point.x, point.y, point.z,
      kept ? "the one at height " + detail::format_height(*this, kept->high) : "none"));
}

std::vector<Position> Level::points_of(const Path& path) const {
  auto points = floors && !path.points.empty() ? laid_on(*floors, path.points) : path.points;
  for (Position& point : points) point = to_level(point);
  return points;
}

}  // namespace navbench
