#include "navbench/world/obstacle_marks.hpp"

#include <algorithm>

#include "navbench/core/stride.hpp"

namespace navbench::detail {

ObstacleMarks::ObstacleMarks(std::span<const Placed> obstacles, Extent map) {
  const std::uint32_t stride = padded_stride(map.width);
  const std::uint64_t cells = std::uint64_t{stride} * map.height;
  std::uint64_t covered = 0;
  for (const auto& [obstacle, box] : obstacles)
    covered += Extent{box.high.x - box.low.x + 1, box.high.y - box.low.y + 1}.cells();
  if (cells <= 8192 * obstacles.size() && covered <= 1024 * obstacles.size()) {
    marks_.resize(cells);
    if (std::ranges::all_of(obstacles, [&](const Placed& one) { return count_in(one, stride); }))
      return;
  }
  // A run of 32 cells along a row shares a mark, and on a large map so do runs far apart.
  shift_ = 5;
  mask_ = 16383;
  marks_.assign(mask_ + 1, 0);
  for (const auto& [obstacle, box] : obstacles) share_in(box, stride);
}

bool ObstacleMarks::count_in(const Placed& placed, std::uint32_t stride) {
  const auto& [obstacle, box] = placed;
  for (int y = box.low.y; y <= box.high.y; ++y) {
    for (int x = box.low.x; x <= box.high.x; ++x) {
      std::uint8_t& mark = marks_[y * stride + x];
      if (mark % at_a_rim == at_a_rim - 1) return false;
      const Position away = obstacle.at - centre_of({x, y});
      // Of the cell and its neighbours, these are the nearest and the farthest.
      const auto towards = [](double gap) { return (gap > 0.5 ? 1 : 0) - (gap < -0.5 ? 1 : 0); };
      const Cell nearest{x + towards(away.x), y + towards(away.y)};
      const Cell farthest{x + (away.x > 0 ? -1 : 1), y + (away.y > 0 ? -1 : 1)};
      mark += obstacle.reaches({x, y}) ? 1 : 0;
      mark |= obstacle.reaches(nearest) != obstacle.reaches(farthest) ? at_a_rim : 0;
    }
  }
  return true;
}

void ObstacleMarks::share_in(Box box, std::uint32_t stride) {
  const std::size_t runs_a_row = ((box.high.x - box.low.x) >> shift_) + 1;
  if (runs_a_row * (box.high.y - box.low.y) > marks_.size()) {
    std::ranges::fill(marks_, 1);
    return;
  }
  for (int y = box.low.y; y <= box.high.y; ++y) {
    const std::uint32_t last = (y * stride + box.high.x) >> shift_;
    for (std::uint32_t run = (y * stride + box.low.x) >> shift_; run <= last; ++run)
      marks_[run & mask_] = 1;
  }
}

}  // namespace navbench::detail
