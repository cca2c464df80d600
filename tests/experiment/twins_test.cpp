// Twins do the same search as ours, options are obeyed, and no other ratio goes unmarked.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "navbench/domain/cells/random_queries.hpp"
#include "navbench/experiment/lineup.hpp"
#include "navbench/experiment/runner.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/world/generate.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Pair;

World generated(const char* kind, Extent size) { return generate(find_generator(kind), {size}); }

/// The name alone, and with each value of each option.
std::vector<std::string> variants_of(const Algorithm& algorithm) {
  std::vector<std::string> all{algorithm.name};
  for (const OptionSpec& spec : algorithm.options) {
    std::vector<std::string> values = spec.choices;
    if (spec.takes_numbers()) values.insert(values.end(), {"1.1", "1.11", "3"});
    if (spec.kind == OptionKind::whole_number) values = {fmt::to_string(spec.most)};
    for (const std::string& value : values)
      all.push_back(fmt::format("{}:{}={}", algorithm.name, spec.name, value));
  }
  const std::size_t singles = all.size();
  if (std::ranges::count(algorithm.options, "reopen", &OptionSpec::name) == 0) return all;
  for (std::size_t i = 1; i < singles; ++i) {
    if (all[i].find("weight") == std::string::npos) all.push_back(all[i] + ":weight=3");
  }
  return all;
}

std::vector<Choice> accepted(const Registry& registry, const Algorithm& algorithm,
                             const Problem& problem) {
  std::vector<Choice> choices;
  for (std::string typed : variants_of(algorithm)) {
    if (algorithm.needs_a_file()) typed += ":path=never-loaded.so";
    if (Choice choice = registry.choose(typed); !choice.refusal(problem))
      choices.push_back(std::move(choice));
  }
  return choices;
}

std::vector<Problem> problems() {
  const World grid = generated("rooms", {40, 40});
  std::vector<Problem> all{{grid, {}},
                           {grid, {.moves = 4}},
                           {grid, {.cut_corners = true}},
                           {grid, {.terrain = Terrain::parse(".=2")}},
                           {grid, {.turn_cost = 1}},
                           {grid, {.radius = 0.6}},
                           {generated("asteroids", {20, 20, 20}), {}},
                           {generate_graph(find_generator("roads"), {{12, 12}}), {}}};
  for (Problem& problem : all) problem.rules = problem.map->resolved(problem.rules);
  return all;
}

/// All that decides which paths are right and which nodes must be visited. An option that an
/// algorithm lacks is as the plain twin has it.
std::string problem_posed(const Choice& choice, const Settings& usual, const Problem& problem) {
  const Claims claims = choice.claims_on(problem);
  std::string posed =
      describe_guarantee(claims.guarantee, claims.bound, claims.complete, claims.metric) +
      claims.exact_on;
  Settings settings = choice.settings(problem);
  settings.insert(usual.begin(), usual.end());
  settings.insert({{"route", "centres"}, {"order", "astar"}, {"edits", "eager"}});
  for (const char* name : {"weight", "heuristic", "reopen", "islands", "style", "route", "order",
                           "edits", "shortcut", "min-leaf"})
    posed += fmt::format(" {}={}", name, settings[name]);
  return posed;
}

TEST(Twins, NoRatioBetweenDifferentProblemsGoesUnmarked) {
  const Registry registry;
  std::size_t unmarked = 0;
  for (const Problem& problem : problems()) {
    for (const Algorithm& algorithm : registry.algorithms()) {
      if (algorithm.twin.empty() || !algorithm.runs_on(problem.map->kind()) ||
          algorithm.needs_a_file())
        continue;
      const Choice plain = registry.choose(algorithm.twin);
      const auto twins = accepted(registry, plain.algorithm, problem);
      for (const Choice& ours : accepted(registry, algorithm, problem)) {
        for (const Choice& twin : twins) {
          const Settings usual = plain.settings(problem);
          const bool is_same =
              problem_posed(ours, usual, problem) == problem_posed(twin, usual, problem);
          const std::string caveat = pair_with_twin(ours, {&twin, 1}, problem).caveat;
          ASSERT_EQ(caveat.empty(), is_same)
              << ours.typed << " and " << twin.typed << ": " << caveat;
          unmarked += is_same ? 1 : 0;
        }
      }
    }
  }
  EXPECT_GT(unmarked, 1000U);
}

TEST(Twins, AWeakerPromiseOfAUsersSearchIsMarked) {
  const Registry registry;
  const std::vector twin{registry.choose("boost-astar")};
  const auto caveat = [&](const char* typed) {
    return pair_with_twin(registry.choose(typed), twin, problems()[0]).caveat;
  };
  EXPECT_EQ(caveat("plugin"), "");
  EXPECT_EQ(caveat("plugin:guarantee=valid"), "valid only against optimal");
  EXPECT_EQ(caveat("plugin:guarantee=1.5"), "bounded (1.5×) against optimal");
}

TEST(Options, EachThatIsGivenAndNotRefusedIsWhatRuns) {
  const Registry registry;
  for (const Problem& problem : problems()) {
    for (const Algorithm& algorithm : registry.algorithms()) {
      if (algorithm.needs_a_file()) continue;
      for (const Choice& choice : accepted(registry, algorithm, problem)) {
        for (const auto& [name, value] : choice.settings(problem)) {
          const std::string& given = choice.options.word(name);
          EXPECT_TRUE(value != "auto" && (given == "auto" || given == value))
              << choice.typed << " ran " << name << "=" << value;
        }
      }
    }
  }
}

std::vector<Run> compare(const World& world, const std::vector<std::string>& names,
                         const Rules& rules = {}) {
  const Workload workload{"m", world, random_queries(world, {}, 40, 1)};
  const auto lineup =
      choose_algorithms({}, names, {world, resolved(rules, world.dimensions())}, {});
  return run_experiment(workload, rules, lineup, {.repeat = 1, .warm_up = false}).runs;
}

double expanded(const Run& run) { return static_cast<double>(summarize(run).expanded.value()); }

TEST(Twins, ReopenAlike) {
  const auto runs =
      compare(generated("rooms", {130, 130}),
              {"astar:weight=3:open=heap", "boost-astar:weight=3",
               "astar:weight=3:open=heap:prune=off:reopen=on", "boost-astar:weight=3:reopen=on"});
  EXPECT_NEAR(expanded(runs[1]) / expanded(runs[0]), 1, 0.03);
  EXPECT_NEAR(expanded(runs[3]) / expanded(runs[2]), 1, 0.1);
  EXPECT_GT(expanded(runs[3]), 1.2 * expanded(runs[1]));
  EXPECT_EQ(runs[2].twin, runs[3].algo);
  for (const auto& run : runs) EXPECT_EQ(summarize(run).wrong, 0U);
}

TEST(Twins, BreakTiesTowardsTheDeeperNode) {
  const auto expanded_by_boost = [](const World& open, Cell goal, const Rules& rules = {}) {
    return Engine(open, rules, Registry().choose("boost-astar")).search({{}, goal}).expanded;
  };
  EXPECT_EQ(expanded_by_boost(test::empty_grid(50, 50), {49, 20}), 49U);
  EXPECT_EQ(
      expanded_by_boost(test::empty_grid(50, 50), {49, 20}, {.terrain = Terrain::parse(".=2")}),
      49U);
  EXPECT_EQ(expanded_by_boost(test::voxels_of({30, 30, 30}), {29, 20, 10}), 29U);
}

TEST(Twins, LabelTheSameIslandsUnderAnyMoves) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    const World world = test::random_world(2 + seed % 2, 10, random);
    const Rules rules{.cut_corners = seed % 4 < 2};
    Engine ours(world, rules, Registry().choose("islands"));
    Engine twin(world, rules, Registry().choose("boost-islands"));
    for (int i = 0; i < 20; ++i) {
      const Query query{test::random_cell(world.extent(), random),
                        test::random_cell(world.extent(), random)};
      const Result answer = twin.search(query);
      EXPECT_EQ(answer.status, ours.search(query).status) << seed;
      EXPECT_TRUE(answer.status != Status::no_path || answer.expanded == 0U) << seed;
    }
  }
}

TEST(Options, ResultsRecordWhatAutoChose) {
  const auto runs = compare(generated("rooms", {60, 60}),
                            {"astar:weight=1.1", "astar:weight=1.11", "astar:weight=1.11:prune=on",
                             "astar:reopen=off", "boost-astar:weight=1.11"});
  EXPECT_THAT(runs[0].options, IsSupersetOf({Pair("reopen", "on"), Pair("prune", "on"),
                                             Pair("heuristic", "octile")}));
  EXPECT_THAT(runs[1].options, IsSupersetOf({Pair("reopen", "off"), Pair("prune", "parent")}));
  EXPECT_THAT(runs[2].options, IsSupersetOf({Pair("reopen", "on"), Pair("prune", "on")}));
  EXPECT_THAT(runs[3].options, Contains(Pair("open", "heap")));
  EXPECT_LT(summarize(runs[2]).generated, summarize(runs[1]).generated);
  EXPECT_EQ(runs[1].twin_caveat, "");
  EXPECT_EQ(runs[2].twin_caveat, "reopen=on against off");
}

TEST(Options, OnesThatCannotBeObeyedAreRefused) {
  const auto refusal = [](const char* typed, const Rules& rules = {}) {
    return Registry().choose(typed).refusal({test::grid_of("."), resolved(rules, 2)}).value_or("");
  };
  EXPECT_THAT(refusal("astar:prune=on:reopen=off"), HasSubstr("use prune=parent"));
  EXPECT_THAT(refusal("astar:open=buckets:reopen=off"), HasSubstr("use open=heap"));
  EXPECT_THAT(refusal("astar:prune=on:graph=boost"), HasSubstr("cannot prune"));
  EXPECT_THAT(refusal("astar:prune=on:kernel=general", {.turn_cost = 1}),
              HasSubstr("cannot prune"));
  EXPECT_THAT(refusal("dijkstra:open=buckets:kernel=general", {.turn_cost = 1}),
              HasSubstr("open=buckets"));
  EXPECT_THAT(refusal("boost-astar:style=stock:reopen=off"), HasSubstr("always reopens"));
}

}  // namespace
}  // namespace navbench::detail
