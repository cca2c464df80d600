#include "navbench/tasks/edited_region.hpp"

#include <algorithm>

#include "navbench/core/boxes.hpp"

namespace navbench::detail {
namespace {

/// Clips the segment to the box on each axis in turn. `reach` is from the box's outer centres.
bool meets(Position a, Position b, Box box, double reach) {
  double enters = 0;
  double leaves = 1;
  const auto clip = [&](double from, double to, int low, int high) {
    if (from == to) return from >= low - reach && from <= high + reach;
    const double at_low = (low - reach - from) / (to - from);
    const double at_high = (high + reach - from) / (to - from);
    enters = std::max(enters, std::min(at_low, at_high));
    leaves = std::min(leaves, std::max(at_low, at_high));
    return enters <= leaves;
  };
  return clip(a.x, b.x, box.low.x, box.high.x) && clip(a.y, b.y, box.low.y, box.high.y) &&
         clip(a.z, b.z, box.low.z, box.high.z);
}

}  // namespace

void EditedRegion::add(std::span<const Box> boxes) {
  for (const Box box : boxes) {
    if (!box.empty()) boxes_.push_back(box);
  }
  if (boxes_.size() <= max_boxes) return;
  Box all = boxes_.front();
  for (const Box box : boxes_) all = hull(all, box);
  boxes_.assign(1, all);
}

bool touches(const Path& path, std::span<const Box> boxes, double margin) {
  constexpr double rounding = 1e-6;
  const auto& points = path.points;
  return std::ranges::any_of(boxes, [&](Box box) {
    if (box.empty()) return false;
    for (std::size_t i = 0; i < points.size(); ++i) {
      if (meets(points[i == 0 ? 0 : i - 1], points[i], box, 0.5 + margin + rounding)) return true;
    }
    return false;
  });
}

bool touches_agent(const Path& path, std::span<const Box> boxes, const Rules& rules) {
  if (!rules.has_footprint()) return touches(path, boxes, rules.radius);
  std::vector<Box> places;
  for (const Box box : boxes) {
    if (!box.empty()) places.push_back({box.low - box_of(rules.footprint).high, box.high});
  }
  // Between centres, a footprint covers part of the cells on both sides.
  return touches(path, places, rules.radius + (path.kind == PathKind::free_segments ? 0.5 : 0));
}

}  // namespace navbench::detail
