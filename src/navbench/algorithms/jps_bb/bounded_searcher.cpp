// A search reaches some dozens of nodes, and its time goes on waiting for memory. So its records
// are a short list with a hash table, and its open list is a sorted array.
#include "navbench/algorithms/jps_bb/bounded_searcher.hpp"

#include <algorithm>

#include "navbench/core/compiler.hpp"
#include "navbench/core/prefetch.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

using Entry = BoundedJumps::Entry;
using List = BoundedJumps::List;
using Kind = TraceEvent::Kind;

class BoundedSearcher final : public Searcher {
 public:
  BoundedSearcher(const JumpGrid& grid, const BoundedJumps& jumps)
      : grid_(grid), jumps_(jumps), scanned_(grid.max_jumps()), kept_(grid.max_jumps()) {
    make_room(256);
  }

  Result search(Query query, const Control& control) override {
    goal_ = query.goal;
    goal_bounds_ = {goal_.x, goal_.y};
    if (first_mark_ += count_; first_mark_ > UINT32_MAX / 2) {
      std::ranges::fill(marks_, 0);
      first_mark_ = 1;
    }
    nodes_[start] = {0, no_list, static_cast<std::uint16_t>(query.start.x),
                     static_cast<std::uint16_t>(query.start.y), start};
    count_ = open_count_ = 1;
    open_[0] = key(0, start);
    expanded_ = 0;
    trace_ = control.trace;
    record(Kind::generate, query.start, query.start, 0);
    return resume(control);
  }

  Result resume(const Control& control) override {
    trace_ = control.trace;
    const Status status = Slicer(control).run([&](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = expanded_, .generated = count_};
    if (status != Status::found) return result;
    waypoints_.clear();
    if (nodes_[last_].cell() != goal_) {
      waypoints_.push_back(goal_);
      ++*result.generated;
    }
    for (Id id = last_; id != start; id = nodes_[id].parent)
      waypoints_.push_back(nodes_[id].cell());
    waypoints_.push_back(nodes_[start].cell());
    set_path_of_jumps(result, waypoints_);
    return result;
  }

  std::size_t scratch_bytes() const override {
    return scanned_.size() * sizeof(Jump) + kept_.size() * sizeof(void*) +
           nodes_.size() * sizeof(Node) + open_.size() * sizeof(Key) + marks_.size() * sizeof(Id) +
           waypoints_.capacity() * sizeof(Cell);
  }

 private:
  /// Nodes are numbered as they are generated. A cheaper way to an arrival makes a new one.
  using Id = std::uint32_t;
  /// An estimate and a node. Of equal estimates, the later node goes first.
  using Key = std::uint64_t;
  static constexpr Id start = 0;
  static constexpr Id id_mask = (2U << BoundedJumps::list_bits) - 1;
  /// That of the start, and of a node that has been replaced.
  static constexpr List no_list = UINT32_MAX;

  struct Node {
    std::int64_t g;
    List list;
    std::uint16_t x;
    std::uint16_t y;
    Id parent;

    Cell cell() const { return {x, y}; }
  };

  static Key key(std::int64_t estimate, Id id) {
    return static_cast<Key>(estimate) * (id_mask + 1) + (id_mask - id);
  }

  NAVBENCH_CLONED Status advance(std::uint64_t slice) {
    while (open_count_ > 0) {
      const Id id = id_mask - (open_[open_count_ - 1] & id_mask);
      const Node& node = nodes_[id];
      if (node.list == no_list && id != start) {
        --open_count_;
        continue;
      }
      last_ = id;
      if (node.x == goal_.x && node.y == goal_.y) return Status::found;
      if (slice-- == 0) return Status::limit;
      --open_count_;
      ++expanded_;
      record(Kind::expand, node.cell(), node.cell(), node.g);
      if (id == start ? expand_start() : expand(id)) return Status::found;
    }
    return Status::no_path;
  }

  /// This and the next return whether the goal is reached with no further jump point. That costs
  /// just the node's estimate, which is the least, so it ends the search.
  bool expand_start() {
    const Cell from = nodes_[start].cell();
    if (leads_to_goal(nodes_[start])) return true;
    const unsigned everywhere = grid_.quadrants(0, JumpGrid::no_move);
    const auto scan = grid_.scan(from.x, from.y, everywhere, scanned_.data());
    std::size_t kept = 0;
    for (const Jump& jump : std::span(scanned_.data(), scan.end)) {
      kept_[kept] = &jumps_.arrival(grid_.number({jump.x, jump.y}), jump.last_move);
      kept += kept_[kept]->goals.holds(goal_bounds_) ? 1 : 0;
    }
    make_room(kept);
    for (std::size_t i = 0; i < kept; ++i) take(start, *kept_[i]);
    return false;
  }

  bool expand(Id id) {
    const Entry* const first = jumps_.entries() + nodes_[id].list;
    if (first->goals.holds(goal_bounds_) && leads_to_goal(nodes_[id])) return true;
    const Entry* const end = jumps_.entries() + first->next;
    std::size_t kept = 0;
    for (const Entry* jump = first + 1; jump != end; ++jump) {
      kept_[kept] = jump;
      kept += jump->goals.holds(goal_bounds_) ? 1 : 0;
    }
    make_room(kept);
    for (std::size_t i = 0; i < kept; ++i) take(id, *kept_[i]);
    return false;
  }

  bool leads_to_goal(const Node& node) const {
    const Route route(goal_ - node.cell());
    if (!grid_.is_open(node.cell(), route)) return false;
    record(Kind::generate, goal_, node.cell(), node.g + route.cost());
    return true;
  }

  void take(Id parent, const Entry& jump) {
    const Cell from = nodes_[parent].cell();
    const Cell to{jump.x, jump.y};
    prefetch(jumps_.entries(), jump.next);
    prefetch(jumps_.entries(), jump.next + cache_line / sizeof(Entry) + 1);
    const std::int64_t g = nodes_[parent].g + Route(to - from).cost();
    Id& mark = mark_of(jump.next);
    if (mark >= first_mark_) {
      Node& earlier = nodes_[mark - first_mark_];
      if (earlier.g <= g) return;
      earlier.list = no_list;
    }
    const Id id = count_++;
    mark = first_mark_ + id;
    nodes_[id] = {g, jump.next, jump.x, jump.y, parent};
    record(Kind::generate, to, from, g);

    const Key own = key(g + Route(goal_ - to).cost(), id);
    std::size_t place = open_count_++;
    for (; place > 0 && open_[place - 1] < own; --place) open_[place] = open_[place - 1];
    open_[place] = own;
  }

  /// That of the arrival's node, or the vacant one that it would take.
  Id& mark_of(List list) {
    const std::size_t mask = marks_.size() - 1;
    for (std::size_t slot = list * std::uint64_t{0x9e3779b97f4a7c15} >> 32;; ++slot) {
      Id& mark = marks_[slot & mask];
      if (mark < first_mark_ || nodes_[mark - first_mark_].list == list) return mark;
    }
  }

  void make_room(std::size_t more) {
    if (count_ + more > nodes_.size()) [[unlikely]] {
      grow(std::bit_ceil(count_ + more));
    }
  }

  NAVBENCH_NOINLINE void grow(std::size_t nodes) {
    nodes_.resize(nodes);
    open_.resize(nodes);
    marks_.assign(4 * nodes, 0);
    for (Id id = 0; id < count_; ++id) {
      if (nodes_[id].list != no_list) mark_of(nodes_[id].list) = first_mark_ + id;
    }
  }

  void record(Kind kind, Cell cell, Cell parent, std::int64_t g) const {
    if (trace_ != nullptr) [[unlikely]] {
      add_event(kind, cell, parent, g);
    }
  }
  NAVBENCH_NOINLINE void add_event(Kind kind, Cell cell, Cell parent, std::int64_t g) const {
    const auto in_cells = [](std::int64_t cost) {
      return static_cast<double>(cost) / Route::straight_cost;
    };
    trace_->push_back({kind, centre_of(cell), centre_of(parent), in_cells(g),
                       in_cells(g + Route(goal_ - cell).cost())});
  }

  const JumpGrid& grid_;
  const BoundedJumps& jumps_;
  std::vector<Jump> scanned_;
  std::vector<const Entry*> kept_;
  std::vector<Node> nodes_;
  /// The least is last.
  std::vector<Key> open_;
  /// A node's number plus `first_mark_`, so those of earlier searches are lower.
  std::vector<Id> marks_;
  std::vector<Cell> waypoints_;
  Id first_mark_ = 1;
  std::size_t count_ = 0;
  std::size_t open_count_ = 0;
  std::uint64_t expanded_ = 0;
  /// The last jump point of the path, once that is found.
  Id last_ = start;
  Cell goal_;
  Octagon goal_bounds_;
  Trace* trace_ = nullptr;
};

}  // namespace

std::unique_ptr<Searcher> make_bounded_searcher(const JumpGrid& grid, const BoundedJumps& jumps) {
  return std::make_unique<BoundedSearcher>(grid, jumps);
}

}  // namespace navbench::detail
