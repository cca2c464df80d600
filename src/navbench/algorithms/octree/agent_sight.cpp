#include "navbench/algorithms/octree/agent_sight.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

constexpr int chunk_side = Voxels::chunk_side;
/// Boxes with more rows than this are judged by their chunks alone.
constexpr int most_rows = 36;

/// The voxels whose centres surround the segment.
Box surrounding(Position a, Position b) {
  const auto low = [](double x, double y) { return static_cast<int>(std::min(x, y)); };
  const auto high = [](double x, double y) {
    const int whole = static_cast<int>(std::max(x, y));
    return whole < std::max(x, y) ? whole + 1 : whole;
  };
  return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)},
          {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}};
}

bool is_in_open_chunks(const Voxels& voxels, Box box) {
  for (int z = box.low.z / chunk_side; z <= box.high.z / chunk_side; ++z) {
    for (int y = box.low.y / chunk_side; y <= box.high.y / chunk_side; ++y) {
      for (int x = box.low.x / chunk_side; x <= box.high.x / chunk_side; ++x) {
        if (!voxels.is_chunk_open({x, y, z})) return false;
      }
    }
  }
  return true;
}

bool has_free_rows(const Voxels& voxels, Box box) {
  for (int chunk = box.low.x / chunk_side; chunk <= box.high.x / chunk_side; ++chunk) {
    const int first = chunk * chunk_side;
    const std::uint32_t wanted = (~0U << std::max(box.low.x - first, 0)) &
                                 (~0U >> std::max(first + chunk_side - 1 - box.high.x, 0));
    for (int z = box.low.z; z <= box.high.z; ++z) {
      for (int y = box.low.y; y <= box.high.y; ++y) {
        if ((~voxels.free_bits(chunk, y, z) & wanted) != 0) return false;
      }
    }
  }
  return true;
}

}  // namespace

bool AgentSight::is_clear_for_body(Position from, Position to) const {
  const Extent extent = world_.extent();
  const auto is_among_centres = [extent](Position at) {
    return std::min({at.x, at.y, at.z}) >= 0 && at.x <= extent.width - 1 &&
           at.y <= extent.height - 1 && at.z <= extent.depth - 1;
  };
  return is_among_centres(from) && is_among_centres(to) && is_piece_clear(from, to);
}

/// Most of a segment has nothing near it, which whole chunks and rows show at once. So it is
/// halved, which is exact, and only the short pieces beside walls are walked voxel by voxel.
bool AgentSight::is_piece_clear(Position from, Position to) const {
  const Box box = surrounding(from, to);
  if (is_in_open_chunks(voxels(), box)) return true;
  const auto [width, height, depth] = extent_of(box);
  if (std::int64_t{height} * depth <= most_rows && has_free_rows(voxels(), box)) return true;
  if (std::max({width, height, depth}) <= 4) return body_sight_.is_clear(from, to);
  const Position middle = between(from, to, 0.5);
  return is_piece_clear(from, middle) && is_piece_clear(middle, to);
}

}  // namespace navbench::detail
