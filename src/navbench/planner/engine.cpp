#include "navbench/planner/engine.hpp"

#include <fmt/format.h>

#include <cmath>
#include <new>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/domain/cells/smooth.hpp"
#include "navbench/planner/island_check.hpp"
#include "navbench/world/clearance.hpp"
#include "navbench/world/snap.hpp"

namespace navbench::detail {
namespace {

Query snap_endpoints(const World& world, const Rules& rules, Query query) {
  const auto snap = [&](Cell cell) {
    return nearest_free_cell(world, rules.terrain, cell, rules.snap_radius).value_or(cell);
  };
  return {snap(query.start), snap(query.goal)};
}

std::optional<Status> endpoint_fault(const World& world, const Terrain& terrain, Query query) {
  const Extent extent = world.extent();
  if (!extent.contains(query.start) || !extent.contains(query.goal)) return Status::out_of_bounds;
  if (!world.is_free(query.start, terrain)) return Status::start_blocked;
  if (!world.is_free(query.goal, terrain)) return Status::goal_blocked;
  return std::nullopt;
}

void check_cost_array(const Problem& problem) {
  const auto& [world, rules] = problem;
  if (!rules.cost_array.is_set() || rules.cost_array.extent() == world.extent()) return;
  throw InputError(fmt::format("the cost array is {}, but the map is {}",
                               to_string(rules.cost_array.extent(), world.dimensions()),
                               to_string(world.extent(), world.dimensions())));
}

/// Where the passable world changes, which for a body is beyond the boxes.
std::vector<Box> as_felt(Changes changes, const Problem& problem) {
  const auto margin =
      static_cast<int>(std::ceil(std::min<double>(problem.rules.radius, Grid::max_side)));
  std::vector<Box> boxes;
  for_each_change(changes, problem.world.extent(), margin, [&](Box box) { boxes.push_back(box); });
  return boxes;
}

template <class Step>
Result or_error(Step step) {
  try {
    return step();
  } catch (const std::bad_alloc&) {
    return {.status = Status::error, .message = "out of memory"};
  } catch (const std::exception& error) {
    return {.status = Status::error, .message = error.what()};
  } catch (...) {
    return {.status = Status::error, .message = "something was thrown that is no std::exception"};
  }
}

}  // namespace

Engine::Engine(const World& world, const Rules& rules, const Choice& choice,
               const ProgressCallback& on_progress)
    : Engine(prepare({world, resolved(rules, world.dimensions())}, choice, on_progress)) {}

Engine::Engine(Shared prepared)
    : prepared_(std::move(prepared)), searcher_(prepared_->planner->make_searcher()) {
  if (problem().rules.has_costs()) {
    prices_ = std::make_shared<const CostModel>(problem().world, problem().rules);
  }
}

Engine::Shared Engine::prepare(const Problem& problem, const Choice& choice,
                               const ProgressCallback& on_progress) {
  if (const auto refusal = choice.refusal(problem)) {
    throw InputError(fmt::format("{} {}", printable(choice.typed), *refusal));
  }
  check_cost_array(problem);
  const Stopwatch clock;
  const Problem passable{passable_world(problem.world, problem.rules), problem.rules};
  const std::int64_t passable_ns = problem.rules.radius > 0 ? clock.elapsed_ns() : 0;
  auto planner = choice.algorithm.prepare(passable, choice.options, on_progress);
  if (choice.options.is_on("islands")) {
    planner = with_island_check(std::move(planner), label_islands(passable));
  }
  return std::make_shared<const Prepared>(
      Prepared{problem, choice, std::move(planner), passable.world, passable_ns});
}

Engine::Shared Engine::updated(const Prepared& earlier, const World& next, Changes changes) {
  const Problem edited{next, earlier.problem.rules};
  const Problem passable{passable_world(next, edited.rules), edited.rules};
  auto planner = earlier.planner->update(passable, as_felt(changes, edited));
  if (!planner) return prepare(edited, earlier.choice, ignore_progress);
  return std::make_shared<const Prepared>(
      Prepared{edited, earlier.choice, std::move(planner), passable.world, 0, earlier.lineage});
}

void Engine::follow(Shared later, Changes changes) {
  if (later->lineage != prepared_->lineage ||
      !searcher_->follow(*later->planner, as_felt(changes, problem()))) {
    searcher_ = later->planner->make_searcher();
  }
  if (prices_) {
    Rules rules = later->problem.rules;
    rules.obstacles = obstacles();
    prices_ = std::make_shared<const CostModel>(later->problem.world, rules);
  }
  prepared_ = std::move(later);
  has_searched_ = stopped_early_ = last_was_from_scratch_ = false;
}

void Engine::forget() {
  searcher_->forget();
  last_asked_.reset();
}

std::vector<Obstacle> Engine::obstacles() const {
  return prices_ ? prices_->obstacles() : std::vector<Obstacle>();
}

void Engine::avoid(std::vector<Obstacle> obstacles) {
  if (obstacles.empty() && problem().rules.obstacles.empty()) return;
  Problem next = problem();
  next.rules.obstacles = std::move(obstacles);
  next.rules = resolved(std::move(next.rules), next.world.dimensions());
  if (problem().rules.obstacles.empty()) {
    *this = Engine(prepare(next, choice(), ignore_progress));
    return;
  }
  prices_ = std::make_shared<const CostModel>(next.world, next.rules);
  stopped_early_ = false;
}

Preparation Engine::preparation() const {
  Preparation preparation = prepared_->planner->preparation();
  preparation.build_ns += prepared_->passable_ns;
  return preparation;
}

void Engine::smooth(Result& result) const {
  const Rules& rules = problem().rules;
  if (rules.smoothing == Smoothing::none || result.status != Status::found) return;
  // An outside algorithm may answer with anything, and what is not on the map is left to be judged.
  const Extent extent = problem().world.extent();
  const auto within = [](double at, int size) { return at >= -0.5 && at < size - 0.5; };
  for (const auto [x, y, z] : result.path.points) {
    if (!within(x, extent.width) || !within(y, extent.height) || !within(z, extent.depth)) return;
  }
  result = or_error([&] {
    result.path =
        smoothed(result.path, rules.smoothing, Sight(prepared_->passable, rules), prices_.get());
    return std::move(result);
  });
}

template <class Step>
Result Engine::guarded(const Control& control, Step step) {
  Result result = or_error([&] {
    if (!prices_) return step(control);
    Control priced = control;
    priced.prices = prices_.get();
    return step(priced);
  });
  result.snapped = snapped_;
  stopped_early_ = result.status == Status::limit || result.status == Status::timeout ||
                   result.status == Status::cancelled;
  return result;
}

Result Engine::search(Query query, const Control& control) {
  const World& world = prepared_->passable;
  const Rules& rules = problem().rules;
  const Query asked = rules.snap_radius > 0 ? snap_endpoints(world, rules, query) : query;
  snapped_ = asked == query ? std::nullopt : std::optional(asked);
  return guarded(control, [&](const Control& full) -> Result {
    const auto fault = endpoint_fault(world, rules.terrain, asked);
    has_searched_ = !fault;
    if (fault) return {.status = *fault, .expanded = 0, .generated = 0};
    const bool is_repeat = asked == last_asked_ && last_was_from_scratch_;
    if ((is_repeat && !full.reuses_repeats) || full.trace != nullptr) forget();
    last_was_from_scratch_ = !last_asked_ || last_asked_->goal != asked.goal;
    last_asked_ = asked;
    return searcher_->search(asked, full);
  });
}

Result Engine::resume(const Control& control) {
  if (!stopped_early_) return {.status = Status::error, .message = "there is no search to resume"};
  return guarded(control, [&](const Control& full) { return searcher_->resume(full); });
}

}  // namespace navbench::detail
