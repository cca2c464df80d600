#include "navbench/algorithms/own_astar/own_searcher.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <stdexcept>
#include <utility>

#include "navbench/algorithms/best_first/graph_searcher.hpp"
#include "navbench/algorithms/own_astar/frontier.hpp"
#include "navbench/algorithms/own_astar/terms.hpp"
#include "navbench/domain/floors/floor_space.hpp"

namespace navbench::detail {
namespace {

struct OwnSetup {
  OwnFunctions functions;
  double weight;
  bool reopens;
  int dimensions;
};

struct OwnPlanner final : Planner {
  OwnPlanner(std::unique_ptr<Planner> of_tables, OwnFacts known)
      : tables(std::move(of_tables)), facts(std::move(known)) {}

  std::unique_ptr<Searcher> make_searcher() const override { return tables->make_searcher(); }
  std::string name() const override { return facts.label; }
  Preparation preparation() const override {
    Preparation preparation = tables->preparation();
    preparation.prepare_ns = facts.prepare_ns.value_or(0);
    return preparation;
  }
  std::unique_ptr<Planner> update(const Problem& next, Changes changes) const override {
    auto later = facts.prepare_ns ? nullptr : tables->update(next, changes);
    return later ? std::make_unique<OwnPlanner>(std::move(later), facts) : nullptr;
  }

  std::unique_ptr<Planner> tables;
  OwnFacts facts;
};

/// All that is the same on every space.
class OwnSearcher : public Searcher {
 public:
  Result search(Query query, const Control& control) final {
    is_plain_ = is_plain(control);
    if (!is_plain_) goals_.reset(query, control);
    places_.assign(1, place_of(query.goal));
    for (const Cell goal : control.more_goals) places_.push_back(place_of(goal));
    search_.start = place_of(query.start);
    search_.goals = places_.data();
    search_.goal_count = places_.size();
    search_.keeps_dead_ends = control.wants_partial ? 1 : 0;
    search_.generated = expanded_ = 0;
    search_.faulty_function = nullptr;
    frontier_->clear();
    control_ = &control;
    parent_ = query.start;
    open_start(query);
    return resume(control);
  }

  Result resume(const Control& control) final {
    control_ = &control;
    is_watched_ = !is_plain_ || control.trace != nullptr;
    const Status status = Slicer(control).run([&](std::uint64_t slice) {
      for (; slice > most_at_once_; slice -= most_at_once_) {
        if (const Status so_far = advance(most_at_once_); so_far != Status::limit) return so_far;
        if (control.cancelled && control.cancelled()) return Status::cancelled;
      }
      return advance(slice);
    });
    Result result{.status = status, .expanded = expanded_, .generated = search_.generated};
    const bool is_partial = owes_partial_path(status, control);
    if (status != Status::found && !is_partial) return result;
    set_path_to(is_partial ? nearest_.node() : reached_, result);
    if (control.prices != nullptr) control.prices->settle(result);
    if (is_partial) mark_partial(result);
    return result;
  }

 protected:
  explicit OwnSearcher(const OwnSetup& setup)
      : reopens_(setup.reopens),
        frontier_(setup.functions.make_frontier()),
        most_at_once_(setup.functions.most_at_once),
        dimensions_(setup.dimensions) {
    search_.size = sizeof search_;
    search_.host = this;
    search_.nodes = waiting_.data();
    search_.weight = setup.weight;
    search_.has_own_heuristic = setup.functions.heuristic ? 1 : 0;
  }

  virtual void open_start(Query query) = 0;
  virtual void set_path_to(std::uint64_t ticket, Result& result) = 0;

  /// For `expand` to return.
  int stop(Status status) {
    status_ = status;
    return 0;
  }

  /// The frontier has now ranked the nodes that waited.
  [[gnu::noinline]] void trace_generated() {
    for (const navbench_astar_node& node : std::span(search_.nodes, search_.count)) {
      if (node.is_dropped != 0) continue;
      trace(TraceEvent::Kind::generate, cell_of(node.place), node.g, node.key);
    }
  }
  [[gnu::noinline]] void trace(TraceEvent::Kind kind, Cell cell, double scaled_g, double key) {
    const double g = scaled_g / search_.unit;
    control_->trace->push_back(
        {kind, centre_of(cell), centre_of(parent_), g, std::isinf(key) ? g : key});
  }

  [[gnu::noinline]] void make_room() {
    waiting_.resize(2 * waiting_.size());
    search_.nodes = waiting_.data();
  }

  std::size_t frontier_bytes() const { return frontier_->bytes(); }

  navbench_astar_search search_{};
  std::vector<navbench_astar_node> waiting_ = std::vector<navbench_astar_node>(32);
  const Control* control_ = nullptr;
  std::uint64_t left_ = 0;
  std::uint64_t reached_ = 0;
  bool reopens_;
  bool is_plain_ = true;
  bool is_watched_ = false;
  /// What `expand` threw, which must not pass through a plug-in.
  std::exception_ptr thrown_;
  /// These serve only a search that is watched.
  Cell parent_;
  Goals goals_;
  NearestNode<std::uint64_t, double> nearest_;

 private:
  Status advance(std::uint64_t slice) {
    left_ = slice;
    status_ = Status::no_path;
    try {
      frontier_->run(search_);
    } catch (const Interrupted&) {
      status_ = Status::cancelled;
    }
    expanded_ += slice - left_;
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
    if (search_.faulty_function != nullptr) throw std::runtime_error(fault());
    if (status_ == Status::no_path && control_->trace != nullptr) trace_generated();
    return status_;
  }

  std::string fault() const {
    const Cell cell = cell_of(search_.faulty_place);
    const std::string place =
        dimensions_ == 1 ? fmt::format("vertex {}", cell.x) : to_string(cell, dimensions_);
    if (std::isnan(search_.faulty_value))
      return fmt::format("{} gave NaN at {}", search_.faulty_function, place);
    return fmt::format("{} gave {} at {}, and no cost is below 0", search_.faulty_function,
                       search_.faulty_value, place);
  }

  std::unique_ptr<Frontier> frontier_;
  std::uint64_t most_at_once_;
  int dimensions_;
  std::vector<navbench_astar_place> places_;
  Status status_ = Status::no_path;
  std::uint64_t expanded_ = 0;
};

template <Space S, class Tickets, class Costs>
class SearcherOn final : public OwnSearcher {
 public:
  SearcherOn(const OwnSetup& setup, const S& space, Tickets tickets, Costs costs)
      : OwnSearcher(setup),
        space_(space),
        nodes_(space.make_nodes()),
        tickets_(tickets),
        costs_(costs) {
    costs_.describe(search_);
    search_.expand = expand_guarded;
  }

  bool follow([[maybe_unused]] const Planner& next, Changes /*changes*/) override {
    if constexpr (hooks.follow)
      space_.follow(graph_of<typename S::Shared>(*dynamic_cast<const OwnPlanner&>(next).tables));
    return hooks.follow;
  }

  std::size_t scratch_bytes() const override { return frontier_bytes() + nodes_.bytes(); }

 private:
  using Node = typename S::Node;
  using Link = typename S::Link;
  using Cost = typename S::Cost;
  static constexpr Hooks hooks = hooks_of<S>();

  void open_start(Query query) override {
    if constexpr (hooks.begin_search) space_.begin_search(query, control_->prices);
    start_ = space_.node(query.start);
    goal_ = space_.node(query.goal);
    origin_ = nodes_.reset();
    nodes_[start_].open(origin_, space_.start_link(start_));
    describe(search_.nodes[0], start_, space_.start_link(start_), origin_);
    search_.count = 1;
    nearest_.reset();
    if (control_->wants_partial) offer_as_nearest();
  }

  [[gnu::flatten]] static int expand_guarded(navbench_astar_search* search, std::uint64_t ticket,
                                             double key) {
    auto& self = static_cast<SearcherOn&>(*static_cast<OwnSearcher*>(search->host));
    try {
      return self.expand(ticket, key);
    } catch (...) {
      self.thrown_ = std::current_exception();
      return self.stop(Status::error);
    }
  }

  int expand(std::uint64_t ticket, double key) {
    if (is_watched_ && control_->trace != nullptr) [[unlikely]]
      trace_generated();
    search_.count = 0;
    const Node node = tickets_.node(ticket);
    const Link link = tickets_.link(ticket);
    auto& record = nodes_[node];
    if (!record.is_open_by(link)) return 1;
    if (is_plain_ ? node == goal_ : goals_.contains(space_.cell(node))) [[unlikely]] {
      reached_ = ticket;
      return stop(Status::found);
    }
    if (left_ == 0) return stop(Status::limit);
    --left_;
    const Cost g = record.cost();
    // No route costs less than the origin, so a node closed at that cost is never reopened.
    reopens_ ? record.close() : record.close(origin_);
    std::uint32_t count = 0;
    space_.for_each_successor(node, link, [&](Node next, Cost step, Link via) {
      if constexpr (hooks.look_ahead) space_.look_ahead(next, via, nodes_);
      auto& reached = nodes_[next];
      const Cost cost = g + step;
      if (!costs_.improves(cost, reached.cost())) return;
      reached.open(cost, via);
      if constexpr (hooks.expect) space_.expect(next);
      // Only a vertex can have more successors than there is room for at first.
      if (std::same_as<S, GraphSpace> && count == waiting_.size()) make_room();
      describe(search_.nodes[count++], next, via, cost);
    });
    search_.count = count;
    if (is_watched_) [[unlikely]]
      watch(node, g, key);
    return 1;
  }

  void describe(navbench_astar_node& out, Node node, Link link, Cost cost) const {
    const Cell cell = space_.cell(node);
    out.ticket = tickets_.ticket(node, link);
    out.place = place_of(cell);
    out.g = costs_.to_double(cost - origin_);
    if (search_.has_own_heuristic != 0) return;
    out.h = costs_.estimate(cell, cell_of(search_.goals[0]));
    for (std::uint32_t i = 1; i < search_.goal_count; ++i)
      out.h = std::min(out.h, costs_.estimate(cell, cell_of(search_.goals[i])));
  }

  [[gnu::noinline]] void watch(Node expanded, Cost g, double key) {
    parent_ = space_.cell(expanded);
    if (control_->trace != nullptr)
      trace(TraceEvent::Kind::expand, parent_, costs_.to_double(g - origin_), key);
    if (control_->wants_partial) offer_as_nearest();
  }

  void offer_as_nearest() {
    for (const navbench_astar_node& node : std::span(search_.nodes, search_.count))
      nearest_.offer(node.ticket, goals_.squared_distance_from(cell_of(node.place)), node.g);
  }

  void set_path_to(std::uint64_t ticket, Result& result) override {
    from_goal_.clear();
    Node node = tickets_.node(ticket);
    for (; !(node == start_); node = space_.parent(node, nodes_[node].link()))
      from_goal_.push_back(space_.cell(node));
    from_goal_.push_back(space_.cell(node));
    set_path(result, space_, from_goal_);
  }

  S space_;
  decltype(std::declval<S>().make_nodes()) nodes_;
  Tickets tickets_;
  Costs costs_;
  Node start_{};
  Node goal_{};
  Cost origin_{};
  std::vector<Cell> from_goal_;
};

template <class S, class Tickets, class Costs>
std::unique_ptr<Searcher> searcher_on(const OwnSetup& setup, const S& space, Tickets tickets,
                                      Costs costs) {
  return std::make_unique<SearcherOn<S, Tickets, Costs>>(setup, space, tickets, costs);
}

std::unique_ptr<Planner> plan_tables(const Problem& problem, const SearchPlan& plan,
                                     const OwnSetup& setup) {
  if (problem.map->graph() != nullptr) {
    return std::make_unique<IndexPlanner<HeldGraph>>(
        [=](const HeldGraph& graph) {
          return searcher_on(setup, GraphSpace(*graph), NarrowTickets(), GraphCosts(plan, *graph));
        },
        HeldGraph{problem.map});
  }
  if (problem.map->floors() != nullptr) {
    return std::make_unique<IndexPlanner<FloorTables>>(
        [=](const FloorTables& tables) {
          return searcher_on(setup, FloorSpace(tables), NarrowTickets(), PlainCosts<2>(plan));
        },
        problem.map, problem.rules, plan.pruning);
  }
  if (problem.rules.has_costs()) {
    return std::make_unique<IndexPlanner<PricedTables>>(
        [=](const PricedTables& tables) {
          return searcher_on(setup, PricedSpace(tables), HeadedTickets(tables.extent()),
                             WideCosts(plan, tables));
        },
        problem.world(), problem.rules, plan.pruning);
  }
  if (problem.world().dimensions() == 3) {
    return std::make_unique<IndexPlanner<VoxelTables>>(
        [=](const VoxelTables& tables) {
          return searcher_on(setup, VoxelSpace(tables), VoxelTickets(tables.extent()),
                             PlainCosts<3>(plan));
        },
        problem.world(), problem.rules, plan.pruning);
  }
  return std::make_unique<IndexPlanner<GridTables>>(
      [=](const GridTables& tables) {
        return searcher_on(setup, GridSpace(tables), NarrowTickets(), PlainCosts<2>(plan));
      },
      problem.world(), problem.rules, plan.pruning);
}

}  // namespace

std::unique_ptr<Planner> plan_own_astar(const Problem& problem, const SearchPlan& plan,
                                        const OwnFunctions& functions, OwnFacts facts) {
  const OwnSetup setup{functions, plan.weight, plan.reopens, problem.map->dimensions()};
  return std::make_unique<OwnPlanner>(plan_tables(problem, plan, setup), std::move(facts));
}

}  // namespace navbench::detail
