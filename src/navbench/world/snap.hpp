// The nearest free cell to a blocked or outside one.
#pragma once

#include <memory>
#include <optional>

#include "navbench/world/changes.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

/// A tree of boxes that bound a world's free cells, so that snapping passes over solid ground
/// without reading it. Copies and later versions share its nodes.
class FreeBounds {
 public:
  struct Node;

  /// Within this distance, reading every cell is quick enough without one.
  static constexpr double needed_beyond = 16;

  FreeBounds(const World& world, const Terrain& terrain);
  /// Those of a later version of the world.
  FreeBounds after(const World& world, const Terrain& terrain, Changes changes) const;

  /// Null if no cell is free.
  const Node* root() const { return root_.get(); }

 private:
  std::shared_ptr<const Node> root_;
};

/// The free cell whose centre is nearest to that of `cell`, and at most `radius` from it. Ties go
/// to the least z, then y, then x. `bounds` changes only the time that it takes.
std::optional<Cell> nearest_free_cell(const World& world, const Terrain& terrain, Cell cell,
                                      double radius, const FreeBounds* bounds = nullptr);

}  // namespace navbench::detail
