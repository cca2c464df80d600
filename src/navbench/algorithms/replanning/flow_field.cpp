// A flow field: Dijkstra's search outwards from the goal, whose parent links then tell every agent
// which way to step (Emerson, "Crowd Pathfinding and Steering Using Flow Field Tiles", 2013).
//
// Departures: there are no tiles, and the field spreads only as far as the agents so far have
// needed. It is kept while the goal and the world stay the same. It spreads in one order whoever
// asks, so a path never depends on the queries before it: only the counters do.
//
// Under costs the field is D* Lite with no heuristic, which repairs it where prices change.
#include <array>
#include <limits>
#include <optional>

#include "navbench/algorithms/best_first/cell_searcher.hpp"
#include "navbench/algorithms/replanning/dstar_lite.hpp"
#include "navbench/algorithms/replanning/filling_space.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/voxel_space.hpp"

namespace navbench::detail {
namespace {

template <class CellSpace>
class FlowSearcher final : public Searcher {
 public:
  explicit FlowSearcher(const CellSpace& space) : field_(space, {}, Open(), space.make_nodes()) {
    if constexpr (is_filling) field_.space().fill(field_.nodes());
  }

  Result search(Query query, const Control& control) override {
    agent_ = field_.space().node(query.start);
    expanded_before_ = field_.expanded();
    generated_before_ = field_.generated();
    if (const Node goal = field_.space().node(query.goal); goal != goal_) {
      goal_ = goal;
      ++fields_;
      field_.start(goal, /*goal=*/std::numeric_limits<Node>::max());
      expanded_before_ = generated_before_ = 0;
      Recorder{&field_.space(), control.trace}.on_generate(goal, goal, 0);
    }
    return resume(control);
  }

  Result resume(const Control& control) override {
    const Status status =
        Slicer(control).run([&](std::uint64_t slice) { return spread(slice, control.trace); });
    Result result{.status = status,
                  .expanded = field_.expanded() - expanded_before_,
                  .generated = field_.generated() - generated_before_};
    if (status != Status::found) return result;
    result.path = path_of_agent();
    result.cost = result.path.length();
    return result;
  }

  bool follow(const Planner& next, Changes /*changes*/) override {
    field_.space().follow(graph_of<typename CellSpace::Shared>(next));
    forget();
    return true;
  }
  void forget() override { goal_.reset(); }
  std::size_t scratch_bytes() const override { return field_.bytes() + sizeof(stretches_); }

 private:
  using Node = typename CellSpace::Node;
  static constexpr StepCosts costs = StepCosts::in(CellSpace::dimensions);
  static constexpr bool is_filling = std::is_same_v<CellSpace, FillingSpace>;
  static constexpr std::int64_t longest_step =
      is_filling ? FillingSpace::longest_run * costs.straight() : costs.dearest();
  using Open = Buckets<Arrival<CellSpace>, FixedRing<costs.dijkstra_bucket(), longest_step>>;
  /// The field looks for the agent once in so many expansions.
  static constexpr std::uint64_t stride = 128;

  /// Agents' paths soon join, so the stretches that were last walked are kept for the next.
  struct Stretch {
    std::uint64_t field = 0;
    Node from{};
    Node to{};
  };
  static constexpr std::size_t kept_stretches = 4093;

  struct Recorder {
    const CellSpace* space;
    Trace* trace;

    void on_expand(Node node, std::int64_t g) const {
      add(TraceEvent::Kind::expand, node, node, g);
    }
    void on_generate(Node node, Node parent, std::int64_t g) const {
      add(TraceEvent::Kind::generate, node, parent, g);
    }
    NAVBENCH_NOINLINE void add(TraceEvent::Kind kind, Node node, Node parent,
                               std::int64_t g) const {
      if (trace == nullptr) return;
      const double cost = static_cast<double>(g) / costs.straight();
      trace->push_back(
          {kind, centre_of(space->cell(node)), centre_of(space->cell(parent)), cost, cost});
    }
  };

  Status spread(std::uint64_t budget, Trace* trace) {
    for (const std::uint64_t first = field_.expanded();;) {
      // No open cell can improve one that is less than a step dearer.
      const std::uint64_t into_stride = (field_.expanded() - expanded_before_) % stride;
      if (into_stride == 0 && agent_cost() < field_.open_list().floor() + costs.straight()) {
        return Status::found;
      }
      const std::uint64_t left = budget - (field_.expanded() - first);
      const std::uint64_t slice = std::min(left, stride - into_stride);
      const Status status = trace == nullptr
                                ? field_.advance(slice)
                                : field_.advance(slice, Recorder{&field_.space(), trace});
      if (status == Status::no_path) {
        const bool was_reached = agent_cost() - field_.origin() <= field_.space().cost_bound();
        return was_reached ? Status::found : Status::no_path;
      }
      if (left == 0) return Status::limit;
    }
  }

  std::int64_t agent_cost() { return field_.nodes()[agent_].cost(); }

  /// Where the straight stretch that begins at a settled cell ends.
  Node next_turn(Node from) {
    Stretch& known = stretches_[from % stretches_.size()];
    if (known.field == fields_ && known.from == from) return known.to;
    // Along a stretch the next cell is known without waiting for this one's record.
    auto& nodes = field_.nodes();
    const auto link = nodes[from].link();
    const Node step = field_.space().parent(from, link) - from;
    Node to = from + step;
    while (nodes[to].link() == link) to += step;
    known = {fields_, from, to};
    return to;
  }

  Path path_of_agent() {
    const CellSpace space = field_.space();
    turns_.assign(1, agent_);
    while (turns_.back() != goal_) turns_.push_back(next_turn(turns_.back()));
    Path path{PathKind::grid_moves, std::vector<Position>(turns_.size())};
    std::ranges::transform(turns_, path.points.begin(),
                           [&](Node node) { return centre_of(space.cell(node)); });
    return path;
  }

  BestFirst<CellSpace, CostOrder, Open, decltype(std::declval<CellSpace>().make_nodes())> field_;
  /// That of the field, if there is one.
  std::optional<Node> goal_;
  std::uint64_t fields_ = 0;
  std::array<Stretch, kept_stretches> stretches_{};
  Node agent_{};
  std::uint64_t expanded_before_ = 0;
  std::uint64_t generated_before_ = 0;
  std::vector<Node> turns_;
};

template <class CellSpace>
std::unique_ptr<Planner> plan_on(const Problem& problem) {
  using Shared = typename CellSpace::Shared;
  return std::make_unique<IndexPlanner<Shared>>(
      [](const Shared& shared) {
        return std::make_unique<FlowSearcher<CellSpace>>(CellSpace(shared));
      },
      problem.world(), problem.rules, Pruning::canonical);
}

}  // namespace

Algorithm flow_field_algorithm() {
  return {.name = "flow-field",
          .summary = "one search from the goal, which serves every agent that shares it",
          .citation = "Emerson, 2013; Sturtevant and Rabin, 2016",
          .twin = "boost-dijkstra",
          .honours = replanning_honours(),
          .not_by_default = floods_large_boxes,
          .claims =
              [](const Rules&, const Options&) {
                return Claims{.resumable = true, .remembers = true, .keeps_goal = true};
              },
          .prepare =
              [](const Problem& problem, const Options&, const ProgressCallback&) {
                if (problem.rules.has_costs()) return plan_dstar_lite(problem, HeuristicKind::zero);
                return problem.world().dimensions() == 2 ? plan_on<FillingSpace>(problem)
                                                         : plan_on<VoxelSpace>(problem);
              }};
}

}  // namespace navbench::detail
