// Search over an octree's leaves, as games with flight do it (Brewer, "3D Flight Navigation Using
// Sparse Voxel Octrees", Game AI Pro 3, 2017). Here a leaf is a free box at any level, with no
// voxel grid below it, and by default the route crosses each face where it suits the path.
#include <algorithm>
#include <bit>
#include <functional>

#include "navbench/algorithms/octree/lazy_octree.hpp"
#include "navbench/algorithms/octree/octree_centres.hpp"
#include "navbench/algorithms/octree/octree_plan.hpp"
#include "navbench/algorithms/octree/octree_portals.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/wide_nodes.hpp"
#include "navbench/world/versioned.hpp"

namespace navbench::detail {
namespace {

/// An eighth of a voxel, or more where a weight or a very long map would need too many buckets.
std::int64_t bucket_width(Extent extent, LeafOrdering ordering) {
  constexpr double most_buckets_across = 8192;
  const int longest = std::max({extent.width, extent.height, extent.depth});
  const double voxels =
      std::max(1.0 / 8, longest / most_buckets_across) * std::max(ordering.weight, 1.0);
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(voxels * CentreSpace::unit)));
}

/// A box that holds every voxel that the segment touches.
Box voxels_touched(FinePoint a, FinePoint b) {
  const auto low = [&](int axis) { return (std::min(a[axis], b[axis]) - 1) / fine_per_voxel; };
  const auto high = [&](int axis) { return std::max(a[axis], b[axis]) / fine_per_voxel; };
  return {{low(0), low(1), low(2)}, {high(0), high(1), high(2)}};
}

/// The best-first loop on the graph of leaf centres, with the members of PortalSearch.
class CentreSearch {
 public:
  CentreSearch(const Octree& tree, LeafOrdering ordering)
      : loop_(CentreSpace(tree), {CentreSpace(tree), ordering},
              Open(GrowingRing(bucket_width(tree.extent(), ordering))),
              {tree.leaves().size(), {}}) {}

  void follow(const Octree& tree) { loop_.space() = loop_.order().space = CentreSpace(tree); }

  void start(const Trip& trip, Trace* trace) {
    loop_.order().goal = loop_.space().centre(trip.goal.leaf);
    loop_.start(trip.start.leaf, trip.goal.leaf);
    Recorder{loop_.order(), trace}.on_generate(trip.start.leaf, trip.start.leaf, 0);
  }

  Status advance(std::uint64_t max_expanded, Trace* trace) {
    return loop_.advance(max_expanded, Recorder{loop_.order(), trace});
  }

  std::vector<FinePoint> route() {
    std::vector<Node> leaves;
    loop_.walk_back([&](Node leaf) { leaves.push_back(leaf); });
    return loop_.space().route(leaves);
  }

  std::uint64_t expanded() const { return loop_.expanded(); }
  std::uint64_t generated() const { return loop_.generated(); }
  std::size_t bytes() const { return loop_.bytes(); }

 private:
  using Node = CentreSpace::Node;
  using Cost = CentreSpace::Cost;
  using Open = Buckets<Arrival<CentreSpace>, GrowingRing>;

  struct Recorder {
    CentreOrder order;
    Trace* trace;

    void on_expand(Node leaf, Cost g) const { add(TraceEvent::Kind::expand, leaf, leaf, g); }
    void on_generate(Node leaf, Node parent, Cost g) const {
      add(TraceEvent::Kind::generate, leaf, parent, g);
    }
    void add(TraceEvent::Kind kind, Node leaf, Node parent, Cost g) const {
      if (trace == nullptr) return;
      trace->push_back(order.space.event(kind, leaf, parent, g, order.key(leaf, g)));
    }
  };

  BestFirst<CentreSpace, CentreOrder, Open, WideNodes<Cost, CentreSpace::Link, std::identity>>
      loop_;
};

class OctreePlanner final : public Planner {
 public:
  OctreePlanner(World first, const OctreePlan& chosen)
      : OctreePlanner(std::move(first), chosen, Stopwatch()) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override {
    return {.prepare_ns = prepare_ns_, .index_bytes = tree.tree().bytes()};
  }

  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override {
    auto later = std::make_unique<OctreePlanner>(*this);
    later->world = next.world();
    if (plan.is_lazy) {
      later->tree.defer(changes);
      return later;
    }
    later->version_ = std::make_shared<const Versioned<Octree>>(
        *version_, changes,
        [&](Octree& edited, Changes boxes) { edited.update(*next.world().voxels(), boxes); });
    later->tree = view_of(later->version_);
    return later;
  }

 private:
  using Version = std::shared_ptr<const Versioned<Octree>>;

  OctreePlanner(World first, const OctreePlan& chosen, Stopwatch clock)
      : version_(std::make_shared<const Versioned<Octree>>(
            std::make_unique<Octree>(*first.voxels(), chosen.min_leaf))),
        prepare_ns_(clock.elapsed_ns()),
        world(std::move(first)),
        plan(chosen),
        tree(view_of(version_)) {}

  static LazyOctree view_of(const Version& version) { return LazyOctree({version, &**version}); }

  Version version_;
  std::int64_t prepare_ns_;

 public:
  World world;
  OctreePlan plan;
  /// It lags only under the lazy policy.
  LazyOctree tree;
};

/// Where the tree lags, a route that is not clear has its leaves repaired, and is searched again.
/// So is a failure, with the whole tree repaired. A path is thus always legal, but may miss a new
/// gap.
template <class Search>
class OctreeSearcher final : public Searcher {
 public:
  explicit OctreeSearcher(const OctreePlanner& planner)
      : planner_(&planner), tree_(planner.tree), search_(tree_.tree(), planner.plan.ordering) {}

  Result search(Query query, const Control& control) override {
    expanded_before_ = generated_before_ = 0;
    const int reach = 2 * (planner_->plan.min_leaf - 1);
    const Cell around{reach, reach, reach};
    tree_.repair(voxels(), std::array{Box{query.start - around, query.start + around},
                                      Box{query.goal - around, query.goal + around}});
    return begin(query, control.trace) ? resume(control) : unanchored_result(query);
  }

  Result resume(const Control& control) override {
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return advance(slice, control.trace); });
    Result result{.status = status,
                  .expanded = expanded_before_ + search_.expanded(),
                  .generated = generated_before_ + search_.generated()};
    if (status == Status::found) {
      add_path(result, voxels(), trip_, search_.route(), planner_->plan.shortcut);
    }
    return result;
  }

  bool follow(const Planner& next, Changes changes) override {
    planner_ = &dynamic_cast<const OctreePlanner&>(next);
    if (planner_->plan.is_lazy) {
      tree_.defer(changes);
    } else {
      tree_ = LazyOctree(planner_->tree);
    }
    return true;
  }

  std::size_t scratch_bytes() const override { return search_.bytes() + tree_.own_bytes(); }

 private:
  const Voxels& voxels() const { return *planner_->world.voxels(); }

  /// False if an endpoint has no anchor.
  bool begin(Query query, Trace* trace) {
    const auto trip = anchor_trip(voxels(), tree_.tree(), query);
    if (!trip) return false;
    trip_ = *trip;
    search_.follow(tree_.tree());
    search_.start(trip_, trace);
    return true;
  }

  Status advance(std::uint64_t budget, Trace* trace) {
    for (;;) {
      const std::uint64_t before = search_.expanded();
      const Status status = search_.advance(budget, trace);
      if (status == Status::limit || !planner_->plan.is_lazy) return status;
      if (!tree_.repair(voxels(), suspects(status))) return status;
      const std::uint64_t expanded = search_.expanded();
      const std::uint64_t generated = search_.generated();
      if (!begin(trip_.query, trace)) return Status::no_path;
      budget -= expanded - before;
      expanded_before_ += expanded;
      generated_before_ += generated;
    }
  }

  /// Where a lagging tree may have led the search astray.
  std::vector<Box> suspects(Status status) {
    const auto [width, height, depth] = voxels().extent();
    if (status == Status::no_path) return {Box{{}, {width, height, depth}}};
    std::vector<FinePoint> points = search_.route();
    points.insert(points.begin(), fine_centre_of(trip_.start.cell));
    points.push_back(fine_centre_of(trip_.goal.cell));
    std::vector<Box> boxes;
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (!is_clear(voxels(), points[i - 1], points[i])) {
        boxes.push_back(voxels_touched(points[i - 1], points[i]));
      }
    }
    return boxes;
  }

  const OctreePlanner* planner_;
  LazyOctree tree_;
  Search search_;
  Trip trip_;
  /// Of the attempts before this one.
  std::uint64_t expanded_before_ = 0;
  std::uint64_t generated_before_ = 0;
};

std::unique_ptr<Searcher> OctreePlanner::make_searcher() const {
  if (plan.portals) return std::make_unique<OctreeSearcher<PortalSearch>>(*this);
  return std::make_unique<OctreeSearcher<CentreSearch>>(*this);
}

std::vector<OptionSpec> octree_options() {
  std::vector<OptionSpec> options = shared_octree_options();
  options.insert(options.begin(),
                 {{.name = "route",
                   .help = "cross each face where it suits the path, or go from centre to centre",
                   .default_value = "portals",
                   .choices = {"portals", "centres"},
                   .changes_problem = true},
                  {.name = "order",
                   .help = "expand by cost so far plus heuristic, or by the heuristic alone",
                   .default_value = "astar",
                   .choices = {"astar", "greedy"},
                   .changes_problem = true}});
  options.push_back({.name = "edits",
                     .help = "divide and merge at once, or only where a path in use needs it",
                     .default_value = "eager",
                     .choices = {"eager", "lazy"},
                     .changes_problem = true});
  return options;
}

}  // namespace

Algorithm octree_algorithm() {
  return {
      .name = "octree",
      .summary = "A* over an octree's leaves, through shared faces, then line-of-sight shortcuts",
      .citation = "Brewer, 2017",
      .twin = "boost-octree",
      .options = octree_options(),
      .on_grids = false,
      .refuses = octree_refusal,
      .claims =
          [](const Rules& /*rules*/, const Options& options) {
            Claims claims = OctreePlan(options).claims();
            claims.resumable = true;
            return claims;
          },
      .prepare =
          [](const Problem& problem, const Options& options, const ProgressCallback&) {
            return std::make_unique<OctreePlanner>(problem.world(), OctreePlan(options));
          },
      .settle = octree_settings};
}

}  // namespace navbench::detail
