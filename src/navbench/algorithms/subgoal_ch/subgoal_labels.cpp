// Labels grow from the top hub down, by pruned searches (Akiba, Iwata and Yoshida, 2013).
#include "navbench/algorithms/subgoal_ch/subgoal_labels.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <cmath>
#include <numeric>
#include <optional>

#include "navbench/algorithms/any_angle/min_heap.hpp"
#include "navbench/algorithms/any_angle/path_sample.hpp"
#include "navbench/core/random.hpp"
#include "navbench/planner/parallel.hpp"

namespace navbench::detail {
namespace {

using Node = Hierarchy::Node;
using LabelEntry = SubgoalLabels::Entry;
using Outcome = SubgoalLabels::Outcome;
constexpr std::uint32_t no_hub = UINT32_MAX;
/// Two distances below it add up without overflow.
constexpr std::uint32_t far = INT32_MAX;

/// A node of a tree of shortest paths. Its parent comes before it.
struct Twig {
  Node node;
  std::uint32_t parent;
  std::uint32_t distance;
};
using Tree = std::vector<Twig>;

Quadrants heading(GridSpot from, GridSpot to) { return quadrants_of(to.x - from.x, to.y - from.y); }

/// The graph, and the labels so far.
struct Draft {
  const SubgoalGraph& graph;
  SubgoalLabels::Format format;
  std::vector<std::uint8_t> passes;
  /// `none` for a node that is not yet a hub.
  std::vector<std::uint32_t> ranks;
  /// By node, for all its flanks.
  std::vector<std::vector<LabelEntry>> labels;
};

/// One thread's search for the paths that no hub covers.
class Grower {
 public:
  explicit Grower(const Draft& draft)
      : draft_(draft), root_to_hub_(draft.ranks.size(), far), distances_(root_to_hub_) {}

  /// Dijkstra's search over taut paths. False if one was longer than `longest`.
  bool grow(Node root, std::uint32_t longest, Tree& tree) {
    const auto& [graph, format, passes, ranks, labels] = draft_;
    for (const LabelEntry entry : labels[root])
      root_to_hub_[format.hub(entry)] = static_cast<std::uint32_t>(format.distance(entry));
    bool fits = true;
    tree.clear();
    distances_[root] = 0;
    reached_ = {root};
    open_.push(0, {root, no_hub});
    while (!open_.empty()) {
      const auto distance = static_cast<std::uint32_t>(open_.top_key());
      const auto [node, parent] = open_.top();
      open_.pop();
      if (distance > distances_[node] || ranks[node] < ranks[root]) continue;
      if (node != root && is_covered(labels[node], distance)) continue;
      const GridSpot spot = graph.spots[node];
      Quadrants onward = passes[node];
      if (node != root) onward &= heading(graph.spots[tree[parent].node], spot);
      const auto twig = static_cast<std::uint32_t>(tree.size());
      tree.push_back({node, parent, distance});
      for (const auto [next, cost] : graph.edges[node]) {
        const std::uint64_t sum = std::uint64_t{distance} + cost;
        if (distances_[next] != far && sum >= distances_[next]) continue;
        if ((onward & heading(spot, graph.spots[next])) == 0) continue;
        if (sum > longest) {
          fits = false;
          continue;
        }
        if (distances_[next] == far) reached_.push_back(next);
        distances_[next] = static_cast<std::uint32_t>(sum);
        prefetch(labels[next].data(), labels[next].size() - 1);
        prefetch(graph.edges[next].data(), 0);
        open_.push(static_cast<double>(sum), {next, twig});
      }
    }
    for (const Node node : reached_) distances_[node] = far;
    for (const LabelEntry entry : labels[root]) root_to_hub_[format.hub(entry)] = far;
    return fits;
  }

 private:
  bool is_covered(std::span<const LabelEntry> label, std::uint32_t distance) const {
    const auto format = draft_.format;
    for (std::size_t i = 0; i < label.size(); i += cache_line / sizeof(LabelEntry))
      prefetch(label.data(), i);
    // The newest hubs are the nearest, and so the likeliest to lie on the way.
    return std::any_of(label.rbegin(), label.rend(), [&](LabelEntry entry) {
      return root_to_hub_[format.hub(entry)] + format.distance(entry) <= distance;
    });
  }

  const Draft& draft_;
  std::vector<std::uint32_t> root_to_hub_;
  std::vector<std::uint32_t> distances_;
  std::vector<Node> reached_;
  any_angle::MinHeap<std::pair<Node, std::uint32_t>> open_;
};

/// Appends a tree to `steps`, and returns each twig's place in it.
std::vector<std::uint32_t> lay_out(const Tree& tree, std::vector<std::uint32_t>& steps) {
  // The room for a twig and all below it, with a link before each but the largest child.
  std::vector<std::uint32_t> room(tree.size(), 1);
  std::vector<std::uint32_t> largest(tree.size(), no_hub);
  for (auto i = static_cast<std::uint32_t>(tree.size()); i-- > 1;) {
    std::uint32_t& rival = largest[tree[i].parent];
    room[tree[i].parent] += room[i] + (rival == no_hub ? 0 : 1);
    if (rival == no_hub || room[i] > room[rival]) rival = i;
  }
  const std::size_t first = steps.size();
  steps.resize(first + room[0]);
  std::vector<std::uint32_t> places(tree.size());
  std::vector<std::uint32_t> next_link(tree.size());
  for (std::uint32_t i = 0; i < tree.size(); ++i) {
    if (const std::uint32_t parent = tree[i].parent; i > 0 && largest[parent] == i) {
      places[i] = places[parent] + 1;
    } else if (i > 0) {
      steps[first + next_link[parent]] = SubgoalLabels::link + places[parent];
      places[i] = next_link[parent] + 1;
      next_link[parent] += room[i] + 1;
    }
    steps[first + places[i]] = tree[i].node;
    next_link[i] = places[i] + 1 + (largest[i] == no_hub ? 0 : room[largest[i]]);
  }
  return places;
}

class Labeller {
 public:
  Labeller(const Subgoals& subgoals, const SubgoalGraph& graph, std::size_t max_bytes,
           const Workshop& workshop)
      : workshop_(workshop),
        max_bytes_(max_bytes),
        size_(static_cast<Node>(graph.spots.size())),
        draft_{graph, {static_cast<std::uint32_t>(std::bit_width(size_))}, {}, {}, {}},
        flanks_(size_),
        growers_(std::max(workshop.threads, 1)) {
    draft_.passes.reserve(size_);
    for (const GridSpot spot : graph.spots) draft_.passes.push_back(subgoals.passes(spot.cell()));
    draft_.ranks.assign(size_, no_hub);
    draft_.labels.resize(size_);
    // A path is two entries and two joins, and must be shorter than the most that an entry holds.
    const auto half = static_cast<std::int64_t>(draft_.format.distance(UINT64_MAX) / 2);
    const Extent extent = subgoals.extent();
    const std::int64_t join = octile_cost({0, 0}, {extent.width, extent.height});
    if (join >= half) outcome_ = Outcome::too_long;
    longest_ = static_cast<std::uint32_t>(std::clamp<std::int64_t>(half - join - 1, 0, far - 1));
  }

  Outcome run(SubgoalLabels& made) {
    std::vector<Node> left(size_);
    std::iota(left.begin(), left.end(), 0);
    while (!left.empty() && outcome_ == Outcome::made) {
      const std::vector<Node> hubs = choose_hubs(left);
      // Trees of one batch cannot prune each other, which matters less the lower they are.
      for (std::span rest(hubs); !rest.empty() && outcome_ == Outcome::made;) {
        const std::size_t count = std::min(rest.size(), 2 + first_step_.size() / 32);
        add_hubs(rest.first(count));
        rest = rest.subspan(count);
      }
      std::erase_if(left, [&](Node node) { return draft_.ranks[node] != no_hub; });
    }
    if (outcome_ == Outcome::made) finish(made);
    return outcome_;
  }

 private:
  static constexpr Node nodes_worth_threads = 2048;

  std::vector<Tree> grow(std::span<const Node> roots) {
    // Trees shrink quickly, so the work goes more by the logarithm of their number.
    const double done = std::log1p(static_cast<double>(first_step_.size())) / std::log1p(size_);
    Workshop stage = stage_of(workshop_, done * done, done * done);
    if (size_ < nodes_worth_threads) stage.threads = 1;
    std::vector<Tree> trees(roots.size());
    std::vector<std::uint8_t> fits(roots.size());
    std::atomic<std::size_t> taken = 0;
    parallel_for(
        stage, roots.size(), [&] { return &growers_[taken++]; },
        [&](std::size_t i, std::optional<Grower>* grower) {
          if (!*grower) grower->emplace(draft_);
          fits[i] = (*grower)->grow(roots[i], longest_, trees[i]) ? 1 : 0;
        });
    if (std::ranges::count(fits, 0) > 0) outcome_ = Outcome::too_long;
    return trees;
  }

  /// The next hubs, from the nodes that are `left`, which it shuffles. They cover much of a fresh
  /// sample, or all if that has a tree from every node.
  std::vector<Node> choose_hubs(std::span<Node> left) {
    constexpr std::size_t paths_a_node = 8;
    PathSample sample(size_);
    std::size_t trees = 0;
    while (trees < left.size() && sample.paths() < paths_a_node * size_) {
      const std::size_t count = std::min(left.size() - trees, 4 + trees / 8);
      for (std::size_t i = trees; i < trees + count; ++i)
        std::swap(left[i], left[i + random_.below(left.size() - i)]);
      for (const Tree& tree : grow(left.subspan(trees, count)))
        sample.add(tree, [](const Twig& twig) { return twig.node; });
      trees += count;
    }
    return sample.cover(left, trees == left.size() ? 0 : sample.paths() / 4);
  }

  void add_hubs(std::span<const Node> hubs) {
    auto rank = static_cast<std::uint32_t>(first_step_.size());
    for (const Node hub : hubs) draft_.ranks[hub] = rank++;
    for (const Tree& tree : grow(hubs)) {
      first_step_.push_back(static_cast<std::uint32_t>(steps_.size()));
      const std::vector<std::uint32_t> places = lay_out(tree, steps_);
      for (std::size_t i = 0; i < tree.size(); ++i) {
        const auto [node, parent, distance] = tree[i];
        Quadrants flanks = draft_.passes[node];
        if (i > 0)
          flanks &= heading(draft_.graph.spots[node], draft_.graph.spots[tree[parent].node]);
        draft_.labels[node].push_back(
            draft_.format.entry(distance, places[i], draft_.ranks[tree[0].node]));
        flanks_[node].push_back(static_cast<std::uint8_t>(flanks));
        entries_ += std::popcount(flanks);
      }
    }
    const std::size_t words = steps_.size() + std::size_t{size_} * (quadrant_count + 1) + 1;
    if (entries_ * sizeof(LabelEntry) + words * sizeof(std::uint32_t) > max_bytes_)
      outcome_ = Outcome::too_large;
  }

  void finish(SubgoalLabels& made) {
    made.format = draft_.format;
    made.first_step = std::move(first_step_);
    made.steps = std::move(steps_);
    made.steps.shrink_to_fit();
    made.entries.reserve(entries_);
    made.first_entry.reserve(std::size_t{size_} * quadrant_count + 1);
    made.first_entry.push_back(0);
    for (Node node = 0; node < size_; ++node) {
      const std::vector<LabelEntry> label = std::move(draft_.labels[node]);
      for (unsigned quadrant = 0; quadrant < quadrant_count; ++quadrant) {
        for (std::size_t i = 0; i < label.size() && (draft_.passes[node] >> quadrant & 1U) != 0;
             ++i) {
          if ((flanks_[node][i] >> quadrant & 1U) != 0) made.entries.push_back(label[i]);
        }
        made.first_entry.push_back(static_cast<std::uint32_t>(made.entries.size()));
      }
    }
  }

  const Workshop& workshop_;
  std::size_t max_bytes_;
  Node size_;
  Draft draft_;
  /// Beside each entry of the draft, the flanks that will list it.
  std::vector<std::vector<std::uint8_t>> flanks_;
  std::size_t entries_ = 0;
  std::vector<std::uint32_t> first_step_;
  std::vector<std::uint32_t> steps_;
  std::uint32_t longest_ = 0;
  std::vector<std::optional<Grower>> growers_;
  Random random_{1};
  Outcome outcome_ = Outcome::made;
};

}  // namespace

Outcome SubgoalLabels::make(const Subgoals& subgoals, const SubgoalGraph& graph,
                            std::size_t max_bytes, const Workshop& workshop) {
  return Labeller(subgoals, graph, max_bytes, workshop).run(*this);
}

}  // namespace navbench::detail
