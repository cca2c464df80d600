// Theta* (Nash, Daniel, Koenig and Felner, 2007) and Lazy Theta* (Nash, Koenig and Tovey, 2010).
//
// A node's parent may be any cell in sight, so these have a loop of their own. They depart from the
// papers under costs, where a straight segment need not be the cheaper way: both ways are priced,
// and a lazy node that turns out dearer than was hoped goes back on the open list.
#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/algorithms/theta/general_ground.hpp"
#include "navbench/algorithms/theta/plain_ground.hpp"
#include "navbench/core/compiler.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"

namespace navbench::detail {
namespace {

/// Moves the ends of a path between centres to their cells' top left corners. A centre stays as a
/// bend only if its corner does not see the next point.
void end_at_corners(std::vector<Position>& points, const Sight& sight) {
  // Sight refuses a segment that touches a wall, so it looks from just inside the cell. That is too
  // little to take any segment on a grid past a corner.
  constexpr Position inset{0x1p-24, 0x1p-24};
  constexpr Position to_corner{-0.5, -0.5};
  if (points.size() == 1) {
    points[0] = points[0] + to_corner;
    return;
  }
  const Position start = points.front() + to_corner;
  const Position goal = points.back() + to_corner;
  points.insert(points.begin(), start + inset);
  points.push_back(goal + inset);
  if (sight.is_clear(points.front(), points.back())) points.resize(2);
  for (int end = 0; end < 2; ++end) {
    if (points.size() > 2 && sight.is_clear(points[0], points[2])) points.erase(points.begin() + 1);
    std::ranges::reverse(points);
  }
  points.front() = start;
  points.back() = goal;
}

template <class Ground, bool is_lazy>
class ThetaSearcher final : public Searcher {
  using Field = Ground::Field;
  using Node = Ground::Node;
  using Way = Ground::Way;
  using View = Ground::View;
  using Opened = Ground::Opened;

 public:
  ThetaSearcher(const Field& field, double weight, Endpoints endpoints)
      : weight_(weight), endpoints_(endpoints), ground_(field, weight) {}

  Result search(Query query, const Control& control) override {
    query_ = query;
    trace_ = control.trace;
    expanded_ = generated_ = 0;
    ground_.clear_records();
    ground_.clear_open(key(query.start, 0));
    const Node start = ground_.node(query.start);
    open({start, {0, start}, {}, /*is_hoped=*/false}, query.start);
    return resume(control);
  }

  Result resume(const Control& control) override {
    prices_ = control.prices;
    trace_ = control.trace;
    const Status status =
        Slicer(control).run([this](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = expanded_, .generated = generated_};
    if (status == Status::found) {
      result.path = walk_back();
      result.cost = result.path.length();
      if (is_priced()) prices_->settle(result);
    }
    // A short search must not pay for the long one before it.
    if (status == Status::found || status == Status::no_path) ground_.clear_records();
    return result;
  }

  bool follow(const Planner& next, Changes /*changes*/) override {
    ground_.follow(graph_of<Field>(next));
    return true;
  }

  std::size_t scratch_bytes() const override { return ground_.bytes(); }

 private:
  /// Rounding must not count as a gain.
  static bool is_less(double a, double b) { return a * (1 + 1e-14) < b; }

  bool is_priced() const { return Ground::takes_costs && prices_ != nullptr; }
  double price(Cell from, Cell to) const {
    if (!is_priced()) return ground_.at_least(from, to);
    return prices_->total(prices_->of_segment(centre_of(from), centre_of(to)));
  }
  double key(Cell cell, double g) const {
    return g + weight_ * ground_.at_least(cell, query_.goal);
  }

  NAVBENCH_NOINLINE void note(TraceEvent::Kind kind, Node node, Node parent, double g) const {
    const Cell cell = ground_.cell(node);
    trace_->push_back({kind, centre_of(cell), centre_of(ground_.cell(parent)), g, key(cell, g)});
  }

  void open(const Opened& opened, Cell cell) {
    ground_.open(opened, cell, key(cell, opened.way.g));
    ++generated_;
    if (trace_ != nullptr)
      note(TraceEvent::Kind::generate, opened.node, opened.way.parent, opened.way.g);
  }

  /// The general loop spends its time in calls, and would gain nothing by a second copy.
  NAVBENCH_CLONED Status advance_quickly(std::uint64_t budget) { return loop(budget); }
  Status advance(std::uint64_t budget) {
    if constexpr (Ground::takes_costs) {
      return loop(budget);
    } else {
      return advance_quickly(budget);
    }
  }

  Status loop(std::uint64_t budget) {
    const Node goal = ground_.node(query_.goal);
    while (const auto best = ground_.best()) {
      const Node node = best->node;
      const Cell cell = ground_.cell(node);
      View view = best->view;
      const Way way =
          is_lazy && best->is_hoped ? best_real_way(node, cell, best->way, view) : best->way;
      if (is_priced() && is_less(best->way.g, way.g)) {
        ground_.pop();
        open({node, way, view, /*is_hoped=*/false}, cell);
        continue;
      }
      if (node != goal && budget-- == 0) return Status::limit;
      ground_.close(node, way);
      if (node == goal) return Status::found;
      ground_.pop();
      expand(node, cell, way, view);
    }
    return Status::no_path;
  }

  /// The cheapest way from the parent that was hoped for, if that is in sight, or from an expanded
  /// neighbour. It moves `view` on to that way.
  Way best_real_way(Node node, Cell cell, Way hoped, View& view) {
    Way best;
    if (const Cell parent = ground_.cell(hoped.parent); ground_.is_clear(parent, cell, view)) {
      if (!is_priced()) return hoped;
      best = {ground_.closed_way(hoped.parent).g + price(parent, cell), hoped.parent};
    }
    ground_.for_each_closed_neighbour(node, cell, [&](Node near, Cell near_cell) {
      const double g = ground_.closed_way(near).g + price(near_cell, cell);
      // Without costs a tie goes to a diagonal neighbour, which makes paths a little shorter.
      if (is_priced() ? is_less(g, best.g) : !is_less(best.g, g)) best = {g, near};
    });
    view = ground_.first_view(ground_.cell(best.parent), cell);
    return best;
  }

  /// `view` is from the parent.
  void expand(Node node, Cell cell, Way here, View view) {
    ++expanded_;
    if (trace_ != nullptr) note(TraceEvent::Kind::expand, node, node, here.g);
    const Cell parent = ground_.cell(here.parent);
    const double parent_g = ground_.closed_way(here.parent).g;
    ground_.for_each_successor(node, cell, here.parent, [&](Node next, Cell next_cell) {
      // No way through this cell or its parent costs less, so most need no line of sight.
      const double hope = parent_g + ground_.at_least(parent, next_cell);
      const double to_beat = ground_.g(next);
      if (!is_less(hope, to_beat)) return;
      if (is_lazy && !is_priced())
        return open({next, {hope, here.parent}, view, /*is_hoped=*/true}, next_cell);

      const auto by_a_step = [&] { return Way{here.g + price(cell, next_cell), node}; };
      Opened best{next, {hope, here.parent}, view, /*is_hoped=*/is_lazy};
      if (is_lazy) {
        // Under costs, the guess is that a unit of the segment costs what one of the way round
        // does.
        const double bent = ground_.at_least(parent, cell) + ground_.at_least(cell, next_cell);
        best.way.g = parent_g + (by_a_step().g - parent_g) * (hope - parent_g) / bent;
      } else if (!ground_.is_clear(parent, next_cell, best.view)) {
        best.way = by_a_step();
        best.view = ground_.first_view(cell, next_cell);
      } else if (is_priced()) {
        best.way.g = parent_g + price(parent, next_cell);
        if (const Way step = by_a_step(); is_less(step.g, best.way.g)) best.way = step;
      }
      if (is_less(best.way.g, to_beat)) open(best, next_cell);
    });
  }

  Path walk_back() {
    Path path{PathKind::free_segments, {centre_of(query_.goal)}};
    for (Node at = ground_.node(query_.goal); at != ground_.node(query_.start);) {
      at = ground_.closed_way(at).parent;
      path.points.push_back(centre_of(ground_.cell(at)));
    }
    std::ranges::reverse(path.points);
    path = without_collinear(path);
    if (endpoints_ == Endpoints::corners) end_at_corners(path.points, ground_.field().sight);
    return path;
  }

  double weight_;
  Endpoints endpoints_;
  Query query_;
  const CostModel* prices_ = nullptr;
  Trace* trace_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
  Ground ground_;
};

template <class Ground, bool is_lazy>
std::unique_ptr<Planner> plan_on(const Problem& problem, double weight) {
  using Field = Ground::Field;
  return std::make_unique<IndexPlanner<Field>>(
      [weight, endpoints = problem.rules.endpoints](const Field& field) {
        return std::make_unique<ThetaSearcher<Ground, is_lazy>>(field, weight, endpoints);
      },
      problem.world(), problem.rules);
}

bool is_plain(const Problem& problem) {
  const World& world = problem.world();
  return world.dimensions() == 2 && world.extent().cells() <= PlainGround::max_cells &&
         !problem.rules.has_costs() && !problem.rules.has_body();
}

Refusal refusal(const Problem& problem, const Options& /*options*/) {
  const Rules& rules = problem.rules;
  if (rules.cut_corners)
    return "never squeezes between blocked cells, so it does not support --cut-corners";
  if (rules.endpoints == Endpoints::corners && (rules.has_costs() || rules.has_body()))
    return "takes --endpoints corners only without costs, --radius and --footprint";
  return std::nullopt;
}

template <bool is_lazy>
Algorithm any_angle(Algorithm algorithm) {
  OptionSpec weight = weight_option();
  weight.help = "multiplies the heuristic; above 1, the search is quicker and its path longer";
  algorithm.options = {weight};
  algorithm.honours = {"costs",      "cost_array", "entry_cost", "avoid",
                       "extra_cost", "radius",     "footprint",  "endpoints"};
  algorithm.refuses = refusal;
  algorithm.not_by_default = [](const Problem& problem) -> Refusal {
    constexpr std::uint64_t large = 100'000;
    if (is_plain(problem) || problem.world().extent().cells() <= large) return std::nullopt;
    return "is slow on a map of this size under these rules";
  };
  algorithm.claims = [](const Rules& /*rules*/, const Options& /*options*/) {
    return Claims{.guarantee = Guarantee::valid_only, .resumable = true};
  };
  algorithm.prepare = [](const Problem& problem, const Options& options, const ProgressCallback&) {
    const auto plan =
        is_plain(problem) ? plan_on<PlainGround, is_lazy> : plan_on<GeneralGround, is_lazy>;
    return plan(problem, options.number("weight"));
  };
  algorithm.revision = 1;
  return algorithm;
}

}  // namespace

Algorithm theta_algorithm() {
  return any_angle</*is_lazy=*/false>(
      {.name = "theta",
       .summary = "Theta*: any-angle paths, where a parent is any cell in sight",
       .citation = "Nash, Daniel, Koenig and Felner, 2007"});
}

Algorithm lazy_theta_algorithm() {
  return any_angle</*is_lazy=*/true>(
      {.name = "lazy-theta",
       .summary = "Theta* that checks line of sight only when it expands a node",
       .citation = "Nash, Koenig and Tovey, 2010"});
}

}  // namespace navbench::detail
