// Looks for a cheaper way than a given one, among obstacles and under a turn cost.
//
// It is Lazy Theta* (Nash, Koenig and Tovey, 2010) over the parts of an octree's leaves. A part is
// entered at one voxel, in a straight line from the last bend if that is in sight, so the turns
// that are priced are those that the path will have. One way into each part is kept, and so the
// result is not the cheapest. Still, where straight steps lead round the obstacles, the parts do
// too.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "navbench/algorithms/octree/leaf_parts.hpp"
#include "navbench/core/trace.hpp"

namespace navbench::detail {

class SteeringSearch {
 public:
  explicit SteeringSearch(double weight) : weight_(weight) {}

  /// `to_beat` is a legal way for the trip. The tree and the sight must last until the end.
  void start(const Octree& tree, const AgentSight& sight, const Trip& trip, RoutePrices prices,
             std::vector<FinePoint> to_beat, Trace* trace);

  /// Returns `found`, or `limit` if it needs more than `max_expanded` expansions.
  Status advance(std::uint64_t max_expanded, Trace* trace);

  /// After `found`, the cheapest way that it knows, from the exact start to the exact goal.
  const std::vector<FinePoint>& way() const { return way_; }

  std::uint64_t expanded() const { return expanded_; }
  std::uint64_t generated() const { return generated_; }
  std::size_t bytes() const;

 private:
  using StopId = std::uint32_t;
  using Part = LeafParts::Id;
  static constexpr StopId first_stop = 0;
  /// It follows the part that holds the goal.
  static constexpr Part arrival = UINT32_MAX;

  /// The end of a legal way from the start. The first stop is its own `bend`.
  struct Stop {
    Cell cell;
    StopId bend = first_stop;
    double cost = 0;
    /// That of the last segment alone.
    double penalty = 0;
  };

  /// A way into a part. Until it is checked, its key assumes a straight line from the last bend.
  struct Offer {
    double key = 0;
    /// Where it enters the part, and the step that brings it there.
    Cell entry;
    std::array<std::int8_t, 3> step{};
    bool is_checked = false;
    Part part = arrival;
    /// In the part before, or once it is checked, at `entry`.
    StopId stop = first_stop;
  };

  void begin_pass(LeafParts::Grain grain, Trace* trace);
  Status advance_pass(std::uint64_t most_expanded, Trace* trace);
  void expand(const Offer& taken, Trace* trace);
  void propose(Offer offer, Trace* trace);
  void check(Offer offer);
  StopId cheapest_way_in(const Offer& offer);
  void keep_if_cheaper(StopId last);

  Stop extended(StopId from, Cell to) const;
  Position heading_at(const Stop& stop) const;
  double cost_facing_goal(const Stop& stop) const;
  std::optional<double> key_of(const Stop& stop) const;
  StopId add(const Stop& stop);
  void push(const Offer& offer);
  Offer pop();
  double& best_key(Part part);

  double weight_;
  const Octree* tree_ = nullptr;
  const AgentSight* sight_ = nullptr;
  Trip trip_;
  RoutePrices prices_;
  std::vector<FinePoint> way_;
  double way_cost_ = 0;

  LeafParts parts_;
  Part goal_part_ = 0;
  std::vector<Stop> stops_;
  /// A heap.
  std::vector<Offer> open_;
  /// By part, with `arrival` first: the least key that was checked, or a mark that it is closed.
  std::vector<double> best_keys_;
  std::vector<Part> neighbours_;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

}  // namespace navbench::detail
