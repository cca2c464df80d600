#include "navbench/algorithms/subgoal_ch/subgoal_searcher.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "navbench/algorithms/subgoal_ch/core_crossing.hpp"
#include "navbench/algorithms/subgoal_ch/core_queue.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/core/prefetch.hpp"
#include "navbench/domain/cells/grid_path.hpp"
#include "navbench/planner/slicer.hpp"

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

  NAVBENCH_FLATTEN Result search(Query query, const Control& control) override {
    Result result{.status = Status::found, .expanded = 0, .generated = 0};
    index_.joins().prefetch_tile(query.start);
    index_.joins().prefetch_tile(query.goal);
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
    } else if (run_.best.cost == Label::unreached) {
      result.status = Status::no_path;
    } else {
      unpack_path();
      writer_.write(result, query, nodes_, index_.spots().data());
    }
    return result;
  }

  std::size_t scratch_bytes() const override {
    return forward_.bytes() + backward_.bytes() + core_open_.bytes() +
           (flanks_.capacity() + nodes_.capacity()) * sizeof(Node) +
           legs_.capacity() * sizeof(Leg) +
           (entries_.capacity() + exits_.capacity()) * sizeof(Doorway) + writer_.bytes();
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
    /// Where the best path leaves the forward search and joins the backward one.
    Crossing best{0, 0, Label::unreached};
  };

  /// An edge of the best path.
  struct Leg {
    Hierarchy::EdgeId edge;
    bool is_backwards;
    Node end;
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

  void consider(Node top, std::int64_t cost) {
    if (cost < run_.best.cost) run_.best = {top, top, cost};
  }

  std::int64_t estimate(Node node, Cell to) const {
    return octile_cost(GridSpot::of(to), index_.spots()[node]);
  }

  /// Opens the subgoals next to the side's end. Returns the lowest.
  Node connect(Side& side) {
    ++run_.generated;
    record(Kind::generate, side.end, side.end, 0);
    Node lowest = hierarchy_.size();
    if (!may_expand(side.end, 0)) return lowest;
    const auto flanks = index_.joins().list(subgoals_, side.end, flanks_);
    for (const Flank flank : flanks) {
      const Node node = node_of(flank);
      const std::int64_t cost = estimate(node, side.end);
      side.offer(node, {cost, Label::no_parent});
      prefetch(hierarchy_.edges.data(), hierarchy_.first_edge[node]);
      record(Kind::generate, index_.cell(node), side.end, cost);
      lowest = std::min(lowest, node);
    }
    run_.generated += flanks.size();
    return lowest;
  }

  void climb(Side& side, const Side& other) {
    side.drain(connect(side), [&](Node node) {
      const std::int64_t cost = side.labels[node].cost();
      consider(node, cost + other.labels[node].cost());
      if (node >= hierarchy_.first_of_core || cost >= run_.best.cost) return;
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
    const auto list = [this](const Side& side, Cell other_end, std::vector<Doorway>& doorways) {
      const auto nodes = side.reached_from(hierarchy_.first_of_core);
      doorways.resize(nodes.size());
      std::ranges::transform(nodes, doorways.begin(), [&](Node node) {
        const std::int64_t cost = side.labels[node].cost();
        return Doorway{node, cost, cost + estimate(node, other_end)};
      });
    };
    list(forward_, backward_.end, entries_);
    list(backward_, forward_.end, exits_);
    run_.best = cross_core(*index_.table(), entries_, exits_, run_.best);
  }

  /// A* from where the forward search entered the core.
  void search_core() {
    const auto exits = backward_.reached_from(hierarchy_.first_of_core);
    if (exits.empty()) return;
    CoreLandmarks::Goal goal(index_.landmarks());
    for (const Node exit : exits) goal.add_exit(exit, backward_.labels[exit].cost());
    const auto push = [&](Node node) {
      const std::int64_t cost = forward_.labels[node].cost();
      const std::int64_t rest = std::max(estimate(node, backward_.end), goal.least_cost_from(node));
      core_open_.push({node, cost, cost + rest});
    };
    core_open_.clear();
    for (const Node entry : forward_.reached_from(hierarchy_.first_of_core)) push(entry);
    for (CoreQueue::Entry top{}; core_open_.pop(run_.best.cost, top);) {
      const auto [node, cost, key] = top;
      if (cost > forward_.labels[node].cost()) continue;
      consider(node, cost + backward_.labels[node].cost());
      if (!may_expand(index_.cell(node), cost)) break;
      const auto edges = hierarchy_.edges_from(node);
      nodes_.resize(edges.size());
      std::size_t improved = 0;
      for (const auto [next, step] : edges) {
        nodes_[improved] = next;
        improved += forward_.offer(next, {cost + step, node}) ? 1 : 0;
      }
      nodes_.resize(improved);
      run_.generated += improved;
      for (const Node next : nodes_) goal.prefetch_for(next);
      for (const Node next : nodes_) {
        push(next);
        record(Kind::generate, index_.cell(next), index_.cell(node), forward_.labels[next].cost());
      }
    }
    // That lists what was reached, for the next reset.
    forward_.drain(hierarchy_.first_of_core, [](Node /*node*/) {});
  }

  /// Lists the subgoals from the start to the goal. It finds all the edges first, so that their
  /// look-ups overlap.
  void unpack_path() {
    const auto add = [this](Hierarchy::EdgeId edge, bool is_backwards, Node end) {
      prefetch(hierarchy_.parts.data(), edge);
      legs_.push_back({edge, is_backwards, end});
    };
    legs_.clear();
    Node first = run_.best.entry;
    for (Node below = 0; (below = forward_.labels[first].parent()) != Label::no_parent;
         first = below)
      add(hierarchy_.find_edge(below, first), /*is_backwards=*/false, first);
    std::ranges::reverse(legs_);
    Node node = run_.best.entry;
    while (node != run_.best.exit) {
      const auto edge =
          hierarchy_.first_edge[node] + index_.table()->first_step(node, run_.best.exit);
      add(edge, /*is_backwards=*/false, node = hierarchy_.edges[edge].to);
    }
    for (Node below = 0; (below = backward_.labels[node].parent()) != Label::no_parent;
         node = below)
      add(hierarchy_.find_edge(below, node), /*is_backwards=*/true, below);

    for (const Leg& leg : legs_)
      prefetch(hierarchy_.spelt.data(), hierarchy_.parts[leg.edge].first);
    nodes_.assign(1, first);
    for (const auto [edge, is_backwards, end] : legs_) {
      hierarchy_.unpack(edge, is_backwards, nodes_);
      nodes_.push_back(end);
    }
  }

  const Subgoals& subgoals_;
  const SubgoalHierarchy& index_;
  const Hierarchy& hierarchy_;
  Run run_;
  Side forward_;
  Side backward_;
  CoreQueue core_open_;
  std::vector<Flank> flanks_;
  std::vector<Doorway> entries_;
  std::vector<Doorway> exits_;
  std::vector<Leg> legs_;
  std::vector<Node> nodes_;
  PathWriter writer_;
};

}  // namespace

std::unique_ptr<Searcher> make_subgoal_searcher(const Subgoals& subgoals,
                                                const SubgoalHierarchy& index) {
  return std::make_unique<SubgoalSearcher>(subgoals, index);
}

}  // namespace navbench::detail
