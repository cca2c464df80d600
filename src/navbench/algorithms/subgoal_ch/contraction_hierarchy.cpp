#include "navbench/algorithms/subgoal_ch/contraction_hierarchy.hpp"

#include <algorithm>
#include <functional>
#include <queue>

namespace navbench::detail {
namespace {

using Node = Hierarchy::Node;
using ArcCost = Hierarchy::Cost;
constexpr Node no_node = Hierarchy::no_edge;

struct Arc {
  Node to;
  ArcCost cost;
  Node middle = no_node;
  /// The graph's own edges that it stands for.
  std::uint32_t hops = 1;
};
using Arcs = std::vector<std::vector<Arc>>;

template <class Key>
using LeastFirst =
    std::priority_queue<std::pair<Key, Node>, std::vector<std::pair<Key, Node>>, std::greater<>>;

/// Looks for a path that makes a shortcut needless. Missing one costs only an extra edge, so it
/// looks no further than the nearest few nodes, and one edge back from the target.
class WitnessSearch {
 public:
  explicit WitnessSearch(const Arcs& arcs) : arcs_(arcs), distance_(arcs.size(), unreached) {}

  void explore(Node source, Node avoided, std::uint64_t radius) {
    constexpr int max_settled = 40;
    for (const Node node : reached_) distance_[node] = unreached;
    reached_ = {source};
    open_ = {{0, source}};
    distance_[source] = 0;
    for (int settled = 0; settled < max_settled && !open_.empty();) {
      std::ranges::pop_heap(open_, std::greater());
      const auto [distance, node] = open_.back();
      open_.pop_back();
      if (distance > distance_[node]) continue;
      ++settled;
      work_ += arcs_[node].size();
      for (const Arc& arc : arcs_[node]) {
        const std::uint64_t cost = distance + arc.cost;
        if (cost >= distance_[arc.to] || cost > radius || arc.to == avoided) continue;
        if (distance_[arc.to] == unreached) reached_.push_back(arc.to);
        distance_[arc.to] = cost;
        open_.emplace_back(cost, arc.to);
        std::ranges::push_heap(open_, std::greater());
      }
    }
  }

  bool reaches(Node target, std::uint64_t cost) {
    if (distance_[target] <= cost) return true;
    const std::vector<Arc>& last_steps = arcs_[target];
    const auto witness = std::ranges::find_if(
        last_steps, [&](const Arc& arc) { return distance_[arc.to] + arc.cost <= cost; });
    work_ += witness - last_steps.begin();
    return witness != last_steps.end();
  }

  /// The arcs looked at so far.
  std::uint64_t work() const { return work_; }

 private:
  static constexpr std::uint64_t unreached = INT64_MAX;

  const Arcs& arcs_;
  std::vector<std::uint64_t> distance_;
  std::uint64_t work_ = 0;
  std::vector<Node> reached_;
  std::vector<std::pair<std::uint64_t, Node>> open_;
};

class Contraction {
 public:
  Contraction(const std::vector<std::vector<Hierarchy::Edge>>& graph, ContractionLimits limits)
      : limits_(limits), arcs_(graph.size()), level_(graph.size()), witness_(arcs_) {
    for (Node node = 0; node < graph.size(); ++node) {
      for (const auto [to, cost] : graph[node]) arcs_[node].push_back({to, cost});
      arc_count_ += graph[node].size();
    }
  }

  /// Returns the nodes that were taken out, in order. Each keeps the arcs that it had then.
  std::vector<Node> run(const ProgressCallback& on_progress) {
    std::vector<Node> order;
    if (arcs_.size() <= limits_.core_size) return order;
    const std::size_t wanted = arcs_.size() - limits_.core_size;
    // Priorities are checked only when they come up, and begin too low.
    LeastFirst<float> queue;
    for (Node node = 0; node < arcs_.size(); ++node) queue.emplace(0, node);
    for (std::size_t tried = 0; order.size() < wanted && !queue.empty(); ++tried) {
      if (tried % 64 == 0)
        on_progress(static_cast<double>(order.size()) / static_cast<double>(wanted));
      if (witness_.work() > limits_.max_work || arc_count_ > limits_.max_edges) break;
      const Node node = queue.top().second;
      queue.pop();
      if (!plan_shortcuts(node)) continue;
      if (const float now = priority(node); !queue.empty() && now > queue.top().first) {
        queue.emplace(now, node);
        continue;
      }
      take_out(node);
      order.push_back(node);
    }
    return order;
  }

  const Arcs& arcs() const { return arcs_; }

 private:
  struct Shortcut {
    Node from;
    Arc arc;
  };

  /// False if the node must stay in the core.
  bool plan_shortcuts(Node node) {
    std::vector<Arc>& around = arcs_[node];
    if (around.size() > limits_.max_degree) return false;
    std::ranges::sort(around, std::greater(),
                      [](const Arc& arc) { return std::pair(arc.cost, arc.to); });
    shortcuts_.clear();
    for (std::size_t i = 0; i + 1 < around.size(); ++i) {
      const Arc& in = around[i];
      witness_.explore(in.to, node, std::uint64_t{in.cost} + around[i + 1].cost);
      for (const Arc& out : std::span(around).subspan(i + 1)) {
        const std::uint64_t cost = std::uint64_t{in.cost} + out.cost;
        if (witness_.reaches(out.to, cost)) continue;
        if (cost > UINT32_MAX) return false;
        shortcuts_.push_back(
            {in.to, {out.to, static_cast<ArcCost>(cost), node, in.hops + out.hops}});
      }
    }
    return true;
  }

  /// Favours nodes that are low, and that add few and short shortcuts for the arcs that they
  /// remove.
  float priority(Node node) const {
    float hops_added = 0;
    float hops_removed = 1;
    for (const Shortcut& shortcut : shortcuts_) hops_added += static_cast<float>(shortcut.arc.hops);
    for (const Arc& arc : arcs_[node]) hops_removed += static_cast<float>(arc.hops);
    const float growth =
        static_cast<float>(shortcuts_.size()) / static_cast<float>(arcs_[node].size() + 1);
    return 0.25F * static_cast<float>(level_[node]) + growth + hops_added / hops_removed;
  }

  void take_out(Node node) {
    arc_count_ -= arcs_[node].size();
    for (const Arc& arc : arcs_[node]) {
      std::erase_if(arcs_[arc.to], [node](const Arc& back) { return back.to == node; });
      level_[arc.to] = std::max(level_[arc.to], level_[node] + 1);
    }
    for (auto [from, arc] : shortcuts_) {
      add(from, arc);
      std::swap(from, arc.to);
      add(from, arc);
    }
  }

  /// An arc that is there already is dearer, or it would have been a witness.
  void add(Node from, Arc arc) {
    const auto old = std::ranges::find(arcs_[from], arc.to, &Arc::to);
    arc_count_ += old == arcs_[from].end() ? 1 : 0;
    (old != arcs_[from].end() ? *old : arcs_[from].emplace_back()) = arc;
  }

  ContractionLimits limits_;
  Arcs arcs_;
  std::size_t arc_count_ = 0;
  std::vector<std::uint32_t> level_;
  WitnessSearch witness_;
  std::vector<Shortcut> shortcuts_;
};

/// Lists the nodes of shortcuts, as far as there is room. The highest come first, as most paths
/// take them.
void spell_out(Hierarchy& made) {
  const std::size_t room =
      std::min<std::size_t>(32 * std::size_t{made.size()} + (1 << 19), 1 << 26);
  std::vector<Node> nodes;
  for (auto edge = static_cast<Hierarchy::EdgeId>(made.edges.size()); edge-- > 0;) {
    nodes.clear();
    made.unpack(edge, /*backwards=*/false, nodes);
    const auto first = static_cast<std::uint32_t>(made.spelt.size());
    if (first + nodes.size() > room) break;
    made.spelt.insert(made.spelt.end(), nodes.begin(), nodes.end());
    made.parts[edge] = {no_node, first, static_cast<std::uint32_t>(made.spelt.size())};
  }
  made.spelt.shrink_to_fit();
}

}  // namespace

void Hierarchy::unpack(EdgeId edge, bool backwards, std::vector<Node>& nodes) const {
  for (; parts[edge].middle != no_node; backwards = false) {
    const auto [middle, to_source, to_target] = parts[edge];
    unpack(backwards ? to_target : to_source, /*backwards=*/true, nodes);
    nodes.push_back(middle);
    edge = backwards ? to_source : to_target;
  }
  const std::span between(spelt.data() + parts[edge].first, spelt.data() + parts[edge].second);
  if (backwards) {
    nodes.insert(nodes.end(), between.rbegin(), between.rend());
  } else {
    nodes.insert(nodes.end(), between.begin(), between.end());
  }
}

Hierarchy::EdgeId Hierarchy::find_edge(Node from, Node to) const {
  const auto below =
      std::ranges::count_if(edges_from(from), [to](Edge edge) { return edge.to < to; });
  return first_edge[from] + static_cast<EdgeId>(below);
}

std::size_t Hierarchy::bytes() const {
  return (original.size() + first_edge.size() + spelt.size()) * sizeof(Node) +
         edges.size() * (sizeof(Edge) + sizeof(Parts));
}

Hierarchy contract(const std::vector<std::vector<Hierarchy::Edge>>& graph, ContractionLimits limits,
                   const ProgressCallback& on_progress) {
  Contraction contraction(graph, limits);
  Hierarchy made;
  made.original = contraction.run(on_progress);
  made.first_of_core = made.size();
  std::vector<Node> renumbered(graph.size(), no_node);
  for (Node node = 0; node < made.size(); ++node) renumbered[made.original[node]] = node;
  for (Node old = 0; old < graph.size(); ++old) {
    if (renumbered[old] != no_node) continue;
    renumbered[old] = made.size();
    made.original.push_back(old);
  }

  made.first_edge.push_back(0);
  for (Node node = 0; node < made.size(); ++node) {
    std::vector<Arc> arcs = contraction.arcs()[made.original[node]];
    for (Arc& arc : arcs) arc.to = renumbered[arc.to];
    std::ranges::sort(arcs, {}, &Arc::to);
    for (const Arc& arc : arcs) {
      made.edges.push_back({arc.to, arc.cost});
      made.parts.emplace_back();
      if (arc.middle == no_node) continue;
      const Node middle = renumbered[arc.middle];
      // It is below both ends, so its edges are in place.
      made.parts.back() = {middle, made.find_edge(middle, node), made.find_edge(middle, arc.to)};
    }
    made.first_edge.push_back(static_cast<Hierarchy::EdgeId>(made.edges.size()));
  }
  made.edges.shrink_to_fit();
  made.parts.shrink_to_fit();
  spell_out(made);
  return made;
}

}  // namespace navbench::detail
