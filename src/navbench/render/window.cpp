#include "navbench/render/window.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace navbench::detail {
namespace {

constexpr std::array axes{&Position::x, &Position::y, &Position::z};
/// Both are shares of the longest side of the points' bounds.
constexpr double margin_share = 0.15;
constexpr double shortest_side = 0.8;

double longest_side(Window window) {
  const auto [x, y, z] = window.high - window.low;
  return std::max({x, y, z});
}

}  // namespace

std::optional<Window> window_around(std::span<const Position> points, Window whole,
                                    double least_side) {
  if (points.empty()) return std::nullopt;
  Window window;
  for (const auto axis : axes) {
    const auto [low, high] = std::ranges::minmax(points, {}, axis);
    window.low.*axis = std::clamp(low.*axis, whole.low.*axis, whole.high.*axis);
    window.high.*axis = std::clamp(high.*axis, whole.low.*axis, whole.high.*axis);
  }
  const double span = longest_side(window);
  for (const auto axis : axes) {
    double& low = window.low.*axis;
    double& high = window.high.*axis;
    const double wanted =
        std::max({high - low + 2 * margin_share * span, shortest_side * span, least_side});
    const double side = std::min(wanted, whole.high.*axis - whole.low.*axis);
    low = std::max(std::min((low + high - side) / 2, whole.high.*axis - side), whole.low.*axis);
    high = low + side;
  }
  const double longest = longest_side(window);
  if (longest <= 0 || 2 * longest > longest_side(whole)) return std::nullopt;
  return window;
}

std::optional<Box> cells_around(std::span<const Position> points, Box whole) {
  constexpr double least_cells = 32;
  const auto window =
      window_around(points, {centre_of(whole.low), centre_of(whole.high)}, least_cells);
  if (!window) return std::nullopt;
  const auto nearest = [](Position at) {
    return Cell{static_cast<int>(std::lround(at.x)), static_cast<int>(std::lround(at.y)),
                static_cast<int>(std::lround(at.z))};
  };
  return Box{nearest(window->low), nearest(window->high)};
}

std::optional<Window> window_among(std::span<const Position> points, Window whole,
                                   std::size_t places) {
  constexpr double least_places_across = 10;
  return window_around(points, whole,
                       least_places_across * longest_side(whole) / std::sqrt(places));
}

}  // namespace navbench::detail
