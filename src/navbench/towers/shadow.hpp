// The positions that a tower takes away from the creeps, which for a body are more than its cells.
#pragma once

#include <array>
#include <vector>

#include "navbench/core/rules.hpp"

namespace navbench::detail {

class Shadow {
 public:
  /// A check for the usual bodies allocates nothing for them.
  class Boxes {
   public:
    explicit Boxes(std::size_t size) : size_(size) {
      if (size > few_.size()) many_.resize(size);
    }

    Box* data() { return many_.empty() ? few_.data() : many_.data(); }
    const Box* data() const { return many_.empty() ? few_.data() : many_.data(); }
    std::size_t size() const { return size_; }

   private:
    std::size_t size_;
    std::array<Box, 4> few_;
    std::vector<Box> many_;
  };

  /// Of these rules' radius and footprint, for a body that fits somewhere on a map of this size.
  Shadow(const Rules& rules, Extent map);

  /// Boxes on the map that together hold those positions. Each of them holds all of the tower.
  Boxes of(Box tower) const;

 private:
  Extent map_;
  /// For a tower of one cell, at 0,0.
  std::vector<Box> boxes_;
};

}  // namespace navbench::detail
