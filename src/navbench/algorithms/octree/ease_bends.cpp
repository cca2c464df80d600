#include "navbench/algorithms/octree/ease_bends.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace navbench::detail {
namespace {

/// In eighths of a voxel. Each is one pass along the way.
constexpr std::array strides{32, 16, 8, 4, 2};
constexpr int most_moves_a_pass = 8;

/// A bend, with the two points on either side that its price depends on.
class MovingBend {
 public:
  MovingBend(const AgentSight& sight, const RoutePrices& prices, std::span<const FinePoint> before,
             std::span<const FinePoint> after)
      : sight_(&sight), prices_(&prices), from_(before.back()), to_(after.front()) {
    if (before.size() > 1) in_ = position_of(from_) - position_of(before[before.size() - 2]);
    if (after.size() > 1) out_ = position_of(after[1]) - position_of(to_);
  }

  bool is_needless(FinePoint at) const {
    const Position a = position_of(from_);
    const Position b = position_of(to_);
    return from_ != to_ &&
           prices_->of_turn(in_, b - a) + price(a, b) + prices_->of_turn(b - a, out_) <=
               price_by(at) &&
           sight_->is_clear(from_, to_);
  }

  FinePoint eased(FinePoint at, int stride) const {
    for (int moves = 0; moves < most_moves_a_pass; ++moves) {
      const double now = price_by(at);
      const auto places = places_around(at, stride);
      const auto better = std::ranges::find_if(places, [&](FinePoint next) {
        return next != from_ && next != to_ && price_by(next) < now &&
               sight_->is_clear(next, from_) && sight_->is_clear(next, to_);
      });
      if (better == places.end()) break;
      at = *better;
    }
    return at;
  }

 private:
  double price(Position a, Position b) const { return distance(a, b) + prices_->penalty(a, b); }

  double price_by(FinePoint bend) const {
    const Position a = position_of(from_);
    const Position at = position_of(bend);
    const Position b = position_of(to_);
    return prices_->of_turn(in_, at - a) + price(a, at) + prices_->of_turn(at - a, b - at) +
           price(at, b) + prices_->of_turn(b - at, out_);
  }

  /// Along either leg, and along each axis, as the edges of walls run.
  std::array<FinePoint, 8> places_around(FinePoint at, int stride) const {
    std::array<FinePoint, 8> places;
    places.fill(at);
    const double to_from = distance(position_of(at), position_of(from_)) * fine_per_voxel;
    const double to_to = distance(position_of(at), position_of(to_)) * fine_per_voxel;
    for (int axis = 0; axis < 3; ++axis) {
      const auto towards = [&](FinePoint end, double length) {
        return static_cast<int>(std::lround((end[axis] - at[axis]) * stride / length));
      };
      places[0][axis] += towards(from_, to_from);
      places[1][axis] += towards(to_, to_to);
      places[2 + 2 * axis][axis] += stride;
      places[3 + 2 * axis][axis] -= stride;
    }
    return places;
  }

  const AgentSight* sight_;
  const RoutePrices* prices_;
  FinePoint from_;
  FinePoint to_;
  /// The headings before and after, or zero at an end of the way.
  Position in_;
  Position out_;
};

}  // namespace

void ease_bends(const AgentSight& sight, const RoutePrices& prices, std::vector<FinePoint>& way) {
  for (const int stride : strides) {
    if (way.size() < 3) return;
    std::vector<FinePoint> eased{way.front()};
    for (std::size_t i = 1; i + 1 < way.size(); ++i) {
      const MovingBend bend(sight, prices, eased, std::span(way).subspan(i + 1));
      if (!bend.is_needless(way[i])) eased.push_back(bend.eased(way[i], stride));
    }
    eased.push_back(way.back());
    way = std::move(eased);
  }
}

}  // namespace navbench::detail
