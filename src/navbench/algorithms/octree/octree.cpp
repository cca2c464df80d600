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
#include "navbench/algorithms/octree/octree_steering.hpp"
#include "navbench/planner/index_shelf.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/best_first.hpp"
#include "navbench/search/buckets.hpp"
#include "navbench/search/wide_nodes.hpp"
#include "navbench/world/versioned.hpp"

namespace navbench::detail {
namespace {

/// An eighth of a voxel, or more where a weight or a very long map would need too many buckets.
std::int64_t leaf_bucket_width(Extent extent, LeafOrdering ordering) {
  constexpr double most_buckets_across = 8192;
  const int longest = std::max({extent.width, extent.height, extent.depth});
  const double voxels =
      std::max(1.0 / 8, longest / most_buckets_across) * std::max(ordering.weight, 1.0);
  return static_cast<std::int64_t>(
      std::bit_floor(static_cast<std::uint64_t>(voxels * CentreSpace::unit)));
}

/// A box that holds every voxel that the segment needs free. A body needs those whose centres
/// surround it.
Box voxels_touched(FinePoint a, FinePoint b, bool has_body) {
  const int margin = has_body ? fine_per_voxel / 2 : 0;
  const auto low = [&](int i) { return (std::min(a[i], b[i]) - margin - 1) / fine_per_voxel; };
  const auto high = [&](int i) { return (std::max(a[i], b[i]) + margin) / fine_per_voxel; };
  return {{low(0), low(1), low(2)}, {high(0), high(1), high(2)}};
}

/// The best-first loop on the graph of leaf centres, with the members of PortalSearch.
class CentreSearch {
 public:
  CentreSearch(const Octree& tree, LeafOrdering ordering, bool has_body)
      : has_body_(has_body),
        loop_(CentreSpace(tree, has_body), {CentreSpace(tree, has_body), ordering},
              Open(GrowingRing(leaf_bucket_width(tree.extent(), ordering))),
              {tree.leaves().size(), {}}) {}

  void follow(const Octree& tree) {
    loop_.space() = loop_.order().space = CentreSpace(tree, has_body_);
  }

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

  bool has_body_;
  BestFirst<CentreSpace, CentreOrder, Open, WideNodes<Cost, CentreSpace::Link, std::identity>>
      loop_;
};

class OctreePlanner final : public Planner {
 public:
  OctreePlanner(const Problem& first, const OctreePlan& chosen, const Workshop& workshop)
      : OctreePlanner(first, chosen,
                      load_or_make(workshop, {.version = Octree::format_version}, [&] {
                        return Octree(*first.world().voxels(), chosen.min_leaf);
                      })) {}

  std::unique_ptr<Searcher> make_searcher() const override;
  Preparation preparation() const override {
    return making_.added_to({.index_bytes = tree.tree().bytes()});
  }

  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override {
    auto later = std::make_unique<OctreePlanner>(*this);
    later->sight = AgentSight(next.world(), next.rules);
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

  OctreePlanner(const Problem& first, const OctreePlan& chosen, Kept<Octree> kept)
      : version_(std::make_shared<const Versioned<Octree>>(
            std::make_unique<Octree>(std::move(kept.index)))),
        making_(kept.making),
        sight(first.world(), first.rules),
        turn_cost(first.rules.turn_cost),
        plan(chosen),
        tree(view_of(version_)) {}

  static LazyOctree view_of(const Version& version) { return LazyOctree({version, &**version}); }

  Version version_;
  Making making_;

 public:
  AgentSight sight;
  double turn_cost;
  OctreePlan plan;
  /// It lags only under the lazy policy.
  LazyOctree tree;
};

/// It first finds a way as if there were no costs, which is far quicker. Only if that way pays for
/// a turn or an obstacle does it steer, in search of a cheaper one.
///
/// Where the tree lags, a route that is not clear has its leaves repaired, and is searched again.
/// So is a failure, with the whole tree repaired. A path is thus always legal, but may miss a new
/// gap.
template <class Search>
class OctreeSearcher final : public Searcher {
 public:
  explicit OctreeSearcher(const OctreePlanner& planner)
      : planner_(&planner),
        tree_(planner.tree),
        search_(tree_.tree(), planner.plan.ordering, planner.sight.has_body()),
        steering_(planner.plan.ordering.weight) {}

  Result search(Query query, const Control& control) override {
    const int reach = 2 * (planner_->plan.min_leaf - 1);
    const Cell around{reach, reach, reach};
    tree_.repair(sight().voxels(), std::array{Box{query.start - around, query.start + around},
                                              Box{query.goal - around, query.goal + around}});
    if (!begin(query, {}, control.trace)) return priced(unanchored_result(query), control);
    return resume(control);
  }

  Result resume(const Control& control) override {
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return advance(slice, control); });
    Result result = status == Status::found ? std::move(answer_) : Result{.status = status};
    result.expanded = work().expanded;
    result.generated = work().generated;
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

  std::size_t scratch_bytes() const override {
    return search_.bytes() + steering_.bytes() + tree_.own_bytes();
  }

 private:
  struct Work {
    std::uint64_t expanded = 0;
    std::uint64_t generated = 0;
  };

  const AgentSight& sight() const { return planner_->sight; }

  Work work() const {
    return {earlier_.expanded + (is_steering_ ? steering_.expanded() : search_.expanded()),
            earlier_.generated + (is_steering_ ? steering_.generated() : search_.generated())};
  }

  static Result priced(Result result, const Control& control) {
    if (control.prices != nullptr && result.status == Status::found) control.prices->settle(result);
    return result;
  }

  /// False if an endpoint has no anchor.
  bool begin(Query query, Work earlier, Trace* trace) {
    const auto trip = anchor_trip(sight(), tree_.tree(), query);
    if (!trip) return false;
    trip_ = *trip;
    earlier_ = earlier;
    is_steering_ = false;
    search_.follow(tree_.tree());
    search_.start(trip_, trace);
    return true;
  }

  Status advance(std::uint64_t budget, const Control& control) {
    const std::uint64_t most = work().expanded + budget;
    for (;;) {
      const std::uint64_t left = most - work().expanded;
      const Status status = is_steering_ ? steering_.advance(left, control.trace)
                                         : search_.advance(left, control.trace);
      if (status == Status::limit) return status;
      if (planner_->plan.is_lazy && tree_.repair(sight().voxels(), suspects(status))) {
        if (!begin(trip_.query, work(), control.trace)) return Status::no_path;
      } else if (status == Status::no_path || accept_or_steer(control)) {
        return status;
      }
    }
  }

  /// True if the way that was just found is the answer. Otherwise steering has begun.
  bool accept_or_steer(const Control& control) {
    std::vector<FinePoint> way =
        is_steering_ ? steering_.way()
                     : way_of(sight(), trip_, search_.route(), planner_->plan.shortcut);
    answer_ = {.status = Status::found};
    add_path(answer_, way);
    answer_ = priced(std::move(answer_), control);
    const bool pays =
        (planner_->turn_cost > 0 && way.size() > 2) || answer_.through_obstacle == true;
    if (is_steering_ || !pays) return true;
    earlier_ = work();
    is_steering_ = true;
    steering_.start(
        tree_.tree(), sight(), trip_,
        RoutePrices(*control.prices, planner_->turn_cost, {trip_.start.cell, trip_.goal.cell}),
        std::move(way), control.trace);
    return false;
  }

  /// Where a lagging tree may have led the search astray.
  std::vector<Box> suspects(Status status) {
    const auto [width, height, depth] = sight().voxels().extent();
    if (status == Status::no_path) return {Box{{}, {width, height, depth}}};
    const std::vector<FinePoint> points =
        is_steering_ ? steering_.way()
                     : way_of(sight(), trip_, search_.route(), /*shortcut=*/false);
    std::vector<Box> boxes;
    for (std::size_t i = 1; i < points.size(); ++i) {
      if (!sight().is_clear(points[i - 1], points[i])) {
        boxes.push_back(voxels_touched(points[i - 1], points[i], sight().has_body()));
      }
    }
    return boxes;
  }

  const OctreePlanner* planner_;
  LazyOctree tree_;
  Search search_;
  SteeringSearch steering_;
  bool is_steering_ = false;
  Trip trip_;
  /// Of this query's searches before the one under way.
  Work earlier_;
  Result answer_;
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
      .honours = {"avoid", "turn_cost", "radius", "footprint"},
      .refuses = octree_refusal,
      .claims =
          [](const Rules& rules, const Options& options) {
            Claims claims = OctreePlan(options).claims(rules);
            claims.resumable = true;
            return claims;
          },
      .prepare =
          [](const Problem& problem, const Options& options, const Workshop& workshop) {
            return std::make_unique<OctreePlanner>(problem, OctreePlan(options), workshop);
          },
      .settle = octree_settings};
}

}  // namespace navbench::detail
