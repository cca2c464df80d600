// Theta* (Nash, Daniel, Koenig and Felner, 2007) and Lazy Theta* (Nash, Koenig and Tovey, 2010).
//
// A node's parent may be any cell in sight, so these have a loop of their own. They depart from the
// papers under costs, where a straight segment need not be the cheaper way: both ways are priced,
// and a lazy node that turns out dearer than was hoped goes back on the open list.
#include <limits>

#include "navbench/algorithms/best_first/search_plan.hpp"
#include "navbench/domain/cells/cell_pages.hpp"
#include "navbench/domain/cells/legal_moves.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/planner/index_planner.hpp"
#include "navbench/planner/slicer.hpp"
#include "navbench/search/open_lists.hpp"

namespace navbench::detail {
namespace {

struct Field : LegalMoves {
  Field(const World& world, const Rules& rules)
      : LegalMoves(world, rules), sight(world, rules), cheapest(least_factor(world, rules)) {}

  bool can_update(const World& world, const Rules& rules, Changes changes) const {
    return !has_factor_below(cheapest, world, rules, changes);
  }
  void update(const World& world, const Rules& rules, Changes changes) {
    LegalMoves::update(world, rules, changes);
    sight = Sight(world, rules);
  }

  Sight sight;
  double cheapest;
};

class ThetaSearcher final : public Searcher {
 public:
  ThetaSearcher(const Field& field, bool is_lazy, double weight)
      : field_(&field), is_lazy_(is_lazy), weight_(weight), records_(field.extent()) {}

  Result search(Query query, const Control& control) override {
    query_ = query;
    trace_ = control.trace;
    expanded_ = generated_ = 0;
    records_.clear();
    open_.reset(0);
    open(query.start, {0, query.start}, State::open);
    return resume(control);
  }

  Result resume(const Control& control) override {
    prices_ = control.prices;
    trace_ = control.trace;
    const Status status =
        Slicer(control).run([this](std::uint64_t slice) { return advance(slice); });
    Result result{.status = status, .expanded = expanded_, .generated = generated_};
    if (status != Status::found) return result;
    Path path{PathKind::free_segments, {centre_of(query_.goal)}};
    for (Cell at = query_.goal; at != query_.start;) {
      at = records_.at(at).way.parent;
      path.points.push_back(centre_of(at));
    }
    std::ranges::reverse(path.points);
    result.path = without_collinear(path);
    result.cost = result.path.length();
    if (prices_ != nullptr) prices_->settle(result);
    return result;
  }

  bool follow(const Planner& next, Changes /*changes*/) override {
    field_ = &graph_of<Field>(next);
    return true;
  }

  std::size_t scratch_bytes() const override { return records_.bytes() + open_.bytes(); }

 private:
  /// `hoped` is open by a segment that has been neither looked along nor priced.
  enum class State : std::uint8_t { unseen, hoped, open, closed };
  struct Way {
    double g = std::numeric_limits<double>::infinity();
    Cell parent;
  };
  struct Record {
    Way way;
    State state = State::unseen;
  };
  struct Entry {
    Cell cell;
    double g;
  };

  /// Rounding must not count as a gain.
  static bool is_less(double a, double b) { return a * (1 + 1e-14) < b; }

  double at_least(Cell from, Cell to) const {
    const Position span = centre_of(to - from);
    return field_->cheapest * std::sqrt(dot(span, span));
  }
  double price(Cell from, Cell to) const {
    if (prices_ == nullptr) return at_least(from, to);
    return prices_->total(prices_->of_segment(centre_of(from), centre_of(to)));
  }
  double key(Cell cell, double g) const { return g + weight_ * at_least(cell, query_.goal); }

  template <class Visit>
  void for_each_neighbour(Cell cell, Visit visit) {
    for (auto moves = field_->from(cell); moves != 0; moves &= moves - 1) {
      const Cell next = cell + field_->moves().offset(std::countr_zero(moves));
      visit(next, records_.at(next));
    }
  }

  void note(TraceEvent::Kind kind, Cell cell, Cell parent, double g) const {
    if (trace_ != nullptr) {
      trace_->push_back({kind, centre_of(cell), centre_of(parent), g, key(cell, g)});
    }
  }

  void open(Cell cell, Way way, State state) {
    records_.at(cell) = {way, state};
    open_.push({cell, way.g}, key(cell, way.g), way.g);
    ++generated_;
    note(TraceEvent::Kind::generate, cell, way.parent, way.g);
  }

  Status advance(std::uint64_t budget) {
    while (!open_.empty()) {
      const auto [cell, g] = open_.top();
      Record& record = records_.at(cell);
      if (record.state == State::closed || record.way.g != g) {
        open_.pop();
        continue;
      }
      const Way way =
          record.state == State::hoped ? best_real_way(cell, record.way.parent) : record.way;
      if (prices_ != nullptr && is_less(g, way.g)) {
        open_.pop();
        open(cell, way, State::open);
        continue;
      }
      if (cell != query_.goal && budget-- == 0) return Status::limit;
      record = {way, State::closed};
      if (cell == query_.goal) return Status::found;
      open_.pop();
      expand(cell, way);
    }
    return Status::no_path;
  }

  /// The cheapest way from `parent`, if that is in sight, or from an expanded neighbour.
  Way best_real_way(Cell cell, Cell parent) {
    Way best;
    if (field_->sight.is_clear(parent, cell)) {
      best = {records_.at(parent).way.g + price(parent, cell), parent};
      if (prices_ == nullptr) return best;
    }
    for_each_neighbour(cell, [&](Cell near, const Record& record) {
      if (record.state != State::closed) return;
      const double g = record.way.g + price(near, cell);
      if (is_less(g, best.g)) best = {g, near};
    });
    return best;
  }

  void expand(Cell cell, Way here) {
    ++expanded_;
    note(TraceEvent::Kind::expand, cell, cell, here.g);
    const double parent_g = records_.at(here.parent).way.g;
    for_each_neighbour(cell, [&](Cell next, const Record& record) {
      if (record.state == State::closed) return;
      // No way through this cell or its parent costs less, so most need no line of sight.
      const double hope = parent_g + at_least(here.parent, next);
      if (!is_less(hope, record.way.g)) return;
      if (is_lazy_ && prices_ == nullptr) return open(next, {hope, here.parent}, State::hoped);

      Way best{here.g + price(cell, next), cell};
      if (is_lazy_) {
        // Under costs, the guess is that a unit of the segment costs what one of the way round
        // does.
        const double straightened = at_least(here.parent, cell) + at_least(cell, next);
        const double guess = parent_g + (best.g - parent_g) * (hope - parent_g) / straightened;
        if (is_less(guess, record.way.g)) open(next, {guess, here.parent}, State::hoped);
        return;
      }
      if (field_->sight.is_clear(here.parent, next)) {
        const double g = parent_g + price(here.parent, next);
        if (!is_less(best.g, g)) best = {g, here.parent};
      }
      if (is_less(best.g, record.way.g)) open(next, best, State::open);
    });
  }

  const Field* field_;
  bool is_lazy_;
  double weight_;
  CellPages<Record> records_;
  BinaryHeap<Entry, double> open_;
  Query query_;
  const CostModel* prices_ = nullptr;
  Trace* trace_ = nullptr;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
};

Algorithm any_angle(bool is_lazy, Algorithm algorithm) {
  OptionSpec weight = weight_option();
  weight.help = "multiplies the heuristic; above 1, the search is quicker and its path longer";
  algorithm.options = {weight};
  algorithm.honours = {"costs",      "cost_array", "entry_cost", "avoid",
                       "extra_cost", "radius",     "footprint"};
  algorithm.refuses = [](const Problem& problem, const Options& /*options*/) -> Refusal {
    if (!problem.rules.cut_corners) return std::nullopt;
    return "never squeezes between blocked cells, so it cannot honour --cut-corners";
  };
  algorithm.not_by_default = [](const Problem& problem) -> Refusal {
    constexpr std::uint64_t large = 100'000;
    if (problem.world().extent().cells() <= large) return std::nullopt;
    return "is slow on maps of over 100,000 cells";
  };
  algorithm.claims = [](const Rules& /*rules*/, const Options& /*options*/) {
    return Claims{.guarantee = Guarantee::valid_only, .resumable = true};
  };
  algorithm.prepare = [is_lazy](const Problem& problem, const Options& options,
                                const ProgressCallback&) {
    return std::make_unique<IndexPlanner<Field>>(
        [is_lazy, factor = options.number("weight")](const Field& field) {
          return std::make_unique<ThetaSearcher>(field, is_lazy, factor);
        },
        problem.world(), problem.rules);
  };
  return algorithm;
}

}  // namespace

Algorithm theta_algorithm() {
  return any_angle(/*is_lazy=*/false,
                   {.name = "theta",
                    .summary = "Theta*: any-angle paths, where a parent is any cell in sight",
                    .citation = "Nash, Daniel, Koenig and Felner, 2007"});
}

Algorithm lazy_theta_algorithm() {
  return any_angle(/*is_lazy=*/true,
                   {.name = "lazy-theta",
                    .summary = "Theta* that checks line of sight only when it expands a node",
                    .citation = "Nash, Koenig and Tovey, 2010"});
}

}  // namespace navbench::detail
