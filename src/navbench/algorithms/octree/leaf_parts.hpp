// An octree's leaves, cut into smaller boxes where the rim of an obstacle's reach runs through
// them. The cuts last for one search, and are made only where it goes, so the tree is never
// rebuilt.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "navbench/algorithms/octree/octree_trip.hpp"
#include "navbench/algorithms/octree/route_prices.hpp"

namespace navbench::detail {

class LeafParts {
 public:
  using Id = std::uint32_t;
  /// A box on a rim is halved until it is a voxel or, if coarse, a quarter of the reach across.
  enum class Grain : std::uint8_t { coarse, fine };

  /// Forgets all cuts. The tree and the prices must last until the next call.
  void reset(const Octree& tree, const RoutePrices& prices, Grain grain);

  Id holding(Anchor anchor);
  /// Replaces `found` with the parts that share some of a face with this one.
  void find_neighbours(Id id, std::vector<Id>& found);

  Box box(Id id) const { return parts_[id].box; }
  /// Above every ID so far.
  std::size_t size() const { return parts_.size(); }
  /// Whether the fine grain would have cut any of the parts so far.
  bool could_be_finer() const { return could_be_finer_; }
  std::size_t bytes() const {
    return parts_.capacity() * sizeof(Part) + roots_.capacity() * sizeof(Id);
  }

 private:
  static constexpr Id undecided = 0;
  static constexpr Id uncut = UINT32_MAX;

  struct Part {
    Box box;
    Octree::LeafId leaf = 0;
    /// The first of its two halves, or one of the two marks.
    Id halves = undecided;
  };

  Id root_of(Octree::LeafId leaf);
  Id halves_of(Id id);
  void add_neighbours_within(Id id, Box box, std::vector<Id>& found);

  const Octree* tree_ = nullptr;
  const RoutePrices* prices_ = nullptr;
  Grain grain_ = Grain::fine;
  bool could_be_finer_ = false;
  std::vector<Part> parts_;
  /// By leaf, the part that is all of it. It is never cleared: an entry counts only if that part
  /// names the leaf in return.
  std::vector<Id> roots_;
};

}  // namespace navbench::detail
