#include "navbench/world/graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>

#include "navbench/core/error.hpp"
#include "navbench/core/hash.hpp"

namespace navbench::detail {
namespace {

void check(std::size_t vertices, std::span<const Arc> arcs, const Coordinates& coordinates) {
  constexpr double most = WeightedGraph::max_value;
  if (vertices == 0) throw InputError("a graph needs at least one vertex");
  if (std::max(vertices, arcs.size()) > WeightedGraph::max_count) {
    throw InputError(
        fmt::format("a graph has at most {} vertices, and as many arcs", WeightedGraph::max_count));
  }
  for (const auto [from, to, weight] : arcs) {
    if (std::min(from, to) == 0 || std::max(from, to) > vertices) {
      throw InputError(
          fmt::format("an arc joins {} to {}, but the vertices are 1 to {}", from, to, vertices));
    }
    if (std::isnan(weight) || weight < 0 || weight > most) {
      throw InputError(fmt::format("a weight must be from 0 to {:g}, not {}", most, weight));
    }
  }
  if (!coordinates.values.empty() && coordinates.values.size() != vertices * coordinates.axes) {
    throw InputError("every vertex needs a position, or else none");
  }
  for (const double at : coordinates.values) {
    if (std::abs(at) <= most) continue;
    throw InputError(fmt::format("a coordinate must be from -{0:g} to {0:g}, not {1}", most, at));
  }
}

void add_bits(Hash& hash, double value) {
  // Adding 0 makes -0 into 0.
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);
  hash.add(static_cast<int>(bits));
  hash.add(static_cast<int>(bits >> 32));
}

}  // namespace

WeightedGraph::WeightedGraph(std::size_t vertices, std::span<const Arc> arcs,
                             Coordinates coordinates)
    : coordinates_(std::move(coordinates)) {
  check(vertices, arcs, coordinates_);
  // Each place starts at the end of its vertex's steps, and is counted down to their beginning.
  first_.resize(vertices + 2);
  for (const Arc& arc : arcs) ++first_[arc.from];
  std::partial_sum(first_.begin(), first_.end(), first_.begin());
  steps_.resize(arcs.size());
  for (const Arc& arc : std::views::reverse(arcs))
    steps_[--first_[arc.from]] = {arc.to, arc.weight};
  measure();
}

void WeightedGraph::measure() {
  double least_ratio = INFINITY;
  for (VertexId vertex = 1; vertex <= vertices(); ++vertex) {
    double heaviest = 0;
    for (const Step step : steps_from(vertex)) {
      heaviest = std::max(heaviest, step.weight());
      has_whole_weights_ &= step.weight() == std::floor(step.weight());
      const double apart = has_coordinates() ? distance(position(vertex), position(step.to())) : 0;
      if (apart > 0) least_ratio = std::min(least_ratio, step.weight() / apart);
    }
    cost_bound_ += heaviest;
  }
  // A hair under, so that no rounding of a distance makes an estimate too high.
  if (least_ratio < INFINITY) weight_per_distance_ = std::min(least_ratio, max_value) * (1 - 1e-12);
}

std::vector<Arc> WeightedGraph::arcs() const {
  std::vector<Arc> all;
  all.reserve(arc_count());
  for (VertexId vertex = 1; vertex <= vertices(); ++vertex) {
    for (const Step step : steps_from(vertex)) all.push_back({vertex, step.to(), step.weight()});
  }
  return all;
}

WeightedGraph WeightedGraph::reversed() const {
  std::vector<Arc> turned = arcs();
  for (Arc& arc : turned) std::swap(arc.from, arc.to);
  return {vertices(), turned};
}

double WeightedGraph::rounding() const {
  // Searches add estimates to costs, and double them, so there must be bits to spare.
  if (has_whole_weights_ && cost_bound_ < 0x1p48) return 0;
  return std::max(1e-13, vertices() * std::numeric_limits<double>::epsilon());
}

std::string WeightedGraph::hash() const {
  Hash hash;
  hash.add("graph");
  for (const std::uint32_t first : first_) hash.add(static_cast<int>(first));
  for (const Step step : steps_) {
    hash.add(static_cast<int>(step.to()));
    add_bits(hash, step.weight());
  }
  for (const double at : coordinates_.values) add_bits(hash, at);
  return hash.hex();
}

std::size_t WeightedGraph::bytes() const {
  return first_.size() * sizeof(first_[0]) + steps_.size() * sizeof(Step) +
         coordinates_.values.size() * sizeof(double);
}

}  // namespace navbench::detail
