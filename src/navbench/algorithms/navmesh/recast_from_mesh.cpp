// Recast's usual steps, with the settings of its demo, at the cell size of the walkable grid.
#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "navbench/algorithms/navmesh/layers.hpp"
#include "navbench/algorithms/navmesh/recast_tiles.hpp"
#include "navbench/core/boxes.hpp"
#include "navbench/level/columns.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail {
namespace {

constexpr int min_region_cells = 8 * 8;
constexpr int merged_region_cells = 20 * 20;
constexpr float max_outline_error = 1.3F;
constexpr int max_edge_cells = 40;

class MeshTiler {
 public:
  MeshTiler(const Problem& problem, const Areas& areas, int side)
      : areas_(areas),
        extent_(problem.world().extent()),
        agent_(problem.world().level()->floors->agent),
        side_(side),
        erosion_(erosion_for(problem.rules.radius)),
        border_(erosion_ + 3),
        last_{(extent_.width - 1) / side, (extent_.height - 1) / side},
        members_(index(last_) + 1) {
    const Level& level = *problem.world().level();
    for_each_triangle(*level.mesh, level.frame, [this](const Triangle& each) { add(each); });
    layer_ = std::max(agent_.step / 16, finest_layer(level));
    // Heights are rounded up to layers, which can hide nearly one layer of a step.
    climb_ = std::max(static_cast<int>(agent_.step / layer_) - 1, 0);
    headroom_ = std::max(static_cast<int>(std::ceil(agent_.headroom / layer_)), 1);
  }

  Cell last() const { return last_; }

  Tile build(Cell place) const {
    if (members_[index(place)].empty()) return {};
    rcContext context(false);
    const Cell corner{place.x * side_ - border_, place.y * side_ - border_};
    rcCompactHeightfield compact;
    rasterise(place, corner, compact);
    if (compact.spanCount == 0) return {};
    require(rcErodeWalkableArea(&context, erosion_, compact));
    mark_areas(corner, compact);
    require(rcBuildDistanceField(&context, compact));
    require(rcBuildRegions(&context, compact, border_, min_region_cells, merged_region_cells));
    rcContourSet contours;
    require(rcBuildContours(&context, compact, max_outline_error, max_edge_cells, contours));
    return make_tile(contours, &compact, place, static_cast<float>(height_tolerance(agent_)));
  }

 private:
  std::size_t index(Cell place) const {
    return static_cast<std::size_t>(place.y) * (last_.x + 1) + place.x;
  }

  void add(const Triangle& triangle) {
    const Fragment whole(triangle);
    const auto tiles_along = [&](Fragment::Axis axis, int last) {
      const auto [low, high] = whole.range(axis);
      return std::array{std::max(first_cell_touching(low) - border_, 0) / side_,
                        std::min((last_cell_touching(high) + border_) / side_, last)};
    };
    const auto [left, right] = tiles_along(&Position::x, last_.x);
    const auto [top, bottom] = tiles_along(&Position::y, last_.y);
    for_each_cell({{left, top}, {right, bottom}}, [&](Cell place) {
      members_[index(place)].push_back(static_cast<std::uint32_t>(triangles_.size()));
    });
    triangles_.push_back(triangle);
    top_ = std::max(top_, whole.range(&Position::z)[1] + 1);
  }

  void rasterise(Cell place, Cell corner, rcCompactHeightfield& compact) const {
    rcContext context(false);
    const auto floats = [](double x, double y, double z) {
      return std::array{static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
    };
    const int size = side_ + 2 * border_;
    rcHeightfield field;
    require(rcCreateHeightfield(&context, field, size, size, floats(corner.x, 0, corner.y).data(),
                                floats(corner.x + size, top_, corner.y + size).data(), 1,
                                static_cast<float>(layer_)));
    for (const std::uint32_t member : members_[index(place)]) {
      const Triangle& triangle = triangles_[member];
      const auto at = [&](int i) {
        return floats(triangle[i].x + 0.5, triangle[i].z, triangle[i].y + 0.5);
      };
      const unsigned char area = agent_.can_stand_on(triangle) ? RC_WALKABLE_AREA : RC_NULL_AREA;
      require(rcRasterizeTriangle(&context, at(0).data(), at(1).data(), at(2).data(), area, field,
                                  climb_));
    }
    // What has head room beneath it is no kerb, and must not pass for a floor.
    rcFilterLowHangingWalkableObstacles(&context, std::min(climb_, headroom_ - 1), field);
    rcFilterLedgeSpans(&context, headroom_, climb_, field);
    rcFilterWalkableLowHeightSpans(&context, headroom_, field);
    require(rcBuildCompactHeightfield(&context, headroom_, climb_, field, compact));
  }

  void mark_areas(Cell corner, rcCompactHeightfield& compact) const {
    for_each_cell(box_of({compact.width, compact.height}), [&](Cell cell) {
      const rcCompactCell column = compact.cells[cell.y * compact.width + cell.x];
      for (unsigned char& area : std::span(compact.areas + column.index, column.count)) {
        if (area != RC_NULL_AREA) area = areas_.of(corner + cell);
      }
    });
  }

  const Areas& areas_;
  Extent extent_;
  GroundAgent agent_;
  int side_;
  int erosion_;
  int border_;
  Cell last_;
  std::vector<Triangle> triangles_;
  /// For each tile, the triangles that may touch it or its border.
  std::vector<std::vector<std::uint32_t>> members_;
  double top_ = 1;
  /// The unit of Recast's heights, in cells, and the agent's measures in that unit.
  double layer_ = 1;
  int climb_ = 0;
  int headroom_ = 0;
};

}  // namespace

// With none, a simplified outline would run well into the walls.
int erosion_for(double radius) { return std::max(static_cast<int>(std::ceil(radius - 1e-6)), 1); }

Tiles tiles_of_mesh(const Areas& areas, int side, const ProgressCallback& on_progress) {
  const MeshTiler tiler(areas.problem(), areas, side);
  Tiles tiles;
  for_each_cell({{}, tiler.last()}, [&](Cell place) {
    on_progress(static_cast<double>(place.y) / (tiler.last().y + 1));
    if (Tile tile = tiler.build(place); tile.polygons > 0) tiles[place] = std::move(tile);
  });
  return tiles;
}

}  // namespace navbench::detail
