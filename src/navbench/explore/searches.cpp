#include "navbench/explore/searches.hpp"

#include <fmt/format.h>

#include <map>

#include "navbench/core/error.hpp"
#include "navbench/core/stopwatch.hpp"
#include "navbench/experiment/judge.hpp"
#include "navbench/process/timer.hpp"
#include "navbench/report/figures.hpp"
#include "navbench/results/answers.hpp"
#include "navbench/world/crossings.hpp"
#include "navbench/world/floors.hpp"

namespace navbench::detail::explore {
namespace {

using Notes = std::vector<std::string>;

/// Recording slows a search, so it gets this many times the limit.
constexpr double patience_with_traces = 3;

bool is_past(const Stopwatch& clock, double ms) {
  return static_cast<double>(clock.elapsed_ns()) >= ms * 1e6;
}

struct Timed {
  Result result;
  std::int64_t ns = 0;
};

/// From scratch, as the one query of `navbench run` is.
Timed search_untraced(Engine& engine, Query query, const Worktop& worktop, Notes& notes) {
  const RequestLimits& limits = worktop.limits();
  const Budget& asked = worktop.problem().rules.budget;
  Budget budget = asked;
  budget.max_memory_mb = std::min(asked.max_memory_mb.value_or(INFINITY), limits.search_mb);
  // A timed search is watched more often, so it would meet a cap on memory before the command does.
  if (!asked.max_memory_mb)
    budget.timeout_ms = std::min(asked.timeout_ms.value_or(INFINITY), limits.search_ms);
  engine.forget();
  const Stopwatch clock;
  const auto is_over = [&] { return worktop.is_stopped() || is_past(clock, limits.search_ms); };
  const Timer timer;
  Timed timed{engine.search(query, {.budget = budget, .cancelled = is_over})};
  const Timing timing = timer.stop();
  timed.ns = engine.own_timing().value_or(timing).own_ns();
  worktop.check_not_stopped();

  Result& result = timed.result;
  if (result.status == Status::cancelled ||
      (result.status == Status::timeout && budget.timeout_ms != asked.timeout_ms)) {
    result.status = Status::timeout;
    notes.push_back(fmt::format("Explore stops a search after {}; navbench run does not.",
                                duration(limits.search_ms * 1e6)));
  } else if (ran_out_of_memory(result) && budget.max_memory_mb != asked.max_memory_mb) {
    notes.push_back(fmt::format("Explore stops a search that holds {}; navbench run allows more.",
                                memory(static_cast<std::uint64_t>(limits.search_mb * 1e6))));
  } else if (!result.message.empty()) {
    notes.push_back(fmt::format("Note: {}.", result.message));
  }
  return timed;
}

/// Repeats the search that gave `plain`, and hands its steps to `take` a few at a time, for as long
/// as that gives true. Returns whether it took them all.
template <class Take>
bool record(Engine& engine, Query query, const Result& plain, const Worktop& worktop, Take take) {
  // A timed search comes in short slices, so that the steps are still in the cache when taken. It
  // needs no cap on memory, as it ends where `plain` did.
  Budget budget{.timeout_ms = patience_with_traces * worktop.limits().search_ms,
                .max_memory_mb = INFINITY};
  if (plain.status == Status::timeout || plain.status == Status::limit)
    budget.max_expanded = plain.expanded;
  Trace trace;
  bool wants_more = true;
  const auto drain = [&] {
    wants_more = wants_more && take(trace);
    trace.clear();
    return !wants_more || worktop.is_stopped();
  };
  const Result result =
      engine.search(query, {.budget = budget, .cancelled = drain, .trace = &trace});
  drain();
  worktop.check_not_stopped();
  return wants_more && result.expanded == plain.expanded;
}

/// What the nodes are, where they are not what they seem.
std::string_view nature_of_nodes(const std::string& algorithm) {
  constexpr std::string_view over_corners =
      "The nodes of its graph are corners of walls. Intervals only find those that each end sees.";
  static const std::map<std::string, std::string_view> natures{
      {"visibility-ch", over_corners},
      {"boost-visibility", over_corners},
      {"navmesh", "A node is a polygon, shown at a point of the edge by which it was entered."},
      {"octree",
       "A node is a leaf, shown where it was entered, or with route=centres at its centre."},
      {"boost-octree", "A node is a leaf, shown at its centre."},
      {"hpa", "All its stages are shown together, over gates and over cells, each with its own g."},
      {"hub-labels", "It looks paths up: the nodes are the subgoals whose labels it reads."}};
  const auto found = natures.find(algorithm);
  return found == natures.end() ? "" : found->second;
}

StepKind describe_steps(const StepSurvey& survey, const Engine& engine, const Result& result,
                        Notes& notes) {
  const Algorithm& algorithm = engine.choice().algorithm;
  const StepKind kind = survey.kind(/*may_be_cells=*/!algorithm.on_polygons);
  if (kind == StepKind::none) {
    if (result.expanded != 0U) notes.push_back(algorithm.name + " does not record its steps.");
    return kind;
  }
  if (const auto nature = nature_of_nodes(algorithm.name); !nature.empty())
    notes.emplace_back(nature);
  if (kind == StepKind::intervals) {
    notes.emplace_back(
        "An interval is a part of an edge. Its parent is the point that sees all of it, and g is "
        "the cost to that point.");
  }
  if (survey.has_begun_at_goal() && algorithm.name != "hpa") {
    notes.emplace_back(survey.has_begun_at_start()
                           ? "It searches from both ends, so g is the cost from one or the other."
                           : "It searches from the goal, so g is the cost to the goal.");
  }
  return kind;
}

StepSurvey survey_for(Query query, const Result& result, const Worktop& worktop) {
  const Problem& problem = worktop.problem();
  return {ends_of(result.snapped.value_or(query), problem.rules),
          /*has_cells=*/worktop.atlas().extent().has_value()};
}

void add_picture(Searched& searched, Engine& engine, Query query, const Request& request,
                 const Worktop& worktop) {
  const Result& result = searched.result;
  StepSurvey survey = survey_for(query, result, worktop);
  std::optional<StepPicture> picture;
  if (const auto slice = worktop.slice_for(request))
    picture.emplace(*slice, result.expanded.value_or(0));
  const bool has_storeys = worktop.problem().map->floors() != nullptr;
  const bool is_complete = record(engine, query, result, worktop, [&](Trace& trace) {
    survey.add(trace);
    if (has_storeys) {
      for (TraceEvent& event : trace) event.node = worktop.atlas().shown(event.node);
    }
    if (picture) picture->add(trace);
    return true;
  });
  searched.steps = describe_steps(survey, engine, result, searched.notes);
  if (searched.steps != StepKind::cells) return;
  searched.picture = picture->raster().cropped();
  if (!is_complete) searched.notes.emplace_back("The picture shows only a part of the search.");
}

/// Smooths the path too, as the validator sees it both before and after.
void check(Searched& searched, const Engine& engine, Query query, const Worktop& worktop) {
  Result& result = searched.result;
  Problem problem = worktop.problem();
  // Explore's own limit calls for a time-out as well as a rule does.
  if (!problem.rules.budget.timeout_ms)
    problem.rules.budget.timeout_ms = worktop.limits().search_ms;
  const Inspection seen =
      inspect(problem, query, result, leeway_of(engine.choice(), problem.rules));
  searched.fault = seen.fault;
  if (!seen.fault.empty() || result.path.points.empty()) return;
  if (problem.rules.smoothing != Smoothing::none) {
    const Path original = result.path;
    engine.smooth(result);
    searched.fault = smoothing_fault(problem, seen.ends, original, result);
  }
  if (result.path.kind == PathKind::arcs) return;
  searched.length = (problem.map->floors() ? seen_from_above(result.path) : result.path).length();
}

Searched search_with(Ready& ready, Query query, const Request& request, const Worktop& worktop) {
  constexpr std::int64_t quick_ns = 20'000'000;
  Engine& engine = *ready.engine;
  const Claims claims = engine.claims();
  Searched searched{.algo = ready.typed,
                    .guarantee = describe_guarantee(claims.guarantee, claims.bound, claims.complete,
                                                    claims.metric),
                    .preparation = engine.preparation()};
  Timed timed = search_untraced(engine, query, worktop, searched.notes);
  // A first search also pays for touching its memory.
  if (!std::exchange(ready.has_searched, true) && timed.ns < quick_ns && searched.notes.empty())
    timed = search_untraced(engine, query, worktop, searched.notes);
  searched.result = std::move(timed.result);
  searched.time_ns = timed.ns;
  if (!claims.caveat.empty()) searched.notes.push_back(fmt::format("Caveat: {}.", claims.caveat));

  if (request.wants_picture) add_picture(searched, engine, query, request, worktop);
  check(searched, engine, query, worktop);
  const Atlas& atlas = worktop.atlas();
  searched.ends = atlas.shown(searched.result.snapped.value_or(query));
  searched.path = atlas.shown(searched.result.path);
  return searched;
}

std::vector<double> heuristics_of(const StepList& list, Ready& ready, Cell goal,
                                  const Worktop& worktop) {
  const Engine& engine = *ready.engine;
  if (!ready.heuristic) {
    const Choice& choice = engine.choice();
    if (!choice.algorithm.heuristic) return {};
    ready.heuristic = choice.algorithm.heuristic(
        {engine.prepared()->passable, engine.problem().rules}, choice.options);
  }
  const Stopwatch clock;
  std::vector<double> values;
  values.reserve(list.points.size());
  for (const Position point : list.points) {
    if (values.size() % 1024 == 0) {
      worktop.check_not_stopped();
      if (is_past(clock, worktop.limits().search_ms)) return {};
    }
    values.push_back(ready.heuristic(cell_at(point), goal));
  }
  return values;
}

}  // namespace

Searched search_with(const std::string& algo, const Request& request, Worktop& worktop) {
  const Query query = worktop.atlas().query_at(request.ends);
  Ready* ready = nullptr;
  try {
    ready = &worktop.ready(algo);
  } catch (const InputError& error) {
    return {algo, error.what()};
  }
  return search_with(*ready, query, request, worktop);
}

Traced trace_of(const Request& request, Worktop& worktop) {
  const Query query = worktop.atlas().query_at(request.ends);
  Ready& ready = worktop.ready(request.algos[request.side]);
  Engine& engine = *ready.engine;
  Traced traced;
  const Result result = search_untraced(engine, query, worktop, traced.notes).result;
  const std::size_t most = worktop.limits().events;
  StepSurvey survey = survey_for(query, result, worktop);
  StepLister lister(
      std::min<std::size_t>(most, result.expanded.value_or(0) + result.generated.value_or(0)));
  traced.is_complete = record(engine, query, result, worktop, [&](const Trace& trace) {
    const std::size_t taken = std::min(trace.size(), most - lister.events());
    survey.add(trace);
    lister.add(std::span(trace).first(taken));
    return taken == trace.size();
  });
  traced.list = std::move(lister).finish();
  traced.steps = describe_steps(survey, engine, result, traced.notes);
  if (!traced.is_complete) {
    traced.notes.push_back(
        fmt::format("These are only the first {} of {} expansions, as explore limits the size and "
                    "time of a trace.",
                    grouped(traced.list.step_starts.size()), grouped(result.expanded.value_or(0))));
  }
  if (traced.steps != StepKind::none && !survey.has_begun_at_goal()) {
    traced.heuristics =
        heuristics_of(traced.list, ready, result.snapped.value_or(query).goal, worktop);
  }
  for (Position& point : traced.list.points) point = worktop.atlas().shown(point);
  return traced;
}

}  // namespace navbench::detail::explore
