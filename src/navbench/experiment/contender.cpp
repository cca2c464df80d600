#include "navbench/experiment/contender.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "navbench/core/stopwatch.hpp"
#include "navbench/process/timer.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/world/level.hpp"

namespace navbench::detail {
namespace {

constexpr std::size_t warm_up_queries = 32;
constexpr double warm_up_ms = 100;
/// Further goals share the last searcher.
constexpr std::size_t max_kept_goals = 64;

std::size_t hash_of_path(const Path& path) {
  const auto* bytes = reinterpret_cast<const char*>(path.points.data());
  return std::hash<std::string_view>()({bytes, path.points.size() * sizeof(Position)});
}

std::string outcome(const Result& result) {
  return result.cost ? fmt::format("cost {}", *result.cost) : std::string(to_string(result.status));
}

std::int64_t time_smoothing(const Engine& engine, Result& result) {
  const Stopwatch clock;
  engine.smooth(result);
  return clock.elapsed_ns();
}

std::vector<Cell> several_goals(Query query, std::vector<Cell> more_goals) {
  if (!more_goals.empty()) more_goals.insert(more_goals.begin(), query.goal);
  return more_goals;
}

/// Where some paths came in parts, one that came whole has its first move at its end. To leave it
/// out would make the mean one of the longer paths alone.
void complete_first_moves(Run& run) {
  const auto came_in_parts = [](const QueryRecord& record) {
    return record.first_move_ns.has_value();
  };
  if (std::ranges::none_of(run.queries, came_in_parts)) return;
  for (QueryRecord& record : run.queries) {
    if (record.result.cost.value_or(0) > 0)
      record.first_move_ns =
          std::min(record.first_move_ns.value_or(record.time_ns), record.time_ns);
  }
}

}  // namespace

Contender::Contender(const Problem& problem, const Choice& choice, const Workload& workload,
                     int threads, bool keep_paths, Workshop workshop)
    : workshop_(std::move(workshop)),
      more_goals_(workload.more_goals),
      inspections_(workload.scenario.queries.size()),
      others_(inspections_.size()),
      path_hashes_(inspections_.size()) {
  const Scenario& scenario = workload.scenario;
  engines_.emplace_back(problem, choice, workshop_);
  claims_ = engines_.front().claims();
  if (!claims_.remembers) fork_until(threads);
  const Preparation preparation = engines_.front().preparation();
  run_ = {.rules = problem.rules,
          .algo = choice.typed,
          .guarantee = claims_.guarantee,
          .bound = claims_.bound,
          .complete = claims_.complete,
          .caveat = claims_.caveat,
          .build_ns = preparation.build_ns,
          .prepare_ns = preparation.prepare_ns,
          .graph_bytes = preparation.graph_bytes,
          .index_bytes = preparation.index_bytes,
          .has_paths = keep_paths};
  run_.metric = claims_.metric;
  run_.load_ns = preparation.load_ns;
  if (preparation.threads > 1) run_.prepare_threads = preparation.threads;
  note_fallback();
  run_.own_limit = claims_.own_limit;
  run_.name = engines_.front().prepared()->planner->name();
  run_.revision = choice.algorithm.revision +
                  (problem.rules.has_costs() ? choice.algorithm.revision_under_costs : 0);
  run_.options = choice.settings(problem);
  leeway_ = leeway_of(choice, problem.rules);
  if (const Level* level = problem.map->level()) {
    run_.level = {level->frame, leeway_.is_over_mesh && level->mesh ? 0 : level->build_ns};
    run_.level->all_floors = problem.map->floors() != nullptr;
    run_.build_ns += run_.level->cells_ns;
  }
  run_.queries.reserve(scenario.queries.size());
  for (const auto& [id, query, reference] : scenario.queries) {
    run_.queries.push_back(
        {.id = id,
         .query = query,
         .reference = reference,
         .bucket = id < scenario.buckets.size() ? scenario.buckets[id] : std::nullopt,
         .goals = several_goals(query, more_goals_)});
  }
}

void Contender::time_preparation_again() {
  constexpr int most_times = 5;
  constexpr std::int64_t long_ns = 1'000'000'000;
  constexpr std::int64_t enough_ns = 100'000'000;
  const Engine& first = engines_.front();
  const std::int64_t cells_ns = run_.level ? run_.level->cells_ns : 0;
  if (first.choice().algorithm.is_foreign || run_.build_ns - cells_ns + run_.prepare_ns > long_ns)
    return;
  const Stopwatch clock;
  for (int times = 1; times < most_times && clock.elapsed_ns() < enough_ns; ++times) {
    const Preparation again = Engine(first.problem(), first.choice(), workshop_).preparation();
    run_.build_ns = std::min(run_.build_ns, again.build_ns + cells_ns);
    run_.prepare_ns = std::min(run_.prepare_ns, again.prepare_ns);
  }
}

void Contender::warm_up(const std::function<bool()>& cancelled, std::size_t first) {
  const std::size_t among = std::min(first, run_.queries.size());
  const std::size_t count = std::min(warm_up_queries, among);
  for (Engine& engine : engines_) {
    const Stopwatch clock;
    Control control{.budget = run_.rules.budget, .cancelled = cancelled, .more_goals = more_goals_};
    for (std::size_t i = 0; i < count; ++i) {
      const double left_ms = warm_up_ms - static_cast<double>(clock.elapsed_ns()) / 1e6;
      if (left_ms <= 0) break;
      // A user's search would run on all the same, and its answer would be lost.
      if (!engine.choice().algorithm.is_foreign)
        control.budget.timeout_ms =
            std::min(left_ms, run_.rules.budget.timeout_ms.value_or(left_ms));
      const std::size_t query = i * among / count;
      keep_other(query, engine, "in the warm-up",
                 engine.search(run_.queries[query].query, control));
    }
  }
}

Inspection Contender::inspected(std::size_t query, const Engine& engine,
                                const Result& result) const {
  return inspect(engine.problem(), run_.queries[query].query, result, leeway_,
                 engine.several_goals());
}

void Contender::keep_other(std::size_t query, const Engine& engine, std::string when,
                           Result result) {
  if (result.status == Status::timeout) return;
  Inspection seen = inspected(query, engine, result);
  result.path = Path();
  others_[query].push_back({std::move(when), std::move(seen), std::move(result)});
}

void Contender::judge_others(std::size_t query, Judge& judge, std::span<const Entry> entries) {
  QueryRecord& record = run_.queries[query];
  for (const auto& [when, inspection, result] : others_[query]) {
    if (!record.fault.empty()) return;
    QueryRecord other{.query = record.query, .result = result, .reference = record.reference};
    const std::string fault = judge.fault_of({&run_.algo, &claims_, &inspection, &other}, entries);
    if (!fault.empty()) record.fault = fmt::format("{}, {}", when, fault);
  }
}

void Contender::expect(std::span<const std::size_t> queries) {
  Engine& engine = engines_.front();
  if (!engine.choice().algorithm.is_foreign) return;
  std::vector<Query> coming;
  coming.reserve(queries.size());
  for (const std::size_t query : queries) coming.push_back(run_.queries[query].query);
  engine.expect(coming);
}

void Contender::end_pass(const Timing& timing) {
  run_.pass_ns.push_back(timing.wall_ns);
  run_.pass_cpu_ns.push_back(timing.cpu_ns);
  all_passes_ += timing;
}

bool Contender::was_disturbed() const {
  // Even a quiet machine takes a few milliseconds now and then.
  constexpr std::int64_t least_ns = 10'000'000;
  return all_passes_.lost_ns > std::max(all_passes_.wall_ns / 10, least_ns);
}

void Contender::begin_pass() {
  for (Engine& engine : engines_) engine.forget();
  next_update_ = 0;
}

void Contender::keep_goals_apart() {
  if (!claims_.keeps_goal) return;
  std::map<Cell, std::size_t> asks_left;
  for (const QueryRecord& record : run_.queries) ++asks_left[record.query.goal];
  // For each engine, the goal that it last served.
  std::vector<Cell> goals;
  for (const QueryRecord& record : run_.queries) {
    const Cell goal = record.query.goal;
    auto slot = std::ranges::find(goals, goal);
    if (slot == goals.end()) {
      slot = std::ranges::find_if(goals, [&](Cell kept) { return asks_left[kept] == 0; });
    }
    if (slot == goals.end() && goals.size() < max_kept_goals) slot = goals.emplace(slot);
    if (slot == goals.end()) --slot;
    *slot = goal;
    --asks_left[goal];
    engine_of_.push_back(slot - goals.begin());
  }
  fork_until(goals.size());
}

void Contender::note_fallback() {
  std::string caveat = engines_.front().prepared()->planner->caveat();
  if (caveat.empty()) return;
  run_.fell_back = true;
  run_.caveat = std::move(caveat);
}

void Contender::fork_until(std::size_t engines) {
  while (engines_.size() < engines) engines_.push_back(engines_.front().fork());
}

void Contender::prepare_again(const Problem& problem) {
  const Choice choice = engines_.front().choice();
  const std::size_t engines = engines_.size();
  engines_.clear();
  engines_.emplace_back(problem, choice, workshop_);
  fork_until(engines);
}

std::int64_t Contender::follow(const Map& next, Changes changes) {
  const Timer timer;
  engines_.front().update(next, changes);
  for (Engine& other : std::span(engines_).subspan(1))
    other.follow(engines_.front().prepared(), changes);
  const Timing timing = timer.stop();
  note_fallback();
  const std::int64_t overhead_ns = engines_.front().follow_overhead_ns();
  return overhead_ns > 0 ? timing.wall_ns - overhead_ns : timing.own_ns();
}

void Contender::add_update(std::int64_t time_ns) {
  if (next_update_ == update_ns_.size()) update_ns_.push_back(time_ns);
  std::int64_t& fastest = update_ns_[next_update_++];
  fastest = std::min(fastest, time_ns);
}

Updates Contender::updates() const {
  Updates updates{.count = update_ns_.size()};
  for (const std::int64_t time_ns : update_ns_) {
    updates.time_ns += time_ns;
    updates.worst_ns = std::max(updates.worst_ns, time_ns);
  }
  return updates;
}

Timing Contender::ask(std::size_t query, int thread, const Control& control) {
  QueryRecord& record = run_.queries[query];
  Engine& engine = engines_[engine_of_.empty() ? thread : engine_of_[query]];
  const Timer timer;
  Result result = engine.search(record.query, control);
  const Timing around = timer.stop();
  const Timing timing = engine.own_timing().value_or(around);
  const std::int64_t time_ns = timing.own_ns();

  if (result.status != Status::found) result.cost.reset();
  const std::size_t path_hash = hash_of_path(result.path);
  if (run_.pass_ns.empty()) {
    inspections_[query] = inspected(query, engine, result);
    path_hashes_[query] = path_hash;
    const auto goal = engine.goal_reached(result);
    record.reached = goal ? record.goals[*goal] : inspections_[query].partial_end;
    if (inspections_[query].cost || inspections_[query].partial_end) shape(query, engine, result);
    if (!run_.has_paths) result.path = Path();
    record.result = std::move(result);
    record.time_ns = time_ns;
    record.first_move_ns = engine.first_move_ns();
    return timing;
  }
  if (result.status == record.result.status) record.time_ns = std::min(record.time_ns, time_ns);
  if (const auto first_move_ns = record.first_move_ns ? engine.first_move_ns() : std::nullopt)
    record.first_move_ns = std::min(record.first_move_ns, first_move_ns);
  compare_with_first(query, engine, result, path_hash);
  if (record.smooth_ns && path_hash == path_hashes_[query]) {
    record.smooth_ns = std::min(*record.smooth_ns, time_smoothing(engine, result));
  }
  return timing;
}

void Contender::shape(std::size_t query, const Engine& engine, Result& result) {
  QueryRecord& record = run_.queries[query];
  const Problem& problem = engine.problem();
  if (problem.rules.smoothing != Smoothing::none) {
    const Path original = result.path;
    record.smooth_ns = time_smoothing(engine, result);
    if (auto fault = smoothing_fault(problem, inspections_[query].ends, original, result);
        !fault.empty()) {
      inspections_[query].fault = std::move(fault);
      return;
    }
  }
  if (!result.partial) record.quality = problem.map->quality(problem.rules, result.path);
}

void Contender::compare_with_first(std::size_t query, const Engine& engine, const Result& result,
                                   std::size_t path_hash) {
  QueryRecord& record = run_.queries[query];
  const Result& first = record.result;
  const bool same_outcome = result.status == first.status && result.cost == first.cost;
  if (same_outcome && path_hash == path_hashes_[query] && result.expanded == first.expanded &&
      result.generated == first.generated) {
    return;
  }
  const std::string when = fmt::format("in pass {}", run_.pass_ns.size() + 1);
  // A clock stops a search at a different point each time, and memory is held from earlier ones.
  const auto was_cut_short = [](const Result& answer) {
    return answer.status == Status::timeout || ran_out_of_memory(answer);
  };
  if (was_cut_short(result) || was_cut_short(first)) return keep_other(query, engine, when, result);
  record.unstable = true;
  std::string fault = inspected(query, engine, result).fault;
  if (fault.empty() && !same_outcome) {
    fault = fmt::format("its answer changed from {} to {}", outcome(first), outcome(result));
  }
  if (std::string& kept = inspections_[query].fault; kept.empty() && !fault.empty()) {
    kept = fmt::format("{}, {}", when, fault);
  }
}

Run Contender::finish() && {
  for (const Engine& engine : engines_) {
    // It is one thread's.
    run_.scratch_bytes = engine_of_.empty() ? std::max(run_.scratch_bytes, engine.scratch_bytes())
                                            : run_.scratch_bytes + engine.scratch_bytes();
  }
  complete_first_moves(run_);
  return std::move(run_);
}

}  // namespace navbench::detail
