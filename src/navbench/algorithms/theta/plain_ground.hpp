// A quicker GeneralGround, for a point on a grid without costs.
#pragma once

#include <optional>
#include <vector>

#include "navbench/algorithms/theta/cone_sight.hpp"
#include "navbench/algorithms/theta/near_keys.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/compass.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/search/open_lists.hpp"
#include "navbench/world/sight.hpp"

namespace navbench::detail {

class PlainGround {
 public:
  /// Its records are flat, so beyond this they would take gigabytes for each thread.
  static constexpr std::uint64_t max_cells = std::uint64_t{1} << 26;

  struct Field {
    Field(const World& world, const Rules& rules)
        : tables(world, rules, Pruning::none), cones(world, rules.terrain), sight(world, rules) {}

    void update(const World& world, const Rules& rules, Changes changes) {
      tables.update(world, rules, changes);
      cones.update(world, rules.terrain, changes);
      sight = Sight(world, rules);
    }
    std::size_t bytes() const { return tables.bytes() + cones.bytes(); }

    GridTables tables;
    ConeSight cones;
    /// For points that are not centres.
    Sight sight;
  };

  static constexpr bool takes_costs = false;
  using Node = GridSpace::Node;
  struct Way {
    double g = INFINITY;
    Node parent = 0;
  };
  using View = Cone;
  struct Opened {
    Node node;
    Way way;
    View view;
    bool is_hoped;
  };

  PlainGround(const Field& field, double weight)
      : field_(&field),
        space_(field.tables),
        stride_(space_.node({0, 1})),
        padded_tags_(space_.node_count() + 2 * (stride_ + 1)),
        tags_(padded_tags_.data() + stride_ + 1),
        g_(space_.node_count(), INFINITY),
        keys_fall_(weight > 1) {}

  const Field& field() const { return *field_; }
  void follow(const Field& field) {
    field_ = &field;
    space_.follow(field.tables);
  }
  std::size_t bytes() const {
    return padded_tags_.size() * sizeof(Tag) + g_.size() * sizeof(double) +
           touched_.capacity() * sizeof(Node) + ring_.bytes() + heap_.bytes();
  }

  Node node(Cell cell) const { return space_.node(cell); }
  Cell cell(Node node) const { return space_.cell(node); }
  static double at_least(Cell from, Cell to) {
    const double x = to.x - from.x;
    const double y = to.y - from.y;
    return std::sqrt(x * x + y * y);
  }
  bool is_clear(Cell from, Cell to, View& view) const {
    return field_->cones.is_clear(from, to, view);
  }
  View first_view(Cell from, Cell neighbour) const {
    return field_->cones.first_cone(from, neighbour);
  }

  void clear_records() {
    for (const Node node : touched_) {
      tags_[node] = unseen;
      g_[node] = INFINITY;
    }
    touched_.clear();
  }
  void clear_open(double first_key) {
    keys_fall_ ? heap_.reset(first_key) : ring_.reset(first_key);
  }

  double g(Node node) const { return g_[node]; }
  Way closed_way(Node node) const {
    return {g_[node], static_cast<Node>(tags_[node] ^ closed) - 1};
  }

  void open(const Opened& opened, Cell cell, double key) {
    const auto& [node, way, view, is_hoped] = opened;
    prefetch_around(node, cell);
    touched_.push_back(node);
    tags_[node] = open_by(way.parent);
    g_[node] = way.g;
    const Entry entry{std::bit_cast<std::array<float, 4>>(view.sides), view.is_steep, node,
                      way.parent};
    keys_fall_ ? push_on_heap(entry, key, way.g) : ring_.push(entry, key);
  }
  std::optional<Opened> best() {
    for (;; pop()) {
      const Entry* top = keys_fall_ ? top_of_heap() : ring_.top();
      if (top == nullptr) return std::nullopt;
      const auto [sides, is_steep, node, parent] = *top;
      if (tags_[node] == open_by(parent))
        return Opened{node,
                      {g_[node], parent},
                      {std::bit_cast<Cone::Lanes>(sides), is_steep},
                      parent != node};
    }
  }
  void pop() { keys_fall_ ? pop_heap() : ring_.pop(); }
  void close(Node node, Way way) {
    tags_[node] = open_by(way.parent) | closed;
    g_[node] = way.g;
  }

  /// Most open neighbours have that parent already.
  template <class Visit>
  void for_each_successor(Node node, Cell cell, Node parent, Visit visit) const {
    const auto is_wanted = [same = open_by(parent)](Tag tag) { return (tag ^ same) > 0; };
    for_each_neighbour(node, cell, is_wanted, visit);
  }
  template <class Visit>
  void for_each_closed_neighbour(Node node, Cell cell, Visit visit) const {
    for_each_neighbour(node, cell, [](Tag tag) { return tag < 0; }, visit);
  }

 private:
  /// A node's parent plus 1, with the sign bit set once it is closed.
  using Tag = std::int32_t;
  static constexpr Tag unseen = 0;
  static constexpr Tag closed = INT32_MIN;
  static Tag open_by(Node parent) { return static_cast<Tag>(parent + 1); }

  struct Entry {
    /// As a vector, its alignment would pad the entry.
    std::array<float, 4> sides;
    int is_steep;
    Node node;
    Node parent;
  };

  /// All that its expansion will read.
  NAVBENCH_ALWAYS_INLINE void prefetch_around(Node node, Cell cell) const {
    space_.prefetch_moves(node);
    field_->cones.prefetch(cell);
    for (const int row : {-1, 1}) {
      field_->cones.prefetch({cell.x, cell.y + row});
      prefetch(tags_, node + row * stride_);
      prefetch(g_.data(), node + row * stride_);
    }
  }

  // These would crowd the loop that most searches run.
  NAVBENCH_NOINLINE void push_on_heap(Entry entry, double key, double g) {
    heap_.push(entry, key, g);
  }
  NAVBENCH_NOINLINE const Entry* top_of_heap() {
    return heap_.empty() ? nullptr : &(heaps_top_ = heap_.top());
  }
  NAVBENCH_NOINLINE void pop_heap() { heap_.pop(); }

  /// It reads all eight tags, since a branch on each would often be mispredicted.
  template <class IsWanted, class Visit>
  void for_each_neighbour(Node node, Cell cell, IsWanted is_wanted, Visit visit) const {
    const auto offset = [&](Cell step) { return step.y * stride_ + step.x; };
    unsigned moves = 0;
    for (unsigned move = Compass::moves; move-- > 0;)
      moves = 2 * moves + (is_wanted(tags_[node + offset(Compass::step[move])]) ? 1 : 0);
    // With no pruning, the last move does not matter.
    for (moves &= space_.moves_after(node, 0); moves != 0; moves &= moves - 1) {
      const Cell step = Compass::step[std::countr_zero(moves)];
      visit(static_cast<Node>(node + offset(step)), Cell{cell.x + step.x, cell.y + step.y});
    }
  }

  const Field* field_;
  GridSpace space_;
  std::ptrdiff_t stride_;
  std::vector<Tag> padded_tags_;
  Tag* tags_;
  std::vector<double> g_;
  std::vector<Node> touched_;
  /// Up to a weight of 1, a key is at most 4√2 above the last: twice √2 for a hope that fails, and
  /// again for a step and its heuristic. Above that, keys fall all the way to the goal.
  bool keys_fall_;
  NearKeys<Entry> ring_;
  BinaryHeap<Entry, double> heap_;
  Entry heaps_top_{};
};

}  // namespace navbench::detail
