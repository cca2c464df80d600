#include "navbench/experiment/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "navbench/algorithms/navmesh/navmesh.hpp"
#include "navbench/validate/ground_check.hpp"
#include "navbench/validate/path_check.hpp"
#include "navbench/world/clearance.hpp"

namespace navbench::detail {
namespace {

/// Between costs that we worked out ourselves. It allows for kernels that add √2 as a fraction.
constexpr Tolerance rounding{};

/// Penalties are added exactly, so they must not widen the tolerance enough to hide a step.
double slack_of(const Inspection& seen) {
  return rounding.at(*seen.cost - seen.penalty) + 1e-14 * seen.penalty;
}

bool has_room(const Problem& problem, Cell cell) {
  const auto& [world, rules] = problem;
  const Position centre = centre_of(cell);
  return world.is_free(cell, rules.terrain) &&
         least_clearance(world, rules.terrain, {&centre, 1}, rules.radius) >=
             rules.radius - radius_slack;
}

/// The status that the endpoints alone call for, if any.
std::optional<Status> status_of_endpoints(const Problem& problem, Query query) {
  for (const Cell cell : {query.start, query.goal}) {
    if (!problem.world.extent().contains(cell)) return Status::out_of_bounds;
  }
  if (!has_room(problem, query.start)) return Status::start_blocked;
  if (!has_room(problem, query.goal)) return Status::goal_blocked;
  return std::nullopt;
}

Inspection inspect_path(const Problem& problem, Query query, const Result& result, Leeway leeway) {
  const PathCheck check = (leeway.is_over_mesh ? check_on_ground : check_path)(
      problem.world, problem.rules, query, result.path);
  if (!check.is_legal()) return {"the path " + check.fault};
  Inspection inspection{
      .cost = check.cost, .steps = check.steps, .is_over_mesh = leeway.is_over_mesh};
  if (check.steps) inspection.penalty = check.exposure * problem.rules.avoid_cost;
  if (!result.cost) {
    inspection.fault = "it found a path, but gave no cost";
  } else if (!(std::abs(*result.cost - check.cost) <= slack_of(inspection))) {
    inspection.fault = fmt::format("it gave the cost {:.10g}, but its path costs {:.10g}",
                                   *result.cost, check.cost);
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
  auto ratio = theirs.steps ? allowed_ratio(claims) : std::nullopt;
  if (!claims.exact_on.empty() && claims.exact_on == other.claims->exact_on) ratio = 1;
  if (ratio && *ours.cost > *ratio * (*theirs.cost + slack_of(theirs))) {
    return fmt::format("its cost {:.10g} is {} the {:.10g} of {}", *ours.cost, more_than(*ratio),
                       *theirs.cost, *other.algo);
  }
  if (claims.guarantee == Guarantee::fewest_steps && theirs.steps && ours.steps > theirs.steps) {
    return fmt::format("it takes {} steps, but {} takes {}", *ours.steps, *other.algo,
                       *theirs.steps);
  }
  return "";
}

bool gives_optimum(const Entry& entry) {
  return entry.claims->guarantee == Guarantee::optimal && entry.inspection->steps;
}

/// The cheapest legal path of grid moves, provided that some algorithm claims to have the best.
std::optional<double> optimum_among(std::span<const Entry> entries) {
  std::optional<double> least;
  if (std::ranges::none_of(entries, gives_optimum)) return least;
  for (const Entry& entry : entries) {
    const Inspection& seen = *entry.inspection;
    if (seen.steps && (!least || seen.cost < least)) least = seen.cost;
  }
  return least;
}

}  // namespace

Leeway leeway_of(const Choice& choice, const Rules& rules) {
  return {!choice.claims(rules).own_limit.empty(), is_built_from_mesh(choice)};
}

Inspection inspect(const Problem& problem, Query query, const Result& result, Leeway leeway) {
  const Query asked = result.snapped.value_or(query);
  const Budget& budget = problem.rules.budget;
  const std::string_view status = to_string(result.status);
  if (const auto due = status_of_endpoints(problem, asked)) {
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
  const auto& [world, rules] = problem;
  const Query asked = result.snapped.value_or(query);
  const PathCheck after = check_path(world, rules, asked, result.path);
  if (!after.is_legal()) return "the smoothed path " + after.fault;
  if (rules.smoothing != Smoothing::shortcut) return "";
  const double before = check_path(world, rules, asked, {result.path.kind, original.points}).cost;
  if (after.cost <= before + rounding.at(before)) return "";
  return fmt::format("shortcuts raised the cost from {:.10g} to {:.10g}", before, after.cost);
}

Judge::Judge(Problem problem, Tolerance tolerance)
    : problem_(std::move(problem)),
      tolerance_(tolerance),
      has_default_rules_(problem_.rules.has_diagonals() && !problem_.rules.cut_corners &&
                         problem_.rules.terrain == Terrain() && !problem_.rules.has_costs() &&
                         problem_.rules.radius == 0) {}

void Judge::judge(std::span<const Entry> entries) {
  const auto optimum = optimum_among(entries);
  const auto optimal_answers = std::ranges::count_if(entries, gives_optimum);
  for (const Entry& entry : entries) {
    QueryRecord& record = *entry.record;
    record.fault = fault_of(entry, entries);
    if (const auto reference = reference_for(record)) {
      record.oracle = Oracle::reference;
      if (*reference != ScenarioQuery::unreachable) record.optimum = reference;
    } else if (optimal_answers > (gives_optimum(entry) ? 1 : 0)) {
      record.oracle = Oracle::peers;
      record.optimum = optimum;
    }
  }
}

std::optional<double> Judge::reference_for(const QueryRecord& record) const {
  return has_default_rules_ && !record.result.snapped ? record.reference : std::nullopt;
}

std::string Judge::fault_of(const Entry& entry, std::span<const Entry> entries) {
  if (!entry.inspection->fault.empty()) return entry.inspection->fault;
  const Status status = entry.record->result.status;
  const auto reference = reference_for(*entry.record);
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
  if (const auto reference = reference_for(record)) {
    if (*reference == ScenarioQuery::unreachable) return "";
    return fmt::format("it found no path, but the published length is {}", *reference);
  }
  return are_on_one_island(record.result.snapped.value_or(record.query))
             ? "it found no path, but the endpoints are on one island"
             : "";
}

void Judge::judge_stale(QueryRecord& record) {
  const Result& result = record.result;
  const Query asked = result.snapped.value_or(record.query);
  if (result.status == Status::found) {
    const bool is_legal = check_path(problem_.world, problem_.rules, asked, result.path).is_legal();
    if (!is_legal) record.stale = Stale::hit;
  } else if (result.status == Status::no_path || result.status == Status::start_blocked ||
             result.status == Status::goal_blocked) {
    if (!status_of_endpoints(problem_, asked) && are_on_one_island(asked)) {
      record.stale = Stale::missed;
    }
  }
  const auto reference = reference_for(record);
  record.optimum = reference >= 0.0 && record.stale == Stale::no ? reference : std::nullopt;
  record.oracle = record.optimum ? Oracle::reference : Oracle::none;
}

bool Judge::are_on_one_island(Query query) {
  if (!islands_) {
    islands_.emplace(
        BitRows(passable_world(problem_.world, problem_.rules), problem_.rules.terrain),
        problem_.rules.cut_corners);
  }
  return islands_->id(query.start) == islands_->id(query.goal);
}

}  // namespace navbench::detail
