#include "navbench/algorithms/any_angle/hub_labels.hpp"

#include <algorithm>
#include <numeric>

#include "navbench/algorithms/any_angle/min_heap.hpp"
#include "navbench/core/prefetch.hpp"
#include "navbench/core/random.hpp"

namespace navbench::detail::any_angle {
namespace {

/// A node of a tree of shortest paths. Its parent comes before it.
struct Twig {
  Flank flank;
  Index parent;
  double distance;
};

/// The labels so far, and the trees of the paths that they do not yet cover.
class Labeller {
 public:
  Labeller(const SearchMesh& mesh, const VisibilityGraph& graph)
      : mesh_(mesh),
        graph_(graph),
        labels_(mesh.corner_count()),
        is_hub_(labels_.size()),
        root_to_hub_(labels_.size(), INFINITY),
        distances_(labels_.size(), INFINITY) {}

  bool is_hub(Index corner) const { return is_hub_[corner]; }
  bool has_passed(std::size_t max_bytes) const {
    const std::size_t bytes = steps_.size() * (sizeof(HubLabels::Entry) + sizeof(HubLabels::Step)) +
                              labels_.size() * (sizeof(HubLabels::Entry) + 2 * sizeof(Index));
    return bytes > max_bytes || work_ > HubLabels::work_a_byte * max_bytes;
  }

  /// Dijkstra's search over taut paths. It lasts until the next.
  std::span<const Twig> grow(Index root) {
    for (const auto& entry : labels_[root]) root_to_hub_[entry.hub] = entry.distance;
    tree_ = {{2 * root, none, 0}};
    distances_[root] = 0;
    reached_ = {root};
    relax(graph_.arcs_from_corner(root));
    while (!open_.empty()) {
      const double distance = open_.top_key();
      const auto [arc, parent] = open_.top();
      open_.pop();
      const Index corner = corner_of(arc->to);
      work_ += heap_work;
      if (distance > distances_[corner] || is_hub(corner)) continue;
      work_ += labels_[corner].size();
      if (has_shorter_way(corner, distance)) continue;
      tree_.push_back({arc->to, parent, distance});
      relax(graph_.arcs_after(*arc));
    }
    for (const Index corner : reached_) distances_[corner] = INFINITY;
    for (const auto& entry : labels_[root]) root_to_hub_[entry.hub] = INFINITY;
    return tree_;
  }

  void add_hub(Index corner) {
    const auto first = static_cast<Index>(steps_.size());
    for (const auto [flank, parent, distance] : grow(corner)) {
      labels_[corner_of(flank)].push_back({hubs_, static_cast<Index>(steps_.size()), distance});
      steps_.push_back({corner_of(flank), parent == none ? none : first + parent});
      flanks_.push_back(reversed(mesh_, flank));
    }
    is_hub_[corner] = true;
    ++hubs_;
  }

  HubLabels finish() && {
    HubLabels made{.first = {0}, .entries = {}, .steps = std::move(steps_)};
    made.steps.shrink_to_fit();
    made.entries.reserve(made.steps.size() + labels_.size());
    for (Flank flank = 0; flank < 2 * labels_.size(); ++flank) {
      for (const auto& entry : labels_[corner_of(flank)]) {
        if (flanks_[entry.step] == flank || made.steps[entry.step].next == none)
          made.entries.push_back(entry);
      }
      made.first.push_back(static_cast<Index>(made.entries.size()));
    }
    return made;
  }

 private:
  /// What a turn on the open list costs, in arcs.
  static constexpr std::size_t heap_work = 24;

  struct Way {
    const VisibilityGraph::Arc* arc;
    Index parent;
  };

  /// From the newest twig.
  void relax(std::span<const VisibilityGraph::Arc> arcs) {
    work_ += arcs.size();
    const double so_far = tree_.back().distance;
    for (const VisibilityGraph::Arc& arc : arcs) {
      double& best = distances_[corner_of(arc.to)];
      if (so_far + arc.length >= best) continue;
      if (best == INFINITY) reached_.push_back(corner_of(arc.to));
      best = so_far + arc.length;
      prefetch(labels_[corner_of(arc.to)].data(), 0);
      prefetch(graph_.arcs_after(arc).data(), 0);
      open_.push(best, {&arc, static_cast<Index>(tree_.size() - 1)});
    }
  }

  /// A way that is only as short to within rounding may not be taut, and so may be in no label.
  bool has_shorter_way(Index corner, double distance) const {
    return std::ranges::any_of(labels_[corner], [&](const HubLabels::Entry& entry) {
      return root_to_hub_[entry.hub] + entry.distance < distance * (1 - 1e-12);
    });
  }

  const SearchMesh& mesh_;
  const VisibilityGraph& graph_;
  /// By corner, for both of its flanks.
  std::vector<std::vector<HubLabels::Entry>> labels_;
  std::vector<HubLabels::Step> steps_;
  /// By step, the flank whose label begins with it.
  std::vector<Flank> flanks_;
  std::vector<bool> is_hub_;
  Index hubs_ = 0;
  std::size_t work_ = 0;
  std::vector<double> root_to_hub_;
  std::vector<double> distances_;
  std::vector<Index> reached_;
  MinHeap<Way> open_;
  std::vector<Twig> tree_;
};

/// Trees of paths that no hub covers, from which the paths through each new hub are cut.
class PathSample {
 public:
  explicit PathSample(Index corners) : last_node_(corners, none) {}

  /// It stores them depth first, so that all below a node follow it.
  void add(std::span<const Twig> tree) {
    std::vector<Index> sizes(tree.size(), 1);
    for (std::size_t i = tree.size(); i-- > 1;) sizes[tree[i].parent] += sizes[i];
    std::vector<Index> places(tree.size(), static_cast<Index>(nodes_.size()));
    std::vector<Index> next_child(tree.size());
    nodes_.resize(nodes_.size() + tree.size());
    for (std::size_t i = 0; i < tree.size(); ++i) {
      const Index parent = tree[i].parent;
      if (parent != none)
        places[i] = std::exchange(next_child[parent], next_child[parent] + sizes[i]);
      next_child[i] = places[i] + 1;
      nodes_[places[i]] = {parent == none ? none : places[parent], places[i] + sizes[i], sizes[i],
                           std::exchange(last_node_[corner_of(tree[i].flank)], places[i])};
    }
    paths_ += tree.size();
  }

  std::size_t paths() const { return paths_; }

  /// The paths through it. The tree with most counts for little, as that may only begin near it.
  double worth(Index corner) const {
    double sum = 0;
    double most = 0;
    for (Index node = last_node_[corner]; node != none; node = nodes_[node].alike) {
      sum += nodes_[node].paths;
      most = std::max<double>(most, nodes_[node].paths);
    }
    return sum - 0.99 * most;
  }

  void cut(Index corner) {
    for (Index node = last_node_[corner]; node != none; node = nodes_[node].alike) {
      const Index lost = nodes_[node].paths;
      if (lost == 0) continue;
      paths_ -= lost;
      for (Index above = nodes_[node].parent; above != none; above = nodes_[above].parent)
        nodes_[above].paths -= lost;
      for (Index below = node; below < nodes_[node].end;)
        below = std::exchange(nodes_[below].paths, 0) == 0 ? nodes_[below].end : below + 1;
    }
  }

 private:
  struct Node {
    Index parent;
    /// Of the nodes below it.
    Index end;
    /// Those that are left, to it and below it.
    Index paths;
    /// The same corner in an earlier tree.
    Index alike;
  };

  std::vector<Node> nodes_;
  std::vector<Index> last_node_;
  std::size_t paths_ = 0;
};

/// The next hubs, from the corners that are `left`, which it shuffles. They cover most of a fresh
/// sample, or all if that has a tree from every corner.
std::vector<Index> choose_hubs(Labeller& labeller, std::span<Index> left, Index corners,
                               Random& random) {
  constexpr std::size_t paths_a_corner = 8;
  PathSample sample(corners);
  std::size_t trees = 0;
  for (; trees < left.size() && sample.paths() < paths_a_corner * corners; ++trees) {
    std::swap(left[trees], left[trees + random.below(left.size() - trees)]);
    sample.add(labeller.grow(left[trees]));
  }
  const std::size_t enough = trees == left.size() ? 0 : sample.paths() / 4;
  MinHeap<Index> best;
  for (const Index corner : left) best.push(-sample.worth(corner), corner);
  std::vector<Index> hubs;
  while (sample.paths() > enough) {
    const Index corner = best.top();
    best.pop();
    // A worth only falls, so it is brought up to date when it comes to the top.
    if (const double key = -sample.worth(corner); !best.empty() && key > best.top_key()) {
      best.push(key, corner);
      continue;
    }
    sample.cut(corner);
    hubs.push_back(corner);
  }
  return hubs;
}

}  // namespace

std::optional<HubLabels> HubLabels::of(const SearchMesh& mesh, const VisibilityGraph& graph,
                                       std::size_t max_bytes, const ProgressCallback& on_progress) {
  const Index corners = mesh.corner_count();
  Labeller labeller(mesh, graph);
  Random random(1);
  std::vector<Index> left(corners);
  std::iota(left.begin(), left.end(), 0);
  while (!left.empty()) {
    for (const Index hub : choose_hubs(labeller, left, corners, random)) {
      if (labeller.has_passed(max_bytes)) return std::nullopt;
      on_progress(1 - static_cast<double>(left.size()) / corners);
      labeller.add_hub(hub);
    }
    std::erase_if(left, [&](Index corner) { return labeller.is_hub(corner); });
  }
  if (labeller.has_passed(max_bytes)) return std::nullopt;
  return std::move(labeller).finish();
}

}  // namespace navbench::detail::any_angle
