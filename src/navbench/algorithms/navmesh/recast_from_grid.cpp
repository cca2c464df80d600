// Recast is made for approximate outlines. These choices make it exact:
// - Monotone regions, because their borders are straight. Recast straightens any that is not.
// - Each cell is two of Recast's wide, because it drops a region of one.
// - Tiles have the same vertices along a shared side. Otherwise Detour rounds the ends of a link to
//   a 255th of the edge, which cuts corners, and keeps only four links an edge.
#include <RecastAlloc.h>

#include <algorithm>
#include <array>
#include <set>

#include "navbench/algorithms/navmesh/recast_tiles.hpp"

namespace navbench::detail {
namespace {

constexpr int stretch = 2;

/// Recast's form of a contour's vertex.
struct Vertex {
  int x;
  int height;
  int y;
  int flags;
};
constexpr int vertex_ints = sizeof(Vertex) / sizeof(int);

Vertex vertex_of(const rcContour& contour, int index) {
  const int* fields = contour.verts + std::ptrdiff_t{vertex_ints} * (index % contour.nverts);
  return {fields[0], fields[1], fields[2], fields[3]};
}

struct Outline {
  Cell place;
  Cell corner;
  Owned<rcContourSet> contours;
};

/// The free cells of one tile, inside an empty border. Only with a border does Recast mark the
/// tile's sides as portals.
Owned<rcContourSet> trace_contours(const Problem& problem, const Areas& areas, Cell corner,
                                   int side) {
  constexpr int border = 1;
  rcContext context(false);
  const std::array low{static_cast<float>(corner.x - border), 0.0F,
                       static_cast<float>(corner.y - border)};
  const std::array high{low[0] + static_cast<float>(side + 2 * border), 1.0F,
                        low[2] + static_cast<float>(side + 2 * border)};
  rcHeightfield field;
  require(rcCreateHeightfield(&context, field, stretch * side + 2 * border, side + 2 * border,
                              low.data(), high.data(), 1, 1));
  bool is_empty = true;
  for_each_cell({{}, {side - 1, side - 1}}, [&](Cell cell) {
    if (!problem.world().is_free(corner + cell, problem.rules.terrain)) return;
    is_empty = false;
    const unsigned char area = areas.of(corner + cell);
    for (int part = 0; part < stretch; ++part) {
      require(rcAddSpan(&context, field, border + stretch * cell.x + part, border + cell.y, 0, 1,
                        area, 0));
    }
  });
  auto contours = owned(rcAllocContourSet(), rcFreeContourSet);
  if (is_empty) return contours;

  // Any corner is further than this from a line that would leave it out.
  constexpr float max_error = 0.01F;
  rcCompactHeightfield compact;
  require(rcBuildCompactHeightfield(&context, 1, 0, field, compact));
  require(rcBuildRegionsMonotone(&context, compact, border, 0, 0));
  require(rcBuildContours(&context, compact, max_error, 0, *contours));
  contours->width /= stretch;
  for (const rcContour& contour : std::span(contours->conts, contours->nconts)) {
    for (int i = 0; i < contour.nverts; ++i)
      contour.verts[std::ptrdiff_t{vertex_ints} * i] /= stretch;
  }
  return contours;
}

/// Adds each of `joints` that lies within an edge along the side of the tile.
void add_joints(rcContour& contour, Cell corner, int side, const std::set<Cell>& joints) {
  std::vector<int> fields;
  const auto add = [&](Vertex at) { fields.insert(fields.end(), {at.x, at.height, at.y, 0}); };
  for (int i = 0; i < contour.nverts; ++i) {
    Vertex at = vertex_of(contour, i);
    const Vertex end = vertex_of(contour, i + 1);
    add(at);
    if ((at.x != end.x || at.x % side != 0) && (at.y != end.y || at.y % side != 0)) continue;
    while (std::abs(end.x - at.x) + std::abs(end.y - at.y) > 1) {
      at.x += std::clamp(end.x - at.x, -1, 1);
      at.y += std::clamp(end.y - at.y, -1, 1);
      if (joints.contains(corner + Cell{at.x, at.y})) add(at);
    }
  }
  auto* stored = static_cast<int*>(rcAlloc(fields.size() * sizeof(int), RC_ALLOC_PERM));
  if (stored == nullptr) throw std::bad_alloc();
  std::ranges::copy(fields, stored);
  rcFree(contour.verts);
  contour.verts = stored;
  contour.nverts = static_cast<int>(fields.size()) / vertex_ints;
}

}  // namespace

std::vector<Tile> tiles_of_grid(const Problem& problem, const Areas& areas, int side,
                                const ProgressCallback& on_progress) {
  const Extent extent = problem.world().extent();
  const Cell last{(extent.width - 1) / side, (extent.height - 1) / side};
  std::vector<Outline> outlines;
  std::set<Cell> joints;
  for_each_cell({{}, last}, [&](Cell place) {
    on_progress(0.5 * place.y / (last.y + 1));
    const Cell corner{place.x * side, place.y * side};
    auto contours = trace_contours(problem, areas, corner, side);
    for (const rcContour& contour : std::span(contours->conts, contours->nconts)) {
      for (int i = 0; i < contour.nverts; ++i) {
        const Vertex at = vertex_of(contour, i);
        if (at.x % side == 0 || at.y % side == 0) joints.insert(corner + Cell{at.x, at.y});
      }
    }
    if (contours->nconts > 0) outlines.push_back({place, corner, std::move(contours)});
  });

  std::vector<Tile> tiles;
  for (auto& [place, corner, contours] : outlines) {
    on_progress(0.5 + 0.5 * place.y / (last.y + 1));
    for (rcContour& contour : std::span(contours->conts, contours->nconts)) {
      add_joints(contour, corner, side, joints);
    }
    tiles.push_back(make_tile(*contours, nullptr, place, 1));
    contours.reset();
  }
  return tiles;
}

}  // namespace navbench::detail
