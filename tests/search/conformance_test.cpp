// Holds every registered algorithm to what it declares, on seeded worlds, rules and options.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <algorithm>

#include "navbench/algorithms/registry.hpp"
#include "navbench/core/error.hpp"
#include "navbench/experiment/check/brute_force.hpp"
#include "navbench/planner/engine.hpp"
#include "navbench/validate/path_check.hpp"
#include "support/algorithms.hpp"
#include "support/oracle.hpp"
#include "support/worlds.hpp"

namespace navbench::detail {
namespace {

constexpr double slack = 1e-6;

std::string with_random_options(const Algorithm& algorithm, Random& random) {
  std::string typed = algorithm.name;
  const double share = random.chance(0.3) ? 0 : 0.4;
  for (const OptionSpec& spec : algorithm.options) {
    if (!random.chance(share)) continue;
    constexpr std::array numbers{0.0, 0.5, 1.0, 1.01, 1.2, 2.0, 4.0, 50.0};
    double number = std::clamp(numbers[random.below(numbers.size())], spec.least, spec.most);
    if (spec.kind == OptionKind::whole_number) number = std::floor(number);
    typed += fmt::format(":{}={}", spec.name,
                         spec.choices.empty() ? fmt::to_string(number)
                                              : spec.choices[random.below(spec.choices.size())]);
  }
  return typed;
}

/// A search with no slower way to fall back on may refuse a map that its graph would not fit.
bool outgrows_its_limit(const Choice& choice, const World& world, const Rules& rules) {
  if (!choice.options.has("max-mb") || !choice.options.was_given("max-mb")) return false;
  try {
    const Engine engine(world, rules, choice);
    return false;
  } catch (const InputError& error) {
    EXPECT_THAT(error.what(), testing::HasSubstr("max-mb="));
    return true;
  }
}

class EveryAlgorithm : public testing::TestWithParam<std::string> {
 protected:
  /// Calls `check(engine, queries)` for each draw that the algorithm accepts. The queries share
  /// their start.
  template <class Check>
  void on_random_problems(int draws, Check check) {
    const Registry registry;
    const Algorithm algorithm = registry.choose(GetParam()).algorithm;
    int accepted = 0;
    for (int seed = 0; seed < draws && !HasFailure(); ++seed) {
      Random random(seed);
      const int dimensions = !algorithm.on_grids || (algorithm.on_voxels && seed % 3 == 0) ? 3 : 2;
      const World world = test::random_world(dimensions, dimensions == 2 ? 26 : 10, random);
      Rules rules = test::random_rules(dimensions, random);
      if (dimensions == 2 && seed % 2 == 1 &&
          std::ranges::count(algorithm.honours, "endpoints") > 0)
        rules.endpoints = Endpoints::corners;
      const Choice choice = registry.choose(with_random_options(algorithm, random));
      if (choice.refusal({world, rules}) || outgrows_its_limit(choice, world, rules)) continue;
      ++accepted;
      SCOPED_TRACE(fmt::format("seed {}, {}", seed, choice.typed));
      std::vector<Query> queries(12, {test::random_cell(world.extent(), random), {}});
      for (Query& query : queries) query.goal = test::random_cell(world.extent(), random);
      Engine engine(world, rules, choice);
      check(engine, queries);
    }
    EXPECT_TRUE(HasFailure() || accepted > draws / 8) << accepted;
  }
};

void expect_guarantee(const Claims& claims, const PathCheck& path, double least) {
  if (claims.guarantee == Guarantee::optimal) {
    EXPECT_NEAR(path.cost, least, slack);
  } else if (claims.guarantee == Guarantee::bounded) {
    EXPECT_LE(path.cost, claims.bound * least + slack);
  } else if (claims.guarantee == Guarantee::fewest_steps) {
    EXPECT_EQ(path.steps, least);
  }
}

TEST_P(EveryAlgorithm, KeepsItsGuarantee) {
  on_random_problems(300, [](Engine& engine, const std::vector<Query>& queries) {
    const World& world = engine.problem().world();
    const Rules& rules = engine.problem().rules;
    const Claims claims = engine.claims();
    const auto least = test::distances_from(world, rules, queries[0].start,
                                            claims.guarantee == Guarantee::fewest_steps);
    std::optional<Engine> any_angle;
    if (claims.metric == Metric::euclidean) any_angle.emplace(world, rules, brute_force());
    for (const Query& query : queries) {
      const Result result = engine.search(query);
      if (!world.is_free(query.start, rules.terrain)) {
        EXPECT_EQ(result.status, Status::start_blocked);
      } else if (!world.is_free(query.goal, rules.terrain)) {
        EXPECT_EQ(result.status, Status::goal_blocked);
      } else if (!least.contains(query.goal)) {
        EXPECT_EQ(result.status, Status::no_path);
      } else if (claims.complete || result.status != Status::no_path) {
        ASSERT_EQ(result.status, Status::found) << result.message;
        const PathCheck path = check_path(world, rules, query, result.path);
        EXPECT_EQ(path.fault, "");
        EXPECT_NEAR(*result.cost, path.cost, slack);
        expect_guarantee(claims, path,
                         any_angle ? any_angle->search(query).cost.value() : least.at(query.goal));
      }
    }
  });
}

TEST_P(EveryAlgorithm, AnswersAlikeWhenReusedOrFresh) {
  on_random_problems(60, [](Engine& engine, const std::vector<Query>& queries) {
    for (const Query& query : queries) {
      engine.search({query.goal, query.start}, {.budget = {.max_expanded = 3}});
      if (engine.claims().remembers) engine.forget();
      EXPECT_EQ(engine.search(query), engine.fork().search(query));
    }
  });
}

TEST_P(EveryAlgorithm, KeepsToItsBudgetAndResumesIfItSaysSo) {
  on_random_problems(60, [](Engine& engine, const std::vector<Query>& queries) {
    const Control slice{.budget = {.max_expanded = 2}};
    for (const Query& query : queries) {
      engine.forget();
      const Result whole = engine.search(query);
      Result sliced = engine.search(query, slice);
      EXPECT_LE(sliced.expanded, 2U);
      EXPECT_EQ(sliced.status == Status::limit, whole.expanded > 2U);
      if (sliced.status == Status::limit && !engine.claims().resumable) {
        EXPECT_EQ(engine.resume(slice).status, Status::error);
        continue;
      }
      while (sliced.status == Status::limit) sliced = engine.resume(slice);
      EXPECT_EQ(sliced, whole);
    }
  });
}

TEST_P(EveryAlgorithm, TracesEachStepThatItCounts) {
  on_random_problems(60, [](Engine& engine, const std::vector<Query>& queries) {
    for (const Query& query : queries) {
      Trace trace;
      const Result result = engine.search(query, {.trace = &trace});
      EXPECT_EQ(result, engine.search(query));
      const auto count = [&](TraceEvent::Kind kind) {
        return static_cast<std::uint64_t>(std::ranges::count(trace, kind, &TraceEvent::kind));
      };
      EXPECT_EQ(result.expanded, count(TraceEvent::Kind::expand));
      EXPECT_EQ(result.generated, count(TraceEvent::Kind::generate));
    }
  });
}

TEST_P(EveryAlgorithm, AnswersAfterAnEditAsIfPreparedAfresh) {
  on_random_problems(30, [](Engine& engine, const std::vector<Query>& queries) {
    const World& world = engine.problem().world();
    const Rules& rules = engine.problem().rules;
    const Box box = clipped({queries[0].goal, queries[0].goal + Cell{2, 2, 2}}, world.extent());
    const World next = world.edited(box, world.is_free(box.low, rules.terrain));
    Engine updated = engine.fork();
    updated.update(next, {&box, 1});
    Engine fresh(next, rules, engine.choice());
    for (const Query& query : queries) {
      const Result ours = updated.search(query);
      const Result theirs = fresh.search(query);
      // A lazy octree may miss a new gap.
      EXPECT_TRUE(engine.claims().remembers
                      ? !engine.claims().complete || ours.status == theirs.status
                      : ours == theirs);
    }
  });
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryAlgorithm, testing::ValuesIn(test::runnable_names()),
                         test::name_for_test);

}  // namespace
}  // namespace navbench::detail
