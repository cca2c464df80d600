#include "navbench/validate/footprint_check.hpp"

#include <algorithm>
#include <cmath>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// A thinner overlap is rounding.
constexpr double touch = 1e-9;

/// The shares of a segment during which something holds.
struct Shares {
  double begin = 0;
  double end = 1;

  /// Keeps those at which a box of `side` cells overlaps `cell` along one axis.
  void keep_overlap(double from, double to, int side, int cell) {
    const double low = cell - side + touch;
    const double high = cell + 1 - touch;
    if (from == to) {
      if (from <= low || from >= high) end = -1;
      return;
    }
    const auto [enters, leaves] =
        std::minmax({(low - from) / (to - from), (high - from) / (to - from)});
    begin = std::max(begin, enters);
    end = std::min(end, leaves);
  }
};

bool overlaps(Extent footprint, Position from, Position to, Cell cell) {
  Shares shares;
  shares.keep_overlap(from.x, to.x, footprint.width, cell.x);
  shares.keep_overlap(from.y, to.y, footprint.height, cell.y);
  shares.keep_overlap(from.z, to.z, footprint.depth, cell.z);
  return shares.begin < shares.end;
}

/// All that the footprint may overlap between two positions.
Box cells_passed(Extent footprint, Position a, Position b) {
  const auto low = [](double x, double y) { return static_cast<int>(std::floor(std::min(x, y))); };
  const auto high = [](double x, double y) { return static_cast<int>(std::ceil(std::max(x, y))); };
  return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)},
          box_of(footprint, {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}).high};
}

template <class Test>
std::optional<Cell> first_in(Box box, Test test) {
  for (int z = box.low.z; z <= box.high.z; ++z) {
    for (int y = box.low.y; y <= box.high.y; ++y) {
      for (int x = box.low.x; x <= box.high.x; ++x) {
        if (test(Cell{x, y, z})) return Cell{x, y, z};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::optional<Cell> wall_in(const World& world, const Rules& rules, Box box) {
  return first_in(box, [&](Cell cell) { return !is_open(world, rules, cell); });
}

std::optional<Cell> wall_under(const World& world, const Rules& rules, Cell position) {
  return wall_in(world, rules, box_of(rules.footprint, position));
}

std::optional<Cell> wall_swept(const World& world, const Rules& rules, Position from, Position to) {
  const Extent footprint = rules.footprint;
  const auto is_hit = [&](Cell cell) {
    return !is_open(world, rules, cell) && overlaps(footprint, from, to, cell);
  };
  // Short pieces keep the cells that are looked at near the segment.
  const double pieces = std::floor(distance(from, to) / std::max(footprint.width, 2)) + 1;
  for (int piece = 0; piece < pieces; ++piece) {
    const Box near = cells_passed(footprint, between(from, to, piece / pieces),
                                  between(from, to, (piece + 1) / pieces));
    if (const auto wall = first_in(near, is_hit)) return wall;
  }
  return std::nullopt;
}

}  // namespace navbench::detail
