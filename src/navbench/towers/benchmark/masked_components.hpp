// Boost's connected_components on a grid in which cells come and go. The graph is built once, and
// a filter hides the blocked cells, so that a check pays for the labelling alone.
#pragma once

#include <memory>
#include <span>

#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

class MaskedComponents {
 public:
  MaskedComponents(const World& world, const Rules& rules);
  ~MaskedComponents();

  /// The box's cells were free in the world.
  void hide(Box box, bool is_hidden);
  /// Labels the whole graph, and tells whether these cells have one label.
  bool are_joined(std::span<const Cell> cells);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navbench::detail
