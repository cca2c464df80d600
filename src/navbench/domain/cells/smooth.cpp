#include "navbench/domain/cells/smooth.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "navbench/world/crossings.hpp"

namespace navbench::detail {
namespace {

using Points = std::vector<Position>;

/// A curve is halved this often before the plain line is kept.
constexpr int tightenings = 6;
constexpr int segments_a_curve = 8;

/// Says what may take the place of a part of a path.
struct Referee {
  const Sight& sight;
  const CostModel* prices;
  /// The path's turns at which two blocked cells touch. A sight line does not know on which side
  /// of them the path is, so no new segment may begin or end there.
  Points pinches;

  double price(Position from, Position to) const {
    return prices != nullptr ? prices->total(prices->of_segment(from, to)) : distance(from, to);
  }

  double price_a_length(const Points& line) const {
    double sum = 0;
    double length = 0;
    for (std::size_t i = 1; i < line.size(); ++i) {
      sum += price(line[i - 1], line[i]);
      length += distance(line[i - 1], line[i]);
    }
    return sum / length;
  }

  static bool is_within(double price, double limit) { return price <= limit * (1 + 1e-12); }

  bool sees(Position from, Position to) const {
    return std::ranges::none_of(pinches, [&](Position at) { return at == from || at == to; }) &&
           sight.is_clear(from, to);
  }

  bool is_clear(const Points& line) const {
    for (std::size_t i = 1; i < line.size(); ++i) {
      if (!sees(line[i - 1], line[i])) return false;
    }
    return true;
  }

  bool allows(const Points& curve, const Points& replaced) const {
    return is_clear(curve) &&
           (prices == nullptr || is_within(price_a_length(curve), price_a_length(replaced)));
  }
};

Points pinches_of(const Points& points, const Sight& sight) {
  Points pinches;
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const Position centre = centre_of(cell_at(points[i]));
    const auto is_wall = [&](Position step) {
      return !sight.is_clear(centre - step, centre - step);
    };
    if (centre - points[i] == Position{0.5, 0.5} && is_wall({1, 0}) && is_wall({0, 1}))
      pinches.push_back(points[i]);
  }
  return pinches;
}

/// Adds some of the cells inside each stretch of grid moves, where a shortcut may begin or end.
Points with_stops(const Points& points) {
  constexpr int most_parts = 8;
  Points stops{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Cell from = cell_at(points[i - 1]);
    const Cell span = cell_at(points[i]) - from;
    const int steps = std::gcd(span.x, std::gcd(span.y, span.z));
    const int parts = std::min(steps, most_parts);
    for (int part = 1; part <= parts; ++part) {
      const int n = steps * part / parts;
      stops.push_back(
          centre_of(from + Cell{span.x / steps * n, span.y / steps * n, span.z / steps * n}));
    }
  }
  return stops;
}

struct Leg {
  Position end;
  /// The most that may be paid in its place.
  double worth;
};

/// Steps and segments are priced differently near an obstacle, and a shortcut must beat both.
std::vector<Leg> legs_of(const Path& path, const Referee& referee) {
  const bool on_grid = path.kind == PathKind::grid_moves;
  const Points points = on_grid ? with_stops(path.points) : path.points;
  std::vector<Leg> legs;
  for (std::size_t i = 1; i < points.size(); ++i) {
    double worth = referee.price(points[i - 1], points[i]);
    if (const CostModel* prices = referee.prices; on_grid && prices != nullptr) {
      const Price steps = prices->of_stretch(cell_at(points[i - 1]), cell_at(points[i]));
      worth = std::min(worth, prices->total(steps));
    }
    legs.push_back({points[i], worth});
  }
  return legs;
}

/// Pulls the path tight: from each point that it keeps, it goes as far as it may in one segment.
/// That never adds to the total turning, so turn costs need no check.
std::vector<Leg> pulled(Position from, const std::vector<Leg>& legs, const Referee& referee) {
  std::vector<Leg> kept{legs.front()};
  double replaced = legs.front().worth;
  for (std::size_t i = 1; i < legs.size(); ++i) {
    replaced += legs[i].worth;
    if (referee.sees(from, legs[i].end)) {
      if (const double price = referee.price(from, legs[i].end);
          Referee::is_within(price, replaced)) {
        kept.back() = {legs[i].end, price};
        continue;
      }
    }
    from = kept.back().end;
    kept.push_back(legs[i]);
    replaced = legs[i].worth;
  }
  return kept;
}

Points with_shortcuts(const Path& path, const Referee& referee) {
  Points points{path.points.front()};
  std::vector<Leg> legs = legs_of(path, referee);
  for (std::size_t before = 0; legs.size() != before;) {
    before = legs.size();
    legs = pulled(points.front(), legs, referee);
  }
  for (const Leg& leg : legs) points.push_back(leg.end);
  return points;
}

/// Points of a Bézier curve, its ends included. They are rounded to a millionth of a cell or so,
/// which any later check can hold exactly.
Points bezier(const Points& controls) {
  const auto rounded = [](double at) { return std::round(at * 0x1p20) * 0x1p-20; };
  Points curve;
  Points level;
  for (int i = 0; i <= segments_a_curve; ++i) {
    for (level = controls; level.size() > 1; level.pop_back()) {
      for (std::size_t k = 1; k < level.size(); ++k) {
        level[k - 1] = between(level[k - 1], level[k], static_cast<double>(i) / segments_a_curve);
      }
    }
    curve.push_back({rounded(level[0].x), rounded(level[0].y), rounded(level[0].z)});
  }
  return curve;
}

/// Each corner becomes a quadratic curve, which begins at most halfway along the shorter leg.
Points with_round_corners(const Points& points, const Referee& referee) {
  Points line{points.front()};
  for (std::size_t i = 1; i + 1 < points.size(); ++i) {
    const Position corner = points[i];
    const double in = distance(corner, points[i - 1]);
    const double out = distance(corner, points[i + 1]);
    Points chosen{corner};
    for (int tries = 1; tries <= tightenings; ++tries) {
      const double cut = std::ldexp(std::min(in, out), -tries);
      const Points curve = bezier({between(corner, points[i - 1], cut / in), corner,
                                   between(corner, points[i + 1], cut / out)});
      // Rounding moves the curve's ends off the legs, so these are checked again.
      if (referee.is_clear({line.back(), curve.front()}) &&
          referee.is_clear({curve.back(), points[i + 1]}) &&
          referee.allows(curve, {curve.front(), corner, curve.back()})) {
        chosen = curve;
        break;
      }
    }
    line.insert(line.end(), chosen.begin(), chosen.end());
  }
  line.push_back(points.back());
  return line;
}

/// The centripetal spline's velocity at a point (Yuksel, Schaefer and Keyser, 2011).
Position velocity(const Points& points, std::size_t i) {
  const auto leg = [&](std::size_t to) {
    const double time = std::sqrt(distance(points[to - 1], points[to]));
    return std::pair((points[to] - points[to - 1]) * (1 / time), time);
  };
  const auto [in, in_time] = leg(std::max<std::size_t>(i, 1));
  const auto [out, out_time] = leg(std::min(i + 1, points.size() - 1));
  return between(in, out, in_time / (in_time + out_time));
}

/// Shortening a span's tangents keeps their directions, so a tightened spline has no kink.
Points with_spline(const Points& points, const Referee& referee) {
  Points line{points.front()};
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Position from = points[i - 1];
    const Position to = points[i];
    Points chosen{from, to};
    for (int tries = 0; tries < tightenings; ++tries) {
      const double pull = std::ldexp(std::sqrt(distance(from, to)) / 3, -tries);
      Points curve = bezier(
          {from, from + velocity(points, i - 1) * pull, to - velocity(points, i) * pull, to});
      curve.front() = from;
      curve.back() = to;
      if (referee.allows(curve, chosen)) {
        chosen = std::move(curve);
        break;
      }
    }
    line.insert(line.end(), chosen.begin() + 1, chosen.end());
  }
  return line;
}

}  // namespace

Path without_collinear(const Path& path) {
  Points kept;
  for (const Position point : path.points) {
    if (!kept.empty() && point == kept.back()) continue;
    if (kept.size() > 1 &&
        degrees_between(kept.back() - kept[kept.size() - 2], point - kept.back()) == 0) {
      kept.pop_back();
    }
    kept.push_back(point);
  }
  return {path.kind, std::move(kept)};
}

Path smoothed(const Path& path, Smoothing smoothing, const Sight& sight, const CostModel* prices) {
  if (smoothing == Smoothing::none) return path;
  Path line = without_collinear(path);
  if (smoothing == Smoothing::collinear) return line;
  if (line.points.size() > 2) {
    const Referee referee{sight, prices, pinches_of(line.points, sight)};
    line.points = smoothing == Smoothing::shortcut ? with_shortcuts(line, referee)
                  : smoothing == Smoothing::bezier ? with_round_corners(line.points, referee)
                                                   : with_spline(line.points, referee);
  }
  line.kind = PathKind::free_segments;
  return without_collinear(line);
}

}  // namespace navbench::detail
