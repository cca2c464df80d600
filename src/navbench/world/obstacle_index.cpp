#include "navbench/world/obstacle_index.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace navbench::detail {
namespace {

constexpr std::uint64_t max_bins_an_obstacle = 64;

/// The cells within one of the obstacle's reach. For one off the map, some on the map's edge.
Box cells_near(const Obstacle& obstacle, Extent extent) {
  const auto corner = [&](double offset) {
    const auto along = [offset](double at, int size) {
      return static_cast<int>(std::clamp(at + offset, 0.0, size - 1.0));
    };
    return Cell{along(obstacle.at.x, extent.width), along(obstacle.at.y, extent.height),
                along(obstacle.at.z, extent.depth)};
  };
  return {corner(-obstacle.reach() - 1), corner(obstacle.reach() + 1)};
}

bool is_off_map(const Obstacle& obstacle, Extent extent) {
  const auto along = [&](double at, int size) {
    return at + obstacle.reach() < -1 || at - obstacle.reach() > size;
  };
  return along(obstacle.at.x, extent.width) || along(obstacle.at.y, extent.height) ||
         along(obstacle.at.z, extent.depth);
}

}  // namespace

ObstacleIndex::ObstacleIndex(std::vector<Obstacle> obstacles, Extent extent)
    : obstacles_(std::move(obstacles)) {
  std::vector<std::pair<std::uint32_t, Box>> boxes;
  corner_ = {extent.width, extent.height, extent.depth};
  std::vector<ObstacleMarks::Placed> placed;
  Cell last;
  double widths = 0;
  for (std::uint32_t i = 0; i < obstacles_.size(); ++i) {
    if (is_off_map(obstacles_[i], extent)) continue;
    const auto [low, high] = boxes.emplace_back(i, cells_near(obstacles_[i], extent)).second;
    mark_slabs(i, {low, high});
    placed.push_back({obstacles_[i], {low, high}});
    corner_ = {std::min(corner_.x, low.x), std::min(corner_.y, low.y), std::min(corner_.z, low.z)};
    last = {std::max(last.x, high.x), std::max(last.y, high.y), std::max(last.z, high.z)};
    widths += std::max({high.x - low.x, high.y - low.y, high.z - low.z});
  }
  if (extent.depth == 1 && !obstacles_.empty()) marks_ = ObstacleMarks(placed, extent);
  if (boxes.empty()) return;

  // Bins much smaller than the obstacles would only list each one many times.
  for (;; ++shift_) {
    const Cell bin = bin_of(last);
    bins_ = {bin.x + 1, bin.y + 1, bin.z + 1};
    if (bins_.cells() <= max_bins_an_obstacle * boxes.size() &&
        (4 << shift_) >= widths / static_cast<double>(boxes.size())) {
      break;
    }
  }
  const auto for_each_membership = [&](auto visit) {
    for (const auto& [obstacle, box] : boxes) {
      const Cell low = bin_of(box.low);
      const Cell high = bin_of(box.high);
      for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
          for (int x = low.x; x <= high.x; ++x) visit(place({x, y, z}), obstacle);
        }
      }
    }
  };
  first_.resize(bins_.cells() + 1);
  for_each_membership([this](std::size_t bin, std::uint32_t /*obstacle*/) { ++first_[bin]; });
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  members_.resize(first_.back());
  for_each_membership(
      [this](std::size_t bin, std::uint32_t obstacle) { members_[--first_[bin]] = obstacle; });
}

void ObstacleIndex::mark_slabs(std::uint32_t obstacle, Box box) {
  const auto mark = [obstacle](auto& slabs, int low, int high) {
    for (int at = low / 4 * 4; at <= std::min<int>(high, low + 4 * slab_count); at += 4)
      slabs[slab(at)] |= 1U << obstacle % 32;
  };
  mark(slabs_[0], box.low.x, box.high.x);
  mark(slabs_[1], box.low.y, box.high.y);
  mark(slabs_[2], box.low.z, box.high.z);
}

}  // namespace navbench::detail
