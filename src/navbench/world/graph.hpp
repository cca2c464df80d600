// A directed graph with weighted arcs, in compressed sparse rows. Arcs may be one-way, parallel,
// free or loops. It never changes, so any thread may search it at any time.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "navbench/core/geometry.hpp"

namespace navbench::detail {

/// Vertices count from 1, as in DIMACS files. As an endpoint, or a point of a path, a vertex is x.
using VertexId = std::uint32_t;

constexpr Cell endpoint_of(VertexId vertex) { return {static_cast<int>(vertex)}; }

struct Arc {
  VertexId from = 0;
  VertexId to = 0;
  double weight = 0;
};

/// A position for each vertex, or for none.
struct Coordinates {
  /// 2 or 3.
  int axes = 2;
  /// Those of each vertex in turn.
  std::vector<double> values{};
};

class WeightedGraph {
 public:
  static constexpr std::uint32_t max_count = INT32_MAX - 1;
  /// Of a weight, and of a coordinate either way. No sum or square of such numbers overflows.
  static constexpr double max_value = 1e100;

  /// An arc as its tail sees it, in 12 bytes.
  class Step {
   public:
    Step() = default;
    Step(VertexId to, double weight) : to_(to), weight_(std::bit_cast<Halves>(weight)) {}

    VertexId to() const { return to_; }
    double weight() const { return std::bit_cast<double>(weight_); }

   private:
    using Halves = std::array<std::uint32_t, 2>;

    VertexId to_ = 0;
    Halves weight_{};
  };

  /// Each vertex keeps the order of its arcs. Throws InputError for a value that is out of range.
  WeightedGraph(std::size_t vertices, std::span<const Arc> arcs, Coordinates coordinates = {});

  VertexId vertices() const { return static_cast<VertexId>(first_.size() - 2); }
  std::size_t arc_count() const { return steps_.size(); }
  bool has(std::int64_t vertex) const { return vertex >= 1 && vertex <= vertices(); }

  std::span<const Step> steps_from(VertexId vertex) const {
    return {steps_.data() + first_[vertex], steps_.data() + first_[vertex + 1]};
  }
  std::vector<Arc> arcs() const;
  /// With every arc turned round, and no coordinates.
  WeightedGraph reversed() const;

  bool has_coordinates() const { return !coordinates_.values.empty(); }
  const Coordinates& coordinates() const { return coordinates_; }
  Position position(VertexId vertex) const {
    const double* at = coordinates_.values.data() + std::size_t{vertex - 1} * coordinates_.axes;
    return {at[0], at[1], coordinates_.axes == 3 ? at[2] : 0};
  }
  /// The least ratio of an arc's weight to the distance between its ends. A distance times this is
  /// an admissible and consistent estimate, whatever the units. It is 0 without coordinates.
  double weight_per_distance() const { return weight_per_distance_; }

  /// No path without a cycle costs more.
  double cost_bound() const { return cost_bound_; }
  bool has_whole_weights() const { return has_whole_weights_; }
  /// The share by which rounding may move the cost of a path. It is 0 where every sum is exact.
  double rounding() const;

  /// Sixteen hex digits that identify the arcs, in order, and the coordinates.
  std::string hash() const;
  std::size_t bytes() const;

 private:
  void measure();

  /// Where each vertex's steps begin, and then where the last one's end.
  std::vector<std::uint32_t> first_;
  std::vector<Step> steps_;
  Coordinates coordinates_;
  double weight_per_distance_ = 0;
  double cost_bound_ = 0;
  bool has_whole_weights_ = true;
};

}  // namespace navbench::detail
