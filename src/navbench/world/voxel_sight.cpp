// The walk is Amanatides and Woo's ("A Fast Voxel Traversal Algorithm for Ray Tracing", 1987), with
// whole-number times, so that passing exactly through an edge or corner is noticed.
#include "navbench/world/voxel_sight.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>
#include <span>

namespace navbench::detail {
namespace {

/// Progress along a segment, which ends at the product of its spans on the axes that it moves
/// along. Every plane is then crossed at a whole time. The map's size limit keeps it below 2^52.
using Time = std::int64_t;
constexpr Time never = std::numeric_limits<Time>::max();

/// The walk along one axis.
struct SightAxis {
  int cell = 0;
  int step = 0;
  /// 1 if the segment lies in the plane between `cell` and the one below, and so touches both.
  int straddle = 0;
  /// When it next enters a new cell, and how long it takes to cross one.
  Time next = never;
  Time period = 0;

  SightAxis(int from, int to, Time end) : cell(from / fine_per_voxel) {
    const int offset = from % fine_per_voxel;
    if (from == to) {
      straddle = offset == 0 ? 1 : 0;
      return;
    }
    // From a plane between cells, it starts in the cell behind and enters the next at time 0.
    step = to > from ? 1 : -1;
    if (step > 0 && offset == 0) --cell;
    const Time unit = end / std::abs(to - from);
    period = unit * fine_per_voxel;
    next = unit * (step > 0 ? (fine_per_voxel - offset) % fine_per_voxel : offset);
  }

  /// Returns 1 if it enters a new cell at `now`, else 0.
  int advance_at(Time now) {
    const int moves = next == now ? 1 : 0;
    cell += step & -moves;
    next += period & -Time{moves};
    return moves;
  }

  /// When it enters a new chunk or leaves a map of `size` cells.
  Time chunk_exit(int size) const {
    const int first = cell / Voxels::chunk_side * Voxels::chunk_side;
    return next + period * (step > 0 ? std::min(first + Voxels::chunk_side, size) - 1 - cell
                                     : cell - first);
  }

  void advance_to_just_before(Time time) {
    if (next >= time) return;
    const Time cells = (time - next + period - 1) / period;
    cell += step * static_cast<int>(cells);
    next += period * cells;
  }
};

/// Whether all is free in the box between two cells, widened downwards by `straddle`.
bool is_free_between(const Voxels& voxels, Cell a, Cell b, Cell straddle) {
  for (int z = std::min(a.z, b.z) - straddle.z; z <= std::max(a.z, b.z); ++z) {
    for (int y = std::min(a.y, b.y) - straddle.y; y <= std::max(a.y, b.y); ++y) {
      for (int x = std::min(a.x, b.x) - straddle.x; x <= std::max(a.x, b.x); ++x) {
        if (!voxels.is_free({x, y, z})) return false;
      }
    }
  }
  return true;
}

bool is_inside(Extent extent, FinePoint point) {
  return std::ranges::min(point) > 0 && point[0] < extent.width * fine_per_voxel &&
         point[1] < extent.height * fine_per_voxel && point[2] < extent.depth * fine_per_voxel;
}

/// The index of the point between the ends of `stretch` that is farthest from the line through
/// them.
std::size_t sharpest_bend(std::span<const FinePoint> stretch) {
  const auto offset_of = [from = stretch.front()](FinePoint point) {
    return std::array<double, 3>{1.0 * (point[0] - from[0]), 1.0 * (point[1] - from[1]),
                                 1.0 * (point[2] - from[2])};
  };
  const auto line = offset_of(stretch.back());
  std::size_t sharpest = stretch.size() / 2;
  double largest = 0;
  for (std::size_t i = 1; i + 1 < stretch.size(); ++i) {
    const auto offset = offset_of(stretch[i]);
    const double x = offset[1] * line[2] - offset[2] * line[1];
    const double y = offset[2] * line[0] - offset[0] * line[2];
    const double z = offset[0] * line[1] - offset[1] * line[0];
    if (const double area = x * x + y * y + z * z; area > largest) {
      largest = area;
      sharpest = i;
    }
  }
  return sharpest;
}

/// Douglas and Peucker's line simplification, with sight in place of a tolerance: a stretch whose
/// ends cannot see each other is split at its sharpest bend. Most such tests fail after a few
/// voxels, whereas pulling the path tight point by point walks the same voxels again and again.
std::vector<FinePoint> main_bends(const IsClear& sees, std::span<const FinePoint> path) {
  // In a maze the splits are lopsided, so a limit on the stretch keeps the work linear.
  constexpr std::size_t longest_stretch = 512;
  std::vector<FinePoint> bends{path.front()};
  std::vector<std::size_t> ends;
  for (std::size_t first = 0; first + 1 < path.size();) {
    if (ends.empty()) ends.push_back(std::min(first + longest_stretch, path.size() - 1));
    const std::size_t last = ends.back();
    if (last == first + 1 || sees(path[first], path[last])) {
      bends.push_back(path[last]);
      first = last;
      ends.pop_back();
    } else {
      ends.push_back(first + sharpest_bend(path.subspan(first, last - first + 1)));
    }
  }
  return bends;
}

}  // namespace

bool is_clear(const Voxels& voxels, FinePoint from, FinePoint to) {
  const Extent extent = voxels.extent();
  if (!is_inside(extent, from) || !is_inside(extent, to)) return false;
  Time end = 1;
  for (int i = 0; i < 3; ++i) end *= std::max(std::abs(to[i] - from[i]), 1);
  SightAxis x(from[0], to[0], end);
  SightAxis y(from[1], to[1], end);
  SightAxis z(from[2], to[2], end);
  const Cell straddle{x.straddle, y.straddle, z.straddle};
  const bool straddles = straddle != Cell{};

  Cell cell{x.cell, y.cell, z.cell};
  if (!is_free_between(voxels, cell, cell, straddle)) return false;
  for (;;) {
    if (!straddles &&
        voxels.is_chunk_open({cell.x / Voxels::chunk_side, cell.y / Voxels::chunk_side,
                              cell.z / Voxels::chunk_side})) {
      const Time exit = std::min(
          {x.chunk_exit(extent.width), y.chunk_exit(extent.height), z.chunk_exit(extent.depth)});
      if (exit > end) return true;
      x.advance_to_just_before(exit);
      y.advance_to_just_before(exit);
      z.advance_to_just_before(exit);
    }
    const Time now = std::min({x.next, y.next, z.next});
    if (now > end) return true;
    const Cell before{x.cell, y.cell, z.cell};
    const int planes = x.advance_at(now) + y.advance_at(now) + z.advance_at(now);
    cell = {x.cell, y.cell, z.cell};
    const bool free = planes == 1 && !straddles ? voxels.is_free(cell)
                                                : is_free_between(voxels, before, cell, straddle);
    if (!free) return false;
  }
}

void take_shortcuts(const IsClear& sees, std::vector<FinePoint>& path) {
  if (path.size() < 3) return;
  path = main_bends(sees, path);
  std::size_t kept = 0;
  for (std::size_t i = 1; i + 1 < path.size(); ++i) {
    if (!sees(path[kept], path[i + 1])) path[++kept] = path[i];
  }
  path[++kept] = path.back();
  path.resize(kept + 1);
}

}  // namespace navbench::detail
