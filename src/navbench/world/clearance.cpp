#include "navbench/world/clearance.hpp"

#include <algorithm>
#include <array>

#include "navbench/core/boxes.hpp"
#include "navbench/world/walls.hpp"

namespace navbench::detail {
namespace {

/// Along one axis: a segment's beginning and change, and the faces of a box.
struct Span {
  double from;
  double change;
  double low;
  double high;

  /// How far the point at `t` is beyond the nearer face, with a sign.
  double gap(double t) const {
    const double at = from + t * change;
    return at - std::clamp(at, low, high);
  }
};

/// The distance from a segment to a box of cells, or `limit` if that is less.
double distance_to(Box box, Position a, Position b, double limit) {
  const std::array<Span, 3> spans{{{a.x, b.x - a.x, box.low.x - 0.5, box.high.x + 0.5},
                                   {a.y, b.y - a.y, box.low.y - 0.5, box.high.y + 0.5},
                                   {a.z, b.z - a.z, box.low.z - 0.5, box.high.z + 0.5}}};
  double least = limit * limit;
  double bound = 0;
  for (const Span& span : spans) {
    const auto [first, last] = std::minmax({span.gap(0), span.gap(1)});
    const double gap = std::clamp(0.0, first, last);
    bound += gap * gap;
  }
  if (bound >= least) return limit;

  // Between the places where the segment passes a face, the squared distance is a parabola.
  for (double begin = 0, end = 1; begin < 1; begin = end, end = 1) {
    for (const Span& span : spans) {
      if (span.change == 0) continue;
      for (const double face : {span.low, span.high}) {
        if (const double t = (face - span.from) / span.change; t > begin) end = std::min(end, t);
      }
    }
    const double middle = (begin + end) / 2;
    double slope = 0;
    double curvature = 0;
    for (const Span& span : spans) {
      slope += span.gap(middle) * span.change;
      if (span.gap(middle) != 0) curvature += span.change * span.change;
    }
    const double t = curvature == 0 ? middle : std::clamp(middle - slope / curvature, begin, end);
    double squared = 0;
    for (const Span& span : spans) squared += span.gap(t) * span.gap(t);
    least = std::min(least, squared);
  }
  return std::min(limit, std::sqrt(least));
}

double distance_to_edge(const World& world, Position at) {
  const auto along = [](double x, int size) { return std::min(x + 0.5, size - 0.5 - x); };
  const double flat =
      std::min(along(at.x, world.extent().width), along(at.y, world.extent().height));
  return world.dimensions() == 2 ? flat : std::min(flat, along(at.z, world.extent().depth));
}

/// Every cell that comes nearer than `reach` to the segment, and some more.
Box cells_near(Position a, Position b, double reach) {
  const auto low = [=](double x, double y) {
    return static_cast<int>(std::ceil(std::min(x, y) - reach - 0.5));
  };
  const auto high = [=](double x, double y) {
    return static_cast<int>(std::floor(std::max(x, y) + reach + 0.5));
  };
  return {{low(a.x, b.x), low(a.y, b.y), low(a.z, b.z)},
          {high(a.x, b.x), high(a.y, b.y), high(a.z, b.z)}};
}

double clearance_within(const Walls& walls, Cell span, std::span<const Position> points,
                        double reach, double floor) {
  const double piece_length = std::max(4.0, 2 * reach);
  for (std::size_t i = 0; i < points.size() && reach > floor; ++i) {
    const Position a = points[i == 0 ? 0 : i - 1];
    const Position b = points[i];
    const int pieces = static_cast<int>(distance(a, b) / piece_length) + 1;
    for (int piece = 0; piece < pieces && reach > floor; ++piece) {
      const Position from = between(a, b, static_cast<double>(piece) / pieces);
      const Position to = between(a, b, (piece + 1.0) / pieces);
      const Box near = cells_near(from, to, reach);
      walls.for_each_run(clipped({near.low, near.high + span}, walls.world().extent()),
                         [&](Box wall) {
                           reach = distance_to({wall.low - span, wall.high}, a, b, reach);
                           return reach > floor;
                         });
    }
  }
  return reach;
}

/// For the centres from each point to `span` beyond it. They come as near to a wall as the point
/// does to one that is stretched back by `span`.
double clearance_along(const Walls& walls, Cell span, std::span<const Position> points,
                       double limit, double floor) {
  if (points.empty()) return limit;
  for (const Position point : points) {
    limit = std::min({limit, distance_to_edge(walls.world(), point),
                      distance_to_edge(walls.world(), point + centre_of(span))});
  }
  // Doubling the reach keeps the work in proportion to the answer.
  for (double reach = std::min(1.0, limit);; reach = std::min(2 * reach, limit)) {
    const double least = clearance_within(walls, span, points, reach, floor);
    if (least < reach || reach == limit) return least;
  }
}

}  // namespace

double least_clearance(const World& world, const Terrain& terrain, std::span<const Position> points,
                       double limit, double floor) {
  return clearance_along(Walls(world, terrain, nullptr), {}, points, limit, floor);
}

double least_clearance_under(const Rules& rules, const World& world,
                             std::span<const Position> points, double limit, double floor) {
  return clearance_along(Walls(world, rules.terrain, &rules.cost_array),
                         box_of(rules.footprint).high, points, limit, floor);
}

}  // namespace navbench::detail
