// Line of sight on a grid, in constant time where a neighbour has been seen from the same cell.
//
// A look leaves a cone: rays that touch no wall up to the far side of the column where it ended. A
// neighbour is at most one column further, and the nearest wall on each side of it in its own
// column is all that can narrow the cone. A segment that has left the cone mostly meets the wall
// that bounds it. Only the few others are walked.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <vector>

#include "navbench/core/boxes.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/prefetch.hpp"
#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// The rays whose slopes are strictly between two. The default has none.
struct Cone {
  using Lanes = Float4;

  /// The lower slope, and minus the higher, so that both sides narrow alike. Then the columns of
  /// the two walls that set them.
  Lanes sides{};
  /// All ones if x and y change places, so that rows are its columns.
  int is_steep = 0;
};

/// It agrees with `Sight`, except that a segment of over 1,000 cells may count as touching a corner
/// that it just misses. A slope is one rounded division, so two may tie but never change places.
class ConeSight {
 public:
  ConeSight(const World& world, const Terrain& terrain)
      : width_(world.extent().width), runs_(world.extent().cells()) {
    measure(*world.grid(), terrain, box_of(world.extent()));
  }

  void update(const World& world, const Terrain& terrain, Changes changes) {
    for_each_change(changes, world.extent(), 0,
                    [&](Box box) { measure(*world.grid(), terrain, box); });
  }

  /// Between two free cells. `cone` is empty, or was left by a look from `from` at a neighbour of
  /// `to`. If this look is clear it leaves its own, and otherwise nothing of use.
  bool is_clear(Cell from, Cell to, Cone& cone) const {
    const Aim aim(to - from, cone.is_steep);
    const Lanes limits = limits_of(runs_[index(to)][aim.axis()], aim.along, aim.across);
    cone.sides = narrowed(cone.sides, limits, aim.along);
    if (aim.along != 0 && cone.sides[0] < limits[2] && cone.sides[1] < limits[3]) return true;
    const auto bound = static_cast<int>(cone.sides[0] >= limits[2] ? cone.sides[2] : cone.sides[3]);
    if (bound < aim.along && is_blocked_in(bound, from, aim)) return false;
    return walk(from, to - from, cone);
  }

  /// What a look at a free neighbour leaves.
  Cone first_cone(Cell from, Cell to) const {
    const Aim aim(to - from, to.x == from.x ? -1 : 0);
    const Lanes near = narrowed(all_rays, limits_of(runs_[index(from)][aim.axis()], 0, 0), 0);
    return {narrowed(near, limits_of(runs_[index(to)][aim.axis()], 1, aim.across), 1),
            aim.is_steep};
  }

  NAVBENCH_ALWAYS_INLINE void prefetch(Cell cell) const {
    detail::prefetch(runs_.data(), index(cell));
  }

  std::size_t bytes() const { return runs_.size() * sizeof(runs_[0]); }

 private:
  using Lanes = Cone::Lanes;
  using WholeLanes = Int4;

  /// The steps from a cell to the nearest wall on each side. A run is cut short at `longest`, which
  /// only narrows a cone, and keeps the work of an edit small.
  struct Run {
    static constexpr int longest = UINT8_MAX;
    std::uint8_t before;
    std::uint8_t after;
  };

  /// A segment in a cone's axes. Cones of both kinds come in no order, so it does not branch.
  struct Aim {
    Aim(Cell span, int steep)
        : is_steep(steep),
          ahead(span.x ^ ((span.x ^ span.y) & steep)),
          along(std::abs(ahead)),
          across(span.x ^ span.y ^ ahead) {}

    int axis() const { return is_steep & 1; }
    float slope() const { return static_cast<float>(across) / static_cast<float>(along); }
    bool is_outside(Lanes limits) const { return limits[0] >= slope() || limits[1] >= -slope(); }

    int is_steep;
    int ahead;
    int along;
    int across;
  };

  static constexpr Lanes all_rays{-INFINITY, -INFINITY, 0, 0};

  std::ptrdiff_t index(Cell cell) const { return cell.y * width_ + cell.x; }

  Run run_at(Cell from, Aim aim, int column, int row) const {
    const Aim on_map({aim.ahead < 0 ? -column : column, row}, aim.is_steep);
    return runs_[index({from.x + on_map.ahead, from.y + on_map.across})][aim.axis()];
  }

  /// The two sides of the cone that crosses a column within the run of one of its cells. Then the
  /// slope of that cell, and minus it.
  static Lanes limits_of(Run run, int column, int row) {
    constexpr Lanes half{0.5F, 0.5F, 0, 0};
    const WholeLanes walls{row - run.before, -row - run.after, row, -row};
    const Lanes rows = NAVBENCH_CONVERT(Lanes, walls) + half;
    // A ray that climbs over a wall passes its near corner, and one that falls its far corner.
    const WholeLanes signs = std::bit_cast<WholeLanes>(rows) & INT32_MIN;
    const auto nearer_by = std::bit_cast<Lanes>(signs | std::bit_cast<WholeLanes>(half));
    return rows / (static_cast<float>(column) - nearer_by);
  }

  static Lanes narrowed(Lanes sides, Lanes limits, int column) {
    const Lanes columns = static_cast<float>(column) - Lanes{};
    const WholeLanes is_tighter = limits > sides;
    return NAVBENCH_SELECT(NAVBENCH_SHUFFLE(is_tighter, is_tighter, 0, 1, 0, 1),
                           NAVBENCH_SHUFFLE(limits, columns, 0, 1, 4, 5), sides);
  }

  bool is_blocked_in(int column, Cell from, Aim aim) const {
    // So steep a segment might leave a run that was only cut short.
    if (std::abs(aim.across) > Run::longest * aim.along) return false;
    const float height = aim.slope() * static_cast<float>(column);
    const auto row = static_cast<int>(height + std::copysign(0.5F, height));
    return aim.is_outside(limits_of(run_at(from, aim, column, row), column, row));
  }

  bool walk(Cell from, Cell span, Cone& cone) const {
    const Aim aim(span, std::abs(span.y) > std::abs(span.x) ? -1 : 0);
    Lanes sides = all_rays;
    // Heights have 32 bits of fraction, and start at a half so that they round.
    const auto rise = static_cast<std::int64_t>(0x1p32 * aim.across / aim.along);
    std::int64_t height = std::int64_t{1} << 31;
    for (int column = 0; column < aim.along; ++column, height += rise) {
      const auto row = static_cast<int>(height >> 32);
      const Lanes limits = limits_of(run_at(from, aim, column, row), column, row);
      if (aim.is_outside(limits)) return false;
      sides = narrowed(sides, limits, column);
    }
    // The segment ends halfway through the last column, where only a diagonal touches another cell.
    const Run last = run_at(from, aim, aim.along, aim.across);
    if (std::abs(aim.across) == aim.along && (aim.across > 0 ? last.before : last.after) == 1)
      return false;
    cone = {narrowed(sides, limits_of(last, aim.along, aim.across), aim.along), aim.is_steep};
    return true;
  }

  /// Sets all the runs that can reach into a box.
  void measure(const Grid& grid, const Terrain& terrain, Box box) {
    const Cell reach{Run::longest, Run::longest};
    const auto [low, high] = clipped({box.low - reach, box.high + reach}, grid.extent());
    count<0, +1>(grid, terrain, box.low, {box.high.x, high.y});
    count<0, -1>(grid, terrain, box.high, {box.low.x, low.y});
    count<1, +1>(grid, terrain, box.low, {high.x, box.high.y});
    count<1, -1>(grid, terrain, box.high, {low.x, box.low.y});
  }

  /// Sets one side of the runs in a box, each from the one that it has just passed.
  template <int axis, int step>
  void count(const Grid& grid, const Terrain& terrain, Cell first, Cell last) {
    constexpr auto side = step > 0 ? &Run::before : &Run::after;
    constexpr Cell back = axis == 0 ? Cell{0, -step} : Cell{-step, 0};
    const Extent extent = grid.extent();
    const std::ptrdiff_t behind = index(back);
    for (int y = first.y; y != last.y + step; y += step) {
      const std::string_view letters = grid.row(y);
      auto* runs = &runs_[index({0, y})];
      for (int x = first.x; x != last.x + step; x += step) {
        const int so_far = extent.contains(Cell{x, y} + back) ? runs[x + behind][axis].*side : 0;
        runs[x][axis].*side = std::min(so_far + 1, Run::longest) * int{terrain.is_free(letters[x])};
      }
    }
  }

  std::ptrdiff_t width_;
  /// For each cell, the run in its column and that in its row.
  std::vector<std::array<Run, 2>> runs_;
};

}  // namespace navbench::detail
