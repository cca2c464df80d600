#include "navbench/planner/engine.hpp"

#include <fmt/format.h>

#include <new>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/core/text.hpp"
#include "navbench/planner/island_check.hpp"
#include "navbench/planner/kept_islands.hpp"
#include "navbench/planner/memory_cap.hpp"

namespace navbench::detail {
namespace {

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

Engine::Engine(const Map& map, const Rules& rules, const Choice& choice,
               const ProgressCallback& on_progress)
    : Engine({map, rules}, choice, Workshop(on_progress)) {}

Engine::Engine(const Problem& problem, const Choice& choice, const Workshop& workshop)
    : Engine(prepare({problem.map, problem.map->resolved(problem.rules)}, choice, workshop)) {}

Engine::Engine(Shared prepared)
    : prepared_(std::move(prepared)),
      searcher_(prepared_->planner->make_searcher()),
      obstacles_(problem().rules.obstacles),
      prices_(problem().rules.has_costs() ? problem().map->cost_model(problem().rules) : nullptr) {}

Engine::Shared Engine::prepare(const Problem& problem, const Choice& choice,
                               const Workshop& workshop) {
  if (const auto refusal = choice.refusal(problem)) {
    throw InputError(fmt::format("{} {}", printable(choice.typed), *refusal));
  }
  const Stopwatch clock;
  const Problem passable{problem.map->passable(problem.rules), problem.rules};
  const std::int64_t passable_ns = problem.rules.has_body() ? clock.elapsed_ns() : 0;
  auto planner = choice.algorithm.prepare(passable, choice.options, workshop);
  if (choice.options.is_on("islands")) {
    planner = with_island_check(std::move(planner), load_or_label_islands(passable, workshop));
  }
  return std::make_shared<const Prepared>(
      Prepared{problem, choice, std::move(planner), passable.map, passable_ns});
}

Engine::Shared Engine::updated(const Prepared& earlier, const Map& next, Changes changes) {
  const Problem edited{next, earlier.problem.rules};
  const Problem passable{next->passable_after(edited.rules, earlier.passable, changes),
                         edited.rules};
  auto planner = earlier.planner->update(passable, next->passable_changes(edited.rules, changes));
  if (!planner) return prepare(edited, earlier.choice, {});
  return std::make_shared<const Prepared>(
      Prepared{edited, earlier.choice, std::move(planner), passable.map, 0, earlier.lineage});
}

void Engine::follow(Shared later, Changes changes) {
  const auto& [map, rules] = later->problem;
  if (later->lineage != prepared_->lineage ||
      !searcher_->follow(*later->planner, map->passable_changes(rules, changes))) {
    searcher_ = later->planner->make_searcher();
  }
  if (prices_) {
    Rules own = rules;
    own.obstacles = obstacles_;
    prices_ = map->cost_model(own);
  }
  prepared_ = std::move(later);
  has_searched_ = stopped_early_ = last_was_from_scratch_ = false;
}

void Engine::forget() {
  searcher_->forget();
  last_asked_.reset();
}

void Engine::avoid(std::vector<Obstacle> obstacles) {
  if (obstacles.empty() && problem().rules.obstacles.empty()) return;
  Problem next = problem();
  next.rules.obstacles = std::move(obstacles);
  next.rules = next.map->resolved(std::move(next.rules));
  if (problem().rules.obstacles.empty()) {
    *this = Engine(prepare(next, choice(), {}));
    return;
  }
  prices_ = next.map->cost_model(next.rules);
  // Among other obstacles, the same query is a new question and no repeat.
  if (next.rules.obstacles != obstacles_) last_was_from_scratch_ = false;
  obstacles_ = std::move(next.rules.obstacles);
  stopped_early_ = false;
}

Claims Engine::claims() const {
  Claims made = choice().claims_on(problem());
  if (made.caveat.empty()) made.caveat = prepared_->planner->caveat();
  return made;
}

Preparation Engine::preparation() const {
  Preparation preparation = prepared_->planner->preparation();
  preparation.build_ns += prepared_->passable_ns;
  return preparation;
}

void Engine::smooth(Result& result) const {
  const Rules& rules = problem().rules;
  if (rules.smoothing == Smoothing::none || (result.status != Status::found && !result.partial))
    return;
  result = or_error([&] {
    result.path = prepared_->passable->smoothed(rules, std::move(result.path), prices_.get());
    return std::move(result);
  });
}

template <class Step>
Result Engine::guarded(const Control& control, Step step) {
  Control full = control;
  if (prices_) full.prices = prices_.get();
  full.capped = searcher_.get();
  full.max_bytes = memory_cap(control.budget, problem().rules.budget);
  Result result = or_error([&] { return step(full); });
  result.snapped = snapped_;
  if (const auto reached = snapped_ ? goal_reached(result) : std::nullopt)
    result.snapped = Query{snapped_->start, several_goals()[*reached]};
  stopped_early_ = result.status == Status::limit || result.status == Status::timeout ||
                   result.status == Status::cancelled;
  if (result.status == Status::limit && searcher_->scratch_bytes() > full.max_bytes) {
    result.message = memory_advice(full.max_bytes);
    capped_bytes_ = scratch_bytes();
    // The memory goes back to the machine, and the search with it.
    searcher_ = prepared_->planner->make_searcher();
    has_searched_ = stopped_early_ = false;
    last_asked_.reset();
  }
  return result;
}

Query Engine::snapped(Query query) const {
  const Rules& rules = problem().rules;
  return rules.snap_radius > 0 ? prepared_->passable->snapped(rules, query) : query;
}

void Engine::expect(std::span<const Query> queries) {
  std::vector<Query> searched;
  for (const Query& query : queries) {
    const Query asked = snapped(query);
    if (!prepared_->passable->endpoint_fault(problem().rules, asked)) searched.push_back(asked);
  }
  searcher_->expect(searched);
}

Result Engine::search(Query query, const Control& control) {
  const Map& map = prepared_->passable;
  const Rules& rules = problem().rules;
  const Query asked = snapped(query);
  snapped_ = asked == query ? std::nullopt : std::optional(asked);
  pursuit_.reset();
  return guarded(control, [&](const Control& full) -> Result {
    if (rules.partial || !full.more_goals.empty()) return pursue(asked, full);
    const auto fault = map->endpoint_fault(rules, asked);
    has_searched_ = !fault;
    if (fault) return {.status = *fault, .expanded = 0, .generated = 0};
    forget_if_repeat(asked, full);
    return searcher_->search(asked, full);
  });
}

void Engine::forget_if_repeat(Query asked, const Control& control) {
  const bool is_repeat = asked == last_asked_ && last_was_from_scratch_;
  if ((is_repeat && !control.reuses_repeats) || control.trace != nullptr) forget();
  last_was_from_scratch_ = !last_asked_ || last_asked_->goal != asked.goal;
  last_asked_ = asked;
}

Result Engine::pursue(Query asked, const Control& control) {
  const bool takes_several = choice().algorithm.takes_several_goals;
  if (!control.more_goals.empty() && !takes_several)
    throw InputError(printable(choice().typed) + " does not support several goals");
  std::vector goals{asked.goal};
  for (const Cell goal : control.more_goals) {
    goals.push_back(snapped({asked.start, goal}).goal);
    if (goals.back() != goal) snapped_ = asked;
  }
  const Pursuit& pursuit = pursuit_.emplace(prepared_->passable, problem().rules, asked.start,
                                            std::move(goals), takes_several);
  has_searched_ = !pursuit.fault();
  if (has_searched_) forget_if_repeat(asked, control);
  return pursuit.search(*searcher_, control);
}

std::span<const Cell> Engine::several_goals() const {
  if (!pursuit_ || pursuit_->goals().size() == 1) return {};
  return pursuit_->goals();
}

std::optional<std::size_t> Engine::goal_reached(const Result& result) const {
  if (result.status != Status::found || result.path.points.empty()) return std::nullopt;
  const auto goals = several_goals();
  const auto reached = std::ranges::find(goals, result.path.points.back(), centre_of);
  if (reached == goals.end()) return std::nullopt;
  return reached - goals.begin();
}

Result Engine::resume(const Control& control) {
  if (!stopped_early_) return {.status = Status::error, .message = "there is no search to resume"};
  return guarded(control, [&](const Control& full) {
    return pursuit_ ? pursuit_->resume(*searcher_, full) : searcher_->resume(full);
  });
}

}  // namespace navbench::detail
