// All the floors of a level, linked where a ground agent can step from one to the next. It is a
// grid that may lie over itself: each node has at most one neighbour on each of its four sides.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "navbench/world/floors.hpp"
#include "navbench/world/grid.hpp"

namespace navbench::detail {

/// It never changes, so any thread may search it at any time.
class FloorGraph {
 public:
  /// Numbered storey by storey, and in each by rows, so that neighbours are near in memory.
  using Node = std::uint32_t;
  static constexpr Node none = Floors::none;
  /// Side i is opposite side i ^ 1.
  static constexpr std::array<Cell, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

  struct Place {
    Cell cell;
    /// By side, or `none`. Every link goes both ways.
    std::array<Node, 4> next;
  };

  /// The level keeps all its floors.
  explicit FloorGraph(std::shared_ptr<const Level> level);

  /// With only the nodes that are marked, which are numbered afresh.
  FloorGraph part(const std::vector<bool>& is_kept) const;

  const Level& level() const { return *level_; }
  const Floors& floors() const { return *level_->floors; }
  /// Every node's cell is within it.
  Extent extent() const { return extent_; }

  /// By node.
  std::span<const Place> places() const { return places_; }
  Node size() const { return static_cast<Node>(places_.size()); }
  /// `none` where the agent cannot stand.
  Node node_at(Cell cell) const;
  /// Where one grid move leads, or `none`. A diagonal one needs both ways round its corner.
  Node after(Node node, Cell move) const;

  /// The free cells of one of `floors().storeys`, seen from above.
  Grid plan_of(std::size_t storey) const;
  /// For each node, a number from 0 that it shares with just those that can be walked to.
  std::vector<std::uint32_t> island_ids() const;

  /// Sixteen hex digits that identify the cells and their links.
  std::string hash() const;

  /// `level` differs only in the time that it took to build, which includes making this.
  void set_level(std::shared_ptr<const Level> level) { level_ = std::move(level); }

 private:
  void link_side(int side);

  std::shared_ptr<const Level> level_;
  Extent extent_;
  std::vector<Place> places_;
  /// For each of `floors().all`.
  std::vector<Node> nodes_;
};

}  // namespace navbench::detail
