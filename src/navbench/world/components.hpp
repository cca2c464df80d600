// The weak components of a graph: its islands, if every arc went both ways. No path leaves one, but
// inside one a path need not exist.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "navbench/world/graph.hpp"

namespace navbench::detail {

/// Union and find, with path halving. The root of a set is its least member.
class DisjointSets {
 public:
  explicit DisjointSets(std::size_t count) : parents_(count) {
    std::iota(parents_.begin(), parents_.end(), 0);
  }

  std::uint32_t root(std::uint32_t member) {
    while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
    return member;
  }
  /// False if they were in one set already.
  bool join(std::uint32_t a, std::uint32_t b) {
    const std::uint32_t one = root(a);
    const std::uint32_t other = root(b);
    parents_[std::max(one, other)] = std::min(one, other);
    return one != other;
  }

 private:
  std::vector<std::uint32_t> parents_;
};

struct Components {
  explicit Components(const WeightedGraph& graph);

  /// For each vertex, after an unused first place. They count from 0, largest first.
  std::vector<std::uint32_t> ids;
  std::vector<std::uint32_t> sizes;
};

}  // namespace navbench::detail
