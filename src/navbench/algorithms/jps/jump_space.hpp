// A grid's jump points as a Space. It prunes as the grid does, and then follows each move that is
// left to the next jump point. A turn off a diagonal is not a node: the jump goes on round it.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <memory>

#include "navbench/algorithms/jps/jump_table.hpp"
#include "navbench/core/query.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/search/hooks.hpp"
#include "navbench/search/packed_nodes.hpp"

namespace navbench::detail {

struct JumpNode {
  int x = 0;
  int y = 0;
  /// That of a jump point. The two after the last stand for a start and a goal that are none.
  std::uint32_t number = 0;

  JumpNode() = default;
  JumpNode(int column, int row, std::uint32_t its_number) : x(column), y(row), number(its_number) {}
  /// Field by field: one wide load of what was just stored in parts would stall the processor.
  JumpNode(const JumpNode& other) : JumpNode(other.x, other.y, other.number) {}
  JumpNode& operator=(const JumpNode&) = default;

  friend bool operator==(JumpNode a, JumpNode b) { return a.number == b.number; }
};

struct JumpLink {
  std::uint32_t parent_number;
  unsigned last_move;
};

class JumpRecord : public PackedRecord {
 public:
  JumpLink link() const { return {parent_number_, PackedRecord::link()}; }
  bool is_open_by(JumpLink link) const { return PackedRecord::is_open_by(link.last_move); }
  void open(std::int64_t cost, JumpLink link) {
    PackedRecord::open(cost, link.last_move);
    parent_number_ = link.parent_number;
  }

 private:
  std::uint32_t parent_number_ = 0;
};

struct JumpNodes : BasicPackedNodes<JumpRecord> {
  JumpRecord& operator[](JumpNode node) { return BasicPackedNodes::operator[](node.number); }
};

/// Copies share their scratch memory.
class JumpSpace {
 public:
  using Node = JumpNode;
  using Link = JumpLink;
  using Cost = std::int64_t;
  using Shared = JumpGrid;
  static constexpr Hooks hooks{.aim_at = true, .follow = true, .fit = true, .set_path = true};
  static constexpr int dimensions = 2;

  explicit JumpSpace(const JumpGrid& grid)
      : grid_(&grid), found_(std::make_shared<Jump[]>(grid.max_jumps())) {}

  /// Moves on to a later version of its grid, which may have more jump points.
  void follow(const JumpGrid& grid) { grid_ = &grid; }
  void fit(JumpNodes& nodes) const { nodes.grow_to(grid_->count() + 2); }

  void aim_at(Query query) { query_ = query; }
  /// A successor may be many moves away: diagonal ones first, and then straight ones.
  static void set_path(Result& result, std::span<const Cell> from_goal) {
    set_path_of_jumps(result, from_goal);
  }

  template <class Visit>
  void for_each_successor(Node from, Link link, Visit visit) const {
    const auto [end, longest_diagonal] =
        grid_->scan(from.x, from.y, grid_->quadrants(from.number, link.last_move), found_.get());
    for (const Jump* jump = found_.get(); jump != end; ++jump) {
      visit(Node{jump->x, jump->y, grid_->number({jump->x, jump->y})}, jump->cost,
            Link{from.number, jump->last_move});
    }
    try_goal(from, longest_diagonal, visit);
  }

  static Link start_link(Node start) { return {start.number, JumpGrid::no_move}; }
  Node parent(Node /*node*/, Link link) const {
    const Cell at =
        link.parent_number < grid_->count() ? grid_->cell(link.parent_number) : query_.start;
    return {at.x, at.y, link.parent_number};
  }

  /// For the start or the goal.
  Node node(Cell end) const {
    const std::uint32_t spare = grid_->count() + (end == query_.goal ? 1 : 0);
    return {end.x, end.y, grid_->is_jump_point(end) ? grid_->number(end) : spare};
  }
  static Cell cell(Node node) { return {node.x, node.y}; }

  JumpNodes make_nodes() const {
    const Cost cost_bound = static_cast<Cost>(grid_->extent().cells()) * Route::diagonal_cost;
    return {{grid_->count() + 2, cost_bound}};
  }

 protected:
  const JumpGrid& grid() const { return *grid_; }
  Cell goal() const { return query_.goal; }

  /// Scans do not look out for the goal. Only one route could end on it, and this tries that.
  template <class Visit>
  void try_goal(Node from, int longest_diagonal, Visit visit) const {
    const Cell to_goal = query_.goal - cell(from);
    if (std::min(std::abs(to_goal.x), std::abs(to_goal.y)) > longest_diagonal) [[likely]] {
      return;
    }
    if (const Route route(to_goal); grid_->is_open(cell(from), route)) {
      visit(node(query_.goal), route.cost(), Link{from.number, route.straight_move});
    }
  }

 private:
  const JumpGrid* grid_;
  std::shared_ptr<Jump[]> found_;
  Query query_;
};

/// The same successors, read from a table.
class StoredJumpSpace : public JumpSpace {
 public:
  StoredJumpSpace(const JumpGrid& grid, const JumpTable& table) : JumpSpace(grid), table_(&table) {}

  template <class Visit>
  void for_each_successor(Node from, Link link, Visit visit) const {
    if (from.number >= table_->count() || link.last_move == JumpGrid::no_move) [[unlikely]] {
      return JumpSpace::for_each_successor(from, link, visit);
    }
    for (const JumpTable::Entry jump : table_->jumps(from.number, link.last_move)) {
      visit(Node{from.x + jump.dx, from.y + jump.dy, jump.number}, Route({jump.dx, jump.dy}).cost(),
            Link{from.number, jump.last_move});
    }
    try_goal(from, table_->longest_diagonal(from.number), visit);
  }

 private:
  const JumpTable* table_;
};

}  // namespace navbench::detail
