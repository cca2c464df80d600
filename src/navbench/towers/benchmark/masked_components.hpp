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
  enum class Mask : std::uint8_t { shown, hidden, gone };

  MaskedComponents(const World& world, const Rules& rules);
  ~MaskedComponents();

  /// A cell that is blocked, or gone, stays so.
  void mark(std::span<const Box> boxes, Mask mask);
  /// Labels the whole graph, and tells whether these cells have one label.
  bool are_joined(std::span<const Cell> cells);

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace navbench::detail
