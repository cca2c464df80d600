#include "navbench/algorithms/octree/route_prices.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace navbench::detail {
namespace {

constexpr std::array position_axes{&Position::x, &Position::y, &Position::z};

double squared(Position offset) { return dot(offset, offset); }

/// From `point` to the nearest and the farthest points of a box's volume, squared.
std::array<double, 2> squared_range(Box box, Position point) {
  const Position middle = between(centre_of(box.low), centre_of(box.high), 0.5);
  const Position half = centre_of(box.high) - middle + Position{0.5, 0.5, 0.5};
  Position nearest;
  Position farthest;
  for (const auto axis : position_axes) {
    const double offset = std::abs(point.*axis - middle.*axis);
    nearest.*axis = std::max(offset - half.*axis, 0.0);
    farthest.*axis = offset + half.*axis;
  }
  return {squared(nearest), squared(farthest)};
}

}  // namespace

double RoutePrices::Ball::depth_of(Position point) const {
  return std::max(radius - std::sqrt(squared(point - centre)), 0.0);
}

double RoutePrices::Ball::length_inside(Position from, Position to) const {
  const double length = std::sqrt(squared(to - from));
  const double along = dot(centre - from, to - from) / length;
  const double half = std::sqrt(
      std::max(radius * radius - squared(centre - between(from, to, along / length)), 0.0));
  return std::max(std::min(along + half, length) - std::max(along - half, 0.0), 0.0);
}

RoutePrices::RoutePrices(const CostModel& model, double turn_cost, Query ends)
    : goal_(centre_of(ends.goal)), avoid_cost_(model.avoid_cost()), turn_cost_(turn_cost) {
  if (avoid_cost_ == 0 || model.obstacles().empty()) return;
  std::vector<Ball> reaches;
  for (const Obstacle& obstacle : model.obstacles()) {
    const Ball& ball = reaches.emplace_back(Ball{obstacle.at, obstacle.reach()});
    if (ball.depth_of(centre_of(ends.start)) + ball.depth_of(goal_) > 0) {
      holding_an_end_.push_back(ball);
    }
  }
  add_tree(reaches);
}

/// Halves them along the axis on which their centres lie farthest apart.
void RoutePrices::add_tree(std::span<Ball> balls) {
  const std::size_t root = balls_.size();
  balls_.push_back(balls.front());
  if (balls.size() > 1) {
    Ball bound;
    Position spread;
    for (const auto axis : position_axes) {
      const auto [low, high] =
          std::ranges::minmax(balls, {}, [axis](const Ball& ball) { return ball.centre.*axis; });
      bound.centre.*axis = (low.centre.*axis + high.centre.*axis) / 2;
      spread.*axis = high.centre.*axis - low.centre.*axis;
    }
    for (const Ball& ball : balls) {
      bound.radius = std::max(bound.radius, distance(bound.centre, ball.centre) + ball.radius);
    }
    balls_[root] = bound;
    const auto widest =
        std::ranges::max(position_axes, {}, [&](auto axis) { return spread.*axis; });
    const auto middle = balls.begin() + std::ssize(balls) / 2;
    std::ranges::nth_element(balls, middle, {},
                             [widest](const Ball& ball) { return ball.centre.*widest; });
    add_tree({balls.begin(), middle});
    add_tree({middle, balls.end()});
  }
  balls_[root].end = static_cast<std::uint32_t>(balls_.size());
}

/// Visits the obstacles that reach a shape, given its distance to a point.
template <class Distance, class Visit>
void RoutePrices::for_each_near(Distance squared_distance_to, Visit visit) const {
  for (std::uint32_t i = 0; i < balls_.size();) {
    const Ball& ball = balls_[i];
    if (squared_distance_to(ball.centre) >= ball.radius * ball.radius) {
      i = ball.end;
    } else if (++i == ball.end) {
      visit(ball);
    }
  }
}

double RoutePrices::penalty(Position from, Position to) const {
  if (balls_.empty() || from == to) return 0;
  const Position rate = (to - from) * (1 / squared(to - from));
  double exposure = 0;
  for_each_near(
      [&](Position point) {
        return squared(point - between(from, to, std::clamp(dot(point - from, rate), 0.0, 1.0)));
      },
      [&](const Ball& ball) { exposure += ball.length_inside(from, to); });
  return exposure * avoid_cost_;
}

double RoutePrices::of_turn(Position in, Position out) const {
  if (turn_cost_ == 0 || in == Position{} || out == Position{}) return 0;
  return turn_cost_ * degrees_between(in, out) / 90;
}

double RoutePrices::of_route(std::span<const FinePoint> points) const {
  double sum = 0;
  Position heading;
  for (std::size_t i = 1; i < points.size(); ++i) {
    const Position from = position_of(points[i - 1]);
    const Position to = position_of(points[i]);
    sum += distance(from, to) + penalty(from, to) + of_turn(heading, to - from);
    heading = to - from;
  }
  return sum;
}

double RoutePrices::penalty_ahead(Position at) const {
  double exposure = 0;
  for (const Ball& ball : holding_an_end_) {
    const double way_in = ball.depth_of(goal_);
    // A path either stays inside all the way, or leaves and comes back.
    exposure += std::min(distance(at, goal_), ball.depth_of(at) + (way_in > 0 ? way_in + 1 : 0));
  }
  return exposure * avoid_cost_;
}

double RoutePrices::least_reach_across(Box box) const {
  double least = INFINITY;
  for_each_near([box](Position point) { return squared_range(box, point)[0]; },
                [&](const Ball& ball) {
                  if (squared_range(box, ball.centre)[1] > ball.radius * ball.radius) {
                    least = std::min(least, ball.radius);
                  }
                });
  return least;
}

}  // namespace navbench::detail
