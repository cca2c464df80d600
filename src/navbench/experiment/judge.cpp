#include "navbench/experiment/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/core/rule_table.hpp"

namespace navbench::detail {
namespace {

/// Ten digits, unless it takes more to tell two costs apart.
int digits_for(double a, double b) {
  return fmt::format("{:.10g}", a) == fmt::format("{:.10g}", b) ? 17 : 10;
}

Inspection inspect_path(const Problem& problem, Query query, const Result& result, Leeway leeway) {
  const Validator& validator = problem.map->validator();
  const PathCheck check = validator.check(problem.rules, query, result.path, leeway.is_over_mesh);
  if (!check.is_legal()) return {"the path " + check.fault};
  Inspection inspection{
      .cost = check.cost, .steps = check.steps, .is_over_mesh = leeway.is_over_mesh};
  inspection.metric = check.steps ? problem.map->metric() : Metric::euclidean;
  // Penalties are added exactly, so they must not widen the tolerance enough to hide a step.
  const double penalty = check.steps ? check.exposure * problem.rules.avoid_cost : 0;
  inspection.slack = validator.rounding().at(check.cost - penalty) + 1e-14 * penalty;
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

std::string reference_fault(const Entry& entry, double reference, Tolerance tolerance) {
  if (reference == ScenarioQuery::unreachable) {
    return "it found a path, but the scenario says that there is none";
  }
  const double cost = *entry.inspection->cost;
  const auto steps = entry.inspection->steps;
  const double slack = tolerance.at(reference);
  const Guarantee guarantee = entry.claims->guarantee;
  // Free segments may well be shorter than any path of grid moves.
  if ((steps || guarantee == Guarantee::optimal) && cost < reference - slack) {
    return fmt::format("its cost {:.10g} is less than the published {}", cost, reference);
  }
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
std::string peer_fault(const Entry& entry, const Entry& other) {
  const Claims& claims = *entry.claims;
  const Inspection& ours = *entry.inspection;
  const Inspection& theirs = *other.inspection;
  auto ratio = theirs.metric == claims.metric ? allowed_ratio(claims) : std::nullopt;
  if (!claims.exact_on.empty() && claims.exact_on == other.claims->exact_on) ratio = 1;
  if (ratio && *ours.cost > *ratio * (*theirs.cost + theirs.slack)) {
    return fmt::format("its cost {0:.{4}g} is {1} the {2:.{4}g} of {3}", *ours.cost,
                       more_than(*ratio), *theirs.cost, *other.algo,
                       digits_for(*ours.cost, *theirs.cost));
  }
  if (claims.guarantee == Guarantee::fewest_steps && theirs.steps && ours.steps > theirs.steps) {
    return fmt::format("it takes {} steps, but {} takes {}", *ours.steps, *other.algo,
                       *theirs.steps);
  }
  return "";
}

bool gives_optimum(const Entry& entry, Metric metric) {
  return entry.claims->guarantee == Guarantee::optimal && entry.claims->metric == metric &&
         entry.inspection->metric == metric;
}

/// The cheapest legal path in the metric of `entry`, provided that another claims to have the best.
std::optional<double> optimum_for(const Entry& entry, std::span<const Entry> entries) {
  const Metric metric = entry.claims->metric;
  std::optional<double> least;
  bool is_claimed = false;
  for (const Entry& other : entries) {
    const Inspection& seen = *other.inspection;
    if (seen.metric == metric && (!least || seen.cost < least)) least = seen.cost;
    is_claimed |= &other != &entry && gives_optimum(other, metric);
  }
  return is_claimed ? least : std::nullopt;
}

}  // namespace

Leeway leeway_of(const Choice& choice, const Rules& rules) {
  return {!choice.claims(rules).own_limit.empty(), choice.is_over_mesh()};
}

Inspection inspect(const Problem& problem, Query query, const Result& result, Leeway leeway) {
  const Query asked = result.snapped.value_or(query);
  const Budget& budget = problem.rules.budget;
  const std::string_view status = to_string(result.status);
  if (const auto due = problem.map->validator().status_of_endpoints(problem.rules, asked)) {
    if (result.status == *due) return {};
    return {fmt::format("it answered {} in place of {}", status, to_string(*due))};
  }
  switch (result.status) {
    case Status::found:
      return inspect_path(problem, asked, result, leeway);
    case Status::no_path:
      return {};
    case Status::error:
      return {"it failed: " + result.message};
    case Status::limit:
    case Status::timeout:
    case Status::cancelled:
      if (result.status == Status::limit && (budget.max_expanded || leeway.has_own_limit))
        return {};
      if (result.status == Status::timeout && budget.timeout_ms) return {};
      return {fmt::format("it gave up as {}, which nothing called for", status)};
    default:
      return {fmt::format("it answered {}, but both endpoints are free", status)};
  }
}

std::string smoothing_fault(const Problem& problem, Query query, const Path& original,
                            const Result& result) {
  if (result.status != Status::found) return "smoothing failed: " + result.message;
  const Validator& validator = problem.map->validator();
  const Rules& rules = problem.rules;
  const Query asked = result.snapped.value_or(query);
  const PathCheck after = validator.check(rules, asked, result.path, false);
  if (!after.is_legal()) return "the smoothed path " + after.fault;
  if (rules.smoothing != Smoothing::shortcut) return "";
  const double before =
      validator.check(rules, asked, {result.path.kind, original.points}, false).cost;
  if (after.cost <= before + validator.rounding().at(before)) return "";
  return fmt::format("shortcuts raised the cost from {:.10g} to {:.10g}", before, after.cost);
}

Judge::Judge(Problem problem, const Scenario& scenario, Lengths lengths, Explain explain)
    : problem_(std::move(problem)),
      tolerance_(scenario.tolerance),
      metric_(lengths == Lengths::euclidean ? Metric::euclidean : scenario.metric),
      references_apply_(problem_.rules.has_diagonals() == (lengths != Lengths::four) &&
                        !first_rule_set(problem_.rules, changes_optimum)),
      explain_(std::move(explain)) {}

void Judge::judge(std::span<const Entry> entries) {
  for (const Entry& entry : entries) {
    QueryRecord& record = *entry.record;
    record.fault = fault_of(entry, entries);
    if (const auto reference = reference_for(entry)) {
      record.oracle = Oracle::reference;
      if (*reference != ScenarioQuery::unreachable) record.optimum = reference;
    } else if (const auto optimum = optimum_for(entry, entries)) {
      record.oracle = Oracle::peers;
      record.optimum = optimum;
    }
  }
}

std::optional<double> Judge::reference_for(const Entry& entry) const {
  const QueryRecord& record = *entry.record;
  const bool applies =
      references_apply_ && !record.result.snapped && entry.claims->metric == metric_;
  return applies ? record.reference : std::nullopt;
}

std::string Judge::fault_of(const Entry& entry, std::span<const Entry> entries) {
  if (!entry.inspection->fault.empty()) return entry.inspection->fault;
  const Status status = entry.record->result.status;
  const auto reference = reference_for(entry);
  if (status == Status::no_path) return entry.claims->complete ? no_path_fault(entry, entries) : "";
  if ((status == Status::start_blocked || status == Status::goal_blocked) && reference > 0.0) {
    return fmt::format("{}, but the published length is {}: is the scenario for this map?",
                       to_string(status), *reference);
  }
  if (status != Status::found || entry.inspection->is_over_mesh) return "";

  if (entry.claims->guarantee == Guarantee::fewest_steps && !entry.inspection->steps) {
    return "it claims the fewest steps, but its path is not made of grid moves";
  }
  std::string fault = reference ? reference_fault(entry, *reference, tolerance_) : "";
  if (!fault.empty() && explain_) {
    if (const std::string cause = explain_(entry.record->query, *reference); !cause.empty())
      fault += "; " + cause;
  }
  for (const Entry& other : entries) {
    if (fault.empty() && other.inspection->cost) fault = peer_fault(entry, other);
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
  return is_reachable(record.result.snapped.value_or(record.query))
             ? "it found no path, but the endpoints are on one island"
             : "";
}

void Judge::judge_stale(const Entry& entry) {
  const Validator& validator = problem_.map->validator();
  QueryRecord& record = *entry.record;
  const Result& result = record.result;
  const Query asked = result.snapped.value_or(record.query);
  if (result.status == Status::found) {
    const bool is_legal = validator.check(problem_.rules, asked, result.path, false).is_legal();
    if (!is_legal) record.stale = Stale::hit;
  } else if (result.status == Status::no_path || result.status == Status::start_blocked ||
             result.status == Status::goal_blocked) {
    if (!validator.status_of_endpoints(problem_.rules, asked) && is_reachable(asked)) {
      record.stale = Stale::missed;
    }
  }
  const auto reference = reference_for(entry);
  record.optimum = reference >= 0.0 && record.stale == Stale::no ? reference : std::nullopt;
  record.oracle = record.optimum ? Oracle::reference : Oracle::none;
}

bool Judge::is_reachable(Query query) {
  if (!reaches_) reaches_ = problem_.map->validator().reachability(problem_.rules);
  return reaches_(query);
}

}  // namespace navbench::detail
