// Whether a new wall would part a route, decided from the wall's own border, with no search.
//
// On a grid, two free cells are parted exactly when a loop of walls has one of them inside it, with
// the map's edge counted as a wall. A loop has a cell inside it if it crosses the ray going up from
// that cell an odd number of times. So walls are kept in a union-find forest, whose links carry the
// parity of those crossings. A new wall closes a parting loop if it meets one tree twice, by ways
// whose parities differ.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "navbench/core/rules.hpp"
#include "navbench/world/world.hpp"

namespace navbench::detail {

class WallLoops {
 public:
  /// A bit for each leg of the route, which runs from one waypoint to the next.
  using Legs = std::uint64_t;
  static constexpr std::size_t max_legs = 64;

  /// The waypoints are free cells, and the rules are resolved.
  WallLoops(const Grid& grid, const Rules& rules, std::span<const Cell> waypoints);

  /// The legs that the walls so far part.
  Legs parted() const { return parted_; }
  /// What blocking these boxes would add to those. They may hold walls, but no waypoint, and each
  /// of them holds `shared`.
  Legs parted_by(std::span<const Box> boxes, Cell shared) const;
  void block(Box box);

 private:
  friend class WallLines;

  using Index = std::uint32_t;
  static constexpr Index no_wall = UINT32_MAX;

  struct Ancestor {
    Index wall = no_wall;
    /// The legs that have one end's ray crossed oddly, and the other's evenly, on the way there.
    Legs parity = 0;

    friend auto operator<=>(const Ancestor&, const Ancestor&) = default;
  };
  struct Ray {
    int y;
    Legs legs;
  };

  Index index(Cell cell) const { return static_cast<Index>(cell.y + 1) * stride_ + cell.x + 1; }
  bool is_wall(Cell cell) const { return parents_[index(cell)] != no_wall; }
  Ancestor root(Cell wall) const;
  /// Of the step between two neighbours.
  Legs crossings(Cell a, Cell b) const;
  /// Of the way along row `y` from `left` to `right`.
  Legs crossings_between(int left, int right, int y) const;
  /// The legs in whose parity two of these that are of one tree differ.
  static Legs parted_among(std::vector<Ancestor>& met);
  void add_wall(Cell cell);
  /// Adds the trees that touch a box, each with the parity of the way to it from `inside`.
  void meet_trees(Box box, Cell inside, std::vector<Ancestor>& met) const;

  std::vector<Cell> waypoints_;
  Extent extent_;
  Index stride_;
  /// Walls that touch at a corner bar the way, unless moves may cut corners.
  bool corners_join_;
  /// By x + 1. A ray runs just right of its column's centre.
  std::vector<std::vector<Ray>> rays_;
  std::vector<Index> parents_;
  std::vector<Legs> parities_;
  std::vector<std::uint8_t> ranks_;
  Legs parted_ = 0;
};

}  // namespace navbench::detail
