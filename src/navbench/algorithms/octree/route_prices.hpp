// What free segments cost among obstacles and under a turn cost. A search asks about many long
// segments, so this takes time for the obstacles near one, and not for its voxels as CostModel
// does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "navbench/world/cost_model.hpp"
#include "navbench/world/voxel_sight.hpp"

namespace navbench::detail {

class RoutePrices {
 public:
  RoutePrices() = default;
  /// `ends` are those of every route that will be priced.
  RoutePrices(const CostModel& model, double turn_cost, Query ends);

  /// For the length that lies within obstacles' reach.
  double penalty(Position from, Position to) const;
  /// Between two directions. It is free if either is zero.
  double of_turn(Position in, Position out) const;
  double of_route(std::span<const FinePoint> points) const;

  /// The penalty still to pay from `at`, for leaving the obstacles that hold the start and entering
  /// those that hold the goal. It is the least possible, plus a voxel for each of the latter:
  /// without that, a search would try all open space before it accepted a way in that is not
  /// perfect.
  double penalty_ahead(Position at) const;

  /// The least reach of the obstacles that reach some of the box's volume, but not all of it.
  /// Infinite if there is none.
  double least_reach_across(Box box) const;

 private:
  /// An obstacle's reach, or a bound on the balls that follow it in `balls_`, up to `end`.
  struct Ball {
    Position centre;
    double radius = 0;
    std::uint32_t end = 0;

    double depth_of(Position point) const;
    double length_inside(Position from, Position to) const;
  };

  void add_tree(std::span<Ball> balls);
  template <class Distance, class Visit>
  void for_each_near(Distance squared_distance_to, Visit visit) const;

  std::vector<Ball> balls_;
  std::vector<Ball> holding_an_end_;
  Position goal_;
  double avoid_cost_ = 0;
  double turn_cost_ = 0;
};

}  // namespace navbench::detail
