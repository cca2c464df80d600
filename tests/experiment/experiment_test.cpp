#include <gmock/gmock.h>

#include <cmath>
#include <set>

#include "navbench/core/error.hpp"
#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/runner.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using test::grid_of;
using testing::ElementsAre;
using testing::HasSubstr;
using Script = std::function<Result()>;

/// Answers every query by calling a script.
class Scripted final : public Planner, public Searcher {
 public:
  explicit Scripted(Script script) : script_(std::move(script)) {}
  std::unique_ptr<Searcher> make_searcher() const override {
    return std::make_unique<Scripted>(script_);
  }
  Preparation preparation() const override { return {}; }
  Result search(Query /*query*/, const Control& /*control*/) override { return script_(); }
  std::size_t scratch_bytes() const override { return 0; }

 private:
  Script script_;
};

Algorithm scripted(const std::string& name, const Script& script, const Claims& claims = {}) {
  return {
      .name = name,
      .claims = [claims](const Rules&, const Options&) { return claims; },
      .prepare = [script](const Problem&, const Options&,
                          const ProgressCallback&) { return std::make_unique<Scripted>(script); }};
}

void ignore(const std::string& /*note*/) {}

Results compare(const Registry& registry, const std::vector<std::string>& names,
                const Workload& workload, const Rules& rules = {}, const RunOptions& options = {}) {
  const Problem problem{workload.world(), resolved(rules, workload.world().dimensions())};
  return run_experiment(workload, rules, choose_algorithms(registry, names, problem, ignore),
                        options);
}

Result found(std::vector<Position> points, PathKind kind = PathKind::grid_moves) {
  const Path path{kind, std::move(points)};
  return {.status = Status::found, .cost = path.length(), .path = path};
}

/// From 0,0 to 2,1, the optimum is 1 + √2 in two steps.
Workload one_query(std::optional<double> reference = {}, std::string_view map = ".../...") {
  return {"m", grid_of(map), {{{0, {{0, 0}, {2, 1}}, reference}}}};
}

Workload many_queries() {
  const World world = grid_of("....@.../.@@.@.@./.@..@.../...@@.@.");
  return {"m", world, random_queries(world, {}, 300, 1)};
}

TEST(Judging, HoldsEachAnswerToItsClaims) {
  const double optimum = 1 + std::sqrt(2);
  const Result best = found({{0, 0}, {1, 1}, {2, 1}});
  const Result detour = found({{0, 0}, {2, 0}, {2, 1}});
  const Result straight = found({{0, 0}, {2, 1}}, PathKind::free_segments);
  const Result no_path{.status = Status::no_path};
  Result mispriced = best;
  mispriced.cost = 2;
  const Claims any_path{.guarantee = Guarantee::valid_only};
  const Claims fewest{.guarantee = Guarantee::fewest_steps};
  const Claims on_leaves{.guarantee = Guarantee::valid_only, .exact_on = "leaves"};

  const struct {
    Result answer;
    Claims claims;
    Workload workload;
    /// Empty for a right answer.
    std::string fault;
    std::optional<std::pair<Result, Claims>> peer{};
    Rules rules{};
  } cases[] = {
      {best, {}, one_query(optimum), ""},
      {best, {}, one_query({}, ".../.@."), "the path enters the blocked cell 1,1"},
      {mispriced, any_path, one_query(), "it gave the cost 2, but its path costs 2.414213562"},
      {detour, {}, one_query(optimum), "its cost 3 is more than the published 2.41"},
      {best, {}, one_query(2.4143), "is less than the published 2.4143"},
      {best, any_path, one_query(3), "is less than the published 3"},
      {best, {}, one_query(-1), "the scenario says that there is none"},
      {detour, {}, one_query(optimum), "", {}, {.moves = 4}},
      {best, {}, one_query(9), "", {}, {.cut_corners = true}},
      {best, {}, one_query(9), "", {}, {.terrain = Terrain::parse("T=1")}},
      {detour,
       {},
       one_query(),
       "its cost 3 is more than the 2.414213562 of peer",
       {{best, any_path}}},
      {best, {}, one_query(), "", {{straight, any_path}}},
      {straight, any_path, one_query(optimum), ""},
      {detour, {Guarantee::bounded, 1.25}, one_query(optimum), ""},
      {detour, {Guarantee::bounded, 1.2}, one_query(optimum), "more than 1.2 times the published"},
      {detour, {Guarantee::bounded, 1.2}, one_query(), "more than 1.2 times the", {{best, {}}}},
      {detour, fewest, one_query(), "it takes 3 steps, but peer takes 2", {{best, {}}}},
      {detour, fewest, one_query(optimum), "it takes 3 steps, but the published length"},
      {straight, fewest, one_query(), "not made of grid moves"},
      {detour,
       on_leaves,
       one_query(),
       "more than the 2.236067977 of peer",
       {{straight, on_leaves}}},
      {no_path, {}, one_query(optimum), "it found no path, but the published length"},
      {no_path, {}, one_query(), "it found no path, but peer did", {{detour, any_path}}},
      {no_path, {}, one_query(), "the endpoints are on one island"},
      {no_path, {.complete = false}, one_query(optimum), ""},
      {no_path, {}, one_query({}, ".@./@.."), ""},
      {no_path, {}, one_query(-1, ".@./@.."), ""},
      {no_path, {}, one_query(-1, ".@./@.."), "one island", {}, {.cut_corners = true}},
      {{.status = Status::goal_blocked}, {}, one_query(), "but both endpoints are free"},
      {best, {}, one_query({}, "@../..."), ""},
      {best, {}, one_query(optimum, "@../..."), "is the scenario for this map?"},
      {found({{1, 0}, {2, 1}}), {}, one_query(optimum, "@../..."), "", {}, {.snap_radius = 1}},
      {{.status = Status::error, .message = "oops"}, {}, one_query(), "it failed: oops"},
      {{.status = Status::limit}, {}, one_query(), "it gave up as limit"},
      {{.status = Status::timeout}, {}, one_query(), "it gave up as timeout"},
      {{.status = Status::limit}, {}, one_query(optimum), "", {}, {.budget = {.max_expanded = 1}}},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(&c - cases);
    Registry registry;
    std::vector<std::string> names{"tested"};
    registry.add(scripted("tested", [&c] { return c.answer; }, c.claims));
    if (c.peer) {
      registry.add(
          scripted(names.emplace_back("peer"), [&c] { return c.peer->first; }, c.peer->second));
    }
    const std::string fault =
        compare(registry, names, c.workload, c.rules).runs[0].queries[0].fault;
    EXPECT_THAT(fault, HasSubstr(c.fault));
    EXPECT_EQ(fault.empty(), c.fault.empty()) << fault;
  }
}

TEST(Judging, DoesNotCheckAnAlgorithmAgainstItself) {
  const auto first = [](const std::vector<std::string>& names, const Workload& workload) {
    return compare({}, names, workload).runs[0].queries[0];
  };
  EXPECT_EQ(first({"astar", "greedy"}, one_query()).oracle, Oracle::none);
  EXPECT_EQ(first({"greedy", "astar"}, one_query()).oracle, Oracle::peers);
  EXPECT_EQ(first({"astar", "dijkstra"}, one_query()).optimum, 1 + std::sqrt(2));
  EXPECT_EQ(first({"astar"}, one_query(2.41421356)).oracle, Oracle::reference);
}

TEST(Runner, NoticesWhatChangesBetweenPasses) {
  Registry registry;
  registry.add(scripted("drifts", [calls = 0U]() mutable {
    Result result = found({{0, 0}, {1, 1}, {2, 1}});
    result.expanded = ++calls;
    return result;
  }));
  registry.add(scripted("decays", [calls = 0]() mutable {
    return found({{0, 0}, {++calls == 3 ? 2.0 : 1.0, 0}, {2, 1}});
  }));
  const Results results =
      compare(registry, {"drifts", "decays"}, one_query(), {}, {.warm_up = false});
  EXPECT_TRUE(results.runs[0].queries[0].unstable);
  EXPECT_EQ(results.runs[0].queries[0].fault, "");
  EXPECT_THAT(results.runs[1].queries[0].fault, HasSubstr("in pass 3, its answer changed"));
}

TEST(Runner, ReportsAFailureInTheWarmUp) {
  Registry registry;
  int calls = 0;
  registry.add(scripted("shaky", [&] {
    return calls++ == 0 ? Result{.message = "lost"} : found({{0, 0}, {1, 1}, {2, 1}});
  }));
  EXPECT_EQ(compare(registry, {"shaky"}, one_query()).runs[0].queries[0].fault,
            "in the warm-up, it failed: lost");
}

TEST(Runner, JudgesALaterAnswerToAQueryThatFirstTimedOut) {
  Registry registry;
  int calls = 0;
  registry.add(scripted(
      "late", [&] { return Result{.status = calls++ == 0 ? Status::timeout : Status::no_path}; }));
  const Results results =
      compare(registry, {"late"}, one_query(), {.budget = {.timeout_ms = 1e6}}, {.warm_up = false});
  EXPECT_THAT(results.runs[0].queries[0].fault, HasSubstr("in pass 2, it found no path"));
}

TEST(Runner, BeginsNoPassOnceItHasHadEnough) {
  EXPECT_EQ(
      compare(Registry(), {"astar"}, one_query(), {}, {.enough_ns = -1}).runs[0].pass_ns.size(),
      1U);
}

TEST(Lineup, KnowsWhichHeuristicAutoIs) {
  const auto caveat = [](const Rules& rules) {
    return compare(Registry(), {"astar", "boost-astar:heuristic=octile"}, one_query(), rules)
        .runs[0]
        .twin_caveat;
  };
  EXPECT_EQ(caveat({}), "");
  EXPECT_NE(caveat({.moves = 4}), "");
}

TEST(Runner, WarmsUpAndThenInterleavesItsPasses) {
  Registry registry;
  std::string order;
  for (const std::string name : {"a", "b"}) {
    registry.add(scripted(name, [&order, name] {
      order += name;
      return found({{0, 0}, {1, 1}, {2, 1}});
    }));
  }
  const auto run = compare(registry, {"a", "b"}, one_query(), {}, {.repeat = 2}).runs[0];
  EXPECT_EQ(order, "ababab");
  EXPECT_EQ(run.queries[0].time_ns, std::min(run.pass_ns.at(0), run.pass_ns.at(1)));
  EXPECT_TRUE(run.queries[0].result.path.points.empty());
}

TEST(Runner, GivesTheSameAnswersOnAnyNumberOfThreads) {
  const auto run_on = [](int threads) {
    return compare({}, {"astar"}, many_queries(), {}, {.threads = threads, .keep_paths = true})
        .runs[0];
  };
  const auto one = run_on(1);
  const auto four = run_on(4);
  EXPECT_EQ(summarize(four).wrong, 0U);
  EXPECT_GT(summarize(four).no_path, 0U);
  for (std::size_t i = 0; i < one.queries.size(); ++i) {
    EXPECT_TRUE(one.queries[i].result == four.queries[i].result) << i;
  }
}

TEST(Runner, ReportsProgressAndStopsWhenCancelled) {
  std::size_t done = 0;
  RunOptions options{.threads = 2, .progress = [&](const Progress& now) { done = now.done; }};
  compare({}, {"astar"}, many_queries(), {}, options);
  EXPECT_EQ(done, 900U);

  options.cancelled = [&] { return done >= 100; };
  EXPECT_THROW(compare({}, {"astar"}, many_queries(), {}, options), Cancelled);
  done = 0;
  EXPECT_THROW(compare({}, {"astar"}, many_queries(), {}, options), Cancelled);
  EXPECT_LE(done, 600U);
}

TEST(Judge, ComparesCostsOnlyWithinOneMetric) {
  Registry registry;
  for (const Metric metric : {Metric::grid_moves, Metric::euclidean}) {
    Algorithm straight = registry.choose("theta").algorithm;
    straight.name = to_string(metric);
    straight.options.pop_back();
    straight.claims = [metric](const Rules&, const Options&) { return Claims{.metric = metric}; };
    registry.add(straight);
  }
  const Workload workload{"open", grid_of(".../..."), {{{0, {{0, 0}, {2, 1}}, 2.41421356}}}};
  const std::vector lineup{registry.choose("grid moves"), registry.choose("euclidean"),
                           registry.choose("astar")};
  const auto runs = run_experiment(workload, {}, lineup).runs;
  EXPECT_THAT(runs[0].queries[0].fault, testing::HasSubstr("less than the published"));
  EXPECT_EQ(runs[1].metric, Metric::euclidean);
  EXPECT_EQ(runs[1].queries[0].fault, "");
  EXPECT_EQ(runs[1].queries[0].oracle, Oracle::none);
  EXPECT_EQ(runs[2].queries[0].fault, "");
}

TEST(Workload, SamplesEvenlyAndKeepsIds) {
  const auto workload = choose_queries(grid_of("..."), {}, {}, {.random = 10, .sample = 4}, ignore);
  std::vector<std::size_t> ids;
  ids.reserve(4);
  for (const ScenarioQuery& query : workload.scenario.queries) ids.push_back(query.id);
  EXPECT_THAT(ids, ElementsAre(0, 2, 5, 7));
  EXPECT_EQ(workload.source, "4 of the 10 queries at random (seed 1)");
  EXPECT_EQ(choose_queries(test::voxels_of({2, 2, 2}), {}, {}, {}, ignore).scenario.queries.size(),
            20U);
}

TEST(Workload, DrawsRandomQueriesFromEveryFreeCellAndNoOther) {
  VoxelsBuilder builder({200, 3, 3}, /*blocked=*/true);
  const std::set<Cell> free{{0, 0, 0}, {63, 1, 1}, {64, 1, 1}, {70, 1, 1}, {199, 2, 2}};
  for (const Cell cell : free) builder.set(cell, false);
  const World world = std::move(builder).build();
  const auto queries = random_queries(world, {}, 100, 7).queries;
  std::set<Cell> drawn;
  for (const ScenarioQuery& entry : queries) drawn.insert({entry.query.start, entry.query.goal});
  EXPECT_TRUE(drawn == free);
  EXPECT_EQ(hash_queries(queries), hash_queries(random_queries(world, {}, 100, 7).queries));
  EXPECT_NE(hash_queries(queries), hash_queries(random_queries(world, {}, 100, 8).queries));
  EXPECT_THROW(random_queries(grid_of("@"), {}, 1, 1), InputError);
}

TEST(Lineup, SaysWhatItLeavesOut) {
  Registry registry;
  Algorithm slow = scripted("slow", {});
  slow.not_by_default = [](const Problem&) { return "takes hours"; };
  Algorithm fussy = scripted("fussy", {});
  fussy.refuses = [](const Problem&, const Options&) { return "needs more room"; };
  registry.add(slow);
  registry.add(fussy);

  std::string notes;
  const auto last_chosen = [&](const std::vector<std::string>& names) {
    notes.clear();
    const auto note = [&notes](const std::string& line) { notes += line; };
    return choose_algorithms(registry, names, {grid_of("."), resolved({}, 2)}, note).back().typed;
  };
  EXPECT_NE(last_chosen({}), "slow");
  EXPECT_THAT(notes, HasSubstr("left out: slow takes hours"));
  EXPECT_EQ(last_chosen({"all"}), "slow");
  EXPECT_THAT(notes, HasSubstr("left out: fussy needs more room"));
  EXPECT_THROW(last_chosen({"fussy"}), InputError);
}

TEST(Lineup, PairsWithTheTwinThatSolvesTheSameProblem) {
  Registry registry;
  for (const std::string name : {"ours", "theirs"}) {
    Algorithm algorithm = scripted(name, {});
    algorithm.twin = name == "ours" ? "theirs" : "";
    algorithm.options = {{"weight", "", "1", {}, OptionKind::number, 0, 9, true},
                         {"style", "", "a", {"a", "b"}}};
    registry.add(algorithm);
  }
  const std::vector<Choice> lineup{registry.choose("theirs:style=b"), registry.choose("theirs"),
                                   registry.choose("theirs:weight=2.0")};
  const auto pairing = [&](std::string_view typed) {
    const auto [twin, caveat] = pair_with_twin(registry.choose(typed), lineup, {grid_of("."), {}});
    return twin + "; " + caveat;
  };
  EXPECT_EQ(pairing("ours"), "theirs; ");
  EXPECT_EQ(pairing("ours:weight=2"), "theirs:weight=2.0; ");
  EXPECT_EQ(pairing("ours:weight=3"), "theirs; weight=3 against 1");
  EXPECT_EQ(pairing("theirs"), "; ");
}

TEST(Lineup, TellsTheOctreeGraphsApart) {
  const Registry registry;
  const auto caveat = [&](std::string_view ours, std::string_view twin) {
    const std::vector<Choice> lineup{registry.choose(twin)};
    return pair_with_twin(registry.choose(ours), lineup,
                          {test::voxels_of({1, 1, 1}), resolved({}, 3)})
        .caveat;
  };
  EXPECT_THAT(caveat("octree", "boost-octree"), HasSubstr("leaf centres"));
  EXPECT_THAT(caveat("octree:weight=2", "boost-octree:weight=2"), HasSubstr("leaf centres"));
  EXPECT_EQ(caveat("octree:route=centres:shortcut=off", "boost-octree"), "");
  EXPECT_EQ(caveat("octree:route=centres:weight=2", "boost-octree:weight=2"), "");
}

}  // namespace
}  // namespace navbench::detail
