#include "navbench/algorithms/subgoal_ch/subgoal_searcher.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "navbench/core/prefetch.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/open_lists.hpp"

namespace navbench::detail {
namespace {

using Node = Hierarchy::Node;
using Kind = TraceEvent::Kind;

/// A cost and a parent in one word, so that improving one needs no branch.
class Label {
 public:
  static constexpr Node no_parent = SubgoalHierarchy::max_subgoals;
  static constexpr std::int64_t unreached = INT64_MAX >> SubgoalHierarchy::node_bits;

  Label() : Label(unreached, no_parent) {}
  Label(std::int64_t cost, Node parent) : bits_(cost << SubgoalHierarchy::node_bits | parent) {}

  std::int64_t cost() const { return bits_ >> SubgoalHierarchy::node_bits; }
  Node parent() const { return static_cast<Node>(bits_) & no_parent; }

  bool improve(Label offer) {
    const bool is_cheaper = (offer.bits_ | no_parent) < bits_;
    bits_ = is_cheaper ? offer.bits_ : bits_;
    return is_cheaper;
  }

 private:
  std::int64_t bits_;
};

/// The search from one end. Edges lead upwards, so taking nodes in the order of their numbers
/// takes each after all its parents, and a set of bits serves as the open list.
struct Side {
  static constexpr Node word_bits = 64;

  explicit Side(Node nodes) : labels(nodes), open(nodes / word_bits + 1) {}

  void reset(Cell new_end) {
    for (const Node node : reached) labels[node] = {};
    reached.clear();
    end = new_end;
  }

  bool offer(Node node, Label label) {
    open[node / word_bits] |= std::uint64_t{1} << node % word_bits;
    return labels[node].improve(label);
  }

  /// Takes the open nodes from `first` up, those that `visit` opens too.
  template <class Visit>
  void drain(Node first, Visit visit) {
    for (std::size_t word = first / word_bits; word < open.size(); ++word) {
      while (open[word] != 0) {
        const Node node = word * word_bits + std::countr_zero(open[word]);
        open[word] &= open[word] - 1;
        reached.push_back(node);
        visit(node);
      }
    }
  }

  /// Those of the core, after a climb.
  std::span<const Node> reached_from(Node first) const {
    return {std::ranges::lower_bound(reached, first), reached.end()};
  }

  std::size_t bytes() const {
    return labels.size() * sizeof(Label) + open.size() * sizeof(std::uint64_t) +
           reached.capacity() * sizeof(Node);
  }

  Cell end;
  std::vector<Label> labels;
  std::vector<std::uint64_t> open;
  std::vector<Node> reached;
};

class SubgoalSearcher final : public Searcher {
 public:
  SubgoalSearcher(const Subgoals& subgoals, const SubgoalHierarchy& index)
      : subgoals_(subgoals),
        index_(index),
        hierarchy_(index.hierarchy()),
        forward_(hierarchy_.size()),
        backward_(hierarchy_.size()) {}

  Result search(Query query, const Control& control) override {
    Result result{.status = Status::found, .expanded = 0, .generated = 0};
    if (subgoals_.is_open_route(query.start, query.goal)) {
      set_path_of_jumps(result, std::array{query.goal, query.start});
      return result;
    }
    Slicer slicer(control);
    run_ = {.slicer = &slicer, .trace = control.trace};
    forward_.reset(query.start);
    backward_.reset(query.goal);
    climb(forward_, backward_);
    climb(backward_, forward_);
    index_.table() ? look_up_core() : search_core();

    result.expanded = run_.expanded;
    result.generated = run_.generated;
    if (run_.is_stopped) {
      result.status = slicer.stop_status();
    } else if (run_.best_cost == Label::unreached) {
      result.status = Status::no_path;
    } else {
      unpack_path();
      set_path_of_jumps(result, waypoints_);
    }
    return result;
  }

  std::size_t scratch_bytes() const override {
    return forward_.bytes() + backward_.bytes() + core_open_.bytes() +
           waypoints_.capacity() * sizeof(Cell);
  }

 private:
  /// The state of one query.
  struct Run {
    Slicer* slicer = nullptr;
    Trace* trace = nullptr;
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
    std::uint64_t allowed = 0;
    bool is_stopped = false;
    std::int64_t best_cost = Label::unreached;
    /// Where the best path leaves the forward search and joins the backward one.
    Node forward_top = 0;
    Node backward_top = 0;
  };

  void record(Kind kind, Cell cell, Cell parent, std::int64_t cost) const {
    if (run_.trace == nullptr) return;
    const double g = static_cast<double>(cost) / StepCosts::in(2).straight();
    run_.trace->push_back({kind, centre_of(cell), centre_of(parent), g, g});
  }

  /// Counts an expansion, if the budget allows it.
  bool may_expand(Cell cell, std::int64_t cost) {
    if (run_.expanded == run_.allowed) [[unlikely]] {
      if (!run_.is_stopped) run_.allowed += run_.slicer->next();
      run_.is_stopped = run_.expanded == run_.allowed;
      if (run_.is_stopped) return false;
    }
    ++run_.expanded;
    record(Kind::expand, cell, cell, cost);
    return true;
  }

  void consider(Node forward_top, Node backward_top, std::int64_t cost) {
    if (cost >= run_.best_cost) return;
    run_.best_cost = cost;
    run_.forward_top = forward_top;
    run_.backward_top = backward_top;
  }

  std::int64_t estimate(Node node, Cell to) const { return Route(to - index_.cell(node)).cost(); }

  /// Opens the subgoals next to the side's end. Returns the lowest.
  Node connect(Side& side) {
    ++run_.generated;
    record(Kind::generate, side.end, side.end, 0);
    Node lowest = hierarchy_.size();
    if (!may_expand(side.end, 0)) return lowest;
    // Listing them first lets their look-ups overlap.
    waypoints_.clear();
    const auto list = [this](Cell subgoal) { waypoints_.push_back(subgoal); };
    subgoals_.for_each_direct(side.end, /*is_passing=*/false, list);
    for (const Cell subgoal : waypoints_) {
      const Node node = index_.node(subgoal);
      const std::int64_t cost = Route(subgoal - side.end).cost();
      side.offer(node, {cost, Label::no_parent});
      prefetch(hierarchy_.edges.data(), hierarchy_.first_edge[node]);
      record(Kind::generate, subgoal, side.end, cost);
      lowest = std::min(lowest, node);
    }
    run_.generated += waypoints_.size();
    return lowest;
  }

  void climb(Side& side, const Side& other) {
    side.drain(connect(side), [&](Node node) {
      const std::int64_t cost = side.labels[node].cost();
      consider(node, node, cost + other.labels[node].cost());
      if (node >= hierarchy_.first_of_core || cost >= run_.best_cost) return;
      if (is_stalled(side, node)) return;
      if (may_expand(index_.cell(node), cost)) relax(side, node);
    });
  }

  /// Whether a higher node offers a cheaper way down to this one, which no best path then climbs
  /// by.
  bool is_stalled(const Side& side, Node node) const {
    std::int64_t least = Label::unreached;
    for (const auto [above, step] : hierarchy_.edges_from(node)) {
      least = std::min(least, side.labels[above].cost() + step);
    }
    return least < side.labels[node].cost();
  }

  void relax(Side& side, Node node) {
    const std::int64_t cost = side.labels[node].cost();
    std::uint64_t improved = 0;
    for (const auto [next, step] : hierarchy_.edges_from(node)) {
      improved += side.offer(next, {cost + step, node}) ? 1 : 0;
    }
    run_.generated += improved;
    if (run_.trace == nullptr) return;
    for (const auto [next, step] : hierarchy_.edges_from(node)) {
      if (side.labels[next].parent() != node) continue;
      record(Kind::generate, index_.cell(next), index_.cell(node), cost + step);
    }
  }

  void look_up_core() {
    const CoreTable& table = *index_.table();
    const auto exits = backward_.reached_from(hierarchy_.first_of_core);
    const auto entries = forward_.reached_from(hierarchy_.first_of_core);
    // The table is far larger than the cache, so ask for all its lines before waiting for any.
    Node last_line = Label::no_parent;
    for (const Node exit : exits) {
      const Node line = (exit - hierarchy_.first_of_core) / CoreTable::line;
      if (std::exchange(last_line, line) == line) continue;
      for (const Node entry : entries) table.prefetch_distance(entry, exit);
    }
    for (const Node entry : entries) {
      const std::int64_t cost = forward_.labels[entry].cost();
      if (cost + estimate(entry, backward_.end) >= run_.best_cost) continue;
      Label best;
      for (const Node exit : exits) {
        const std::uint32_t across = table.distance(entry, exit);
        if (across == CoreTable::unreachable) continue;
        best.improve({across + backward_.labels[exit].cost(), exit});
      }
      consider(entry, best.parent(), cost + best.cost());
    }
  }

  /// A* from where the forward search entered the core.
  void search_core() {
    const auto key = [&](Node node) {
      return forward_.labels[node].cost() + estimate(node, backward_.end);
    };
    const auto push = [&](Node node) { core_open_.push({node, key(node)}, key(node), 0); };
    core_open_.reset(0);
    if (backward_.reached_from(hierarchy_.first_of_core).empty()) return;
    for (const Node entry : forward_.reached_from(hierarchy_.first_of_core)) push(entry);
    while (!core_open_.empty() && core_open_.top().second < run_.best_cost) {
      const auto [node, pushed_key] = core_open_.top();
      core_open_.pop();
      if (pushed_key > key(node)) continue;
      const std::int64_t cost = forward_.labels[node].cost();
      consider(node, node, cost + backward_.labels[node].cost());
      if (!may_expand(index_.cell(node), cost)) break;
      relax(forward_, node);
      for (const auto [next, step] : hierarchy_.edges_from(node)) {
        if (forward_.labels[next].parent() == node) push(next);
      }
    }
    // That lists what was reached, for the next reset.
    forward_.drain(hierarchy_.first_of_core, [](Node /*node*/) {});
  }

  /// Lists the subgoals from the goal to the start.
  void unpack_path() {
    const auto add = [this](Node node) { waypoints_.push_back(index_.cell(node)); };
    const auto descend = [&](const Side& side, Node node) {
      for (Node below = 0; (below = side.labels[node].parent()) != Label::no_parent; node = below) {
        hierarchy_.unpack(hierarchy_.find_edge(below, node), /*backwards=*/true, add);
        add(below);
      }
      waypoints_.push_back(side.end);
    };
    waypoints_.clear();
    add(run_.backward_top);
    descend(backward_, run_.backward_top);
    std::ranges::reverse(waypoints_);
    for (Node node = run_.backward_top; node != run_.forward_top;) {
      const auto edge =
          hierarchy_.first_edge[node] + index_.table()->first_step(node, run_.forward_top);
      hierarchy_.unpack(edge, /*backwards=*/false, add);
      add(node = hierarchy_.edges[edge].to);
    }
    descend(forward_, run_.forward_top);
  }

  const Subgoals& subgoals_;
  const SubgoalHierarchy& index_;
  const Hierarchy& hierarchy_;
  Run run_;
  Side forward_;
  Side backward_;
  BinaryHeap<std::pair<Node, std::int64_t>, std::int64_t> core_open_;
  std::vector<Cell> waypoints_;
};

}  // namespace

std::unique_ptr<Searcher> make_subgoal_searcher(const Subgoals& subgoals,
                                                const SubgoalHierarchy& index) {
  return std::make_unique<SubgoalSearcher>(subgoals, index);
}

}  // namespace navbench::detail
