// Recast's usual steps from a tile's floors to its polygons, at the cell size of the walkable grid.
//
// Recast links at most 62 floors that lie above each other. A tile with more is built in bands of
// height, whose outlines meet, and their polygons are then merged.
#include <RecastAlloc.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>
#include <mutex>
#include <numeric>
#include <span>

#include "navbench/algorithms/navmesh/heights.hpp"
#include "navbench/algorithms/navmesh/recast_floors.hpp"
#include "navbench/algorithms/navmesh/recast_tiles.hpp"
#include "navbench/core/error.hpp"
#include "navbench/planner/parallel.hpp"

namespace navbench::detail {
namespace {

// These are the settings of Recast's demo. That also drops small islands, which the grid keeps.
constexpr int merged_region_cells = 20 * 20;
constexpr float max_outline_error = 1.3F;
constexpr int max_edge_cells = 40;

constexpr std::uint32_t max_stack = RC_NOT_CONNECTED - 1;
/// The rest is for the floors just above and below a band.
constexpr std::uint32_t max_band_stack = max_stack / 2;
constexpr std::uint32_t none = Floors::none;

int border_for(int erosion) { return erosion + 3; }

Cell step_to(int side) { return {rcGetDirOffsetX(side), rcGetDirOffsetY(side)}; }

/// As Recast will free it.
template <class Item>
Item* recast_array(std::size_t count) {
  auto* items = static_cast<Item*>(rcAlloc(count * sizeof(Item), RC_ALLOC_PERM));
  std::uninitialized_value_construct_n(items, count);
  return items;
}

/// A watershed can flood a whole turn of a staircase, and no outline can be drawn round that.
bool has_region_over_itself(const rcCompactHeightfield& field) {
  for (const rcCompactCell cell :
       std::span(field.cells, field.cells + std::ptrdiff_t{field.width} * field.height)) {
    const std::span column(field.spans + cell.index, cell.count);
    for (auto span = column.begin(); span != column.end(); ++span) {
      const auto is_same = [&](const rcCompactSpan& other) { return other.reg == span->reg; };
      if (span->reg != 0 && (span->reg & RC_BORDER_REG) == 0 &&
          std::any_of(column.begin(), span, is_same))
        return true;
    }
  }
  return false;
}

/// The traced outline from one vertex to the next, if that runs straight. Else only those two.
std::vector<Position> traced_between(const rcContour& contour, Position from, Position to) {
  const auto traced = [&](int index) { return vertex_at(contour.rverts, index % contour.nrverts); };
  const auto length = static_cast<int>(std::abs(to.x - from.x) + std::abs(to.y - from.y));
  for (int first = 0; first < contour.nrverts; ++first) {
    if (traced(first) != from || traced(first + length) != to) continue;
    std::vector<Position> line(length + 1);
    for (int i = 0; i <= length; ++i) line[i] = traced(first + i);
    return line;
  }
  return {from, to};
}

/// Detour links two tiles by the heights of their edges alone, and an edge that cut across a ramp
/// and a landing could meet another floor's. So those on a tile's sides get the vertices that keep
/// them near the floor, and Recast may remove none.
void follow_heights(rcContour& contour, int side, double error_in_layers) {
  std::vector<Position> outline;
  for (int i = 0; i < contour.nverts; ++i) {
    const Position from = vertex_at(contour.verts, i);
    const Position to = vertex_at(contour.verts, (i + 1) % contour.nverts);
    const auto is_on_side = [&](double a, double b) { return a == b && (a == 0 || a == side); };
    outline.push_back(from);
    if (is_on_side(from.x, to.x) == is_on_side(from.y, to.y)) continue;
    const auto line = thinned(traced_between(contour, from, to), error_in_layers);
    outline.insert(outline.end(), line.begin() + 1, line.end() - 1);
  }
  set_vertices(contour, outline);
}

class TileBuilder {
 public:
  /// There are some floors.
  TileBuilder(Floors floors, const Areas& areas, Cell place, int erosion)
      : floors_(std::move(floors)),
        areas_(areas),
        place_(place),
        erosion_(erosion),
        border_(border_for(erosion)),
        side_(floors_.extent.width - 2 * border_),
        corner_(cells_of_tile(place, side_).low - Cell{border_, border_}),
        bottom_(std::floor(std::ranges::min(floors_.all, {}, &Floor::high).high)),
        top_(std::ranges::max(floors_.all, {}, &Floor::high).high + 1),
        layer_(std::max(1.0F / 32, (top_ - bottom_) / max_level_height)),
        stands_(floors_.all.size()) {}

  Tile build() {
    link();
    std::deque<Band> bands(assign_bands());
    for (std::uint32_t number = 0; number < bands.size(); ++number) {
      Band& band = bands[number];
      band.number = number;
      gather(band);
      fill_field(band);
      make_regions(band);
    }
    for (Band& band : bands) make_polygons(band);
    return merged(bands);
  }

 private:
  /// What is known of each of `floors_.all`.
  struct Stand {
    Cell cell{};
    /// By Recast's numbers for the sides.
    std::array<std::uint32_t, 4> next{};
    std::uint32_t band = 0;
    /// As other bands see them.
    unsigned short region = 0;
    unsigned char area = RC_NULL_AREA;
  };
  struct Band {
    std::uint32_t number = 0;
    /// The floor of each span: its own, and those near enough to bear on their erosion.
    std::vector<std::uint32_t> members;
    rcCompactHeightfield field;
    rcPolyMesh polygons;
    Owned<rcPolyMeshDetail> detail{rcAllocPolyMeshDetail(), rcFreePolyMeshDetail};
  };

  std::uint32_t index(const Floor* floor) const {
    return floor != nullptr ? static_cast<std::uint32_t>(floor - floors_.all.data()) : none;
  }

  /// As on the level's own floors, two are linked if each is the other's choice.
  void link() {
    for_each_cell(box_of(floors_.extent), [&](Cell cell) {
      for (const Floor& floor : floors_.at(cell)) {
        Stand& stand = stands_[index(&floor)];
        stand.cell = cell;
        for (int side = 0; side < 4; ++side)
          stand.next[side] = index(stepped_onto(floors_, floor, cell + step_to(side)));
      }
    });
    for (std::uint32_t floor = 0; floor < stands_.size(); ++floor) {
      for (int side = 0; side < 4; ++side) {
        std::uint32_t& next = stands_[floor].next[side];
        if (next != none && stands_[next].next[side ^ 2] != floor) next = none;
      }
    }
  }

  /// Returns how many there are.
  std::uint32_t assign_bands() {
    const auto is_too_tall = [](std::uint32_t first, std::uint32_t end) {
      return end - first > max_stack;
    };
    if (std::ranges::adjacent_find(floors_.first, is_too_tall) == floors_.first.end()) return 1;
    std::vector<std::uint32_t> rising(stands_.size());
    std::iota(rising.begin(), rising.end(), 0);
    const auto height = [this](std::uint32_t floor) { return floors_.all[floor].high; };
    std::ranges::sort(rising, {}, height);
    std::vector<std::uint32_t> stacks(floors_.extent.cells());
    std::uint32_t band = 0;
    bool is_full = false;
    float last = 0;
    for (const std::uint32_t floor : rising) {
      // A level floor is never cut.
      if (is_full && height(floor) > last) {
        std::ranges::fill(stacks, 0);
        is_full = false;
        ++band;
      }
      last = height(floor);
      stands_[floor].band = band;
      is_full |= ++stacks[floors_.index(stands_[floor].cell)] == max_band_stack;
    }
    return band + 1;
  }

  void gather(Band& band) const {
    std::vector<std::uint32_t>& members = band.members;
    std::vector<bool> is_member(stands_.size());
    const auto add = [&](std::uint32_t floor) {
      if (floor == none || is_member[floor]) return;
      is_member[floor] = true;
      members.push_back(floor);
    };
    for (std::uint32_t floor = 0; floor < stands_.size(); ++floor) {
      if (stands_[floor].band == band.number) add(floor);
    }
    if (members.size() == stands_.size()) return;
    std::size_t done = 0;
    for (int steps = 0; steps < 2 * erosion_ + 2; ++steps) {
      for (const std::size_t end = members.size(); done < end; ++done) {
        std::ranges::for_each(stands_[members[done]].next, add);
      }
    }
    std::ranges::sort(members);
  }

  void fill_field(Band& band) const {
    rcCompactHeightfield& field = band.field;
    field.width = field.height = floors_.extent.width;
    field.spanCount = static_cast<int>(band.members.size());
    field.cs = 1;
    field.ch = layer_;
    const auto corner = [&](int beyond, float height) {
      return std::array{static_cast<float>(corner_.x + beyond), height,
                        static_cast<float>(corner_.y + beyond)};
    };
    rcVcopy(field.bmin, corner(0, bottom_).data());
    rcVcopy(field.bmax, corner(field.width, top_).data());
    field.cells = recast_array<rcCompactCell>(floors_.extent.cells());
    field.spans = recast_array<rcCompactSpan>(field.spanCount);
    field.areas = recast_array<unsigned char>(field.spanCount);
    std::fill_n(field.areas, field.spanCount, RC_WALKABLE_AREA);

    std::vector<int> in_stack(stands_.size(), RC_NOT_CONNECTED);
    for (int span = 0; span < field.spanCount; ++span) {
      const std::uint32_t floor = band.members[span];
      rcCompactCell& cell = field.cells[floors_.index(stands_[floor].cell)];
      if (cell.count == 0) cell.index = span;
      if (cell.count == max_stack)
        throw InputError(
            "navmesh cannot erode so many floors that lie so close: try a smaller --radius");
      in_stack[floor] = cell.count++;
      field.spans[span].y =
          static_cast<unsigned short>((floors_.all[floor].high - bottom_) / layer_);
    }
    for (int span = 0; span < field.spanCount; ++span) {
      for (int side = 0; side < 4; ++side) {
        const std::uint32_t next = stands_[band.members[span]].next[side];
        rcSetCon(field.spans[span], side, next != none ? in_stack[next] : RC_NOT_CONNECTED);
      }
    }
  }

  void make_regions(Band& band) {
    rcCompactHeightfield& field = band.field;
    require(rcErodeWalkableArea(&context_, erosion_, field));
    for (int span = 0; span < field.spanCount; ++span) {
      const Stand& stand = stands_[band.members[span]];
      const bool is_kept = stand.band == band.number && field.areas[span] != RC_NULL_AREA;
      field.areas[span] = is_kept ? areas_.of(corner_ + stand.cell) : RC_NULL_AREA;
    }
    require(rcBuildDistanceField(&context_, field));
    require(rcBuildRegions(&context_, field, border_, 0, merged_region_cells));
    if (has_region_over_itself(field))
      require(rcBuildRegionsMonotone(&context_, field, border_, 0, merged_region_cells));
    require_room(regions_ + field.maxRegions < RC_BORDER_REG);
    for (int span = 0; span < field.spanCount; ++span) {
      Stand& stand = stands_[band.members[span]];
      if (stand.band != band.number) continue;
      // To another band it is a border, whose outline is not traced but is met.
      const unsigned short region = field.spans[span].reg;
      const bool is_inner = region != 0 && (region & RC_BORDER_REG) == 0;
      stand.region = is_inner ? (regions_ + region) | RC_BORDER_REG : region;
      stand.area = field.areas[span];
    }
    regions_ += field.maxRegions;
  }

  void make_polygons(Band& band) {
    rcCompactHeightfield& field = band.field;
    for (int span = 0; span < field.spanCount; ++span) {
      const Stand& stand = stands_[band.members[span]];
      if (stand.band == band.number) continue;
      field.spans[span].reg = stand.region;
      field.areas[span] = stand.area;
    }
    rcContourSet contours;
    require(rcBuildContours(&context_, field, max_outline_error, max_edge_cells, contours));
    const double error = height_error(floors_.agent);
    for (rcContour& contour : std::span(contours.conts, contours.nconts)) {
      follow_heights(contour, side_, error / layer_);
    }
    const double sample_distance = std::clamp(floors_.agent.headroom / 2, 2.0, 6.0);
    build_polygons(contours, band.polygons);
    require(rcBuildPolyMeshDetail(&context_, band.polygons, field,
                                  static_cast<float>(sample_distance), static_cast<float>(error),
                                  *band.detail));
  }

  Tile merged(std::deque<Band>& bands) {
    std::vector<rcPolyMesh*> all_polygons;
    std::vector<rcPolyMeshDetail*> all_details;
    int vertices = 0;
    for (Band& band : bands) {
      if (band.polygons.npolys == 0) continue;
      all_polygons.push_back(&band.polygons);
      all_details.push_back(band.detail.get());
      vertices += band.polygons.nverts;
    }
    if (all_polygons.empty()) return {};
    // Recast marks an edge on a tile's side with the top bit of a polygon's number.
    require_room(vertices < 0x8000);
    const auto count = static_cast<int>(all_polygons.size());
    Band whole;
    require(rcMergePolyMeshes(&context_, all_polygons.data(), count, whole.polygons));
    require(rcMergePolyMeshDetails(&context_, all_details.data(), count, *whole.detail));
    // Detour links edges that are twice this apart, and each may be off by the error.
    const auto climb = static_cast<float>(1.5 * height_error(floors_.agent));
    return make_tile(whole.polygons, whole.detail.get(), place_, climb);
  }

  rcContext context_{false};
  Floors floors_;
  const Areas& areas_;
  Cell place_;
  int erosion_;
  int border_;
  int side_;
  Cell corner_;
  float bottom_;
  float top_;
  /// The unit of the polygons' heights, in cells. It has no say in which floors are linked.
  float layer_;
  std::vector<Stand> stands_;
  /// Those of the bands so far, after the four of the tile's border.
  int regions_ = 4;
};

}  // namespace

// It leaves the cells where the grid's agent fits. With none, a simplified outline would run well
// into the walls.
int erosion_for(double radius) {
  return std::max(static_cast<int>(std::ceil(radius - 0.5 - 1e-6)), 1);
}

TilesByPlace tiles_of_mesh(const Areas& areas, int side, const Workshop& workshop) {
  const Level& level = *areas.problem().map->level();
  const int erosion = erosion_for(areas.problem().rules.radius);
  const Extent places = places_on(level.floors->extent, side);
  const TileFloors source(level, side, border_for(erosion));
  TilesByPlace tiles;
  std::mutex adding;
  const auto build = [&](std::size_t index, TileFloors::Columns& scratch) {
    const Cell place{static_cast<int>(index % places.width),
                     static_cast<int>(index / places.width)};
    Floors floors = source.around(place, scratch);
    if (floors.all.empty()) return;
    Tile tile = TileBuilder(std::move(floors), areas, place, erosion).build();
    const std::scoped_lock lock(adding);
    if (tile.polygons > 0) tiles[place] = std::move(tile);
  };
  parallel_for(workshop, places.cells(), [] { return TileFloors::Columns(); }, build);
  return tiles;
}

}  // namespace navbench::detail
