#include "navbench/render/clipping.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace navbench::detail {
namespace {

Spot spot_between(Spot a, Spot b, double share) {
  return {std::lerp(a.x, b.x, share), std::lerp(a.y, b.y, share)};
}

/// The shares of the way from `a` to `b` at which it enters and leaves. Without a part inside, the
/// first is the greater.
std::pair<double, double> shares_inside(Spot a, Spot b, Spot corner) {
  double enters = 0;
  double leaves = 1;
  for (const auto axis : {&Spot::x, &Spot::y}) {
    const double step = b.*axis - a.*axis;
    if (step == 0) {
      if (a.*axis < 0 || a.*axis > corner.*axis) return {1, 0};
      continue;
    }
    const auto [first, last] = std::minmax({-(a.*axis) / step, (corner.*axis - a.*axis) / step});
    enters = std::max(enters, first);
    leaves = std::min(leaves, last);
  }
  return {enters, leaves};
}

/// The least and the greatest x at which an outline crosses the level `y`.
std::pair<double, double> span_at(const std::vector<Spot>& outline, double y) {
  std::pair<double, double> span(INFINITY, -INFINITY);
  for (std::size_t i = 0; i < outline.size(); ++i) {
    // In one order, so that two polygons agree on the edge that they share.
    const auto [a, b] =
        std::ranges::minmax(outline[i], outline[(i + 1) % outline.size()], {}, &Spot::y);
    if (y < a.y || y >= b.y) continue;
    const double x = std::lerp(a.x, b.x, (y - a.y) / (b.y - a.y));
    span = {std::min(span.first, x), std::max(span.second, x)};
  }
  return span;
}

}  // namespace

std::vector<std::vector<Spot>> clipped_line(const std::vector<Spot>& spots, Spot corner) {
  std::vector<std::vector<Spot>> parts;
  if (spots.size() == 1 && shares_inside(spots[0], spots[0], corner).first == 0) return {spots};
  bool goes_on = false;
  for (std::size_t i = 1; i < spots.size(); ++i) {
    const auto [enters, leaves] = shares_inside(spots[i - 1], spots[i], corner);
    if (enters < leaves) {
      if (!goes_on) parts.push_back({spot_between(spots[i - 1], spots[i], enters)});
      parts.back().push_back(spot_between(spots[i - 1], spots[i], leaves));
    }
    goes_on = enters < leaves && leaves == 1;
  }
  return parts;
}

std::vector<Spot> clipped_polygon(std::vector<Spot> spots, Spot corner) {
  const auto keep = [&spots](auto depth_of) {
    std::vector<Spot> kept;
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const Spot a = spots[i];
      const Spot b = spots[(i + 1) % spots.size()];
      if (depth_of(a) >= 0) kept.push_back(a);
      if ((depth_of(a) >= 0) != (depth_of(b) >= 0))
        kept.push_back(spot_between(a, b, depth_of(a) / (depth_of(a) - depth_of(b))));
    }
    spots = std::move(kept);
  };
  for (const auto axis : {&Spot::x, &Spot::y}) {
    keep([axis](Spot spot) { return spot.*axis; });
    keep([axis, corner](Spot spot) { return corner.*axis - spot.*axis; });
  }
  return spots;
}

void for_each_span(const std::vector<Spot>& outline, int width, int height,
                   const std::function<void(int, int, int)>& visit) {
  const auto first_pixel = [](double at, int size) {
    return static_cast<int>(std::clamp<double>(std::ceil(at - 0.5), 0, size));
  };
  const auto [top, bottom] = std::ranges::minmax(outline, {}, &Spot::y);
  for (int y = first_pixel(top.y, height); y < first_pixel(bottom.y, height); ++y) {
    const auto [left, right] = span_at(outline, y + 0.5);
    const int begin = first_pixel(left, width);
    if (const int end = first_pixel(right, width); begin < end) visit(y, begin, end);
  }
}

}  // namespace navbench::detail
