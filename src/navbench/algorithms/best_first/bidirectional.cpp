// A* from both ends, with balanced heuristics (Ikeda and others, 1994; Goldberg and Harrelson,
// 2005). Each side adds half of its own estimate and takes away half of the other's, so a node's
// two keys sum to the cost of the best path through it. The first contact may not be the best: the
// search ends only when the two least keys together are no less than the best path so far.
#include <array>

#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/domain/cells/grid_space.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {
namespace {

/// Keys are doubled, to keep them whole.
template <class CellSpace>
struct BalancedOrder {
  CellSpace space;
  Heuristic heuristic;
  Query query{};

  std::int64_t key(typename CellSpace::Node node, std::int64_t g) const {
    const Cell cell = space.cell(node);
    return 2 * g + heuristic.linear<CellSpace::dimensions>(cell - query.goal) -
           heuristic.linear<CellSpace::dimensions>(cell - query.start);
  }
  static bool reopens() { return true; }
};

template <class CellSpace>
class BidirectionalSearcher final : public Searcher {
 public:
  BidirectionalSearcher(const CellSpace& space, HeuristicKind metric)
      : sides_{make_side(space, metric), make_side(space, metric)} {}

  Result search(Query query, const Control& control) override {
    for (Side& side : sides_) {
      const Node start = space().node(query.start);
      side.order().query = query;
      side.start(start, space().node(query.goal));
      Watcher{this, &side, nullptr, control.trace}.record(TraceEvent::Kind::generate, start, start,
                                                          0);
      std::swap(query.start, query.goal);
    }
    best_cost_ = query.start == query.goal ? 0 : space().cost_bound() + 1;
    meeting_ = space().node(query.start);
    return resume(control);
  }

  Result resume(const Control& control) override {
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return advance(slice, control.trace); });
    Result result{.status = status,
                  .expanded = expanded(),
                  .generated = sides_[0].generated() + sides_[1].generated()};
    if (status == Status::found) add_path(result);
    return result;
  }

  bool follow(const Planner& next, Changes /*changes*/) override {
    for (Side& side : sides_) {
      side.space().follow(graph_of<typename CellSpace::Shared>(next));
      side.order().space = side.space();
    }
    return true;
  }

  std::size_t scratch_bytes() const override { return sides_[0].bytes() + sides_[1].bytes(); }

 private:
  using Node = typename CellSpace::Node;
  static constexpr StepCosts costs = StepCosts::in(CellSpace::dimensions);
  using Open =
      Buckets<Arrival<CellSpace>, FixedRing<2 * costs.astar_bucket(), 4 * costs.dearest()>>;
  using Side = BestFirst<CellSpace, BalancedOrder<CellSpace>, Open,
                         decltype(std::declval<CellSpace>().make_nodes())>;
  /// The sides take turns of this many expansions.
  static constexpr std::uint64_t turn = 16;

  /// Looks for contact with the other side.
  struct Watcher {
    BidirectionalSearcher* searcher;
    Side* side;
    Side* other;
    Trace* trace;

    void on_expand(Node node, std::int64_t g) const {
      record(TraceEvent::Kind::expand, node, node, g);
    }
    void on_generate(Node node, Node parent, std::int64_t g) const {
      record(TraceEvent::Kind::generate, node, parent, g);
      // Where the other side has not been, its cost is above the bound.
      const std::int64_t cost = g + other->nodes()[node].cost() - other->origin();
      if (cost >= searcher->best_cost_) return;
      searcher->best_cost_ = cost;
      searcher->meeting_ = node;
    }
    void record(TraceEvent::Kind kind, Node node, Node parent, std::int64_t g) const {
      if (trace == nullptr) return;
      constexpr auto unit = static_cast<double>(costs.straight());
      trace->push_back({kind, centre_of(side->space().cell(node)),
                        centre_of(side->space().cell(parent)), static_cast<double>(g) / unit,
                        static_cast<double>(side->order().key(node, g)) / (2 * unit)});
    }
  };

  static Side make_side(const CellSpace& space, HeuristicKind metric) {
    return {space, {space, {metric, 1, costs.by_axes}}, Open(), space.make_nodes()};
  }

  const CellSpace& space() const { return sides_[0].space(); }
  std::uint64_t expanded() const { return sides_[0].expanded() + sides_[1].expanded(); }
  bool has_met() const { return best_cost_ <= space().cost_bound(); }

  bool nothing_can_be_better() const {
    std::int64_t keys = 0;
    for (const Side& side : sides_) keys += side.open_list().floor() - 2 * side.origin();
    return best_cost_ == 0 || keys >= 2 * best_cost_;
  }

  Status advance(std::uint64_t budget, Trace* trace) {
    for (const std::uint64_t first = expanded();;) {
      if (expanded() % turn == 0 && nothing_can_be_better()) break;
      const std::uint64_t left = budget - (expanded() - first);
      const std::size_t index = expanded() / turn % 2;
      const Watcher watcher{this, &sides_[index], &sides_[1 - index], trace};
      const std::uint64_t slice = std::min(left, turn - expanded() % turn);
      if (sides_[index].advance(slice, watcher) != Status::limit) break;
      if (left == 0) return Status::limit;
    }
    return has_met() ? Status::found : Status::no_path;
  }

  void add_path(Result& result) {
    far_half_.clear();
    sides_[1].walk_back_from(meeting_, [&](Node node) { far_half_.push_back(node); });
    GridPathBuilder path;
    for (std::size_t i = far_half_.size() - 1; i > 0; --i) path.add(space().cell(far_half_[i]));
    sides_[0].walk_back_from(meeting_, [&](Node node) { path.add(space().cell(node)); });
    std::move(path).finish(result);
  }

  /// From the start, and from the goal.
  std::array<Side, 2> sides_;
  std::int64_t best_cost_ = 0;
  Node meeting_{};
  std::vector<Node> far_half_;
};

template <class CellSpace>
std::unique_ptr<Planner> plan_on(const Problem& problem) {
  using Shared = typename CellSpace::Shared;
  const HeuristicKind metric = default_heuristic(problem.rules);
  return std::make_unique<IndexPlanner<Shared>>(
      [metric](const Shared& shared) {
        return std::make_unique<BidirectionalSearcher<CellSpace>>(CellSpace(shared), metric);
      },
      problem.world(), problem.rules, Pruning::canonical);
}

}  // namespace

Algorithm bidirectional_algorithm() {
  return {.name = "bidirectional",
          .summary = "A* from both ends, until no better meeting is possible",
          .citation = "Ikeda and others, 1994; Goldberg and Harrelson, 2005",
          .twin = "boost-astar",
          .claims = [](const Rules&, const Options&) { return Claims{.resumable = true}; },
          .prepare =
              [](const Problem& problem, const Options&, const ProgressCallback&) {
                return problem.world().dimensions() == 2 ? plan_on<GridSpace>(problem)
                                                         : plan_on<VoxelSpace>(problem);
              }};
}

}  // namespace navbench::detail
