#include "navbench/validate/segment_walk.hpp"

#include <cmath>

#include "navbench/core/compiler.hpp"
#include "navbench/validate/footprint_check.hpp"

namespace navbench::detail {
namespace {

// A side has at most 2^20 cells, so a length has 51 bits, and a product of two needs more than 64.
constexpr std::int64_t cell_size = std::int64_t{1} << 30;
constexpr std::int64_t half_cell = cell_size / 2;

std::array<std::int64_t, 3> fixed_point(Position point) {
  const auto convert = [](double at) -> std::int64_t { return std::llround(at * cell_size); };
  return {convert(point.x), convert(point.y), convert(point.z)};
}

/// For each axis, the bits of the cells whose coordinate is even.
constexpr std::array<unsigned, 3> even_cells{0b01010101, 0b00110011, 0b00001111};

unsigned bit_of(Cell cell) { return 1U << ((cell.x & 1) | (cell.y & 1) << 1 | (cell.z & 1) << 2); }

/// The cells of `among` that can be reached from `cells` through shared faces.
unsigned flooded(unsigned cells, unsigned among) {
  for (unsigned before = 0; cells != before;) {
    before = cells;
    for (int axis = 0; axis < 3; ++axis) {
      const unsigned even = even_cells[axis];
      const int shift = 1 << axis;
      cells |= ((cells & even) << shift | (cells & ~even) >> shift) & among;
    }
  }
  return cells;
}

/// The cells that a path in `cells` can pass into, at a place where `free` and `blocked` meet.
unsigned reachable(unsigned cells, unsigned free, unsigned blocked) {
  const unsigned first_blocked = blocked & (~blocked + 1);
  if (flooded(first_blocked, blocked) == blocked) return flooded(cells, free);
  // Blocked cells touch here by only an edge or a corner. The path passes by them, and not between
  // them, only if it keeps to one side of a plane that has them all on the other.
  for (const unsigned even : even_cells) {
    for (const unsigned side : {even, ~even}) {
      if ((side & blocked) == 0 && (side & cells) != 0) return cells | (side & free);
    }
  }
  return cells;
}

/// A segment's progress along one axis.
struct Axis {
  int direction = 0;
  std::int64_t length = 0;
  /// From the segment's beginning to the next boundary between cells.
  std::int64_t to_boundary = 0;

  bool has_crossing() const { return direction != 0 && to_boundary <= length; }
};

/// Negative if `a` meets its next boundary before `b` does, and zero if they do so together.
Int128 crossing_order(const Axis& a, const Axis& b) {
  return Int128{a.to_boundary} * b.length - Int128{b.to_boundary} * a.length;
}

/// One bit for each axis that meets a boundary at the segment's next crossing.
unsigned next_crossing(const std::array<Axis, 3>& axes) {
  unsigned crossing = 0;
  const Axis* first = nullptr;
  for (int i = 0; i < 3; ++i) {
    if (!axes[i].has_crossing()) continue;
    const Int128 order = first == nullptr ? -1 : crossing_order(axes[i], *first);
    if (order > 0) continue;
    crossing = (order == 0 ? crossing : 0) | 1U << i;
    first = &axes[i];
  }
  return crossing;
}

}  // namespace

SegmentWalk::SegmentWalk(const World& world, const Rules& rules, Position start, Cell cell)
    : world_(&world), rules_(&rules), point_(fixed_point(start)), inside_(bit_of(cell)) {
  for (int i = 0; i < 3; ++i) {
    const std::int64_t from_edge = point_[i] + half_cell;
    place_[i] = 2 * static_cast<int>(from_edge / cell_size) - (from_edge % cell_size == 0 ? 1 : 0);
  }
  enter_place();
}

bool SegmentWalk::is_in(Cell cell) const { return (inside_ & bit_of(cell)) != 0; }

bool SegmentWalk::enter_place() {
  unsigned free = 0;
  unsigned blocked = 0;
  for (int z = place_[2] >> 1; z <= (place_[2] + 1) >> 1; ++z) {
    for (int y = place_[1] >> 1; y <= (place_[1] + 1) >> 1; ++y) {
      for (int x = place_[0] >> 1; x <= (place_[0] + 1) >> 1; ++x) {
        (is_open(*world_, *rules_, {x, y, z}) ? free : blocked) |= bit_of({x, y, z});
      }
    }
  }
  inside_ &= free;
  if (inside_ == 0) return false;
  inside_ = blocked == 0 ? free : reachable(inside_, free, blocked);
  return true;
}

std::optional<SegmentWalk::Obstacle> SegmentWalk::go_to(Position target) {
  const auto end = fixed_point(target);
  std::array<Axis, 3> axes;
  for (int i = 0; i < 3; ++i) {
    if (end[i] == point_[i]) continue;
    const int direction = end[i] > point_[i] ? 1 : -1;
    const int boundary = place_[i] + (place_[i] % 2 == 0 ? direction : 2 * direction);
    axes[i] = {direction, (end[i] - point_[i]) * direction,
               (boundary * half_cell - point_[i]) * direction};
  }
  point_ = end;

  for (bool arrived = false; !arrived;) {
    const auto left = place_;
    for (int i = 0; i < 3; ++i) {
      if (place_[i] % 2 != 0) place_[i] += axes[i].direction;
    }
    if (!enter_place()) return obstacle(left);

    const unsigned crossing = next_crossing(axes);
    if (crossing == 0) break;
    for (int i = 0; i < 3; ++i) {
      if ((crossing >> i & 1U) == 0) continue;
      arrived = axes[i].to_boundary == axes[i].length;
      place_[i] += axes[i].direction;
      axes[i].to_boundary += cell_size;
    }
    // All cells of the last place meet at this one too, so none is lost here.
    enter_place();
  }
  return std::nullopt;
}

SegmentWalk::Obstacle SegmentWalk::obstacle(const std::array<int, 3>& left) const {
  const auto centre = [](const std::array<int, 3>& place) {
    return Position{place[0] / 2.0, place[1] / 2.0, place[2] / 2.0};
  };
  const Cell cell{place_[0] / 2, place_[1] / 2, place_[2] / 2};
  const bool in_wall = centre(place_) == centre_of(cell) && !is_open(*world_, *rules_, cell);
  return {centre(in_wall ? place_ : left), !in_wall};
}

}  // namespace navbench::detail
