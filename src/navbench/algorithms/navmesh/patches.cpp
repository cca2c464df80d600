#include "navbench/algorithms/navmesh/patches.hpp"

#include <algorithm>
#include <cmath>

namespace navbench::detail {
namespace {

/// Along one axis, from a point to the nearest part of the cells from `low` to `high`.
double gap(double at, int low, int high) {
  return std::max({low - 0.5 - at, at - high - 0.5, 0.0});
}

double squared(double value) { return value * value; }

}  // namespace

bool reaches_part_of(const Obstacle& obstacle, Box cells) {
  return squared(gap(obstacle.at.x, cells.low.x, cells.high.x)) +
             squared(gap(obstacle.at.y, cells.low.y, cells.high.y)) <
         squared(obstacle.reach());
}

std::span<const Patch> Patchwork::of(Box cells, std::span<const Obstacle> obstacles) {
  const auto rows = [&](int top, int bottom) {
    return Box{{cells.low.x, top}, {cells.high.x, bottom}};
  };
  patches_.clear();
  int top = cells.low.y;
  for (int y = top; y <= cells.high.y; ++y) {
    list_steps(rows(y, y), obstacles);
    if (y > top && row_steps_ != band_steps_) add_band(rows(std::exchange(top, y), y - 1));
    std::swap(row_steps_, band_steps_);
  }
  add_band(rows(top, cells.high.y));
  return patches_;
}

void Patchwork::list_steps(Box row, std::span<const Obstacle> obstacles) {
  const auto column = [&](double x) {
    return static_cast<int>(std::clamp<double>(x, row.low.x, row.high.x + 1));
  };
  row_steps_.clear();
  for (const Obstacle& obstacle : obstacles) {
    const double left =
        squared(obstacle.reach()) - squared(gap(obstacle.at.y, row.low.y, row.high.y));
    if (left <= 0) continue;
    const double half = std::sqrt(left) + 0.5;
    const int first = column(std::floor(obstacle.at.x - half) + 1);
    const int end = column(std::ceil(obstacle.at.x + half));
    if (first >= end) continue;
    row_steps_.emplace_back(first, 1);
    row_steps_.emplace_back(end, -1);
  }
  std::ranges::sort(row_steps_);
}

void Patchwork::add_band(Box band) {
  int obstacles = 0;
  for (const auto& [x, more] : band_steps_) {
    if (x > band.low.x) patches_.push_back({{band.low, {x - 1, band.high.y}}, obstacles});
    band.low.x = x;
    obstacles += more;
  }
  if (!band.empty()) patches_.push_back({band, obstacles});
}

}  // namespace navbench::detail
