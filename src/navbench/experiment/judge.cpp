#include "navbench/experiment/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "navbench/core/rule_table.hpp"
#include "navbench/experiment/goal_checks.hpp"
#include "navbench/results/answers.hpp"

namespace navbench::detail {
namespace {

/// Ten digits, unless it takes more to tell two costs apart.
int digits_for(double a, double b) {
  return fmt::format("{:.10g}", a) == fmt::format("{:.10g}", b) ? 17 : 10;
}

/// Penalties are added exactly, so they must not widen the tolerance enough to hide a step.
double slack_of(const PathCheck& check, const Problem& problem) {
  const double penalty = check.steps ? check.exposure * problem.rules.avoid_cost : 0;
  return problem.map->validator().rounding().at(check.cost - penalty) + 1e-14 * penalty;
}

Inspection inspect_path(const Problem& problem, Query query, const Result& result, Leeway leeway) {
  const Validator& validator = problem.map->validator();
  const PathCheck check = validator.check(problem.rules, query, result.path, leeway.is_over_mesh);
  if (!check.is_legal()) return {"the path " + check.fault};
  Inspection inspection{
      .cost = check.cost, .steps = check.steps, .is_over_mesh = leeway.is_over_mesh};
  inspection.metric = check.steps ? problem.map->metric() : Metric::euclidean;
  inspection.slack = slack_of(check, problem);
  inspection.ends = query;
  if (!result.cost) {
    inspection.fault = "it found a path, but gave no cost";
  } else if (!(std::abs(*result.cost - check.cost) <= inspection.slack)) {
    inspection.fault = fmt::format("it gave the cost {0:.{2}g}, but its path costs {1:.{2}g}",
                                   *result.cost, check.cost, digits_for(*result.cost, check.cost));
  } else if (result.through_obstacle.value_or(false) != (check.exposure > 0)) {
    inspection.fault = "it is wrong about whether its path comes within an obstacle's reach";
  }
  return inspection;
}

/// The most that a path may cost, as a multiple of the optimum.
std::optional<double> allowed_ratio(const Claims& claims) {
  if (claims.guarantee == Guarantee::optimal) return 1;
  if (claims.guarantee == Guarantee::bounded) return claims.bound;
  return std::nullopt;
}

std::string more_than(double ratio) {
  return ratio == 1 ? "more than" : fmt::format("more than {} times", ratio);
}

/// Whether each legal path through the cells is one of free segments too, and costs its length.
bool has_plain_lengths(const Rules& rules) { return !rules.has_costs() && !rules.cut_corners; }

/// What an answer proves to be possible in a metric, if anything.
std::optional<double> cost_in(Metric metric, const Entry& entry, const Rules& rules) {
  const Inspection& seen = *entry.inspection;
  if (!seen.cost || seen.is_over_mesh) return std::nullopt;
  if (metric != Metric::euclidean || !has_plain_lengths(rules))
    return seen.metric == metric ? seen.cost : std::nullopt;
  const bool is_smoothed =
      entry.record != nullptr && entry.record->smooth_ns && entry.record->quality;
  return is_smoothed ? std::min(*seen.cost, entry.record->quality->length) : seen.cost;
}

/// How a path is beyond what its claims allow, given the optimum of their metric.
std::string reference_fault(const Entry& entry, double reference, double slack) {
  const double cost = *entry.inspection->cost;
  const auto steps = entry.inspection->steps;
  const Guarantee guarantee = entry.claims->guarantee;
  if (const auto ratio = allowed_ratio(*entry.claims);
      ratio && cost > *ratio * (reference + slack)) {
    return fmt::format("its cost {:.10g} is {} the published {}", cost, more_than(*ratio),
                       reference);
  }
  // No step costs less than 1, so the optimal path has no more steps than its length.
  if (guarantee == Guarantee::fewest_steps &&
      static_cast<double>(steps.value_or(0)) > reference + slack) {
    return fmt::format("it takes {} steps, but the published length is {}", *steps, reference);
  }
  return "";
}

/// How the legal path of `other` disproves a claim of `entry`, if it does.
std::string peer_fault(const Entry& entry, const Entry& other, const Rules& rules) {
  const Claims& claims = *entry.claims;
  const Inspection& ours = *entry.inspection;
  const Inspection& theirs = *other.inspection;
  const auto proven = cost_in(claims.metric, other, rules);
  const double cost = proven.value_or(*theirs.cost);
  auto ratio = proven ? allowed_ratio(claims) : std::nullopt;
  if (!claims.exact_on.empty() && claims.exact_on == other.claims->exact_on) ratio = 1;
  if (ratio && *ours.cost > *ratio * (cost + theirs.slack)) {
    return fmt::format("its cost {0:.{4}g} is {1} the {2:.{4}g} of {3}{5}", *ours.cost,
                       more_than(*ratio), cost, *other.algo, digits_for(*ours.cost, cost),
                       cost < *theirs.cost ? ", once smoothed" : "");
  }
  if (claims.guarantee == Guarantee::fewest_steps && theirs.steps && ours.steps > theirs.steps) {
    return fmt::format("it takes {} steps, but {} takes {}", *ours.steps, *other.algo,
                       *theirs.steps);
  }
  return "";
}

bool gives_optimum(const Entry& entry, Metric metric, const Rules& rules) {
  return entry.claims->guarantee == Guarantee::optimal && entry.claims->metric == metric &&
         cost_in(metric, entry, rules);
}

/// The cheapest legal path in the metric of `entry`, provided that another claims to have the best.
std::optional<double> optimum_for(const Entry& entry, std::span<const Entry> entries,
                                  const Rules& rules) {
  const Metric metric = entry.claims->metric;
  std::optional<double> least;
  bool is_claimed = false;
  for (const Entry& other : entries) {
    if (const auto cost = cost_in(metric, other, rules); cost && (!least || cost < least))
      least = cost;
    is_claimed |= other.inspection != entry.inspection && gives_optimum(other, metric, rules);
  }
  return is_claimed ? least : std::nullopt;
}

Query with_goal(Query query, Cell goal) {
  query.goal = goal;
  return query;
}

/// The status that the endpoints alone call for. One goal that can be searched for is enough.
std::optional<Status> due_status(const Problem& problem, Query asked, std::span<const Cell> goals) {
  Status due = Status::out_of_bounds;
  for (const Cell goal : goals) {
    const auto status =
        problem.map->validator().status_of_endpoints(problem.rules, with_goal(asked, goal));
    if (!status) return std::nullopt;
    if (status != Status::out_of_bounds) due = *status;
  }
  return due;
}

/// For any answer but a path to a goal.
std::string status_fault(const Rules& rules, const Result& result, std::optional<Status> due,
                         Leeway leeway) {
  const std::string_view status = to_string(result.status);
  if (result.status == due.value_or(Status::no_path)) return "";
  const bool gave_up = result.status == Status::limit || result.status == Status::timeout ||
                       result.status == Status::cancelled;
  const bool is_searched = !due || (due == Status::goal_blocked && rules.partial);
  if (is_searched && result.status == Status::error) return "it failed: " + result.message;
  if (due && !(is_searched && gave_up))
    return fmt::format("it answered {} in place of {}", status, to_string(*due));
  if (!gave_up) return fmt::format("it answered {}, but both endpoints are free", status);
  if (result.status == Status::limit &&
      (rules.budget.max_expanded || leeway.has_own_limit || ran_out_of_memory(result)))
    return "";
  if (result.status == Status::timeout && rules.budget.timeout_ms) return "";
  return fmt::format("it gave up as {}, which nothing called for", status);
}

Inspection inspect_partial(const Problem& problem, Cell start, const Result& result,
                           Leeway leeway) {
  if (!result.partial || result.path.points.empty()) return {"it gave no partial path"};
  const auto end = cell_holding(problem, result.path.points.back());
  if (!end) return {"the partial path ends outside the map"};
  const Query ends{start, *end};
  const Validator& validator = problem.map->validator();
  const PathCheck check = validator.check(problem.rules, ends, result.path, leeway.is_over_mesh);
  if (!check.is_legal()) return {"the partial path " + check.fault};
  return {.slack = slack_of(check, problem),
          .is_over_mesh = leeway.is_over_mesh,
          .ends = ends,
          .partial_end = ends.goal,
          .partial_cost = check.cost};
}

Inspection inspect_answer(const Problem& problem, Query asked, std::span<const Cell> goals,
                          const Result& result, Leeway leeway) {
  const auto due = due_status(problem, asked, goals);
  const Status status = result.status;
  const bool owes_partial = problem.rules.partial && status != Status::found &&
                            status != Status::start_blocked && status != Status::out_of_bounds;
  if (result.partial && !owes_partial) return {"it gave a partial path, which nothing called for"};
  if (!due && status == Status::found) {
    const auto& points = result.path.points;
    const auto goal = std::ranges::find_if(goals, [&](Cell cell) {
      return !points.empty() &&
             points.back() == ends_of(with_goal(asked, cell), problem.rules).goal;
    });
    return inspect_path(problem, with_goal(asked, goal == goals.end() ? goals[0] : *goal), result,
                        leeway);
  }
  std::string fault = status_fault(problem.rules, result, due, leeway);
  if (!fault.empty() || !owes_partial) return {std::move(fault)};
  return inspect_partial(problem, asked.start, result, leeway);
}

/// Whether the search saw all that it could reach, or had no need to.
bool ran_to_its_end(const Entry& entry) {
  const Status status = entry.record->result.status;
  return status == Status::no_path || status == Status::goal_blocked;
}

/// Whether lengths that were published in this measure hold under the rules.
bool lengths_hold(Lengths lengths, Metric metric, const Rules& rules) {
  if (first_rule_set(rules, changes_optimum)) return false;
  if (metric == Metric::euclidean) return true;
  return rules.endpoints == Endpoints::centres &&
         rules.has_diagonals() == (lengths != Lengths::four);
}

Query as_searched(const QueryRecord& record) {
  return record.result.snapped.value_or(record.query);
}

}  // namespace

Leeway leeway_of(const Choice& choice, const Rules& rules) {
  return {!choice.claims(rules).own_limit.empty(), choice.is_over_mesh()};
}

Inspection inspect(const Problem& problem, Query query, const Result& result, Leeway leeway,
                   std::span<const Cell> several_goals) {
  const Query asked = result.snapped.value_or(query);
  const auto goals = several_goals.empty() ? std::span(&asked.goal, 1) : several_goals;
  Inspection inspection = inspect_answer(problem, asked, goals, result, leeway);
  inspection.goals.assign(goals.begin(), goals.end());
  return inspection;
}

std::string smoothing_fault(const Problem& problem, Query ends, const Path& original,
                            const Result& result) {
  if (result.status == Status::error) return "smoothing failed: " + result.message;
  const Validator& validator = problem.map->validator();
  const Rules& rules = problem.rules;
  const PathCheck after = validator.check(rules, ends, result.path, false);
  if (!after.is_legal()) return "the smoothed path " + after.fault;
  if (rules.smoothing != Smoothing::shortcut) return "";
  const double before =
      validator.check(rules, ends, {result.path.kind, original.points}, false).cost;
  if (after.cost <= before + validator.rounding().at(before)) return "";
  return fmt::format("shortcuts raised the cost from {:.10g} to {:.10g}", before, after.cost);
}

Judge::Judge(Problem problem, const Scenario& scenario, Lengths lengths, Explain explain)
    : problem_(std::move(problem)),
      tolerance_(scenario.tolerance),
      metric_(lengths == Lengths::euclidean ? Metric::euclidean : scenario.metric),
      references_apply_(lengths_hold(lengths, metric_, problem_.rules)),
      explain_(std::move(explain)) {}

void Judge::judge(std::span<const Entry> entries) {
  const std::vector<Entry> all = with_witnesses(entries);
  for (const Entry& entry : entries) {
    QueryRecord& record = *entry.record;
    record.fault = fault_among(entry, all);
    if (const auto reference = reference_for(entry)) {
      record.oracle = Oracle::reference;
      if (*reference != ScenarioQuery::unreachable) record.optimum = reference;
    } else if (const auto optimum = optimum_for(entry, all, problem_.rules)) {
      record.oracle = Oracle::peers;
      record.optimum = optimum;
    }
  }
}

void Judge::share_euclidean_optimum(std::span<const Entry> entries) const {
  const Rules& rules = problem_.rules;
  if (entries.empty() || !has_plain_lengths(rules)) return;
  const auto reference = metric_ == Metric::euclidean ? published(entries.front()) : std::nullopt;
  std::optional<double> optimum = reference >= 0.0 ? reference : std::nullopt;
  for (const Entry& entry : entries) {
    const bool claims_it = gives_optimum(entry, Metric::euclidean, rules);
    const auto cost = cost_in(Metric::euclidean, entry, rules);
    if (claims_it && entry.record->fault.empty()) {
      optimum = entry.inspection->cost;
      break;
    }
    // A published length that an answer disputes may be for other endpoints, or another map.
    if (claims_it || (cost && optimum && *cost < *optimum - tolerance_.at(*optimum)))
      optimum.reset();
  }
  for (const Entry& entry : entries) {
    if (!entry.inspection->is_over_mesh) entry.record->euclidean_optimum = optimum;
  }
}

std::optional<double> Judge::published(const Entry& entry) const {
  const QueryRecord& record = *entry.record;
  return references_apply_ && !record.result.snapped ? record.reference : std::nullopt;
}

std::optional<double> Judge::reference_for(const Entry& entry) const {
  return entry.claims->metric == metric_ ? published(entry) : std::nullopt;
}

std::string Judge::published_fault(const Entry& entry) const {
  const auto length = published(entry);
  const bool is_its_metric = entry.claims->metric == metric_;
  // The Euclidean optimum is a floor under paths of every kind.
  if (!length || (!is_its_metric && metric_ != Metric::euclidean)) return "";
  if (*length == ScenarioQuery::unreachable)
    return "it found a path, but the scenario says that there is none";
  const double slack = tolerance_.at(*length);
  // Free segments may well be shorter than any path of grid moves, unless they claim to be one.
  auto cost = cost_in(metric_, entry, problem_.rules);
  if (!cost && entry.claims->guarantee == Guarantee::optimal) cost = entry.inspection->cost;
  if (cost && *cost < *length - slack) {
    return fmt::format("its {} {:.10g} is less than the published {}",
                       cost < entry.inspection->cost ? "smoothed length" : "cost", *cost, *length);
  }
  return is_its_metric ? reference_fault(entry, *length, slack) : "";
}

std::vector<Entry> Judge::with_witnesses(std::span<const Entry> entries) {
  std::vector<Entry> all(entries.begin(), entries.end());
  const auto found = std::ranges::find_if(
      entries, [](const Entry& entry) { return entry.inspection->cost.has_value(); });
  if (found == entries.end() || found->inspection->goals.size() < 2) return all;
  if (std::exchange(witnessed_, found->record) != found->record) {
    witnesses_.clear();
    const auto add = [&](bool in_steps) {
      if (auto witness =
              best_single_goal(problem_, reachability(), as_searched(*found->record).start,
                               found->inspection->goals, in_steps))
        witnesses_.push_back(*std::move(witness));
    };
    add(/*in_steps=*/false);
    if (std::ranges::any_of(entries, [](const Entry& entry) {
          return entry.claims->guarantee == Guarantee::fewest_steps;
        }))
      add(/*in_steps=*/true);
  }
  for (const auto& [name, claims, inspection] : witnesses_)
    all.push_back({&name, &claims, &inspection, nullptr});
  return all;
}

std::string Judge::fault_of(const Entry& entry, std::span<const Entry> entries) {
  return fault_among(entry, with_witnesses(entries));
}

std::string Judge::fault_among(const Entry& entry, std::span<const Entry> entries) {
  if (!entry.inspection->fault.empty()) return entry.inspection->fault;
  const Status status = entry.record->result.status;
  const auto reference = published(entry);
  if (status == Status::no_path && entry.claims->complete) {
    if (std::string fault = no_path_fault(entry, entries); !fault.empty()) return fault;
  }
  if ((status == Status::start_blocked || status == Status::goal_blocked) && reference > 0.0) {
    return fmt::format("{}, but the published length is {}: is the scenario for this map?",
                       to_string(status), *reference);
  }
  if (entry.inspection->partial_end) return partial_fault(entry, entries);
  if (status != Status::found || entry.inspection->is_over_mesh) return "";

  if (entry.claims->guarantee == Guarantee::fewest_steps && !entry.inspection->steps) {
    return "it claims the fewest steps, but its path is not made of grid moves";
  }
  std::string fault = published_fault(entry);
  if (!fault.empty() && explain_) {
    if (const std::string cause = explain_(entry.record->query, *reference); !cause.empty())
      fault += "; " + cause;
  }
  for (const Entry& other : entries) {
    if (fault.empty() && other.inspection->cost) fault = peer_fault(entry, other, problem_.rules);
  }
  return fault;
}

std::string Judge::no_path_fault(const Entry& entry, std::span<const Entry> entries) {
  for (const Entry& other : entries) {
    if (!other.inspection->cost || other.inspection->is_over_mesh) continue;
    return fmt::format("it found no path, but {} did", *other.algo);
  }
  const QueryRecord& record = *entry.record;
  if (const auto reference = reference_for(entry)) {
    if (*reference == ScenarioQuery::unreachable) return "";
    return fmt::format("it found no path, but the published length is {}", *reference);
  }
  for (const Cell goal : entry.inspection->goals) {
    const Query query = with_goal(as_searched(record), goal);
    if (!problem_.map->validator().status_of_endpoints(problem_.rules, query) &&
        reachability()(query))
      return "it found no path, but the endpoints are on one island";
  }
  return "";
}

std::string Judge::partial_fault(const Entry& entry, std::span<const Entry> entries) {
  const Inspection& ours = *entry.inspection;
  if (!ran_to_its_end(entry) || !entry.claims->complete || ours.is_over_mesh) return "";
  const auto [start, end] = ours.ends;
  if (std::string fault = nearness_fault(problem_, reachability(), start, ours.goals, end);
      !fault.empty())
    return fault;
  if (entry.claims->guarantee != Guarantee::optimal) return "";
  for (const Entry& other : entries) {
    const Inspection& theirs = *other.inspection;
    if (theirs.partial_end == end && other.claims->metric == entry.claims->metric &&
        other.claims->guarantee == Guarantee::optimal &&
        ours.partial_cost > theirs.partial_cost + theirs.slack) {
      return fmt::format("its partial path costs {:.10g}, but that of {} only {:.10g}",
                         ours.partial_cost, *other.algo, theirs.partial_cost);
    }
  }
  return "";
}

void Judge::judge_stale(const Entry& entry) {
  const Validator& validator = problem_.map->validator();
  QueryRecord& record = *entry.record;
  const Result& result = record.result;
  const Query asked = as_searched(record);
  if (result.status == Status::found) {
    const bool is_legal = validator.check(problem_.rules, asked, result.path, false).is_legal();
    if (!is_legal) record.stale = Stale::hit;
  } else if (result.status == Status::no_path || result.status == Status::start_blocked ||
             result.status == Status::goal_blocked) {
    if (!validator.status_of_endpoints(problem_.rules, asked) && reachability()(asked)) {
      record.stale = Stale::missed;
    }
  }
  const auto reference = reference_for(entry);
  record.optimum = reference >= 0.0 && record.stale == Stale::no ? reference : std::nullopt;
  record.oracle = record.optimum ? Oracle::reference : Oracle::none;
}

const Reachability& Judge::reachability() {
  if (!reaches_) reaches_ = problem_.map->validator().reachability(problem_.rules);
  return reaches_;
}

}  // namespace navbench::detail
