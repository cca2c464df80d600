// Recast is made for approximate outlines. These choices make it exact:
// - Monotone regions, because their borders are straight. Recast straightens any that is not.
// - Each cell is two of Recast's wide, because it drops a region of one.
// - Tiles have the same vertices along a shared side. Otherwise Detour rounds the ends of a link to
//   a 255th of the edge, which cuts corners, and keeps only four links an edge.
#include <algorithm>
#include <array>
#include <ranges>
#include <set>

#include "navbench/algorithms/navmesh/recast_tiles.hpp"
#include "navbench/planner/parallel.hpp"

namespace navbench::detail {
namespace {

constexpr int stretch = 2;

Cell corner_at(const rcContour& contour, int index) {
  const Position vertex = vertex_at(contour.verts, index % contour.nverts);
  return {static_cast<int>(vertex.x), static_cast<int>(vertex.y)};
}

/// The free cells of one tile, inside an empty border. Only with a border does Recast mark the
/// tile's sides as portals.
Owned<rcContourSet> trace_contours(const Areas& areas, Cell corner, int side) {
  const Problem& problem = areas.problem();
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
  Owned<rcContourSet> contours(rcAllocContourSet(), rcFreeContourSet);
  if (is_empty) return contours;

  // Any corner is further than this from a line that would leave it out.
  constexpr float max_error = 0.01F;
  rcCompactHeightfield compact;
  require(rcBuildCompactHeightfield(&context, 1, 0, field, compact));
  require(rcBuildRegionsMonotone(&context, compact, border, 0, 0));
  require(rcBuildContours(&context, compact, max_error, 0, *contours));
  contours->width /= stretch;
  for (const rcContour& contour : std::span(contours->conts, contours->nconts)) {
    for (int i = 0; i < contour.nverts; ++i) contour.verts[vertex_ints * i] /= stretch;
  }
  return contours;
}

/// Adds each of `joints` that lies within an edge along the side of the tile.
void add_joints(rcContour& contour, Cell corner, int side, const Rim& joints) {
  std::vector<Position> vertices;
  // All are at the one height.
  const auto add = [&](Cell at) { vertices.push_back(centre_of({at.x, at.y, contour.verts[1]})); };
  for (int i = 0; i < contour.nverts; ++i) {
    Cell at = corner_at(contour, i);
    const Cell end = corner_at(contour, i + 1);
    add(at);
    if ((at.x != end.x || at.x % side != 0) && (at.y != end.y || at.y % side != 0)) continue;
    while (std::abs(end.x - at.x) + std::abs(end.y - at.y) > 1) {
      at.x += std::clamp(end.x - at.x, -1, 1);
      at.y += std::clamp(end.y - at.y, -1, 1);
      if (std::ranges::binary_search(joints, corner + at)) add(at);
    }
  }
  set_vertices(contour, vertices);
}

/// Makes a tile in two steps, as its polygons depend on its neighbours' rims.
class GridTiler {
 public:
  /// `other_rim` is for the places that are not traced.
  GridTiler(const Areas& areas, int side, std::function<const Rim&(Cell)> other_rim)
      : areas_(areas),
        side_(side),
        places_(places_on(areas.problem().world().extent(), side)),
        other_rim_(std::move(other_rim)) {}

  Extent places() const { return places_; }

  const Rim& trace(Cell place) {
    if (!outlines_.contains(place)) outlines_.emplace(place, outline_of(place));
    return outlines_.at(place).rim;
  }

  void trace_all(const Workshop& workshop) {
    for_each_cell(box_of(places_), [&](Cell place) { outlines_.try_emplace(place); });
    const std::vector<Cell> places = traced();
    parallel_for(workshop, places.size(),
                 [&](std::size_t i) { outlines_.at(places[i]) = outline_of(places[i]); });
  }

  /// Of every place that was traced.
  TilesByPlace finish(const Workshop& workshop) {
    const std::vector<Cell> places = traced();
    TilesByPlace tiles;
    for (const Cell place : places) tiles.try_emplace(place);
    parallel_for(workshop, places.size(),
                 [&](std::size_t i) { tiles.at(places[i]) = take_tile(places[i]); });
    return tiles;
  }

 private:
  struct Outline {
    Owned<rcContourSet> contours{nullptr, rcFreeContourSet};
    Rim rim{};
  };

  std::vector<Cell> traced() const {
    const auto places = std::views::keys(outlines_);
    return {places.begin(), places.end()};
  }

  Outline outline_of(Cell place) const {
    const Cell corner = cells_of_tile(place, side_).low;
    Outline outline{trace_contours(areas_, corner, side_)};
    for (const rcContour& contour : std::span(outline.contours->conts, outline.contours->nconts)) {
      for (int i = 0; i < contour.nverts; ++i) {
        const Cell at = corner_at(contour, i);
        if (at.x % side_ == 0 || at.y % side_ == 0) outline.rim.push_back(corner + at);
      }
    }
    std::ranges::sort(outline.rim);
    outline.rim.erase(std::unique(outline.rim.begin(), outline.rim.end()), outline.rim.end());
    return outline;
  }

  /// It uses up the place's contours, and leaves its rim for the neighbours.
  Tile take_tile(Cell place) {
    Outline& outline = outlines_.at(place);
    const auto contours = std::move(outline.contours);
    const Rim joints = rims_around(place);
    for (rcContour& contour : std::span(contours->conts, contours->nconts)) {
      add_joints(contour, cells_of_tile(place, side_).low, side_, joints);
    }
    rcPolyMesh polygons;
    build_polygons(*contours, polygons);
    Tile tile = make_tile(polygons, nullptr, place, 1);
    tile.rim = outline.rim;
    return tile;
  }

  Rim rims_around(Cell place) const {
    Rim all;
    for (const Cell step : tile_steps) {
      if (!places_.contains(place + step)) continue;
      const auto traced = outlines_.find(place + step);
      const Rim& rim = traced != outlines_.end() ? traced->second.rim : other_rim_(place + step);
      all.insert(all.end(), rim.begin(), rim.end());
    }
    std::ranges::sort(all);
    return all;
  }

  const Areas& areas_;
  int side_;
  Extent places_;
  std::function<const Rim&(Cell)> other_rim_;
  std::map<Cell, Outline, RowByRow> outlines_;
};

/// The part of a rim that lies on a side of the neighbour with these cells, less that side's ends.
Rim facing(Rim rim, Box neighbour) {
  const Cell low = neighbour.low;
  const Cell high = neighbour.high;
  std::erase_if(rim, [&](Cell at) {
    const bool is_corner =
        (at.x == low.x || at.x == high.x + 1) && (at.y == low.y || at.y == high.y + 1);
    return is_corner || !Box{low, high + Cell{1, 1}}.contains(at);
  });
  return rim;
}

}  // namespace

TilesByPlace tiles_of_grid(const Areas& areas, int side, const Workshop& workshop) {
  GridTiler tiler(areas, side, nullptr);
  tiler.trace_all(stage_of(workshop, 0, 0.5));
  TilesByPlace tiles = tiler.finish(stage_of(workshop, 0.5, 1));
  std::erase_if(tiles, [](const auto& entry) { return entry.second.polygons == 0; });
  return tiles;
}

TilesByPlace tiles_after_edit(const Areas& areas, int side, const std::set<Cell>& touched,
                              const std::function<const Rim&(Cell)>& earlier_rim) {
  GridTiler tiler(areas, side, earlier_rim);
  for (const Cell place : touched) {
    const Rim& rim = tiler.trace(place);
    for (const Cell step : tile_steps) {
      const Box neighbour = cells_of_tile(place + step, side);
      if (tiler.places().contains(place + step) &&
          facing(rim, neighbour) != facing(earlier_rim(place), neighbour)) {
        tiler.trace(place + step);
      }
    }
  }
  return tiler.finish({});
}

}  // namespace navbench::detail
